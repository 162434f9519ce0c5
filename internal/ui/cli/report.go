package cli

import (
	"context"
	"encoding/csv"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/backend/store"
)

// reportFlags name the files in which an experiment's results are written.
type reportFlags struct{ csvPath, plotPath, htmlPath string }

func (f *reportFlags) addForSweep(c *cobra.Command) {
	c.Flags().StringVar(&f.plotPath, "plot", "", "chart a sweep in `FILE`, a .png or .svg")
	f.addCSV(c)
}

func (f *reportFlags) addForCensus(c *cobra.Command) {
	c.Flags().StringVar(&f.htmlPath, "html", "", "write a census as a web page in `FILE`, with a picture of each object")
	f.addCSV(c)
}

func (f *reportFlags) addCSV(c *cobra.Command) {
	if c.Flags().Lookup("csv") == nil {
		c.Flags().StringVar(&f.csvPath, "csv", "", "write the table in `FILE`, for a spreadsheet")
	}
}

func (f *reportFlags) check(a *app, dbPath string) error {
	if _, err := plotFormat(f.plotPath); err != nil {
		return err
	}
	for _, path := range []string{f.csvPath, f.plotPath, f.htmlPath} {
		if path != "" && dbPath != "" && canonicalPath(path) == canonicalPath(dbPath) {
			return usagef("%s holds the results, and would be overwritten; name another file", dbPath)
		}
	}
	return a.checkOutputs("--csv, --plot and --html", f.csvPath, f.plotPath, f.htmlPath)
}

// asFarAsDone returns the files for a result that Ctrl-C may have cut short.
func (f *reportFlags) asFarAsDone(ctx context.Context, a *app) *reportFlags {
	return &reportFlags{a.partial(ctx, f.csvPath), a.partial(ctx, f.plotPath), a.partial(ctx, f.htmlPath)}
}

// screen returns where the table goes: to standard error, if a file has taken standard output.
func (f *reportFlags) screen(a *app) io.Writer {
	if f.csvPath == "-" || f.htmlPath == "-" {
		return a.errOut
	}
	return a.out
}

func (a *app) writeCSV(ctx context.Context, path string, rows [][]string) error {
	for _, row := range rows {
		for i, cell := range row {
			// A spreadsheet would take it for a formula.
			if _, err := strconv.ParseFloat(cell, 64); err != nil && strings.IndexAny(cell, "=+-@\t\r") == 0 {
				row[i] = "'" + cell
			}
		}
	}
	return a.write(ctx, target{path: path}, func(w io.Writer) error { return csv.NewWriter(w).WriteAll(rows) })
}

func (a *app) reportCommand() *cobra.Command {
	var outputs reportFlags
	c := &cobra.Command{
		Use:   "report FILE",
		Short: "Show, plot or export what a census or a sweep has kept with --db",
		Long:  "Show, plot or export what a census or a sweep has kept with --db. The job may\nstill be running.",
		Example: `  life report mine.db
  life report mine.db --html finds.html
  life report sizes.db --plot sizes.svg --csv sizes.csv`,
		Args: arguments(1, 1, "one FILE"),
		RunE: func(c *cobra.Command, args []string) error {
			held, err := store.Read(args[0])
			switch {
			case err != nil:
				return err
			case held.Census != nil && outputs.plotPath != "":
				return usagef("%s holds a census, which has no chart; --html shows its objects", args[0])
			case held.Sweep != nil && outputs.htmlPath != "":
				return usagef("%s holds a sweep, which has no page; --plot draws its chart", args[0])
			}
			if err := outputs.check(a, args[0]); err != nil {
				return err
			} else if held.Census != nil {
				return a.reportCensus(c.Context(), *held.Census, &held.Objects, held.Seconds, &outputs)
			}
			return a.reportSweep(c.Context(), held.Sweep.Report(held.Runs, held.Seconds), &outputs)
		},
	}
	outputs.addForSweep(c)
	outputs.addForCensus(c)
	a.addJSONFlag(c)
	return c
}
