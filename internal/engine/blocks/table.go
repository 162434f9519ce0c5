package blocks

import "math/bits"

// A pairTable replaces two blocks that lie side by side. Its index and its entries have
// their four upper cells in the low half of a byte, and their four lower cells in the high half.
type pairTable [256]uint8

func newPairTable(next [16]uint8) (table pairTable) {
	for pair := range table {
		for _, x := range []int{0, 2} {
			block := next[pair>>x&3|pair>>(x+4)&3<<2]
			table[pair] |= block&3<<x | block>>2<<(x+4)
		}
	}
	return table
}

// replaceBlocks steps a tile whose top-left cell is that of a block.
func (table *pairTable) replaceBlocks(t *tile) {
	const evenBits, lowHalves = 0x5555555555555555, 0x0f0f0f0f0f0f0f0f
	var usedRows, usedColumns uint64
	for tops := (t.usedRows | t.usedRows>>1) & evenBits; tops != 0; tops &= tops - 1 {
		y := bits.TrailingZeros64(tops) & (side - 2)
		upper, lower := t.rows[y], t.rows[y+1]
		if upper|lower == 0 {
			continue
		}
		west := table.lookUp(upper&lowHalves | lower&lowHalves<<4)
		east := table.lookUp(upper>>4&lowHalves | lower&^lowHalves)
		upper, lower = west&lowHalves|east&lowHalves<<4, west>>4&lowHalves|east&^lowHalves
		t.rows[y], t.rows[y+1] = upper, lower
		usedRows |= 3 << y
		usedColumns |= upper | lower
	}
	t.usedRows, t.usedColumns = usedRows, usedColumns
}

// lookUp replaces each byte of a word.
func (table *pairTable) lookUp(pairs uint64) uint64 {
	return uint64(table[uint8(pairs)]) | uint64(table[uint8(pairs>>8)])<<8 |
		uint64(table[uint8(pairs>>16)])<<16 | uint64(table[uint8(pairs>>24)])<<24 |
		uint64(table[uint8(pairs>>32)])<<32 | uint64(table[uint8(pairs>>40)])<<40 |
		uint64(table[uint8(pairs>>48)])<<48 | uint64(table[uint8(pairs>>56)])<<56
}
