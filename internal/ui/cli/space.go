package cli

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/picture"
	"lifelab.example/life/rule"
)

// This file has what the flags mean in three dimensions.

func parseSize3D(text string) (s size, err error) {
	s.width, s.height, s.depth, err = notation.Size3D(text)
	return s, err
}

// depthFor returns the depth that a size gives a board of three dimensions, or of fewer.
func (s *size) depthFor(is3D bool) int64 {
	if is3D && s.isSide {
		return s.width
	}
	return s.depth
}

// admit refuses a rule of three dimensions, or a size of three sides, unless the command takes them.
func (f *boardFlags) admit(r *rule.Rule) error {
	switch {
	case f.takes3D:
	case law.Of(r).Is3D():
		return usagef("'%s' works in two dimensions, and the rule %s has three", f.command, law.Of(r).Spelling)
	case f.size != nil && f.size.depth > 0:
		return usagef("'%s' works in two dimensions, and --size gives three", f.command)
	}
	return nil
}

// box is board for three dimensions. The rule's own box may be missing, and then --size must be given.
func (f *boardFlags) box(own grid.Grid) (grid.Grid, error) {
	sides := own.Box3D()
	if f.size != nil {
		sides = grid.Box3D{Width: f.size.width, Height: f.size.height, Depth: f.size.depthFor(true)}
	}
	switch {
	case f.size == nil && sides.Depth == 0:
		return own, usagef("a rule of three dimensions needs a box; give its --size, such as 40 or 60x40x20")
	case sides.Depth == 0:
		return own, usagef("--size gives two sides, and the rule has three dimensions; write it as 40 or 60x40x20")
	}
	g, err := grid.New3D(*cmp.Or(f.edges, new(cmp.Or(own.Edges(), grid.Torus))), sides.Width, sides.Height, sides.Depth)
	if err != nil {
		return g, usageError{err}
	}
	return g, nil
}

// boardFor is board for a rule that has no pattern to give it a box.
func (f *boardFlags) boardFor(r *rule.Rule, edges grid.Edges) (g grid.Grid, err error) {
	l := law.Of(r)
	if l.Is3D() && r.Grid().Edges() == grid.Open {
		g, err = f.box(r.Grid())
	} else {
		g, err = f.board(r.Grid(), edges)
	}
	if misfit := l.Misfit3D(g); err == nil && misfit != "" {
		return g, usagef("cannot run %s: %s", l.Spelling, misfit)
	}
	return g, err
}

// describeBounds3D writes a box as the summary of a run has it.
func describeBounds3D(b grid.Box3D) string {
	return fmt.Sprintf("%d x %d x %d, from (%d, %d, %d)", b.Width, b.Height, b.Depth, b.X, b.Y, b.Z)
}

// drawSlices is drawing for three dimensions. It draws only the box of live cells, since a board's slices are many.
func (j *runJob) drawSlices() []string {
	box := j.universe.Bounds3D()
	if box.Width > shownWidth || box.Height > shownHeight {
		return nil
	}
	if p, err := j.universe.Pattern(); err == nil { // without memory for the picture, the figures still stand
		if lines := render.Slices(p.Cells, box, shownWidth, shownHeight); lines != nil {
			return append([]string{""}, lines...)
		}
	}
	return nil
}

// parseAngle reads the degrees to the right and upwards, as in 30,20.
func parseAngle(text string) (picture.Angle, error) {
	rightText, upText, _ := strings.Cut(strings.ReplaceAll(text, " ", ""), ",")
	right, rightErr := strconv.ParseFloat(rightText, 64)
	up, upErr := strconv.ParseFloat(upText, 64)
	if rightErr != nil || upErr != nil || !(max(right, -right, up, -up) <= 360) {
		return picture.Angle{}, errors.New("write it as 30,20: the degrees to the right and upwards, each from -360 to 360")
	}
	return picture.Angle{Right: right, Up: up}, nil
}
