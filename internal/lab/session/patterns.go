package session

import (
	"context"
	"fmt"
	"io"
	"sync"

	"lifelab.example/life/internal/catalog"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// MaxFileBytes is the size of the largest file that goes to or from a front end.
const MaxFileBytes = 256 << 20

// Open puts a file's pattern on the board. The name is only for messages: it never becomes a path.
func (s *Session) Open(ctx context.Context, name string, file io.Reader) error {
	p, err := pattern.Loader{Rules: s.options.Rules, Reading: s.options.Reading, MaxMemory: s.memory.Load() / 2}.Read(ctx, name, file)
	if err != nil {
		return err
	}
	return s.Do(lab.Open{Pattern: p})
}

// Export writes the board, or what was last copied, as a file in a format. It measures the file first, so that
// nothing is written unless all can be. It never holds the file, so it works however little memory the lab has.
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
	style.MaxSide = 2048
	picture := render.NewFrame(p.Cells.Bounds(), p.Rule, style)
	if err := export.Write(new(fileSize), p, format, picture); err != nil {
		return err
	}
	return export.Write(out, p, format, picture)
}

// A fileSize counts the bytes that are written to it, and refuses more than MaxFileBytes.
type fileSize int

func (n *fileSize) Write(p []byte) (int, error) {
	*n += fileSize(len(p))
	if *n > MaxFileBytes {
		return 0, fmt.Errorf("the file would be over %d MiB; macrocell is far smaller", MaxFileBytes>>20)
	}
	return len(p), nil
}

// Catalog returns what is built in. Its callers share the result.
var Catalog = sync.OnceValues(func() (c protocol.Catalog, err error) {
	for _, e := range catalog.All() {
		p, err := e.Pattern()
		if err != nil {
			return c, err
		}
		c.Patterns = append(c.Patterns, protocol.CatalogPattern{Name: e.Name, Kind: string(e.Kind), Description: e.Description, Sketch: render.NewSketch(p.Cells)})
	}
	for _, known := range rule.All() {
		c.Rules = append(c.Rules, protocol.CatalogRule(known))
	}
	c.Themes = protocol.Themes
	return c, nil
})
