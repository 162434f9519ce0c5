package transcript

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// wording returns a line without its numbers and spaces, so that all of a program's titles have the same.
func wording(line string) string {
	return strings.Map(func(c rune) rune {
		if c == ' ' || unicode.IsDigit(c) {
			return -1
		}
		return c
	}, line)
}

// A title is a line that gives a board's generation. The zero title is none.
type title struct {
	wording string
	number  int
}

func (t title) isNumbered() bool { return t.wording != "" }

// HasTitle reports whether a line gives the picture's generation.
func (p Picture) HasTitle() bool { return p.title.isNumbered() }

var (
	numbered = regexp.MustCompile(`(?i)(\d{1,9})(?:-|(?:st|nd|rd|th)[- ])gen|` +
		`\b(?:gen|generation|step|turn|round|iteration|day|tick|cycle|epoch|frame)\b[ :=#.(\[]*(?:no\W*|number\W*)?(\d{1,9})|after (\d{1,9}) (?:gen|step)`)
	restarts = regexp.MustCompile(`(?i)again\b.*\?|position|new game|game \W?\d`)
)

// titleOf returns the last title among lines.
func titleOf(lines []string) title {
	for _, line := range slices.Backward(lines) {
		if m := numbered.FindStringSubmatch(line); m != nil {
			n, _ := strconv.Atoi(m[1] + m[2] + m[3]) // one of them has up to nine digits
			return title{wording(m[0]), n}
		}
	}
	return title{}
}

// withTitles returns the pictures, each with the title that is above it or, if that is the program's way, below it.
func (s series) withTitles() []Picture {
	pictures := slices.Clone(s.pictures)
	for i, p := range pictures {
		pictures[i].title = titleOf(p.above)
	}
	last := len(pictures) - 1
	if end := titleOf(s.below); !pictures[0].title.isNumbered() && end.wording == pictures[last].title.wording && end.number == pictures[last].title.number+1 {
		for i := range last {
			pictures[i].title = pictures[i+1].title
		}
		pictures[last].title = end
	}
	return pictures
}

// readings sorts the pictures into games. If their titles leave out generations, the first reading takes them at their word.
func (s series) readings() []Reading {
	const maxSteps = 10_000 // in all, by the titles
	r := Reading{Style: s.Style, Boards: len(s.pictures), Notes: slices.Clone(s.notes), Guessed: s.guessed}
	for _, game := range intoGames(s.withTitles()) {
		once, note := withoutRepeats(game)
		r.Games = append(r.Games, once)
		if note != "" && !slices.Contains(r.Notes, note) {
			r.Notes = append(r.Notes, note)
		}
	}
	titled := r
	titled.Games = nil
	titled.Notes = append(slices.Clip(r.Notes), "The titles show that generations are left out on purpose.")
	steps := 0
	for _, game := range r.Games {
		game = slices.Clone(game)
		for i := 1; i < len(game); i++ {
			if n := game[i].title.number - game[i-1].title.number; n > 1 && (i == 1 || game[i-1].title.isNumbered()) {
				game[i].Steps = n
				steps += n
				titled.Titled = true
			}
		}
		titled.Games = append(titled.Games, game)
	}
	if titled.Titled && steps <= maxSteps {
		return []Reading{titled, r}
	}
	return []Reading{r}
}

// intoGames starts a game where the titles count from the start again, or the opening questions are asked again.
func intoGames(pictures []Picture) (games [][]Picture) {
	gaps := map[string]int{} // for each wording, how many of the gaps between boards have it
	for _, p := range pictures[1:] {
		for _, w := range wordings(p.above) {
			gaps[w]++
		}
	}
	opening := wordings(pictures[0].above)
	for i, p := range pictures {
		if i == 0 {
			games = append(games, []Picture{p})
			continue
		}
		now, before := p.title, pictures[i-1].title
		counted := now.isNumbered() && now.wording == before.wording
		isOpening := func(line string) bool {
			w := wording(line)
			isRare := gaps[w] < len(pictures)-1
			if strings.ContainsFunc(w, unicode.IsLetter) && slices.Contains(opening, w) && isRare && 2*gaps[w] < len(pictures) {
				return true
			}
			return (isRare || counted && now.number == before.number) && restarts.MatchString(line)
		}
		goesOn := counted && now.number == before.number+1
		if counted && now.number < before.number && now.number <= 1 || !goesOn && slices.ContainsFunc(p.above, isOpening) {
			if sameCells(pictures[i-1], p) && len(games[len(games)-1]) > 1 { // it goes on where it stopped
				continue
			}
			games = append(games, nil)
		}
		games[len(games)-1] = append(games[len(games)-1], p)
	}
	return games
}

// wordings returns the distinct wordings of lines.
func wordings(lines []string) (all []string) {
	for _, line := range lines {
		all = append(all, wording(line))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// withoutRepeats drops the second printing of a game's first board, of its last, or of every one, and says which.
func withoutRepeats(game []Picture) (once []Picture, note string) {
	isRepeat := func(i int) bool { return sameCells(game[i-1], game[i]) }
	isNext := func(i int) bool {
		return game[i].title.isNumbered() && game[i].title == title{game[i-1].title.wording, game[i-1].title.number + 1}
	}
	var repeats []int
	for i := 1; i < len(game); i++ {
		if isRepeat(i) {
			repeats = append(repeats, i)
		}
	}
	last := len(game) - 1
	if len(repeats) == last && (last != 1 || game[0].title.isNumbered() == game[1].title.isNumbered()) {
		return game, "" // it never changes
	}
	isEverySecond := len(repeats) > 1 && len(repeats) >= last/2 && !slices.ContainsFunc(repeats, func(i int) bool { return (i-repeats[0])%2 == 1 })
	if isEverySecond && last > 3 && slices.ContainsFunc(repeats, func(i int) bool { return !isNext(i) }) {
		for i, p := range game {
			if !slices.Contains(repeats, i) {
				once = append(once, p)
			}
		}
		return once, "Each board is printed twice."
	}
	once = game
	if last > 1 && isRepeat(last) && !isRepeat(last-1) && !isNext(last) {
		once, note = once[:last], "The last board is printed twice."
	}
	if last > 0 && isRepeat(1) {
		once, note = once[1:], strings.TrimSpace("The first board is printed twice. "+note)
	}
	return once, note
}

// sameCells reports whether two pictures have the same live cells, in the same columns. They
// must be in the same rows too, unless the pictures' heights differ.
func sameCells(a, b Picture) bool {
	down := b.Live.Min.Y - a.Live.Min.Y
	if a.Live.Size() != b.Live.Size() || a.Live.Min.X != b.Live.Min.X || down != 0 && a.Height() == b.Height() {
		return false
	}
	for y := a.Live.Min.Y; y < a.Live.Max.Y; y++ {
		for x := a.Live.Min.X; x < a.Live.Max.X; x++ {
			if a.At(x, y) != b.At(x, y+down) {
				return false
			}
		}
	}
	return true
}
