package web

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/rule"
)

// The lab finds the cell under a click, and the page draws it. Both must mean the same pixels, and those a hexagon's or a triangle's.
func TestAClickedCellIsDrawnInItsShape(t *testing.T) {
	for text, wantShare := range map[string]string{"B2/S34H:T6,6": "0.75", "B4/S345L:T8,4": "0.5"} {
		t.Run(text, func(t *testing.T) {
			p := browse(t, serverSite(t, lab.Options{Rule: rule.MustParse(text)}), 900, 700)
			var x, y float64
			_, _ = fmt.Sscan(p.evaluate("(b => `${b.x + 470} ${b.y + 200}`)(board.getBoundingClientRect())"), &x, &y)
			p.do(chromedp.MouseClickXY(x, y), chromedp.MouseEvent("mouseMoved", 1, 1))
			p.shows("#population", "1")
			p.await(`(() => {
				const {data} = board.getContext("2d", {willReadFrequently: true}).getImageData(0, 0, board.width, board.height);
				const live = parseInt(document.getElementById("live-colour").value.slice(1), 16), xs = [], ys = [];
				for (let i = 0; i < data.length; i += 4) {
					if ((data[i] << 16 | data[i + 1] << 8 | data[i + 2]) === live) xs.push(i / 4 % board.width), ys.push(Math.floor(i / 4 / board.width));
				}
				const side = all => Math.max(...all) - Math.min(...all) + 1;
				const isClicked = xs.some((x, i) => Math.hypot(x - 470, ys[i] - 200) < 4);
				return isClicked && Math.round(4 * xs.length / side(xs) / side(ys)) / 4;
			})()`, wantShare)
		})
	}
}
