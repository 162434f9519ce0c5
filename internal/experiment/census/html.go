package census

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/rule"
)

//go:embed page.html
var page string

// WriteHTML writes the report as one page that needs no other file.
func (r *Report) WriteHTML(w io.Writer) error {
	t, err := template.New("").Funcs(template.FuncMap{"commas": humanize.Comma, "percent": percent, "sketch": r.sketch}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, r)
}

// percent writes a share with enough digits to tell a rare object from none.
func percent(share float64) string {
	if share >= 1e-4 {
		return fmt.Sprintf("%.3f%%", 100*share)
	}
	return fmt.Sprintf("%.*f%%", len(fmt.Sprint(int64(1/share)))-1, 100*share)
}

// sketch returns the picture of the object with an apgcode, or nil if that holds no cells.
func (r *Report) sketch(code string) *render.Sketch {
	if cells, ok := objects.CellsOf(code, rule.MustParse(r.Rule)); ok {
		return new(render.NewSketch(cells))
	}
	return nil
}
