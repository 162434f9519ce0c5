package lab

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"lifelab.example/life/internal/lab/protocol"
)

// With room for a few boards only, every generation must still come back exactly.
func TestSteppingBackRestoresTheExactBoard(t *testing.T) {
	for _, r := range []string{"B3/S23", "/2/3", "B013/S24"} {
		b := open(t, Options{})
		b.withModel(func(m *model) { m.history.budget = 20_000 })
		seen := []string{shown(b.do(protocol.SetRule{Rule: r}, protocol.Setup{Seed: "5"}))}
		for range 200 {
			seen = append(seen, shown(b.do(protocol.Step{})))
		}
		b.withModel(func(m *model) {
			if m.history.isOverBudget() || len(m.history.snapshots) > 40 {
				t.Errorf("it keeps %d snapshots", len(m.history.snapshots))
			}
		})
		for generation := 199; generation >= 0; generation-- {
			b.want(b.do(protocol.Back{}), seen[generation])
		}
	}
}

func TestSteppingBackPastAnEditKeepsItForRedo(t *testing.T) {
	b := open(t, Options{})
	start := shown(b.do(protocol.Setup{Seed: "1"}))
	before := shown(b.do(protocol.GoTo{Generation: "9"}))
	b.do(protocol.Step{})
	b.click(0, 0)
	latest := shown(b.do(protocol.GoTo{Generation: "+10"}))
	b.want(b.do(protocol.GoTo{Generation: "9"}), before)
	b.want(b.do(protocol.Reset{}), start)
	b.want(b.do(protocol.GoTo{Generation: "50"}, protocol.Redo{}), latest)
	b.want(b.do(protocol.GoTo{Generation: "9"}), before)
}

func TestUndoAndRedoAreOpposites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	b := open(t, Options{})
	b.do(protocol.Setup{Seed: "2"})
	for range 300 {
		switch random.IntN(6) {
		case 0:
			b.do(protocol.GoTo{Generation: fmt.Sprint("+", random.IntN(9))})
		case 1:
			_ = b.Do(protocol.GoTo{Generation: fmt.Sprint("-", random.IntN(9))}) // it may be before the start
		case 2:
			_ = b.Do(protocol.Undo{})
		case 3:
			_ = b.Do(protocol.Redo{})
		default:
			before := shown(b.do(protocol.Release{}))
			after := shown(b.click(random.Int64N(10), random.Int64N(10)))
			b.want(b.do(protocol.Undo{}), before)
			b.want(b.do(protocol.Step{}, protocol.Redo{}), after)
		}
		b.do(protocol.Release{})
		b.withModel(func(m *model) {
			for i, snapshot := range m.history.snapshots[1:] {
				if order := snapshot.board.Generation.Cmp(m.history.snapshots[i].board.Generation); snapshot.cause == stepped && order <= 0 || snapshot.cause == edited && order != 0 {
					t.Errorf("snapshot %d is out of order", i+1)
				}
			}
		})
	}
}

func TestAStepBackThatIsStoppedLeavesTheBoard(t *testing.T) {
	b := open(t, Options{})
	before := b.do(protocol.SetRule{Rule: "B2/S:T64,64"}, protocol.Setup{Seed: "1"}, protocol.Step{})
	// A history with a gap that would take for ever to run again.
	b.withModel(func(m *model) {
		far := *m.board()
		far.Generation = big.NewInt(1e15)
		m.resetTasks()
		m.record(snapshot{board: &far})
	})
	if err := b.Do(protocol.Back{}); err != nil || b.Frame().Board.Generation.Int64() != 1e15 {
		t.Fatalf("meanwhile it shows generation %v (%v)", b.Frame().Board.Generation, err)
	}
	b.do(protocol.Stop{}, protocol.Step{})
	b.want(b.do(protocol.GoTo{Generation: "1"}), shown(before))
}

func TestAJumpLeavesCheckpoints(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Setup{Seed: "1"}, protocol.Step{}, protocol.GoTo{Generation: "3000"}, protocol.Step{})
	b.withModel(func(m *model) {
		if nearest := m.history.lastUpTo(big.NewInt(2999)).board.Generation.Int64(); nearest < 2980 {
			t.Errorf("the nearest checkpoint is %d", nearest)
		}
	})
}

func TestLosingTheStartIsTold(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Setup{Seed: "1"})
	b.withModel(func(m *model) { m.history.budget = 1 })
	if f := b.do(protocol.Step{}); !strings.Contains(f.Message.Text, "no longer reaches back to generation 0") {
		t.Errorf("the message is %q", f.Message.Text)
	}
}

func TestAJumpDrawsTheGraphOfWhatItPassed(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "b2o$2o$bo!")})
	graph := b.do(protocol.GoTo{Generation: "1000"}).Graph
	if len(graph) < 64 || graph[len(graph)-1] != (Sample{1000, 156}) {
		t.Fatalf("the graph is %v", graph)
	}
	for _, sample := range []Sample{graph[0], graph[9], graph[60]} {
		f := b.do(protocol.GoTo{Generation: fmt.Sprint(sample.Generation)})
		if f.Board.Cells.Population().Int64() != int64(sample.Population) {
			t.Errorf("the graph has %v, and the board %v cells", sample, f.Board.Cells.Population())
		}
	}
}

func TestResetGoesToTheLatestDrawingAndCanBeUndone(t *testing.T) {
	b := open(t, Options{})
	b.click(0, 0)
	b.do(protocol.Step{}, protocol.Pick{Name: "glider"})
	drawn := shown(b.click(5, 5))
	later := shown(b.do(protocol.GoTo{Generation: "9"}))
	b.want(b.do(protocol.Reset{}), drawn)
	b.want(b.do(protocol.Undo{}), later)
	b.want(b.do(protocol.Reset{}, protocol.Reset{}), "0 (0,0) O")
	b.want(b.do(protocol.Undo{}), drawn)
	b.want(b.do(protocol.Undo{}), "1 empty")
}

func TestCuttingTheHistoryIsTold(t *testing.T) {
	for _, change := range []protocol.Command{protocol.SetBoard{Edges: "dead"}, protocol.SetBoard{Size: "20"}, protocol.SetRule{Rule: "HighLife"}} {
		b := open(t, Options{})
		start := shown(b.do(protocol.Setup{Seed: "1"}))
		f := b.do(protocol.GoTo{Generation: "100"}, change, protocol.Colours{Live: "red", Dead: "black"})
		if !strings.Contains(f.Message.Text, "history now starts at generation 100") {
			t.Errorf("after %#v the message is %q", change, f.Message.Text)
		}
		b.want(b.do(protocol.Undo{}, protocol.Reset{}), start)
	}
}
