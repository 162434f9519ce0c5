package conformance

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math/big"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// corpus returns a path within the corpus's folder of patterns.
func corpus(t *testing.T, name string) string {
	t.Helper()
	folder := os.Getenv("LIFE_CORPUS")
	if folder == "" {
		t.Skip("LIFE_CORPUS is not set")
	}
	path := filepath.Join(folder, "patterns", name)
	if _, err := os.Stat(path); err != nil {
		t.Fatalf("LIFE_CORPUS is set, but: %v", err)
	}
	return path
}

type row map[string]string

func table(t *testing.T, name string, wantRows int) (rows []row) {
	t.Helper()
	data, err := os.ReadFile(corpus(t, name))
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(strings.TrimRight(string(data), "\n"), "\n")
	for _, line := range lines[1:] {
		r := row{}
		for i, value := range strings.Split(line, "\t") {
			r[strings.Split(lines[0], "\t")[i]] = value
		}
		rows = append(rows, r)
	}
	if len(rows) < wantRows {
		t.Fatalf("%s has %d rows, want at least %d", name, len(rows), wantRows)
	}
	return rows
}

// check runs a pattern on the automatic engine and on each that takes its rule.
func check(t *testing.T, name string, p *pattern.Pattern, want row) {
	t.Helper()
	p.Cells = p.Cells.Clip(p.Rule.Grid())
	if got := p.Cells.Population().String(); want["population_0"] != "" && got != want["population_0"] {
		t.Errorf("%s: loaded %s cells, want %s", name, got, want["population_0"])
	}
	generations, err := strconv.ParseUint(want["generations"], 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	for _, engine := range append(life.Engines(), "auto") {
		u, err := life.New(p, life.WithEngine(engine))
		// A direct engine may refuse a tree of more cells than memory could hold.
		tooLarge := errors.Is(err, life.ErrMemory) && engine != "hash" && p.Cells.Population().Cmp(big.NewInt(1e8)) > 0
		if engine != "auto" && (errors.Is(err, errors.ErrUnsupported) || tooLarge) {
			continue
		}
		if err == nil {
			err = u.Step(t.Context(), generations)
		}
		if err != nil {
			t.Errorf("%s on %s: %v", name, engine, err)
			continue
		}
		got := row{"population": u.Population().String(), "width": "0", "height": "0"}
		if box := u.Bounds(); !box.Empty() {
			got["width"], got["height"] = box.Width.String(), box.Height.String()
		}
		for key, value := range got {
			if want[key] != "" && want[key] != value {
				t.Errorf("%s on %s: %s is %s, want %s", name, engine, key, value, want[key])
			}
		}
	}
}

func checkRule(t *testing.T, name string, p *pattern.Pattern, want string) {
	t.Helper()
	if want == "Life" { // Golly loads this name from a rule file
		want = "B3/S23"
	}
	if want != "" && p.Rule.String() != want {
		t.Errorf("%s: the rule is %v, want %s", name, p.Rule, want)
	}
}

// eachRow checks the rows on all cores.
func eachRow(t *testing.T, rows []row, f func(*testing.T, row)) {
	const shares = 8
	for share := range shares {
		t.Run(fmt.Sprint(share), func(t *testing.T) {
			t.Parallel()
			for i := share; i < len(rows); i += shares {
				f(t, rows[i])
			}
		})
	}
}

func TestLifeWiki(t *testing.T) {
	rows, folder := table(t, "lifewiki.tsv", 4427), t.TempDir()
	unzip(t, corpus(t, "lifewiki.zip"), folder)
	eachRow(t, rows, func(t *testing.T, r row) {
		p, err := pattern.Open(filepath.Join(folder, r["file"]))
		if err != nil {
			t.Error(err)
			return
		}
		checkRule(t, r["file"], p, r["rule"])
		check(t, r["file"], p, r)
	})
}

func TestAsTyped(t *testing.T) {
	for _, r := range table(t, "as-typed.tsv", 79) {
		p, err := pattern.Open(corpus(t, filepath.Join("as-typed", r["file"])))
		if fault, ok := errors.AsType[*pattern.Error](err); r["rule"] == "error" {
			if !ok || fault.Line == 0 {
				t.Errorf("%s: got %v, want an error with a line", r["file"], err)
			}
			continue
		} else if err != nil {
			t.Error(err)
			continue
		}
		if warned, want := len(p.Warnings) > 0, strings.Contains(r["note"], "warning"); warned != want {
			t.Errorf("%s: the warnings are %q", r["file"], p.Warnings)
		}
		checkRule(t, r["file"], p, r["rule"])
		check(t, r["file"], p, r)
	}
}

func TestRandomRules(t *testing.T) {
	f, err := os.Open(corpus(t, "rules.jsonl"))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	var rows []row
	for lines := bufio.NewScanner(f); lines.Scan(); {
		var fields map[string]any
		if err := json.Unmarshal(lines.Bytes(), &fields); err != nil {
			t.Fatal(err)
		}
		r := row{}
		for key, value := range fields {
			r[key] = fmt.Sprint(value)
		}
		rows = append(rows, r)
	}
	if len(rows) < 440 {
		t.Fatalf("read %d soups, want at least 440", len(rows))
	}
	eachRow(t, rows, func(t *testing.T, r row) {
		p, err := pattern.Parse(r["rle"])
		if err != nil {
			t.Error(err)
			return
		}
		check(t, p.Rule.String(), p, r)
	})
}

func TestGollyPatterns(t *testing.T) {
	rows, data := table(t, "golly.tsv", 339), gollyData(t)
	loader := pattern.Loader{Rules: rule.Library{os.DirFS(filepath.Join(data, "Rules"))}}
	eachRow(t, rows, func(t *testing.T, r row) {
		p, err := loader.Open(t.Context(), filepath.Join(data, r["file"]))
		if err != nil {
			t.Error(err)
			return
		}
		if r["rule"] != "B3/S23" { // the table also has that for some files of other rules
			checkRule(t, r["file"], p, r["rule"])
		}
		check(t, r["file"], p, r)
	})
}
