package web

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/andybalholm/brotli"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/session"
)

const (
	internal      = "lifelab.example/life/internal/"
	workerPackage = internal + "ui/web/worker"
)

// inlined lists the packages that have the inner loops. The others are compiled without inlining, which makes the page smaller.
var inlined = []string{
	"runtime", "internal/...", "sync/...", "math/bits", "math/rand/v2", "encoding/binary",
	internal + "base/...", internal + "model/quad", internal + "model/geometry", internal + "engine/...", internal + "analysis/objects",
	internal + "analysis/settle", internal + "analysis/window", internal + "experiment/search/rows",
	internal + "experiment/sat/cdcl", internal + "experiment/search/beam", internal + "experiment/search/wastage", internal + "lab/protocol",
}

// A Page is the lab as one file, which needs no server.
type Page struct {
	wasm     []byte // the worker, compressed
	runtime  []byte // the script that runs it
	licences []byte // of all that it holds
}

// BuildPage compiles the worker. It needs the go command, and must run within this module.
func BuildPage(ctx context.Context) (*Page, error) {
	folder, err := os.MkdirTemp("", "life-page")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder) //nolint:errcheck // it is temporary
	output := filepath.Join(folder, "worker.wasm")
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "-gcflags=all=-l"}
	for _, packages := range inlined {
		build = append(build, "-gcflags="+packages+"=")
	}
	if _, err := runGo(ctx, append(build, workerPackage)...); err != nil {
		return nil, err
	}
	goRoot, err := runGo(ctx, "env", "GOROOT")
	if err != nil {
		return nil, err
	}
	var p Page
	if p.wasm, err = compressed(output); err != nil {
		return nil, err
	}
	if p.runtime, err = os.ReadFile(filepath.Join(goRoot, "lib", "wasm", "wasm_exec.js")); err != nil {
		return nil, err
	}
	p.licences, err = licences(ctx, goRoot)
	return &p, err
}

// runGo runs the go command for a browser, and returns what it prints.
func runGo(ctx context.Context, args ...string) (string, error) {
	var complaint strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	command.Stderr = &complaint
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("the page is built by the go command, in life's source folder, and that failed: %w\n%s", err, &complaint)
	}
	return strings.TrimSpace(string(out)), nil
}

// compressed returns a file in Brotli, which is a quarter smaller than gzip here. It takes about half a minute.
func compressed(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w := brotli.NewWriterOptions(&packed, brotli.WriterOptions{Quality: 10, LGWin: 24})
	_, _ = w.Write(content) // a buffer takes all
	err = w.Close()
	return packed.Bytes(), err
}

// licences returns those of the page's libraries, of Go, and of each module in the worker.
func licences(ctx context.Context, goRoot string) ([]byte, error) {
	modules, err := runGo(ctx, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Dir}}{{end}}{{end}}", workerPackage)
	if err != nil {
		return nil, err
	}
	all := []byte(staticFile("notices.txt"))
	for _, folder := range slices.Compact(slices.Sorted(strings.SplitSeq(modules+"\n"+goRoot, "\n"))) {
		if text, err := os.ReadFile(filepath.Join(folder, "LICENSE")); err == nil {
			all = fmt.Appendf(all, "\n======== %s: LICENSE\n\n%s", filepath.Base(folder), text)
		}
	}
	return all, nil
}

// pagePolicy has the browser refuse every request. It takes the hash of the script.
const pagePolicy = "default-src 'none'; script-src 'sha256-%s' 'wasm-unsafe-eval'; worker-src blob:; style-src 'unsafe-inline'; img-src data: blob:; base-uri 'none'; form-action 'none'"

var stylesheet = regexp.MustCompile(`<link rel="stylesheet" href="([^"]+)">`)

// Write writes the server's page with every file inside it, for a lab that opens as the options say.
func (p *Page) Write(w io.Writer, o lab.Options) error {
	start, err := session.EncodeStart(o)
	if err != nil {
		return err
	}
	encode := base64.StdEncoding.EncodeToString
	icon := `"data:image/svg+xml;base64,` + encode([]byte(staticFile("icon.svg"))) + `"`
	script := staticFile("brotli.js") + strings.NewReplacer(`"icon.svg"`, icon, "icons.svg#", "#icon-").Replace(staticFile("app.js"))
	icons := strings.NewReplacer(` id="`, ` id="icon-`, "<svg ", `<svg style="display: none" `).Replace(staticFile("icons.svg"))
	hash := sha256.Sum256([]byte(script))
	data := func(id string, content []byte) string {
		return `<script type="text/plain" id="` + id + `">` + encode(content) + "</script>\n"
	}
	page := stylesheet.ReplaceAllStringFunc(staticFile("index.html"), func(link string) string {
		return "<style>" + staticFile(stylesheet.FindStringSubmatch(link)[1]) + "</style>"
	})
	_, err = strings.NewReplacer(
		`<base href="/">`, `<meta http-equiv="Content-Security-Policy" content="`+fmt.Sprintf(pagePolicy, encode(hash[:]))+`">`,
		`"icon.svg"`, icon,
		`<script type="module" src="app.js"></script>`, data("lab-start", start)+data("lab-runtime", p.runtime)+data("lab-wasm", p.wasm)+`<script type="module">`+script+"</script>",
		"</body>", icons+"</body>\n<!-- This page includes the following software.\n"+strings.ReplaceAll(string(p.licences), "-->", "- ->")+"-->",
	).WriteString(w, page)
	return err
}

func staticFile(name string) string {
	content, _ := static.ReadFile("static/" + name) // it is embedded
	return string(content)
}
