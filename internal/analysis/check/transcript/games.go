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

// follows reports whether a title gives the generation after another's.
func (t title) follows(before title) bool {
	return t.isNumbered() && t == title{before.wording, before.number + 1}
}

// HasTitle reports whether a line gives the picture's generation.
func (p Picture) HasTitle() bool { return p.title.isNumbered() }

var (
	numbered = regexp.MustCompile(`(?i)(\d{1,9})(?:-|(?:st|nd|rd|th)[- ])gen|` +
		`\b(?:gen|generation|step|turn|round|iteration|day|tick|cycle|epoch|frame)\b[ :=#.(\[]*(?:no\W*|number\W*)?(\d{1,9})|` +
		`after (\d{1,9}) (?:more )?(?:gen|step|turn|round|iteration|day|tick|cycle|epoch|frame|move|update|year|time)`)
	// These may be something else, such as the time that a step took, so they count only where there is no other title.
	looselyNumbered = regexp.MustCompile(`(?i)(?:\b(?:time|t|year|move|state|board|grid|iter|timestep|g[eé]n[eé]ra\pL+)[ :=#]*(\d{1,9})|(\d{1,9}) \pL+ later|after (\d{1,9}))[^.\w]*$`)
	restarts        = regexp.MustCompile(`(?i)again\b.*\?|position|new game|game \W?\d`)
)

// titleOf returns the last title among lines.
func titleOf(lines []string) title {
	for _, form := range []*regexp.Regexp{numbered, looselyNumbered} {
		for _, line := range slices.Backward(lines) {
			if m := form.FindStringSubmatch(line); m != nil {
				n, _ := strconv.Atoi(m[1] + m[2] + m[3]) // one of them has up to nine digits
				return title{wording(m[0]), n}
			}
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

// readings sorts the pictures into games: where a new one plainly starts, and then at each heading too.
func (s series) readings() []Reading {
	games := intoGames(s.withTitles())
	readings := s.readingsOf(games)
	var headed [][]Picture
	for _, game := range games {
		headed = append(headed, atHeadings(game)...)
	}
	if len(headed) > len(games) {
		readings = append(readings, s.with(s.pictures, "Each heading was read as the start of a game.").readingsOf(headed)...)
	}
	return readings
}

// atHeadings splits a game before each picture that has words above it which few others have, such as a
// pattern's name. The first must have words too, and each part a step.
func atHeadings(game []Picture) (parts [][]Picture) {
	counts := map[string]int{}
	for _, p := range game {
		for _, w := range wordings(p.above) {
			counts[w]++
		}
	}
	isHeading := func(w string) bool { return strings.ContainsFunc(w, unicode.IsLetter) && 2*counts[w] <= len(game) }
	for i, p := range game {
		if slices.ContainsFunc(wordings(p.above), isHeading) && (i == 0 || !p.title.follows(game[i-1].title)) {
			parts = append(parts, nil)
		} else if i == 0 {
			return [][]Picture{game}
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], p)
	}
	if slices.ContainsFunc(parts, func(part []Picture) bool { return len(part) < 2 }) {
		return [][]Picture{game}
	}
	return parts
}

// readingsOf returns the readings of games. If their titles leave out generations, the first takes them at their word.
func (s series) readingsOf(games [][]Picture) []Reading {
	const maxSteps = 10_000 // in all, by the titles
	r := Reading{Style: s.Style, Boards: len(s.pictures), Notes: slices.Clone(s.notes), Guessed: s.guessed}
	for _, game := range games {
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
		goesOn := now.follows(before)
		// A board may be shown empty, before its cells are asked for.
		isFilledIn := i == 1 && pictures[0].Live.Empty() && !p.Live.Empty() && !goesOn && !slices.Equal(wordings(p.above), opening) &&
			strings.ContainsFunc(strings.Join(p.above, ""), unicode.IsLetter)
		game := games[len(games)-1]
		countsDown := game[0].title.number == now.number+len(game) && before.follows(now)
		startsOver := counted && now.number < before.number && now.number <= 1 && !countsDown
		if isFilledIn || startsOver || !goesOn && slices.ContainsFunc(p.above, isOpening) {
			if sameCells(pictures[i-1], p) && len(game) > 1 { // it goes on where it stopped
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
	isNext := func(i int) bool { return game[i].title.follows(game[i-1].title) }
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
	if last > 0 && isRepeat(1) && !isNext(1) {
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
