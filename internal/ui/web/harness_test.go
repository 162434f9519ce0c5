package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"lifelab.example/life/internal/lab"
)

// A site is where a browser finds the page.
type site struct {
	address string
	// restart, if there is a server, stops it and starts another at the same address.
	restart func()
}

// sites lists the ways in which the page is offered.
var sites = []struct {
	name string
	open func(testing.TB, lab.Options) site
}{
	{"server", serverSite}, {"file", fileSite},
}

func serverSite(t testing.TB, o lab.Options) site {
	s, stop := serveAt(t, "127.0.0.1:0", Options{Lab: o})
	return site{s.URL(), func() {
		stop()
		_, stop = serveAt(t, s.address().String(), Options{Lab: o})
	}}
}

// onEachSite runs a test once for each site, in a new browser whose window is of some size.
func onEachSite(t *testing.T, width, height int64, test func(tab)) {
	for _, s := range sites {
		t.Run(s.name, func(t *testing.T) { test(browse(t, s.open(t, lab.Options{}), width, height)) })
	}
}

// A tab is the page in headless Chromium. Anything on its console fails the test, but for a lost connection.
type tab struct {
	testing.TB
	site
	ctx   context.Context
	close func()
	// evaluator, if not nil, runs scripts in another browser than Chromium.
	evaluator func(script string) string
}

// plainHost is a name that the browser resolves to loopback, and yet does not trust as it does localhost.
const plainHost = "lab.test"

// browse starts a browser, and opens the page in a window of some size.
func browse(t testing.TB, s site, width, height int64) tab {
	if testing.Short() {
		t.Skip("-short leaves out the browsers")
	}
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("the browser tests need chromium on the PATH")
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("host-resolver-rules", "MAP "+plainHost+" 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"), chromedp.Flag("no-proxy-server", true), chromedp.Flag("ignore-certificate-errors", strings.HasPrefix(s.address, "https:")),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stop)
	ctx, stop = chromedp.NewContext(ctx)
	t.Cleanup(stop)
	browser := tab{TB: t, site: s, ctx: ctx}
	browser.do()
	return browser.newTab(width, height)
}

// lostConnection matches what the browser itself logs of a socket or a request that a restart of the server cuts off.
var lostConnection = regexp.MustCompile(`WebSocket connection to|Failed to load resource: net::ERR_(CONNECTION_|EMPTY_RESPONSE|INCOMPLETE_CHUNKED)`)

// newTab opens the page in another tab of the same browser, which shares its storage.
func (p tab) newTab(width, height int64) tab {
	ctx, stop := chromedp.NewContext(context.WithoutCancel(p.ctx))
	p.ctx = ctx
	p.do(chromedp.EmulateViewport(width, height))
	console := chromedp.Console(ctx)
	var reading sync.WaitGroup
	reading.Go(func() {
		for message, err := range console {
			if text := fmt.Sprintf("%+v", message); err == nil && !lostConnection.MatchString(text) {
				p.Error("on the console:", text)
			}
		}
	})
	p.close = func() {
		stop()
		reading.Wait()
	}
	p.Cleanup(p.close)
	p.do(chromedp.Navigate(p.address))
	p.awaitFrame()
	return p
}

// awaitFrame waits for a page that has just been loaded to show its board.
func (p tab) awaitFrame() {
	p.Helper()
	p.await(`!!document.querySelector("#generation")?.textContent`, "true")
	p.awaitFit()
}

// loseLab ends the lab, with all that it holds, and leaves only what the browser has kept.
// It restarts the server, and the page then connects again; with no server it reloads the page.
func (p tab) loseLab() {
	p.Helper()
	if p.restart == nil {
		p.do(chromedp.Reload())
		p.awaitFrame()
		return
	}
	before := p.evaluate(`sessionStorage.getItem("lab")`)
	p.restart()
	p.await(`sessionStorage.getItem("lab") === "`+before+`"`, "false")
}

