package conformance

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// flatPattern matches the files that hold patterns in two dimensions.
var flatPattern = regexp.MustCompile(`\.(rle|mc|mcl|lif)(\.gz)?$|\.zip$`)

func filesBelow(t *testing.T, folder string, name *regexp.Regexp) (rows []row) {
	t.Helper()
	err := filepath.WalkDir(folder, func(path string, _ fs.DirEntry, err error) error {
		if name.MatchString(path) {
			rows = append(rows, row{"file": path})
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return rows
}

// Every pattern that comes with the installed Golly opens, and has the same cells as there a few generations later.
func TestGollyCollection(t *testing.T) {
	data := gollyData(t)
	rows := filesBelow(t, filepath.Join(data, "Patterns"), flatPattern)
	if len(rows) < 300 {
		t.Fatalf("found only %d patterns", len(rows))
	}
	eachRow(t, rows, func(t *testing.T, r row) {
		t.Run(filepath.Base(r["file"]), func(t *testing.T) {
			if rules := filepath.Join(data, "Rules"); strings.HasSuffix(r["file"], ".zip") {
				checkArchive(t, r["file"], rules)
			} else {
				checkAgainstGolly(t, r["file"], rules)
			}
		})
	})
}

// checkArchive checks each pattern in a zip, which bgolly cannot open.
func checkArchive(t *testing.T, archive, rules string) {
	folder := t.TempDir()
	unzip(t, archive, folder)
	inside := filesBelow(t, folder, flatPattern)
	if _, err := (pattern.Loader{Rules: rule.Library{os.DirFS(rules)}}).Open(t.Context(), archive); err != nil && len(inside) == 1 {
		t.Error(err)
	}
	if own := filesBelow(t, folder, regexp.MustCompile(`\.rule$`)); own != nil {
		rules = filepath.Dir(own[0]["file"])
		table, err := os.ReadFile(own[0]["file"])
		if err != nil {
			t.Fatal(err)
		}
		// Flow6's table leaves out equals signs, without which bgolly 5 refuses it.
		mended := regexp.MustCompile(`(?m)^(var \w+)\{`).ReplaceAllString(string(table), "$1={")
		writeFile(t, rules, filepath.Base(own[0]["file"]), mended)
	}
	for _, r := range inside {
		checkAgainstGolly(t, r["file"], rules)
	}
}

func checkAgainstGolly(t *testing.T, file, rules string) {
	const generations = 6
	p, err := pattern.Loader{Rules: rule.Library{os.DirFS(rules)}}.Open(t.Context(), file)
	if err != nil {
		t.Fatal(err)
	}
	if l := law.Of(p.Rule); l.Source != nil { // bgolly needs it in a file of its own
		rules = t.TempDir()
		writeFile(t, rules, l.Spelling+".rule", strings.Join(l.Source, "\n")+"\n")
	}
	p.Cells = p.Cells.Clip(p.Rule.Grid())
	ours := stepHere(t, p, generations)
	algorithm, out := algorithmFor(p.Rule, rules), "out.rle"
	if hasMacrocell(algorithm) {
		out = "out.mc"
	}
	theirs := stepInGolly(t, file, out, ours.Generation.Int64(), rules, "-a", algorithm, "-i", "2", "-q", "-q")
	if !sameCells(atOrigin(ours.Cells), atOrigin(theirs.Cells)) {
		t.Errorf("%s: Golly has %v cells in %v; we have %v in %v", file, theirs.Cells.Population(), theirs.Cells.Bounds(), ours.Cells.Population(), ours.Cells.Bounds())
	}
}

// algorithmFor returns Golly's algorithm for a rule, given its folder of rule files.
func algorithmFor(r *rule.Rule, rules string) string {
	l := law.Of(r)
	_, err := os.Stat(filepath.Join(rules, l.Spelling+".rule"))
	_, isRanged := l.Kind.(*law.Ranged)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return "RuleLoader"
	case l.HasArrows():
		return "JvN"
	case l.Plain != nil:
		return "Super"
	case isRanged:
		return "Larger than Life"
	case l.States > 2:
		return "Generations"
	case l.HasB0():
		return "QuickLife"
	}
	return "HashLife"
}
