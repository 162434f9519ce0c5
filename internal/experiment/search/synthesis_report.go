package search

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
)

// Syntheses are what a search for syntheses found. It is Complete only for two gliders, since more can collide in endless ways.
type Syntheses struct {
	Result[Synthesis]
	Collisions int  // how many were run
	Unsettled  int  // how many of them were still changing at the end; counted only for two gliders
	Exhausted  bool // the search had no more to try

	search *synthesiser
}

// found returns the finds that make the target or, if there are none, those that make its later generations.
func (p *synthesisPlan) found() Syntheses {
	s := p.search
	found := Syntheses{Collisions: p.Collisions, Unsettled: p.Unsettled, Exhausted: p.Done == len(s.tasks), search: s}
	finds := slices.SortedStableFunc(slices.Values(p.Finds), func(a, b synthesisFind) int { return a.TargetGeneration - b.TargetGeneration })
	finds = finds[:cmp.Or(p.exact, len(finds))]
	for _, f := range finds[:min(len(finds), cmp.Or(s.Count, len(finds)))] {
		found.Finds = append(found.Finds, Synthesis{patternOf(s.Rule, f.Cells), s.Gliders, f.Generations, f.TargetGeneration})
	}
	found.Complete = found.Exhausted && s.Gliders == MinGliders && p.Unsettled == 0 && len(found.Finds) == len(finds)
	return found
}

// Sentence sums the search up. It is given a clause that says why the search stopped, in case it did so early.
func (r Syntheses) Sentence(whyStopped string) string {
	s := r.search
	tried := fmt.Sprintf("%s of %d gliders under %v", notation.Counted(int64(r.Collisions), "collision"), s.Gliders, s.Rule)
	sentence := "Found no synthesis in " + tried + "."
	switch count := len(r.Finds); {
	case count == 1:
		sentence = "Found 1 synthesis in " + tried + "."
	case count > 1:
		sentence = fmt.Sprintf("Found %d syntheses in %s.", count, tried)
	case r.Complete:
		sentence = "None: no synthesis is among all " + tried + "."
	}
	switch {
	case r.Complete || s.Count > 0 && len(r.Finds) == s.Count:
		return sentence
	case r.Exhausted && s.Gliders == MinGliders:
		return sentence + fmt.Sprintf(" That is no proof that there is no other, since %d had not settled within %s; --generations allows more.",
			r.Unsettled, notation.Counted(int64(s.Generations), "generation"))
	case r.Exhausted:
		return sentence + " That is all that this search tries. It is no proof that there is no other, since the last glider can come later still."
	}
	return sentence + " " + whyStopped + "."
}

// A synthesisReport is how far a search in batches has got, as 'life report' shows it.
type synthesisReport struct {
	plan    *synthesisPlan
	seconds float64
}

func (p *synthesisPlan) Report(seconds float64) job.FullReport { return synthesisReport{p, seconds} }

func (r synthesisReport) Summary(bool) job.Summary {
	return job.Summary{Lines: []string{r.plan.found().Sentence(unfinished)}}
}

func (r synthesisReport) Text() (lines, sentences []string) {
	found := r.plan.found()
	for _, f := range found.Finds {
		lines = append(lines, "#C "+f.String(), strings.TrimSpace(rleOf(f.Pattern)))
	}
	return lines, []string{found.Sentence(unfinished)}
}

func (r synthesisReport) Table() [][]string {
	table := [][]string{{"generations", "target_generation", "rle"}}
	for _, f := range r.plan.found().Finds {
		table = append(table, []string{strconv.Itoa(f.Generations), strconv.Itoa(f.TargetGeneration), rleOf(f.Pattern)})
	}
	return table
}

func (r synthesisReport) MarshalJSON() ([]byte, error) {
	found := r.plan.found()
	finds := []any{}
	for _, f := range found.Finds {
		finds = append(finds, map[string]any{"rle": rleOf(f.Pattern), "generations": f.Generations, "target_generation": f.TargetGeneration})
	}
	return json.Marshal(map[string]any{
		"outcome": found.Outcome(), "count": len(finds), "finds": finds, "complete": found.Complete, "placements": found.Collisions,
		"sentence": found.Sentence(unfinished), "rule": r.plan.search.Rule.String(), "seconds": r.seconds,
	})
}
