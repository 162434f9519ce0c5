package web

import (
	"archive/zip"
	"fmt"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

const agingRule = "@RULE Aging\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
const agingPattern = "x = 3, y = 1, rule = Aging\nA.A!\n"

func TestWorkOutlivesTheLabAndTheTab(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.paste(agingRule)
		p.shows("#rule", "Aging")
		p.paste("#N Mine\nx = 3, y = 2, rule = B36/S23:P30,20\n3o$o!")
		p.shows("#title", "Mine")
		p.keys("nnD")
		p.awaitStored("workspaces", "Gen=2")
		p.awaitStored("workspaces", `density\":0.4`)
		p.loseLab()
		if p.restart != nil {
			p.mentions("#message", "your board is back")
		}
		other := p.newTab(1280, 800)
		p.close()
		other.shows("#generation", "2")
		other.shows("#density-value", "40%")
		other.await(`document.getElementById("size-field").value + " " + rule.textContent`, "30x20 HighLife")
		other.keys("0")
		other.shows("#generation", "0")
		other.paste(agingPattern)
		other.shows("#rule", "Aging")
	})
}

func TestTabsAndNamesKeepBoardsApart(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.paste("#N First\n3o!")
		p.awaitStored("boards", "First")
		other := p.newTab(1280, 800)
		other.shows("#title", "First")
		other.paste("#N Second\n4o!")
		other.awaitStored("boards", "Second")
		other.click("[data-panel=file]")
		other.enter("#keep-form input", "<b>Four")
		other.mentions("#named-boards", "<b>Four")
		other.keys("c")
		other.awaitStored("boards", "population 0")
		other.click("#named-boards .row")
		other.shows("#population", "4")
		other.mentions("#message", "Opened <b>Four")
		other.click("#named-boards .delete", "#named-boards .asking")
		other.shows("#named-boards", "")
		other.close()
		p.reload()
		p.loseLab()
		p.shows("#title", "First")
	})
}

// The file is what browsers hold. It is never edited: a new version gets a new one.
func TestVersion1OfTheStoreOpensWhole(t *testing.T) {
	records, err := os.ReadFile("testdata/store-1.json")
	if err != nil {
		t.Fatal(err)
	}
	onEachSite(t, 1280, 800, func(p tab) {
		p.evaluate(`new Promise(done => indexedDB.deleteDatabase("life").onsuccess = () => Object.assign(indexedDB.open("life", 1), {
			onupgradeneeded: ({target: {result: db}}) => Object.entries(` + string(records) + `).forEach(([name, {keyPath, records}]) => {
				const part = db.createObjectStore(name, {keyPath});
				records.forEach(({key, value}) => part.put(value.content ? {...value, content: new TextEncoder().encode(value.content).buffer} : value, key));
			}),
			onsuccess: e => done(e.target.result.close())}))`)
		p = p.newTab(1280, 800)
		p.shows("#title", "Left open")
		p.click("[data-panel=file]", "#named-boards .row")
		p.shows("#population", "5")
		p.click("[data-panel=rule]", "#kept-rules .row")
		p.shows("#rule", "Aging")
		p.click("[data-panel=experiments]")
		p.concludes("It levels off.")
		p.shows(".entry .settings", "B3/S23 · a torus of 16x16 · seed 7")
	})
}

func TestWhatCannotBeKeptIsToldUntilDismissed(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.evaluate(`IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError") }`)
		p.keys("s")
		p.mentions(".loss", "could not be kept: the browser's storage is full")
		p.keys("n")
		p.shows("#generation", "1")
		p.click(".loss button")
		p.await(`document.querySelector(".loss")`, "null")

		call(p, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: `for (const name of ["indexedDB", "localStorage", "sessionStorage"])
			Object.defineProperty(window, name, {get() { throw new DOMException("", "SecurityError") }})`})
		p.reload()
		p.mentions(".loss", "blocks this page's storage")
		p.paste("5o!")
		p.shows("#population", "5")
	})
}

