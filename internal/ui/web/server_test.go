package web

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/cookiejar"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"

	"lifelab.example/life/internal/base/listen"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/lab/session"
)

func serve(t testing.TB, o Options) *Server {
	s, _ := serveAt(t, "127.0.0.1:0", o)
	return s
}

// serveAt runs a server until the test ends, or stop is called.
func serveAt(t testing.TB, address string, o Options) (_ *Server, stop func()) {
	s, err := Listen(address, o)
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- s.Serve(ctx) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if !errors.Is(<-ended, context.Canceled) {
			t.Error("the server failed")
		}
	})
	t.Cleanup(stop)
	return s, stop
}

func (s *Server) at(path string) string { return fmt.Sprintf("http://%v%s", s.address(), path) }

// A client speaks to a lab as the page does.
type client struct {
	testing.TB
	socket   *websocket.Conn
	greeting protocol.Notice
	replies  chan protocol.Notice

	mutex   sync.Mutex
	status  protocol.Status
	outcome protocol.Outcome
	frames  int
}

func dial(t testing.TB, s *Server, id string, draws bool) *client {
	socket, _, err := websocket.Dial(t.Context(), s.at("/api/lab?id="+id), nil)
	if err != nil {
		t.Fatal(err)
	}
	socket.SetReadLimit(-1)
	t.Cleanup(func() { _ = socket.CloseNow() })
	c := &client{TB: t, socket: socket, replies: make(chan protocol.Notice, 1)}
	go c.read(draws)
	c.greeting = <-c.replies
	return c
}

func (c *client) read(draws bool) {
	defer close(c.replies)
	for {
		kind, message, err := c.socket.Read(context.Background())
		if err != nil {
			return
		}
		var n protocol.Notice
		c.mutex.Lock()
		if kind == websocket.MessageBinary {
			c.frames++
			_ = json.Unmarshal(message[4:4+binary.LittleEndian.Uint32(message)], &c.status)
		} else if json.Unmarshal(message, &n) == nil && n.Experiment != nil {
			c.outcome = *n.Experiment
		}
		c.mutex.Unlock()
		if kind == websocket.MessageBinary && draws {
			_ = c.socket.Write(context.Background(), websocket.MessageText, []byte(`{"do":"drawn"}`))
		} else if n.Reply != 0 || n.Lab != "" || n.Refusal != "" {
			c.replies <- n
		}
	}
}

// ask takes a command's name and fields, and returns its error.
func (c *client) ask(name, fields string) string {
	_ = c.socket.Write(c.Context(), websocket.MessageText, fmt.Appendf(nil, `{%s"id":1,"do":%q}`, fields, name))
	if reply, ok := <-c.replies; ok {
		return reply.Error
	}
	return "closed"
}

func (c *client) do(name, fields string) {
	c.Helper()
	if err := c.ask(name, fields); err != "" {
		c.Fatalf("%s: %s", name, err)
	}
}

func (c *client) await(what string, holds func() bool) {
	c.Helper()
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(2 * time.Millisecond) {
		c.mutex.Lock()
		isDone, state := holds(), fmt.Sprint(c.status.Generation, c.status.Message, c.outcome.Lines, c.outcome.Error)
		c.mutex.Unlock()
		if isDone {
			return
		} else if time.Now().After(deadline) {
			c.Fatalf("waited for %s: %s", what, state)
		}
	}
}

