package web

import (
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

// proxied serves a lab behind a reverse proxy with TLS, and returns the lab, whose public name is plainHost.
func proxied(t testing.TB, path string, strips, keepsHost bool) *Server {
	front := httptest.NewUnstartedServer(nil)
	public, err := ParsePublicURL(fmt.Sprintf("https://%s:%d%s", plainHost, front.Listener.Addr().(*net.TCPAddr).Port, path))
	if err != nil {
		t.Fatal(err)
	}
	s := serve(t, Options{Public: public, Token: "secret"})
	var proxy http.Handler = &httputil.ReverseProxy{Rewrite: func(r *httputil.ProxyRequest) {
		r.SetURL(&url.URL{Scheme: "http", Host: s.address().String()})
		r.SetXForwarded()
		if keepsHost {
			r.Out.Host = r.In.Host
		}
	}}
	if strips {
		proxy = http.StripPrefix(path, proxy)
	}
	routes := http.NewServeMux() // which answers nothing outside the path
	routes.Handle(public.EscapedPath(), proxy)
	if path != "" {
		routes.Handle(strings.TrimSuffix(public.EscapedPath(), "/"), proxy)
	}
	front.Config.Handler = routes
	front.Config.ErrorLog = log.New(io.Discard, "", 0) // the browser drops its first connections, for the certificate
	front.StartTLS()
	t.Cleanup(front.Close)
	return s
}

func TestBehindAProxy(t *testing.T) {
	for _, c := range []struct {
		path              string
		strips, keepsHost bool
	}{{"", false, true}, {"/maths/my life", false, true}, {"/life", true, false}, {"/api", true, true}} {
		t.Run(fmt.Sprintf("%+v", c), func(t *testing.T) {
			s := proxied(t, c.path, c.strips, c.keepsHost)
			p := browse(t, site{address: strings.Replace(s.PublicURL(), "/?", "?", 1)}, 1280, 800)
			p.evaluate(`location.hash = "rle=3o!"`)
			p.shows("#population", "3")
			p.click("[data-panel=file]", "[data-action=link]")
			p.await(fmt.Sprintf(`document.getElementById("link-field").value.startsWith(%q)`, strings.TrimSuffix(s.Public.String(), "/")), "true")
			p.do(chromedp.Reload())
			p.shows("#population", "3")
		})
	}
}

func TestOnlyThePublicNameIsAdded(t *testing.T) {
	public, err := ParsePublicURL("HTTPS://School.example:443/a//life")
	if err != nil || public.String() != "https://school.example/a/life/" {
		t.Fatal(public, err)
	}
	s := serve(t, Options{Public: public})
	for header, want := range map[[2]string]int{
		{"Host", "localhost"}: 200, {"Host", "SCHOOL.example:443"}: 200, {"Origin", "https://school.example"}: 200,
		{"Host", "other.example"}: 403, {"Host", "school.example.other.example"}: 403, {"Origin", "http://school.example"}: 403, {"Origin", "https://school.example:8443"}: 403,
	} {
		for _, path := range []string{"/", "/app.js", "/a/life", "/a/life/app.js", "/a/life/api/catalog"} {
			if r, _ := fetch(t, http.DefaultClient, "GET", s.at(path), "", header[:]...); r.StatusCode != want {
				t.Errorf("%s with %v gives %s", path, header, r.Status)
			}
		}
	}
	for _, bad := range []string{"school.example/life", "/life", "ftp://school.example", "https://", "https://a@school.example", "https://school.example/?a=1", "https://écoles.example"} {
		if _, err := ParsePublicURL(bad); err == nil {
			t.Errorf("%s is taken", bad)
		}
	}
}
