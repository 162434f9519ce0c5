package lab

import (
	"bytes"
	"fmt"
	"image"
	"math/big"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A testLab is a lab on a screen of 40x30 cells, each of 10 pixels.
type testLab struct {
	*testing.T
	*Lab
}

func open(t *testing.T, options Options) testLab {
	b := testLab{t, New(options)}
	t.Cleanup(b.Close)
	b.do(protocol.Screen{Width: 400, Height: 300, DefaultCellSize: 10})
	return b
}

func parse(t *testing.T, text string) *pattern.Pattern {
	t.Helper()
	p, err := pattern.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// do gives each command once the one before has had its effect.
func (b testLab) do(commands ...protocol.Command) (f *Frame) {
	b.Helper()
	for _, c := range commands {
		if err := b.Do(c); err != nil {
			b.Fatalf("%#v: %v", c, err)
		}
		f = b.await("the step's end", func(f *Frame) bool { return f.Target == nil })
	}
	return f
}

func (b testLab) await(what string, holds func(*Frame) bool) *Frame {
	b.Helper()
	for {
		f := b.Frame()
		if holds(f) {
			return f
		}
		select {
		case <-b.Changed():
		case <-time.After(time.Minute):
			b.Fatalf("waited for %s, at generation %v with fate %q and message %q", what, f.Board.Generation, f.Fate, f.Message.Text)
		}
	}
}

// pixel returns the middle of a cell.
func (b testLab) pixel(x, y int64) image.Point {
	place := b.Frame().View.RectOf(pos(x, y).box())
	return place.Min.Add(place.Size().Div(2))
}

func (b testLab) click(x, y int64) *Frame {
	b.Helper()
	return b.do(protocol.Press{At: b.pixel(x, y)}, protocol.Release{})
}

// shown returns the generation, the corner and the cells.
func shown(f *Frame) string {
	box := f.Board.Cells.Bounds()
	if box.Empty() {
		return fmt.Sprint(f.Board.Generation, " empty")
	}
	return fmt.Sprintf("%v (%v,%v) %s", f.Board.Generation, box.X, box.Y, strings.Join(render.Text(f.Board.Cells, box, f.Board.Rule.States()), "/"))
}

func (b testLab) want(f *Frame, board string) {
	b.Helper()
	if got := shown(f); got != board {
		b.Errorf("the board is %s, want %s", got, board)
	}
}

func TestItOpensOnATorusThatFillsTheScreen(t *testing.T) {
	b := open(t, Options{})
	if f := b.Frame(); f.Board.Rule.String() != "B3/S23:T40,30" || f.BoardRect() != image.Rect(0, 0, 400, 300) {
		t.Errorf("it is %v, at %v", f.Board.Rule, f.BoardRect())
	}
	b.click(19, 14)
	if f := b.do(protocol.Screen{Width: 200, Height: 200, DefaultCellSize: 10}); f.Width != 40 || f.Board.Cells.Empty() || !f.BoardRect().In(image.Rect(0, 0, 200, 200)) {
		t.Errorf("a smaller window left a board %d wide at %v, with %s", f.Width, f.BoardRect(), shown(f))
	}
}

func TestAStampedGliderHeadsSouthEast(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Pick{Name: "glider"})
	b.want(b.click(3, 5), "0 (2,4) .O./..O/OOO")
	b.want(b.do(protocol.Step{}, protocol.Step{}, protocol.Step{}, protocol.Step{}), "4 (3,5) .O./..O/OOO")
	b.want(b.do(protocol.Back{}, protocol.Back{}, protocol.Back{}, protocol.Back{}), "0 (2,4) .O./..O/OOO")
	b.do(protocol.Clear{}, protocol.Transform{Clockwise: true})
	b.want(b.click(0, 0), "0 (-1,-1) O../O.O/OO.")
}

func TestAStampWrapsRoundATorusAndOpensOneThatIsTooSmall(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Pick{Name: "blinker"})
	if f := b.click(19, 0); f.Board.Cells.At(-20, 0) != 1 || f.Board.Cells.Population().Int64() != 3 {
		t.Errorf("at the edge it is %s", shown(f))
	}
	b.do(protocol.Clear{}, protocol.SetBoard{Size: "20"}, protocol.Pick{Name: "gosper glider gun"})
	if f := b.click(0, 0); f.Edges != "open" || f.Board.Cells.Population().Int64() != 36 || !strings.Contains(f.Message.Text, "does not fit") {
		t.Errorf("the gun is %s on edges %s: %s", shown(f), f.Edges, f.Message.Text)
	}
}

