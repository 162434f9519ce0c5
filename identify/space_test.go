package identify

import (
	"testing"

	"lifelab.example/life/pattern"
)

func TestThreeDimensions(t *testing.T) {
	const glider = "\nx=3 y=2 z=4 rule=3D4,5/5\n$boo/boo$o/boo$o/$boo!"
	for file, want := range map[string]string{
		"3D size=12 pos=0,0,8" + glider: "A spaceship with period 4 that moves by (-1, -1, 0), at c/4 diagonal.",
		// The same glider, with x and z swapped.
		"3D size=9\nx=4 y=2 z=3 rule=Life 4555\n$boo/boo$obbo/boo$obbo!": "A spaceship with period 4 that moves by (0, -1, -1), at c/4 diagonal.",
		"x=2 y=2 z=2 rule=3D5..7/6\noo$oo/oo$oo!":                        "A still life of 8 cells.",
		"x=3 y=1 z=2 rule=3D5..7/6:P5,5,5\n3o/3o!":                       "It dies out after 2 generations.",
		"3D pos=1,1,1\nx=3 y=1 z=2 rule=3D5..7/6:P5,5,5\n3o/3o!":         "An oscillator with period 2.",
		"x=1 y=1 z=1 rule=BusyBoxesW\no!":                                "A still life of 1 cell.",
		// These two cells take turns to move. Without the W they turn back at the faces.
		"3D size=20 pos=8,8,8\nx=3 y=2 z=1 rule=BusyBoxes\no$bbo!":  "An oscillator with period 204.",
		"3D size=20 pos=8,8,8\nx=3 y=2 z=1 rule=BusyBoxesW\no$bbo!": "A spaceship with period 6 that moves by (1, -1, 0), at c/6 diagonal.",
	} {
		p, err := pattern.Parse(file)
		if err != nil {
			t.Fatal(err)
		}
		if v, err := Pattern(t.Context(), p); err != nil || v.String() != want {
			t.Errorf("%q: got %v, %v; want %s", file, v, err, want)
		}
	}
}
