package search

import (
	"context"
	"maps"
	"slices"
	"strings"

	"lifelab.example/life"
	"lifelab.example/life/catalog"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/pattern"
)

// A Goal is what a collision should give.
type Goal struct {
	// Kind is one of GoalKinds, or "" for a particular object.
	Kind identify.Kind
	// Among allows anything else to be left beside a still life, oscillator, spaceship or object.
	Among bool

	counts map[string]int64 // the particular object's parts, by apgcode
	code   string           // its apgcode as a whole, if it must be all that is left
}

// GoalKinds has the kinds that a goal may be, by name.
var GoalKinds = map[string]identify.Kind{
	"gun": identify.Gun, "puffer": identify.Puffer, "rake": identify.Rake, "nothing": identify.Dies,
	"still-life": identify.StillLife, "oscillator": identify.Oscillator, "spaceship": identify.Spaceship,
}

// codePrefixes start the apgcodes of each kind of object.
var codePrefixes = map[identify.Kind]string{identify.StillLife: "xs", identify.Oscillator: "xp", identify.Spaceship: "xq"}

// LookUpGoal returns the kind that the given text names, or else the apgcode of the common object
// that it names, or neither. Case, spaces and punctuation between words do not matter.
func LookUpGoal(typed string) (kind identify.Kind, apgcode string) {
	matches := func(name string) bool { return text.FoldName(name) == text.FoldName(typed) }
	for name, kind := range GoalKinds {
		if matches(name) || matches(string(kind)) {
			return kind, ""
		}
	}
	entry, _ := catalog.Find(typed)
	return "", entry.Apgcode()
}

// ObjectGoal returns the goal of one still life, oscillator or spaceship, in any phase and orientation.
func ObjectGoal(ctx context.Context, p *pattern.Pattern, among bool, l Limits) (g Goal, err error) {
	if _, err := tablesOf(p.Rule); err != nil {
		return g, err
	}
	v, err := identify.Limits{Threads: l.Threads, MaxMemory: l.MaxMemory}.Pattern(ctx, p)
	g = Goal{Among: among, counts: countsOf(v)}
	switch {
	case err != nil:
	case codePrefixes[v.Kind] == "":
		err = refuse("the object wanted must be a still life, an oscillator or a spaceship under %v. %v", p.Rule, v)
	case !among:
		g.code, err = finalCode(ctx, objects.NewClassifier(p.Rule, 0), p, v)
	case len(v.Objects) != 1 || v.Objects[0].Count != 1:
		err = refuse("only a single object can be picked out from among others, and this one has several parts")
	}
	return g, err
}

// Grows reports whether the goal is a gun, a puffer or a rake.
func (g Goal) Grows() bool { return !g.IsObject() && g.Kind != identify.Dies }

// IsObject reports whether the goal is a still life, an oscillator or a spaceship, so that Among applies.
func (g Goal) IsObject() bool { return g.Kind == "" || codePrefixes[g.Kind] != "" }

func countsOf(v identify.Verdict) map[string]int64 {
	counts := map[string]int64{}
	for _, o := range v.Objects {
		counts[o.Apgcode] += o.Count
	}
	return counts
}

// admits reports whether a verdict has the goal's kind or objects, however those are arranged.
func (g Goal) admits(v identify.Verdict) bool {
	has := func(kind identify.Kind) bool {
		return slices.ContainsFunc(v.Objects, func(o identify.Count) bool { return strings.HasPrefix(o.Apgcode, codePrefixes[kind]) })
	}
	switch {
	case !g.IsObject():
		return v.Kind == g.Kind
	case v.Kind != identify.Settles && codePrefixes[v.Kind] == "":
		return false
	case g.Kind == "" && g.Among:
		return slices.ContainsFunc(v.Objects, func(o identify.Count) bool { return g.counts[o.Apgcode] > 0 })
	case g.Kind == "":
		return maps.Equal(g.counts, countsOf(v))
	case g.Among:
		return has(g.Kind)
	}
	// A verdict has a period only if its objects keep together: all are spaceships, or none is.
	return v.Period > 0 && has(g.Kind) && (g.Kind != identify.StillLife || !has(identify.Oscillator))
}

// finalCode returns one apgcode for all that a pattern settles into, or "" if that does not keep together.
func finalCode(ctx context.Context, classifier *objects.Classifier, p *pattern.Pattern, v identify.Verdict) (string, error) {
	u, err := life.NewContext(ctx, p, life.WithThreads(1))
	if err != nil {
		return "", err
	}
	generations := uint64(v.Lifespan)
	if err := u.Step(ctx, generations+(generations+uint64(u.Generation().Bit(0)))%2); err != nil { // the classifier takes even generations
		return "", err
	}
	end, err := u.Pattern()
	if err != nil {
		return "", err
	}
	if m := classifier.Follow(cellsAtOrigin(end.Cells), v.Period); m != nil {
		return m.Code(), nil
	}
	return "", nil
}
