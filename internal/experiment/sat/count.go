package sat

import "slices"

// Between requires that from least to most of some literals hold.
func (f *Formula) Between(lits []Lit, least, most int) {
	lits = slices.DeleteFunc(slices.Clone(lits), func(lit Lit) bool { return lit == False })
	if least > min(most, len(lits)) {
		f.Add()
		return
	}
	if most < len(lits) {
		f.Add(-f.count(lits, most+1, true)[most])
	}
	if least > 0 {
		f.Add(f.count(lits, least, false)[least-1])
	}
}

// BetweenSize returns about how many literals Between adds.
func BetweenSize(lits, least, most int) float64 {
	if most >= lits {
		most = 0
	}
	return 4 * float64(lits) * float64(min(least, lits)+most)
}

// count returns literals for "at least 1", "at least 2" and so on, up to a limit. If forced,
// each holds whenever it is true; otherwise, only when it is. It is Bailleux and Boufkhad's totalizer.
func (f *Formula) count(lits []Lit, limit int, forced bool) []Lit {
	if len(lits) == 1 {
		return lits
	}
	a, b := f.count(lits[:len(lits)/2], limit, forced), f.count(lits[len(lits)/2:], limit, forced)
	sum := make([]Lit, min(len(a)+len(b), limit))
	for i := range sum {
		sum[i] = f.NewVar()
	}
	for i := range len(a) + 1 {
		for j := 0; j <= len(b) && i+j <= len(sum); j++ {
			if forced {
				f.Add(-atLeast(a, i), -atLeast(b, j), atLeast(sum, i+j))
			} else if i+j < len(sum) {
				f.Add(atLeast(a, i+1), atLeast(b, j+1), -atLeast(sum, i+j+1))
			}
		}
	}
	return sum
}

func atLeast(count []Lit, n int) Lit {
	if n == 0 || n > len(count) {
		return Constant(n == 0)
	}
	return count[n-1]
}
