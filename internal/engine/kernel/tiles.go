package kernel

import "math/bits"

// TileSide is the side of a tile. With four rows and columns from its neighbours it
// is a window of 32x32, four vectors, whose middle is still right after two generations.
const (
	TileSide   = 28
	tileMargin = 2
	tileRow    = (1<<TileSide - 1) << tileMargin
)

// A Tile holds row y at [y%4][y/4], so that the rows above and below a row are the
// same word of the vectors before and after. The margin is zero.
type Tile [4][8]uint32

// Row returns the cells of a row, with the leftmost as bit 0.
func (t *Tile) Row(y int) uint32 { return t[y&3][y>>2] >> tileMargin }

// AddRow brings cells of a row to life. Those past the tile's side are ignored.
func (t *Tile) AddRow(y int, cells uint32) { t[y&3][y>>2] |= cells << tileMargin & tileRow }

// IsEmpty reports whether no cell is alive.
func (t *Tile) IsEmpty() bool { return *t == Tile{} }

// Rows returns a bit for each row that has a live cell.
func (t *Tile) Rows() (rows uint32) {
	for word := TileSide/4 - 1; word >= 0; word-- {
		rows = rows<<4 | anyOf(t[0][word]) | anyOf(t[1][word])<<1 | anyOf(t[2][word])<<2 | anyOf(t[3][word])<<3
	}
	return rows
}

// anyOf returns 1 if a row has a live cell, and else 0. It has no branch, which could not be predicted.
func anyOf(row uint32) uint32 { return -row >> 31 }

// Columns returns a bit for each column that has a live cell.
func (t *Tile) Columns() (columns uint32) {
	for i := range t {
		rows := &t[i]
		columns |= rows[0] | rows[1] | rows[2] | rows[3] | rows[4] | rows[5] | rows[6]
	}
	return columns >> tileMargin
}

// A Half is one of the two halves of a step. The first makes staggered tiles, which lie two cells right of
// and below the others, and the second returns from those. A window then takes four tiles, and not nine.
// Only a kernel can read the rows of a staggered tile.
type Half int

// The halves.
const (
	Forth Half = iota
	Back
)

// Directions lists, for each half, the offsets of the neighbours that a tile reads, and that it may then wake.
var Directions = [2][3][2]int64{Forth: {{1, 0}, {0, 1}, {1, 1}}, Back: {{-1, 0}, {0, -1}, {-1, -1}}}

// Links holds the number of a tile's neighbour in each of the [Directions].
type Links [2][3]uint32

// TouchedNeighbours returns a bit for each of a half's directions in which live cells lie in a neighbour's next window.
func (t *Tile) TouchedNeighbours(h Half) (directions uint8) {
	const reach = 2 * tileMargin
	first := [...]int{Forth: TileSide - reach, Back: 0}[h]
	columns := uint32(1<<reach-1) << first
	rows := t.Row(first) | t.Row(first+1) | t.Row(first+2) | t.Row(first+3)
	return uint8(anyOf(t.Columns()&columns) | anyOf(rows)<<1 | anyOf(rows&columns)<<2)
}

// Two numbers are not real tiles.
const (
	Void      = 0 // always empty; it stands for each neighbour that does not exist
	Dummy     = 1 // the assembly adds it to a set in place of a tile that stays asleep, which spares a branch
	FirstTile = 2
)

const (
	// ManyTiles is the size of a job from which its tiles are taken not to be in the cache.
	ManyTiles = 512
	// prefetchDistance is how many tiles ahead the assembly then asks for cells. It asks for links twice as far ahead.
	prefetchDistance = 16
)

// A TileJob is half a step of a subset of the tiles of a plane. Every number in Awake and
// Links must be an index of Tiles, Links and Wake.
type TileJob struct {
	Tiles       [2][]Tile // those that each half reads, and the other writes
	Links       []Links
	Awake       []uint32 // the tiles to compute
	Half        Half
	Generations int // 0 to 2
	// Wake gets a 1 for each tile that changed, and for each neighbour whose next window did.
	Wake []byte
	// Missing gets tile*4 + direction for each such neighbour that does not exist.
	// It must have room for three entries for each tile in Awake.
	Missing []uint32

	prefetching int // how many tiles of Awake ask for the memory of later ones; the assembly knows it by name
	work        int // see Kernel.count
}

// Tiles steps a job's tiles from a generation of the given parity, and returns the entries that it put in Missing.
func (k *Kernel) Tiles(job *TileJob, parity int) (missing []uint32) {
	if len(job.Awake) == 0 {
		return nil
	}
	_ = job.Missing[3*len(job.Awake)-1] // the assembly checks nothing
	k.count(&job.work, len(job.Awake)*job.Generations*len(Tile{}))
	circuits := k.inUse()
	first, second := &circuits[parity], &circuits[1-parity]
	job.prefetching = 0
	if len(job.Awake) >= ManyTiles {
		job.prefetching = len(job.Awake) - 2*prefetchDistance
	}
	if k.vector {
		return job.Missing[:first.vectorTiles(second, job)]
	}
	steps := [2]gates{first.gates(), second.gates()}
	missing = job.Missing[:0]
	for _, tile := range job.Awake {
		missing = job.commit(tile, job.stepTile(tile, steps), missing)
	}
	return missing
}

// stepTile returns a tile after the job's generations, without assembly. It keeps two rows in a
// word: the upper part of the window in the low bits, and the lower part in the high bits.
func (job *TileJob) stepTile(tile uint32, steps [2]gates) (result Tile) {
	const part = TileSide / 2
	from, links := job.Tiles[job.Half], &job.Links[tile][job.Half]
	quarters, corner := [4]uint32{tile, links[0], links[1], links[2]}, 0 // in reading order; where the window starts
	if job.Half == Back {
		quarters, corner = [4]uint32{links[2], links[1], links[0], tile}, TileSide-2*tileMargin
	}
	windowRow := func(y int) uint64 {
		west, east := quarters[0], quarters[1]
		if y += corner; y >= TileSide {
			west, east = quarters[2], quarters[3]
			y -= TileSide
		}
		return uint64(from[west].Row(y)>>corner | from[east].Row(y)<<(TileSide-corner))
	}
	var rows [part + 2*tileMargin]uint64
	for y := range rows {
		rows[y] = windowRow(y) | windowRow(y+part)<<32
	}
	stepRows(rows[:], job.Generations, steps)
	for y, pair := range rows[tileMargin:][:part] {
		result.AddRow(y, uint32(pair>>tileMargin))
		result.AddRow(y+part, uint32(pair>>(32+tileMargin)))
	}
	return result
}

// commit stores a stepped tile, sets Wake for its changes, and appends the missing neighbours that they reach.
func (job *TileJob) commit(tile uint32, stepped Tile, missing []uint32) []uint32 {
	to := &job.Tiles[1-job.Half][tile]
	changed := *to
	if changed == stepped {
		return missing
	}
	*to = stepped
	for i := range changed {
		for word := range changed[i] {
			changed[i][word] ^= stepped[i][word]
		}
	}
	job.Wake[tile] = 1
	for reach := changed.TouchedNeighbours(job.Half); reach != 0; reach &= reach - 1 {
		direction := bits.TrailingZeros8(reach)
		neighbour := job.Links[tile][job.Half][direction]
		job.Wake[neighbour] = 1
		if neighbour == Void {
			missing = append(missing, tile*4+uint32(direction))
		}
	}
	return missing
}
