package search

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search/rows"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A ShipResult is what a search for ships of any length has found. It is complete only if there is none:
// of the ships that share a back end, or repeat a part, the search finds just one.
type ShipResult struct {
	Result[Find]
	// Partial is the longest front of a ship, or nil.
	Partial *pattern.Pattern
	// Width and Symmetry are those of the last find if there are enough, and otherwise those that the search has reached.
	Width    int
	Symmetry ShipSymmetry
	Open     int  // how many partial results are left to follow there
	Ended    bool // every band has been searched
	Seconds  float64

	search *shipSearch
}

func (p *shipPlan) Report(seconds float64) job.FullReport {
	s := p.search
	r := &ShipResult{Open: p.Frontier.Count, Ended: p.Band == len(s.bands), Seconds: seconds, search: s}
	r.Finds = p.finds[:min(len(p.finds), cmp.Or(s.count, len(p.finds)))]
	b := &s.bands[min(p.Band, len(s.bands)-1)]
	r.Complete = r.Ended && len(r.Finds) == 0 && b.Width == s.whole().Width
	if p.wanted() <= 0 {
		b = &s.bands[p.Ships[len(r.Finds)-1].Band]
	}
	r.Width, r.Symmetry = b.Width, b.Symmetry
	if len(p.Partial.Cells) > 0 {
		r.Partial = patternOf(s.rule, geometry.Sorted(p.Partial.Cells))
	}
	return r
}

// Rule returns the search's.
func (r *ShipResult) Rule() *rule.Rule { return r.search.rule }

// Band names where the search is, as in "width 15, left-right".
func (r *ShipResult) Band() string { return fmt.Sprintf("width %d, %s", r.Width, r.Symmetry) }

// Sentence sums the search up. It is given a clause that says why the search stopped, in case it did so early.
func (r *ShipResult) Sentence(whyStopped string) string {
	s := r.search
	bounds := fmt.Sprintf("at %v", s.velocity)
	if s.Width > 0 {
		bounds += fmt.Sprintf(" within a width of %d", s.whole().Width)
	}
	bounds += " under " + s.rule.String() + map[ShipSymmetry]string{
		rows.Mirror: ", mirrored in the middle", rows.Gutter: ", mirrored about an empty gutter", rows.Glide: ", with a glide symmetry",
	}[s.Symmetry]
	found := fmt.Sprintf("Found %s %s.", notation.Counted(int64(len(r.Finds)), "spaceship"), bounds)
	switch {
	case r.Complete:
		twice, _ := s.velocity.Over(2 * s.velocity.Period)
		return fmt.Sprintf("None: it is proved that there is no spaceship of any length %s. The same speed with a longer period, such as %v, is another search.", bounds, twice)
	case len(r.Finds) == 0 && r.Ended:
		return fmt.Sprintf("No spaceship was found %s. The search has reached %s, and can go no wider.", bounds, r.Band())
	case len(r.Finds) == 0:
		return fmt.Sprintf("%s, with no spaceship found %s. There may still be one. The search had reached %s.", whyStopped, bounds, r.Band())
	case len(r.Finds) < s.count && r.Ended:
		return found + " The search is at its end. It leaves out ships that share a part with these, or repeat one."
	case len(r.Finds) < s.count:
		return found + " " + whyStopped + "."
	case s.Width == 0:
		return found + fmt.Sprintf(" The search had reached %s.", r.Band())
	}
	return found
}

const unfinished = "The search has not ended"

// Summary shows the finds, or else the longest partial result.
func (r *ShipResult) Summary(finished bool) job.Summary {
	s := job.Summary{Lines: []string{fmt.Sprintf("Searching at %s.", r.Band())}}
	if finished {
		s.Lines[0] = r.Sentence("Time ran out")
	}
	for _, f := range r.Finds {
		s.Cards = append(s.Cards, f.Card("spaceship", r.search.velocity.Period))
	}
	if len(r.Finds) == 0 && r.Partial != nil {
		s.Cards = []job.Card{{Title: "Longest partial result", Note: "not a spaceship", Cells: r.Partial.Cells}}
	}
	return s
}

// Text lists the finds, as 'life report' shows them.
func (r *ShipResult) Text() (lines, sentences []string) {
	for _, f := range r.Finds {
		lines = append(lines, strings.TrimSpace(rleOf(f.Pattern)))
	}
	if len(r.Finds) == 0 && r.Partial != nil {
		lines = []string{"#C The longest partial result, which is not a spaceship", strings.TrimSpace(rleOf(r.Partial))}
	}
	return lines, []string{r.Sentence(unfinished)}
}

// Table has a row for each find.
func (r *ShipResult) Table() [][]string {
	table := [][]string{{"apgcode", "name", "population", "dx", "dy"}}
	for _, f := range r.Finds {
		table = append(table, []string{f.Apgcode, f.Name, f.Pattern.Cells.Population().String(), strconv.FormatInt(f.Shift.X, 10), strconv.FormatInt(f.Shift.Y, 10)})
	}
	return table
}

// MarshalJSON writes the report of a stored search.
func (r *ShipResult) MarshalJSON() ([]byte, error) {
	report := map[string]any{
		"outcome": r.Outcome(), "count": len(r.Finds), "complete": r.Complete, "sentence": r.Sentence(unfinished), "seconds": r.Seconds,
		"rule": r.search.Rule, "velocity": r.search.Velocity, "width": r.Width, "symmetry": r.Symmetry,
	}
	var finds []any
	for _, f := range r.Finds {
		finds = append(finds, map[string]any{"rle": rleOf(f.Pattern), "population": f.Pattern.Cells.Population(), "apgcode": f.Apgcode, "dx": f.Shift.X, "dy": f.Shift.Y})
	}
	if finds != nil {
		report["finds"], report["rle"] = finds, rleOf(r.Finds[0].Pattern)
	} else if r.Partial != nil {
		report["partial"] = rleOf(r.Partial)
	}
	return json.Marshal(report)
}

func rleOf(p *pattern.Pattern) string {
	var text strings.Builder
	_ = pattern.Write(&text, p, pattern.RLE) // RLE holds any find, and a Builder does not fail
	return text.String()
}

// Card returns a find as a lab shows it.
func (f Find) Card(kind string, period int) job.Card {
	cells := f.Pattern.Cells
	return job.Card{Title: cmp.Or(f.Name, f.Apgcode, kind), Note: notation.Cells(cells.Population()), Cells: cells, Kind: kind, Period: int64(period)}
}
