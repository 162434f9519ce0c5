package pattern

import (
	"bytes"
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var apgcodeShape = regexp.MustCompile(`(?i)^(?:(x[spq])(\d+)_([0-9a-z]+)(_\w+)?|(?:yl\d+|ov|zz|methuselah|messless|megasized)_\w+|PATHOLOGICAL)$`)

// IsApgcode reports whether s has the shape of one of Catagolue's names for an
// object, such as "xq4_153". [Parse] decodes those that hold cells.
func IsApgcode(s string) bool { return apgcodeShape.MatchString(s) }

// stripHeight is the number of rows in each strip of the extended Wechsler format.
const stripHeight = 5

func (r *reader) readApgcode() error {
	for r.in.Scan() {
		line := r.in.Line().Trimmed()
		m := apgcodeShape.FindSubmatchIndex(line.Text)
		switch {
		case !hasText(line):
			continue
		case m == nil:
			if err := r.readRemark(line); err != nil {
				return err
			}
			continue
		case m[2] < 0:
			return errorAt(line, "%s holds no cells: only the apgcodes that start with xs, xp or xq do", excerpt(line.Text))
		case m[8] >= 0:
			return errorAt(line, "%w", unsupported("apgcodes with more than two states are not supported"))
		}
		code := bytes.ToLower(line.Text)
		population, complete := r.decodeWechsler(code[m[6]:])
		if !complete {
			return placeOf(line, len(line.Text)-1).errorf("the apgcode ends in the middle of a gap: y must have a digit after it")
		}
		if stated := string(code[m[4]:m[5]]); code[1] == 's' && stated != strconv.Itoa(population) {
			return errorAt(line, "the apgcode says that it has %.20s cells, but it holds %d", stated, population)
		}
		return cmp.Or(r.checkMemory(placeOf(line, 0), 0), r.readTrailer(false))
	}
	return nil
}

func (r *reader) decodeWechsler(code []byte) (population int, complete bool) {
	const digits = "0123456789abcdefghijklmnopqrstuvwxyz"
	var x, top int64
	for i := 0; i < len(code); i++ {
		switch code[i] {
		case 'w':
			x += 2
		case 'x':
			x += 3
		case 'y':
			if i++; i == len(code) {
				return population, false
			}
			x += 4 + int64(strings.IndexByte(digits, code[i]))
		case 'z':
			x, top = 0, top+stripHeight
		default:
			for row := range int64(stripHeight) {
				if strings.IndexByte(digits, code[i])>>row&1 == 1 {
					r.cells.Set(x, top+row, 1)
					population++
				}
			}
			x++
		}
	}
	return population, true
}
