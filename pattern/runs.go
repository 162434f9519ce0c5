package pattern

import (
	"bytes"
	"cmp"
	"math"

	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/internal/model/text"
)

// An alphabet says what the letters of run-length data mean.
type alphabet int

const (
	twoStates   alphabet = iota // b and o, in either case
	manyStates                  // A to X, after a prefix p to y
	mcellStates                 // A to X, after a prefix a to j
)

const (
	statesPerPrefix = 24
	countTooLarge   = "this count is too large: a pattern in this format spans at most 2^60 cells; correct the count, or save the pattern as macrocell"
	stateTooHigh    = "this cell is in state %d, and the highest is 255"
)

// A runDecoder reads the "count, symbol" items of RLE and MCell files, a line at a time.
type runDecoder struct {
	*draft
	alphabet
	renumbered map[uint8]uint8 // the states that the file numbers otherwise than the rule does
	line       text.Line       // the one being read, for the places of errors
	x, y       int64           // of the first cell of word
	word       uint64          // cells in state 1 that the builder has yet to get
	filled     uint64          // how many cells of word have been read
	count      uint64
	counting   bool // the count has digits, even if they are zeros
	prefix     byte // read, and waiting for its letter

	// Under two states a capital is a small letter in the wrong case, unless the
	// file also uses "." or "A": then it is a state that the rule does not have.
	capital        cellState // the first such capital
	usesManyStates bool      // the file has "." or a letter that only that alphabet has

	// Beside b and o, a dot or a star is more likely an ellipsis, a bullet or bold type.
	dotAt, starAt place
	sawB, sawO    bool
}

// decode reads a trimmed line up to any "!", and returns the index after that, or -1.
func (d *runDecoder) decode(line text.Line) (end int) {
	d.line = line
	if d.alphabet != mcellStates && (!d.sawB || !d.sawO) {
		cells, _, _ := bytes.Cut(line.Text, []byte("!"))
		d.sawB = d.sawB || bytes.ContainsRune(cells, 'b')
		d.sawO = d.sawO || bytes.ContainsRune(cells, 'o')
	}
	for i := 0; i < len(line.Text) && d.err == nil; i++ {
		// The fast paths know neither prefixes nor a count that is all zeros so far.
		if d.alphabet != mcellStates && d.prefix == 0 && d.counting == (d.count != 0) {
			for !d.counting && d.err == nil {
				taken, grown := d.readByEights(line.Text[i:])
				i += taken
				if !grown {
					break
				}
				d.checkMemoryAt(&d.line, i-1, 0)
			}
			i += d.readShortRuns(line.Text[i:])
			if i == len(line.Text) {
				break
			}
		}
		if line.Text[i] == '!' {
			if d.counting && d.prefix == 0 {
				d.warn(placeOf(line, i), "passed over the count before this, which has no cell after it")
				d.count, d.counting = 0, false
			}
			d.endRuns(i)
			return i + 1
		}
		d.readSymbol(i)
	}
	return -1
}

// failAt is fail for an index of the line being read.
func (d *runDecoder) failAt(i int, format string, args ...any) {
	d.fail(placeOf(d.line, i), format, args...)
}

// readSymbol reads the byte at an index of the line, whatever it is.
func (d *runDecoder) readSymbol(i int) {
	c := d.line.Text[i]
	if d.prefix != 0 && (c < 'A' || c > 'X') {
		d.readLonePrefix(i)
	}
	switch {
	case '0' <= c && c <= '9':
		if d.count > quad.MaxCoordinate/10 {
			d.failAt(i, countTooLarge)
		}
		d.count = d.count*10 + uint64(c-'0')
		d.counting = true
	case c == ' ' || c == '\t':
		if rest := d.line.Text[i+1:]; d.counting && len(rest) > 0 && '0' <= rest[0] && rest[0] <= '9' {
			d.failAt(i, "a space splits this count, so it could be one number or two")
		}
	case c == '$':
		rows := d.takeCount(i, d.y)
		d.x, d.y = 0, d.y+rows
		d.checkMemoryAt(&d.line, i, 0)
	case d.alphabet == manyStates && 'p' <= c && c <= 'y', d.alphabet == mcellStates && 'a' <= c && c <= 'j':
		d.prefix = c
	default:
		d.addRun(i, d.takeState(i))
	}
}

