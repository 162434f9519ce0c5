package law

// Margolus is a rule of two states that cuts the grid into 2x2 blocks, and replaces each block as a whole.
// The cuts move by one cell along both axes with every step.
type Margolus struct {
	Steps [2]BlockStep // from even and from odd generations
}

// A BlockStep is one step of a Margolus rule.
type BlockStep struct {
	Offset int // the parity of both x and y in the top-left cell of each block
	// Next is what each block becomes. A block's number is the sum over its live cells of top-left 1,
	// top-right 2, bottom-left 4 and bottom-right 8. Cells are differences from the background, so Next[0] is 0.
	Next [16]uint8
	// Inverted says that the step starts from a live background.
	Inverted bool
}

// Reach returns how far a cell can be from another of its block. With background, it makes a Margolus a [Kind].
func (*Margolus) Reach() int { return 1 }

// background is that of the stored cells, since the steps allow for any flashing.
func (*Margolus) background() (born, survives bool) { return false, false }

// NewMargolus returns the rule with the given tables for the steps from even and from odd generations.
// In both, an empty block stays empty; or else both swap the empty block and the full one.
func NewMargolus(even, odd [16]uint8) *Margolus {
	const full = 15
	m := &Margolus{[2]BlockStep{{Offset: 0, Next: even}, {Offset: 1, Next: odd, Inverted: odd[0] == full}}}
	if m.Flashes() {
		for block := range full + 1 {
			m.Steps[0].Next[block] = full - even[block]
			m.Steps[1].Next[block] = odd[full-block]
		}
	}
	return m
}

// Flashes reports whether empty space is alive in every other generation.
func (m *Margolus) Flashes() bool { return m.Steps[0].Inverted || m.Steps[1].Inverted }

// Inverse returns the law whose step from a generation undoes this one's step to that generation,
// or nil unless this is a Margolus rule whose tables are permutations.
func (l *Law) Inverse() *Law {
	m, ok := l.Kind.(*Margolus)
	if !ok {
		return nil
	}
	var inverse Margolus
	for parity, step := range m.Steps {
		undo := &inverse.Steps[1-parity]
		undo.Offset = step.Offset
		var reached uint16
		for block, next := range step.Next {
			undo.Next[next] = uint8(block)
			reached |= 1 << next
		}
		if reached != 1<<16-1 {
			return nil
		}
	}
	return &Law{Kind: &inverse, States: l.States, Spelling: l.Spelling}
}
