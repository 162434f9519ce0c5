package kernel

// A Term is a multiple of the input at an offset.
type Term struct{ Offset, Factor int32 }

// CombineBatch is how many sums Combine works on at once.
const CombineBatch = 32

// Combine sets each out[i] to the sum of Factor*in[i+Offset] over terms that are in
// order of their offsets. It is how rules of long range count their neighbours. It
// may run on to a multiple of CombineBatch, for which both slices must have room.
func Combine(out, in []int32, terms []Term) {
	if !hasVectors || len(terms) == 0 || len(out) == 0 {
		portableCombine(out, in, terms)
		return
	}
	count := (len(out) + CombineBatch - 1) / CombineBatch * CombineBatch
	_ = in[terms[0].Offset : int(terms[len(terms)-1].Offset)+count] // the assembly checks nothing
	vectorCombine(out[:count], in, terms)
}

func portableCombine(out, in []int32, terms []Term) {
	clear(out)
	for _, t := range terms {
		for i, v := range in[t.Offset:][:len(out)] {
			out[i] += t.Factor * v
		}
	}
}
