package session

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"math/big"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/base/parallel"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
)

// fingerprint tells apart the patterns that labs are started on.
func fingerprint(o lab.Options) string {
	if p := o.Pattern; p != nil {
		return fmt.Sprintf("%s, %v, %v cells", lab.Shortened(p.Name), p.Rule, p.Cells.Population())
	}
	return o.Rule.String()
}

func (s *Session) writeWorkspace(out io.Writer, f *lab.Frame) error {
	w, err := WorkspaceOf(f, min(maxKeptBytes, s.memory.Load()/8))
	if err != nil {
		return err
	}
	w.Given = s.given
	w.Checksum = fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(cmp.Or(w.Board, w.Start))))
	return json.NewEncoder(out).Encode(w)
}

// WorkspaceOf returns what is kept of a frame. Each of its files may have up to maxBytes.
func WorkspaceOf(f *lab.Frame, maxBytes int64) (w protocol.Workspace, err error) {
	w = protocol.Workspace{
		Version: protocol.WorkspaceVersion, Caption: captionOf(f), File: f.Origin.File, Warnings: f.Origin.Warnings,
		Settings: protocol.Settings{Density: f.Density, Speed: int(f.Speed), Live: render.Hex(f.Live), Dead: render.Hex(f.Dead), Names: f.Labelling, State: f.State},
	}
	if f.Start != nil {
		w.Settings.Width, w.Settings.Height = f.Width, f.Height
		w.Start, err = fileOf(f.Start, maxBytes)
	}
	if err == nil && f.Start != nil && f.Board != f.Start {
		w.Board, err = fileOf(f.Board, maxBytes)
	}
	return w, err
}

func captionOf(f *lab.Frame) string {
	b := f.Board
	caption := fmt.Sprintf("%.40s · population %s · generation %s", cmp.Or(b.Rule.Name(), f.RuleText), notation.Short(b.Cells.Population()), notation.Short(b.Generation))
	if name := cmp.Or(b.Name, f.Origin.File); name != "" {
		return lab.Shortened(name) + " · " + caption
	}
	return caption
}

// fileOf returns a board as RLE or, if it is too large to list, as macrocell.
func fileOf(p *pattern.Pattern, maxBytes int64) (string, error) {
	const maxListed, maxSideBits = 1 << 22, 48
	format := pattern.RLE
	if box := p.Cells.Bounds(); p.Cells.Population().Cmp(big.NewInt(maxListed)) > 0 || !box.Empty() && max(box.Width.BitLen(), box.Height.BitLen()) > maxSideBits {
		format = pattern.Macrocell
	}
	if p.Rule.Grid().Depth() > 0 {
		format = pattern.RLE3
	}
	file := boundedText{limit: maxBytes}
	err := pattern.Write(&file, p, format)
	return file.text.String(), err
}

// maxKeptBytes limits each of a workspace's files, since it is written again at every change.
const maxKeptBytes = 32 << 20

// A boundedText keeps what is written to it, and refuses more than limit bytes.
type boundedText struct {
	text  strings.Builder
	limit int64
}

func (b *boundedText) Write(p []byte) (int, error) {
	parallel.Yield()
	if int64(b.text.Len()+len(p)) > b.limit {
		return 0, fmt.Errorf("it is too large, at over %s. Download it as macrocell", humanize.IBytes(uint64(b.limit)))
	}
	return b.text.Write(p)
}

// restore puts a workspace in place of the board.
func (s *Session) restore(ctx context.Context, file io.Reader) error {
	restore, err := ReadWorkspace(ctx, s.loader(protocol.Upload{}), io.LimitReader(file, s.memory.Load()/2))
	if err != nil {
		return err
	}
	return s.Do(restore)
}

// ReadWorkspace returns the command that puts back a workspace, from its JSON.
func ReadWorkspace(ctx context.Context, loader pattern.Loader, file io.Reader) (lab.Restore, error) {
	var w protocol.Workspace
	if err := json.NewDecoder(file).Decode(&w); err != nil {
		return lab.Restore{}, fmt.Errorf("it is damaged, or too large for this lab: %w", err)
	} else if w.Version > protocol.WorkspaceVersion {
		return lab.Restore{}, fmt.Errorf("it was kept by a newer release of life, in version %d of the format", w.Version)
	}
	loader.Reading = pattern.Reading{}
	read := func(text string) (*pattern.Pattern, error) {
		if text == "" {
			return nil, nil
		}
		return loader.Read(ctx, "the board", strings.NewReader(text))
	}
	start, err := read(w.Start)
	if err != nil {
		return lab.Restore{}, err
	}
	board, err := read(w.Board)
	if err != nil {
		return lab.Restore{}, err
	}
	return lab.Restore{Start: start, Board: board, Origin: lab.Origin{File: w.File, Warnings: w.Warnings}, Settings: w.Settings}, nil
}
