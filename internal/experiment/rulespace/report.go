package rulespace

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/internal/analysis/window"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
)

// A total is the sum of tallies.
type total struct {
	Space
	finds            map[[2]string]Find // by their least and greatest rules
	tried, undecided int64
}

// NewTotal returns the total of no batches.
func (s Space) NewTotal() job.Total { return &total{Space: s, finds: map[[2]string]Find{}} }

// Add adds a batch's tally.
func (all *total) Add(b job.Batch, result job.Result) {
	t := result.(Tally)
	all.tried += b.Count
	all.undecided += t.Undecided
	for _, f := range t.Finds {
		key := [2]string{f.MinRule, f.MaxRule}
		f.Rules += all.finds[key].Rules
		all.finds[key] = f
	}
}

// A Report lists the rules in which the pattern repeats, by period and velocity.
type Report struct {
	Space
	Sampled   bool    `json:"sampled"`
	Tried     int64   `json:"tried"`
	Undecided int64   `json:"undecided"`
	Groups    []Group `json:"groups"` // still lifes and oscillators, and then spaceships, each by period
	Seconds   float64 `json:"seconds"`

	rangeSize int64
	family    string
}

// A Group is the finds that have one period and velocity, whatever their direction.
type Group struct {
	Kind     string `json:"kind"`
	Period   int64  `json:"period"`
	Velocity string `json:"velocity,omitempty"` // not reduced
	Rules    int64  `json:"rules"`
	Ranges   []Find `json:"ranges"` // the commonest first
}

// Report groups the finds.
func (all *total) Report(seconds float64) job.FullReport {
	c, _ := all.check() // a job is valid
	r := &Report{Space: all.Space, Sampled: c.isSampled(), Tried: all.tried, Undecided: all.undecided, Groups: []Group{}, Seconds: seconds}
	r.rangeSize, r.family = all.Size(), c.Name
	byVelocity := map[geometry.Velocity][]Find{}
	for _, f := range all.finds {
		dx, dy := int(max(f.DX, -f.DX)), int(max(f.DY, -f.DY))
		v := geometry.Velocity{Far: max(dx, dy), Near: min(dx, dy), Period: int(f.Period)}
		byVelocity[v] = append(byVelocity[v], f)
	}
	for _, v := range slices.SortedFunc(maps.Keys(byVelocity), func(a, b geometry.Velocity) int {
		return cmp.Or(min(a.Far, 1)-min(b.Far, 1), a.Period-b.Period, a.Far-b.Far, a.Near-b.Near)
	}) {
		r.Groups = append(r.Groups, newGroup(v, byVelocity[v]))
	}
	return r
}

func newGroup(v geometry.Velocity, finds []Find) Group {
	g := Group{Kind: "oscillator", Period: int64(v.Period), Ranges: finds}
	if v.Far > 0 {
		g.Kind, g.Velocity = "spaceship", v.String()
	} else if v.Period == 1 {
		g.Kind = "still-life"
	}
	for _, f := range finds {
		g.Rules += f.Rules
	}
	slices.SortFunc(finds, func(a, b Find) int {
		return cmp.Or(cmp.Compare(b.Rules, a.Rules), cmp.Compare(a.MinRule, b.MinRule), cmp.Compare(a.MaxRule, b.MaxRule))
	})
	return g
}

// headline says how many rules were tried, and in how many the pattern repeats.
func (r *Report) headline() string {
	counts := map[string]int64{}
	for _, g := range r.Groups {
		counts[g.Kind] += g.Rules
	}
	tried := fmt.Sprintf("%s of the %s", humanize.Comma(r.Tried), humanize.Comma(r.rangeSize))
	switch {
	case r.Sampled:
		tried = fmt.Sprintf("a sample of %s, with the seed %d, of the", humanize.Comma(r.Tried), r.Seed)
	case r.Tried == r.rangeSize:
		tried = "all " + humanize.Comma(r.Tried)
	}
	return fmt.Sprintf("In %s %s rules from %s to %s, it is a spaceship in %s, an oscillator in %s and a still life in %s.",
		tried, r.family, r.From, r.To, humanize.Comma(counts["spaceship"]), humanize.Comma(counts["oscillator"]), humanize.Comma(counts["still-life"]))
}

// Text has a line for each group, with its commonest range.
func (r *Report) Text() (lines, sentences []string) {
	if len(r.Groups) > 0 {
		lines = []string{"kind\tperiod\tvelocity\trules\tranges\tthe commonest range"}
	}
	for _, g := range r.Groups {
		lines = append(lines, fmt.Sprintf("%s\t%d\t%s\t%d\t%d\t%s to %s", g.Kind, g.Period, g.Velocity, g.Rules, len(g.Ranges), g.Ranges[0].MinRule, g.Ranges[0].MaxRule))
	}
	sentences = []string{r.headline() + " In all the rules of a range it has the same phases; --csv and --json list every range."}
	if r.Undecided > 0 {
		sentences = append(sentences, fmt.Sprintf("In %s it passed %s, %d cells or a side of %d before it settled.",
			notation.Counted(r.Undecided, "rule"), notation.Counted(int64(r.MaxPeriod), "generation"), r.MaxPopulation, window.MaxSide))
	}
	return lines, sentences
}

// Table has a row for each range.
func (r *Report) Table() [][]string {
	rows := [][]string{{"kind", "period", "velocity", "dx", "dy", "rules", "min_rule", "max_rule"}}
	for _, g := range r.Groups {
		for _, f := range g.Ranges {
			rows = append(rows, []string{g.Kind, fmt.Sprint(g.Period), g.Velocity, fmt.Sprint(f.DX), fmt.Sprint(f.DY), fmt.Sprint(f.Rules), f.MinRule, f.MaxRule})
		}
	}
	return rows
}

// Summary has a line for each group, with one of its rules.
func (r *Report) Summary(bool) job.Summary {
	lines := []string{r.headline()}
	for _, g := range r.Groups {
		lines = append(lines, fmt.Sprintf("%s in %s, such as %s.", cmp.Or(g.Velocity, fmt.Sprint("Period ", g.Period)), notation.Counted(g.Rules, "rule"), g.Ranges[0].MinRule))
	}
	return job.Summary{Lines: lines}
}