func fetch(t *testing.T, client *http.Client, method, url, body string, header ...string) (*http.Response, string) {
	t.Helper()
	r, _ := http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body))
	if len(header) > 0 && header[0] == "Host" {
		r.Host = header[1]
	} else if len(header) > 0 {
		r.Header.Set(header[0], header[1])
	}
	response, err := client.Do(r)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	text, _ := io.ReadAll(response.Body)
	return response, string(text)
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	s := serve(t, Options{})
	for header, want := range map[[2]string]int{
		{"Host", "localhost:8023"}: 200, {"Origin", s.at("")}: 200,
		{"Host", "rebound.example"}: 403, {"Host", "127.0.0.1.example"}: 403, {"Origin", "http://other.example"}: 403, {"Origin", "null"}: 403, {"Origin", "http://127.0.0.1:1"}: 403,
	} {
		if r, _ := fetch(t, http.DefaultClient, "GET", s.at("/"), "", header[:]...); r.StatusCode != want || !strings.Contains(r.Header.Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%v gives %s", header, r.Status)
		}
	}
	if r, _ := fetch(t, http.DefaultClient, "GET", s.at("/server.go"), ""); r.StatusCode != http.StatusNotFound {
		t.Errorf("a file beside the server gives %s", r.Status)
	}
	if _, err := Listen(":0", Options{}); !errors.Is(err, listen.ErrNeedsToken) {
		t.Errorf("every address, with no token, gives %v", err)
	}
}

func TestTheTokenIsNeededOnce(t *testing.T) {
	s := serve(t, Options{Token: "a b;c"})
	jar, _ := cookiejar.New(nil)
	for _, step := range []struct {
		url    string
		status int
	}{{s.at("/"), 401}, {s.at("/api/lab?token=wrong"), 401}, {s.URL(), 200}, {s.at("/api/catalog"), 200}} {
		if r, _ := fetch(t, &http.Client{Jar: jar}, "GET", step.url, ""); r.StatusCode != step.status {
			t.Errorf("%s gives %s", step.url, r.Status)
		}
	}
}

func TestALabOutlivesItsConnectionAndADuplicateGetsACopy(t *testing.T) {
	s := serve(t, Options{})
	first := dial(t, s, "", true)
	first.do("setup", `"seed":"7",`)
	twin := dial(t, s, first.greeting.Lab, true)
	twin.await("the copy", func() bool { return twin.status.Seed == "7" })
	twin.do("clear", "")
	_ = first.socket.CloseNow()
	again := dial(t, s, first.greeting.Lab, true)
	again.await("the board", func() bool { return again.status.Seed == "7" && again.status.CanUndo })
	if again.greeting.Lab != first.greeting.Lab || twin.greeting.Lab == first.greeting.Lab {
		t.Errorf("the labs are %v, %v and %v", first.greeting, twin.greeting, again.greeting)
	}
}

func TestALabWhoseTabIsAwayIsStoppedAndThenFreed(t *testing.T) {
	s := serve(t, Options{})
	c := dial(t, s, "", true)
	c.do("setup", `"seed":"1",`)
	c.do("go", "")
	c.do("experiment", `"kind":"census","soups":"1e7",`)
	s.mutex.Lock()
	tab := s.tabs[c.greeting.Lab]
	page := tab.socket
	s.mutex.Unlock()
	expireAfter := func(away time.Duration) {
		s.mutex.Lock()
		tab.leftAt = time.Now().Add(-away)
		s.mutex.Unlock()
		s.expire(tab)
	}
	expireAfter(freeAfter)
	s.detach(tab, page)
	expireAfter(stopAfter / 2)
	if !tab.Frame().Running {
		t.Error("it was stopped while its tab was there, or only just gone")
	}
	expireAfter(stopAfter)
	if tab.Frame().Running {
		t.Error("it was not stopped")
	}
	back := dial(t, s, c.greeting.Lab, true)
	if o := back.greeting.Experiment; o == nil || o.Kind != "census" {
		t.Fatalf("a tab that comes back is shown the experiment %v", o)
	}
	back.await("the experiment to go on", func() bool { return back.outcome.Running && back.outcome.Share > back.greeting.Experiment.Share })
	s.mutex.Lock()
	page = tab.socket
	s.mutex.Unlock()
	s.detach(tab, page)
	expireAfter(freeAfter)
	c.await("its end", func() bool { return tab.Frame() == nil })
}

