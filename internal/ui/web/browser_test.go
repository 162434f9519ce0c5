package web

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// A tab is the page in headless Chromium. Anything on its console fails the test.
type tab struct {
	testing.TB
	ctx context.Context
}

// browse starts a server, and opens its page in a window of some size.
func browse(t testing.TB, width, height int64) tab {
	path, err := exec.LookPath("chromium")
	if err != nil {
		t.Skip("the browser tests need chromium on the PATH")
	}
	s := serve(t, Options{})
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, stopAllocator := chromedp.NewExecAllocator(ctx, options...)
	ctx, stopTab := chromedp.NewContext(ctx)
	p := tab{t, ctx}
	p.do(chromedp.EmulateViewport(width, height))
	console := chromedp.Console(ctx)
	consoleRead := make(chan struct{})
	go func() {
		defer close(consoleRead)
		for message, err := range console {
			if err == nil {
				t.Errorf("on the console: %+v", message)
			}
		}
	}()
	t.Cleanup(func() {
		stopTab()
		stopAllocator()
		stop()
		<-consoleRead
	})
	p.do(chromedp.Navigate(s.URL()))
	p.shows("#generation", "0")
	p.awaitFit()
	return p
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
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("(async () => String(await ("+script+")))()", chromedp.EvalAwaitPromise))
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

// concludes waits for an experiment to end with some words.
func (p tab) concludes(text string) {
	p.Helper()
	p.mentions("#outcome-lines", text)
	p.await("running.hidden", "true")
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

func (p tab) click(selectors ...string) {
	p.Helper()
	for _, selector := range selectors {
		p.do(chromedp.WaitEnabled(chromedp.CSS(selector)), chromedp.Click(chromedp.CSS(selector)))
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

func TestInABrowser(t *testing.T) {
	page := browse(t, 1280, 800)
	// Chromium warns of reading a canvas's pixels often, unless that is declared.
	page.evaluate(`board.getContext = (...a) => { const copy = new OffscreenCanvas(board.width, board.height).getContext(...a); copy.drawImage(board, 0, 0); return copy }`)
	for _, step := range []struct {
		name string
		run  func(tab)
	}{
		{"a glider heads south-east and back", stampAGlider}, {"drawing, why and names", drawAndAsk}, {"files and links", openAndShare},
		{"rules and boards", changeTheRule}, {"experiments", runExperiments},
		{"frames and results change only what is new", keepWhatIsUnchanged},
	} {
		if !t.Run(step.name, func(t *testing.T) { step.run(tab{t, page.ctx}) }) {
			return
		}
	}
}

func stampAGlider(p tab) {
	p.click("[data-action=glider]")
	p.do(chromedp.MouseClickXY(p.onBoard(2, 2)))
	p.click("[data-action=draw]")
	p.sees("/..O/...O/.OOO")
	p.click("[data-action=step]", "[data-action=step]")
	p.do(chromedp.KeyEvent("nn"))
	p.sees("//...O/....O/..OOO")
	p.shows("#fate", "Moves by (1, 1) with period 4")
	p.click("#back", "#back", "#back", "#back", "#light-or-dark")
	p.shows("#generation", "0")
	p.sees("/..O/...O/.OOO")
	p.click("#undo")
	p.sees("")
}

func drawAndAsk(p tab) {
	fromX, y := p.onBoard(1, 2)
	toX, _ := p.onBoard(3, 2)
	p.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, fromX, y, chromedp.ButtonLeft, chromedp.ClickCount(1)),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseMoved, toX, y, chromedp.ButtonLeft),
		chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, toX, y, chromedp.ButtonLeft))
	p.sees("//.OOO")
	p.shows("#why", "blinker (period 2), alive with 1 live neighbour: dies of isolation")
	p.click("[data-action=names]")
	p.shows("#why", "1 blinker")
	p.click("[data-action=names]", "#go")
	p.shows("#fate", "Repeats with period 2")
	p.click("#go", "[data-panel=patterns]")
	p.enter("#pattern-search", "pulsar")
	p.awaitFit()
	p.do(chromedp.MouseClickXY(p.onBoard(30, 25)))
	p.shows("#population", "51")
}

