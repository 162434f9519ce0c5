package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func TestTheClipboardOnPlainHTTP(t *testing.T) {
	s, _ := serveAt(t, "127.0.0.1:0", Options{Token: "secret"})
	p := browse(t, site{address: strings.Replace(s.URL(), "127.0.0.1", plainHost, 1)}, 1280, 800)
	p.await("isSecureContext", "false")
	copyAndPaste(p)
}

func TestACopyIsPastedAsAPatch(t *testing.T) { onEachSite(t, 1280, 800, copyAndPaste) }

func copyAndPaste(p tab) {
	p.keys("2" + kb.Enter + kb.Enter + "A")
	p.await("selection.hidden", "false")
	p.evaluate(`getSelection().selectAllChildren(document.querySelector("footer"))`)
	p.evaluate(`(addEventListener("copy", () => window.isCopied = true), navigator.clipboard && (write => navigator.clipboard.writeText = text => write(text).then(() => window.isCopied = true))(navigator.clipboard.writeText.bind(navigator.clipboard)))`)
	p.control("c", "copy")
	p.shows("#message", "Copied 5 cells")
	p.await("window.isCopied", "true")
	p.awaitStored("boards", "population 5")
	other := p.newTab(1280, 800)
	other.shows("#population", "5")
	other.control("v", "paste")
	other.await("hand.hidden", "false")
	other.keys(strings.Repeat(kb.ArrowRight, 6) + kb.Enter)
	other.shows("#population", "10")
	other.keys("Axm")
	other.shows("#population", "0")
	other.click("#paste")
	other.await("hand.hidden", "false")
}

func TestWithTheKeyboardAlone(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.do(chromedp.MouseEvent("mouseMoved", 300, 300))
		p.mentions("#why", "dead")
		p.keys(kb.Enter)
		p.shows("#population", "1")
		p.mentions("#why", "alive") // so it was the cell under the mouse
		for i, focused := range []string{"[data-action=glider]", "#speed"} {
			p.do(chromedp.Focus(chromedp.CSS(focused)))
			p.keys([]string{kb.Enter, "2"}[i] + strings.Repeat(kb.ArrowRight, 5) + kb.Enter)
			p.shows("#population", fmt.Sprint(6+5*i))
		}
		p.shows("#speed-value", "20 gen/s")
		p.keys("v" + kb.Enter + kb.ArrowUp + "v" + kb.ArrowLeft + kb.Enter + kb.ArrowDown + kb.ArrowDown + kb.ArrowRight + kb.ArrowRight + kb.Enter + kb.Delete)
		p.shows("#population", "6")
		for typed, name := range map[string]string{"LWSS": "Lightweight spaceship", "koks": "Kok's galaxy"} {
			p.keys("p")
			p.await("document.activeElement.id", "pattern-search")
			p.enter("#pattern-search", typed)
			p.shows("#held", name)
		}
	})
}

func TestOnAPhone(t *testing.T) {
	for _, size := range [][2]int64{{390, 664}, {664, 390}} {
		t.Run(fmt.Sprintf("%dx%d", size[0], size[1]), func(t *testing.T) { onEachSite(t, size[0], size[1], useAPhone) })
	}
}

func useAPhone(p tab) {
	call(p, emulation.SetTouchEmulationEnabled, emulation.SetTouchEmulationEnabledParams{Enabled: true})
	p.awaitFit()
	allInReach := func() {
		p.Helper()
		p.await(`[...document.querySelectorAll("header button, header input, #tools button, #bars button")].filter(e => e.checkVisibility()).filter(e => {
			const b = e.getBoundingClientRect(), c = board.getBoundingClientRect();
			return !e.contains(document.elementFromPoint(b.x + b.width / 2, b.y + b.height / 2)) || b.right > c.left && b.left < c.right && b.bottom > c.top && b.top < c.bottom;
		}).map(e => e.outerHTML)`, "")
		p.await("Math.min(board.clientWidth, board.clientHeight) > 280 && tools.checkVisibility()", "true")
	}
	x, y := p.middleOf("#board")
	p.touch([]float64{x, y}, []float64{x + 14, y}, []float64{x + 28, y})
	p.shows("#population", "3")
	p.await("rule.checkVisibility()", "true")
	p.click("[data-action=ask]")
	p.touch([]float64{x, y})
	p.mentions("#why", "dies of isolation")
	p.await("why.scrollHeight <= why.clientHeight + 1", "true")
	p.click("[data-action=glider]")
	p.await("hand.hidden", "false")
	allInReach()
	p.click("[data-action=draw]")
	p.touch([]float64{x - 20, y, x + 20, y}, []float64{x - 30, y, x + 30, y}, []float64{x - 42, y, x + 42, y})
	p.shows("#zoom", "24:1")
	p.shows("#population", "3")
	p.click("[data-panel=patterns]")
	p.await("Math.min(board.clientWidth, board.clientHeight) > 150", "true")
}

func TestAnErrorGoesOnceItIsMended(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.click("[data-panel=settings]")
		p.enter("#seed-field", "soon")
		p.mentions("#seed-form .error", "not a seed")
		p.click("#setup")
		p.shows("#seed-form .error", "")
		p.click("[data-panel=rule]")
		p.enter("#rule-field", "B9")
		p.mentions("#rule-form .error", "B9")
		p.click("#four")
		p.shows("#rule-form .error", "")
	})
}

func TestHelpTeachesAndAllIsAccessible(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.drop("a.rle", "#C A comment.\nx = 3, y = 1, rule = /2/3\nABA!")
		p.shows("#population", "3")
		for range 2 {
			for _, panel := range []string{"patterns", "rule", "settings", "experiments", "file"} {
				p.click("[data-panel=" + panel + "]")
				p.isAccessible(panel)
			}
			p.click("[data-action=help]")
			p.isAccessible("the help")
			p.click("#questions button")
			p.shows("#title", "R-pentomino")
			p.click("#light-or-dark")
		}
	})
}
