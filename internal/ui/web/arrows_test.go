package web

import (
	"testing"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/pattern"
)

// An arrow's head is the wide end, so most of its pixels lie in the half that it points to.
func TestArrowsAreDrawnPointingTheirWay(t *testing.T) {
	machine, err := pattern.Parse("x = 4, y = 1, rule = JvN29:P6,4\nIJKL!")
	if err != nil {
		t.Fatal(err)
	}
	p := browse(t, serverSite(t, lab.Options{Pattern: machine}), 900, 700)
	p.shows("#population", "4")
	p.await(`(() => {
		const {data} = board.getContext("2d", {willReadFrequently: true}).getImageData(0, 0, board.width, board.height);
		const lean = all => {
			const middle = (Math.min(...all) + Math.max(...all)) / 2, count = side => all.filter(at => Math.sign(at - middle) === side).length;
			return (count(1) > 1.2 * count(-1)) - (count(-1) > 1.2 * count(1));
		};
		return [0x5959ff, 0x6a6aff, 0x7a7aff, 0x8b8bff].map(colour => {
			const xs = [], ys = [];
			for (let i = 0; i < data.length; i += 4) {
				if ((data[i] << 16 | data[i + 1] << 8 | data[i + 2]) === colour) xs.push(i / 4 % board.width), ys.push(Math.floor(i / 4 / board.width));
			}
			return xs.length && lean(xs) + "," + lean(ys);
		}).join(" ");
	})()`, "1,0 0,-1 -1,0 0,1")
}
