package lab

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"
)

// With room for a few boards only, every generation must still come back exactly.
func TestSteppingBackRestoresTheExactBoard(t *testing.T) {
	for _, r := range []string{"B3/S23", "/2/3", "B013/S24"} {
		b := open(t, Options{})
		b.ask(func(m *model) { m.history.budget = 20_000 })
		seen := []string{shown(b.do(SetRule{r}, Setup{"5"}))}
		for range 200 {
			seen = append(seen, shown(b.do(Step{})))
		}
		b.ask(func(m *model) {
			if m.history.isOverBudget() || len(m.history.moments) > 40 {
				t.Errorf("it keeps %d moments", len(m.history.moments))
			}
		})
		for generation := 199; generation >= 0; generation-- {
			b.want(b.do(Back{}), seen[generation])
		}
	}
}

func TestSteppingBackPastAnEditKeepsItForRedo(t *testing.T) {
	b := open(t, Options{})
	start := shown(b.do(Setup{"1"}))
	before := shown(b.do(GoTo{"9"}))
	b.do(Step{})
	b.click(0, 0)
	latest := shown(b.do(GoTo{"+10"}))
	b.want(b.do(GoTo{"9"}), before)
	b.want(b.do(Reset{}), start)
	b.want(b.do(GoTo{"50"}, Redo{}), latest)
	b.want(b.do(GoTo{"9"}), before)
}

func TestUndoAndRedoAreOpposites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	b := open(t, Options{})
	b.do(Setup{"2"})
	for range 300 {
		switch random.IntN(6) {
		case 0:
			b.do(GoTo{fmt.Sprint("+", random.IntN(9))})
		case 1:
			_ = b.Do(GoTo{fmt.Sprint("-", random.IntN(9))}) // it may be before the start
		case 2:
			_ = b.Do(Undo{})
		case 3:
			_ = b.Do(Redo{})
		default:
			before := shown(b.do(Release{}))
			after := shown(b.click(random.Int64N(10), random.Int64N(10)))
			b.want(b.do(Undo{}), before)
			b.want(b.do(Step{}, Redo{}), after)
		}
		b.do(Release{})
		b.ask(func(m *model) {
			for i, moment := range m.history.moments[1:] {
				if order := moment.board.Generation.Cmp(m.history.moments[i].board.Generation); moment.cause == stepped && order <= 0 || moment.cause == edited && order != 0 {
					t.Errorf("moment %d is out of order", i+1)
				}
			}
		})
	}
}

func TestAStepBackThatIsStoppedLeavesTheBoard(t *testing.T) {
	b := open(t, Options{})
	before := b.do(SetRule{"B2/S:T64,64"}, Setup{"1"}, Step{})
	// A history with a gap that would take for ever to run again.
	b.ask(func(m *model) {
		far := *m.now()
		far.Generation = big.NewInt(1e15)
		m.forgetFuture()
		m.history.add(moment{board: &far})
	})
	if err := b.Do(Back{}); err != nil || b.Frame().Board.Generation.Int64() != 1e15 {
		t.Fatalf("meanwhile it shows generation %v (%v)", b.Frame().Board.Generation, err)
	}
	b.do(Stop{}, Step{})
	b.want(b.do(GoTo{"1"}), shown(before))
}

func TestAJumpLeavesCheckpointsAndNoGraph(t *testing.T) {
	b := open(t, Options{})
	if f := b.do(Setup{"1"}, Step{}, GoTo{"3000"}, Step{}); len(f.Graph) != 2 {
		t.Errorf("the graph is %v", f.Graph)
	}
	b.ask(func(m *model) {
		if nearest := m.history.lastUpTo(big.NewInt(2999)).board.Generation.Int64(); nearest < 2980 {
			t.Errorf("the nearest checkpoint is %d", nearest)
		}
	})
}

func TestLosingTheStartIsTold(t *testing.T) {
	b := open(t, Options{})
	b.do(Setup{"1"})
	b.ask(func(m *model) { m.history.budget = 1 })
	if f := b.do(Step{}); !strings.Contains(f.Message.Text, "no longer reaches back to generation 0") {
		t.Errorf("the message is %q", f.Message.Text)
	}
}