// takeState returns the state that the byte at an index stands for, and uses up any prefix. It fails if that is no cell.
func (d *runDecoder) takeState(i int) uint8 {
	c := d.line.Text[i]
	switch {
	case c == '.':
		d.usesManyStates = true
		if !d.dotAt.isSet() {
			d.dotAt = placeOf(d.line, i)
		}
		return 0
	case c == '*':
		if !d.starAt.isSet() {
			d.starAt = placeOf(d.line, i)
		}
		return 1
	case c == 'b':
		return 0
	case c == 'o' || c == 'z', d.alphabet == twoStates && (c == 'x' || c == 'y' || c == 'a'):
		return 1
	case d.alphabet == twoStates && bytes.IndexByte([]byte("BOXYZ"), c) >= 0:
		if d.capital.state == 0 {
			d.capital = cellState{c - 'A' + 1, placeOf(d.line, i)}
		}
		return min(c-'B', 1)
	case c < 'A' || c > 'X':
		d.failAt(i, "%.1q is not a cell or a count", d.line.Text[i:])
	}
	d.usesManyStates = true
	state := int(c-'A') + 1
	if d.prefix >= 'p' {
		state += int(d.prefix-'p'+1) * statesPerPrefix
	} else if d.prefix != 0 {
		state += int(d.prefix-'a'+1) * statesPerPrefix
	}
	d.prefix = 0
	if state > math.MaxUint8 {
		d.failAt(i, stateTooHigh, state)
	}
	return cmp.Or(d.renumbered[uint8(state)], uint8(state))
}

// readLonePrefix reads a prefix that has no letter after it, at an index. Synthesis files use x and y for live cells.
func (d *runDecoder) readLonePrefix(i int) {
	if d.prefix != 'x' && d.prefix != 'y' {
		d.failAt(max(i-1, 0), "%q must be followed by a letter from A to X", string(d.prefix))
	}
	d.prefix = 0
	d.addRun(max(i-1, 0), 1)
}

// takeCount hands the word to the builder, and uses up the count, which is 1 if none
// was written. It fails if the count would carry the given coordinate too far.
func (d *runDecoder) takeCount(i int, coordinate int64) int64 {
	d.cells.Add(d.x, d.y, d.word, 1)
	d.x += int64(d.filled)
	d.word, d.filled = 0, 0
	count := int64(d.count)
	switch {
	case !d.counting:
		return 1
	case count == 0:
		d.failAt(i, "the count before this is 0, which programs read in different ways")
	case coordinate+count > quad.MaxCoordinate:
		d.failAt(i, countTooLarge)
	}
	d.count, d.counting = 0, false
	return count
}

// addRun adds as many cells in a state as the count says, for the symbol at an index.
func (d *runDecoder) addRun(i int, state uint8) {
	length := d.takeCount(i, d.x)
	if state > d.highest.state { // tested first, since finding a place in a long line is slow
		d.highest = cellState{state, placeOf(d.line, i)}
	}
	d.checkMemoryAt(&d.line, i, float64(min(state, 1))*float64(length/quad.LeafSide)*quad.DraftBytes)
	end := d.x + length
	for x := d.x; state != 0 && x < end && d.err == nil; x += 64 {
		d.cells.Add(x, d.y, lowBits(end-x), state)
	}
	d.x = end
}

// endRuns ends the cells at an index of the last line, and fails if an item is left open or was ambiguous.
func (d *runDecoder) endRuns(i int) {
	if d.prefix != 0 {
		d.readLonePrefix(i)
	}
	switch {
	case d.counting:
		d.failAt(i, "the count before this has no cell after it")
	case d.starAt.isSet() && (d.sawB || d.sawO):
		d.fail(d.starAt, "among b and o, this \"*\" could be a live cell or decoration; remove it or write o")
	case d.dotAt.isSet() && d.sawB:
		d.fail(d.dotAt, "among b and o, this \".\" could be a dead cell or punctuation; remove it or write b")
	}
	d.cells.Add(d.x, d.y, d.word, 1)
	if d.usesManyStates || d.cells.Bytes() == 0 {
		d.noteState(d.capital)
	}
}
