package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestAMessageAtALimitSaysWhatToDo(t *testing.T) {
	const farApart = "[M2]\n#R B3/S23\n**$**$\n4 1 0 0 0\n"
	var wide strings.Builder // two blocks, 2^69 cells apart
	for level := 5; level < 70; level++ {
		fmt.Fprintf(&wide, "%d %d 0 0 0\n", level, level-3)
	}
	wide.WriteString("70 67 0 0 67\n")
	hugeRule := "@RULE Huge\n@TABLE\n" + strings.Repeat(strings.Repeat("0", 1000)+"\n", 34_000)
	const manyBound = "@RULE Bound\n@TABLE\nn_states:10\nneighborhood:Moore\nsymmetries:none\n"
	var variables string
	for _, name := range "abcdefg" {
		variables += fmt.Sprintf("var %c={0,1,2,3,4,5,6,7,8,9}\n", name)
	}
	folder := t.TempDir()
	for name, content := range map[string]string{
		"prose.txt":  strings.Repeat("This is a line of prose.\n", 1100) + "x = 1, y = 1\no!\n",
		"count.rle":  "99999999999999999999o!",
		"far.lif":    "#Life 1.06\n9223372036854775000 0\n",
		"late.rle":   "#CXRLE Gen=" + strings.Repeat("9", 20_001) + "\nx = 1, y = 1\no!\n",
		"placed.rle": "#CXRLE Pos=0," + strings.Repeat("9", 40_001) + "\nx = 1, y = 1\no!\n",
		"deep.mc":    "[M2]\n40000 0 0 0 0\n",
		"wide.mc":    farApart + wide.String(),
		"Huge.rule":  hugeRule,
		"huge.rle":   "x = 1, y = 1, rule = Huge\no!\n" + hugeRule,
		"Bound.rule": manyBound + variables + "a,a,b,b,c,c,d,d,e,e\n" + strings.Repeat("1,a,a,b,b,c,c,d,d,2\n", 30),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for line, cure := range map[string]string{
		"run prose.txt":                       "remove the text above it",
		"run count.rle":                       "save the pattern as macrocell",
		"run far.lif":                         "move the cells nearer to (0, 0)",
		"run late.rle":                        "a generation can have at most 20000 digits; remove it",
		"run placed.rle":                      "a position can have at most 20000 digits; remove it",
		"run deep.mc":                         "save or fetch it again",
		"run wide.mc --engine tile -g 1":      "the engine hash holds any span",
		"run wide.mc --rule Bosco -g 1":       "run its parts one at a time",
		"identify wide.mc":                    "identify each part alone",
		"search parent wide.mc":               "search for one part of it",
		"run glider --rule Huge":              "at most 32 MiB; leave out",
		"run huge.rle --max-memory 4GB":       "at most 32 MiB; leave out",
		"run glider --rule Bound":             "where they need not be equal",
		"run glider --rule Life:T3000000000":  "use the unbounded plane",
		"sweep --density 0:1:1e-7":            "take a larger step",
		"search densest --size 2000":          "choose a smaller one",
		"search densest --size 60 --time 1ms": "--time allows more",

		"sweep --density 0:1:2e-5 --size 8 --size 9 --size 10": "make several sweeps",
	} {
		command := exec.Command("life", strings.Fields(line)...)
		command.Dir = folder
		output, _ := command.CombinedOutput() // most of them fail
		// More memory lifts none of these limits.
		if !strings.Contains(string(output), cure) || strings.Contains(string(output), "--max-memory") {
			t.Errorf("life %s: want %q in: %.400s", line, cure, output)
		}
	}
}
