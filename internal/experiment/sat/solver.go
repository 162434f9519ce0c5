package sat

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/base/procgroup"
)

// A Solver says how formulas are solved.
//
// The embedded solver cannot be cancelled, nor run twice in one process, so it runs in a
// copy of this program. Any other is started by such a copy too, which ends it when
// this process goes, even by a signal that cannot be caught.
type Solver struct {
	// Serve is the leading arguments that make this program pass the rest of them to [Serve].
	Serve []string
	// Command is a DIMACS solver and its arguments, or nil for the embedded one.
	Command []string
}

// ServeCommand is the hidden command of life that calls [Serve].
var ServeCommand = []string{"search", "solve-for-parent"}

// Check returns an error if the solver's program cannot be found.
func (s Solver) Check() error {
	if len(s.Command) == 0 {
		return nil
	}
	if _, err := exec.LookPath(s.Command[0]); err != nil {
		return fmt.Errorf("%v cannot be run: %w", s, errors.Unwrap(err)) // the outer error repeats the name
	}
	return nil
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
	Conflicts int          // 0 is no limit, and it must be 0 unless the solver HasConflictLimit
}

// ErrGaveUp says that a solver met as many conflicts as it was allowed.
var ErrGaveUp = errors.New("gave up without an answer")

// HasConflictLimit reports whether the solver can be told to give up after a set number of conflicts.
// CaDiCaL refuses a second limit, so one that its command already has stands alone.
func (s Solver) HasConflictLimit() bool {
	return len(s.Command) == 0 || isProgram(s.Command, "cadical") && !slices.Contains(s.Command, "-c")
}

// isProgram reports whether the file name of a command's program starts with name, in any case.
func isProgram(command []string, name string) bool {
	return strings.HasPrefix(strings.ToLower(filepath.Base(command[0])), name)
}

// Solve returns a model that it has checked, or nil if the solver says that there is none.
func (s Solver) Solve(ctx context.Context, f *Formula, l Limits) (Model, error) {
	if runtime.GOOS == "js" {
		return solveInProcess(ctx, f, l)
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.CommandContext(ctx, self, slices.Concat(s.Serve, []string{fmt.Sprint(int64(l.Memory), " ", l.Conflicts)}, s.Command)...)
	var stderr tailWriter
	stdout := outputParser{model: make(Model, f.variables+1)}
	child.Stdout, child.Stderr = &stdout, &stderr
	stdin, err := child.StdinPipe()
	if err != nil {
		return nil, err
	}
	child.Cancel, child.WaitDelay = stdin.Close, exitGrace
	if err := procgroup.Start(child); err != nil {
		return nil, err
	}
	// A write fails only if the child has gone, and then its exit status says why.
	if err := f.WriteDIMACS(stdin); err == nil {
		_, _ = stdin.Write([]byte{endOfFormula})
	}
	err = child.Wait()
	procgroup.Kill(child.Process.Pid) // whatever the child has left behind, which is usually nothing
	status := child.ProcessState.ExitCode()
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case status == exitMemory:
		return nil, l.Memory.Check(s.String(), float64(l.Memory)+1)
	case !isNormalExit(status):
		return nil, fmt.Errorf("%v failed: %s", s, cmp.Or(stderr.lastLine(), fmt.Sprint(err)))
	}
	model, err := stdout.result(f, status, l.Conflicts > 0)
	if err != nil {
		return nil, fmt.Errorf("%v %w", s, err)
	}
	return model, nil
}

// exitGrace is how long a cancelled child has to tidy up before it is killed.
const exitGrace = 300 * time.Millisecond