// step runs a part of a test as a subtest, and ends the test if that fails.
func (p tab) step(name string, run func(tab)) {
	hasPassed := p.TB.(*testing.T).Run(name, func(t *testing.T) {
		inner := p
		inner.TB = t
		run(inner)
	})
	if !hasPassed {
		p.FailNow()
	}
}

func (p tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.Fatal(err)
	}
}

// evaluate returns a JavaScript expression's value as text, once any promise has settled.
func (p tab) evaluate(script string) string {
	p.Helper()
	script = "(async () => String(await (" + script + ")))()"
	if p.evaluator != nil {
		return p.evaluator(script)
	}
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
	if err != nil {
		p.Fatal(err)
	}
	return text
}

// await waits up to a minute for a JavaScript expression to have a value.
func (p tab) await(script, want string) {
	p.Helper()
	deadline := time.Now().Add(time.Minute)
	for {
		got := p.evaluate(script)
		if got == want {
			return
		}
		if time.Now().After(deadline) {
			p.Fatalf("%s is %q, want %q", script, got, want)
		}
		time.Sleep(10 * time.Millisecond)
	}
}

// awaitFit waits for a frame of the canvas's present size. Until then, a click would land on the wrong cell.
func (p tab) awaitFit() {
	p.Helper()
	p.await("Math.abs(board.width - board.clientWidth) + Math.abs(board.height - board.clientHeight) < 2", "true")
}

// concludes waits for the latest experiment to end with some words.
func (p tab) concludes(text string) {
	p.Helper()
	p.mentions(".entry:first-child[data-running=false] .lines", text)
}

// shows waits for an element to have exactly some text.
func (p tab) shows(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf("document.querySelector(%q)?.textContent", selector), text)
}

// mentions waits for an element's text to include some words.
func (p tab) mentions(selector, text string) {
	p.Helper()
	p.await(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text), "true")
}

// click waits for each element to stand still, since one that moved after it was measured would be missed.
func (p tab) click(selectors ...string) {
	p.Helper()
	const isStill = `(async place => place() === await new Promise(done => setTimeout(() => done(place()), 25)))(
		() => document.querySelector(%q)?.getBoundingClientRect().y)`
	for _, selector := range selectors {
		p.do(chromedp.WaitEnabled(chromedp.CSS(selector)))
		p.await(fmt.Sprintf(isStill, selector), "true")
		p.do(chromedp.Click(chromedp.CSS(selector)))
	}
}

// enter replaces a field's text, and presses Enter.
func (p tab) enter(selector, text string) {
	p.Helper()
	p.click(selector)
	p.evaluate("document.activeElement.select()")
	p.do(chromedp.KeyEvent(text + "\r"))
}

// onBoard returns the page's position of a cell of the first board, whose cells are 14 pixels.
func (p tab) onBoard(column, row int) (x, y float64) {
	_, _ = fmt.Sscan(p.evaluate("(b => `${b.x + b.width % 14 / 2} ${b.y + b.height % 14 / 2}`)(board.getBoundingClientRect())"), &x, &y)
	return x + float64(14*column+7), y + float64(14*row+7)
}

// sees waits for the canvas's pixels to show some cells in the board's top-left 6x6.
func (p tab) sees(cells string) {
	p.Helper()
	p.await(`[0, 1, 2, 3, 4, 5].map(row => [0, 1, 2, 3, 4, 5].map(column => {
		const [r, g, b] = board.getContext("2d", {willReadFrequently: true}).getImageData(board.width % 14 / 2 + 14 * column + 7, board.height % 14 / 2 + 14 * row + 7, 1, 1).data;
		return "#" + (1 << 24 | r << 16 | g << 8 | b).toString(16).slice(1) === document.getElementById("live-colour").value ? "O" : ".";
	}).join("").replace(/\.+$/, "")).join("/").replace(/\/+$/, "")`, cells)
}
