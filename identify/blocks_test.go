package identify

import (
	"testing"

	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func TestACopyOnOtherBlocksIsNoMod(t *testing.T) {
	inOneBlock := geometry.Cells{{X: 0, Y: 0}, {X: 1, Y: 0}}
	for want, later := range map[int64]geometry.Cells{2: {{X: 3, Y: 2}, {X: 3, Y: 3}}, 4: {{X: 1, Y: 0}, {X: 2, Y: 0}}} {
		if got := mod([]geometry.Cells{inOneBlock, inOneBlock, later, later}, law.Of(rule.MustParse("BBM"))); got != want {
			t.Errorf("with %v in generation 2: got %d, want %d", later, got, want)
		}
	}
}
