package web

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"lifelab.example/life/internal/experiment/sat"
)

// TestMain stands in for life when a search starts a copy of the program as its solver.
func TestMain(m *testing.M) {
	if args, n := os.Args[1:], len(sat.ServeCommand); len(args) > n && slices.Equal(args[:n], sat.ServeCommand) {
		os.Exit(sat.Serve(args[n:]))
	}
	m.Run()
}

func TestTheNotebook(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.click("[data-panel=experiments]")
		p.step("identify names the torus, and offers the plane", identifyOnATorus)
		p.step("sweeps share a chart, and are saved", compareSweeps)
		p.step("only a click on a point sets it up", pickAPoint)
		p.step("a census is filtered", filterACensus)
		p.step("searches", findPatterns)
		p.step("an output is checked", checkAnOutput)
		p.step("results outlive the lab", func(p tab) {
			count := p.evaluate("notebook.children.length")
			p.awaitStored("results", "life check")
			p.loseLab()
			other := p.newTab(1280, 800)
			other.click("[data-panel=experiments]")
			other.await("notebook.children.length", count)
			other.isAccessible("the notebook")
		})
	})
}

func identifyOnATorus(p tab) {
	p.paste("x = 7, y = 3, rule = B3/S23:T40,30\nbo$3bo$2o2b3o!")
	p.shows("#population", "7")
	p.experiment("identify")
	p.concludes("on a torus of 40x30, under Life")
	p.click("[data-action=clear]")
	p.mentions(".entry .outdated", "earlier board")
	p.click(".entry .plane")
	p.concludes("5206 generations")
}

func compareSweeps(p tab) {
	p.experiment("sweep", "16", "4", "7")
	p.concludes("seed 7")
	p.shows(".entry .command", "life sweep --rule B3/S23 --size 16 --runs 4 --seed 7")
	p.experiment("sweep", "12", "4", "8")
	p.concludes("seed 8")
	p.click(".sharing summary", ".sharing input")
	p.await(`document.querySelector(".chart").querySelectorAll(".bars").length`, "2")
	for format, wanted := range map[string][]string{
		"csv": {"stderr", "T16,16", "T12,12"}, "picture": {"<svg xmlns=", "standard error", "seed 7"}, "page": {"<svg", "Standard error", "--seed 7", "--seed 8"},
	} {
		file := p.saved("[data-save=" + format + "]")
		for _, part := range wanted {
			if !strings.Contains(file, part) {
				p.Errorf("the %s lacks %q: %.300s", format, part, file)
			}
		}
	}
}

func pickAPoint(p tab) {
	p.click(".chart circle:nth-of-type(5)")
	p.mentions("#title", "Seed")
	p.click("#undo")
	p.shows("#population", "7")
	x, y := p.middleOf(".chart circle:nth-of-type(5)")
	p.do(chromedp.MouseClickXY(x, y, chromedp.ButtonRight))
	p.touch([]float64{x, y}, []float64{x, y - 30}, []float64{x, y - 60})
	// A click would miss while the panel is still gliding.
	p.await(`new Promise(done => (at => setTimeout(() => done(at === notebook.getBoundingClientRect().y), 300))(notebook.getBoundingClientRect().y))`, "true")
	p.click("#step")
	p.shows("#generation", "1")
	p.shows("#population", "8")
}

func filterACensus(p tab) {
	p.experiment("census", "200", "k_test")
	p.concludes("200 soups from the seed k_test")
	p.evaluate(`(e => (e.value = "spaceship", e.dispatchEvent(new Event("change"))))(document.querySelector(".filter select"))`)
	p.mentions(".entry .card", "glider")
	p.mentions(".entry .card", "spaceship, period 4")
	if picture := p.saved("[data-save=picture]"); !strings.Contains(picture, "beehive") {
		p.Errorf("the picture is %.300s", picture)
	}
}

