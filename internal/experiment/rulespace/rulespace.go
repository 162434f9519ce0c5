// Package rulespace runs one pattern under every rule of a range, or under a sample of them, to find those in which it repeats.
package rulespace

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"lifelab.example/life/internal/analysis/transition"
	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A Space is a [job.Job] whose trials are rules. In a range of up to MaxListed rules, trial n is the
// rule whose free transitions are the bits of n. In a larger one it is drawn from the Seed and n.
type Space struct {
	Pattern string `json:"pattern"` // RLE, without a header
	// The range's rules have every transition of From, and none that To lacks.
	From string `json:"from"`
	To   string `json:"to"`
	// Isotropic takes in the isotropic rules between two outer-totalistic ones.
	Isotropic     bool  `json:"isotropic"`
	Seed          int64 `json:"seed"`
	MaxPeriod     int   `json:"max_period"`
	MaxPopulation int   `json:"max_population"`
}

// The limits and the usual settings. Under B1 every pattern grows for ever, so the usual range leaves it out.
const (
	maxListedBits = 24
	MaxListed     = 1 << maxListedBits
	MaxMaxPeriod  = 1_000_000

	DefaultFrom      = "B/S"
	DefaultTo        = "B2345678/S012345678"
	DefaultMaxPeriod = 1000
	DefaultSample    = 1_000_000
)

// Kind is "rules".
func (Space) Kind() string { return "rules" }

// Noun is for [job.Noun].
func (Space) Noun() string { return "search of rules" }

// Validate says what is wrong with the settings, if anything is.
func (s Space) Validate() error {
	_, err := s.check()
	return err
}

// BatchSizes gives a batch about a tenth of a second of work.
func (Space) BatchSizes() []int64 { return []int64{2048} }

// Size returns how many rules the range has, if they can all be listed, and otherwise 0. The settings must be valid.
func (s Space) Size() int64 {
	if c, _ := s.check(); !c.isSampled() {
		return 1 << c.Free().Len()
	}
	return 0
}

// A Find is the rules in which the pattern goes through one and the same cycle: all of its family from MinRule to MaxRule.
type Find struct {
	MinRule string `json:"min_rule"`
	MaxRule string `json:"max_rule"`
	Period  int64  `json:"period"`
	DX      int64  `json:"dx"`
	DY      int64  `json:"dy"`
	Rules   int64  `json:"rules"` // how many trials had it
}

// A Tally is the result of a batch.
type Tally struct {
	Finds []Find `json:"finds"`
	// Undecided counts the rules in which the pattern passed a limit before it settled.
	Undecided int64 `json:"undecided"`
}

// NewWorker returns what does batches of rules, each into a [Tally].
func (s Space) NewWorker(int64) (job.Worker, error) {
	c, err := s.check()
	return func(ctx context.Context, b job.Batch) (job.Result, error) {
		var tally Tally
		places := map[transition.Range]int{} // in tally.Finds
		for n := b.First; n < b.First+b.Count; n++ {
			if err := parallel.Poll(ctx); err != nil {
				return nil, err
			}
			table := c.Table(c.ruleOf(n))
			phases, end := c.run(table)
			if end == window.CutOff {
				tally.Undecided++
			}
			if phases == nil {
				continue
			}
			r := c.Keeping(phases[1:], table)
			if _, known := places[r]; !known {
				places[r] = len(tally.Finds)
				shift, _ := phases[0].ShiftTo(phases[len(phases)-1])
				tally.Finds = append(tally.Finds, Find{MinRule: r.Min().String(), MaxRule: r.Max().String(), Period: int64(len(phases) - 1), DX: shift.X, DY: shift.Y})
			}
			tally.Finds[places[r]].Rules++
		}
		return tally, nil
	}, err
}

// ruleOf returns the transitions of a trial's rule.
func (c *checked) ruleOf(trial int64) transition.Set {
	if c.isSampled() {
		var key [32]byte
		copy(key[:], fmt.Sprintf("%016x%016x", c.Seed, trial))
		random := rand.NewChaCha8(key)
		return c.Required.Or(c.free.And(transition.Set{random.Uint64(), random.Uint64()}))
	}
	chosen := c.Required
	for t := range c.free.All() {
		if trial&1 == 1 {
			chosen = chosen.With(t)
		}
		trial >>= 1
	}
	return chosen
}

// run steps the pattern under a table. If it comes back, the phases go from the pattern round to the pattern again.
func (c *checked) run(table *law.Table) (phases []geometry.Cells, end window.End) {
	stepper := window.NewStepper(table)
	period := 0
	end = stepper.Run(&c.start, c.MaxPeriod, func(w *window.Window, generation int) bool {
		if w.SameShape(&c.start) {
			period = generation
		}
		return period == 0 && w.Population <= c.MaxPopulation
	})
	switch {
	case end != window.Stopped:
		return nil, end
	case period == 0:
		return nil, window.CutOff
	}
	phases = []geometry.Cells{c.start.Cells()}
	stepper.Run(&c.start, period, func(w *window.Window, _ int) bool {
		phases = append(phases, w.Cells())
		return true
	})
	return phases, window.Settled
}

var errImpossible = errors.New("it has more rules than its batches, or a cycle that its settings rule out")

// canGive reports whether so many trials can have given a tally.
func (s Space) canGive(t Tally, trials int64) bool {
	left := trials - t.Undecided
	for _, f := range t.Finds {
		left -= f.Rules
		isRule := ruleSyntax.MatchString(f.MinRule) && ruleSyntax.MatchString(f.MaxRule)
		if !isRule || left < 0 || f.Rules < 1 || f.Rules > trials || f.Period < 1 || f.Period > int64(s.MaxPeriod) || max(f.DX, -f.DX, f.DY, -f.DY) > f.Period {
			return false
		}
	}
	return t.Undecided >= 0 && left >= 0
}
