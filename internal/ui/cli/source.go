package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/catalog"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/source"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

var patternHelp = `PATTERN is a file, - for standard input, a built-in name (see 'life patterns'), an
apgcode, or the name of a census's soup. Files are recognised by their content:
` + wrapped(export.Readable("apgcode")+"; plain, gzipped or zipped.")

// soupFlags describe a random start. Each is nil unless it was given or drawn.
type soupFlags struct {
	density *float64
	seed    *uint64
	chance  chanceFlags // they share the seed
}

const defaultDensity = 0.5

func (f *soupFlags) add(c *cobra.Command) {
	c.Flags().Var(optional(&f.density, notation.Density), "density", "start from a soup in which the share `P` of cells is alive (default 50%)")
	c.Flags().Var(optional(&f.seed, notation.Between[uint64](0, math.MaxUint64)), "seed", "the soup's seed, a whole number `S` (default: drawn and printed)")
}

// drawSeed returns a new seed, short enough to type, and for any reader of JSON.
func drawSeed() *uint64 { return new(uint64(rand.Uint32())) }

// generate returns the soup that the flags describe, and fills in those that were not given.
func (f *soupFlags) generate(ctx context.Context, board *boardFlags, maxMemory int64) (*pattern.Pattern, error) {
	r, err := board.ruleOnBoard(nil, grid.Torus)
	switch {
	case err != nil:
		return nil, err
	case board.size == nil && law.Of(r).IsLine() && f.density == nil && f.seed == nil:
		return &pattern.Pattern{Cells: pattern.Cells{}.With(0, 0, 1), Rule: r, Name: "One cell"}, nil
	case board.size == nil:
		return nil, usagef("give a PATTERN, such as glider or a file, or --size for a random soup")
	}
	f.density = cmp.Or(f.density, new(defaultDensity))
	f.seed = cmp.Or(f.seed, drawSeed())
	soup := pattern.Soup{Width: board.size.width, Height: board.size.height, Depth: r.Grid().Depth(), Density: *f.density, Seed: *f.seed, MaxMemory: maxMemory}
	cells, err := soup.Cells(ctx)
	return &pattern.Pattern{Cells: cells, Rule: r, Name: lab.SoupName(soup)}, err
}

// load returns the pattern that an argument stands for, on the board that the flags ask for.
func (a *app) load(ctx context.Context, argument string, flags *boardFlags) (*pattern.Pattern, error) {
	p, err := a.read(ctx, argument, flags)
	if err != nil {
		return nil, err
	}
	return p, flags.admit(p.Rule)
}

// read is load, whatever the pattern's dimensions.
func (a *app) read(ctx context.Context, argument string, flags *boardFlags) (p *pattern.Pattern, err error) {
	isFile := argument != "-" && pattern.Exists(argument)
	folder := "."
	if isFile {
		folder = filepath.Dir(argument)
	}
	loader := pattern.Loader{Reading: a.reading, MaxMemory: a.maxMemory}
	if loader.Rule, err = flags.chosenRule(folder); err != nil {
		return nil, err
	}
	if loader.Rules, err = flags.library(); err != nil {
		return nil, err
	}
	if flags.size != nil || flags.edges != nil {
		loader.Board = func(own grid.Grid) (grid.Grid, error) {
			g, err := flags.board(own, cmp.Or(flags.usualEdges, grid.Torus))
			if err == nil && flags.edges == nil && own.Edges() != grid.Open && (g.Edges() != own.Edges() || g.Shifted() != own.Shifted()) {
				a.warn("--size makes %s in place of the file's own edges, %v; --edges or --rule can give others", g.Describe(), own)
			}
			return g, err
		}
	}
	switch {
	case isFile:
		return loader.Open(ctx, argument)
	case argument == "-":
		loader.Rules = append(rule.Library{os.DirFS(".")}, loader.Rules...)
		return loader.Read(ctx, "standard input", a.in)
	}
	p, err = source.Named(ctx, loader, argument)
	if errors.Is(err, source.ErrUnknown) {
		return nil, notFound(argument)
	}
	return p, err
}

var errSoupAndPattern = usagef("--density and --seed make a soup, which takes the place of a PATTERN; give one or the other")

// startingPattern returns the pattern that an argument stands for or, with none, a soup. It is fitted to its board.
func (a *app) startingPattern(ctx context.Context, args []string, board *boardFlags, soup *soupFlags) (p *pattern.Pattern, err error) {
	switch {
	case len(args) == 0:
		p, err = soup.generate(ctx, board, a.maxMemory)
	case soup.density != nil:
		err = errSoupAndPattern
	default:
		p, err = a.load(ctx, args[0], board)
	}
	if err != nil {
		return nil, err
	}
	if len(args) > 0 && soup.seed != nil && p.Chance == nil && !soup.chance.isGiven() {
		return nil, errSoupAndPattern
	}
	source.Fit(p)
	if doubt := wolframDoubt(p.Rule); doubt != "" {
		p.Warnings = append(p.Warnings, doubt)
	}
	if err := law.Of(p.Rule).CheckGrid(p.Rule.Grid()); err != nil {
		return nil, err
	}
	return p, soup.chance.apply(p, soup.seed)
}

// wolframDoubt names the rule that was surely meant, if a rule such as W30 is on a board of one row. Otherwise it is "".
func wolframDoubt(r *rule.Rule) string {
	number, isW := strings.CutPrefix(law.Of(r).Spelling, "W")
	if _, height := r.Grid().Size(); !isW || strings.Trim(number, "0123456789") != "" || law.Of(r).FromFile || height != 1 {
		return ""
	}
	return fmt.Sprintf("W%s draws each generation under the last and never lets a cell die, so on one row it is not Wolfram's rule %[1]s; for that, use --rule 1D%[1]s", number)
}

// notFound returns the error for an argument that is no pattern, with a guess at what was meant.
func notFound(argument string) error {
	if info, err := os.Stat(argument); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name a file in it", argument)
	}
	stem := strings.TrimSuffix(argument, filepath.Ext(argument))
	switch {
	case strings.ContainsAny(argument, "$!"):
		return fmt.Errorf("there is no file %q; to run RLE as it is typed, pipe it to 'life run -'", argument)
	case strings.ContainsAny(argument, `/\`) || stem != argument && nearest(stem, patternNames()) == nil:
		return errors.New(argument + ": there is no such file")
	}
	return fmt.Errorf("there is no file or built-in pattern %q%s; 'life patterns' lists them", argument, didYouMean(stem, patternNames()))
}

func patternNames() (names []string) {
	for _, entry := range catalog.All() {
		names = append(names, entry.Slug())
	}
	return names
}

// completePattern offers the built-in names, and files where none of those fits.
func completePattern(_ *cobra.Command, args []string, _ string) ([]string, cobra.ShellCompDirective) {
	if len(args) > 0 {
		return nil, cobra.ShellCompDirectiveDefault
	}
	return patternNames(), cobra.ShellCompDirectiveDefault
}

// warnAbout prints the first of a pattern's warnings, and counts the rest.
func (a *app) warnAbout(p *pattern.Pattern) {
	const maxShown = 20
	for _, warning := range p.Warnings[:min(len(p.Warnings), maxShown)] {
		a.warn("%s", warning)
	}
	if more := len(p.Warnings) - maxShown; more > 0 {
		a.warn("and %d more", more)
	}
}
