package sat

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/sat/cdcl"
)

// A Solver says how formulas are solved. The zero Solver is the embedded one, which runs in this process.
//
// Any other is started by a copy of this program, which ends it when this process goes,
// even by a signal that cannot be caught.
type Solver struct {
	// Serve is the leading arguments that make this program pass the rest of them to [Serve].
	Serve []string
	// Command is a DIMACS solver and its arguments, or nil for the embedded one.
	Command []string
}

// ServeCommand is the hidden command of life that calls [Serve].
var ServeCommand = []string{"search", "solve-for-parent"}

// IsEmbedded reports whether the solver is package cdcl, and not another program.
func (s Solver) IsEmbedded() bool { return len(s.Command) == 0 }

// Check returns an error if the solver's program cannot be found.
func (s Solver) Check() error {
	if s.IsEmbedded() {
		return nil
	}
	if _, err := exec.LookPath(s.Command[0]); err != nil {
		return fmt.Errorf("%v cannot be run: %w", s, errors.Unwrap(err)) // the outer error repeats the name
	}
	return nil
}

func (s Solver) String() string {
	if s.IsEmbedded() {
		return "the embedded solver"
	}
	return fmt.Sprintf("the solver %q", strings.Join(s.Command, " "))
}

// Limits say how far a solver may go.
type Limits struct {
	Conflicts int // 0 is no limit, and it must be 0 unless the solver HasConflictLimit

	// Only the embedded solver heeds the rest.
	Memory  budget.Bytes
	Threads int // 0 means 1; it never changes an answer
	// Progress, if not nil, is told the conflicts since its last call, and the share of all assignments that has been ruled out.
	Progress func(conflicts int64, share float64)
}

// ErrGaveUp says that a solver met as many conflicts as it was allowed.
var ErrGaveUp = errors.New("gave up without an answer")

func (l Limits) publish(conflicts int64, share float64) {
	if l.Progress != nil {
		l.Progress(conflicts, share)
	}
}

// HasConflictLimit reports whether the solver can be told to give up after a set number of conflicts.
// CaDiCaL refuses a second limit, so one that its command already has stands alone.
func (s Solver) HasConflictLimit() bool {
	return s.IsEmbedded() || isProgram(s.Command, "cadical") && !slices.Contains(s.Command, "-c")
}

// isProgram reports whether the file name of a command's program starts with name, in any case.
func isProgram(command []string, name string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(command[0])), name)
}

// Solve returns a model that it has checked, or nil if the solver says that there is none.
func (s Solver) Solve(ctx context.Context, f *Formula, l Limits) (Model, error) {
	return s.Open(f).Solve(ctx, l)
}

// A Session solves one formula again and again, while clauses and variables are added to it.
// The embedded solver keeps what it has learnt.
type Session struct {
	solver    Solver
	formula   *Formula
	*embedded // nil until it is first used
}

// Open returns a session for a formula, which must have all its gates.
func (s Solver) Open(f *Formula) *Session { return &Session{solver: s, formula: f} }

// Solve returns a model of the formula as it is now, which it has checked, or nil if there is none.
func (s *Session) Solve(ctx context.Context, l Limits) (Model, error) {
	if !s.solver.IsEmbedded() {
		if runtime.GOOS == "js" { // which also keeps child processes out of the page
			return nil, errors.ErrUnsupported
		}
		return s.solver.solveExternally(ctx, s.formula.clausal(), l.Conflicts)
	}
	if err := s.start(ctx, l); err != nil {
		return nil, err
	}
	return s.solve(ctx, l)
}

// Splitters returns up to a number of the first variables of the formula: those by which it is
// best split into parts, now that the embedded solver has given up on it.
func (s *Session) Splitters(count, variables int) (best []Lit) {
	for _, lit := range s.parts[0].Splitters() {
		v := slices.IndexFunc(s.lits[:variables+1], func(own cdcl.Lit) bool { return own|1 == lit|1 })
		if v > 0 {
			best = append(best, Lit(v))
		}
		if len(best) == count {
			break
		}
	}
	return best
}

// start gives the embedded solver the formula's gates, unless it has them.
func (s *Session) start(ctx context.Context, l Limits) (err error) {
	if s.embedded == nil {
		s.embedded, err = newEmbedded(ctx, s.formula, l.Memory)
	}
	return err
}
