package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/big"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/media/record"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/picture"
)

// This file shows a run of one dimension as a space-time diagram, with each generation under the last.

// defaultDiagramSide is larger than a picture's usual side, since a diagram shows little once cells share pixels.
const defaultDiagramSide = 4096

// planDiagram keeps the start of a run of one dimension, to be run again for a diagram. Any other run must have a use for --every.
func (j *runJob) planDiagram() (err error) {
	isLine := law.Of(j.universe.Rule()).IsLine()
	j.diagramEvery = j.record.Every
	if isLine {
		j.record.Filmed = false
		j.lineStart, err = j.universe.Clone()
	}
	if j.record.Filmed || j.record.Counted {
		return err
	}
	j.record.Every = nil
	if j.diagramEvery != nil && (!isLine || !export.IsPicture(j.output.format)) {
		return usagef("--every goes with --csv, --plot, a .gif or a space-time diagram")
	}
	return err
}

// diagram runs the line again, and takes a row every so many generations.
func (j *runJob) diagram(ctx context.Context, every *big.Int, maxColumns int) (*render.Diagram, error) {
	u, err := j.lineStart.Clone()
	if err != nil {
		return nil, err
	}
	d := &render.Diagram{Rule: u.Rule(), MaxColumns: maxColumns}
	return d, record.Diagram(ctx, u, j.record.Generations, every, d)
}

// saveDiagram writes the picture of -o. In a GIF the diagram grows.
func (j *runJob) saveDiagram(ctx context.Context) error {
	const margins = 2
	flags := j.saving
	side := cmp.Or(flags.style.MaxSide, defaultDiagramSide) - margins
	every := new(big.Int).Sub(j.record.Generations, big.NewInt(1))
	every.Quo(every, big.NewInt(int64(side-1))).Add(every, big.NewInt(1)) // the least with which the rows fit
	if j.diagramEvery != nil && j.diagramEvery.Cmp(every) >= 0 {
		every = j.diagramEvery
	} else if every.BitLen() > 1 {
		j.warn("the diagram has a row for every %s generations, to fit in %d pixels; --picture-size gives it more", notation.Commas(every), side+margins)
	}
	rows, _ := new(big.Int).Quo(j.record.Generations, every).Float64()
	if err := budget.Bytes(j.maxMemory).Check("the diagram", 2*(rows+1)*float64(side)); err != nil {
		return fmt.Errorf("%w; a smaller --picture-size needs less", err)
	}
	j.bar = j.showProgress("drawing")
	d, err := j.diagram(ctx, every, side)
	j.bar.stop()
	if err != nil {
		return err
	}
	p, box, scale := d.Pattern()
	if scale > 0 {
		j.warn("the diagram has a column for every %s cells, to fit in %d pixels; --picture-size gives it more", notation.Commas(new(big.Int).Lsh(big.NewInt(1), scale)), side+margins)
	}
	if longest := int(max(box.Width.Int64(), box.Height.Int64())) + margins; longest > picture.DefaultSide && flags.style.CellSize == 0 {
		flags.style.MaxSide = cmp.Or(flags.style.MaxSide, longest)
	}
	frame, err := j.pictureFrame(&flags, p.Rule, box, 1)
	if err != nil {
		return err
	}
	p.Name = j.name
	return j.write(ctx, j.output, func(w io.Writer) error {
		if j.output.format == "gif" {
			return frame.UnrollingGIF(w, p, j.frameTime)
		}
		return export.Write(w, p, j.output.format, frame)
	})
}

// diagramText returns an empty line and then the diagram as text, or nil if that is too large to print.
func (j *runJob) diagramText(ctx context.Context) []string {
	if j.record.Generations.Cmp(big.NewInt(shownHeight)) > 0 || j.universe.Population().Cmp(big.NewInt(shownWidth)) > 0 {
		return nil
	}
	d, err := j.diagram(ctx, big.NewInt(1), shownWidth+1) // a single cell takes 40 generations to grow so wide
	if err != nil {                                       // the figures still stand
		return nil
	}
	p, box, scale := d.Pattern()
	if scale > 0 {
		return nil
	}
	return append([]string{""}, render.Text(p.Cells, box, p.Rule.States())...)
}
