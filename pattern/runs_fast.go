package pattern

import "encoding/binary"

// Nearly all of a large file is b, o and short counts. In a soup no branch on those
// could be predicted, so these two readers have none. They stop at anything else,
// and leave it, and every error, to runDecoder.symbol.

// A quickPair is what a byte adds, given the one before it: some cells, and their number.
type quickPair struct{ cells, length uint16 }

// unknownPair is a length that eight bytes cannot otherwise reach.
const unknownPair = 64

// quickPairs is indexed by a byte, and by the digit before it or else 0.
var quickPairs = func() (table [256][16]quickPair) {
	for later := range table {
		for earlier := range table[later] {
			count, counted := uint16(earlier), 1 <= earlier && earlier <= 9
			if !counted {
				count = 1
			}
			switch pair := &table[later][earlier]; {
			case later == 'b':
				pair.length = count
			case later == 'o':
				*pair = quickPair{1<<count - 1, count}
			case counted || later < '1' || later > '9':
				pair.length = unknownPair
			}
		}
	}
	return table
}()

// readEight returns the cells that eight bytes spell, and their number. A count at the end adds none.
func readEight(eight uint64) (cells, length uint64) {
	const ones = 0x0101010101010101
	earlier := eight & (eight >> 4 & ones * 15) << 8 // of the bytes that matter, only digits have bit 4
	for range 4 {
		first, second := quickPairs[uint8(eight)][earlier&15], quickPairs[uint8(eight>>8)][earlier>>8&15]
		cells |= (uint64(first.cells) | uint64(second.cells)<<(first.length&63)) << (length & 63)
		length += uint64(first.length + second.length)
		eight, earlier = eight>>16, earlier>>16
	}
	return cells, length
}

// byEights reads whole items with counts of one digit, and returns how many bytes that
// was. It stops once the builder has grown, so that the memory can be checked.
func (d *runDecoder) byEights(data []byte) (taken int, grown bool) {
	const allB = 0x6262626262626262
	for size := d.cells.Bytes(); taken < len(data) && len(data) >= 8 && !grown; {
		// The end of a line is made up to eight with dead cells.
		spare := max(0, taken+8-len(data))
		eight := binary.LittleEndian.Uint64(data[taken-spare:])
		open := int(eight >> 60 & 1) // it ends in a count
		if spare&-open != 0 {
			break
		}
		cells, length := readEight(eight>>(8*spare&63) | allB<<(64-8*spare))
		if length >= unknownPair {
			break
		}
		taken += 8 - spare - open
		d.word |= cells << (d.filled & 63)
		if d.filled += length - uint64(spare); d.filled >= 64 {
			d.cells.Add(d.x, d.y, d.word, 1)
			d.x, d.filled = d.x+64, d.filled-64
			d.word, grown = cells>>(length-uint64(spare)-d.filled), d.cells.Bytes() > size
		}
	}
	return taken, grown
}

// A quickSymbol says, in masks, what one of the commonest bytes does.
type quickSymbol struct{ digit, isCell, isAlive, known int8 }

var quickSymbols = func() (table [256]quickSymbol) {
	for digit := range int8(9) {
		table['1'+digit] = quickSymbol{digit: 1 + digit, known: 1}
	}
	table['b'] = quickSymbol{isCell: -1, known: 1}
	table['o'] = quickSymbol{isCell: -1, isAlive: -1, known: 1}
	return table
}()

// quickly reads b, o and short counts for as long as they fit in the word, and
// returns how many bytes that was.
func (d *runDecoder) quickly(data []byte) (taken int) {
	word, filled, count := d.word, d.filled, d.count
	for ; taken < len(data); taken++ {
		symbol := quickSymbols[data[taken]]
		run := count | (count-1)>>63 // 1 if there is no count
		if symbol.known == 0 || filled+run >= 64 {
			break
		}
		run &= uint64(symbol.isCell)
		word |= (1<<(run&63) - 1) << (filled & 63) & uint64(symbol.isAlive)
		filled += run
		count = (count*10 + uint64(symbol.digit)) &^ uint64(symbol.isCell)
	}
	d.word, d.filled, d.count, d.counting = word, filled, count, count != 0
	return taken
}

// startsWithRun reports whether a line can only be cells, without a closer look.
func startsWithRun(line []byte) bool { return len(line) > 0 && quickSymbols[line[0]].known != 0 }
