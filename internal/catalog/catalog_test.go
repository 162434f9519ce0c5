package catalog

import (
	"maps"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"lifelab.example/life"
	"lifelab.example/life/grid"
	"lifelab.example/life/pattern"
)

func TestFind(t *testing.T) {
	for _, e := range All() {
		for _, name := range []string{e.Name, e.Slug(), strings.ToUpper(e.Name)} {
			if found, _ := Find(name); found != e {
				t.Errorf("%q finds %q", name, found.Name)
			}
		}
	}
	for name, want := range otherNames {
		if found, _ := Find(name); key(found.Name) != want {
			t.Errorf("%q finds %q", name, found.Name)
		}
	}
	if found, ok := Find(""); ok {
		t.Errorf("no name finds %q", found.Name)
	}
}

type run struct {
	*testing.T
	*life.Universe
}

func (r run) after(generations int) pattern.Cells {
	if err := r.Step(r.Context(), uint64(generations)); err != nil {
		r.Fatal(err)
	}
	p, err := r.Pattern()
	if err != nil {
		r.Fatal(err)
	}
	return p.Cells
}

func shape(c pattern.Cells) map[grid.Point]uint8 {
	box := c.Bounds()
	return maps.Collect(c.Translate(new(big.Int).Neg(box.X), new(big.Int).Neg(box.Y)).All())
}

// Each entry must be of its kind, with the period or the lifespan that its description gives.
func TestDescriptionsAreTrue(t *testing.T) {
	figure := regexp.MustCompile(`^Period (\d+)|(\d+) generations`)
	for _, e := range All() {
		t.Run(e.Slug(), func(t *testing.T) {
			p, err := e.Pattern()
			if err != nil || len(p.Warnings) > 0 || p.Name != e.Name {
				t.Fatal(p, err)
			}
			u, err := life.New(p)
			if err != nil {
				t.Fatal(err)
			}
			stated := 1
			if m := figure.FindStringSubmatch(e.Description); m != nil {
				stated, _ = strconv.Atoi(m[1] + m[2])
			}
			switch r := (run{t, u}); e.Kind {
			case StillLife, Oscillator, Spaceship:
				r.checkPeriod(stated, e.Kind == Spaceship)
			case Gun, Puffer:
				r.checkGrowth(stated)
			case Methuselah:
				r.checkLifespan(stated)
			}
		})
	}
}

func (r run) checkPeriod(period int, moves bool) {
	first := r.after(0)
	for generation := 1; generation <= period; generation++ {
		now := r.after(1)
		if repeats := maps.Equal(shape(now), shape(first)); repeats && (now.Bounds().String() != first.Bounds().String()) == moves {
			if generation != period {
				r.Errorf("its period is %d", generation)
			}
			return
		}
	}
	r.Error("it does not repeat")
}

// checkGrowth wants the same gain in every period. The debris may have twice the engine's period.
func (r run) checkGrowth(period int) {
	r.after(6000)
	gain := func() int64 { return -r.Population().Int64() + r.after(2*period).Population().Int64() }
	first := gain()
	for range 5 {
		r.after(2)
		if next := gain(); first <= 0 || next != first {
			r.Fatalf("it gains %d cells in two periods, and then %d", first, next)
		}
	}
}

// checkLifespan wants the population to have period 6 or less from then on, and not ten generations before.
func (r run) checkLifespan(lifespan int) {
	const before, period = 10, 6
	r.after(lifespan - before)
	var populations []int64
	for range 100 {
		populations = append(populations, r.Population().Int64())
		r.after(1)
	}
	lastChange := -1
	for i := range populations[period:] {
		if populations[i] != populations[i+period] {
			lastChange = i
		}
	}
	if lastChange < 0 || lastChange >= before {
		r.Errorf("its population last changes in generation %d", lifespan-before+lastChange)
	}
}
