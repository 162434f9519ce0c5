package sat

// Between requires that at least low and at most high of the literals are true.
func (f *Formula) Between(lits []Lit, low, high int) {
	lits, certain := withoutConstants(lits)
	low, high = max(low-certain, 0), high-certain
	if low > min(high, len(lits)) {
		f.Add()
		return
	}
	if high < len(lits) {
		f.Add(-f.totalizer(lits, high+1, true)[high+1])
	}
	if low > 0 {
		f.Add(f.totalizer(lits, low, false)[low])
	}
}

// withoutConstants returns the literals that are not constants, and how many are True.
func withoutConstants(lits []Lit) (open []Lit, certain int) {
	for _, lit := range lits {
		if lit == True {
			certain++
		} else if lit != False {
			open = append(open, lit)
		}
	}
	return open, certain
}

// BetweenSize returns about how many literals Between adds.
func BetweenSize(lits, low, high int) float64 {
	if high >= lits {
		high = 0
	}
	return 4 * float64(lits) * float64(min(low, lits)+high)
}

// totalizer counts the true literals in unary, by Bailleux and Boufkhad's encoding. Up to
// the limit, sum[n] stands for "at least n"; one False follows. Only one implication is
// encoded: for an upper bound the count forces sum[n], and otherwise sum[n] forces the count.
func (f *Formula) totalizer(lits []Lit, limit int, upperBound bool) (sum []Lit) {
	if len(lits) == 1 {
		return []Lit{True, lits[0], False}
	}
	left := f.totalizer(lits[:len(lits)/2], limit, upperBound)
	right := f.totalizer(lits[len(lits)/2:], limit, upperBound)
	sum = []Lit{True}
	for range min(len(lits), limit) {
		sum = append(sum, f.NewVar())
	}
	sum = append(sum, False)
	for i := range len(left) - 1 {
		for j := range min(len(right), len(sum)-i) - 1 {
			if upperBound {
				f.Add(-left[i], -right[j], sum[i+j])
			} else {
				f.Add(left[i+1], right[j+1], -sum[i+j+1])
			}
		}
	}
	return sum
}
