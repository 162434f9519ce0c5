package sat

import (
	"context"
	"errors"
	"math/bits"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/base/budget"
)

var (
	serveArgs = []string{"serve"}
	roomy     = Limits{Memory: budget.Default}
)

func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "serve" {
		os.Exit(Serve(os.Args[2:]))
	}
	// The race detector would hold every child for a second.
	_ = os.Setenv("GORACE", "atexit_sleep_ms=0")
	m.Run()
}

// canHold tries every value of the variables after the first few, which are given.
func canHold(f *Formula, given int, values uint) bool {
	m := make(Model, f.variables+1)
	for rest := range uint(1) << (f.variables - given) {
		for v := range f.variables {
			m[v+1] = (values|rest<<given)>>v&1 == 1
		}
		if m.satisfies(f) {
			return true
		}
	}
	return false
}

func newVars(f *Formula, count int) (lits []Lit) {
	for range count {
		lits = append(lits, f.NewVar())
	}
	return lits
}

func TestBetweenCounts(t *testing.T) {
	for least := range 6 {
		for most := range 6 {
			var f Formula
			lits := newVars(&f, 3)
			f.Between(append(lits, False, lits[0]), least, most)
			for values := range uint(8) {
				if count := bits.OnesCount(values) + int(values&1); canHold(&f, 3, values) != (count >= least && count <= most) {
					t.Errorf("from %d to %d is wrong about %03b", least, most, values)
				}
			}
		}
	}
}

func TestRequireIsTheFunction(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var f Formula
		table, choices := make([]bool, 1<<5), append(newVars(&f, 4), True, False, -1)
		for i := range table {
			table[i] = random.IntN(3) == 0
		}
		var lits [6]Lit
		for i := range lits {
			lits[i] = choices[random.IntN(len(choices))]
		}
		f.Require(&Function{Table: table}, lits[:5], lits[5])
		for values := range uint(16) {
			m, index := Model{false, values&1 != 0, values&2 != 0, values&4 != 0, values&8 != 0}, 0
			for i, lit := range lits[:5] {
				if m.Holds(lit) {
					index |= 1 << i
				}
			}
			if canHold(&f, 4, values) != (table[index] == m.Holds(lits[5])) {
				t.Fatalf("%v of %v is wrong about %04b", table, lits, values)
			}
		}
	}
}

func TestAnyIsWrittenAsDIMACS(t *testing.T) {
	a, b := Formula{Comments: []string{"one"}}, Formula{}
	a.Add(a.NewVar(), False, 1)
	b.Add(-b.NewVar(), b.NewVar())
	b.Add(1, -1)
	var text strings.Builder
	const want = "c If variable 3 is true:\nc one\nc If variable 4 is true:\np cnf 4 3\n1 -3 0\n-1 2 -4 0\n3 4 0\n"
	if err := Any(&a, &b).WriteDIMACS(&text); err != nil || text.String() != want {
		t.Errorf("got %q, %v", text.String(), err)
	}
}

// pigeons puts each pigeon in a hole of its own, which is hard to rule out where there is one too many.
func pigeons(count, holes int) *Formula {
	f, inHole := new(Formula), make([][]Lit, holes)
	for range count {
		lits := newVars(f, holes)
		f.Add(lits...)
		for hole, lit := range lits {
			for _, other := range inHole[hole] {
				f.Add(-lit, -other)
			}
			inHole[hole] = append(inHole[hole], lit)
		}
	}
	return f
}

func TestSolvers(t *testing.T) {
	for _, command := range [][]string{nil, {"cadical"}, {"cadical", "-c", "100000"}, {"minisat"}, {"picosat"}} {
		s := Solver{serveArgs, command}
		t.Run(s.String(), func(t *testing.T) {
			if err := s.Check(); err != nil {
				if _, missing := exec.LookPath(command[0]); missing == nil {
					t.Fatal(err)
				}
				t.Skip(err)
			}
			if m, err := s.Solve(t.Context(), pigeons(5, 5), roomy); m == nil || err != nil {
				t.Errorf("with room: got %v, %v", m, err)
			}
			for _, f := range []*Formula{pigeons(5, 4), pigeons(1, 0)} {
				if m, err := s.Solve(t.Context(), f, roomy); m != nil || err != nil {
					t.Errorf("without room: got %v, %v", m, err)
				}
			}
			if s.HasConflictLimit() {
				if _, err := s.Solve(t.Context(), pigeons(20, 19), Limits{Memory: roomy.Memory, Conflicts: 50}); !errors.Is(err, ErrGaveUp) {
					t.Errorf("with a limit: got %v", err)
				}
			}
		})
	}
}

func TestTheEmbeddedSolverKeepsWithinItsMemory(t *testing.T) {
	if _, err := (Solver{}).Solve(t.Context(), pigeons(60, 59), Limits{Memory: 1000}); !errors.Is(err, budget.ErrExceeded) {
		t.Errorf("got %v", err)
	}
}

// A long search is split into parts. Here that is the second, once a way out has been closed.
func TestThreadsChangeNothing(t *testing.T) {
	t.Parallel()
	var models [2]Model
	var conflicts [2]int64
	for i, threads := range []int{1, 3} {
		f, hard := new(Formula), pigeons(9, 8)
		newVars(f, hard.variables)
		escape := f.NewVar()
		for clause := range hard.allClauses {
			f.Add(append(slices.Clone(clause), escape)...)
		}
		session, ruledOut := Solver{}.Open(f), 0.0
		limits := Limits{Memory: roomy.Memory, Threads: threads, Progress: func(more int64, share float64) {
			conflicts[i] += more
			ruledOut = share
		}}
		var err error
		if models[i], err = session.Solve(t.Context(), limits); models[i] == nil || err != nil {
			t.Fatal(err)
		}
		f.Add(-escape)
		if m, err := session.Solve(t.Context(), limits); m != nil || err != nil || ruledOut != 1 || conflicts[i] < minPartConflicts {
			t.Fatalf("got %v, %v after %d conflicts", m, err, conflicts[i])
		}
	}
	if !slices.Equal(models[0], models[1]) || conflicts[0] != conflicts[1] {
		t.Errorf("the conflicts are %v", conflicts)
	}
}

func TestASolverShortOfMemoryForgetsAndGoesOn(t *testing.T) {
	t.Parallel()
	if m, err := (Solver{}).Solve(t.Context(), pigeons(8, 7), Limits{Memory: 100_000}); m != nil || err != nil {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestTheEmbeddedSolverCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	limits := Limits{Memory: roomy.Memory, Progress: func(int64, float64) { cancel() }}
	if _, err := (Solver{}).Solve(ctx, pigeons(20, 19), limits); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
