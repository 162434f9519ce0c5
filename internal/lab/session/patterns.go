package session

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/big"
	"time"

	"lifelab.example/life"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/media/record"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// MaxFileBytes is the size of the largest file that goes to or from a front end.
const MaxFileBytes = 256 << 20

// Export writes the board, or what was last copied, as a file in a format. It measures the file first, so that
// nothing is written unless all can be. It never holds the file, so it works however little memory the lab has.
// The format may also be one of the protocol's documents.
func (s *Session) Export(out io.Writer, format string, copied bool) error {
	f := s.Frame()
	if f == nil {
		return lab.ErrClosed
	}
	p := f.Board
	if copied && f.Clipboard != nil {
		p = f.Clipboard
	}
	style := f.Style()
	switch format {
	case protocol.WorkspaceDocument:
		return s.writeWorkspace(out, f)
	case protocol.ReceiptDocument:
		return json.NewEncoder(out).Encode(cmp.Or(s.receipt.Load(), &protocol.Receipt{}))
	case protocol.DetailsDocument:
		return json.NewEncoder(out).Encode(protocol.Details{Authors: p.Authors, Comments: p.Comments, Warnings: f.Origin.Warnings})
	case "gif":
		return s.writeFilm(out, p, style)
	}
	if p == f.Board && export.IsPicture(format) {
		p = f.Diagram()
	} else if warning := export.Warning(p, format); warning != "" && !copied {
		_ = s.Do(protocol.Message{Text: "Warning: " + warning}) // the file matters more
	}
	style.MaxSide = 2048
	picture := render.NewFrame(p.Cells.Bounds(), p.Rule, style)
	if err := export.Write(new(fileSize), p, format, picture); err != nil {
		return err
	}
	return export.Write(out, p, format, picture)
}

// writeFilm writes an animated GIF of a pattern's next generations.
func (s *Session) writeFilm(w io.Writer, p *pattern.Pattern, style render.Style) error {
	const frames = 120 // a multiple of most small periods, so that those loop without a jump
	const maxSide, maxTime = 640, time.Minute
	ctx, stop := context.WithTimeout(context.Background(), maxTime)
	defer stop()
	memory := s.memory.Load() / 4
	u, err := life.NewContext(ctx, p, life.WithThreads(s.options.Threads), life.WithMaxMemory(memory))
	if err != nil {
		return err
	}
	if law.Of(p.Rule).IsLine() {
		d := &render.Diagram{Rule: p.Rule, MaxColumns: maxSide - 2}
		if err := record.Diagram(ctx, u, big.NewInt(frames-1), big.NewInt(1), d); err != nil {
			return err
		}
		diagram, box, _ := d.Pattern()
		style.MaxSide = 2 * maxSide
		return render.NewFrame(box, diagram.Rule, style).UnrollingGIF(w, diagram, 50*time.Millisecond)
	}
	run := record.Run{Generations: big.NewInt(frames - 1), Filmed: true}
	if err := run.Advance(ctx, u); err != nil {
		return err
	}
	style.MaxSide = min(maxSide, int(math.Sqrt(float64(memory/frames))))
	film := &render.Film{Frame: render.NewFrame(run.Reach, p.Rule, style), FrameTime: 100 * time.Millisecond}
	if err := run.Film(ctx, film); err != nil {
		return err
	}
	return film.Write(w)
}

// A fileSize counts the bytes that are written to it, and refuses more than MaxFileBytes.
type fileSize int

func (n *fileSize) Write(p []byte) (int, error) {
	parallel.Yield()
	*n += fileSize(len(p))
	if *n > MaxFileBytes {
		return 0, fmt.Errorf("the file would be over %d MiB; macrocell is far smaller", MaxFileBytes>>20)
	}
	return len(p), nil
}
