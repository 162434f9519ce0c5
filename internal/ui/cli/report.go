package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/backend/store"
	"lifelab.example/life/internal/experiment/job"
)

// reportFlags name the files in which an experiment's results are written.
type reportFlags struct{ csvPath, plotPath, htmlPath string }

func (f *reportFlags) addPlot(c *cobra.Command) {
	c.Flags().StringVar(&f.plotPath, "plot", "", "chart a sweep in `FILE`, a .png or .svg")
}

func (f *reportFlags) addHTML(c *cobra.Command) {
	c.Flags().StringVar(&f.htmlPath, "html", "", "write a census as a web page in `FILE`, with a picture of each object")
}

func (f *reportFlags) addCSV(c *cobra.Command) {
	c.Flags().StringVar(&f.csvPath, "csv", "", "write the table in `FILE`, for a spreadsheet")
}

// check refuses, before any work, files that cannot be written or that clash with each other or with --db.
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

// printReport writes a job's report in each file that is named, and prints it.
func (a *app) printReport(ctx context.Context, r job.FullReport, outputs *reportFlags) error {
	if refiner, ok := r.(job.Refiner); ok {
		briefly, cancel := afterInterrupt(ctx)
		defer cancel()
		refiner.Refine(briefly, a.local())
	}
	csvPath, plotPath, htmlPath := a.partialPath(ctx, outputs.csvPath), a.partialPath(ctx, outputs.plotPath), a.partialPath(ctx, outputs.htmlPath)
	ctx = context.WithoutCancel(ctx) // what was done before Ctrl-C is still wanted
	var errs []error
	if htmlPath != "" {
		errs = append(errs, a.write(ctx, target{path: htmlPath}, r.(job.Pager).WriteHTML))
	}
	if csvPath != "" {
		errs = append(errs, a.writeCSV(ctx, csvPath, r.Table()))
	}
	if plotPath != "" && len(r.(job.Charter).Chart().Lines) == 0 {
		errs = append(errs, errors.New("there is no run to plot yet"))
	} else if plotPath != "" {
		errs = append(errs, a.writeChart(ctx, plotPath, r.(job.Charter).Chart()))
	}
	if a.json {
		return errors.Join(append(errs, a.printJSON(r))...)
	}
	lines, sentences := r.Text()
	for _, sentence := range sentences {
		lines = append(lines, "", wrapped(sentence))
	}
	screen := a.out
	if csvPath == "-" || htmlPath == "-" { // a file has taken standard output
		screen = a.errOut
	}
	return errors.Join(append(errs, printTable(screen, lines))...)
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

func reportCommand(a *app) *cobra.Command {
	var outputs reportFlags
	c := &cobra.Command{
		Use:   "report FILE",
		Short: "Show, plot or export what a census, sweep or search has kept with --db",
		Long:  "Show, plot or export what a census, sweep or search has kept with --db. The job\nmay still be running.",
		Example: `  life report mine.db
  life report mine.db --html finds.html
  life report sizes.db --plot sizes.svg --csv sizes.csv`,
		Args: arguments(1, 1, "one FILE"),
		RunE: func(c *cobra.Command, args []string) error {
			held, err := store.Read(args[0])
			if err != nil {
				return err
			}
			report := held.Total.Report(held.Seconds)
			_, hasChart := report.(job.Charter)
			_, hasPage := report.(job.Pager)
			if !hasChart && !hasPage && outputs.plotPath+outputs.htmlPath != "" {
				return usagef("%s holds a search, which has no chart or page; --csv lists its finds", args[0])
			} else if !hasChart && outputs.plotPath != "" {
				return usagef("%s holds a %s, which has no chart; --html shows its objects", args[0], held.Job.Kind())
			} else if !hasPage && outputs.htmlPath != "" {
				return usagef("%s holds a %s, which has no page; --plot draws its chart", args[0], held.Job.Kind())
			} else if err := outputs.check(a, args[0]); err != nil {
				return err
			}
			return a.printReport(c.Context(), report, &outputs)
		},
	}
	outputs.addPlot(c)
	outputs.addCSV(c)
	outputs.addHTML(c)
	a.addJSONFlag(c)
	return c
}
