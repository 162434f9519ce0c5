package pattern

import (
	"bytes"
	"math"

	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
)

// An alphabet says what the letters of run-length data mean.
type alphabet int

const (
	twoStates  alphabet = iota // b and o, in either case
	manyStates                 // A to X, after a prefix p to y
	mcell                      // A to X, after a prefix a to j
)

const statesPerPrefix = 24

// A runDecoder reads the "count, symbol" items of RLE and MCell files, a line at a time.
type runDecoder struct {
	*reader
	alphabet
	line     text.Line
	x, y     int64  // of the first cell of word
	word     uint64 // cells in state 1 that the builder has yet to get
	filled   uint64 // how many cells of word have been read
	count    uint64
	counting bool // the count has digits, even if they are zeros
	prefix   byte // read, and waiting for its letter

	// Under two states a capital is a small letter in the wrong case, unless the
	// file also uses "." or "A": then it is a state that the rule does not have.
	capital   uint8
	capitalAt place
	dotted    bool

	// Beside b and o, a dot or a star is more likely an ellipsis, a bullet or bold type.
	dotAt, starAt place
	sawB, sawO    bool
}

// decode reads a trimmed line up to any "!", and returns the index after that, or -1.
func (d *runDecoder) decode(line text.Line) (end int, err error) {
	d.line = line
	if d.alphabet != mcell && (!d.sawB || !d.sawO) {
		cells, _, _ := bytes.Cut(line.Text, []byte("!"))
		d.sawB, d.sawO = d.sawB || bytes.ContainsRune(cells, 'b'), d.sawO || bytes.ContainsRune(cells, 'o')
	}
	for i := 0; i < len(line.Text); i++ {
		if d.alphabet != mcell && d.prefix == 0 && d.counting == (d.count != 0) {
			for more := !d.counting; more; {
				var taken int
				if taken, more = d.byEights(line.Text[i:]); more {
					err = d.checkRoom(i+taken-1, 0)
				}
				if i += taken; err != nil {
					return 0, err
				}
			}
			if i += d.quickly(line.Text[i:]); i == len(line.Text) {
				break
			}
		}
		if line.Text[i] == '!' {
			return i + 1, d.finish(i)
		}
		if err := d.symbol(i); err != nil {
			return 0, err
		}
	}
	return -1, nil
}

func (d *runDecoder) errorf(index int, format string, args ...any) error {
	return placeOf(d.line, index).errorf(format, args...)
}

// symbol reads the byte at an index of the line, whatever it is.
func (d *runDecoder) symbol(i int) error {
	c := d.line.Text[i]
	if d.prefix != 0 && (c < 'A' || c > 'X') {
		if err := d.lonePrefix(i); err != nil {
			return err
		}
	}
	switch {
	case '0' <= c && c <= '9':
		if d.count > quad.MaxCoordinate/10 {
			return d.errorf(i, "this count is too large: a pattern in this format spans at most 2^60 cells")
		}
		d.count, d.counting = d.count*10+uint64(c-'0'), true
		return nil
	case c == ' ' || c == '\t':
		if rest := d.line.Text[i+1:]; d.counting && len(rest) > 0 && '0' <= rest[0] && rest[0] <= '9' {
			return d.errorf(i, "a space splits this count, so it could be one number or two")
		}
		return nil
	case c == '$':
		rows, err := d.takeCount(i, d.y)
		if d.x, d.y = 0, d.y+rows; err != nil {
			return err
		}
		return d.checkRoom(i, 0)
	case d.alphabet == manyStates && 'p' <= c && c <= 'y', d.alphabet == mcell && 'a' <= c && c <= 'j':
		d.prefix = c
		return nil
	}
	state, ok := d.stateOf(i)
	if !ok {
		return d.errorf(i, "%s is not a cell or a count", firstCharacter(d.line.Text[i:]))
	}
	if state > math.MaxUint8 {
		return d.errorf(i, "this cell is in state %d, and the highest is 255", state)
	}
	return d.run(i, uint8(state))
}

