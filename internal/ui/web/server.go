// Package web is the lab in a browser. It serves one page, gives each tab a session
// of its own, and carries that session's messages over a WebSocket. It holds no Life logic.
//
// The page's source is in _client, and static/app.js is made from it.
package web

import (
	"context"
	"crypto/subtle"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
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
	// A lab whose tab has gone is stopped, and later freed.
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
	experiments := session.Experiments{Slots: make(chan struct{}, maxExperiments), MaxMemory: o.Lab.MaxMemory / 4 / maxExperiments}
	return &Server{Options: o, listener: listener, experiments: experiments, tabs: map[string]*tabSession{}}, nil
}

func (s *Server) address() *net.TCPAddr { return s.listener.Addr().(*net.TCPAddr) }

// URL returns what to open in a browser, with the token if there is one.
func (s *Server) URL() string {
	page := url.URL{Scheme: "http", Host: listen.Advertised(s.address()), Path: "/"}
	if s.Token != "" {
		page.RawQuery = url.Values{"token": {s.Token}}.Encode()
	}
	return page.String()
}

// Serve serves until ctx is done, and then closes every lab.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer s.removeAll()
	defer stop()
	files, _ := fs.Sub(static, "static") // it is embedded
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(files))
	routes.HandleFunc("GET /api/catalog", serveCatalog)
	routes.HandleFunc("GET /api/lab", s.connect)
	routes.HandleFunc("POST /api/labs/{id}/pattern", s.transfer(upload))
	routes.HandleFunc("GET /api/labs/{id}/pattern", s.transfer(download))
	server := &http.Server{
		Handler: s.guard(routes), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10,
	}
	context.AfterFunc(ctx, func() { _ = server.Close() }) // Serve reports what matters
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guard keeps out other sites' pages: by Origin, and by Host for one that has pointed its own name here.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case s.Token == "" && !isLoopbackName(r.Host):
			http.Error(w, "This lab answers only as localhost. Start it with --token to reach it by another name.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host:
			http.Error(w, "Another site's page cannot use this lab.", http.StatusForbidden)
		case s.Token != "" && !s.admit(w, r):
			http.Error(w, "This lab needs its token. Open the whole address that 'life serve' printed.", http.StatusUnauthorized)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isLoopbackName(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return strings.EqualFold(host, "localhost") || net.ParseIP(host).IsLoopback()
}

// admit reports whether a request has the token: in its address, which sets a cookie, or in that cookie.
func (s *Server) admit(w http.ResponseWriter, r *http.Request) bool {
	name := fmt.Sprint("life-", s.address().Port) // a host's ports share its cookies
	want := url.QueryEscape(s.Token)
	matches := func(given string) bool { return subtle.ConstantTimeCompare([]byte(given), []byte(want)) == 1 }
	if matches(url.QueryEscape(r.URL.Query().Get("token"))) {
		http.SetCookie(w, &http.Cookie{Name: name, Value: want, Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode})
		return true
	}
	cookie, err := r.Cookie(name)
	return err == nil && matches(cookie.Value)
}
