package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/atomicfile"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/sheet"
	"lifelab.example/life/pattern"
)

// A sheetJob is one use of "life sheet".
type sheetJob struct {
	*app
	board               boardFlags
	soup                soupFlags
	options             sheet.Options
	generations, copies int
	path                string
}

// A random start, unless the flags say otherwise. Its seed is fixed, so that adding --answers to a command gives that sheet's key.
const sheetSide, sheetDensity, sheetSeed = 8, 0.35, 1

func sheetCommand(a *app) *cobra.Command {
	j := &sheetJob{app: a, board: boardFlags{usualEdges: grid.Dead}, options: sheet.Options{Paper: sheet.A4}, generations: 3, copies: 1}
	c := &cobra.Command{
		Use:   "sheet [PATTERN] -g N -o FILE",
		Short: "Print a worksheet of generations to work out by hand, or its key",
		Long: `Write a worksheet: the start, the rule in words, and an empty grid for each
generation. The same command with --answers writes its key. Without a PATTERN,
each copy has a random start of its own.

FILE is a .pdf, .svg or .png. The last two hold one page each, so the pages
after quiz.png go to quiz-page-2.png, and so on.

` + patternHelp,
		Example: `  life sheet glider -g 4 -o glider.pdf
  life sheet -g 3 --copies 30 --seed 7 -o quiz.pdf
  life sheet -g 3 --copies 30 --seed 7 --answers -o key.pdf
  life sheet --size 6 --edges wrap --rule HighLife --paper letter -o quiz.png`,
		Args:              arguments(0, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE:              func(c *cobra.Command, args []string) error { return j.run(c.Context(), args) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.VarP(parsed(&j.generations, notation.Between(1, 200)), "generations", "g", "leave grids for `N` generations after the start (default 3)")
	flags.StringVarP(&j.path, "output", "o", "", "write the sheets to `FILE`")
	flags.BoolVar(&j.options.IsKey, "answers", false, "write the key: fill in the grids, and mark births and deaths")
	flags.Var(parsed(&j.copies, notation.Between(1, 1000)), "copies", "write `N` sheets, one for each student (default 1)")
	flags.Var(optional(&j.soup.seed, notation.Between[uint64](0, math.MaxUint64)), "seed", "the seed `S` of the random starts; another gives another quiz (default 1)")
	flags.Var(optional(&j.soup.density, notation.Density), "density", "the share `P` of a random start that is alive (default 35%)")
	flags.Var(parsed(&j.options.Paper, parsePaper), "paper", "the `SIZE` of a page: a4 or letter (default a4)")
	flags.StringVar(&j.options.Title, "title", "", "the `TEXT` at the top of each page (default: the pattern's name)")
	complete(c, "paper", "a4", "letter")
	j.board.add(c, " (default 8, without a PATTERN)", " (default: dead, with a size)")
	a.addJSONFlag(c)
	return a.addReadingFlags(c)
}

func parsePaper(text string) (sheet.Paper, error) {
	name, err := oneOf("a4", "letter")(text)
	return map[string]sheet.Paper{"a4": sheet.A4, "letter": sheet.Letter}[name], err
}

func (j *sheetJob) run(ctx context.Context, args []string) error {
	if err := j.checkFlags(); err != nil {
		return err
	}
	bar := j.showProgress("working out")
	sheets, err := j.sheets(ctx, args)
	bar.stop()
	if err != nil {
		return err
	}
	document, err := sheet.NewDocument(sheets, j.options)
	if err != nil {
		return err
	}
	for _, warning := range document.Warnings {
		j.warn("%s", warning)
	}
	paths, err := j.checkedPaths(document.Files(), args)
	if err != nil {
		return err
	}
	if err := j.writeFiles(ctx, document, paths); err != nil {
		return err
	}
	return j.printSummary(sheets, document.Pages(), paths)
}

// checkFlags refuses a FILE that cannot be a sheet, and completes the options.
func (j *sheetJob) checkFlags() (err error) {
	if j.path == "" {
		return usagef("sheet needs -o and a FILE to write, such as -o quiz.pdf")
	}
	j.options.MaxMemory = j.maxMemory
	j.options.Format, err = oneOf(sheet.PDF, sheet.SVG, sheet.PNG)(strings.TrimPrefix(filepath.Ext(j.path), "."))
	if err != nil {
		return usagef("cannot tell what to write in %s: end its name with .pdf, .svg or .png", j.path)
	}
	return nil
}

// sheets returns a sheet for each copy.
func (j *sheetJob) sheets(ctx context.Context, args []string) ([]*sheet.Sheet, error) {
	if len(args) == 0 {
		return j.randomSheets(ctx)
	}
	p, err := j.startingPattern(ctx, args, &j.board, &j.soup)
	if err != nil {
		return nil, err
	}
	if err := refuseChance(p, "a worksheet"); err != nil {
		return nil, err
	}
	j.warnAbout(p)
	j.options.Title = cmp.Or(j.options.Title, p.Name)
	s, err := sheet.New(ctx, p, j.generations)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", args[0], err)
	}
	if j.copies > 1 {
		j.warn("all %d copies start from %s; without a PATTERN, each has a start of its own", j.copies, args[0])
	}
	return slices.Repeat([]*sheet.Sheet{s}, j.copies), nil
}

func (j *sheetJob) randomSheets(ctx context.Context) ([]*sheet.Sheet, error) {
	r, err := j.board.ruleOnBoard(sideOf(sheetSide), grid.Dead)
	if err != nil {
		return nil, err
	}
	j.soup.seed = cmp.Or(j.soup.seed, new(uint64(sheetSeed)))
	soup := pattern.Soup{Width: j.board.size.width, Height: j.board.size.height, Density: *cmp.Or(j.soup.density, new(sheetDensity)), Seed: *j.soup.seed}
	j.options.Footnote = fmt.Sprintf("Seed %d, size %dx%d, density %.10g%%", soup.Seed, soup.Width, soup.Height, 100*soup.Density)
	return sheet.Random(ctx, r, soup, j.generations, j.copies)
}

// filePath returns the path of one of the files, counted from 0.
func (j *sheetJob) filePath(file int) string {
	if file == 0 {
		return j.path
	}
	extension := filepath.Ext(j.path)
	return fmt.Sprintf("%s-page-%d%s", strings.TrimSuffix(j.path, extension), file+1, extension)
}

// checkedPaths returns the paths of so many files, if all can be written.
func (j *sheetJob) checkedPaths(files int, args []string) (paths []string, err error) {
	for file := range files {
		path := j.filePath(file)
		if len(args) > 0 && canonicalPath(path) == canonicalPath(args[0]) {
			return nil, usagef("%s is the pattern, and would be overwritten; name another file", path)
		}
		if err := atomicfile.Check(path); err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	if _, err := os.Stat(j.filePath(files)); err == nil && j.options.Format != sheet.PDF {
		j.warn("%s was there before, and is no page of these sheets", j.filePath(files))
	}
	return paths, nil
}

func (j *sheetJob) writeFiles(ctx context.Context, document *sheet.Document, paths []string) error {
	bar := j.showProgress("drawing")
	defer bar.stop()
	for file, path := range paths {
		if err := j.write(ctx, target{path: path}, func(w io.Writer) error { return document.Write(w, file) }); err != nil {
			return err
		}
		bar.setShare("page", float64(file+1), float64(file+1)/float64(len(paths)))
	}
	return nil
}

// A sheetReport is what "life sheet --json" prints.
type sheetReport struct {
	Files []string `json:"files"`
	Pages int      `json:"pages"`
	Marks []string `json:"marks"`
	Seed  *uint64  `json:"seed,omitempty"`
}

func (j *sheetJob) printSummary(sheets []*sheet.Sheet, pages int, paths []string) error {
	if j.json {
		report := sheetReport{Files: paths, Pages: pages, Seed: j.soup.seed}
		for i, s := range sheets {
			report.Marks = append(report.Marks, sheet.Mark(i+1, s))
		}
		return j.printJSON(report)
	}
	what, hint := "sheet", "The same command with --answers, and another FILE, writes the key."
	if j.options.IsKey {
		what, hint = "answer key", "A key and its sheet have the same mark at the top right."
	}
	files := paths[0]
	if len(paths) > 1 {
		files += " to " + paths[len(paths)-1]
	}
	summary := fmt.Sprintf("%s: %s on %s", files, notation.Counted(int64(len(sheets)), what), notation.Counted(int64(pages), "page"))
	if j.soup.seed != nil {
		summary += fmt.Sprint(", from seed ", *j.soup.seed)
	}
	return printTable(j.out, []string{summary + ".", hint})
}
