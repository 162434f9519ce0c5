package oracle

import (
	"reflect"
	"testing"
)

func TestEdges(t *testing.T) {
	blinker := [][]uint8{{0, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}, {1, 0, 0, 0}, {0, 0, 0, 0}}
	for wraps, middle := range map[bool][]uint8{false: {1, 1, 0, 0}, true: {1, 1, 0, 1}} {
		want := [][]uint8{{0, 0, 0, 0}, {0, 0, 0, 0}, middle, {0, 0, 0, 0}, {0, 0, 0, 0}}
		if got := (Board{blinker, wraps}).Step(Life).Cells; !reflect.DeepEqual(got, want) {
			t.Errorf("wraps %v: got %v, want %v", wraps, got, want)
		}
	}
}