func TestAStrokeIsOneEdit(t *testing.T) {
	b := open(t, Options{})
	b.want(b.do(protocol.Press{At: b.pixel(0, 0)}, protocol.Point{At: b.pixel(3, 0)}, protocol.Point{At: b.pixel(1, 2)}, protocol.Release{}), "0 (0,0) OOOO/..O./.O..")
	b.want(b.do(protocol.Press{At: b.pixel(1, 0)}, protocol.Point{At: b.pixel(2, 0)}, protocol.Release{}), "0 (0,0) O..O/..O./.O..")
	b.want(b.do(protocol.Undo{}), "0 (0,0) OOOO/..O./.O..")
	if f := b.do(protocol.Undo{}); !f.Board.Cells.Empty() || f.CanUndo || f.Unsaved {
		t.Errorf("two undos leave %s", shown(f))
	}
	f := b.do(protocol.Redo{}, protocol.Redo{})
	b.want(f, "0 (0,0) O..O/..O./.O..")
	if !f.Unsaved || b.do(Saved{f}, protocol.Step{}).Unsaved {
		t.Error("the edits should be unsaved until they are saved")
	}
}

func TestEditingFarFromTheOrigin(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "bo$2bo$3o!")})
	b.do(protocol.GoTo{Generation: "2^100"}, protocol.Fit{}, protocol.ShowNames{On: true})
	b.await("the name", func(f *Frame) bool { _, line := f.Labels(); return line == "1 glider" })
	f := b.do(protocol.Press{At: image.Pt(195, 155)}, protocol.Release{})
	if got := shown(f); !strings.HasSuffix(got, " .O./.OO/OOO") && !strings.HasSuffix(got, " .O./..O/O.O") || !strings.Contains(f.Why(), "e29") {
		t.Errorf("it is %s: %s", got, f.Why())
	}
}

func TestCutAndPaste(t *testing.T) {
	b := open(t, Options{})
	b.do(Place{parse(t, "3o$o!")}, protocol.SetTool{Tool: protocol.Select})
	b.want(b.do(protocol.Press{At: b.pixel(0, -3)}, protocol.Point{At: b.pixel(5, 5)}, protocol.Release{}, protocol.Cut{}), "0 (-1,-1) O/O")
	b.do(protocol.Paste{}, protocol.Transform{Clockwise: true})
	b.want(b.click(1, 0), "0 (-1,-1) O.O/O.O")
}

func TestSetupIsTheSoupOfItsSeed(t *testing.T) {
	b := open(t, Options{})
	first := b.do(protocol.SetDensity{Density: 0.2}, protocol.Setup{})
	b.want(b.do(protocol.Clear{}, protocol.Setup{Seed: first.Seed}), shown(first))
	if share := first.LiveShare(); share < 0.13 || share > 0.27 || first.Unsaved {
		t.Errorf("%v of the board is alive", share)
	}
}

func TestChangingTheRule(t *testing.T) {
	b := open(t, Options{})
	for _, step := range []struct {
		protocol.Command
		rule string
	}{
		{protocol.SetRule{Rule: "highlife"}, "B36/S23:T40,30"}, {protocol.SetNeighbours{Neighbours: 4}, "B3/S23V:T40,30"}, {protocol.SetNeighbours{Neighbours: 8}, "B36/S23:T40,30"},
		{protocol.SetBoard{Edges: "dead"}, "B36/S23:P40,30"}, {protocol.SetRule{Rule: "/2/3:K8*,8"}, "/2/3:K8*,8"}, {protocol.Counts{Neighbours: 8, Birth: 1 << 2, Survival: 1 << 3}, "3/2/3:K8*,8"},
		{protocol.SetBoard{Edges: "open"}, "3/2/3"}, {protocol.SetBoard{Size: "9x7"}, "3/2/3:T9,7"}, {protocol.Undo{}, "3/2/3"},
	} {
		if got := b.do(step.Command).Board.Rule.String(); got != step.rule {
			t.Errorf("%#v gives %s, want %s", step.Command, got, step.rule)
		}
	}
	b.do(Open{Pattern: parse(t, "x = 3, y = 1, rule = /2/3\nABA!")})
	if f := b.do(protocol.SetRule{Rule: "Life"}); !strings.HasSuffix(shown(f), " O.O") || !strings.Contains(f.Message.Text, "dropped 1 cell") {
		t.Errorf("fewer states leave %s: %s", shown(f), f.Message.Text)
	}
}

