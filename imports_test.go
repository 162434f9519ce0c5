package life_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const module = "lifelab.example/life"

// layers is the table of docs/architecture.md.
var layers = []string{
	"grid budget gang oracle atomicfile chart job",
	"quad law text notation",
	"rulefile kernel",
	"rule engine",
	"pattern engine/dense engine/tile engine/general engine/hash",
	". catalog render ash",
	"identify export",
	"census sweep sat search/beam search/wastage",
	"search lab",
	"store cluster",
	"classroom tui web conformance",
	"bench dev/compat",
	"cli",
	"cmd/life",
}

func goList(t *testing.T, args ...string) string {
	t.Helper()
	out, err := exec.Command("go", append([]string{"list"}, args...)...).Output()
	if err != nil {
		t.Fatal(err)
	}
	return string(out)
}

func TestImportsPointOneWay(t *testing.T) {
	layerOf := func(path string) int {
		name := strings.NewReplacer(module+"/internal/", "", module+"/", "", module, ".").Replace(path)
		layer := slices.IndexFunc(layers, func(names string) bool { return slices.Contains(strings.Fields(names), name) })
		if layer < 0 {
			t.Fatalf("%s is in no layer", path)
		}
		return layer
	}
	for line := range strings.Lines(goList(t, "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		paths := strings.Fields(line)
		for _, imported := range paths[1:] {
			if strings.HasPrefix(imported, module) && layerOf(imported) >= layerOf(paths[0]) {
				t.Errorf("%s imports %s", paths[0], imported)
			}
		}
	}
}

func TestThePublicPackagesAreLight(t *testing.T) {
	for _, needed := range strings.Fields(goList(t, "-deps", "-f", "{{with .Module}}{{.Path}}{{end}}", ".", "./pattern", "./rule", "./grid", "./identify")) {
		if needed != module && needed != "golang.org/x/sys" {
			t.Errorf("they need %s", needed)
		}
	}
}
