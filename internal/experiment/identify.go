package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/grid"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/media/figures"
	"lifelab.example/life/pattern"
)

func identifyFromForm(form job.Form) (job.Experiment, error) {
	return func(ctx context.Context, env job.Env) (job.Report, error) { return identifyBoard(ctx, env, form.Board) }, nil
}

// maxMappedCells keeps a map of periods, which the browser stores, to about a megabyte.
const maxMappedCells = 50_000

// identifyBoard says what becomes of a board.
func identifyBoard(ctx context.Context, env job.Env, board *pattern.Pattern) (job.Report, error) {
	limits := identify.Limits{Threads: env.Threads, MaxMemory: env.MaxMemory}
	limits.Progress = func(generations int64, share float64) {
		env.Publish(job.Progress{Done: float64(generations), Share: share, Report: func() job.Report {
			return job.Summary{Lines: []string{"Watched " + notation.Counted(generations, "generation") + " so far."}}
		}})
	}
	v, err := limits.Pattern(ctx, board)
	if err != nil {
		return nil, err
	}
	s := job.Summary{Lines: []string{v.String()}}
	if g := board.Rule.Grid(); g.Edges() != grid.Open && g.Depth() == 0 {
		r := board.Rule.WithGrid(grid.Grid{})
		s.Lines[0] += fmt.Sprintf(" That is on %s, under %.40s; on the open plane it may go differently.", g.Describe(), cmp.Or(r.Name(), r.String()))
	}
	if v.Kind == identify.Undecided {
		s.Lines = append(s.Lines, "To look further, run the board on and ask again, or save it for 'life identify -g N'.")
	}
	if board.Generation.Sign() > 0 && v.Lifespan > 0 {
		s.Lines = append(s.Lines, "That is counted from generation "+notation.Short(board.Generation)+".")
	}
	if v.Apgcode != "" {
		s.Lines = append(s.Lines, fmt.Sprintf("Its apgcode is %.200s.", v.Apgcode))
	}
	s.Figures = slices.DeleteFunc(figures.Table(v), func(row figures.Row) bool { return row.Name == "apgcode" })
	if v.Figures != nil && len(v.Figures.CellPeriods) <= maxMappedCells {
		s.PeriodMap = figures.NewPeriodMap(v)
	}
	for _, object := range v.Objects {
		s.AddObject(board.Rule.WithGrid(grid.Grid{}), object.Apgcode, object.Name, "× "+humanize.Comma(object.Count))
	}
	return s, nil
}
