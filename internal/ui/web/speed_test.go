package web

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// These benchmarks make the table "page" of dev/bench.

var lifeViewer = flag.String("lifeviewer", "", "also time LifeViewer, whose source is in this `folder`")

// BenchmarkFirstFrame times the single file from the start of its loading until it shows its board, in a new browser.
func BenchmarkFirstFrame(b *testing.B) {
	file := fileSite(b, lab.Options{})
	least := math.Inf(1)
	for b.Loop() {
		p := browse(b, serverSite(b, lab.Options{}), 1280, 800) // which has the browser started, and has no WebAssembly
		p.do(chromedp.Navigate(file.address))
		p.awaitFrame()
		least = min(least, p.number("performance.now()"))
		p.close()
	}
	b.ReportMetric(least, "ms")
}

// BenchmarkTorus times 1000 generations of a soup of 1024x1024 in the single file, from the
// command to the frame, and the answer to a command while it runs at full speed.
func BenchmarkTorus(b *testing.B) {
	const generations = 1000
	cells, err := pattern.Soup{Width: 1024, Height: 1024, Density: 0.5, Seed: 1}.Cells(b.Context())
	torus, _ := rule.Parse("B3/S23:T1024,1024")
	if err != nil {
		b.Fatal(err)
	}
	soup := &pattern.Pattern{Cells: cells, Rule: torus}
	p := browse(b, fileSite(b, lab.Options{Pattern: soup}), 1280, 800)
	var ours, theirs, longestWait float64
	p.click("[data-panel=settings]")
	for b.Loop() {
		ms := p.number(untilChange("generation", fmt.Sprintf(`const field = document.getElementById("generation-field");
			field.value = %d; field.form.requestSubmit()`, generations), fmt.Sprintf(`text.replace(/\D/g, "") === "%d"`, generations)))
		ours = max(ours, generations/ms*1000)
		if *lifeViewer != "" {
			theirs = max(theirs, timeLifeViewer(p, soup, generations, p.evaluate(`population.textContent.replace(/\D/g, "")`)))
		}
		p.click("#reset")
		p.shows("#generation", "0")
	}
	p.evaluate(`(speed.value = 18, speed.dispatchEvent(new Event("input")))`)
	p.click("#go")
	for i := range 20 {
		action := []string{"zoomIn", "zoomOut"}[i%2]
		longestWait = max(longestWait, p.number(untilChange("zoom", `document.querySelector("[data-action=`+action+`]").click()`, "true")))
	}
	b.ReportMetric(ours, "generations/s")
	b.ReportMetric(longestWait, "longest-answer-ms")
	if theirs > 0 {
		b.ReportMetric(theirs, "LifeViewer-generations/s")
		b.ReportMetric(ours/theirs, "times-LifeViewer")
	}
}

// untilChange returns a script that runs some statements, and gives the milliseconds until an element's text changes and meets a condition.
func untilChange(id, statements, condition string) string {
	return fmt.Sprintf(`new Promise(done => { const began = performance.now(), element = document.getElementById(%q);
		new MutationObserver((_, observer) => {
			const text = element.textContent;
			if (%s) { observer.disconnect(); done(performance.now() - began) }
		}).observe(element, {characterData: true, childList: true, subtree: true});
		%s })`, id, condition, statements)
}

func (p tab) number(script string) float64 {
	p.Helper()
	n, err := strconv.ParseFloat(p.evaluate(script), 64)
	if err != nil {
		p.Fatal(err)
	}
	return n
}

// timeLifeViewer returns the generations a second of LifeViewer's JavaScript engine alone, with no history
// and no drawing, in another tab of the same browser. It must end with the given population.
func timeLifeViewer(p tab, soup *pattern.Pattern, generations int, population string) float64 {
	page := new(strings.Builder)
	page.WriteString(`<!doctype html><meta charset="utf-8"><meta name="LifeViewer" content="viewer textarea">`)
	for name := range strings.FieldsSeq("compatibility allocator alias canvasmenu patterns colours box snapshot life hrot random stars waypoint script window keywords help parser keys lvwasmstub lifeview") {
		fmt.Fprintf(page, `<script src="file://%s/js/%s.js"></script>`, *lifeViewer, name)
	}
	page.WriteString(`<div class="viewer"><textarea>`)
	path := filepath.Join(p.TempDir(), "viewer.html")
	err := pattern.Write(page, soup, pattern.RLE)
	page.WriteString(`</textarea><canvas width="560" height="560"></canvas></div>`)
	if err := cmp.Or(err, os.WriteFile(path, []byte(page.String()), 0o600)); err != nil {
		p.Fatal(err)
	}
	ctx, closeTab := chromedp.NewContext(p.ctx)
	defer closeTab()
	p.ctx = ctx
	p.do(chromedp.Navigate("file://" + path))
	p.await("Controller.getView(0)?.engine.population > 0 && !Controller.useWASM", "true")
	ms := p.number(fmt.Sprintf(`(({engine}) => { const began = performance.now();
		for (let i = 0; i < %d; i++) engine.nextGeneration(true);
		return performance.now() - began })(Controller.getView(0))`, generations))
	p.await("Controller.getView(0).engine.population", population)
	return float64(generations) / ms * 1000
}

// BenchmarkThirtySweeps has thirty tabs start the page's usual sweep at once.
func BenchmarkThirtySweeps(b *testing.B) {
	s := serve(b, Options{})
	var allTold, allDone time.Duration
	for b.Loop() {
		var class []*client
		for range 30 {
			class = append(class, dial(b, s, "", true))
		}
		began := time.Now()
		for _, c := range class {
			c.do("experiment", `"kind":"sweep","size":"128","runs":"24",`)
		}
		for _, c := range class {
			c.await("its place", func() bool { return c.outcome.Kind != "" })
		}
		allTold = time.Since(began)
		for _, c := range class {
			c.await("its chart", func() bool { return !c.outcome.Running && len(c.outcome.Points) > 0 })
			_ = c.socket.CloseNow()
		}
		allDone = time.Since(began)
	}
	b.ReportMetric(allTold.Seconds()*1e3, "all-told-ms")
	b.ReportMetric(allDone.Seconds(), "all-done-s")
}
