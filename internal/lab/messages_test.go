package lab

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"lifelab.example/life"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/quad"
)

// A plainHistory is what a history must behave as. It keeps every generation, and a whole copy of itself for each Undo.
type plainHistory struct {
	line        []snapshot
	undone      [][]snapshot
	beforeReset *plainHistory
}

func (h *plainHistory) last() snapshot { return h.line[len(h.line)-1] }

func (h *plainHistory) generation() int64 { return h.last().board.Generation.Int64() }

// since returns the index of the latest entry with this cause or a greater one.
func (h *plainHistory) since(c cause) (index int) {
	for i, s := range h.line {
		if s.cause >= c {
			index = i
		}
	}
	return index
}

func (h *plainHistory) generationAt(i int) int64 { return h.line[i].board.Generation.Int64() }

func (h *plainHistory) undo() {
	if h.beforeReset != nil {
		*h = *h.beforeReset
	} else if i := h.since(edited); i > 0 {
		h.undone = append(slices.Clip(h.undone), h.line)
		h.line = h.line[:i:i]
	}
}

func (h *plainHistory) redo() {
	if n := len(h.undone); n > 0 {
		*h = plainHistory{line: h.undone[n-1], undone: h.undone[:n-1]}
	}
}

func (h *plainHistory) goTo(t *rapid.T, target int64) {
	if target < h.generationAt(h.since(started)) || target == h.generation() {
		return
	}
	h.beforeReset = nil
	for h.generationAt(h.since(edited)) > target {
		h.undo()
	}
	h.line = slices.Clone(h.line)
	for h.generation() > target {
		h.line = h.line[:len(h.line)-1]
	}
	for h.generation() < target {
		u, err := life.New(h.last().board, life.WithThreads(1))
		if err != nil {
			t.Skip(err)
		}
		stepErr := u.Step(context.Background(), 1)
		next, err := u.Pattern()
		if err := cmp.Or(stepErr, err); err != nil {
			t.Skip(err)
		}
		h.line = append(h.line, snapshot{board: next})
	}
}

// reset goes to the latest edit of an earlier generation, or else to the start.
func (h *plainHistory) reset(t *rapid.T) {
	before := plainHistory{line: h.line, undone: h.undone} // only the latest Reset can be undone
	start := h.since(started)
	target := h.generationAt(start)
	for _, s := range h.line[start:] {
		if s.cause == edited && s.board.Generation.Int64() < h.generation() {
			target = s.board.Generation.Int64()
		}
	}
	if target < h.generation() {
		h.goTo(t, target)
		h.beforeReset = &before
	}
}

// takeEdits copies what any other command has made of the lab's history: new entries, or a change to the last.
func (h *plainHistory) takeEdits(before, after []snapshot) {
	last := before[len(before)-1].board
	if after[len(after)-1].board == last {
		return
	}
	kept := len(before)
	h.line = slices.Clone(h.line)
	if len(after) < kept || after[kept-1].board != last {
		kept--
		h.line = h.line[:len(h.line)-1]
	}
	*h = plainHistory{line: append(h.line, after[kept:]...)}
}

// texts has the values to try in each field of text.
var texts = map[string][]any{
	"Generation": {"0", "3", "17", "40", "+2", "+35", "-1", "-7", "x", ""},
	"Seed":       {"1", "2", "-1", "x"},
	"Size":       {"", "1", "7", "20x9", "70", "0", "1e18", "x"},
	"Edges":      {"", "wrap", "dead", "open", "x"},
	"Rule":       {"Life", "HighLife", "/2/3", "B013/S24", "B2/S34H", "B3/S23:K12*,10", "B3/S23:T0,9", "LifeHistory", "R2,C0,M1,S6..12,B7..9,NM", "B9", ""},
	"Name":       {"glider", "gosper-glider-gun", "block", "x"},
	"Tool":       {"", "erase", "move", "select", "stamp", "x"},
}

// anyValue draws what JSON could have in a field.
func anyValue(t *rapid.T, name string, kind reflect.Type) any {
	values := []any{"", "red", "#123456", "select"}
	switch {
	case kind.Kind() == reflect.Pointer && rapid.Bool().Draw(t, "is null"):
		return nil
	case kind.Kind() == reflect.Pointer:
		return anyValue(t, name, kind.Elem())
	case kind.Kind() == reflect.Struct:
		fields := map[string]any{}
		for field := range kind.Fields() {
			key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			fields[cmp.Or(key, field.Name)] = anyValue(t, field.Name, field.Type)
		}
		return fields
	case kind.Kind() == reflect.Bool:
		values = []any{false, true}
	case kind.Kind() != reflect.String:
		values = []any{1, 0, -1, 4, 8, 20, -20, 55, 130, 300, 600, 0.4, 1 << 31, math.MaxInt64, math.MinInt64}
	case texts[name] != nil:
		values = texts[name]
	}
	return rapid.SampledFrom(values).Draw(t, name)
}

