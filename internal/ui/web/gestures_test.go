package web

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// call sends the browser a command of its debugging protocol.
func call[P, R any](p tab, command cdp.Command[P, R], params P) {
	p.Helper()
	if _, err := chromedp.Call(p.ctx, command, params); err != nil {
		p.Fatal(err)
	}
}

// keys types some characters, or the keys of package kb.
func (p tab) keys(keys string) {
	p.Helper()
	p.do(chromedp.KeyEvent(keys))
}

// paste pastes a text on the page.
func (p tab) paste(text string) {
	p.Helper()
	p.evaluate(fmt.Sprintf(`(data => (data.setData("text/plain", %q), document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData: data, bubbles: true}))))(new DataTransfer())`, text))
}

// control presses a letter with Ctrl. The browser also carries out the given editing commands, as it does for a real key.
func (p tab) control(letter string, commands ...string) {
	p.Helper()
	for _, kind := range []input.DispatchKeyEventType{input.DispatchKeyEventTypeKeyDown, input.DispatchKeyEventTypeKeyUp} {
		call(p, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: letter, Modifiers: 2, Commands: commands})
		commands = nil
	}
}

// drop drops files on the page. Each is given by its name and then its content.
func (p tab) drop(namesAndContents ...string) {
	p.Helper()
	files := ""
	for i := 0; i < len(namesAndContents); i += 2 {
		content, _ := json.Marshal([]byte(namesAndContents[i+1]))
		files += fmt.Sprintf(`data.items.add(new File([Uint8Array.from(atob(%s), c => c.charCodeAt(0))], %q));`, content, namesAndContents[i])
	}
	p.evaluate(`(data => {` + files + `board.dispatchEvent(new DragEvent("drop", {dataTransfer: data, bubbles: true, cancelable: true})) })(new DataTransfer())`)
}

// touch puts fingers down, moves them through the further places, and lifts them. A place has an x and a y for each finger.
func (p tab) touch(places ...[]float64) {
	p.Helper()
	kind := input.DispatchTouchEventTypeTouchStart
	for _, place := range places {
		var fingers []*input.TouchPoint
		for i := 0; i < len(place); i += 2 {
			fingers = append(fingers, &input.TouchPoint{X: place[i], Y: place[i+1], ID: new(float64(i))})
		}
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: fingers})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
}

// middleOf scrolls an element into view, and returns its middle.
func (p tab) middleOf(selector string) (x, y float64) {
	p.Helper()
	_, _ = fmt.Sscan(p.evaluate(fmt.Sprintf("(e => (e.scrollIntoView({block: 'center'}), b = e.getBoundingClientRect(), `${b.x + b.width / 2} ${b.y + b.height / 2}`))(document.querySelector(%q))", selector)), &x, &y)
	return x, y
}

func (p tab) reload() {
	p.Helper()
	p.do(chromedp.Reload())
	p.awaitFrame()
}

// saved clicks a button, and returns the text of the file that it downloads.
func (p tab) saved(selector string) string {
	p.Helper()
	p.evaluate(`(window.savedFile = null, HTMLAnchorElement.prototype.click = () => {}, URL.createObjectURL = file => (window.savedFile = file, ""))`)
	p.click(selector)
	p.await("savedFile !== null", "true")
	return p.evaluate("savedFile.text()")
}

// stored is a script for the JSON of all that is in a part of the browser's store.
func stored(part string) string {
	return fmt.Sprintf(`new Promise(done => indexedDB.open("life").onsuccess = ({target: {result: db}}) =>
		db.transaction(%q).objectStore(%[1]q).getAll().onsuccess = e => (db.close(), done(JSON.stringify(e.target.result))))`, part)
}

// awaitStored waits for a part of the browser's store to hold some words.
func (p tab) awaitStored(part, text string) {
	p.Helper()
	p.await(fmt.Sprintf("(await %s).includes(%q)", stored(part), text), "true")
}

// isAccessible fails the test for each serious or critical fault that axe-core finds in what is shown.
func (p tab) isAccessible(what string) {
	p.Helper()
	axe, err := os.ReadFile("_client/node_modules/axe-core/axe.min.js")
	if err != nil {
		p.Skip("this needs axe-core, which 'npm ci' installs in _client")
	}
	if p.evaluate("typeof axe") == "undefined" {
		p.evaluate("(function() {" + string(axe) + "\n}).call(window)")
	}
	faults := p.evaluate(`axe.run({preload: false, resultTypes: ["violations"]}).then(({violations}) => violations.filter(v => ["serious", "critical"].includes(v.impact))
		.map(v => v.id + ": " + v.nodes.slice(0, 3).map(n => n.target + " " + n.failureSummary)).join("\n"))`)
	if faults != "" {
		p.Errorf("%s: %s", what, faults)
	}
}

// experiment fills the first fields of a form in the open panel, and starts it.
func (p tab) experiment(kind string, values ...string) {
	p.Helper()
	p.click("[data-kind=" + kind + "]")
	for i, value := range values {
		p.evaluate(fmt.Sprintf("document.getElementById(%q).elements[%d].value = %q", kind+"-form", i, value))
	}
	p.click("#" + kind + "-form button")
}
