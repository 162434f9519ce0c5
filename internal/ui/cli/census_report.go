package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/census"
)

func (a *app) reportCensus(ctx context.Context, c census.Census, t *census.Tally, seconds float64, outputs *reportFlags) error {
	exact, cancel := afterInterrupt(ctx)
	defer cancel()
	r, err := c.Report(exact, a.local(), t, seconds)
	if err != nil {
		return err
	}
	var errs []error
	outputs = outputs.asFarAsDone(ctx, a)
	ctx = context.WithoutCancel(ctx) // what was counted before Ctrl-C is still wanted
	if outputs.htmlPath != "" {
		errs = append(errs, a.write(ctx, target{path: outputs.htmlPath}, r.WriteHTML))
	}
	if outputs.csvPath != "" {
		rows := [][]string{{"apgcode", "name", "count", "share", "sample"}}
		for _, o := range r.Objects {
			rows = append(rows, []string{o.Apgcode, o.Name, fmt.Sprint(o.Count), fmt.Sprint(o.Share), o.Sample})
		}
		errs = append(errs, a.writeCSV(ctx, outputs.csvPath, rows))
	}
	if a.json {
		return errors.Join(append(errs, a.printJSON(r))...)
	}
	return errors.Join(append(errs, printTable(outputs.screen(a), censusLines(r)))...)
}

// mostShown is how many rows of a list the screen gets; the files and --json get all.
const mostShown = 100

func censusLines(r *census.Report) []string {
	lines := []string{fmt.Sprintf("%s under %s, symmetry %s, seed %s, in %.1f s: %s of %s.",
		notation.Counted(r.Soups, "soup"), r.Rule, r.Symmetry, r.Root, r.Seconds, notation.Counted(r.Total, "object"), notation.Counted(int64(len(r.Objects)), "sort"))}
	if len(r.Objects) > 0 {
		lines = append(lines, "", "name\tapgcode\tcount\tshare\tsample")
	}
	var rare []string
	for i, o := range r.Objects {
		if i < mostShown {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", o.Name, o.Apgcode, humanize.Comma(o.Count), census.Percent(o.Share), o.Sample))
		}
		// Rare still lifes are legion, so only those that do something are picked out.
		if o.Rare && !strings.HasPrefix(o.Apgcode, "xs") {
			rare = append(rare, fmt.Sprintf("  %s\t%s\t%s", cmp.Or(o.Name, o.Apgcode), humanize.Comma(o.Count), o.Sample))
		}
	}
	if more := len(r.Objects) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more sorts, which --csv, --html and --json list", more))
	}
	if len(rare) > 0 {
		lines = append(append(lines, "", "Rare finds that oscillate or move, rarest last:"), rare[max(0, len(rare)-mostShown/5):]...)
	}
	if len(r.Longest) > 0 {
		lines = append(lines, "", "Longest-lived soups:")
	}
	for _, soup := range r.Longest[:min(len(r.Longest), 5)] {
		about := map[bool]string{true: "about "}[soup.Approximate]
		lines = append(lines, fmt.Sprintf("  %s\t%s%s", soup.Soup, about, notation.Counted(soup.Lifespan, "generation")))
	}
	if r.Soups == 0 {
		return lines
	} else if r.Unsettled == 0 {
		return append(lines, "", "Every soup settled.")
	}
	lines = append(lines, "", notation.Counted(r.Unsettled, "soup")+" did not settle, and so left no object in the count:")
	for _, fate := range r.Fates {
		var samples []string
		for _, soup := range r.UnsettledSoups {
			if soup.Fate == fate.Fate && len(samples) < 3 {
				samples = append(samples, soup.Soup)
			}
		}
		if int64(len(samples)) < fate.Count {
			samples = append(samples, "...")
		}
		lines = append(lines, fmt.Sprintf("  %s\t%s\t%s", fate.Fate, humanize.Comma(fate.Count), strings.Join(samples, " ")))
	}
	return lines
}