// anyMessage draws one with the name of a command. Those that edit, or move through the history, come more often.
func anyMessage(t *rapid.T) []byte {
	often := slices.Repeat([]string{"press", "step", "back", "goTo", "undo", "redo", "reset", "setup", "zoom", "screen"}, 4)
	name := rapid.SampledFrom(append(often, slices.Sorted(maps.Keys(protocol.Commands))...)).Draw(t, "do")
	fields := anyValue(t, name, reflect.TypeOf(protocol.Commands[name])).(map[string]any)
	fields["do"] = name
	message, _ := json.Marshal(fields) // they are plain values
	return message
}

// idleHistory waits until the lab has finished stepping, and returns its snapshots.
func idleHistory(t *rapid.T, l *Lab) (snapshots []snapshot) {
	for snapshots == nil {
		l.withModel(func(m *model) {
			if !m.stepper.busy() && m.stepper.target == nil {
				snapshots = slices.Clone(m.history.snapshots)
			}
		})
		if err := l.Err(); err != nil {
			t.Fatal(err)
		}
		runtime.Gosched()
	}
	return snapshots
}

func sendAnyMessages(t *rapid.T) {
	l := New(Options{Threads: 1, MaxMemory: 256 << 20})
	defer l.Close()
	_ = l.Do(protocol.Screen{Width: 400, Height: 300, DefaultCellSize: 10})
	plain := &plainHistory{line: idleHistory(t, l)}
	t.Repeat(map[string]func(*rapid.T){"send": func(t *rapid.T) {
		message := anyMessage(t)
		t.Logf("%s", message)
		command, _, err := protocol.Decode(message)
		if err != nil {
			return
		}
		if rapid.Bool().Draw(t, "thin the history") {
			l.withModel(func(m *model) { m.history.thin(len(m.history.snapshots) - 1) })
		}
		follow(t, l, plain, command)
		f := l.Frame()
		protocol.EncodeFrame(f.Status())
		got, want := f.Board, plain.last().board
		if got.Generation.Cmp(want.Generation) != 0 || got.Rule.String() != want.Rule.String() || quad.Tree(got.Cells).Differences(quad.Tree(want.Cells)).Sign() != 0 {
			t.Fatalf("the lab has %v cells in generation %v, and the model %v in %v", got.Cells.Population(), got.Generation, want.Cells.Population(), want.Generation)
		}
		if f.CanRedo != (len(plain.undone) > 0) {
			t.Fatalf("CanRedo is %v", f.CanRedo)
		}
	}})
}

// follow gives a command to both the lab and the model.
func follow(t *rapid.T, l *Lab, plain *plainHistory, command protocol.Command) {
	before := idleHistory(t, l)
	switch command.(type) {
	case protocol.Go, protocol.GoOrStop:
		_ = l.Do(protocol.SetSpeed{Speed: int(min(l.Frame().Speed, topRate+2))}) // the model takes one generation at a time
	}
	_ = l.Do(command) // one that is refused must change nothing
	if f := l.Frame(); f != nil && f.Running {
		_ = l.Do(protocol.Stop{})
	}
	after := idleHistory(t, l)
	switch c := command.(type) {
	case protocol.Go, protocol.GoOrStop:
		plain.goTo(t, l.Frame().Board.Generation.Int64())
	case protocol.Step:
		plain.goTo(t, plain.generation()+1)
	case protocol.Back:
		plain.goTo(t, plain.generation()-1)
	case protocol.GoTo:
		if n, err := strconv.ParseInt(c.Generation, 10, 64); err == nil && strings.ContainsAny(c.Generation, "+-") {
			plain.goTo(t, plain.generation()+n)
		} else if err == nil {
			plain.goTo(t, n)
		}
	case protocol.Reset:
		plain.reset(t)
	case protocol.Undo:
		plain.undo()
	case protocol.Redo:
		plain.redo()
	default:
		plain.takeEdits(before, after)
	}
}

func TestAnyMessagesAgreeWithAPlainHistory(t *testing.T) { rapid.Check(t, sendAnyMessages) }

func FuzzMessages(f *testing.F) {
	seed := make([]byte, 1<<14)
	_, _ = rand.NewChaCha8([32]byte{}).Read(seed) // it cannot fail
	f.Add(seed)
	f.Fuzz(rapid.MakeFuzz(sendAnyMessages))
}

// The cases are the same in every run, unless -rapid.seed says otherwise.
func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	m.Run()
}
