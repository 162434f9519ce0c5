package web

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

var builtPage = sync.OnceValues(func() (*Page, error) { return BuildPage(context.Background()) })

func pageFor(t testing.TB, o lab.Options) []byte {
	if testing.Short() {
		t.Skip("-short leaves out the single file, which is slow to compress")
	}
	page, err := builtPage()
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if err := page.Write(&file, o); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// fileSite is the page on disk.
func fileSite(t testing.TB, o lab.Options) site {
	path := filepath.Join(t.TempDir(), "life lab.html")
	if err := os.WriteFile(path, pageFor(t, o), 0o600); err != nil {
		t.Fatal(err)
	}
	return site{address: (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()}
}

func TestThePageIsUnderThreeMegabytesGzipped(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(pageFor(t, lab.Options{}))
	if err := w.Close(); err != nil || packed.Len() >= 3e6 {
		t.Error(err, "it is too large")
	}
	t.Log(packed.Len(), "bytes")
}

func TestOnAStaticHostThePageIsTheOnlyRequest(t *testing.T) {
	page := pageFor(t, lab.Options{})
	var requests atomic.Int32
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = w.Write(page)
	}))
	defer host.Close()
	p := browse(t, site{address: strings.Replace(host.URL, "127.0.0.1", plainHost, 1) + "/course/life.html#rle=b2o$2o$bo!"}, 1280, 800)
	p.shows("#population", "5")
	p.await(`document.querySelector("#go use").getBBox().width > 0 && document.querySelector("h1 img").naturalWidth > 0`, "true")
	p.click("[data-panel=experiments]", "#identify-form button")
	p.concludes("settles after")
	if requests.Load() != 1 {
		t.Errorf("there were %d requests", requests.Load())
	}
}

func TestAPageOpensOnWhatItWasBuiltWith(t *testing.T) {
	const name = `</script><!-- "$1" é`
	given, err := pattern.Parse("#N " + name + "\n" + strings.Replace(embeddedRuleFile, "Homemade", "Homemade:P30,20", 1))
	if err != nil {
		t.Fatal(err)
	}
	p := browse(t, fileSite(t, lab.Options{Pattern: given}), 1280, 800)
	p.shows("#title", name)
	p.shows("#population", "4")
	p.shows("#rule", "Homemade")
	p.click("[data-panel=settings]")
	p.await(`document.getElementById("size-field").value`, "30x20")

	highLife, _ := rule.Parse("B36/S23")
	browse(t, fileSite(t, lab.Options{Rule: highLife}), 1280, 800).shows("#rule", "HighLife")
}

// Go does not interrupt a goroutine in a browser, so each engine's long step must let a command through.
func TestALongStepInThePageCanBeStopped(t *testing.T) {
	p := browse(t, fileSite(t, lab.Options{}), 1280, 800)
	p.click("[data-panel=settings]")
	for _, r := range []string{"B34/S34:T500,500", "B34/S34", "R2,C0,M1,S6..12,B7..9,NM:T200,200", "B2/S/C3"} {
		p.evaluate(fmt.Sprintf(`location.hash = new URLSearchParams({rle: "#N %s\nx = 9, y = 5, rule = %[1]s\n2ob3obo$ob2o2b3o$3obob2o$b2ob4o$2o2bob2o!"})`, r))
		p.shows("#title", r)
		p.click("[data-action=setup]")
		p.enter("#generation-field", "10^20")
		p.mentions("#go", "Stop")
		p.click("[data-action=zoomOut]", "#go")
		p.mentions("#go", "Go")
	}
}

func TestTheBoardRunsDuringAnExperiment(t *testing.T) {
	onEachSite(t, 1280, 800, func(p tab) {
		p.click("[data-panel=experiments]")
		p.experiment("census", "10,000,000")
		p.mentions(".entry[data-running=true] .cards", "block")
		p.click("[data-action=setup]", "#go")
		p.await("Number(generation.textContent) > 5 && !!window.running", "true")
		p.click("#cancel")
		p.concludes("Cancelled")
		p.evaluate(`document.querySelector("#densest-form [name=seconds]").value = 1`)
		p.experiment("densest", "30")
		p.concludes("None can have more than")
	})
}

// intercept has the page call a function of the port, in place of sending a worker a command of some name.
func (p tab) intercept(command, replacement string) {
	p.evaluate(fmt.Sprintf(`(post => MessagePort.prototype.postMessage = function (message, ...rest) {
		if (String(message).includes('"do":%q')) (%s)(this); else post.call(this, message, ...rest);
	})(MessagePort.prototype.postMessage)`, command, replacement))
}

func TestThePageOutlivesItsWorkers(t *testing.T) {
	p := browse(t, fileSite(t, lab.Options{}), 1280, 800)
	p.step("an experiment that does not stop is ended", func(p tab) {
		p.intercept("cancel", "() => {}")
		p.click("[data-panel=experiments]")
		p.experiment("census", "10,000,000")
		p.mentions(".entry .cards", "block")
		p.click("#cancel")
		p.concludes("Cancelled")
		p.mentions(".entry .cards", "block")
	})
	p.step("a lab that a fault ends is replaced", func(p tab) {
		p.intercept("zoom", `port => port.postMessage({call: "upload"}, [new MessageChannel().port2])`) // which lacks its file
		p.evaluate(`location.hash = "rle=3o!"`)
		p.shows("#population", "3")
		p.click("[data-action=zoomIn]")
		p.mentions("body", "ended by a bug")
		p.await(`document.body.textContent.includes("ended by a bug")`, "false")
		p.click("[data-action=setup]")
		p.mentions("#title", "Seed")
	})
}
