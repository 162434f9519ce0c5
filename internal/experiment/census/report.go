package census

import (
	"cmp"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/rule"
)

// A Report is a tally, made ready to be shown.
type Report struct {
	Census
	Soups     int64   `json:"soups"`
	Unsettled int64   `json:"unsettled"`
	Objects   []Row   `json:"objects"` // commonest first
	Total     int64   `json:"total_objects"`
	Seconds   float64 `json:"seconds"`

	Fates          []Fate      `json:"fates"`
	UnsettledSoups []NamedSoup `json:"unsettled_soups"`
	Longest        []NamedSoup `json:"longest_lived"`

	longest []Soup // the soups of Longest with their numbers, for Refine
}

// A Row is one kind of object: its count, its share of all objects, and the name of the first soup that left one.
type Row struct {
	Apgcode string  `json:"apgcode"`
	Name    string  `json:"name,omitempty"`
	Count   int64   `json:"count"`
	Share   float64 `json:"share"`
	Sample  string  `json:"sample"`
	Rare    bool    `json:"rare,omitempty"`
}

// A Fate counts the soups that failed to settle in one particular way, such as by exploding.
type Fate struct {
	Fate  string `json:"fate"`
	Count int64  `json:"count"`
}

// A NamedSoup is a soup by the name that [OpenSoup] takes, with either a fate or a lifespan.
type NamedSoup struct {
	Soup     string `json:"soup"`
	Fate     string `json:"fate,omitempty"`
	Lifespan int64  `json:"lifespan,omitempty"`
	// Approximate marks a lifespan that was taken from the population alone.
	Approximate bool `json:"approximate,omitempty"`
}

// RareBelow is the share of all objects under which a kind is rare.
const RareBelow = 1.0 / 20_000

// A Total is a census and the tally of all its batches so far.
type Total struct {
	Census
	Tally
}

// NewTotal returns a *[Total] of no soups.
func (c Census) NewTotal() job.Total { return &Total{Census: c} }

// Add merges a batch's tally.
func (all *Total) Add(_ job.Batch, result job.Result) { all.Merge(result.(*Tally)) }

// Report returns a *[Report] of the tally. Its lifespans are approximate until it is refined.
func (all *Total) Report(seconds float64) job.FullReport {
	report := &Report{
		Census: all.Census, longest: slices.Clone(all.Longest), Soups: all.Soups, Unsettled: all.UnsettledCount(), Seconds: seconds,
		Objects: []Row{}, Fates: []Fate{}, UnsettledSoups: []NamedSoup{}, Longest: []NamedSoup{},
	}
	for _, found := range all.Objects {
		report.Total += found.Count
	}
	classifier := objects.NewClassifier(rule.MustParse(all.Rule), 0) // a job is validated before it runs
	for code, found := range all.Objects {
		share := float64(found.Count) / float64(report.Total)
		report.Objects = append(report.Objects, Row{code, classifier.Name(code), found.Count, share, all.SoupName(found.Sample), share < RareBelow})
	}
	slices.SortFunc(report.Objects, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode)) })
	for fate, count := range all.Fates {
		report.Fates = append(report.Fates, Fate{fate, count})
	}
	slices.SortFunc(report.Fates, func(a, b Fate) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Fate, b.Fate)) })
	for _, soup := range all.Unsettled {
		report.UnsettledSoups = append(report.UnsettledSoups, NamedSoup{Soup: all.SoupName(soup.Number), Fate: soup.Fate})
	}
	for _, soup := range all.Longest {
		report.Longest = append(report.Longest, NamedSoup{Soup: all.SoupName(soup.Number), Lifespan: soup.Generations, Approximate: true})
	}
	return report
}
