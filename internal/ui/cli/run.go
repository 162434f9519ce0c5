package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/media/record"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// A runJob is one use of "life run": its flags, and then its state.
type runJob struct {
	*app
	board                         boardFlags
	soup                          soupFlags
	saving                        saveFlags
	record                        record.Run
	engine                        string
	outputPath, csvPath, plotPath string
	frameTime                     time.Duration

	output   target // of -o, once it is checked
	name     string // the pattern's
	chance   *pattern.Chance
	universe *life.Universe
	bar      *progress // where the universe reports its progress
	loadTime time.Duration

	lineStart    *life.Universe // a copy from before the first step, if the rule has one dimension
	diagramEvery *big.Int       // --every, as it was given
}

func runCommand(a *app) *cobra.Command {
	j := &runJob{app: a, board: boardFlags{takes3D: true}, record: record.Run{Generations: new(big.Int)}}
	c := &cobra.Command{
		Use:   "run [PATTERN]",
		Short: "Advance a pattern or a random soup by some generations",
		Long: "Advance a pattern by some generations, and print a summary, with the board where\nit is small. Without a PATTERN, --size is filled with a random soup.\n\n" +
			patternHelp + "\n\n-o saves the result.\n" + formatHelp + "\nA .gif shows the whole run.\n\n" + gridsHelp,
		Example: `  life run acorn -g 5206
  life run gosper-glider-gun -g 1e30
  life run downloaded.rle -g 1000 -o later.rle
  life run r-pentomino -g 1103 --plot population.png
  life run --size 256 --density 35% --seed 1 --rule HighLife -g 500 -o soup.gif
  life run --size 128 --sync 0.8 --seed 1 -g 3000 -o restless.png`,
		Args:              arguments(0, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE:              func(c *cobra.Command, args []string) error { return j.run(c.Context(), args) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.VarP(parsed(&j.record.Generations, parseGenerations), "generations", "g", "advance by `N` generations, such as 1000, 1e6 or 2**30 (default 0)")
	flags.StringVarP(&j.outputPath, "output", "o", "", "save the result in `FILE`")
	a.addJSONFlag(c)
	j.board.add(c, "", " (default: wrap, with --size)")
	j.soup.add(c)
	j.soup.chance.add(c)
	flags.Var(parsed(&j.engine, parseEngine), "engine", "force an `ENGINE`: "+strings.Join(life.Engines(), ", ")+" (default auto)")
	complete(c, "engine", life.Engines()...)
	flags.StringVar(&j.csvPath, "csv", "", "write the population against the generation to `FILE`")
	flags.StringVar(&j.plotPath, "plot", "", "chart the population against the generation in `FILE`, a .png or .svg")
	flags.Var(repeated(&j.record.Series, record.ParseSeries), "series", "add to --csv and --plot a `LIST` of: "+strings.Join(record.SeriesNames, ", "))
	complete(c, "series", record.SeriesNames...)
	flags.Var(parsed(&j.record.Every, notation.Count), "every", "for --csv, --plot and a .gif, take every `N`th generation (default: 1, or more in a long run)")
	flags.DurationVar(&j.frameTime, "frame-time", 100*time.Millisecond, "how long a .gif shows each frame, a `TIME` such as 50ms")
	j.saving.add(c)
	return a.addReadingFlags(c)
}

const gridsHelp = `A rule of one dimension, such as 1D30, starts from one cell unless it has a PATTERN
or a --size, and its pictures are space-time diagrams. A reversible Margolus rule,
such as Critters, runs backwards with a negative -g.`

// parseGenerations reads a count, which may be negative.
func parseGenerations(text string) (*big.Int, error) {
	digits, isNegative := strings.CutPrefix(text, "-")
	n, err := notation.Count(digits)
	if err == nil && isNegative {
		n.Neg(n)
	}
	return n, err
}

func parseEngine(text string) (string, error) {
	name := strings.Replace(strings.ToLower(text), "hashlife", "hash", 1)
	if name != "auto" && !slices.Contains(life.Engines(), name) {
		return "", errors.New("it must be one of auto, " + strings.Join(life.Engines(), ", "))
	}
	return name, nil
}

// run loads the pattern, advances it, writes the files that were asked for, and prints the summary.
func (j *runJob) run(ctx context.Context, args []string) error {
	if err := j.checkFlags(args); err != nil {
		return err
	}
	if err := j.loadUniverse(ctx, args); err != nil {
		return err
	}
	if err := j.planDiagram(); err != nil {
		return err
	}
	j.bar = j.showProgress("running")
	err := j.record.Advance(ctx, j.universe)
	j.bar.stop()
	if err != nil {
		return err
	}
	// The summary comes even if a file cannot be written: the run may have been long.
	saveErr := j.saveAll(ctx)
	if saveErr != nil && (j.json || errors.Is(saveErr, context.Canceled)) {
		return saveErr
	}
	return errors.Join(j.printSummary(ctx), saveErr)
}

// checkFlags refuses, before any long work, flags that clash and files that cannot be
// written. It also works out from them what is to be recorded.
func (j *runJob) checkFlags(args []string) (err error) {
	if j.outputPath != "" {
		if j.output, err = j.saving.checkedTarget(j.outputPath); err != nil {
			return err
		}
	} else if j.saving.format != "" {
		return usagef("--format goes with -o")
	}
	j.record.Filmed = j.output.format == "gif"
	j.record.Counted = j.csvPath != "" || j.plotPath != ""
	j.record.MaxMemory = j.maxMemory
	if j.record.Series != nil && !j.record.Counted {
		return usagef("--series goes with --csv or --plot")
	}
	isSampled := j.record.Filmed || j.record.Counted
	switch every := j.record.Every; {
	case isSampled && (j.frameTime <= 0 || j.frameTime > time.Minute):
		return usagef("--frame-time must be more than 0 and at most a minute")
	case isSampled && j.record.Generations.Sign() < 0:
		return usagef("--csv, --plot and a .gif follow a run forwards; save the earlier generation with -o, and run that")
	case every == nil: // the record chooses
	case !isSampled && !export.IsPicture(j.output.format):
		return usagef("--every goes with --csv, --plot, a .gif or a space-time diagram")
	case every.Sign() == 0:
		return usagef("--every must be 1 or more")
	case new(big.Int).Div(j.record.Generations, every).Cmp(big.NewInt(record.MaxSamples)) > 0:
		return usagef("--every %v would take more than %d samples; make it larger", every, record.MaxSamples)
	}
	if j.record.Filmed {
		j.warnAboutFrameTime()
	}
	if _, err := plotFormat(j.plotPath); err != nil {
		return err
	}
	if err := j.checkOutputs("-o, --csv and --plot", j.outputPath, j.csvPath, j.plotPath); err != nil {
		return err
	}
	for _, path := range []string{j.csvPath, j.plotPath} {
		if len(args) > 0 && path != "" && path != "-" && canonicalPath(path) == canonicalPath(args[0]) {
			return usagef("%s is the pattern, and would be overwritten; name another file", path)
		}
	}
	return nil
}

// warnAboutFrameTime says so if a GIF cannot show its frames for as long as --frame-time asks.
func (j *runJob) warnAboutFrameTime() {
	switch used := render.NearestFrameTime(j.frameTime); {
	case used == j.frameTime:
	case j.frameTime < render.MinFrameTime:
		j.warn("--frame-time %v becomes %v, since browsers slow down a GIF with shorter frames; a larger --every makes it go faster", j.frameTime, used)
	default:
		j.warn("--frame-time %v becomes %v, since a GIF counts in hundredths of a second", j.frameTime, used)
	}
}

// loadUniverse puts the pattern or the soup into j.universe, and prints its warnings.
func (j *runJob) loadUniverse(ctx context.Context, args []string) error {
	began := time.Now()
	bar := j.showProgress("loading")
	defer bar.stop()
	p, err := j.startingPattern(ctx, args, &j.board, &j.soup)
	if err != nil {
		return err
	}
	if j.record.Generations.Sign() < 0 && !p.Rule.Reversible() {
		return usagef("-g must be a whole number, not negative: %v cannot run backwards, as a reversible Margolus rule without dead edges can", p.Rule)
	}
	j.chance = p.Chance
	if j.soup.density != nil {
		j.record.Subject = fmt.Sprint(" of the soup with seed ", *j.soup.seed)
	}
	first := cmp.Or(p.Generation, new(big.Int))
	report := func(generation *big.Int) {
		if total := j.record.Generations; total.Sign() != 0 {
			done := generation.Sub(generation, first)
			share, _ := new(big.Rat).SetFrac(done, total).Float64() // the counts may be too large for floats
			count, _ := done.Float64()
			j.bar.setShare("gen", math.Abs(count), share)
		}
	}
	j.name = p.Name
	j.universe, err = life.NewContext(ctx, p,
		life.WithEngine(j.engine), life.WithThreads(j.threads), life.WithMaxMemory(j.maxMemory), life.WithProgress(report))
	j.loadTime = time.Since(began)
	bar.stop()
	j.warnAbout(p)
	return err
}

// saveAll writes each file that was asked for, whether or not another fails.
func (j *runJob) saveAll(ctx context.Context) error {
	var csvErr, plotErr, outputErr error
	if j.csvPath != "" {
		csvErr = j.write(ctx, target{path: j.csvPath}, j.record.WriteCSV)
	}
	if j.plotPath != "" {
		title := strings.TrimPrefix(fmt.Sprintf("%.60s, under %.60s", notation.Printable(j.name), j.universe.Rule()), ", under ")
		plotErr = j.writeChart(ctx, j.plotPath, j.record.Chart(title))
	}
	if j.lineStart != nil && export.IsPicture(j.output.format) {
		outputErr = j.saveDiagram(ctx)
	} else if j.outputPath != "" {
		outputErr = j.saveOutput(ctx)
	}
	return errors.Join(csvErr, plotErr, outputErr)
}

// saveOutput writes the file of -o: the last generation, or for a GIF the whole run.
func (j *runJob) saveOutput(ctx context.Context) error {
	if !j.record.Filmed {
		atRest, err := j.universe.Clone() // it has the cells without the engine, whose memory the writer may need
		if err != nil {
			return err
		}
		j.universe = atRest
		p, err := atRest.Pattern()
		if err != nil {
			return err
		}
		return j.save(ctx, j.output, &j.saving, p)
	}
	frame, err := j.pictureFrame(&j.saving, j.universe.Rule(), j.record.Reach, float64(j.record.Samples))
	if err != nil {
		return err
	}
	film := render.Film{Frame: frame, FrameTime: j.frameTime}
	j.bar = j.showProgress("running")
	err = j.record.Film(ctx, &film)
	j.bar.stop()
	if err != nil {
		return err
	}
	return j.write(ctx, j.output, film.Write)
}

// A runReport is what "life run --json" prints.
type runReport struct {
	Rule        string   `json:"rule"`
	Engine      string   `json:"engine"`
	Generation  *big.Int `json:"generation"`
	Population  *big.Int `json:"population"`
	Bounds      *jsonBox `json:"bounds"`
	LoadSeconds float64  `json:"load_seconds"`
	StepSeconds float64  `json:"step_seconds"`
	Name        string   `json:"name,omitempty"`
	Density     *float64 `json:"density,omitempty"`
	Seed        *uint64  `json:"seed,omitempty"`
	Sync        *float64 `json:"sync,omitempty"`
	Noise       *float64 `json:"noise,omitempty"`

	States map[uint8]*big.Int `json:"states,omitzero"` // nil with two states
}

type jsonBox struct {
	X      *big.Int `json:"x"`
	Y      *big.Int `json:"y"`
	Width  *big.Int `json:"width"`
	Height *big.Int `json:"height"`
	Z      *int64   `json:"z,omitempty"` // only in three dimensions
	Depth  int64    `json:"depth,omitempty"`
}

// printSummary prints the figures of the last generation, as JSON or as a table with the board below.
func (j *runJob) printSummary(ctx context.Context) error {
	u := j.universe
	box, solid := u.Bounds(), u.Bounds3D()
	if j.json {
		report := runReport{
			Rule: u.Rule().String(), Engine: u.Engine(), Generation: u.Generation(), Population: u.Population(),
			LoadSeconds: j.loadTime.Seconds(), StepSeconds: j.record.StepTime.Seconds(), Name: j.name, Density: j.soup.density, Seed: j.soup.seed,
		}
		if !box.Empty() {
			report.Bounds = &jsonBox{X: box.X, Y: box.Y, Width: box.Width, Height: box.Height, Depth: solid.Depth}
		}
		if solid.Depth > 0 {
			report.Bounds.Z = &solid.Z
		}
		if c := j.chance; c != nil {
			report.Sync, report.Noise, report.Seed = &c.Sync, &c.Noise, &c.Seed
		}
		if u.Rule().States() > 2 {
			p, err := u.Pattern()
			if err != nil {
				return err
			}
			report.States = quad.Tree(p.Cells).StateCounts()
		}
		return j.printJSON(report)
	}
	var lines []string
	if j.name != "" {
		lines = append(lines, fmt.Sprintf("pattern\t%.200s", strings.ReplaceAll(j.name, "\t", " ")))
	}
	lines = append(lines, "rule\t"+nameAndRule(u.Rule().Name(), u.Rule().String()))
	if g := u.Rule().Grid(); g.Edges() != grid.Open {
		lines = append(lines, "board\t"+law.Of(u.Rule()).Describe(g))
	}
	if j.chance != nil {
		lines = append(lines, "chance\t"+j.chance.String())
	}
	lines = append(lines, "generation\t"+notation.Commas(u.Generation()), "population\t"+notation.Cells(u.Population()))
	if solid.Depth > 0 {
		lines = append(lines, "bounds\t"+describeBounds3D(solid))
	} else if !box.Empty() {
		lines = append(lines, fmt.Sprintf("bounds\t%s x %s, from (%v, %v)", notation.Commas(box.Width), notation.Commas(box.Height), box.X, box.Y))
	}
	lines = append(lines, fmt.Sprintf("engine\t%s, %.3f s", u.Engine(), j.record.StepTime.Seconds()))
	if j.outputPath == "-" || j.csvPath == "-" { // standard output is taken
		return printTable(j.errOut, lines)
	}
	if j.lineStart != nil {
		if diagram := j.diagramText(ctx); diagram != nil {
			return printTable(j.out, append(lines, diagram...))
		}
	}
	return printTable(j.out, append(lines, j.drawing(box)...))
}

// The largest board that is printed.
const shownWidth, shownHeight = 80, 50

// drawing returns an empty line and then the board as text. If the board is too large it
// draws only the box of live cells, and if that is too, nothing.
func (j *runJob) drawing(box grid.Box) []string {
	r := j.universe.Rule()
	if r.Grid().Depth() > 0 {
		return j.drawSlices()
	}
	for _, shown := range []grid.Box{r.Grid().Box(), box} {
		if shown.Empty() || shown.Width.Cmp(big.NewInt(shownWidth)) > 0 || shown.Height.Cmp(big.NewInt(shownHeight)) > 0 {
			continue
		}
		if p, err := j.universe.Pattern(); err == nil { // without memory for the picture, the figures still stand
			return append([]string{""}, render.Text(p.Cells, shown, r.States())...)
		}
	}
	return nil
}
