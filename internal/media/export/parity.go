package export

import (
	"cmp"
	"math/big"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// parityWarning says so if a file, once it is opened again, may not go on with the same run.
func parityWarning(p *pattern.Pattern, f Format) string {
	l, g, generation := law.Of(p.Rule), p.Rule.Grid(), cmp.Or(p.Generation, new(big.Int))
	line, isLine := l.Kind.(*law.Line)
	margolus, isMargolus := l.Kind.(*law.Margolus)
	switch {
	case f.IsPicture:
	case isLine && !f.keepsComments && line.Background(g, generation) != 0:
		return "this format cannot hold the generation, and so loses the line's live background; to go on with this run, save it as RLE"
	case !l.IsAtSecondStep(generation):
	case !f.keepsComments:
		return "this format cannot hold the parity: the rule's second step comes next, but the file would resume on the first; save it as RLE, or one generation later"
	case f.Name == "rle" && isMargolus && margolus.Steps[0].Next == margolus.Steps[1].Next && !margolus.Flashes() && g.Edges() == grid.Open:
		// The corner of the cells says where the blocks are, and that is all.
	default:
		return "the rule's second step comes next, and only a comment holds that parity: life resumes rightly, but LifeViewer may not; for LifeViewer, save one generation later"
	}
	return ""
}
