package census

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/pattern"
)

// A Tally is what a set of soups left. Its size does not grow with their number, except
// as new kinds of object turn up. The zero Tally is that of no soups.
type Tally struct {
	Soups   int64             `json:"soups"`
	Objects map[string]*Found `json:"objects"` // by apgcode
	// Fates counts the soups that did not settle, and Unsettled lists the first of them.
	Fates     map[string]int64 `json:"fates,omitempty"`
	Unsettled []Soup           `json:"unsettled,omitempty"`
	Longest   []Soup           `json:"longest"` // the longest-lived of those that settled
}

// Found says how often an object was found, and the first soup that left one.
type Found struct {
	Count  int64 `json:"count"`
	Sample int64 `json:"sample"`
}

// A Soup is a soup that a tally lists: a long-lived one, or one that did not settle and so has a Fate.
type Soup struct {
	Number      int64  `json:"number"`
	Generations int64  `json:"generations"`
	Fate        string `json:"fate,omitempty"`
}

// How many soups a tally lists.
const (
	MaxUnsettled = 10_000
	MaxLongest   = 10
)

// addSoup counts a soup's objects by the codes that codeOf gives.
func (t *Tally) addSoup(number int64, end outcome, codeOf func(*objects.Motion) string) {
	t.Soups++
	soup := Soup{number, end.generations, end.fate}
	if end.fate != "" {
		t.addFate(end.fate, 1)
		t.Unsettled = append(t.Unsettled, soup)
	} else {
		t.Longest = append(t.Longest, soup)
	}
	for _, code := range end.growthCodes {
		t.addObject(code, Found{1, number})
	}
	for _, o := range end.objects {
		t.addObject(codeOf(o.Motion), Found{1, number})
	}
}

// addObject adds a count of the object with a code.
func (t *Tally) addObject(code string, more Found) {
	if found := t.Objects[code]; found != nil {
		found.Count += more.Count
		found.Sample = min(found.Sample, more.Sample)
		return
	}
	if t.Objects == nil {
		t.Objects = map[string]*Found{}
	}
	t.Objects[code] = new(more)
}

func (t *Tally) addFate(fate string, count int64) {
	if t.Fates == nil {
		t.Fates = map[string]int64{}
	}
	t.Fates[fate] += count
}

// Merge adds another tally. The order of merging does not matter.
func (t *Tally) Merge(other *Tally) {
	t.Soups += other.Soups
	for code, found := range other.Objects {
		t.addObject(code, *found)
	}
	for fate, count := range other.Fates {
		t.addFate(fate, count)
	}
	t.Unsettled = append(t.Unsettled, other.Unsettled...)
	t.Longest = append(t.Longest, other.Longest...)
	t.trim()
}

// trim sorts the two lists of soups, and cuts them to their limits.
func (t *Tally) trim() {
	slices.SortFunc(t.Unsettled, func(a, b Soup) int { return cmp.Compare(a.Number, b.Number) })
	t.Unsettled = t.Unsettled[:min(len(t.Unsettled), MaxUnsettled)]
	slices.SortFunc(t.Longest, func(a, b Soup) int {
		return cmp.Or(cmp.Compare(b.Generations, a.Generations), cmp.Compare(a.Number, b.Number))
	})
	t.Longest = t.Longest[:min(len(t.Longest), MaxLongest)]
}

// UnsettledCount returns how many soups did not settle.
func (t *Tally) UnsettledCount() (count int64) {
	for _, n := range t.Fates {
		count += n
	}
	return count
}

// check returns an error if the soups of the given batches cannot have left the tally.
func (t *Tally) check(done job.Batches) error {
	const maxObjectsInSoup = 1e7 // far more than a soup can leave without counting as an explosion
	for code, found := range t.Objects {
		if !pattern.IsApgcode(code) || found == nil {
			return fmt.Errorf("%.40q is not an object that was found", code)
		}
		if found.Count < 1 || found.Count/maxObjectsInSoup > t.Soups || !done.Has(0, found.Sample) {
			return fmt.Errorf("%.40s cannot have been found %d times, first in soup %d", code, found.Count, found.Sample)
		}
	}
	listed := map[int64]bool{}
	for _, soup := range slices.Concat(t.Longest, t.Unsettled) {
		if err := soup.check(done); err != nil {
			return err
		}
		if listed[soup.Number] {
			return fmt.Errorf("soup %d is listed twice", soup.Number)
		}
		listed[soup.Number] = true
	}
	return nil
}

// fateForm matches what a soup's fate can be, such as "" or "gun, period 30".
var fateForm = regexp.MustCompile(`^[a-z -]*(, period \d+)?$`)

func (s Soup) check(done job.Batches) error {
	if !done.Has(0, s.Number) || s.Generations < 0 || s.Generations > 2*MaxGenerations || !fateForm.MatchString(s.Fate) {
		return fmt.Errorf("it cannot have a soup %d with %d generations and the fate %.40q", s.Number, s.Generations, s.Fate)
	}
	return nil
}