func TestABadCommandLosesNothing(t *testing.T) {
	b := open(t, Options{MaxMemory: 64 << 20})
	before := b.do(protocol.Setup{Seed: "1"}, protocol.Step{})
	for c, cause := range map[protocol.Command]string{
		protocol.SetRule{Rule: "B9"}: "9", protocol.SetRule{Rule: "nonsense"}: "nonsense", protocol.SetBoard{Size: "0"}: "not a size", protocol.SetBoard{Edges: "round"}: "round",
		protocol.GoTo{Generation: "soon"}: "soon", protocol.GoTo{Generation: "-5"}: "starts at generation 0", protocol.Setup{Seed: "x"}: "not a seed", protocol.SetDensity{Density: 2}: "density",
		protocol.Pick{Name: "nothing"}: "nothing", protocol.Transform{}: "in hand", protocol.Cut{}: "selected", protocol.Paste{}: "copied", protocol.Redo{}: "redo", protocol.SetState{State: 2}: "1 to 1", protocol.SetTool{Tool: "saw"}: "saw",
		protocol.SetTool{Tool: protocol.Stamp}: "stamp", protocol.Press{With: new(protocol.Tool("saw"))}: "saw", protocol.SetNeighbours{Neighbours: 5}: "4, 6 or 8",
	} {
		err := b.Do(c)
		if f := b.Frame(); err == nil || !f.Message.IsError || !strings.Contains(f.Message.Text, cause) || f.Board != before.Board {
			t.Errorf("%#v gives %v, and the message %q", c, err, f.Message.Text)
		}
	}
}

func TestTheFateIsToldWhenItComes(t *testing.T) {
	for _, c := range []struct {
		name       string
		generation int
		fate       string
	}{
		{"diehard", 130, "Died out in generation 130"}, {"block", 1, "Still"}, {"pulsar", 1, "Repeats with period 3"},
		{"pi-heptomino", 173, "Repeats with period 2 since generation 173"}, {"glider", 1, "Moves by (1, 1) with period 4"},
		{"r-pentomino", 1103, "Settled since generation 1,103, with spaceships leaving"},
	} {
		b := open(t, Options{})
		b.do(protocol.SetBoard{Edges: "open"}, protocol.Pick{Name: c.name})
		b.click(0, 0)
		b.do(protocol.GoTo{Generation: fmt.Sprint(c.generation)})
		b.await(c.fate, func(f *Frame) bool { return f.Fate == c.fate })
		if f := b.do(protocol.Back{}); f.Fate != "" {
			t.Errorf("a generation earlier, %s has the fate %q", c.name, f.Fate)
		}
	}
}

func TestTheObjectUnderThePointerIsNamed(t *testing.T) {
	b := open(t, Options{})
	b.do(Place{parse(t, "2o5b3o$2o!")}, protocol.SetTool{Tool: protocol.Draw}, protocol.Point{At: b.pixel(3, -1)})
	b.await("the name", func(f *Frame) bool { return f.Why() == "blinker (period 2), alive with 2 live neighbours: survives" })
	labels, line := b.do(protocol.ShowNames{On: true}).Labels()
	if line != "1 blinker, 1 block" || !slices.ContainsFunc(labels, func(l protocol.Label) bool {
		return l.Name == "blinker" && b.pixel(3, -1).In(image.Rect(0, 0, l.Place[2], l.Place[3]).Add(image.Pt(l.Place[0], l.Place[1])))
	}) {
		t.Errorf("the labels are %v: %s", labels, line)
	}
}

func TestALongStepCanBeStopped(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.SetRule{Rule: "B2/S:T512,512"}, protocol.Setup{Seed: "1"})
	if err := b.Do(protocol.GoTo{Generation: "1e15"}); err != nil {
		t.Fatal(err)
	}
	b.await("progress", func(f *Frame) bool { return f.Reached != nil })
	b.do(protocol.Stop{})
	b.await("the generation reached", func(f *Frame) bool { return f.Board.Generation.Sign() > 0 && !f.Busy })
}

