package web

import (
	"crypto/subtle"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
)

const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'"

// guard keeps out other sites' pages: by Origin, and by Host for one that has pointed its own name here.
func (s *Server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", contentPolicy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-store")
		switch origin := r.Header.Get("Origin"); {
		case s.Token == "" && !isLoopbackName(r.Host) && !s.isPublicName(r.Host):
			http.Error(w, "This lab does not answer to that name. Start it with --public-url if it is behind a proxy, or with --token to reach it by any name.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host && !s.isPublicOrigin(origin):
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
		isOverTLS := s.Public != nil && r.Header.Get("X-Forwarded-Proto") == "https"
		http.SetCookie(w, &http.Cookie{Name: name, Value: want, Path: "/", Secure: isOverTLS, HttpOnly: true, SameSite: http.SameSiteLaxMode})
		return true
	}
	cookie, err := r.Cookie(name)
	return err == nil && matches(cookie.Value)
}
