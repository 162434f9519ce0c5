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

	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// A bench is a lab on a screen of 40x30 cells, each of 10 pixels.
type bench struct {
	*testing.T
	*Lab
}

func open(t *testing.T, options Options) bench {
	b := bench{t, New(options)}
	t.Cleanup(b.Close)
	b.do(Screen{Width: 400, Height: 300, Roomy: 10})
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
func (b bench) do(commands ...Command) (f *Frame) {
	b.Helper()
	for _, c := range commands {
		if err := b.Do(c); err != nil {
			b.Fatalf("%#v: %v", c, err)
		}
		f = b.await("the step's end", func(f *Frame) bool { return f.Heading == nil })
	}
	return f
}

func (b bench) await(what string, holds func(*Frame) bool) *Frame {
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
func (b bench) pixel(x, y int64) image.Point {
	place := b.Frame().View.Place(cell(x, y).box())
	return place.Min.Add(place.Size().Div(2))
}

func (b bench) click(x, y int64) *Frame {
	b.Helper()
	return b.do(Press{At: b.pixel(x, y)}, Release{})
}

// shown returns the generation, the corner and the cells.
func shown(f *Frame) string {
	box := f.Board.Cells.Bounds()
	if box.Empty() {
		return fmt.Sprint(f.Board.Generation, " empty")
	}
	return fmt.Sprintf("%v (%v,%v) %s", f.Board.Generation, box.X, box.Y, strings.Join(render.Text(f.Board.Cells, box, f.Board.Rule.States()), "/"))
}

func (b bench) want(f *Frame, board string) {
	b.Helper()
	if got := shown(f); got != board {
		b.Errorf("the board is %s, want %s", got, board)
	}
}

func TestItOpensOnATorusThatFillsTheScreen(t *testing.T) {
	b := open(t, Options{})
	if f := b.Frame(); f.Board.Rule.String() != "B3/S23:T40,30" || f.BoardPlace() != image.Rect(0, 0, 400, 300) {
		t.Errorf("it is %v, at %v", f.Board.Rule, f.BoardPlace())
	}
	b.click(19, 14)
	if f := b.do(Screen{Width: 200, Height: 200, Roomy: 10}); f.Width != 40 || f.Board.Cells.Empty() || !f.BoardPlace().In(image.Rect(0, 0, 200, 200)) {
		t.Errorf("a smaller window left a board %d wide at %v, with %s", f.Width, f.BoardPlace(), shown(f))
	}
}

func TestAStampedGliderHeadsSouthEast(t *testing.T) {
	b := open(t, Options{})
	b.do(Pick{"glider"})
	b.want(b.click(3, 5), "0 (2,4) .O./..O/OOO")
	b.want(b.do(Step{}, Step{}, Step{}, Step{}), "4 (3,5) .O./..O/OOO")
	b.want(b.do(Back{}, Back{}, Back{}, Back{}), "0 (2,4) .O./..O/OOO")
	b.do(Clear{}, Turn{Clockwise: true})
	b.want(b.click(0, 0), "0 (-1,-1) O../O.O/OO.")
}

func TestAStampWrapsRoundATorusAndOpensOneThatIsTooSmall(t *testing.T) {
	b := open(t, Options{})
	b.do(Pick{"blinker"})
	if f := b.click(19, 0); f.Board.Cells.At(-20, 0) != 1 || f.Board.Cells.Population().Int64() != 3 {
		t.Errorf("at the edge it is %s", shown(f))
	}
	b.do(Clear{}, SetBoard{Size: "20"}, Pick{"gosper glider gun"})
	if f := b.click(0, 0); f.Edges() != "open" || f.Board.Cells.Population().Int64() != 36 || !strings.Contains(f.Message.Text, "does not fit") {
		t.Errorf("the gun is %s on edges %s: %s", shown(f), f.Edges(), f.Message.Text)
	}
}

func TestAStrokeIsOneEdit(t *testing.T) {
	b := open(t, Options{})
	b.want(b.do(Press{At: b.pixel(0, 0)}, Point{b.pixel(3, 0)}, Point{b.pixel(1, 2)}, Release{}), "0 (0,0) OOOO/..O./.O..")
	b.want(b.do(Press{At: b.pixel(1, 0)}, Point{b.pixel(2, 0)}, Release{}), "0 (0,0) O..O/..O./.O..")
	b.want(b.do(Undo{}), "0 (0,0) OOOO/..O./.O..")
	if f := b.do(Undo{}); !f.Board.Cells.Empty() || f.CanUndo || f.Unsaved {
		t.Errorf("two undos leave %s", shown(f))
	}
	f := b.do(Redo{}, Redo{})
	b.want(f, "0 (0,0) O..O/..O./.O..")
	if !f.Unsaved || b.do(Saved{f}, Step{}).Unsaved {
		t.Error("the edits should be unsaved until they are saved")
	}
}

func TestEditingFarFromTheOrigin(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "bo$2bo$3o!")})
	b.do(GoTo{"2^100"}, Fit{}, ShowNames{true})
	b.await("the name", func(f *Frame) bool { _, line := f.Labels(); return line == "1 glider" })
	f := b.do(Press{At: image.Pt(195, 155)}, Release{})
	if got := shown(f); !strings.HasSuffix(got, " .O./.OO/OOO") && !strings.HasSuffix(got, " .O./..O/O.O") || !strings.Contains(f.Why(), "e29") {
		t.Errorf("it is %s: %s", got, f.Why())
	}
}

