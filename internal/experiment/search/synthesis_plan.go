package search

import (
	"context"
	"maps"
	"slices"
	"strconv"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/job"
)

// A synthesisPlan is the state of a search for syntheses: the sum of its first tasks.
type synthesisPlan struct {
	Done int `json:"done"` // how many tasks that is
	synthesisResult

	search *synthesiser
	seen   map[string]bool // the finds, in any orientation
	exact  int             // how many of them make the target, and not a later generation of it
}

func (s *synthesiser) newPlan() *synthesisPlan {
	return &synthesisPlan{search: s, seen: map[string]bool{}}
}

// add takes in the result of the next task.
func (p *synthesisPlan) add(r synthesisResult, memory budget.Bytes) error {
	const findBytes = 4096
	p.Done++
	p.Collisions += r.Collisions
	p.Unsettled += r.Unsettled
	p.addFinds(r.Finds)
	return memory.Check("the list of syntheses", float64(findBytes*len(p.Finds)))
}

func (p *synthesisPlan) addFinds(finds []synthesisFind) {
	for _, f := range finds {
		key := orientationKey(f.Cells)
		if p.seen[key] {
			continue
		}
		p.seen[key] = true
		p.Finds = append(p.Finds, f)
		if f.isExact() {
			p.exact++
		}
	}
}

func (f synthesisFind) isExact() bool { return f.TargetGeneration == 0 }

func (p *synthesisPlan) publish() {
	if s := p.search; s.Progress != nil {
		s.Progress(p.Collisions, float64(p.Done)/float64(len(s.tasks)))
	}
}

func (p *synthesisPlan) IsOver() bool {
	return p.Done == len(p.search.tasks) || p.search.Count > 0 && p.exact >= p.search.Count
}

// Batches has one for each task.
func (p *synthesisPlan) Batches() int { return min(len(p.search.tasks)-p.Done, roundBatches) }

func (p *synthesisPlan) Input(batch int) string { return strconv.Itoa(p.Done + batch) }

// Ends is true of a result that may have the last find that is wanted.
func (p *synthesisPlan) Ends(r job.Result) bool {
	return p.search.Count > 0 && slices.ContainsFunc(r.(synthesisResult).Finds, synthesisFind.isExact)
}

func (p *synthesisPlan) Next(_ context.Context, results []job.Result, maxMemory int64) (job.Plan, error) {
	next := *p
	next.Finds, next.seen = slices.Clip(p.Finds), maps.Clone(p.seen)
	for _, r := range results {
		if err := next.add(r.(synthesisResult), budget.OrDefault(maxMemory)); err != nil {
			return nil, err
		}
	}
	return &next, nil
}
