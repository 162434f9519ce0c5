package lab

import (
	"math/big"
	"strings"
	"testing"

	"lifelab.example/life/internal/analysis/why"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

func TestSteppingBackKeepsTheCoins(t *testing.T) {
	b := open(t, Options{})
	b.do(protocol.SetChance{Sync: "80%", Noise: "0.01"}, protocol.Setup{Seed: "7"})
	early := b.do(protocol.GoTo{Generation: "37"}).Board
	if *early.Chance != (pattern.Chance{Sync: 0.8, Noise: 0.01, Seed: 7}) {
		t.Fatalf("the chance is %v", early.Chance)
	}
	again := b.do(protocol.Setup{Seed: "7"}, protocol.GoTo{Generation: "500"}, protocol.GoTo{Generation: "38"}, protocol.Back{}).Board
	if wrong := quad.Tree(early.Cells).Differences(quad.Tree(again.Cells)); wrong.Sign() != 0 {
		t.Errorf("%v cells differ", wrong)
	}
}

func TestWhyForetellsEachCellUnderChance(t *testing.T) {
	for _, r := range []string{"Life", "B03/S23"} {
		b := open(t, Options{})
		before := b.do(protocol.SetChance{Sync: "0.5", Noise: "0.2"}, protocol.Setup{Seed: "1", Rule: r + ":T12,10"}, protocol.Step{}).Board
		after := b.do(protocol.Step{}).Board
		var reasons string
		for i := range int64(120) {
			x, y := i%12-6, i/12-5
			next, reason := why.Cell(before, big.NewInt(x), big.NewInt(y))
			if next != after.Cells.At(x, y) {
				t.Errorf("under %s, (%d, %d) is not %d next: %s", r, x, y, next, reason)
			}
			reasons += reason + "\n"
		}
		for _, want := range []string{"; but it is left out this time (sync 0.5), and stays as it is\n", "; but noise flips it, so it is alive next", "; and then noise flips it"} {
			if !strings.Contains(reasons, want) {
				t.Errorf("under %s, no reason has %q", r, want)
			}
		}
	}
}

func TestChanceFitsTheBoard(t *testing.T) {
	b := open(t, Options{})
	if f := b.do(protocol.SetChance{Noise: "0.5"}, protocol.Go{}, protocol.Stop{}, protocol.Step{}); f.Board.Cells.Empty() {
		t.Error("noise left the board empty")
	}
	if f := b.do(protocol.SetBoard{Edges: "open"}); f.Board.Chance != nil || !strings.Contains(f.Message.Text, "turned off sync and noise") {
		t.Errorf("on the plane the chance is %v, and the message %q", f.Board.Chance, f.Message.Text)
	}
	for command, want := range map[protocol.SetChance]string{{Sync: "0.5"}: "need a bounded board", {Noise: "2"}: `"2" is not a noise`} {
		if err := b.Do(command); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: %v", command, err)
		}
	}
	if f := b.do(protocol.Undo{}); f.Noise != 0.5 {
		t.Errorf("Undo brought back a noise of %v", f.Noise)
	}
}

func TestOnlyAStillBoardHasAFateUnderChance(t *testing.T) {
	b := open(t, Options{Pattern: parse(t, "#C Chance: sync 0.5, seed 1\nx = 2, y = 2, rule = B3/S23:T8,8\n2o$2o!")})
	b.do(protocol.Step{})
	b.await("the fate", func(f *Frame) bool { return f.Fate == "Still" })
}
