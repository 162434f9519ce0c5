package sat

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"lifelab.example/life/internal/base/procgroup"
)

// endOfFormula is the byte that follows the formula on the child's standard input. The
// input then stays open, and its closing tells the child that the parent has gone or given up.
const endOfFormula = 0

// solveExternally has the solver's program solve a formula that has only clauses. It returns a
// model that it has checked, or nil if the program says that there is none.
func (s Solver) solveExternally(ctx context.Context, f *Formula, conflicts int) (Model, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	child := exec.CommandContext(ctx, self, slices.Concat(s.Serve, []string{strconv.Itoa(conflicts)}, s.Command)...)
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
	case !isNormalExit(status):
		return nil, fmt.Errorf("%v failed: %s", s, cmp.Or(stderr.lastLine(), fmt.Sprint(err)))
	}
	model, err := stdout.result(f, status, conflicts > 0)
	if err != nil {
		return nil, fmt.Errorf("%v %w", s, err)
	}
	return model, nil
}

// exitGrace is how long a cancelled child has to tidy up before it is killed.
const exitGrace = 300 * time.Millisecond

// Serve is the main function of the child process that starts an external solver, and returns
// its exit status. Its arguments are the limit on conflicts, and then the solver's command.
func Serve(args []string) int {
	status, err := serve(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return exitFailed
	}
	return status
}

func serve(args []string) (status int, err error) {
	if len(args) < 2 {
		return 0, errors.New("this is for life's own use")
	}
	conflicts, err := strconv.Atoi(args[0])
	if err != nil {
		return 0, err
	}
	formula, err := bufio.NewReader(os.Stdin).ReadBytes(endOfFormula)
	if err != nil {
		return 0, err
	}
	formula = formula[:len(formula)-1]
	ctx, cancel := context.WithCancel(context.Background())
	go func() {
		defer cancel()
		_, _ = io.Copy(io.Discard, os.Stdin) // an error means the same as the input's end
	}()
	status, err = runExternal(ctx, args[1:], formula, conflicts)
	if ctx.Err() != nil { // a script may have started further processes
		procgroup.Kill(os.Getpid())
	}
	return status, err
}

// runExternal runs another solver on a temporary file, and passes on its output and exit status.
func runExternal(ctx context.Context, command []string, formula []byte, conflicts int) (status int, err error) {
	folder, err := os.MkdirTemp("", "life-sat-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // a failure to tidy up does not spoil the answer
	path := filepath.Join(folder, "problem.cnf")
	if err := os.WriteFile(path, formula, 0o600); err != nil {
		return 0, err
	}
	if conflicts > 0 {
		command = append(command, "-c", strconv.Itoa(conflicts))
	}
	var stderr tailWriter
	external := exec.CommandContext(ctx, command[0], append(command[1:], path)...)
	external.Stdout, external.Stderr = os.Stdout, &stderr
	external.WaitDelay = exitGrace / 3
	isMiniSat := isProgram(command, "minisat")
	if isMiniSat { // it answers in a second file, in a format of its own
		external.Args = append(external.Args, path+".answer")
		external.Stdout = nil
	}
	err = external.Run()
	status = external.ProcessState.ExitCode()
	switch {
	case !isNormalExit(status) && stderr.lastLine() != "":
		return status, fmt.Errorf("%w, after %q", err, stderr.lastLine())
	case !isNormalExit(status):
		return status, err
	case !isMiniSat:
		return status, nil
	}
	text, err := os.ReadFile(path + ".answer")
	if err == nil {
		toStandard := strings.NewReplacer("UNSAT\n", "s UNSATISFIABLE\n", "SAT\n", "s SATISFIABLE\nv ")
		_, err = toStandard.WriteString(os.Stdout, strings.ReplaceAll(string(text), "\r", ""))
	}
	return status, err
}
