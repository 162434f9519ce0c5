package cdcl

// Which learnt clauses are kept.
const (
	permanentGlue = 2    // a clause with no more is never dropped
	usefulGlue    = 6    // a clause with no more is kept while it is used
	droppedShare  = 0.75 // of the others, at each reduction
	reduceEvery   = 2000 // conflicts, times the cube root of the reductions so far
)

// How decisions are made and undone.
const (
	focusedDecay  = 0.8 // of activity, at each conflict
	stableDecay   = 0.95
	restartMargin = 1.1  // by which recent glue must exceed the usual, for a restart
	minRestart    = 10   // conflicts between restarts
	stableRestart = 256  // conflicts between restarts in the stable mode, times Luby's sequence
	modeLength    = 2000 // conflicts in the first of each mode
	rephaseEvery  = 2000 // conflicts, times the number of times so far
)
