// Package web is the lab in a browser. It serves one page, gives each tab a session
// of its own, and carries that session's messages over a WebSocket. It holds no Life logic.
//
// The page's source is in _client, and static/app.js is made from it.
package web

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"html"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/listen"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/session"
)

//go:embed static
var static embed.FS

// Options say what each tab opens on. All labs and experiments together keep to Lab.MaxMemory.
type Options struct {
	Lab lab.Options
	// Token, if not "", must come with a browser's first request.
	Token string
	// Public, if not nil, is where a proxy offers the lab. It comes from [ParsePublicURL].
	Public *url.URL
}

// A Server serves labs on one address.
type Server struct {
	Options
	listener    net.Listener
	experiments session.Experiments

	mutex   sync.Mutex
	tabs    map[string]*tabSession // by their ids
	closing sync.WaitGroup         // of the sessions that have been removed
}

// The limits. docs/labs.md gives their reasons.
const (
	maxLabs         = 64
	minLabBytes     = 8 << 20
	maxMessageBytes = 16 << 10
	maxExperiments  = 2
	// A lab whose tab has gone is stopped, and later freed. Its experiment goes on until then.
	stopAfter, freeAfter = 10 * time.Second, 30 * time.Minute
)

// Listen opens HOST:PORT.
func Listen(address string, o Options) (*Server, error) {
	at, err := listen.Resolve(address, o.Token, 8023)
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp", at)
	if err != nil {
		return nil, err
	}
	o.Lab.MaxMemory = int64(budget.OrDefault(o.Lab.MaxMemory))
	experiments := session.Experiments{Queue: &session.Queue{AtOnce: maxExperiments}, MaxMemory: o.Lab.MaxMemory / 4 / maxExperiments}
	return &Server{Options: o, listener: listener, experiments: experiments, tabs: map[string]*tabSession{}}, nil
}

func (s *Server) address() *net.TCPAddr { return s.listener.Addr().(*net.TCPAddr) }

// URL returns what to open in a browser, with the token if there is one.
func (s *Server) URL() string {
	return s.withToken(url.URL{Scheme: "http", Host: listen.Advertised(s.address()), Path: "/"})
}

func (s *Server) withToken(page url.URL) string {
	if s.Token != "" {
		page.RawQuery = url.Values{"token": {s.Token}}.Encode()
	}
	return page.String()
}

// routes answers both at the root and under the public path, since a proxy may or may not strip that.
func (s *Server) routes() http.Handler {
	files, _ := fs.Sub(static, "static") // it is embedded
	routes := http.NewServeMux()
	for _, root := range slices.Compact([]string{"/", s.publicPath()}) {
		routes.HandleFunc("GET "+root+"{$}", s.serveIndex)
		routes.HandleFunc("GET "+root, func(w http.ResponseWriter, r *http.Request) {
			http.ServeFileFS(w, r, files, strings.TrimPrefix(r.URL.EscapedPath(), root))
		})
		routes.HandleFunc("GET "+root+"api/catalog", serveCatalog)
		routes.HandleFunc("GET "+root+"api/lab", s.connect)
		routes.HandleFunc("POST "+root+"api/labs/{id}/pattern", s.transfer(upload))
		routes.HandleFunc("GET "+root+"api/labs/{id}/pattern", s.transfer(download))
	}
	return routes
}

// serveIndex sends the page. Its base keeps its addresses under the public path, even if its own lacks the last slash.
func (s *Server) serveIndex(w http.ResponseWriter, _ *http.Request) {
	base := `<base href="` + html.EscapeString(s.publicPath()) + `">`
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	fmt.Fprint(w, strings.Replace(staticFile("index.html"), `<base href="/">`, base, 1))
}

// Serve serves until ctx is done, and then closes every lab.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer s.removeAll()
	defer stop()
	server := &http.Server{
		Handler: s.guard(s.routes()), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve reports what matters
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}
