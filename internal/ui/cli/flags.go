package cli

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A flagValue is the value of a flag, in the form of a function that parses a text and stores the result.
type flagValue func(text string) error

func (v flagValue) Set(text string) error { return v(strings.TrimSpace(text)) }
func (flagValue) String() string          { return "" } // the usage text gives the default
func (flagValue) Type() string            { return "value" }

// parsed is for a flag whose target keeps its default unless it is given.
func parsed[T any](target *T, parse func(string) (T, error)) flagValue {
	return func(text string) (err error) {
		*target, err = parse(text)
		return err
	}
}

// optional is for a flag whose target stays nil unless it is given.
func optional[T any](target **T, parse func(string) (T, error)) flagValue {
	return parsed(target, func(text string) (*T, error) {
		value, err := parse(text)
		return &value, err
	})
}

// repeated is for a flag that adds to a list each time it is given.
func repeated[T any](target *[]T, parse func(string) ([]T, error)) flagValue {
	return parsed(target, func(text string) ([]T, error) {
		more, err := parse(text)
		return append(*target, more...), err
	})
}

// complete has a shell offer the given values for a flag.
func complete(c *cobra.Command, flag string, values ...string) {
	_ = c.RegisterFlagCompletionFunc(flag, cobra.FixedCompletions(values, cobra.ShellCompDirectiveNoFileComp)) // it fails only for an unknown flag
}

var parseThreads = notation.Between(1, 1<<16)

// A size is the width and height of a board.
type size struct {
	width, height int64
	depth         int64 // 0 unless three sides were given
	isSide        bool  // one number stands for every side, however many the rule's board has
}

// sideOf returns the size that one number gives.
func sideOf(side int64) *size { return &size{width: side, height: side, isSide: true} }

// sizeOf returns the size of a grid. An unbounded side is 0.
func sizeOf(g grid.Grid) *size {
	width, height := g.Size()
	return &size{width: width, height: height, depth: g.Depth()}
}

func parseSize(text string) (s size, err error) {
	if len(notation.Sides(text)) == 3 {
		return parseSize3D(text)
	}
	s.isSide = len(notation.Sides(text)) == 1
	s.width, s.height, err = notation.Size(text)
	return s, err
}

// ruleFlags say where .rule files are found.
type ruleFlags struct {
	rulesDirs []string
	command   *cobra.Command // whose standard error takes warnings
	hasWarned map[string]bool
}

func (f *ruleFlags) add(c *cobra.Command) {
	f.command, f.hasWarned = c, map[string]bool{}
	c.Flags().StringArrayVar(&f.rulesDirs, "rules-dir", nil, "also look for .rule files in `DIR`; may be repeated")
	_ = c.MarkFlagDirname("rules-dir") // it fails only for an unknown flag
}

// library returns the places to look for .rule files: the given folders, those of --rules-dir, and the installed ones.
func (f *ruleFlags) library(first ...string) (library rule.Library, err error) {
	for _, folder := range first {
		library = append(library, os.DirFS(folder))
	}
	for _, folder := range f.rulesDirs {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, usagef("--rules-dir %s is not a folder", folder)
		}
		library = append(library, os.DirFS(folder))
	}
	return append(library, installedRules()...), nil
}

// parseRule reads a rule that was typed. It looks for a .rule file in folder first.
func (f *ruleFlags) parseRule(text, folder string) (*rule.Rule, error) {
	library, err := f.library(folder)
	if err != nil {
		return nil, err
	}
	r, err := library.Parse(text)
	switch {
	case errors.Is(err, rule.ErrUnknown):
		return nil, usagef("%w%s%s", err, didYouMeanRule(text), flagHint(err))
	case err != nil && !errors.Is(err, errors.ErrUnsupported):
		return nil, usageError{err}
	case err != nil:
		return nil, err
	}
	if clash := rule.Clash(text, r); clash != "" && !f.hasWarned[clash] {
		f.hasWarned[clash] = true
		f.command.PrintErrln("life: warning:", clash)
	}
	return r, nil
}

func ruleNames() (names []string) {
	for _, known := range rule.All() {
		names = append(names, known.Name)
	}
	return names
}

// didYouMeanRule offers the nearest of those names or, if none is near, of LifeViewer's.
func didYouMeanRule(typed string) string {
	var aliases []string
	for name := range alias.All() {
		aliases = append(aliases, name)
	}
	return cmp.Or(didYouMean(typed, ruleNames()), didYouMean(typed, aliases))
}

