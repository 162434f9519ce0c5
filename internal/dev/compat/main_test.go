package compat

import (
	"flag"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

const (
	module     = "lifelab.example/life"
	moduleRoot = "../../.."
	// patience bounds every wait. Only a test that is failing waits that long.
	patience = 90 * time.Second
)

var newRelease = flag.String("record", "", "write the record of the release with this `name`, instead of checking")

// program is the path of the binary under test.
var program string

func TestMain(m *testing.M) {
	flag.Parse()
	if recording() {
		err := os.Mkdir(filepath.Join("testdata", *newRelease), 0o755)
		if err != nil {
			log.Fatalf("a record is written only once: %v", err)
		}
	}
	dir, err := os.MkdirTemp("", "life-compat")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)                  //nolint:errcheck // it is only a temporary folder
	program = filepath.Join(dir, "life.exe") // Windows needs the extension, and others do not mind it
	out, err := exec.Command("go", "build", "-buildvcs=false", "-o", program, module+"/cmd/life").CombinedOutput()
	if err != nil {
		log.Panicf("%v\n%s", err, out)
	}
	m.Run()
}

func recording() bool { return *newRelease != "" }

// forEachRelease runs a subtest with each release's folder, or with only the one being recorded.
func forEachRelease(t *testing.T, test func(t *testing.T, release string)) {
	t.Parallel()
	check(t, dependOnSource())
	names := "*"
	if recording() {
		names = *newRelease
	}
	for _, release := range glob(t, "testdata", names) {
		t.Run(filepath.Base(release), func(t *testing.T) { test(t, release) })
	}
}

// dependOnSource lists the module's folders. The cache of go test notes what a running test
// lists, with each file's size and time, so a change to the program makes these tests run again.
var dependOnSource = sync.OnceValue(func() error {
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && path != moduleRoot && strings.ContainsAny(entry.Name()[:1], "._") {
			return filepath.SkipDir
		}
		return nil
	}
	return filepath.WalkDir(moduleRoot, visit)
})

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// glob returns the paths that match, of which there must be some.
func glob(t *testing.T, parts ...string) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(parts...))
	check(t, err)
	if len(paths) == 0 {
		t.Fatalf("nothing matches %s", filepath.Join(parts...))
	}
	return paths
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(content), 0o644))
}

func linesOf(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }

// waitFor polls until a condition holds.
func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for !holds() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
		time.Sleep(10 * time.Millisecond)
	}
}
