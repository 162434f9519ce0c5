package sat

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/crillab/gophersat/solver"
)

// endOfFormula follows the formula on the child's input, which then stays open for as long as the answer is wanted.
const endOfFormula = 0

// Serve is the whole life of the child that [Solver.Solve] starts, and returns its exit
// status. Its arguments are the limits, and then any other solver's command.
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
	wanted, abandon := context.WithCancel(context.Background())
	go func() {
		defer abandon()
		_, _ = io.Copy(io.Discard, os.Stdin) // however it ends, the parent has gone or given up
	}()
	if len(args) == 1 {
		return solveWithin(wanted, formula, l)
	}
	return solveByOther(wanted, args[1:], formula, l)
}

// solveWithin leaves the embedded solver running if it gives up on it, for the process to end.
func solveWithin(wanted context.Context, formula []byte, l Limits) (status int, err error) {
	const leastHeap = 16 << 20
	debug.SetMemoryLimit(max(int64(l.Memory), leastHeap))
	debug.SetGCPercent(400) // the solver makes garbage at every conflict
	// The solver counts no conflicts for a caller, but it can tell of the clause that it learns from each.
	var learnt chan string
	if l.Conflicts > 0 {
		learnt = make(chan string)
	}
	var answer bytes.Buffer
	done, checks := make(chan error, 1), time.Tick(100*time.Millisecond)
	go func() { done <- solveEmbedded(formula, learnt, &answer) }()
	inUse := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for {
		select {
		case err := <-done:
			if err == nil {
				_, err = answer.WriteTo(os.Stdout)
			}
			return 0, err
		case <-wanted.Done():
			return 0, wanted.Err()
		case <-learnt:
			if l.Conflicts--; l.Conflicts == 0 {
				return 0, nil
			}
		case <-checks:
			if metrics.Read(inUse); inUse[0].Value.Uint64() > uint64(l.Memory) {
				return exitMemory, nil
			}
		}
	}
}

func solveEmbedded(formula []byte, learnt chan string, out *bytes.Buffer) (err error) {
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
