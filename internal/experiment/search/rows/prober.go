package rows

import (
	"cmp"
	"context"
	"slices"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/parallel"
)

// A Prober goes along paths, on one goroutine.
type Prober struct {
	*Lattice
	ahead lookahead
	// The path at hand. Its rows come after as many empty ones as the lookahead may read.
	start, padding int
	rows           []Row
	levels         []level // for each row, and for the one to come
	untried        []Row   // the candidates of all levels, each level's in descending order

	ctx            context.Context
	memory         budget.Bytes
	work, nextPoll int64 // in about the time of a few look-ups
	err            error // once it is set, the lookahead's answers mean nothing
}

// A level is the state of a path before one of its rows.
type level struct {
	*phase
	held    set
	empties int // how many empty rows end the path
	untried int // where this row's candidates begin, or unlisted
}

const unlisted = -1

// NewProber returns a prober for the lattice.
func (l *Lattice) NewProber() *Prober {
	p := &Prober{Lattice: l, padding: max(l.history, 5*l.period)}
	p.ahead = p.newLookahead()
	return p
}

// begin resets the count of work.
func (p *Prober) begin(ctx context.Context, memory budget.Bytes) {
	p.ctx, p.memory, p.err = ctx, memory, nil
	p.work, p.nextPoll = 0, 0
}

// stopped counts some work, and reports whether the context has been found to be done, or the memory full.
func (p *Prober) stopped(work int) bool {
	p.work += int64(work)
	return p.work >= p.nextPoll && p.poll()
}

func (p *Prober) poll() bool {
	const interval = 1 << 16
	bytes := 4*cap(p.untried) + p.ahead.bytes()
	if p.err = cmp.Or(parallel.Poll(p.ctx), p.memory.Check("the list of rows to try", float64(bytes))); p.err == nil {
		p.nextPoll = p.work + interval
	}
	return p.err != nil
}

func (p *Prober) depth() int { return len(p.levels) - 1 }

func (p *Prober) path() Path { return Path{p.start, slices.Clone(p.rows[p.padding:])} }

// rewind cuts the path at hand back to what it shares with another.
func (p *Prober) rewind(to Path) {
	if p.levels == nil || p.start != to.Start {
		p.start = to.Start
		p.rows = append(p.rows[:0], make([]Row, p.padding)...)
		p.levels = append(p.levels[:0], level{phase: p.phaseAt(to.Start), held: p.all()})
		p.ahead.restart()
	}
	shared := sharedRows(p.rows[p.padding:], to.Rows)
	p.rows, p.levels = p.rows[:p.padding+shared], p.levels[:shared+1]
	for i := range p.levels {
		p.levels[i].untried = unlisted
	}
	p.untried = p.untried[:0]
}

// load makes a path the one at hand. That is not counted as work, which must not depend on the path before.
func (p *Prober) load(path Path) {
	work := p.work
	p.rewind(path)
	for _, row := range path.Rows[p.depth():] {
		p.push(row)
	}
	p.work = work
}

// push adds a row to the path, and reports whether the search wants it.
func (p *Prober) push(row Row) (wanted bool) {
	last := &p.levels[p.depth()]
	next := level{phase: last.next, untried: unlisted}
	p.rows = append(p.rows, row)
	wanted = true
	if last.held != 0 {
		next.held, wanted = p.stillHeld(last.held, p.rows, last.phase)
	}
	if row == 0 {
		next.empties = last.empties + 1
		wanted = wanted && p.depth() > 0
	}
	p.levels = append(p.levels, next)
	return p.ahead.admits() && wanted
}

// pop removes the last row, and returns it.
func (p *Prober) pop() Row {
	if untried := p.levels[p.depth()].untried; untried != unlisted {
		p.untried = p.untried[:untried]
	}
	row := p.rows[len(p.rows)-1]
	p.rows, p.levels = p.rows[:len(p.rows)-1], p.levels[:p.depth()]
	return row
}

// ending reports whether the path is back at the empty state, and if so whether it is a ship of the full period.
func (p *Prober) ending() (ended, isShip bool) {
	last := &p.levels[p.depth()]
	ended = last.empties >= p.history
	return ended, ended && last.held&p.subperiodic == 0
}

// A state is all that decides which rows may follow a path, and whether they make a ship that is wanted.
type state struct {
	rows  []Row
	phase int
	held  set
}

// stateAt returns the state after some of the path's rows.
func (p *Prober) stateAt(depth int) state {
	end := p.padding + depth
	s := state{rows: p.rows[end-p.history : end], held: p.levels[depth].held}
	if p.classes > 1 || p.Near > 0 || p.flips || p.strobes { // otherwise all phases are alike
		s.phase = p.levels[depth].number
	}
	return s
}

func (s state) equals(other state) bool {
	return s.phase == other.phase && s.held == other.held && slices.Equal(s.rows, other.rows)
}
