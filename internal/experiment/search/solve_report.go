package search

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
)

// A satReport is how far a search in batches has got, as 'life report' shows it.
type satReport struct {
	Result[Find]
	progress SATProgress
	plan     *satPlan
	seconds  float64
}

func (p *satPlan) Report(seconds float64) job.FullReport {
	finds, left := p.problem.finds, p.shareLeft()
	r := &satReport{Result[Find]{finds, left == 0, p.Minimal}, SATProgress{Finds: len(finds), Share: 1 - left}, p, seconds}
	if p.isImproving() && len(finds) > 0 {
		r.progress.Least = finds[0].Population()
	}
	return r
}

func (r *satReport) sentence() string {
	sentence := fmt.Sprintf("The search under %v has %s.", r.plan.problem.Rule, notation.Counted(int64(len(r.Finds)), "find"))
	if r.Minimal && len(r.Finds) > 0 {
		sentence += " It is proved that none within its bounds has fewer cells."
	}
	switch {
	case r.Complete:
		sentence += " There are no more within its bounds."
	case !r.plan.IsOver():
		sentence += fmt.Sprintf(" It has not ended, and has ruled out %.1f%% of the possibilities; the same command goes on with it.", 100*r.progress.Share)
	}
	return sentence
}

func (r *satReport) Summary(bool) job.Summary { return job.Summary{Lines: []string{r.sentence()}} }

func (r *satReport) Text() (lines, sentences []string) {
	for _, f := range r.Finds {
		lines = append(lines, strings.TrimSpace(rleOf(f.Pattern)))
	}
	return lines, []string{r.sentence()}
}

func (r *satReport) Table() [][]string {
	table := [][]string{{"population", "rle"}}
	for _, f := range r.Finds {
		table = append(table, []string{strconv.Itoa(f.Population()), rleOf(f.Pattern)})
	}
	return table
}

func (r *satReport) MarshalJSON() ([]byte, error) {
	finds := []any{}
	for _, f := range r.Finds {
		finds = append(finds, map[string]any{"rle": rleOf(f.Pattern), "population": f.Population()})
	}
	return json.Marshal(map[string]any{
		"outcome": r.Outcome(), "count": len(finds), "finds": finds, "complete": r.Complete, "proved": r.Minimal,
		"sentence": r.sentence(), "rule": r.plan.problem.Rule.String(), "seconds": r.seconds,
	})
}