func TestGoRunsUntilNothingIsLeft(t *testing.T) {
	b := open(t, Options{})
	b.do(Place{parse(t, "o$bo$2bo$3bo$4bo!")}, protocol.SetSpeed{Speed: int(topRate)}, protocol.Go{})
	b.want(b.await("the end", func(f *Frame) bool { return !f.Running }), "3 empty")
}

func TestZoomKeepsTheCellUnderThePointer(t *testing.T) {
	b := open(t, Options{})
	about := b.pixel(-7, 9)
	for _, steps := range []int{1, 3, -5, -1} {
		if at := b.do(protocol.Zoom{Steps: steps, About: &about}).View.cellAt(about); at.String() != "(-7, 9)" {
			t.Errorf("after %d steps it is %v", steps, at)
		}
	}
	far := new(big.Int).Lsh(big.NewInt(1), 80)
	wide := parse(t, "o!")
	wide.Cells = wide.Cells.Translate(far, far).With(0, 0, 1)
	layer := b.do(Open{Pattern: wide}).View.Draw(wide.Cells)
	if len(layer.States) > 400*300 || bytes.Count(layer.States, []byte{1}) != 2 || layer.Rows < 150 {
		t.Errorf("two cells 2^80 apart are drawn in %dx%d squares", layer.Columns, layer.Rows)
	}
}

func TestNamesTakeTheEdgesIntoAccount(t *testing.T) {
	var crowded pattern.Builder
	for i := range int64(4 * 6000) { // blocks, too many to look at all
		crowded.Set(i/4%200*4+i%2-400, i/800*4+i/2%2, 1)
	}
	beehive := crowded.Cells().With(498, -480, 1).With(499, -481, 1).With(499, -479, 1).With(-500, -481, 1).With(-500, -479, 1).With(-499, -480, 1)
	b := open(t, Options{Pattern: &pattern.Pattern{Cells: beehive, Rule: rule.MustParse("B3/S23:T1000")}})
	b.withModel(func(m *model) { m.camera.show(pos(499, -480).box(), 10) })
	b.do(protocol.Point{At: b.pixel(499, -481)})
	b.await("the name", func(f *Frame) bool { return strings.HasPrefix(f.Why(), "beehive") })

	b.do(Open{Pattern: parse(t, "#CXRLE Pos=-5,-5\nx = 3, y = 1, rule = B3/S23:P10,10\n3o5$4b2o$4b2o!")}, protocol.ShowNames{On: true})
	b.await("only the block", func(f *Frame) bool { _, line := f.Labels(); return line == "1 block" })
}

func TestNewEdgesLeaveRoomForThePattern(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "o200bo!")})
	if f := b.do(protocol.SetBoard{Edges: "wrap"}); f.Board.Cells.Population().Int64() != 2 {
		t.Errorf("%s: %s", f.Board.Rule, f.Message.Text)
	}
}

func TestEveryCommandHasAHandler(t *testing.T) {
	b := open(t, Options{})
	for name, c := range protocol.Commands {
		isForTheSession := name == "experiment" || name == "cancel" || name == "drawn"
		if err := b.Do(c); strings.Contains(fmt.Sprint(err), "no handler") != isForTheSession {
			t.Errorf("%s gives %v", name, err)
		}
	}
}

func TestCommandsThatDependOnThePresentValue(t *testing.T) {
	b := open(t, Options{Density: 0.334})
	b.do(protocol.Pick{Name: "block"})
	b.click(0, 0)
	for _, step := range []struct {
		protocol.Command
		want string
	}{
		{protocol.ChangeSpeed{By: 1}, "30 gen/s 0.334 wrap false"}, {protocol.ChangeSpeed{By: -9}, "1 gen/s 0.334 wrap false"},
		{protocol.ChangeDensity{Percent: 5}, "1 gen/s 0.38 wrap false"}, {protocol.ChangeDensity{Percent: 70}, "1 gen/s 1 wrap false"},
		{protocol.NextEdges{}, "1 gen/s 1 dead false"}, {protocol.NextEdges{}, "1 gen/s 1 open false"}, {protocol.NextEdges{}, "1 gen/s 1 wrap false"},
		{protocol.GoOrStop{}, "1 gen/s 1 wrap true"}, {protocol.GoOrStop{}, "1 gen/s 1 wrap false"},
	} {
		f := b.do(step.Command)
		if got := fmt.Sprintf("%v %v %s %t", f.Speed, f.Density, f.Edges, f.Running); got != step.want {
			t.Errorf("%#v gives %s, want %s", step.Command, got, step.want)
		}
	}
}

