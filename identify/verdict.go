package identify

import (
	"cmp"
	"fmt"
	"strings"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/geometry"
)

// A Kind is what a pattern finally becomes.
type Kind string

// The kinds. A pattern is a still life, oscillator or spaceship only if it is one from the start.
const (
	Dies       Kind = "dies"
	StillLife  Kind = "still-life"
	Oscillator Kind = "oscillator"
	Spaceship  Kind = "spaceship"
	Settles    Kind = "settles"
	Gun        Kind = "gun"     // stays in place and fires spaceships
	Puffer     Kind = "puffer"  // moves and leaves something that stays
	Rake       Kind = "rake"    // moves and leaves only spaceships
	Breeder    Kind = "breeder" // makes objects in numbers that grow as the square of time
	Grows      Kind = "grows"   // in any other way
	Undecided  Kind = "undecided"
)

// A Verdict says what a pattern does. Generations are counted from the pattern's
// own, and fields that do not apply are zero.
type Verdict struct {
	Kind Kind
	// Proved is false where the verdict rests on measuring a part of an endless run.
	Proved bool
	// Watched is how many generations were looked at, one by one.
	Watched int64
	// LookedAhead is the furthest generation that HashLife reached, to see whether growth lasts. It is
	// 0 if the verdict was proved by watching, nothing grew, or HashLife cannot run the rule on its board.
	LookedAhead int64

	// After Period generations the pattern is back, moved by (DX, DY). For a gun,
	// puffer or rake that goes for the part that emits. A pattern that settles has a Period
	// only if all that is left keeps together.
	Period, DX, DY int64
	// Is3D says that the pattern has three dimensions, so that its move has a DZ too.
	Is3D bool
	DZ   int64
	// Lifespan is the first generation from which every object is periodic, or
	// nothing is left. FinalPopulation is the population in that generation.
	Lifespan, FinalPopulation int64
	// Objects are those that the pattern is made of or leaves, commonest first. For
	// a gun, puffer or rake they are what it adds in each period.
	Objects []Count

	// Apgcode is canonical. Name is the common name, if there is one.
	Apgcode, Name string
	// CatagolueCode is the code that Catagolue gives, where that is not Apgcode: one that starts
	// with yl for a gun, puffer or rake, and mostly with ov_ for an object that is too large for it.
	CatagolueCode string
	// Pseudo marks a still life whose parts border on each other and yet are still
	// alone. A strict one has one object; any other is a constellation.
	Pseudo bool
	// Heat is how many cells change in a generation, on average.
	Heat float64
	// Symmetry is Cn for n rotations or Dn for n rotations and reflections, of those that the rule has.
	Symmetry string
	// Order is the power of time with which the population grows.
	Order float64
	// Figures are those of a pattern that repeats as a whole: from the start, or as the one object that it
	// settles into. They are nil for any other, and where a cycle has more than a few million cells in all.
	Figures *Figures
}

// A Count is a number of objects of one kind.
type Count struct {
	Apgcode string `json:"apgcode"`
	Name    string `json:"name,omitempty"`
	Count   int64  `json:"count"`
}

// Speed returns the speed as it is usually written: "c/4 diagonal", "2c/7 orthogonal"
// or "(2,1)c/6", and along all of three axes "(1,1,1)c/4". It is "" for what does not move.
func (v Verdict) Speed() string { return geometry.Speed3D(v.DX, v.DY, v.DZ, v.Period) }

// String returns the verdict as a plain sentence or two.
func (v Verdict) String() string {
	sentence := v.sentence()
	if v.Name != "" {
		sentence += ": " + v.Name
	}
	if !v.Proved && v.Kind != Undecided {
		sentence += ". This was measured, not proved"
	}
	return sentence + "."
}

// sentence describes the kind and its figures, without the name or a full stop.
func (v Verdict) sentence() string {
	motion := fmt.Sprintf("moves by (%d, %d), at %s", v.DX, v.DY, v.Speed())
	if v.Is3D {
		motion = fmt.Sprintf("moves by (%d, %d, %d), at %s", v.DX, v.DY, v.DZ, v.Speed())
	}
	switch v.Kind {
	case Dies:
		if v.Lifespan == 0 {
			return "It has no live cell"
		}
		return "It dies out after " + plural(v.Lifespan, "generation")
	case StillLife:
		return v.stillLifeKind() + " of " + plural(v.FinalPopulation, "cell")
	case Oscillator:
		return fmt.Sprint("An oscillator with period ", v.Period)
	case Spaceship:
		return fmt.Sprintf("A spaceship with period %d that %s", v.Period, motion)
	case Settles:
		return v.settlingSentence(motion)
	case Gun:
		return fmt.Sprintf("A gun with period %d; in each period it fires %s", v.Period, v.products())
	case Puffer, Rake:
		return fmt.Sprintf("A %s with period %d; in each period it %s, and adds %s", v.Kind, v.Period, motion, v.products())
	case Breeder:
		return "A breeder: the number of its objects grows as the square of time"
	case Grows:
		growth := "in proportion to time"
		if v.Order != 1 {
			growth = fmt.Sprintf("as time to the power %.2g", v.Order)
		}
		return fmt.Sprintf("Over %s its population has grown %s", plural(v.Watched, "generation"), growth)
	}
	return "Undecided after " + plural(v.Watched, "generation")
}

func (v Verdict) stillLifeKind() string {
	switch {
	case v.Pseudo:
		return "A pseudo still life"
	case len(v.Objects) == 0:
		return "A still life"
	case len(v.Objects) == 1 && v.Objects[0].Count == 1:
		return "A strict still life"
	}
	return "A constellation of still lifes,"
}

func (v Verdict) settlingSentence(motion string) string {
	s := fmt.Sprintf("It settles after %s, into %s", plural(v.Lifespan, "generation"), plural(v.FinalPopulation, "cell"))
	total := int64(0)
	for _, c := range v.Objects {
		total += c.Count
	}
	if total > 0 {
		s += " in " + plural(total, "object")
	}
	switch {
	case v.Speed() != "":
		return fmt.Sprintf("%s; in each period of %d it then %s", s, v.Period, motion)
	case v.Period > 1:
		return fmt.Sprintf("%s, and then repeats with period %d", s, v.Period)
	case v.Period == 1:
		return s + ", and then stands still"
	}
	return s
}

// products lists the commonest objects in words: "2 gliders and 1 block".
func (v Verdict) products() string {
	const maxListed = 4
	var terms []string
	for _, c := range v.Objects[:min(len(v.Objects), maxListed)] {
		terms = append(terms, objects.Counted(c.Count, cmp.Or(c.Name, c.Apgcode)))
	}
	if len(v.Objects) > maxListed {
		terms = append(terms, "more")
	}
	if last := len(terms) - 1; last > 0 {
		return strings.Join(terms[:last], ", ") + " and " + terms[last]
	}
	return strings.Join(terms, "")
}

func plural(n int64, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