func (d *runDecoder) stateOf(i int) (state int, ok bool) {
	c := d.line.Text[i]
	switch {
	case c == '.':
		if d.dotted = true; d.dotAt == (place{}) {
			d.dotAt = placeOf(d.line, i)
		}
		return 0, true
	case c == '*':
		if d.starAt == (place{}) {
			d.starAt = placeOf(d.line, i)
		}
		return 1, true
	case c == 'b':
		return 0, true
	case c == 'o' || c == 'z', d.alphabet == twoStates && (c == 'x' || c == 'y' || c == 'a'):
		return 1, true
	case d.alphabet == twoStates && bytes.IndexByte([]byte("BOXYZ"), c) >= 0:
		if d.capital == 0 {
			d.capital, d.capitalAt = c-'A'+1, placeOf(d.line, i)
		}
		return min(int(c-'B'), 1), true
	case c < 'A' || c > 'X':
		return 0, false
	}
	d.dotted = true
	state = int(c-'A') + 1
	if d.prefix >= 'p' {
		state += int(d.prefix-'p'+1) * statesPerPrefix
	} else if d.prefix != 0 {
		state += int(d.prefix-'a'+1) * statesPerPrefix
	}
	d.prefix = 0
	return state, true
}

// lonePrefix deals with a prefix that no letter follows. Synthesis files use x and y for live cells.
func (d *runDecoder) lonePrefix(i int) error {
	prefix := d.prefix
	if d.prefix = 0; prefix != 'x' && prefix != 'y' {
		return d.errorf(max(i-1, 0), "%q must be followed by a letter from A to X", string(prefix))
	}
	return d.run(max(i-1, 0), 1)
}

// takeCount hands the word to the builder, and returns the count that will be added to a coordinate.
func (d *runDecoder) takeCount(i int, coordinate int64) (int64, error) {
	d.cells.Add(d.x, d.y, d.word, 1)
	d.x += int64(d.filled)
	count, counted := int64(d.count), d.counting
	d.word, d.filled, d.count, d.counting = 0, 0, 0, false
	switch {
	case !counted:
		return 1, nil
	case count == 0:
		return 0, d.errorf(i, "the count before this is 0, which programs read in different ways")
	case coordinate+count > quad.MaxCoordinate:
		return 0, d.errorf(i, "this count is too large: a pattern in this format spans at most 2^60 cells")
	}
	return count, nil
}

func (d *runDecoder) run(i int, state uint8) error {
	length, err := d.takeCount(i, d.x)
	if err == nil && state == 0 {
		d.x += length
	}
	if err == nil && state > d.highestState {
		d.sawState(state, placeOf(d.line, i))
	}
	if err == nil {
		err = d.checkRoom(i, float64(min(state, 1))*float64(length/quad.LeafSide)*quad.DraftBytes)
	}
	if err != nil || state == 0 {
		return err
	}
	for end := d.x + length; d.x < end; d.x = min(d.x+64, end) {
		d.cells.Add(d.x, d.y, lowBits(end-d.x), state)
	}
	return nil
}

// checkRoom works out the place only on failure: on a long line that is slow.
func (d *runDecoder) checkRoom(i int, extra float64) error {
	if d.checkMemory(place{}, extra) == nil {
		return nil
	}
	return d.checkMemory(placeOf(d.line, i), extra)
}

// finish checks that no item is left open at an index of the last line.
func (d *runDecoder) finish(i int) error {
	if d.prefix != 0 {
		if err := d.lonePrefix(i); err != nil {
			return err
		}
	}
	switch {
	case d.counting:
		return d.errorf(i, "the count before this has no cell after it")
	case d.starAt != place{} && (d.sawB || d.sawO):
		return d.starAt.errorf("among b and o, this \"*\" could be a live cell or decoration; remove it or write o")
	case d.dotAt != place{} && d.sawB:
		return d.dotAt.errorf("among b and o, this \".\" could be a dead cell or punctuation; remove it or write b")
	}
	d.cells.Add(d.x, d.y, d.word, 1)
	if d.dotted || d.cells.Bytes() == 0 {
		d.sawState(d.capital, d.capitalAt)
	}
	return nil
}
