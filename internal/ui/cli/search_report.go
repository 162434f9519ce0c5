package cli

import (
	"context"
	"fmt"
	"io"
	"math/big"
	"strings"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A searchReport is a search's result as text, as JSON, and as a pattern for -o.
type searchReport struct {
	lines []string
	json  any
	saved *pattern.Pattern // nil if nothing was found
}

func (j *searchJob) print(report searchReport) error {
	if j.json {
		return j.printJSON(report.json)
	}
	out := j.out
	if j.outputPath == "-" || j.dimacsPath == "-" { // standard output is taken
		out = j.errOut
	}
	_, err := io.WriteString(out, notation.Printable(strings.Join(report.lines, "\n"))+"\n")
	return err
}

// A searchSummaryJSON is the keys that end the JSON of every search.
type searchSummaryJSON struct {
	Sentence string  `json:"sentence"`
	Rule     string  `json:"rule"`
	Seconds  float64 `json:"seconds"`
}

func (j *searchJob) summary(sentence string, r *rule.Rule) searchSummaryJSON {
	return searchSummaryJSON{sentence, r.String(), time.Since(j.began).Seconds()}
}

// A findJSON is one of the finds of a search.
type findJSON struct {
	RLE        string   `json:"rle"`
	Population *big.Int `json:"population"`
	Sentence   string   `json:"sentence"`
	Apgcode    string   `json:"apgcode,omitempty"`
	Name       string   `json:"name,omitempty"`
	DX         *int64   `json:"dx,omitempty"` // of a spaceship, in its period
	DY         *int64   `json:"dy,omitempty"`
	filledJSON

	Generations      int `json:"generations,omitempty"`
	TargetGeneration int `json:"target_generation,omitempty"`

	pattern *pattern.Pattern
}

// An outcomeJSON is the result of a search by SAT or for collisions.
type outcomeJSON struct {
	Outcome      search.Outcome `json:"outcome"`
	RLE          string         `json:"rle,omitempty"` // of the first find
	Count        int            `json:"count"`
	Finds        []findJSON     `json:"finds,omitempty"`
	Complete     bool           `json:"complete"`
	GardenOfEden *bool          `json:"garden_of_eden,omitempty"`
	Population   *int           `json:"population,omitempty"` // the least that was found, if it was to be minimised
	Proved       *bool          `json:"proved,omitempty"`
	Placements   *int           `json:"placements,omitempty"`
	Unsettled    *int           `json:"unsettled,omitempty"`
	Width        int            `json:"width,omitempty"` // of a search by rows
	Symmetry     string         `json:"symmetry,omitempty"`
	Partial      string         `json:"partial,omitempty"`
	filledJSON                  // of the first find
	Generations  int            `json:"generations,omitempty"` // of the first synthesis
	searchSummaryJSON
}

func (o *outcomeJSON) addFind(p *pattern.Pattern, sentence, apgcode, name string) {
	o.Finds = append(o.Finds, findJSON{RLE: rleOf(p), Population: p.Cells.Population(), Sentence: sentence, Apgcode: apgcode, Name: name, pattern: p})
	o.RLE = o.Finds[0].RLE
	o.Count++
}

// reportFinds returns a report that shows each find, and then the sentence that sums them up.
func (j *searchJob) reportFinds(o outcomeJSON, sentence string, r *rule.Rule) searchReport {
	var lines []string
	var all []pattern.Cells
	for _, f := range o.Finds {
		lines = append(lines, wrapped(f.Sentence), pictureAndRLE(f.pattern, r.Grid().Box()), "")
		all = append(all, f.pattern.Cells)
	}
	o.searchSummaryJSON = j.summary(sentence, r)
	report := searchReport{lines: append(lines, wrapped(sentence)), json: o}
	if o.Count > 1 && r.Grid().Edges() == grid.Open {
		const gap = 20
		report.saved = &pattern.Pattern{Cells: search.SideBySide(all, gap), Rule: r, Comments: []string{sentence}}
	} else if o.Count > 0 {
		report.saved = o.Finds[0].pattern
		if o.Count > 1 && j.outputPath != "" {
			j.warn("a board holds one find, so only the first is saved")
		}
	}
	return report
}

// pictureAndRLE returns a picture of a box, if that is small, and the pattern's RLE, each
// after an empty line. An empty box stands for the bounding box.
func pictureAndRLE(p *pattern.Pattern, box grid.Box) (text string) {
	if box.Empty() {
		box = p.Cells.Bounds()
	}
	if !box.Empty() && box.Width.Int64() <= shownWidth && box.Height.Int64() <= shownHeight {
		text = "\n" + strings.Join(render.Text(p.Cells, box, 2), "\n") + "\n"
	}
	return text + "\n" + strings.TrimSuffix(rleOf(p), "\n")
}

func rleOf(p *pattern.Pattern) string {
	var text strings.Builder
	_ = pattern.Write(&text, p, pattern.RLE) // RLE holds any find, and a Builder does not fail
	return text.String()
}

// whyStopped returns a clause that says why a search did not reach its end.
func (j *searchJob) whyStopped(ctx context.Context) string {
	if ctx.Err() != nil {
		return "The search was interrupted"
	}
	return fmt.Sprintf("Time ran out after %v (--time allows more)", j.limit)
}

// boxPhrase names a rule's bounded board, or else the box of a search, as in "within 5x5".
func boxPhrase(r *rule.Rule, width, height int64) string {
	if r.Grid().Bounded() {
		return "on " + r.Grid().Describe()
	}
	return fmt.Sprintf("within %dx%d", width, height)
}

// rulePhrase names a rule without its board, as in "under B3/S23", and then any symmetry.
func rulePhrase(r *rule.Rule, s search.Symmetry) string {
	phrase := "under " + r.WithGrid(grid.Grid{}).String()
	if !s.IsNone() {
		phrase += fmt.Sprintf(", with the symmetry %v about its centre", s)
	}
	return phrase
}