func TestDroppedFiles(t *testing.T) {
	var packed strings.Builder
	archive := zip.NewWriter(&packed)
	for name, content := range map[string]string{"a.rle": "5o!", "b.rle": strings.ReplaceAll(agingPattern, "Aging", "Zipped"), "Zipped.rule": strings.ReplaceAll(agingRule, "Aging", "Zipped")} {
		w, _ := archive.Create(name)
		fmt.Fprint(w, content)
	}
	_ = archive.Close()
	onEachSite(t, 1280, 800, func(p tab) {
		p.step("a pattern waits for its rule", func(p tab) {
			p.drop("a.rle", agingPattern)
			p.mentions("#message", "drop that on the page")
			p.drop("Aging.rule", agingRule)
			p.shows("#population", "2")
			p.click("#palette [aria-label='State 2']")
			p.await(`document.getElementById("state-field").value`, "2")
			p.drop("b.rle", "x = 1, y = 1, rule = Later\nA!", "Later.rule", strings.ReplaceAll(agingRule, "Aging", "Later"))
			p.shows("#rule", "Later")
		})
		p.step("an archive offers a choice, and its rule goes with a link", func(p tab) {
			p.drop("all.zip", packed.String())
			p.enter("#members input", "b.")
			p.shows("#members .row", "b.rle")
			p.click("#members .row")
			p.shows("#rule", "Zipped")
			p.click("[data-action=link]")
			p.await(fmt.Sprintf(`document.getElementById("link-field").value.includes(%q)`, url.QueryEscape("@RULE Zipped")), "true")
			p.keys("n")
			p.await(`document.getElementById("link-field").hidden`, "true")
		})
		p.step("all comments are shown", func(p tab) {
			p.drop("long.rle", strings.Repeat("#C A line.\n", 30)+"#C The last line.\n3o!")
			p.mentions("#about", "The last line.")
			p.mentions("#about", "long.rle")
		})
		p.step("a list is read again in the other order", func(p tab) {
			p.drop("cells.txt", "10,2\n11,2\n12,2\n")
			p.mentions("#about .warning", "--pairs")
			p.click("#reading summary")
			p.evaluate(`document.querySelector("[name=pairs]").value = "row,col"`)
			p.click("#reading button")
			p.await(`document.querySelector("#about .warning")?.textContent.includes("--pairs") ?? false`, "false")
			if file := p.saved("[data-format=rle]"); !strings.Contains(file, "o$o$o!") {
				p.Errorf("the board is %s", file)
			}
		})
	})
}

func TestAReplacedDrawingIsSetAside(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.click("[data-panel=experiments]")
		p.experiment("sweep", "8", "1", "7")
		p.concludes("seed 7")
		p.experiment("spaceship", "c/4d", "4")
		p.concludes("Found one spaceship")
		for i, replace := range []func(){
			func() { p.click(".entry .card") },
			func() { p.click(".chart circle:nth-of-type(5)") },
			func() { p.drop("a.rle", "3o!") },
			func() { p.paste("100") },
			func() { p.paste("file:///life.html#rle=4o%21") },
		} {
			p.paste(fmt.Sprintf("#N Drawing %d\no!", i))
			p.shows("#title", fmt.Sprint("Drawing ", i))
			x, y := p.middleOf("#board")
			p.do(chromedp.MouseClickXY(x+150, y+150))
			p.shows("#population", "2")
			replace()
			p.await(`title.textContent.startsWith("Drawing")`, "false")
			p.mentions("#message", "Undo brings back")
		}
		p.awaitStored("boards", "population 4")
		p.reload()
		p.click("[data-panel=file]")
		for i := range 5 {
			p.mentions("#earlier-boards", fmt.Sprintf("Drawing %d · Life · population 2", i))
		}
	})
}

func TestATabWhoseBoardIsDeletedKeepsItAgain(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.paste("#N First\n3o!")
		p.awaitStored("boards", "First")
		other := p.newTab(1280, 800)
		other.paste("#N Second\n4o!")
		other.awaitStored("boards", "Second")
		other.click("[data-panel=file]", "#earlier-boards summary", "#earlier-boards .delete", "#earlier-boards .asking")
		other.await(`(await `+stored("boards")+`).match(/"time":\d+/g).length`, "2")
		other.await(`JSON.parse(await `+stored("boards")+`).sort((a, b) => b.time - a.time)[0].caption.startsWith("First")`, "true")
		other.close()
		p.reload()
		p.loseLab()
		p.shows("#title", "First")
	})
}

func TestAWaitingPatternLetsOtherRulesBy(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.paste(agingPattern)
		p.mentions("#message", "drop that on the page")
		p.drop("Other.rule", strings.ReplaceAll(agingRule, "Aging", "Other"))
		p.shows("#message", "The board now follows the rule Other")
		p.drop("Aging.rule", agingRule)
		p.shows("#population", "2")
	})
}
