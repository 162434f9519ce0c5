package web

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"lifelab.example/life/internal/catalog"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

const transferWait = 5 * time.Minute

// upload opens the pattern in a request's body. Its name is only for messages: it never becomes a path.
func (s *Server) upload(w http.ResponseWriter, r *http.Request, tab *session) error {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(transferWait)) // every HTTP/1 connection has one
	name := cmp.Or(shortened(r.URL.Query().Get("name")), "the pattern")
	p, err := pattern.Loader{Rules: s.Lab.Rules, MaxMemory: tab.memory.Load() / 2}.Read(r.Context(), name, http.MaxBytesReader(w, r.Body, mostUpload))
	if _, isTooLong := errors.AsType[*http.MaxBytesError](err); isTooLong {
		return fmt.Errorf("%s is over the %d MiB that a page may send; give it to 'life serve' as its PATTERN", name, mostUpload>>20)
	} else if err != nil {
		return err
	}
	return tab.lab.Do(lab.Open{Pattern: p})
}

// download writes the board, or what was copied, in a format.
func download(w http.ResponseWriter, r *http.Request, tab *session) error {
	f, format := tab.lab.Frame(), r.URL.Query().Get("format")
	if f == nil {
		return lab.ErrClosed
	}
	p, style := f.Board, f.Style()
	if r.URL.Query().Has("copied") && f.Clipboard != nil {
		p = f.Clipboard
	}
	style.MaxSide = 2048
	file := &boundedBuffer{limit: min(mostUpload, tab.memory.Load()/4)}
	if err := export.Write(file, p, format, render.NewFrame(p.Cells.Bounds(), p.Rule, style)); err != nil {
		return err
	}
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment")
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(transferWait))
	_, _ = file.written.WriteTo(w) // nobody is left to tell
	return nil
}

// A boundedBuffer holds a file until it is known to be whole.
type boundedBuffer struct {
	written net.Buffers // in pieces, since growing one would take twice the memory
	size    int64
	limit   int64
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if b.size += int64(len(p)); b.size > b.limit {
		return 0, fmt.Errorf("the file would be over %d MiB; macrocell is far smaller", b.limit>>20)
	}
	b.written = append(b.written, bytes.Clone(p))
	return len(p), nil
}

// catalogJSON lists what is built in, for the page's pickers.
var catalogJSON = sync.OnceValues(func() ([]byte, error) {
	type entry map[string]any
	lists := map[string][]entry{}
	for _, e := range catalog.All() {
		p, err := e.Pattern()
		if err != nil {
			return nil, err
		}
		lists["patterns"] = append(lists["patterns"], entry{"name": e.Name, "kind": e.Kind, "description": e.Description, "sketch": render.NewSketch(p.Cells)})
	}
	for _, known := range rule.All() {
		lists["rules"] = append(lists["rules"], entry{"name": known.Name, "spelling": known.Spelling, "description": known.Description})
	}
	for _, theme := range lab.Themes {
		lists["themes"] = append(lists["themes"], entry{"name": theme.Name, "live": hex(theme.Live), "dead": hex(theme.Dead)})
	}
	return json.Marshal(lists)
})

func serveCatalog(w http.ResponseWriter, _ *http.Request) {
	text, err := catalogJSON()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = w.Write(text) // nobody is left to tell
}
