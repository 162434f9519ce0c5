package sat

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"

	"github.com/crillab/gophersat/solver"
)

// endOfFormula follows the formula on the child's input, which then stays open for as long as the answer is wanted.
const endOfFormula = 0

// Serve is the whole life of the child that [Solver.Solve] starts, and returns its exit
// status. Its arguments are a memory limit, and then any other solver's command.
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
	memory, err := strconv.ParseInt(args[0], 10, 64)
	if err != nil {
		return 0, err
	}
	formula, err := bufio.NewReader(os.Stdin).ReadBytes(endOfFormula)
	if err != nil {
		return 0, err
	}
	formula = formula[:len(formula)-1]
	wanted, abandon := context.WithCancel(context.Background())
	go func() {
		defer abandon()
		_, _ = io.Copy(io.Discard, os.Stdin) // however it ends, the parent has gone or given up
	}()
	if len(args) == 1 {
		return solveWithin(wanted, formula, memory)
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
	return runOther(wanted, args[1:], path, os.Stdout)
}

// solveWithin leaves the embedded solver running if it gives up on it, for the process to end.
func solveWithin(wanted context.Context, formula []byte, memory int64) (status int, err error) {
	const leastHeap = 16 << 20
	debug.SetMemoryLimit(max(memory, leastHeap))
	done := make(chan error, 1)
	go func() { done <- solveEmbedded(formula) }()
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for {
		select {
		case err := <-done:
			return 0, err
		case <-wanted.Done():
			return 0, wanted.Err()
		case <-time.After(100 * time.Millisecond):
			if metrics.Read(inUse); inUse[0].Value.Uint64() > uint64(memory) {
				return exitMemory, nil
			}
		}
	}
}

func solveEmbedded(formula []byte) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%v", fault)
		}
	}()
	problem, err := solver.ParseCNF(bytes.NewReader(formula))
	if err != nil {
		return err
	}
	out, s := bufio.NewWriter(os.Stdout), solver.New(problem)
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
	return out.Flush()
}
