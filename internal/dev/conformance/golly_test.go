package conformance

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// gollyData returns the folder that holds Golly's Patterns and Rules.
func gollyData(t *testing.T) string {
	t.Helper()
	corpus(t, "")
	folder := cmp.Or(os.Getenv("GOLLY_DATA"), "/usr/share/golly")
	if _, err := os.Stat(filepath.Join(folder, "Rules")); err != nil {
		t.Fatalf("install Golly, or set GOLLY_DATA: %v", err)
	}
	return folder
}

func unzip(t *testing.T, archive, folder string) {
	t.Helper()
	r, err := zip.OpenReader(archive)
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if err := os.CopyFS(folder, r); err != nil {
		t.Fatal(err)
	}
}

// Golly must read our files to the same cells, place and generation. It shows that
// by stepping them and writing a macrocell file, which keeps all three.
func TestGollyReadsWhatWeWrite(t *testing.T) {
	rules := filepath.Join(gollyData(t), "Rules") + string(filepath.Separator)
	for _, c := range []struct{ rule, algorithm string }{
		{"B3/S23", "HashLife"}, {"B2-a/S12", "HashLife"}, {"B2/S34H", "HashLife"},
		{"B36/S23:T90,70", "HashLife"}, {"B3/S23:K81*,70", "HashLife"},
		{"345/2/4", "Generations"}, {"12/34/200", "Generations"}, {"WireWorld", "RuleLoader"},
	} {
		for _, f := range []struct {
			format pattern.Format
			name   string
		}{{pattern.RLE, "in.rle"}, {pattern.Macrocell, "in.mc"}} {
			t.Run(c.rule+" "+f.name, func(t *testing.T) {
				const generations = 7
				p, folder := sample(rule.MustParse(c.rule)), t.TempDir()
				var file bytes.Buffer
				if err := pattern.Write(&file, p, f.format); err != nil {
					t.Fatal(err)
				}
				in, out := filepath.Join(folder, f.name), filepath.Join(folder, "out.mc")
				if err := os.WriteFile(in, file.Bytes(), 0o600); err != nil {
					t.Fatal(err)
				}
				last := fmt.Sprint(p.Generation.Int64() + generations)
				if log, err := exec.Command("bgolly", "-a", c.algorithm, "-s", rules, "-m", last, "-o", out, in).CombinedOutput(); err != nil {
					t.Fatalf("%v\n%s", err, log)
				}
				theirs, err := pattern.Open(out)
				if err != nil {
					t.Fatal(err)
				}
				u, err := life.New(p)
				if err == nil {
					err = u.Step(t.Context(), generations)
				}
				if err != nil {
					t.Fatal(err)
				}
				ours, err := u.Pattern()
				if err != nil {
					t.Fatal(err)
				}
				if ours.Cells.Empty() || theirs.Generation.String() != last || theirs.Rule.String() != c.rule ||
					!maps.Equal(maps.Collect(ours.Cells.All()), maps.Collect(theirs.Cells.All())) {
					t.Errorf("Golly has %v at generation %v under %v; we have %v at %s",
						theirs.Cells.Bounds(), theirs.Generation, theirs.Rule, ours.Cells.Bounds(), last)
				}
			})
		}
	}
}

// sample returns a patch of cells in every state, off centre and past generation 0.
func sample(r *rule.Rule) *pattern.Pattern {
	var b pattern.Builder
	for i := range int64(2000) {
		if x, y := i%70-40, i/70-9; (i*i*i/7+i/3)%5 < 2 {
			b.Set(x, y, uint8(1+i*i%11/8*i%int64(r.States()-1)))
		}
	}
	return &pattern.Pattern{
		Cells: b.Cells(), Rule: r, Generation: big.NewInt(1234),
		Name: "Sample", Authors: []string{"The tests"}, Comments: []string{"Off centre."},
	}
}
