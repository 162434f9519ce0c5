package cli

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/rule"
)

// ruleFlags say where .rule files are found.
type ruleFlags struct {
	rulesDirs []string
}

func (f *ruleFlags) add(c *cobra.Command) {
	c.Flags().StringArrayVar(&f.rulesDirs, "rules-dir", nil, "also look for .rule files in `DIR`; may be repeated")
	_ = c.MarkFlagDirname("rules-dir") // it fails only for an unknown flag
}

// library returns the places to look for .rule files: the given folders, and then those of --rules-dir.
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
	return library, nil
}

// parseRule reads a rule that was typed. It looks for a .rule file in folder, and then in --rules-dir.
func (f *ruleFlags) parseRule(text, folder string) (*rule.Rule, error) {
	library, err := f.library(folder)
	if err != nil {
		return nil, err
	}
	r, err := library.Parse(text)
	switch {
	case errors.Is(err, rule.ErrUnknown):
		return nil, usagef("%w%s%s", err, didYouMean(text, ruleNames()), flagHint(err))
	case err != nil && !errors.Is(err, errors.ErrUnsupported):
		return nil, usageError{err}
	}
	return r, err
}

func ruleNames() (names []string) {
	for _, known := range rule.All() {
		names = append(names, known.Name)
	}
	return names
}

// boardFlags choose the rule and the board. Each is nil unless it was given.
type boardFlags struct {
	ruleFlags
	rule  *string
	size  *size
	edges *grid.Edges
}

// add gives the command these flags. The two texts end the help of --size and of --edges.
func (f *boardFlags) add(c *cobra.Command, sizeHelp, edgesHelp string) {
	f.ruleFlags.add(c)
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
		return nil, nil
	}
	r, err := f.parseRule(*f.rule, folder)
	if err != nil || r.Grid().Edges() == grid.Open {
		return r, err
	}
	width, height := r.Grid().Size()
	otherSize := f.size != nil && (width > 0 && width != f.size.width || height > 0 && height != f.size.height)
	if otherSize || f.edges != nil && *f.edges != r.Grid().Edges() {
		return nil, usagef("--rule asks for %s, and --size or --edges for another board; give the board once", r.Grid().Describe())
	}
	return r, nil
}

// board returns the grid of --size and --edges, or own, the rule's, if they change nothing.
// The given edges are those to use without --edges.
func (f *boardFlags) board(own grid.Grid, edges grid.Edges) (grid.Grid, error) {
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
		return g, usageError{fmt.Errorf("--size: %w", err)}
	}
	return g, nil
}
