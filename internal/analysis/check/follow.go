package check

import (
	"context"
	"image"
	"slices"

	"lifelab.example/life/internal/analysis/check/transcript"
)

// An output is a transcript, with all the ways to read it in which there is a step to judge.
type output struct {
	readings []reading
	boards   int    // in its likeliest reading
	fault    string // why there are no readings
}

// A reading has, for each of its games, the layouts that the game may have.
type reading struct {
	transcript.Reading
	games [][]*layout
}

// A departure is the first place at which a game's pictures are not what a program computes.
type departure struct {
	picture, generation int
	before              run // one step earlier; it has no cells in generation 0
	expected, printed   Board
}

// follow runs a program from a layout's first board, and returns where the pictures depart from it, or nil.
func (p program) follow(ctx context.Context, l *layout) *departure {
	const maxSkipped = 12 // steps between two boards, for a program that skips
	r := p.start(l.first)
	var before run
	for i, picture := range l.pictures {
		for range min(i, 1) * picture.Steps {
			before = *r
			r.step()
		}
		for skipped := 0; ; skipped++ {
			expected := r.shown()
			printed, fits := l.place(i, expected)
			if fits && printed.equal(expected) && ctx.Err() == nil {
				break
			}
			if !p.skips || i == 0 || skipped == maxSkipped {
				return &departure{i, r.steps, before, expected, printed}
			}
			r.step()
		}
	}
	return nil
}

// settles reports whether the board after a layout's last is empty, or the same as an earlier one.
func (p program) settles(l *layout) bool {
	r := p.start(l.first)
	var seen []Board
	for range l.pictures {
		seen = append(seen, r.shown())
		r.step()
	}
	return r.shown().live().Empty() || slices.ContainsFunc(seen, r.shown().equal)
}

// A match is a reading, with one layout for each of its games.
type match struct {
	reading
	layouts []*layout
}

// reproduces returns the likeliest way to read an output in which the program prints every board of it, or nil.
func (p program) reproduces(ctx context.Context, o output) *match {
	// Gaps are many, and each is a guess: they may clear a program, but not convict it.
	fits := func(l *layout) bool {
		return ctx.Err() == nil && (!l.hasGap || !p.isMistaken) && p.follow(ctx, l) == nil
	}
	for _, r := range o.readings {
		m := match{reading: r}
		for _, game := range r.games {
			i := slices.IndexFunc(game, fits)
			if i < 0 {
				break
			}
			m.layouts = append(m.layouts, game[i])
		}
		if len(m.layouts) == len(r.games) {
			return &m
		}
	}
	return nil
}

// A failure is the first departure in a match.
type failure struct {
	match
	*departure
	game  int
	wrong []image.Point // the cells
}

// firstFailure returns where the program first departs from a match, or nil.
func (p program) firstFailure(ctx context.Context, m match) *failure {
	for game, l := range m.layouts {
		if d := p.follow(ctx, l); d != nil {
			return &failure{m, d, game, d.expected.differences(d.printed)}
		}
	}
	return nil
}

// nearestFailure returns the failure in the way to read an output that is kindest to it, or nil if none has a wrong cell to show.
func (p program) nearestFailure(ctx context.Context, o output) (nearest *failure) {
	for _, r := range o.readings {
		m := match{reading: r}
		for _, game := range r.games {
			m.layouts = append(m.layouts, p.kindest(ctx, r, game))
		}
		if f := p.firstFailure(ctx, m); f != nil && f.isNearerThan(nearest) {
			nearest = f
		}
	}
	return nearest
}

// kindest returns the layout of a game that the program follows furthest.
func (p program) kindest(ctx context.Context, r reading, game []*layout) *layout {
	var nearest *failure
	for _, l := range game {
		f := p.firstFailure(ctx, match{r, []*layout{l}})
		if f == nil {
			return l
		} else if f.isNearerThan(nearest) {
			nearest = f
		}
	}
	if nearest == nil {
		return game[0]
	}
	return nearest.layouts[0]
}

// isNearerThan reports whether a failure has a cell to show, and comes later than another or has fewer wrong cells.
func (f *failure) isNearerThan(other *failure) bool {
	if len(f.wrong) == 0 || other == nil {
		return len(f.wrong) > 0
	}
	return slices.Compare(f.nearness(), other.nearness()) > 0
}

func (f *failure) nearness() []int {
	l := f.layouts[f.game]
	// Cutting a text into smaller boards, or a board down by a border, always leaves fewer cells to be wrong.
	// So the first is scored as a share of its live cells, and the second must have far fewer to be preferred.
	const percent, doubtFactor, doubtCells = 100, 2, 100
	wrong := len(f.wrong)
	if f.Guessed {
		wrong = percent * wrong / max(l.pictures[f.picture].Population(), 1)
	}
	if l.omits != nothing || l.note == borderNote {
		wrong = doubtFactor*wrong + doubtCells
	}
	return []int{f.game, f.picture, -wrong}
}

// isBelievable reports whether a failure that no mistake explains is likelier the program's fault than a misreading.
func (f *failure) isBelievable(isSized bool) bool {
	const (
		fewWrong  = 5 // a misreading gets more than one in so many live cells wrong
		boxHeight = 4 // a picture that is no higher may be only the box round a small pattern
	)
	l := f.layouts[f.game]
	drawn := drawnOf(l.pictures)
	mayLackRows := slices.ContainsFunc(f.games[f.game], func(l *layout) bool { return l.omits == emptyRows })
	switch {
	case l.omits != nothing: // a glider printed as three rows may be anywhere, and not every place was tried, unless there is only one
		return isSized && f.picture > 1 && (l.omits == topRows || l.pictures[0].Live.Dy() == len(l.first))
	case f.picture > 1 && !l.pictures[1].Live.Empty(): // generation 1 is right, which a misreading would hardly be
		return true
	case mayLackRows && (!isSized || l.pictures[0].Live.Dy() < len(l.first)): // 8 rows and then 3, none of them empty, may have gaps anywhere
		return false
	case f.Guessed: // 40 rows of dots, cut into four boards, of which the second is nearly right
		return !f.Loose && len(f.wrong) <= l.pictures[f.picture].Population()/fewWrong
	case f.Loose && len(drawn) > 0: // stars among spaces, under titles or ten lines to each board; the last may have other blank lines
		return l.pictures[1].HasTitle() || transcript.Alike(drawn[:len(drawn)-1], transcript.Picture.Height) && drawn[0].Height() > boxHeight
	}
	return transcript.Alike(drawn, transcript.Picture.Height) // rows of dots, as many in each board
}
