package cli

import (
	"cmp"
	"fmt"
	"math"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"lifelab.example/life/identify"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/figures"
)

func identifyCommand(a *app) *cobra.Command {
	board := boardFlags{takes3D: true}
	var soup soupFlags
	var limits identify.Limits
	var periodMap string
	c := &cobra.Command{
		Use:   "identify PATTERN",
		Short: "Say what becomes of a pattern, and name its objects",
		Long: "Say whether a pattern dies, stands still, repeats, moves, settles or grows, and\nname the objects that it leaves. Without a PATTERN, --size is filled with a soup.\n\n" +
			patternHelp,
		Example: `  life identify acorn
  life identify xq4_6frc --json
  life identify twin-bees-shuttle --period-map periods.png
  life identify downloaded.rle -g 1e6
  life identify glider --rule B3/S23V`,
		Args:              arguments(0, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE: func(c *cobra.Command, args []string) error {
			if _, err := pngOrSVG("--period-map", periodMap); err != nil {
				return err
			}
			if err := a.checkOutputs("--period-map", periodMap); err != nil {
				return err
			}
			bar := a.showProgress("looking")
			defer bar.stop()
			p, err := a.startingPattern(c.Context(), args, &board, &soup)
			if err != nil {
				return err
			}
			if err := refuseChance(p, "identify"); err != nil {
				return err
			}
			a.warnAbout(p)
			limits.Threads, limits.MaxMemory = a.threads, a.maxMemory
			limits.Progress = func(generations int64, share float64) { bar.setShare("gen", float64(generations), share) }
			v, err := limits.Pattern(c.Context(), p)
			bar.stop()
			if err != nil {
				return err
			}
			lines := verdictLines(v)
			if len(args) == 0 {
				lines = append([]string{p.Name}, lines...)
			}
			if a.json {
				err = a.printJSON(verdictJSON(v, p.Rule.String(), soup.seed))
			} else {
				err = printTable(a.out, lines)
			}
			if err != nil || periodMap == "" {
				return err
			}
			return a.writePeriodMap(c.Context(), periodMap, v)
		},
	}
	c.Flags().SortFlags = false
	c.Flags().VarP(parsed(&limits.Generations, notation.Between[int64](1, math.MaxInt32)), "generations", "g",
		"watch up to `N` generations (default: 131,072, or fewer of a large pattern)")
	c.Flags().StringVar(&periodMap, "period-map", "", "draw each cell of an oscillator in the colour of its own period, in a .png or .svg `FILE`")
	a.addJSONFlag(c)
	board.add(c, "", " (default: wrap, with --size)")
	soup.add(c)
	return a.addReadingFlags(c)
}

// verdictLines returns the verdict's sentence, then its figures, then a table of its objects.
func verdictLines(v identify.Verdict) []string {
	lines := []string{v.String()}
	if v.LookedAhead > 0 {
		lines = append(lines, fmt.Sprintf("HashLife looked ahead to generation %s.", humanize.Comma(v.LookedAhead)))
	}
	switch {
	case v.Kind == identify.Undecided && v.Watched == 0:
		lines = append(lines, "It is too large to watch. If it has many cells, -g 1000 tries all the same; if they are far apart, identify each part alone.")
	case v.Kind == identify.Undecided && v.LookedAhead > v.Watched:
		lines = append(lines, fmt.Sprintf("Its early trend does not last that long. 'life run -g %d' shows it then.", v.LookedAhead))
	case v.Kind == identify.Undecided || v.Kind == identify.Grows && v.Order < 2:
		lines = append(lines, fmt.Sprintf("-g %d looks further.", min(max(4*v.Watched, 1000), math.MaxInt32)))
	}
	for _, rows := range [][]figures.Row{figures.Headline(v), figures.Details(v)} {
		if len(rows) > 0 {
			lines = append(lines, "")
		}
		for _, row := range rows {
			lines = append(lines, row.Name+"\t"+row.Value)
		}
	}
	if len(v.Objects) > 1 || len(v.Objects) == 1 && v.Objects[0].Apgcode != v.Apgcode {
		lines = append(lines, "", "count\tobject\tapgcode")
		for _, o := range v.Objects {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s", humanize.Comma(o.Count), o.Name, o.Apgcode))
		}
	}
	return lines
}

// verdictJSON returns what --json prints. It leaves out the keys that do not apply.
func verdictJSON(v identify.Verdict, rule string, seed *uint64) any {
	report := struct {
		Kind            identify.Kind    `json:"kind"`
		Period          int64            `json:"period,omitempty"`
		DX              *int64           `json:"dx,omitempty"`
		DY              *int64           `json:"dy,omitempty"`
		DZ              *int64           `json:"dz,omitempty"`
		Speed           string           `json:"speed,omitempty"`
		Lifespan        *int64           `json:"lifespan,omitempty"`
		FinalPopulation *int64           `json:"final_population,omitempty"`
		Apgcode         string           `json:"apgcode,omitempty"`
		CatagolueCode   string           `json:"catagolue_code,omitempty"`
		Name            string           `json:"name,omitempty"`
		Objects         []identify.Count `json:"objects,omitempty"`
		Strict          *bool            `json:"strict,omitempty"`
		Pseudo          *bool            `json:"pseudo,omitempty"`
		Heat            float64          `json:"heat,omitempty"`
		Symmetry        string           `json:"symmetry,omitempty"`
		Order           float64          `json:"order,omitempty"`
		Proved          bool             `json:"proved"`
		Watched         int64            `json:"generations_watched"`
		LookedAhead     int64            `json:"generations_looked_ahead,omitempty"`
		Sentence        string           `json:"sentence"`
		Rule            string           `json:"rule"`
		Seed            *uint64          `json:"seed,omitempty"`
		*figuresReport
	}{
		Kind: v.Kind, Period: v.Period, Speed: v.Speed(), Apgcode: cmp.Or(v.Apgcode, v.CatagolueCode), CatagolueCode: v.CatagolueCode, Name: v.Name, Objects: v.Objects, Heat: v.Heat,
		Symmetry: v.Symmetry, Order: v.Order, Proved: v.Proved, Watched: v.Watched, LookedAhead: v.LookedAhead, Sentence: v.String(), Rule: rule, Seed: seed,
	}
	if v.Figures != nil {
		report.figuresReport = reportFigures(v.Figures)
	}
	if report.Speed != "" {
		report.DX, report.DY = &v.DX, &v.DY
	}
	if report.Speed != "" && v.Is3D {
		report.DZ = &v.DZ
	}
	if v.Kind == identify.Dies || v.Kind == identify.Settles {
		report.Lifespan = &v.Lifespan
	}
	if v.Proved {
		report.FinalPopulation = &v.FinalPopulation
	}
	if v.Kind == identify.StillLife && len(v.Objects) > 0 {
		report.Strict = new(len(v.Objects) == 1 && v.Objects[0].Count == 1)
		report.Pseudo = &v.Pseudo
	}
	return report
}
