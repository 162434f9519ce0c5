package cli

import (
	"context"
	"fmt"
	"math"
	"math/big"
	"strings"
	"time"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/search"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A findJSON is one of the finds of a search.
type findJSON struct {
	RLE        string   `json:"rle"`
	Population *big.Int `json:"population"`
	Sentence   string   `json:"sentence"`
	Apgcode    string   `json:"apgcode,omitempty"`
	Name       string   `json:"name,omitempty"`

	pattern *pattern.Pattern
}

func newFind(p *pattern.Pattern, sentence string) findJSON {
	return findJSON{RLE: rleOf(p), Population: p.Cells.Population(), Sentence: sentence, pattern: p}
}

// An outcomeJSON is the result of a search that may find nothing.
type outcomeJSON struct {
	Outcome      search.Outcome `json:"outcome"`
	RLE          string         `json:"rle,omitempty"` // of the first find
	Count        int            `json:"count"`
	Finds        []findJSON     `json:"finds,omitempty"`
	Complete     bool           `json:"complete"`
	GardenOfEden *bool          `json:"garden_of_eden,omitempty"`
	Placements   *int           `json:"placements,omitempty"`
	Unsettled    *int           `json:"unsettled,omitempty"`
	Sentence     string         `json:"sentence"`
	Rule         string         `json:"rule"`
	Seconds      float64        `json:"seconds"`
}

// report shows each find, and then the sentence that sums them up.
func (j *searchJob) report(o outcomeJSON, r *rule.Rule) searchReport {
	var report searchReport
	var all []pattern.Cells
	for _, f := range o.Finds {
		report.lines = append(append(report.lines, wrapped(f.Sentence)), append(shown(f.pattern, r.Grid().Box()), "")...)
		all = append(all, f.pattern.Cells)
	}
	if o.Count, o.Rule, o.Seconds = len(o.Finds), r.String(), time.Since(j.began).Seconds(); o.Count > 0 {
		o.RLE, report.saved = o.Finds[0].RLE, o.Finds[0].pattern
	}
	if o.Count > 1 && r.Grid().Edges() == grid.Open {
		const gap = 20
		report.saved = &pattern.Pattern{Cells: sideBySide(all, gap), Rule: r, Comments: []string{o.Sentence}}
	} else if o.Count > 1 && j.outputPath != "" {
		j.warn("a board holds one find, so only the first is saved")
	}
	report.lines, report.json = append(report.lines, wrapped(o.Sentence)), o
	return report
}

// shown returns, each after an empty line, a picture of a box or else of the live cells, if that is small, and the RLE.
func shown(p *pattern.Pattern, box grid.Box) (lines []string) {
	if box.Empty() {
		box = p.Cells.Bounds()
	}
	if !box.Empty() && box.Width.Int64() <= shownWidth && box.Height.Int64() <= shownHeight {
		lines = append([]string{""}, render.Text(p.Cells, box, 2)...)
	}
	return append(lines, "", strings.TrimSuffix(rleOf(p), "\n"))
}

func rleOf(p *pattern.Pattern) string {
	var text strings.Builder
	_ = pattern.Write(&text, p, pattern.RLE) // RLE holds any find, and a Builder does not fail
	return text.String()
}

// sideBySide lays small patterns out in the rows of a table that is about as high as it is wide.
func sideBySide(all []pattern.Cells, gap int64) pattern.Cells {
	var width, height int64
	boxes := make([]grid.Box, len(all))
	for i, cells := range all {
		boxes[i] = cells.Bounds()
		width, height = max(width, boxes[i].Width.Int64()+gap), max(height, boxes[i].Height.Int64()+gap)
	}
	columns := int64(math.Ceil(math.Sqrt(float64(len(all)) * float64(height) / float64(width))))
	var table pattern.Builder
	for i, cells := range all {
		left, top := int64(i)%columns*width-boxes[i].X.Int64(), int64(i)/columns*height-boxes[i].Y.Int64()
		for at := range cells.All() {
			table.Set(left+at.X, top+at.Y, 1)
		}
	}
	return table.Cells()
}

// cutShort says why a search did not reach its end.
func (j *searchJob) cutShort(ctx context.Context) string {
	if ctx.Err() != nil {
		return "The search was interrupted"
	}
	return fmt.Sprintf("Time ran out after %v", j.limit)
}

// under names a rule, without its board.
func under(r *rule.Rule) string { return "under " + r.WithGrid(grid.Grid{}).String() }

// within names the box or the board of a search.
func within(r *rule.Rule, width, height int) string {
	if r.Grid().Bounded() {
		return "on " + r.Grid().Describe()
	}
	return fmt.Sprintf("within %dx%d", width, height)
}

func withSymmetry(s search.Symmetry) string {
	if s.IsNone() {
		return ""
	}
	return fmt.Sprintf(", with the symmetry %v about its centre", s)
}
