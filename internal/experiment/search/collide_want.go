package search

import (
	"context"
	"maps"
	"slices"
	"strings"

	"lifelab.example/life"
	"lifelab.example/life/identify"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/pattern"
)

// A Want is what a collision should give.
type Want struct {
	// Kind is Dies, StillLife, Oscillator, Spaceship, Gun, Puffer or Rake; or "" for an object.
	Kind identify.Kind
	// Among allows anything else to be left beside a still life, oscillator, spaceship or object.
	Among bool

	code  string           // of the object as a whole
	parts map[string]int64 // by apgcode
}

// WantObject returns the wish for a still life, oscillator or spaceship, in any phase and orientation.
func WantObject(ctx context.Context, p *pattern.Pattern, among bool, l Limits) (Want, error) {
	if _, err := tablesOf(p.Rule); err != nil {
		return Want{}, err
	}
	v, err := identify.Limits{Threads: l.Threads, MaxMemory: l.MaxMemory}.Pattern(ctx, p)
	if err != nil {
		return Want{}, err
	} else if hasKey(prefixes, v.Kind) {
		w := Want{Among: among, parts: partsOf(v)}
		if among && (len(v.Objects) != 1 || v.Objects[0].Count != 1) {
			return w, refuse("only a single object can be picked out from among others, and this one has several parts")
		}
		w.code, err = codeOfEnd(ctx, objects.NewClassifier(p.Rule, 0), p, v)
		return w, err
	}
	return Want{}, refuse("the object wanted must be a still life, an oscillator or a spaceship under %v. %v", p.Rule, v)
}

// prefixes start the apgcodes of each kind of object.
var prefixes = map[identify.Kind]string{identify.StillLife: "xs", identify.Oscillator: "xp", identify.Spaceship: "xq"}

func partsOf(v identify.Verdict) map[string]int64 {
	parts := map[string]int64{}
	for _, o := range v.Objects {
		parts[o.Apgcode] += o.Count
	}
	return parts
}

// admits reports whether a verdict names the right things, however they are arranged.
func (w Want) admits(v identify.Verdict) bool {
	has := func(kind identify.Kind) bool {
		return slices.ContainsFunc(v.Objects, func(o identify.Count) bool { return strings.HasPrefix(o.Apgcode, prefixes[kind]) })
	}
	switch {
	case w.Kind != "" && !hasKey(prefixes, w.Kind):
		return v.Kind == w.Kind
	case v.Kind != identify.Settles && !hasKey(prefixes, v.Kind):
		return false
	case w.Kind == "" && w.Among:
		return slices.ContainsFunc(v.Objects, func(o identify.Count) bool { return w.parts[o.Apgcode] > 0 })
	case w.Kind == "":
		return maps.Equal(w.parts, partsOf(v))
	case w.Among:
		return has(w.Kind)
	}
	// With a period, all of it keeps together: it is all spaceships, or has none.
	return v.Period > 0 && has(w.Kind) && (w.Kind != identify.StillLife || !has(identify.Oscillator))
}

// isArranged reports whether what a pattern leaves is the object itself, and not only its parts.
func (w Want) isArranged(ctx context.Context, classifier *objects.Classifier, p *pattern.Pattern, v identify.Verdict) (bool, error) {
	if w.Kind != "" || w.Among {
		return true, nil
	}
	code, err := codeOfEnd(ctx, classifier, p, v)
	return code == w.code, err
}

// codeOfEnd returns one apgcode for all that a pattern settles into, or "" if that does not keep together.
func codeOfEnd(ctx context.Context, classifier *objects.Classifier, p *pattern.Pattern, v identify.Verdict) (string, error) {
	u, err := life.NewContext(ctx, p, life.WithThreads(1))
	if err != nil {
		return "", err
	}
	generations := uint64(v.Lifespan)
	if err := u.Step(ctx, generations+(generations+uint64(u.Generation().Bit(0)))%2); err != nil { // the classifier is for even ones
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
