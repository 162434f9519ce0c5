package sat

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// solveByOther gives a formula to another program, in a file, and passes on its answer.
func solveByOther(wanted context.Context, command []string, formula []byte, l Limits) (status int, err error) {
	if l.Conflicts > 0 {
		command = append(command, "-c", strconv.Itoa(l.Conflicts))
	}
	defer func() {
		if wanted.Err() != nil { // a script may have started others
			killOwnGroup()
		}
	}()
	folder, err := os.MkdirTemp("", "life-sat-")
	if err != nil {
		return 0, err
	}
	defer func() { _ = os.RemoveAll(folder) }() // the answer stands
	path := filepath.Join(folder, "problem.cnf")
	if err := os.WriteFile(path, formula, 0o600); err != nil {
		return 0, err
	}
	return runOther(wanted, command, path, os.Stdout)
}

// runOther runs a solver on a file. MiniSat has its own way to answer: in a second file.
func runOther(ctx context.Context, command []string, path string, out io.Writer) (status int, err error) {
	solver := exec.CommandContext(ctx, command[0], append(command[1:], path)...)
	var complaints lastLine
	solver.Stdout, solver.Stderr, solver.WaitDelay = out, &complaints, patience/3
	isMiniSat := isNamed(command, "minisat")
	if isMiniSat {
		solver.Args, solver.Stdout = append(solver.Args, path+".answer"), nil
	}
	err = solver.Run()
	if status = solver.ProcessState.ExitCode(); !slices.Contains([]int{0, exitSatisfiable, exitUnsatisfiable}, status) {
		if len(bytes.TrimSpace(complaints.text)) > 0 {
			err = fmt.Errorf("%w, after %q", err, complaints.or(nil))
		}
		return status, err
	} else if !isMiniSat {
		return status, nil
	}
	text, err := os.ReadFile(path + ".answer")
	if err == nil {
		_, err = strings.NewReplacer("UNSAT\n", "s UNSATISFIABLE\n", "SAT\n", "s SATISFIABLE\nv ").WriteString(out, strings.ReplaceAll(string(text), "\r", ""))
	}
	return status, err
}
