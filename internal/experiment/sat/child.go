package sat

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"strings"
	"time"

	"github.com/crillab/gophersat/solver"

	"lifelab.example/life/internal/base/procgroup"
)

// endOfFormula is the byte that follows the formula on the child's standard input. The
// input then stays open, and its closing tells the child that the parent has gone or given up.
const endOfFormula = 0

// Serve is the main function of the child process that [Solver.Solve] starts, and returns
// its exit status. Its arguments are the limits, and then the command of any external solver.
func Serve(args []string) int {
	status, err := serve(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return exitFailed
	}
	return status
}

func serve(args []string) (status int, err error) {
	if len(args) == 0 {
		return 0, errors.New("this is for life's own use")
	}
	var l Limits
	if _, err := fmt.Sscan(args[0], &l.Memory, &l.Conflicts); err != nil {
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
	if len(args) == 1 {
		return runEmbedded(ctx, formula, l)
	}
	status, err = runExternal(ctx, args[1:], formula, l)
	if ctx.Err() != nil { // a script may have started further processes
		procgroup.Kill(os.Getpid())
	}
	return status, err
}

// runEmbedded prints the embedded solver's answer, or nothing if a limit is reached first.
// The solver cannot be stopped, so it then runs on until the process exits.
func runEmbedded(ctx context.Context, formula []byte, l Limits) (status int, err error) {
	const minHeap = 16 << 20
	debug.SetMemoryLimit(max(int64(l.Memory), minHeap))
	debug.SetGCPercent(400) // the solver makes garbage at every conflict
	// The solver has no limit on conflicts, but it can send the clause that it learns from each.
	var learnt chan string
	if l.Conflicts > 0 {
		learnt = make(chan string)
	}
	var answer bytes.Buffer
	done := make(chan error, 1)
	go func() { done <- runGophersat(formula, learnt, &answer) }()
	memoryChecks := time.Tick(100 * time.Millisecond)
	liveHeap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for {
		select {
		case err := <-done:
			if err == nil {
				_, err = answer.WriteTo(os.Stdout)
			}
			return 0, err
		case <-ctx.Done():
			return 0, ctx.Err()
		case <-learnt:
			l.Conflicts--
			if l.Conflicts == 0 {
				return 0, nil
			}
		case <-memoryChecks:
			metrics.Read(liveHeap)
			if liveHeap[0].Value.Uint64() > uint64(l.Memory) {
				return exitMemory, nil
			}
		}
	}
}

// runGophersat solves a formula, and writes the "s" and "v" lines of the answer. A panic becomes an error.
func runGophersat(formula []byte, learnt chan string, out *bytes.Buffer) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	problem, err := solver.ParseCNF(bytes.NewReader(formula))
	if err != nil {
		return err
	}
	s := solver.New(problem)
	s.Certified, s.CertChan = learnt != nil, learnt
	switch s.Solve() {
	case solver.Unsat:
		fmt.Fprintln(out, "s UNSATISFIABLE")
	case solver.Sat:
		fmt.Fprint(out, "s SATISFIABLE\nv")
		for i, value := range s.Model() {
			if value {
				fmt.Fprint(out, " ", i+1)
			}
		}
		fmt.Fprintln(out, " 0")
	}
	return nil
}

// runExternal runs another solver on a temporary file, and passes on its output and exit status.
func runExternal(ctx context.Context, command []string, formula []byte, l Limits) (status int, err error) {
	folder, err := os.MkdirTemp("", "life-sat-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // a failure to tidy up does not spoil the answer
	path := filepath.Join(folder, "problem.cnf")
	if err := os.WriteFile(path, formula, 0o600); err != nil {
		return 0, err
	}
	if l.Conflicts > 0 {
		command = append(command, "-c", strconv.Itoa(l.Conflicts))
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
