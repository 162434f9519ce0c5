package pattern

import (
	"bytes"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
)

var apgcodeShape = lazy.Compile(`(?i)^(?:(x[spq])(\d+)_([0-9a-z]+)(_\w+)?|(?:yl\d+|ov|zz|methuselah|messless|megasized)_\w+|PATHOLOGICAL)$`)

// IsApgcode reports whether s has the shape of one of Catagolue's names for an
// object, such as "xq4_153". [Parse] decodes those that hold cells.
func IsApgcode(s string) bool { return apgcodeShape.MatchString(s) }

// stripHeight is the number of rows in each strip of the extended Wechsler format.
const stripHeight = 5

func fitsApgcode(s *survey) bool { return IsApgcode(string(s.firstRow())) }

// readApgcode reads the comments above an apgcode, and the code.
func readApgcode(d *draft) {
	for d.scan() {
		line := d.in.Line().Trimmed()
		switch m := apgcodeShape.FindSubmatchIndex(line.Text); {
		case !hasText(line):
		case m == nil:
			d.readRemark(line)
		case m[2] < 0:
			d.fail(startOf(line), "%s holds no cells: only the apgcodes that start with xs, xp or xq do", excerpt(line.Text))
		case m[8] >= 0:
			d.readLayers(line, bytes.ToLower(line.Text[m[6]:]))
			return
		default:
			code := bytes.ToLower(line.Text)
			population, complete := decodeWechsler(code[m[6]:], func(x, y int64) { d.cells.Set(x, y, 1) })
			if stated := string(code[m[4]:m[5]]); !complete {
				d.fail(placeOf(line, len(line.Text)-1), endsInGap)
			} else if code[1] == 's' && stated != strconv.Itoa(population) {
				d.fail(startOf(line), "the apgcode says that it has %.20s cells, but it holds %d", stated, population)
			}
			d.checkMemoryAt(&line, 0, 0)
			return
		}
	}
}

const endsInGap = "the apgcode ends in the middle of a gap: y must have a digit after it"

// readLayers reads the cells of an apgcode that has dying states. Which states those are depends on the rule.
func (d *draft) readLayers(line text.Line, code []byte) {
	r, err := d.chosenRule()
	if d.check(err); err != nil {
		return
	}
	if _, isFunction := law.Of(r).Kind.(law.Function); r.States() == 2 || isFunction || law.Of(r).IsLine() {
		d.fail(startOf(line), "%w", text.Unsupported("an apgcode with more than two states needs its Generations or Larger than Life rule, as --rule gives it"))
		return
	}
	const maxLayers = 10 // for 256 states
	layersAt := map[grid.Point]int{}
	for layer, spelling := range bytes.Split(code, []byte("_")) {
		if _, complete := decodeWechsler(spelling, func(x, y int64) { layersAt[grid.Point{X: x, Y: y}] |= 1 << min(layer, maxLayers) }); !complete {
			d.fail(startOf(line), endsInGap)
		}
	}
	for at, layers := range layersAt {
		state, ok := law.StateOfLayers(layers, r.States())
		if !ok {
			d.fail(startOf(line), "the apgcode has a cell in no state of %v, so it is from another rule", r)
			return
		}
		d.cells.Set(at.X, at.Y, state)
	}
	d.checkMemoryAt(&line, 0, 0)
}

// decodeWechsler calls set for the cells that the part of an apgcode after its "_" spells: a digit
// for each column of a strip, w, x and y for gaps, and z for the next strip.
func decodeWechsler(code []byte, set func(x, y int64)) (population int, complete bool) {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	var x, top int64
	inGap := false // a y is waiting for its digit
	for _, c := range code {
		switch value := strings.IndexByte(digits, c); {
		case inGap:
			x += 4 + int64(value)
		case c == 'w' || c == 'x':
			x += 2 + int64(c-'w')
		case c == 'z':
			x, top = 0, top+stripHeight
		case c != 'y':
			for row := range int64(stripHeight) {
				if value>>row&1 == 1 {
					set(x, top+row)
					population++
				}
			}
			x++
		}
		inGap = !inGap && c == 'y'
	}
	return population, !inGap
}
