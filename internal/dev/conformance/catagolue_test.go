package conformance

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/model/geometry"
)

func TestCatagolueSoups(t *testing.T) {
	page, err := os.ReadFile(corpus(t, "../CATAGOLUE.md"))
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)^\\| `([^`]+)`(?: \\(seed `(\\w+)`\\))? \\| (\\d+ \\|.*) \\|$").FindAllStringSubmatch(string(page), -1)
	if len(rows) < 21 {
		t.Fatalf("there are only %d test values", len(rows))
	}
	for _, row := range rows {
		p, err := census.OpenSoup("catagolue:" + row[1] + ":" + cmp.Or(row[2], "k_test0"))
		if err != nil {
			t.Fatal(err)
		}
		cells, sum := geometry.List(p.Cells), int64(0)
		for _, at := range cells {
			sum += (at.X + 1) * (at.Y + 17) * (at.Y + 17)
		}
		u, err := life.New(p)
		if err != nil || u.Step(t.Context(), 100) != nil {
			t.Fatal(err)
		}
		first, last := cells.Corners()
		if got := fmt.Sprintf("%d | %d..%d | %d..%d | %d | %v", len(cells), first.X, last.X, first.Y, last.Y, sum, u.Population()); got != row[3] {
			t.Errorf("%s: got %s, want %s", p.Name, got, row[3])
		}
	}
}
