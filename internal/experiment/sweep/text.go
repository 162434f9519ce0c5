package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/media/chart"
)

// Table has a row for each point. Then come sync and noise, if the sweep lists them, and depth, if any board has one.
func (r *Report) Table() [][]string {
	rows := [][]string{strings.Fields("rule width height density runs settled died froze cycled active final_density stderr median_lifespan activity")}
	if r.listsChance {
		rows[0] = append(rows[0], "sync", "noise")
	}
	hasDepth := slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Depth > 0 })
	if hasDepth {
		rows[0] = append(rows[0], "depth")
	}
	for _, row := range r.Rows {
		figures := fmt.Sprintf("%d,%d,%v,%d,%d,%d,%d,%d,%d,%v,%s,%s,%v", row.Width, row.Height, row.Density, row.Runs, row.Settled,
			row.Died, row.Froze, row.Cycled, row.Active, row.FinalDensity, orElse(row.Stderr, "%v", ""), orElse(row.MedianLifespan, "%.1f", ""), row.Activity)
		if r.listsChance {
			figures += fmt.Sprintf(",%v,%v", row.Sync, row.Noise)
		}
		if hasDepth {
			figures += fmt.Sprint(",", row.layers())
		}
		rows = append(rows, append([]string{row.Rule}, strings.Split(figures, ",")...))
	}
	return rows
}

// Summary has a point for each row. It describes the curve only once all the runs are in.
func (r *Report) Summary(finished bool) (s job.Summary) {
	for _, curve := range r.Curves() {
		s.Lines = append(s.Lines, fmt.Sprintf("%s, seed %d.", r.axis.curveName(curve[0]), r.Seed))
	}
	for _, row := range r.Rows {
		note := fmt.Sprintf("From %.0f%% to %.2f%%. Of %s, %d died, %d froze, %d cycled and %d were still active.",
			100*row.Density, 100*row.FinalDensity, notation.Counted(row.Runs, "run"), row.Died, row.Froze, row.Cycled, row.Active)
		s.Points = append(s.Points, job.ChartPoint{Density: row.Density, Final: row.FinalDensity, Error: row.stderrOrZero(), Runs: row.Runs, Note: note, Rule: row.Rule, Seed: r.Seed})
	}
	if finished {
		s.Lines = append(s.Lines, r.Findings...)
	}
	return s
}

func (r Row) stderrOrZero() float64 { return *cmp.Or(r.Stderr, new(0.0)) }

// orElse formats a figure that may be missing.
func orElse(value *float64, format, missing string) string {
	if value == nil {
		return missing
	}
	return fmt.Sprintf(format, *value)
}

// Chart has a line for each curve.
func (r *Report) Chart() *chart.Chart {
	c := &chart.Chart{XLabel: strings.ToUpper(r.axis.name[:1]) + r.axis.name[1:], YLabel: "Final density"}
	for _, curve := range r.Curves() {
		line := chart.Line{Name: fmt.Sprintf("%.70s%s", notation.Printable(curve[0].Board.String()), r.axis.otherSettings(curve[0]))}
		for _, row := range curve {
			line.Points = append(line.Points, chart.Point{X: r.axis.at(row), Y: row.FinalDensity, Error: row.stderrOrZero()})
		}
		c.Lines = append(c.Lines, line)
	}
	c.Title = fmt.Sprintf("Mean and standard error, after at most %s", notation.Counted(r.Generations, "generation"))
	if len(c.Lines) == 1 {
		c.Title = c.Lines[0].Name + "\n" + c.Title
	}
	return c
}

// Text has a table for each curve, the chart in characters, a run to replay, and the findings.
func (r *Report) Text() (lines, sentences []string) {
	lines = []string{fmt.Sprintf("Seed %d, at most %s a run, in %.1f s.", r.Seed, notation.Counted(r.Generations, "generation"), r.Seconds)}
	var active int64
	var example string
	curves := r.Curves()
	for _, curve := range curves {
		lines = append(lines, "", r.axis.curveName(curve[0]), r.axis.column+"\truns\tfinal\terror\tdied\tfroze\tcycled\tactive\tmedian life\tactivity")
		for _, row := range curve {
			share := func(count int64) string { return sharePercent(count, row.Runs) }
			median := "> " + humanize.Comma(r.Generations)
			if row.MedianLifespan != nil {
				median = humanize.Commaf(*row.MedianLifespan)
			}
			lines = append(lines, fmt.Sprintf("%.4g\t%d\t%.4f\t%s\t%s\t%s\t%s\t%s\t%s\t%.4f", r.axis.at(row), row.Runs, row.FinalDensity,
				orElse(row.Stderr, "%.4f", "-"), share(row.Died), share(row.Froze), share(row.Cycled), share(row.Active), median, row.Activity))
			if active == 0 && row.Active > 0 {
				example = row.Replay(row.ActiveSeeds[0])
			} else if example == "" {
				example = row.Replay(r.Seed)
			}
			active += row.Active
		}
	}
	if picture := r.Chart().Text(60, 11); picture != nil {
		lines = append(append(lines, ""), picture...)
	}
	if active > 0 {
		lines = append(lines, "", fmt.Sprintf("Still active at the limit: %s, counted as they stood; -g goes further. The first is:", notation.Counted(active, "run")), "  life play "+example)
	} else if example != "" {
		lines = append(lines, "", "Every run settled. Run n has the seed plus n; this shows the first:", "  life play "+example)
	}
	for i, finding := range r.Findings {
		if len(curves) > 1 && i < len(curves) {
			finding = r.axis.curveName(curves[i][0]) + ": " + finding
		}
		sentences = append(sentences, finding)
	}
	if r.axis == syncAxis && len(curves) == 1 {
		sentences = append(sentences, "One board cannot show a critical point; with --size given several times, the sweep estimates it.")
	}
	return lines, sentences
}

// sharePercent never rounds some to none, or most to all.
func sharePercent(count, total int64) string {
	switch percent := 100 * float64(count) / float64(total); {
	case count > 0 && percent < 1:
		return "<1%"
	case count < total && percent > 99:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", percent)
	}
}