func TestSetRuleKnowsTheEmbeddedRuleByItsName(t *testing.T) {
	// The second has the name of a built-in rule, which has four states.
	for _, name := range []string{"Homemade", "WireWorld"} {
		file := "x = 1, y = 1, rule = NAME\no!\n@RULE NAME\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,1\n"
		b := open(t, Options{Pattern: parse(t, strings.ReplaceAll(file, "NAME", name))})
		before := b.do(protocol.Step{})
		if f := b.do(protocol.SetRule{Rule: before.RuleText}); f.Board != before.Board {
			t.Errorf("%s, typed again, starts a new board", name)
		}
		f := b.do(protocol.SetRule{Rule: " " + strings.ToLower(name) + ":T9,7"})
		if r := f.Board.Rule; r.String() != name+":T9,7" || r.States() != 2 || f.Board.Cells.Population().Int64() != 5 {
			t.Errorf("%s on a torus is %v with %d states: %s", name, r, r.States(), shown(f))
		}
		if err := b.Do(protocol.SetRule{Rule: name + ":Q9"}); err == nil {
			t.Errorf("%s takes a grid that there is not", name)
		}
	}
}

// A coarse screen has no cells as large as those that the one before it was zoomed to.
func TestZoomingInOnANewCoarseScreen(t *testing.T) {
	b := open(t, Options{})
	coarse := protocol.Screen{Width: 400, Height: 300, DefaultCellSize: 4, Coarse: true}
	if f := b.do(protocol.Zoom{Steps: 20}, coarse, protocol.Zoom{Steps: 1}); f.View.CellSize != 8 {
		t.Errorf("a cell has %d pixels", f.View.CellSize)
	}
}

func TestColoursNeedBoth(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.Colours{Live: "red", Dead: "#00f"})
	err := b.Do(protocol.Colours{Live: "green"})
	if got := b.Frame().Status().Colours; !strings.Contains(fmt.Sprint(err), `"" is not a colour`) || got != [2]string{"#0000ff", "#ff0000"} {
		t.Errorf("the colours are %v, after %v", got, err)
	}
}

func TestNothingIsDrawnInAStateThatUndoOrRedoHasTakenAway(t *testing.T) {
	for _, commands := range [][]protocol.Command{
		{protocol.SetRule{Rule: "/2/3"}, protocol.SetState{State: 2}, protocol.Undo{}},
		{protocol.SetRule{Rule: "/2/3"}, protocol.SetRule{Rule: "Life"}, protocol.Undo{}, protocol.SetState{State: 2}, protocol.Redo{}},
		{protocol.SetRule{Rule: "/2/3"}, protocol.SetState{State: 2}, protocol.Press{}, protocol.Undo{}, protocol.Undo{}},
	} {
		b := open(t, Options{})
		b.do(commands...)
		b.do(protocol.Point{At: b.pixel(1, 1)})
		if f := b.click(0, 0); f.State != 1 || !hasStatesFor(f.Board.Rule, f.Board.Cells) {
			t.Errorf("after %#v it draws in state %d:\n%s", commands, f.State, shown(f))
		}
	}
}

func TestAnErrorOfMemoryIsShownWithItsCure(t *testing.T) {
	b := open(t, Options{MaxMemory: 4 << 20, Pattern: parse(t, "x = 3, y = 3, rule = B2/S\nbo$2bo$3o!")})
	if err := b.Do(protocol.GoTo{Generation: "1e9"}); err != nil {
		t.Fatal(err)
	}
	f := b.await("the error", func(f *Frame) bool { return f.Message.IsError })
	if !strings.Contains(f.Message.Text, "a larger --max-memory") {
		t.Errorf("the message is %q", f.Message.Text)
	}
}