func TestCutAndPaste(t *testing.T) {
	b := open(t, Options{})
	b.do(Place{parse(t, "3o$o!")}, Select)
	b.want(b.do(Press{At: b.pixel(0, -3)}, Point{b.pixel(5, 5)}, Release{}, Cut{}), "0 (-1,-1) O/O")
	b.do(Paste{}, Turn{Clockwise: true})
	b.want(b.click(1, 0), "0 (-1,-1) O.O/O.O")
}

func TestSetupIsTheSoupOfItsSeed(t *testing.T) {
	b := open(t, Options{})
	first := b.do(SetDensity{0.2}, Setup{})
	b.want(b.do(Clear{}, Setup{first.Seed}), shown(first))
	if share := first.LiveShare(); share < 0.13 || share > 0.27 || first.Unsaved {
		t.Errorf("%v of the board is alive", share)
	}
}

func TestChangingTheRule(t *testing.T) {
	b := open(t, Options{})
	for _, step := range []struct {
		Command
		rule string
	}{
		{SetRule{"highlife"}, "B36/S23:T40,30"}, {SetNeighbours{4}, "B3/S23V:T40,30"}, {SetNeighbours{8}, "B36/S23:T40,30"},
		{SetBoard{Edges: "dead"}, "B36/S23:P40,30"}, {SetRule{"/2/3:K8*,8"}, "/2/3:K8*,8"}, {Counts{8, 1 << 2, 1 << 3}, "3/2/3:K8*,8"},
		{SetBoard{Edges: "open"}, "3/2/3"}, {SetBoard{Size: "9x7"}, "3/2/3:T9,7"}, {Undo{}, "3/2/3"},
	} {
		if got := b.do(step.Command).Board.Rule.String(); got != step.rule {
			t.Errorf("%#v gives %s, want %s", step.Command, got, step.rule)
		}
	}
	b.do(Open{parse(t, "x = 3, y = 1, rule = /2/3\nABA!")})
	if f := b.do(SetRule{"Life"}); !strings.HasSuffix(shown(f), " O.O") || !strings.Contains(f.Message.Text, "dropped 1 cell") {
		t.Errorf("fewer states leave %s: %s", shown(f), f.Message.Text)
	}
}

