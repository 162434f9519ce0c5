package grid

import (
	"strings"
	"testing"
)

func TestSpellings(t *testing.T) {
	for text, want := range map[string]string{
		"": "", ":T0,0": "", "t30": ":T30,30", ":P 30, 20": ":P30,20", "T0,7": ":T0,7", "T30+35,20": ":T30+5,20", "T30,20-2": ":T30,20-2",
		"T30+30,20": ":T30,20", "K30": ":K30,30*", "K30*-3,20": ":K30*+1,20", "K31*+1,20": ":K31*,20", "C4,5": ":C4,5", "s9": ":S9",
	} {
		if g, err := Parse(text); err != nil || g.String() != want {
			t.Errorf("Parse(%q) = %q, %v; want %q", text, g, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"Q3": "must start with", "T": "not the length", "T3,x": "not the length", "T-3,3": "not negative", "T3,3,3,3": "not the length",
		"T99999999999999999999": "at most", "K0,4": "side of 0", "S3,4": "square", "T3*,3": "only a Klein", "K4*,4*": "one twisted",
		"P4+1,4": "can be shifted", "T4+1,0": "can be shifted", "T4+1,4+1": "one pair", "K4+1,4*": "only the twisted",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%q): got %v, want %q", text, err, want)
		}
	}
}

// Positions here count from the corner of a board 6 wide and 4 high.
func TestWrap(t *testing.T) {
	for _, c := range []struct {
		grid     string
		from, to Point
	}{
		{"T6,4", Point{-1, -1}, Point{5, 3}}, {"T6,4", Point{20, -9}, Point{2, 3}},
		{"T6+2,4", Point{1, -1}, Point{5, 3}}, {"T6+2,4", Point{1, 4}, Point{3, 0}}, {"T6,4+1", Point{-1, 0}, Point{5, 3}},
		{"K6*,4", Point{1, -1}, Point{4, 3}}, {"K6*,4", Point{6, 1}, Point{0, 1}}, {"K6*,4", Point{-1, -1}, Point{0, 3}},
		{"K6*+1,4", Point{1, 4}, Point{3, 0}}, {"K6,4*", Point{6, 0}, Point{0, 3}}, {"K6,4*", Point{2, 4}, Point{2, 0}},
		{"C6,4", Point{1, -1}, Point{4, 3}}, {"C6,4", Point{-1, 0}, Point{5, 3}}, {"C6,4", Point{6, 4}, Point{5, 3}},
		{"S6", Point{2, -1}, Point{0, 2}}, {"S6", Point{6, 2}, Point{2, 5}}, {"S6", Point{-1, 6}, Point{0, 5}},
		{"T6,0", Point{6, -70}, Point{0, -70}},
	} {
		g, _ := Parse(c.grid)
		corner := g.Corner()
		got, ok := g.Wrap(Point{c.from.X + corner.X, c.from.Y + corner.Y})
		if got = (Point{got.X - corner.X, got.Y - corner.Y}); !ok || got != c.to {
			t.Errorf("on %s, %v stands for %v, want %v", c.grid, c.from, got, c.to)
		}
	}
	dead, _ := New(Dead, 6, 4)
	if p, ok := dead.Wrap(Point{3, 0}); ok {
		t.Errorf("past a dead edge there is %v", p)
	}
}

func TestUnion(t *testing.T) {
	if got := (Box{}).Union(NewBox(-2, 5, 1, 1)).Union(NewBox(0, 0, 3, 2)).Union(Box{}).String(); got != "5x6 at (-2, 0)" {
		t.Error(got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"T30+5,20", "K4*+1,6", "S9", "P0,3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		g, err := Parse(text)
		if err != nil {
			return
		}
		if again, err := Parse(g.String()); err != nil || again != g {
			t.Fatalf("%q prints as %q, which reads as %q, %v", text, g, again, err)
		}
		if p, ok := g.Wrap(Point{g.Corner().X - 1, g.Corner().Y - 1}); ok && !g.Contains(p) {
			t.Fatalf("on %v the corner's neighbour is %v", g, p)
		}
	})
}
