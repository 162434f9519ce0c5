package pattern

import "encoding/binary"

// Nearly all of a large file is b, o and short counts. In a soup no branch on those
// could be predicted, so the two fast paths here have none. They stop at anything else,
// and leave it, and every error, to runDecoder.readSymbol.

// A bytePair is what a byte adds, given the one before it: some cells, and their number.
type bytePair struct{ cells, length uint16 }

// unknownPair is the length of a pair that is left to readSymbol. Eight bytes cannot otherwise reach it.
const unknownPair = 64

// bytePairs is indexed by a byte, and by the digit before it or else 0.
var bytePairs = func() (table [256][16]bytePair) {
	for later := range table {
		for earlier := range table[later] {
			count := uint16(max(earlier, 1)) // over 9 only after a byte that is itself unknown
			switch pair := &table[later][earlier]; {
			case later == 'b':
				pair.length = count
			case later == 'o':
				*pair = bytePair{1<<count - 1, count}
			case earlier > 0 || later < '1' || later > '9':
				pair.length = unknownPair
			}
		}
	}
	return table
}()

// decodeEight returns the cells that eight bytes spell, and their number. A count at the end adds none.
func decodeEight(eight uint64) (cells, length uint64) {
	const ones = 0x0101010101010101
	earlier := eight & (eight >> 4 & ones * 15) << 8 // of the bytes that matter, only digits have bit 4
	for range 4 {
		first, second := bytePairs[uint8(eight)][earlier&15], bytePairs[uint8(eight>>8)][earlier>>8&15]
		cells |= (uint64(first.cells) | uint64(second.cells)<<(first.length&63)) << (length & 63)
		length += uint64(first.length + second.length)
		eight, earlier = eight>>16, earlier>>16
	}
	return cells, length
}

// readByEights reads whole items with counts of one digit, and returns how many bytes that
// was. It stops once the builder has grown, so that the memory can be checked.
func (d *runDecoder) readByEights(data []byte) (taken int, grown bool) {
	const allB = 0x6262626262626262
	for size := d.cells.Bytes(); taken < len(data) && len(data) >= 8 && !grown; {
		// The end of a line is made up to eight with dead cells.
		spare := max(0, taken+8-len(data))
		eight := binary.LittleEndian.Uint64(data[taken-spare:])
		open := int(eight >> 60 & 1) // 1 if the last byte is a digit, which is left for the next eight
		if spare&-open != 0 {        // the line itself ends in a count
			break
		}
		cells, length := decodeEight(eight>>(8*spare&63) | allB<<(64-8*spare))
		if length >= unknownPair {
			break
		}
		taken += 8 - spare - open
		d.word |= cells << (d.filled & 63)
		d.filled += length - uint64(spare)
		if d.filled >= 64 {
			d.cells.Add(d.x, d.y, d.word, 1)
			d.x += 64
			d.filled -= 64
			d.word = cells >> (length - uint64(spare) - d.filled)
			grown = d.cells.Bytes() > size
		}
	}
	return taken, grown
}

// symbolMasks says what a byte does. isCell and isAlive are all ones or zero; known is 1 for b, o and 1 to 9.
type symbolMasks struct{ digit, isCell, isAlive, known int8 }

var commonSymbols = func() (table [256]symbolMasks) {
	for digit := range int8(9) {
		table['1'+digit] = symbolMasks{digit: 1 + digit, known: 1}
	}
	table['b'] = symbolMasks{isCell: -1, known: 1}
	table['o'] = symbolMasks{isCell: -1, isAlive: -1, known: 1}
	return table
}()

// readShortRuns reads b, o and short counts for as long as they fit in the word, and
// returns how many bytes that was.
func (d *runDecoder) readShortRuns(data []byte) (taken int) {
	word, filled, count := d.word, d.filled, d.count
	for ; taken < len(data); taken++ {
		symbol := commonSymbols[data[taken]]
		run := count | (count-1)>>63 // 1 if there is no count
		if symbol.known == 0 || filled+run >= 64 {
			break
		}
		run &= uint64(symbol.isCell)
		word |= (1<<(run&63) - 1) << (filled & 63) & uint64(symbol.isAlive)
		filled += run
		count = (count*10 + uint64(symbol.digit)) &^ uint64(symbol.isCell)
	}
	d.word, d.filled, d.count = word, filled, count
	d.counting = count != 0
	return taken
}

// startsWithRun reports whether a line can only be cells, without a closer look.
func startsWithRun(line []byte) bool { return len(line) > 0 && commonSymbols[line[0]].known != 0 }