// boardFlags choose the rule and the board. Each is nil unless it was given.
type boardFlags struct {
	ruleFlags
	rule  *string
	size  *size
	edges *grid.Edges

	usualEdges grid.Edges // those that --size alone gives a pattern, if not a torus
	takes3D    bool       // the command works in three dimensions too
	command    string     // its name, for refusing them
}

// add gives the command these flags. The two texts end the help of --size and of --edges.
func (f *boardFlags) add(c *cobra.Command, sizeHelp, edgesHelp string) {
	f.ruleFlags.add(c)
	f.command = c.Name()
	if f.takes3D {
		sizeHelp = ", or in three dimensions WxHxD" + sizeHelp
	}
	flags := c.Flags()
	flags.Var(optional(&f.rule, func(text string) (string, error) { return text, nil }), "rule", "use this `RULE`, such as B36/S23, HighLife or B3/S23:K40*,20")
	flags.Var(optional(&f.size, parseSize), "size", "the board's size, `N` or WxH"+sizeHelp)
	flags.Var(optional(&f.edges, notation.Edges), "edges", "what is past the board's `EDGES`: dead, wrap or open"+edgesHelp)
	complete(c, "rule", ruleNames()...)
	complete(c, "edges", "dead", "wrap", "open")
}

// chosenRule returns the rule of --rule, or nil, which stands for Life, if there is none.
// It refuses a rule whose own board is not that of --size and --edges.
func (f *boardFlags) chosenRule(folder string) (*rule.Rule, error) {
	if f.rule == nil {
		return nil, f.admit(nil)
	}
	r, err := f.parseRule(*f.rule, folder)
	if err == nil {
		err = cmp.Or(f.admit(r), f.suitSize(r))
	}
	if err != nil || r.Grid().Edges() == grid.Open {
		return r, err
	}
	width, height := r.Grid().Size()
	otherSize := f.size != nil && (width > 0 && width != f.size.width || height > 0 && height != f.size.height)
	otherSize = otherSize || f.size != nil && f.size.depthFor(r.Grid().Depth() > 0) != r.Grid().Depth()
	if otherSize || f.edges != nil && *f.edges != r.Grid().Edges() {
		return nil, usagef("--rule asks for %s, and --size or --edges for another board; give the board once", law.Of(r).Describe(r.Grid()))
	}
	return r, nil
}

// suitSize makes --size N a length, if the rule has one dimension.
func (f *boardFlags) suitSize(r *rule.Rule) error {
	switch {
	case f.size == nil || f.size.height == 1 || !law.Of(r).IsLine():
		return nil
	case !f.size.isSide:
		return usagef("%v has one dimension, so --size is one number, such as %d; -g says how many generations a picture shows", r, f.size.width)
	}
	f.size = &size{width: f.size.width, height: 1}
	return nil
}

// ruleOnBoard returns the chosen rule on the chosen board, for a command that has no pattern
// to take them from. Without --size it sets f.size to that of the rule's board, or else to usual.
func (f *boardFlags) ruleOnBoard(usual *size, edges grid.Edges) (*rule.Rule, error) {
	r, err := f.chosenRule(".")
	if err != nil {
		return nil, err
	}
	if r.Grid().Bounded() {
		usual = sizeOf(r.Grid())
	}
	f.size = cmp.Or(f.size, usual)
	g, err := f.boardFor(r, edges)
	return r.WithGrid(g), err
}

// board returns the grid of --size and --edges, or own, the rule's, if they change nothing.
// The given edges are those to use without --edges.
func (f *boardFlags) board(own grid.Grid, edges grid.Edges) (grid.Grid, error) {
	if own.Depth() > 0 || f.size != nil && f.size.depth > 0 {
		return f.box(own)
	}
	if f.size == nil && f.edges == nil || f.rule != nil && own.Edges() != grid.Open { // chosenRule saw that they agree
		return own, nil
	}
	width, height := own.Size()
	if f.size != nil {
		width, height = f.size.width, f.size.height
	}
	if f.edges != nil {
		edges = *f.edges
	}
	if edges != grid.Open && width == 0 && height == 0 {
		return own, usagef("--edges needs --size to say where the edges are")
	}
	g, err := grid.New(edges, width, height)
	if err != nil {
		return g, usagef("--size: %w", err)
	}
	return g, nil
}
