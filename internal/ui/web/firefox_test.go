package web

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"lifelab.example/life/internal/lab"
)

// A firefox is the page in headless Firefox, which is driven by WebDriver BiDi. Of a tab's methods, those that only evaluate scripts work.
type firefox struct {
	tab
	socket *websocket.Conn
	window string // the id of its browsing context
}

type object = map[string]any

// firefoxPreferences keep it from every address but the test's.
const firefoxPreferences = `user_pref("network.dns.disabled", true);
user_pref("network.proxy.type", 0);
user_pref("network.trr.mode", 5);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
`

func startFirefox(t *testing.T) *firefox {
	if testing.Short() {
		t.Skip("-short leaves out the browsers")
	}
	path, err := exec.LookPath("firefox-esr")
	if err != nil {
		t.Skip("this test needs firefox-esr on the PATH")
	}
	profile := t.TempDir()
	if err := os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	command := exec.CommandContext(ctx, path, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0")
	command.Env = append(os.Environ(), "HOME="+profile)
	stderr, _ := command.StderrPipe() // it has not started
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	f := &firefox{tab: tab{TB: t, ctx: ctx}}
	t.Cleanup(func() {
		if f.socket == nil || wsjson.Write(ctx, f.socket, object{"id": 2, "method": "browser.close", "params": object{}}) != nil {
			stop()
		}
		_ = command.Wait() // only its end matters
		stop()
	})
	for lines := bufio.NewScanner(stderr); f.socket == nil; {
		if !lines.Scan() {
			t.Fatal("Firefox ended without giving its address")
		} else if address, found := strings.CutPrefix(lines.Text(), "WebDriver BiDi listening on "); found {
			if f.socket, _, err = websocket.Dial(ctx, address+"/session", nil); err != nil {
				t.Fatal(err)
			}
		}
	}
	go io.Copy(io.Discard, stderr) //nolint:errcheck // it only keeps the pipe from filling
	f.call("session.new", object{"capabilities": object{}})
	f.evaluator = func(script string) string {
		return f.call("script.evaluate", object{"expression": script, "awaitPromise": true, "target": object{"context": f.window}}).Result.Value
	}
	return f
}

// A bidiResult has the fields of the commands' results that the test reads.
type bidiResult struct {
	Context          string
	Result           struct{ Value string }
	ExceptionDetails *struct{ Text string }
}

func (f *firefox) call(method string, params object) bidiResult {
	f.Helper()
	var reply struct {
		Message string // of an error
		Result  bidiResult
	}
	err := cmp.Or(wsjson.Write(f.ctx, f.socket, object{"id": 1, "method": method, "params": params}), wsjson.Read(f.ctx, f.socket, &reply))
	if err != nil || reply.Message != "" || reply.Result.ExceptionDetails != nil {
		f.Fatalf("%s %v: %v %s %v", method, params, err, reply.Message, reply.Result.ExceptionDetails)
	}
	return reply.Result
}

// open loads an address in a new tab.
func (f *firefox) open(address string) {
	f.window = f.call("browsingContext.create", object{"type": "tab"}).Context
	f.call("browsingContext.setViewport", object{"context": f.window, "viewport": object{"width": 1280, "height": 800}})
	f.call("browsingContext.navigate", object{"context": f.window, "url": address, "wait": "complete"})
	f.awaitFrame()
}

// click clicks the middle of each element with the mouse.
func (f *firefox) click(selectors ...string) {
	f.Helper()
	for _, selector := range selectors {
		f.await(fmt.Sprintf("document.querySelector(%q)?.matches(':not(:disabled)')", selector), "true")
		var x, y float64
		_, _ = fmt.Sscan(f.evaluate(fmt.Sprintf("(e => (e.scrollIntoView(), (b => `${b.x + b.width / 2} ${b.y + b.height / 2}`)(e.getBoundingClientRect())))(document.querySelector(%q))", selector)), &x, &y)
		steps := []object{{"type": "pointerMove", "x": int(x), "y": int(y)}, {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}}
		f.call("input.performActions", object{"context": f.window, "actions": []object{{"type": "pointer", "id": "mouse", "actions": steps}}})
	}
}

func (f *firefox) press(key string) {
	steps := []object{{"type": "keyDown", "value": key}, {"type": "keyUp", "value": key}}
	f.call("input.performActions", object{"context": f.window, "actions": []object{{"type": "key", "id": "keyboard", "actions": steps}}})
}

func TestInFirefox(t *testing.T) {
	f := startFirefox(t)
	for _, s := range sites {
		t.Log("on the", s.name)
		address := s.open(t, lab.Options{}).address
		f.open(address)
		f.click("[data-action=glider]", "#board", "[data-action=step]")
		f.press("n")
		f.shows("#generation", "2")
		f.shows("#population", "5")
		f.await(`new Set(new Uint32Array(board.getContext("2d").getImageData(0, 0, board.width, board.height).data.buffer)).size > 1`, "true")

		f.open(address + "#rle=b2o$2o$bo!")
		f.await("generation.textContent + ' ' + population.textContent", "0 5")
		f.click("[data-panel=experiments]", "#identify-form button")
		f.concludes("settles after 1103")
		f.click("#go")
		f.await("Number(generation.textContent) > 5", "true")
		f.click("#go")
	}
}
