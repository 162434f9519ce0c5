package law

import "math/big"

// Alternating is two rules that take turns. Both are Tables, or both are Ranged with one neighbourhood. Neither has B0.
type Alternating struct {
	Steps [2]Kind // from even and from odd generations
}

// Reach returns the neighbourhood's radius. With background, it makes an Alternating a [Kind].
func (a *Alternating) Reach() int { return a.Steps[0].Reach() }

func (*Alternating) background() (born, survives bool) { return false, false }

// StepKind returns the kind that makes the step from a generation of the given parity. It is never an [*Alternating].
func (l *Law) StepKind(parity uint) Kind {
	if a, ok := l.Kind.(*Alternating); ok {
		return a.Steps[parity]
	}
	return l.Kind
}

// TablePhases returns the tables that step the stored cells from even and from odd generations,
// if the law is a Table or two of them in turn.
func (l *Law) TablePhases() (phases [2]*Table, ok bool) {
	for parity := range phases {
		table, ok := l.StepKind(uint(parity)).(*Table)
		if !ok {
			return phases, false
		}
		phases[parity] = table.Phases()[parity]
	}
	return phases, true
}

// HasTwoSteps reports whether the rule itself makes two different steps in turn, as
// Margolus and alternating rules do.
func (l *Law) HasTwoSteps() bool {
	_, isMargolus := l.Kind.(*Margolus)
	_, isAlternating := l.Kind.(*Alternating)
	return isMargolus || isAlternating
}

// DependsOnParity reports whether the same stored cells may step differently from even and from odd generations.
func (l *Law) DependsOnParity() bool { return l.Strobes() || l.HasTwoSteps() }

// CountsStepsFromFile reports whether the law depends on parity, and its files start with the first of its two
// steps whatever their generation. That is LifeViewer's way, for the rules that Golly lacks.
func (l *Law) CountsStepsFromFile() bool { return l.HasTwoSteps() || l.isAnchored() && l.Strobes() }

// IsAtSecondStep reports whether such a law makes its second step from a generation.
func (l *Law) IsAtSecondStep(generation *big.Int) bool {
	return l.CountsStepsFromFile() && (generation.Bit(0) == 1) != l.FirstStepIsOdd
}

// WithFirstStepAt returns such a law with its first step from generations of the given parity, and any other as it is.
func (l *Law) WithFirstStepAt(parity uint) *Law {
	if !l.CountsStepsFromFile() || l.FirstStepIsOdd == (parity == 1) {
		return l
	}
	swapped := *l
	swapped.FirstStepIsOdd = parity == 1
	if m, ok := l.Kind.(*Margolus); ok {
		swapped.Kind = &Margolus{[2]BlockStep{m.Steps[1], m.Steps[0]}}
	} else if r, ok := l.Kind.(*Ranged); ok {
		strobing := *r
		strobing.firstStepIsOdd = swapped.FirstStepIsOdd
		swapped.Kind = &strobing
	} else {
		swapped.Kind = &Alternating{[2]Kind{l.StepKind(1), l.StepKind(0)}}
	}
	return &swapped
}
