package conformance

import (
	"archive/zip"
	"cmp"
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/quad"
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

// stepInGolly has bgolly step a file to a generation, and reads the RLE or macrocell that it writes.
func stepInGolly(t *testing.T, in, outName string, generation int64, rules string, flags ...string) *pattern.Pattern {
	t.Helper()
	out := filepath.Join(t.TempDir(), outName)
	flags = append(flags, "-s", rules+string(filepath.Separator), "-m", fmt.Sprint(generation), "-o", out, in)
	if log, err := exec.Command(cmp.Or(os.Getenv("GOLLY_PROGRAM"), "bgolly"), flags...).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, log)
	}
	p, err := pattern.Loader{Rules: rule.Library{os.DirFS(rules)}}.Open(t.Context(), out)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func stepHere(t *testing.T, p *pattern.Pattern, generations uint64) *pattern.Pattern {
	t.Helper()
	u, err := life.New(p)
	if err == nil {
		err = u.Step(t.Context(), generations)
	}
	if err == nil {
		p, err = u.Pattern()
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func writeFile(t *testing.T, folder, name, content string) (path string) {
	t.Helper()
	path = filepath.Join(folder, name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func textOf(t *testing.T, p *pattern.Pattern, f pattern.Format) string {
	t.Helper()
	var file strings.Builder
	if err := pattern.Write(&file, p, f); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func sameCells(a, b pattern.Cells) bool { return quad.Tree(a).Differences(quad.Tree(b)).Sign() == 0 }

func atOrigin(c pattern.Cells) pattern.Cells {
	box := c.Bounds()
	return c.Translate(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y))
}

// Golly must read our files to the same cells. RLE and macrocell must also give it the rule, the place and the generation.
func TestGollyReadsWhatWeWrite(t *testing.T) {
	rules := t.TempDir()
	if err := os.CopyFS(rules, os.DirFS(filepath.Join(gollyData(t), "Rules"))); err != nil {
		t.Fatal(err)
	}
	const embedded = "@RULE Own\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n010001\n111100\n"
	writeFile(t, rules, "Own.rule", embedded)
	for algorithm, spellings := range map[string][]string{
		"HashLife": {"B3/S23", "B2-a/S12", "B2/S34H", "B13/S012V", "W30", "B0123478/S34678",
			"B36/S23:T90,70", "B3/S23:K81*,70", "B3/S23:P90,70", "B3/S23:C90,70", "B3/S23:S90", "B3/S23:T90+3,70"},
		"QuickLife":        {"B013/S23", "MAPARYXfw"}, // Golly 3.3's HashLife refuses the one, and turns the other over in a macrocell
		"Generations":      {"345/2/4", "12/34/200", "012/1/4V", "2-a/3/5", "345/2/4:T90,70"},
		"Larger than Life": {"R2,C0,M1,S5..9,B6..8,NM", "R3,C5,M0,S4..12,B6..9,NN", "R2,C0,M1,S5..9,B6..8,NC:T90,70"},
		"RuleLoader":       {"WireWorld", "LifeHistory", "Langtons-Loops", "Banks-I", "Banks-I:T90,70", "Own"},
	} {
		for _, spelling := range spellings {
			own, err := pattern.Loader{Rules: rule.Library{os.DirFS(rules)}}.Read(t.Context(), "",
				strings.NewReader("x = 0, y = 0, rule = "+spelling+"\n!\n"+embedded))
			if err != nil {
				t.Fatal(err)
			}
			for _, f := range pattern.Formats()[:pattern.Macrocell+1] {
				keepsAll := f.Format == pattern.RLE || f.Format == pattern.Macrocell
				isPlain := own.Rule.States() == 2 && own.Rule.Grid() == grid.Grid{}
				if p := sample(own.Rule); (keepsAll || isPlain) && (f.Format != pattern.Macrocell || hasMacrocell(algorithm)) {
					t.Run(spelling+" "+f.Name, func(t *testing.T) { checkGollyReads(t, p, f.Format, keepsAll, algorithm, rules) })
				}
			}
		}
	}
}

func hasMacrocell(algorithm string) bool {
	return algorithm != "QuickLife" && algorithm != "Larger than Life"
}

func checkGollyReads(t *testing.T, p *pattern.Pattern, f pattern.Format, keepsAll bool, algorithm, rules string) {
	const generations = 6
	ours := stepHere(t, p, generations)
	flags, last := []string{"-a", algorithm}, ours.Generation.Int64()
	if !keepsAll {
		flags, last = append(flags, "-r", p.Rule.String()), generations
	}
	out := "out.mc" // of the files that bgolly writes, only this has the place and the generation
	if !hasMacrocell(algorithm) {
		out, keepsAll = "out.rle", false
	}
	theirs := stepInGolly(t, writeFile(t, t.TempDir(), "in", textOf(t, p, f)), out, last, rules, flags...)
	if ours.Cells.Empty() || theirs.Rule.String() != p.Rule.String() || !sameCells(atOrigin(ours.Cells), atOrigin(theirs.Cells)) ||
		keepsAll && (theirs.Generation.Int64() != last || !sameCells(ours.Cells, theirs.Cells)) {
		t.Errorf("Golly has %v at generation %v under %v; we have %v at %d", theirs.Cells.Bounds(), theirs.Generation, theirs.Rule, ours.Cells.Bounds(), last)
	}
}

// The tables' lines overlap, and one line often fits in several ways.
func TestRandomTablesAgainstGolly(t *testing.T) {
	gollyData(t)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		table, rules := randomTable(random), t.TempDir()
		writeFile(t, rules, "Random.rule", table)
		r, err := rule.Library{os.DirFS(rules)}.Parse("Random")
		if err != nil {
			t.Fatalf("%v\n%s", err, table)
		}
		var soup pattern.Builder
		for i := range int64(80 * 80) {
			soup.Set(i%80, i/80, uint8(random.IntN(r.States())))
		}
		p := &pattern.Pattern{Cells: soup.Cells(), Rule: r}
		theirs := stepInGolly(t, writeFile(t, rules, "in.rle", textOf(t, p, pattern.RLE)), "out.mc", 1, rules, "-a", "RuleLoader")
		if !sameCells(stepHere(t, p, 1).Cells, theirs.Cells) {
			t.Fatalf("Golly differs under:\n%s", table)
		}
	}
}

func randomTable(random *rand.Rand) string {
	layouts := []struct {
		name, symmetries string
		inputs           int
	}{
		{"Moore", "none rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal permute", 9},
		{"vonNeumann", "none rotate4 rotate4reflect reflect_horizontal permute permute", 5},
		{"hexagonal", "none rotate2 rotate3 rotate6 rotate6reflect permute", 7},
		{"oneDimensional", "none reflect permute", 3},
	}
	pick := func(words []string) string { return words[random.IntN(len(words))] }
	layout, states := layouts[random.IntN(len(layouts))], 3+random.IntN(2)
	table := fmt.Sprintf("@RULE Random\n@TABLE\nn_states:%d\nneighborhood:%s\nsymmetries:%s\n", states, layout.name, pick(strings.Fields(layout.symmetries)))
	names := []string{"a", "b", "B", "a10", "a2"}
	random.Shuffle(len(names), func(i, j int) { names[i], names[j] = names[j], names[i] })
	for i, name := range names {
		var values []string
		for _, state := range random.Perm(states)[random.IntN(states-1):] {
			values = append(values, fmt.Sprint(state))
		}
		if i > 0 && random.IntN(3) == 0 {
			values[random.IntN(len(values))] = pick(names[:i])
		}
		table += fmt.Sprintf("var %s={%s}\n", name, strings.Join(values, ","))
	}
	table += strings.Repeat("0,", layout.inputs) + "0\n" // empty space stays empty
	for range 1 + random.IntN(5) {
		var inputs []string
		for range layout.inputs {
			inputs = append(inputs, pick(append(names[:4:4], fmt.Sprint(random.IntN(states)))))
		}
		table += strings.Join(inputs, ",") + "," + pick(inputs) + pick([]string{"", " a remark"}) + "\n"
	}
	return table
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
