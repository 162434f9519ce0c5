package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"lifelab.example/life/internal/lab"
)

func TestInABrowser(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		// Chromium warns of reading a canvas's pixels often, unless that is declared.
		p.evaluate(`board.getContext = (...a) => { const copy = new OffscreenCanvas(board.width, board.height).getContext(...a); copy.drawImage(board, 0, 0); return copy }`)
		p.step("a glider heads south-east and back", stampAGlider)
		p.step("drawing, why and names", drawAndAsk)
		p.step("files and links", openAndShare)
		p.step("rules and boards", changeTheRule)
		p.step("experiments", runExperiments)
		p.step("frames and results change only what is new", keepWhatIsUnchanged)
	})
}

func TestASecondTabAndALostLab(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		other := p.newTab(800, 600)
		other.click("[data-action=setup]")
		other.await("population.textContent > '0'", "true")
		other.close()
		p.loseLab()
		p.click("[data-action=setup]", "[data-action=step]")
		p.shows("#generation", "1")
	})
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
	p.paste("x = 2, y = 1\no?!")
	p.mentions("#message", "the pasted text:2:2")
	p.shows("#population", "51")
	const name = "<img src=x onerror=alert(1)>"
	p.paste("#N " + name + "\nx = 3, y = 2, rule = B36/S23:P30,20\n3o$o!")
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
	if p.restart != nil {
		p.do(chromedp.Reload())
		p.shows("#population", "2")
	}
	p.evaluate("sessionStorage.clear()")
	p.do(chromedp.Navigate(strings.Replace(link, "#", "?anew#", 1)))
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
	p.experiment("census", "100")
	p.concludes("100 soups")
	p.click(".entry .card[title=beehive]")
	p.shows("#population", "6")
	p.experiment("identify")
	p.concludes("A strict still life of 6 cells: beehive")
	p.experiment("sweep", "16")
	p.concludes("As the starting density grows")
	p.click(".chart circle:nth-of-type(5)")
	p.shows("#density-value", "20%")
	p.experiment("densest", "40")
	p.click("#cancel")
	p.concludes("Cancelled")
}

func keepWhatIsUnchanged(p tab) {
	p.experiment("census", "10,000,000")
	p.mentions(".entry[data-running=true] .cards", "block")
	p.evaluate(`(window.firstCard = notebook.querySelector(".card"), window.firstNote = firstCard.textContent)`)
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
	p := browse(b, serverSite(b, lab.Options{}), 1920, 1080)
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