func TestLabsShareTheMemoryAndAnIdleOneMakesRoom(t *testing.T) {
	s := serve(t, Options{Lab: lab.Options{MaxMemory: 3 * minLabBytes}})
	first := dial(t, s, "", true)
	first.do("board", `"size":"4500",`)
	first.do("setup", `"seed":"1",`)
	second := dial(t, s, "", true)
	second.do("board", `"size":"4500",`)
	if err := second.ask("setup", `"seed":"1",`); !strings.Contains(err, "memory") {
		t.Errorf("with half the memory, a large board gives %q", err)
	}
	if third := dial(t, s, "", true); !strings.Contains(third.greeting.Refusal, "room for 2 labs") {
		t.Errorf("a third gets %v", third.greeting)
	}
	_ = first.socket.Close(websocket.StatusNormalClosure, "")
	second.await("room", func() bool { return dial(t, s, "", true).greeting.Lab != "" })
}

func TestASlowTabSkipsFrames(t *testing.T) {
	s := serve(t, Options{})
	slow := dial(t, s, "", false)
	slow.do("setup", `"seed":"1",`)
	for range 20 {
		slow.do("step", "")
	}
	slow.do("goTo", `"generation":"20",`)
	slow.await("two frames", func() bool { return slow.frames == session.MaxFramesInFlight })
	slow.await("the latest", func() bool {
		_ = slow.socket.Write(t.Context(), websocket.MessageText, []byte(`{"do":"drawn"}`))
		return slow.status.Generation == "20" && slow.frames < 15
	})
}

func TestBadMessagesAndFiles(t *testing.T) {
	s := serve(t, Options{})
	c := dial(t, s, "", true)
	c.do("setup", `"seed":"1",`)
	for _, bad := range [][3]string{
		{"open", "", "no command"}, {"speed", `"speed":"x",`, "Speed"}, {"screen", `"width":99999,`, "larger"}, {"rule", `"rule":"../server",`, "server"},
		{"colours", `"live":"url(x)",`, "not a colour"}, {"experiment", `"kind":"sweep","size":"1e9",`, "Size"}, {"experiment", `"kind":"x",`, "no experiment"},
	} {
		if err := c.ask(bad[0], bad[1]); !strings.Contains(err, bad[2]) {
			t.Errorf("%v gives %q", bad, err)
		}
	}
	file := s.at("/api/labs/" + c.greeting.Lab + "/pattern")
	if r, text := fetch(t, http.DefaultClient, "POST", file+"?name=bad.rle", "x = 1, y = 1\no?!"); r.Header.Get("Life-Error") == "" || !strings.HasPrefix(text, "bad.rle:2:2") {
		t.Errorf("a bad file gives %q", text)
	}
	for format, start := range map[string]string{"rle": "#", "cells": "!", "mc": "[M2]", "life106": "#Life 1.06", "png": "\x89PNG", "gif": "GIF", "svg": "<", "exe": "there is no format"} {
		if _, text := fetch(t, http.DefaultClient, "GET", file+"?format="+format, ""); !strings.HasPrefix(text, start) || format == "rle" && !strings.Contains(text, "seed 1") {
			t.Errorf("%s starts %.80q", format, text)
		}
	}
	if err := c.ask("rule", `"rule":"`+strings.Repeat("B", maxMessageBytes)+`",`); err != "closed" {
		t.Errorf("a long message gives %q", err)
	}
}

func TestExperiments(t *testing.T) {
	c := dial(t, serve(t, Options{}), "", true)
	c.do("board", `"edges":"open",`)
	c.do("pick", `"name":"r-pentomino",`)
	c.do("press", "")
	for _, e := range [][3]string{
		{"identify", "", "settles after 1103"}, {"sweep", `"size":"16","runs":"2",`, "torus of 16x16"},
		{"census", `"soups":"50",`, "50 soups"}, {"densest", `"size":"5","seconds":"60",`, "16 cells fits in 5x5. That is proved"},
	} {
		c.do("experiment", `"kind":"`+e[0]+`",`+e[1])
		c.await(e[0], func() bool {
			o := c.outcome
			return o.Kind == e[0] && !o.Running && len(o.Cards)+len(o.Points) > 0 && strings.Contains(o.Lines[0], e[2])
		})
	}
	c.do("experiment", `"kind":"census","soups":"1e7",`)
	if err := c.ask("experiment", `"kind":"identify",`); !strings.Contains(err, "cancel it first") {
		t.Errorf("a second one gives %q", err)
	}
	c.do("cancel", "")
	c.await("its end", func() bool { return slices.Contains(c.outcome.Lines, "Cancelled before the end.") })
}