func TestABadCommandLosesNothing(t *testing.T) {
	b := open(t, Options{MaxMemory: 64 << 20})
	before := b.do(Setup{"1"}, Step{})
	for c, cause := range map[Command]string{
		SetRule{"B9"}: "9", SetRule{"nonsense"}: "nonsense", SetBoard{Size: "0"}: "not a size", SetBoard{Edges: "round"}: "round",
		SetBoard{Size: "1e9"}: "memory", GoTo{"soon"}: "soon", GoTo{"-5"}: "starts at generation 0", Setup{"x"}: "not a seed", SetDensity{2}: "density",
		Pick{"nothing"}: "nothing", Turn{}: "in hand", Cut{}: "selected", Paste{}: "copied", Redo{}: "redo", SetState{2}: "1 to 1", Tool("saw"): "saw",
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
		b.do(SetBoard{Edges: "open"}, Pick{c.name})
		b.click(0, 0)
		b.do(GoTo{fmt.Sprint(c.generation)})
		b.await(c.fate, func(f *Frame) bool { return f.Fate == c.fate })
		if f := b.do(Back{}); f.Fate != "" {
			t.Errorf("a generation earlier, %s has the fate %q", c.name, f.Fate)
		}
	}
}

func TestTheObjectUnderThePointerIsNamed(t *testing.T) {
	b := open(t, Options{})
	b.do(Place{parse(t, "2o5b3o$2o!")}, Draw, Point{b.pixel(3, -1)})
	b.await("the name", func(f *Frame) bool { return f.Why() == "blinker (period 2), alive with 2 live neighbours: survives" })
	labels, line := b.do(ShowNames{true}).Labels()
	if line != "1 blinker, 1 block" || !slices.ContainsFunc(labels, func(l Label) bool { return l.Name == "blinker" && b.pixel(3, -1).In(l.Place) }) {
		t.Errorf("the labels are %v: %s", labels, line)
	}
}

func TestALongStepCanBeStopped(t *testing.T) {
	b := open(t, Options{})
	b.do(SetRule{"B2/S:T512,512"}, Setup{"1"})
	if err := b.Do(GoTo{"1e15"}); err != nil {
		t.Fatal(err)
	}
	b.await("progress", func(f *Frame) bool { return f.Reached != nil })
	b.do(Stop{})
	b.await("the generation reached", func(f *Frame) bool { return f.Board.Generation.Sign() > 0 && !f.IsBusy() })
}

func TestGoRunsUntilNothingIsLeft(t *testing.T) {
	b := open(t, Options{})
	b.do(Place{parse(t, "o$bo$2bo$3bo$4bo!")}, SetSpeed{topRate}, Go{})
	b.want(b.await("the end", func(f *Frame) bool { return !f.Going }), "3 empty")
}

func TestZoomKeepsTheCellUnderThePointer(t *testing.T) {
	b := open(t, Options{})
	about := b.pixel(-7, 9)
	for _, steps := range []int{1, 3, -5, -1} {
		if at := b.do(Zoom{steps, &about}).View.cellAt(about); at.String() != "(-7, 9)" {
			t.Errorf("after %d steps it is %v", steps, at)
		}
	}
	far := new(big.Int).Lsh(big.NewInt(1), 80)
	wide := parse(t, "o!")
	wide.Cells = wide.Cells.Translate(far, far).With(0, 0, 1)
	layer := b.do(Open{wide}).View.Draw(wide.Cells)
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
	b.ask(func(m *model) { m.camera.show(cell(499, -480).box(), 10) })
	b.do(Point{b.pixel(499, -481)})
	b.await("the name", func(f *Frame) bool { return strings.HasPrefix(f.Why(), "beehive") })

	b.do(Open{parse(t, "#CXRLE Pos=-5,-5\nx = 3, y = 1, rule = B3/S23:P10,10\n3o5$4b2o$4b2o!")}, ShowNames{true})
	b.await("only the block", func(f *Frame) bool { _, line := f.Labels(); return line == "1 block" })
}

func TestNewEdgesLeaveRoomForThePattern(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "o200bo!")})
	if f := b.do(SetBoard{Edges: "wrap"}); f.Board.Cells.Population().Int64() != 2 {
		t.Errorf("%s: %s", f.Board.Rule, f.Message.Text)
	}
}
