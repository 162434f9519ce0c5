package census

import (
	"cmp"
	"context"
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
}

// A Row is one sort of object.
type Row struct {
	Apgcode string  `json:"apgcode"`
	Name    string  `json:"name,omitempty"`
	Count   int64   `json:"count"`
	Share   float64 `json:"share"`
	Sample  string  `json:"sample"`
	Rare    bool    `json:"rare,omitempty"`
}

// A Fate counts the soups that did not settle, in one way.
type Fate struct {
	Fate  string `json:"fate"`
	Count int64  `json:"count"`
}

// A NamedSoup has either a fate or a lifespan.
type NamedSoup struct {
	Soup     string `json:"soup"`
	Fate     string `json:"fate,omitempty"`
	Lifespan int64  `json:"lifespan,omitempty"`
	// Approximate marks a lifespan that was taken from the population alone.
	Approximate bool `json:"approximate,omitempty"`
}

// RareBelow is the share of all objects under which a sort is rare.
const RareBelow = 1.0 / 20_000

// Report sorts and names what a tally holds. It finds exact lifespans for the
// longest-lived soups, for as long as ctx allows.
func (c Census) Report(ctx context.Context, local job.Local, t *Tally, seconds float64) (*Report, error) {
	r, err := rule.Parse(c.Rule)
	if err == nil {
		_, err = c.check(r)
	}
	if err != nil {
		return nil, err
	}
	report := &Report{
		Census: c, Soups: t.Soups, Unsettled: t.UnsettledCount(), Seconds: seconds,
		Objects: []Row{}, Fates: []Fate{}, UnsettledSoups: []NamedSoup{},
	}
	for _, found := range t.Objects {
		report.Total += found.Count
	}
	classifier := objects.NewClassifier(r, 0)
	for code, found := range t.Objects {
		share := float64(found.Count) / float64(report.Total)
		report.Objects = append(report.Objects, Row{code, classifier.Name(code), found.Count, share, c.SoupName(found.Sample), share < RareBelow})
	}
	slices.SortFunc(report.Objects, func(a, b Row) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Apgcode, b.Apgcode)) })
	for fate, count := range t.Fates {
		report.Fates = append(report.Fates, Fate{fate, count})
	}
	slices.SortFunc(report.Fates, func(a, b Fate) int { return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(a.Fate, b.Fate)) })
	for _, soup := range t.Unsettled {
		report.UnsettledSoups = append(report.UnsettledSoups, NamedSoup{Soup: c.SoupName(soup.Number), Fate: soup.Fate})
	}
	report.Longest = c.lifespans(ctx, local, t.Longest)
	return report, nil
}
