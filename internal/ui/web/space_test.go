package web

import "testing"

func TestThePageDrawsInSlicesAndTurnsTheSolid(t *testing.T) {
	onEachSite(t, 1100, 700, func(p tab) {
		p.paste("3D size=12 pos=5,5,4\nx=3 y=2 z=4 rule=3D4,5/5\n$boo/boo$o/boo$o/$boo!")
		p.shows("#slice", "z = -1")
		p.await(`solid.width > 300`, "true")
		p.awaitFit()
		p.isAccessible("three dimensions")
		changesSolid := func(act func()) {
			p.Helper()
			p.evaluate(`window.before = solid.toDataURL(), ""`)
			act()
			p.await(`solid.toDataURL() !== before`, "true")
		}
		changesSolid(func() { p.keys(">>>") })
		p.shows("#slice", "z = 2")
		changesSolid(func() { p.click("#board") })
		p.shows("#population", "11")
		x, y := p.middleOf("#solid")
		changesSolid(func() { p.touch([]float64{x, y}, []float64{x + 30, y}, []float64{x + 60, y + 20}) })
		p.shows("#population", "11")
		p.keys("r")
		p.enter("#rule-field", "Life")
		p.await(`!document.querySelector("#space")`, "true")
		p.shows("#population", "1")
	})
}