func openAndShare(p tab) {
	paste := func(text string) {
		p.evaluate(fmt.Sprintf(`(data => (data.setData("text/plain", %q), document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data, bubbles: true}))))(new DataTransfer())`, text))
	}
	paste("x = 2, y = 1\no?!")
	p.mentions("#message", "the pasted text:2:2")
	p.shows("#population", "51")
	const name = "<img src=x onerror=alert(1)>"
	paste("#N " + name + "\nx = 3, y = 2, rule = B36/S23:P30,20\n3o$o!")
	p.shows("#title", name)
	p.click("[data-panel=file]", "[data-action=link]")
	p.await(`document.getElementById("link-field").value.includes("#rle=")`, "true")
	link := p.evaluate(`document.getElementById("link-field").value`)
	file := filepath.Join(p.TempDir(), "pair.cells")
	if err := os.WriteFile(file, []byte("OO\n"), 0o600); err != nil {
		p.Fatal(err)
	}
	p.do(chromedp.SetUploadFiles(chromedp.CSS("#file-field"), []string{file}))
	p.shows("#population", "2")
	p.do(chromedp.Reload())
	p.shows("#population", "2")
	p.evaluate("sessionStorage.clear()")
	p.do(chromedp.Navigate(strings.Replace(link, "/#", "/?anew#", 1)))
	p.shows("#population", "4")
	p.shows("#rule", "HighLife")
	p.await(`document.getElementById("size-field").value`, "30x20")
}

func changeTheRule(p tab) {
	p.click("[data-panel=rule]", "[aria-label='birth with 6']")
	p.shows("#rule", "Life")
	p.click("#four")
	p.shows("#rule", "B3/S23V")
	p.enter("#rule-field", "B9")
	p.mentions("#rule-form .error", "B9")
	p.click("#eight", "[data-panel=settings]", "[data-edges=wrap]")
	p.enter("#size-field", "10")
	p.do(chromedp.Focus(chromedp.CSS("#density")), chromedp.KeyEvent("D"))
	p.shows("#density-value", "40%")
	p.enter("#seed-field", "12")
	p.shows("#title", "Seed 12")
	p.enter("#generation-field", "10^20")
	p.shows("#generation", "1.000e20")
}

func runExperiments(p tab) {
	p.click("[data-panel=experiments]")
	p.enter("#census-form input", "100")
	p.concludes("100 soups")
	p.click("#outcome .card[title=beehive]")
	p.shows("#population", "6")
	p.click("#identify-form button")
	p.concludes("A strict still life of 6 cells: beehive")
	p.enter("#sweep-form input", "16")
	p.concludes("As the starting density grows")
	p.click("#chart circle:nth-of-type(5)")
	p.shows("#density-value", "20%")
	p.enter("#densest-form input", "40")
	p.click("#cancel")
	p.concludes("Cancelled")
}

func keepWhatIsUnchanged(p tab) {
	p.enter("#census-form input", "10,000,000")
	p.mentions("#outcome-cards", "block")
	p.evaluate(`(window.firstCard = outcome.querySelector(".card"), window.firstNote = firstCard.textContent)`)
	p.await("firstCard.textContent !== firstNote && firstCard.isConnected", "true")
	p.click("#cancel")
	p.concludes("Cancelled")

	p.click("[data-panel=settings]")
	p.enter("#size-field", "200") // large enough to stay active
	p.enter("#seed-field", "12")
	p.shows("#title", "Seed 12")
	p.click("#go")
	p.evaluate(`document.getElementById("size-field").value = "half typed"`)
	p.await("Number(generation.textContent) > 2", "true")
	changesOutsideFooter := p.evaluate(`new Promise(done => { let frames = 0, changes = 0;
		new MutationObserver((records, observer) => {
			changes += records.filter(r => !document.querySelector("footer").contains(r.target)).length;
			if (++frames === 10) { observer.disconnect(); done(changes) }
		}).observe(document.body, {subtree: true, childList: true, characterData: true, attributes: true}) })`)
	if changesOutsideFooter != "0" {
		p.Errorf("ten frames made %s changes outside the footer", changesOutsideFooter)
	}
	p.await(`document.getElementById("size-field").value`, "half typed")
}

// BenchmarkSoupInABrowser counts the new generations that a window of 1920x1080 draws of a 1024x1024 soup.
func BenchmarkSoupInABrowser(b *testing.B) {
	p := browse(b, 1920, 1080)
	p.click("[data-panel=settings]")
	p.enter("#size-field", "1024")
	p.click("#close-panel", "[data-action=setup]")
	// Fitted it is half the size, so it is zoomed to a pixel for each cell.
	p.shows("#zoom", "1:2")
	p.click("[data-action=zoomIn]")
	p.evaluate(`(speed.value = 6, speed.dispatchEvent(new Event("input")))`)
	p.click("#go")
	const framesPerLoop = 20
	for b.Loop() {
		p.evaluate(fmt.Sprintf(`new Promise(done => { let seen = 0;
			new MutationObserver((_, o) => ++seen === %d && done(o.disconnect())).observe(generation, {characterData: true, subtree: true}) })`, framesPerLoop))
	}
	b.ReportMetric(framesPerLoop*float64(b.N)/b.Elapsed().Seconds(), "frames/s")
}
