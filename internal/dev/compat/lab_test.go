package compat

import (
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
)

// TestLab plays the transcripts of the web lab, as a release's page would. Their steps are:
//
//	serve ARGS      start the server
//	connect         open a new tab
//	reload          close the tab, and connect to its lab again
//	{...}           send this message
//	GET PATH        send a request; {id} stands for the tab's lab
//	POST PATH BODY  the same, with a body
//	varying KEYS    from here on, heed only the types of these JSON keys
//
// Under a step are the facts that it changed. All the facts so far must hold before the next.
func TestLab(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		playTranscripts(t, release, "lab", func(t *testing.T) player {
			jar, err := cookiejar.New(nil)
			check(t, err)
			p := &page{t: t, client: &http.Client{Jar: jar}, expected: facts{}}
			return p.play
		})
	})
}

// A page stands in for a browser.
type page struct {
	t       *testing.T
	client  *http.Client
	origin  string
	varying []string

	socket   *websocket.Conn
	incoming chan message
	labID    string

	// The latest of each thing that the server sends.
	frame           []byte
	greeting, reply facts
	outcome         string // of an experiment, as JSON
	response        facts

	expected facts
}

func (p *page) play(s step) []string {
	p.response = nil
	p.take(s)
	if recording() {
		p.awaitQuiet()
		earlier := p.expected
		p.expected = p.facts()
		return p.expected.changesFrom(earlier)
	}
	p.expected.apply(p.t, s.recorded)
	deadline := time.After(patience)
	for {
		faults := p.facts().lacking(p.expected)
		if len(faults) == 0 {
			return nil
		}
		if p.incoming == nil || !p.receive(deadline) {
			p.t.Fatalf("after %s:\n%s", s.line, strings.Join(faults, "\n"))
		}
	}
}

// awaitQuiet takes messages until they stop or, while the lab goes on working, for some seconds.
func (p *page) awaitQuiet() {
	const quiet, longest = 700 * time.Millisecond, 4 * time.Second
	began := time.Now()
	for time.Since(began) < longest {
		received := p.receive(time.After(quiet))
		known := p.facts()
		working := known["frame.busy"] == true || known["experiment.running"] == true
		if !received && !working {
			return
		}
	}
}

func (p *page) take(s step) {
	words := s.words()
	switch verb, args := words[0], words[1:]; verb {
	case "serve":
		server := start(p.t, p.t.TempDir(), "", append(words, "--listen", "127.0.0.1:0")...)
		address, err := url.Parse(server.stdout.await(p.t, `http://127\.0\.0\.1:\S+\n`))
		check(p.t, err)
		p.origin = "http://" + address.Host
	case "connect":
		p.connect("")
	case "reload":
		_ = p.socket.CloseNow() // the server may have closed it first
		p.connect(p.labID)
	case "GET":
		p.request(verb, args[0], "")
	case "POST":
		p.request(verb, args[0], args[1])
	case "varying":
		p.varying = args
	default:
		check(p.t, p.socket.Write(p.t.Context(), websocket.MessageText, []byte(s.line)))
	}
}

// facts returns all that the page knows now.
func (p *page) facts() facts {
	all := facts{}
	if p.frame != nil {
		all = p.decodeFrame()
	}
	if p.outcome != "" {
		all["experiment.error"] = ""
		all.addObject(p.t, "experiment.", p.outcome, append([]string{"share"}, p.varying...))
	}
	maps.Copy(all, p.greeting)
	maps.Copy(all, p.reply)
	maps.Copy(all, p.response)
	return all
}

func (p *page) request(method, path, body string) {
	address := p.origin + strings.ReplaceAll(path, "{id}", p.labID)
	request, err := http.NewRequestWithContext(p.t.Context(), method, address, strings.NewReader(body))
	check(p.t, err)
	response, err := p.client.Do(request)
	check(p.t, err)
	defer response.Body.Close()
	content, err := io.ReadAll(response.Body)
	check(p.t, err)

	failed := response.Header.Get("Life-Error") != ""
	p.response = facts{"http.status": number(response.StatusCode), "http.failed": failed}
	kind, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
	sniffed := http.DetectContentType(content)
	switch {
	case failed || response.StatusCode != http.StatusOK || len(content) == 0:
	case kind == "application/json":
		p.response.addObject(p.t, "", string(content), nil)
		p.response.splitLists()
	case kind != "application/octet-stream":
		p.response["http.type"] = kind
	case strings.HasPrefix(sniffed, "image/"):
		p.response["http.picture"] = sniffed
	case strings.Contains(string(content), "<svg"):
		p.response["http.picture"] = "image/svg+xml"
	default:
		p.response["http.file"] = string(content)
	}
}