// embeddedRuleFile has a block, under a rule that only the file defines. That is Life by another name.
const embeddedRuleFile = `x = 2, y = 2, rule = Homemade
2o$2o!
@RULE Homemade
@TABLE
n_states:2
neighborhood:Moore
symmetries:permute
var a={0,1}
var b=a
var c=a
var d=a
var e=a
var f=a
var g=a
var h=a
0,1,1,1,0,0,0,0,0,1
1,1,1,a,0,0,0,0,0,1
1,a,b,c,d,e,f,g,h,0
`

func TestExperimentsUnderAnEmbeddedRule(t *testing.T) {
	s := serve(t, Options{})
	c := dial(t, s, "", true)
	upload := func(file string) {
		t.Helper()
		if _, fault := fetch(t, http.DefaultClient, "POST", s.at("/api/labs/"+c.greeting.Lab+"/pattern"), file); fault != "" {
			t.Fatal(fault)
		}
	}
	run := func(kind, fields string) (o protocol.Outcome) {
		t.Helper()
		c.do("experiment", fmt.Sprintf(`"kind":%q,%s`, kind, fields))
		c.await(kind, func() bool {
			o = c.outcome
			return o.Kind == kind && !o.Running
		})
		if o.Error != "" || len(o.Points)+len(o.Cards) == 0 {
			t.Fatalf("%s gives %q, %q", kind, o.Lines, o.Error)
		}
		return o
	}
	upload(embeddedRuleFile)
	point := run("sweep", `"size":"16","runs":"2",`).Points[7]
	c.do("rule", fmt.Sprintf(`"rule":%q,`, point.Rule))
	c.do("density", fmt.Sprintf(`"density":%v,`, point.Density))
	c.do("setup", fmt.Sprintf(`"seed":"%d",`, point.Seed))
	c.await("the point's soup", func() bool {
		return c.status.Rule == "Homemade" && c.status.Name == fmt.Sprint("Soup of 16x16, density 0.35, seed ", point.Seed) && c.status.Edges == "wrap"
	})
	for _, e := range [][2]string{{"census", `"soups":"20",`}, {"identify", ""}, {"densest", `"size":"4","seconds":"60",`}} {
		card := run(e[0], e[1]).Cards[0]
		upload(card.RLE)
		c.await("the card of "+e[0], func() bool { return c.status.Rule == "Homemade" && c.status.Name == card.Title })
	}
}

// BenchmarkClass times a command's answer while 30 tabs run boards of 100x100 at 60 generations a second.
func BenchmarkClass(b *testing.B) {
	s := serve(b, Options{})
	var class []*client
	for i := range 30 {
		c := dial(b, s, "", true)
		for _, command := range [][2]string{{"screen", `"width":1200,"height":800,`}, {"board", `"size":"100",`}, {"setup", fmt.Sprintf(`"seed":"%d",`, i)}, {"speed", `"speed":6,`}, {"go", ""}} {
			c.do(command[0], command[1])
		}
		class = append(class, c)
	}
	var waits []time.Duration
	for i := 0; b.Loop(); i++ {
		time.Sleep(5 * time.Millisecond)
		began := time.Now()
		class[i%len(class)].do("pan", `"dx":1,`)
		waits = append(waits, time.Since(began))
	}
	slices.Sort(waits)
	b.ReportMetric(waits[len(waits)/2].Seconds()*1e3, "median-ms")
	b.ReportMetric(waits[len(waits)-1].Seconds()*1e3, "longest-ms")
}
