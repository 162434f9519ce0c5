package pattern

import (
	"bytes"
	"regexp"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
)

var apgcodeShape = regexp.MustCompile(`(?i)^(?:(x[spq])(\d+)_([0-9a-z]+)(_\w+)?|(?:yl\d+|ov|zz|methuselah|messless|megasized)_\w+|PATHOLOGICAL)$`)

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
			d.fail(startOf(line), "%w", text.Unsupported("apgcodes with more than two states are not supported"))
		default:
			code := bytes.ToLower(line.Text)
			population, complete := decodeWechsler(&d.cells, code[m[6]:])
			if stated := string(code[m[4]:m[5]]); !complete {
				d.fail(placeOf(line, len(line.Text)-1), "the apgcode ends in the middle of a gap: y must have a digit after it")
			} else if code[1] == 's' && stated != strconv.Itoa(population) {
				d.fail(startOf(line), "the apgcode says that it has %.20s cells, but it holds %d", stated, population)
			}
			d.checkMemoryAt(&line, 0, 0)
			return
		}
	}
}

// decodeWechsler sets the cells that the part of an apgcode after its "_" spells: a digit
// for each column of a strip, w, x and y for gaps, and z for the next strip.
func decodeWechsler(cells *quad.Builder, code []byte) (population int, complete bool) {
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
					cells.Set(x, top+row, 1)
					population++
				}
			}
			x++
		}
		inGap = !inGap && c == 'y'
	}
	return population, !inGap
}