func findPatterns(p tab) {
	p.experiment("spaceship", "c/4d", "4")
	p.concludes("Found one spaceship")
	p.click(".entry .card")
	p.shows("#title", "glider")
	p.experiment("parent")
	p.concludes("Found one parent")
	p.experiment("ship-search", "c/3")
	p.concludes("Found 1 spaceship at c/3")
	p.experiment("oscillator", "3", "4")
	p.concludes("There is no oscillator with period 3 in 4x4")
	p.experiment("oscillator", "7", "11")
	p.await("!!window.cancel", "true")
	p.experiment("gun")
	p.mentions("#gun-form .error", "cancel it first")
	p.click("#cancel")
	p.concludes("Cancelled")
	p.shows("#gun-form .error", "")
	p.experiment("oscillator", "7", "11", "1")
	p.concludes("Time ran out")
	p.experiment("densest", "60", "1")
	p.concludes("Time ran out")
	p.await(`parseInt(document.querySelector(".entry .card small").textContent.replace(",", "")) >= 1600`, "true")
}

func checkAnOutput(p tab) {
	const across, down = ".....\n.....\n.OOO.\n.....\n.....\n\n", ".....\n..O..\n..O..\n..O..\n.....\n\n"
	p.experiment("check", across+down+strings.Replace(across, ".OOO.", ".OO..", 1))
	p.concludes("Generation 2 has 1 cell wrong")
	p.concludes("count from 0")
	p.mentions(".entry .cards", "Expected")
}

func TestAnExperimentGoesOnAfterAReloadOrARestart(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.click("[data-panel=experiments]")
		p.experiment("census", "10,000,000", "k_long")
		p.awaitStored("results", "k_long")
		for _, interrupt := range []func(){p.reload, p.loseLab} {
			interrupt()
			p.await("window.cancel?.checkVisibility()", "true")
		}
		p.click("#cancel")
		p.concludes("Cancelled")
		p.await("notebook.children.length", "1")
	})
}

func TestAResultKeepsItsRule(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.paste(agingPattern + agingRule)
		p.shows("#rule", "Aging")
		p.click("[data-panel=experiments]")
		p.experiment("sweep", "8", "1", "7")
		p.concludes("seed 7")
		p.shows(".entry .command", "life sweep --rule Aging --size 8 --runs 1 --seed 7 --rules-dir .")
		if file := p.saved("[data-save=rule]"); file != agingRule {
			p.Errorf("the rule's file is %q", file)
		}
		p.paste("#N Plain\n3o!")
		p.shows("#title", "Plain")
		p.paste(strings.Replace(agingRule, "n_states:3", "n_states:4", 1))
		p.shows("#rule", "Aging")
		p.click(".chart circle:nth-of-type(5)")
		p.mentions("#title", "Seed")
		p.await(`document.getElementById("state-field").max`, "2")
	})
}

func TestAResultKnowsItsBoardAndItsChartAfterAReload(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.click("[data-panel=experiments]")
		for _, seed := range []string{"7", "8"} {
			p.experiment("sweep", "8", "2", seed)
			p.concludes("seed " + seed)
		}
		p.click(".sharing summary", ".sharing input")
		p.paste("#N Mine\nx = 3, y = 3, rule = B3/S23:T12,8\nbo$2bo$3o!")
		p.shows("#title", "Mine")
		p.experiment("identify")
		p.concludes("on a torus")
		const outdated = `[...notebook.children].map(entry => !!entry.querySelector(".outdated"))`
		p.await(outdated, "false,false,false") // that note would move the button
		p.click(".entry .plane")
		p.mentions(".entry:first-child[data-running=false] .settings", "open plane")
		p.await(outdated, "false,true,false,false")
		p.await(`(await `+stored("results")+`).includes('"running":true')`, "false")
		p.reload()
		p.click("[data-panel=experiments]")
		p.await(outdated, "false,true,false,false")
		p.await(`document.querySelector(".sharing input").checked`, "true")
	})
}
