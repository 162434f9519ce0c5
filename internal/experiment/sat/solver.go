package sat

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"lifelab.example/life/internal/base/budget"
)

// A Solver says how formulas are solved.
//
// The embedded solver cannot be cancelled, nor run twice in one process, so it runs in a
// copy of this program. Any other is started by such a copy too, which ends it when
// this process goes, even by a signal that cannot be caught.
type Solver struct {
	// Serve is the arguments with which this program calls [Serve] on those that follow.
	Serve []string
	// Command is a DIMACS solver and its arguments, or nil for the embedded one.
	Command []string
}

// Check reports whether the solver is there to be run.
func (s Solver) Check() error {
	if len(s.Command) == 0 {
		return nil
	}
	_, err := exec.LookPath(s.Command[0])
	if missing, ok := errors.AsType[*exec.Error](err); ok {
		return fmt.Errorf("%v cannot be run: %w", s, missing.Err)
	}
	return err
}

func (s Solver) String() string {
	if len(s.Command) == 0 {
		return "the embedded solver"
	}
	return fmt.Sprintf("the solver %q", strings.Join(s.Command, " "))
}

// Limits say how far a solver may go.
type Limits struct {
	Memory    budget.Bytes // binds only the embedded solver
	Conflicts int          // 0 is no limit, which is all that some solvers take
}

// ErrGaveUp says that a solver met as many conflicts as it was allowed.
var ErrGaveUp = errors.New("gave up without an answer")

// CountsConflicts reports whether the solver can be given a limit on them.
func (s Solver) CountsConflicts() bool { return len(s.Command) == 0 || isNamed(s.Command, "cadical") }

func isNamed(command []string, name string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(command[0])), name)
}

// Solve returns a model that it has checked, or nil if the solver says that there is none.
func (s Solver) Solve(ctx context.Context, f *Formula, l Limits) (Model, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.CommandContext(ctx, self, slices.Concat(s.Serve, []string{fmt.Sprint(int64(l.Memory), " ", l.Conflicts)}, s.Command)...)
	var complaints lastLine
	said := answer{model: make(Model, f.variables+1)}
	child.Stdout, child.Stderr, child.WaitDelay = &said, &complaints, patience
	lifeline, err := child.StdinPipe()
	if err != nil {
		return nil, err
	}
	child.Cancel = lifeline.Close
	if err := startGroup(child); err != nil {
		return nil, err
	}
	// If the child has gone, its status says why.
	if f.WriteDIMACS(lifeline) == nil {
		_, _ = lifeline.Write([]byte{endOfFormula})
	}
	err = child.Wait()
	killGroup(child.Process)
	status := child.ProcessState.ExitCode()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case status == exitMemory:
		return nil, l.Memory.Check(s.String(), float64(l.Memory)+1)
	case !slices.Contains([]int{0, exitSatisfiable, exitUnsatisfiable}, status):
		return nil, fmt.Errorf("%v failed: %s", s, complaints.or(err))
	}
	model, err := said.finish(status, l.Conflicts > 0)
	if err == nil && model != nil && !model.satisfies(f) {
		err = errors.New("gave values that do not satisfy the problem")
	}
	if err != nil {
		return nil, fmt.Errorf("%v %w", s, err)
	}
	return model, nil
}

// patience is how long a child has to clear up after itself.
const patience = 300 * time.Millisecond

// lastLine keeps the end of what is written to it.
type lastLine struct{ text []byte }

func (l *lastLine) Write(p []byte) (int, error) {
	const kept = 300
	l.text = append(l.text, p...)
	l.text = l.text[max(0, len(l.text)-kept):]
	return len(p), nil
}

func (l *lastLine) or(err error) string {
	text := bytes.TrimSpace(l.text)
	if len(text) == 0 {
		return fmt.Sprint(err)
	}
	return string(text[bytes.LastIndexByte(text, '\n')+1:])
}
