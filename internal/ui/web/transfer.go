package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"time"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/session"
)

const transferTimeout = 5 * time.Minute

// transfer makes a handler for an upload to, or a download from, the session in a request's path.
func (s *Server) transfer(handle func(http.ResponseWriter, *http.Request, *tabSession) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		s.mutex.Lock()
		t := s.tabs[r.PathValue("id")]
		s.mutex.Unlock()
		if t == nil {
			http.Error(w, "This lab has been closed. Reload the page.", http.StatusNotFound)
			return
		}
		t.transferring.Lock()
		defer t.transferring.Unlock()
		// A file that cannot be read or written is an answer, not a failure of the request.
		if err := handle(w, r, t); err != nil {
			w.Header().Set("Life-Error", "true")
			w.Header().Set("Content-Type", "text/plain; charset=utf-8")
			fmt.Fprint(w, err)
		}
	}
}

// upload opens the pattern in a request's body.
func upload(w http.ResponseWriter, r *http.Request, t *tabSession) error {
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(transferTimeout)) // every HTTP/1 connection has one
	name := cmp.Or(lab.Shortened(r.URL.Query().Get("name")), "the pattern")
	err := t.Open(r.Context(), name, http.MaxBytesReader(w, r.Body, session.MaxFileBytes))
	if _, isTooLong := errors.AsType[*http.MaxBytesError](err); isTooLong {
		return fmt.Errorf("%s is over the %d MiB that a page may send; give it to 'life serve' as its PATTERN", name, session.MaxFileBytes>>20)
	}
	return err
}

// download writes the board, or what was copied, in a format.
func download(w http.ResponseWriter, r *http.Request, t *tabSession) error {
	w.Header().Set("Content-Type", "application/octet-stream")
	w.Header().Set("Content-Disposition", "attachment")
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(transferTimeout))
	return t.Export(w, r.URL.Query().Get("format"), r.URL.Query().Has("copied"))
}

func serveCatalog(w http.ResponseWriter, r *http.Request) {
	catalog, err := session.Catalog(r.URL.Query().Has("all"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(catalog) // nobody is left to tell
}
