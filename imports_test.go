package life_test

import (
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const module = "lifelab.example/life"

// rows is the table of folders in docs/architecture.md. A folder stands for the packages below it too.
var rows = [][]string{
	{"grid", "internal/base"},
	{"internal/model"},
	{"rule", "pattern"},
	{"internal/engine"},
	{".", "catalog"},
	{"internal/analysis", "identify"},
	{"internal/media", "picture"},
	{"internal/experiment", "census", "sweep", "search"},
	{"internal/backend"},
	{"internal/lab"},
	{"internal/ui"},
	{"cmd", "internal/dev"},
}

// folderOf returns the folder of one of the module's packages.
func folderOf(path string) string {
	return filepath.ToSlash(filepath.Clean("." + strings.TrimPrefix(path, module)))
}

func rowOf(t *testing.T, path string) int {
	t.Helper()
	holds := func(folder string) bool { return strings.HasPrefix(folderOf(path)+"/", folder+"/") }
	row := slices.IndexFunc(rows, func(folders []string) bool { return slices.ContainsFunc(folders, holds) })
	if row < 0 {
		t.Fatalf("%s is in no row of the table of folders", path)
	}
	return row
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	// Looking at each file keeps "go test" from answering out of its cache after one has changed.
	_ = filepath.WalkDir(".", func(path string, entry fs.DirEntry, _ error) error {
		if entry.IsDir() && (path == ".git" || entry.Name() == "node_modules") {
			return fs.SkipDir
		}
		_, err := os.Stat(path)
		return err
	})
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestImportsPointOneWay(t *testing.T) {
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && rowOf(t, imported) > rowOf(t, paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

// They know a kind only through the table in package experiment.
func TestNoKindOfExperimentIsImportedByTheBackendOrTheLab(t *testing.T) {
	const experiment = module + "/internal/experiment/"
	for _, imported := range strings.Fields(goList(t, "-f", `{{join .Imports " "}}`, "./internal/backend/...", "./internal/lab/...", "./internal/ui/web")) {
		if strings.HasPrefix(imported, experiment) && imported != experiment+"job" {
			t.Errorf("one of them imports %s", imported)
		}
	}
}

func TestThePublicPackagesAreLight(t *testing.T) {
	check := func(packages []string, allowed ...string) {
		for _, needed := range strings.Fields(goList(t, append([]string{"-deps", "-f", "{{with .Module}}{{.Path}}{{end}}"}, packages...)...)) {
			if !slices.Contains(append(allowed, module, "golang.org/x/sys", "golang.org/x/text"), needed) {
				t.Errorf("%v need %s", packages, needed)
			}
		}
	}
	check([]string{".", "./pattern", "./rule", "./grid", "./identify", "./catalog"})
	check([]string{"./picture", "./census", "./sweep", "./search"}, "golang.org/x/image", "golang.org/x/sync", "golang.org/x/tools", "github.com/dustin/go-humanize")
}
