package kernel

import "math/bits"

// TileSide is the side of a tile. With a margin of two cells from its neighbours it
// is 32x32, four vectors, and can be stepped twice without leaving the registers.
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
		rows = rows<<4 | min(t[0][word], 1) | min(t[1][word], 1)<<1 | min(t[2][word], 1)<<2 | min(t[3][word], 1)<<3
	}
	return rows
}

// Columns returns a bit for each column that has a live cell.
func (t *Tile) Columns() (columns uint32) {
	for word := range TileSide / 4 {
		columns |= t[0][word] | t[1][word] | t[2][word] | t[3][word]
	}
	return columns >> tileMargin
}

// Population returns the number of live cells in the given tiles.
func Population(tiles []Tile) (count int) {
	if hasVectors && len(tiles) > 0 {
		return vectorPopulation(&tiles[0], len(tiles))
	}
	for i := range tiles {
		for y := range TileSide {
			count += bits.OnesCount32(tiles[i].Row(y))
		}
	}
	return count
}

// TouchedNeighbours returns a bit for each direction in which live cells lie in a neighbour's margin.
func (t *Tile) TouchedNeighbours() (directions uint8) {
	const edge = 1<<tileMargin - 1
	rows := [3]uint32{t.Row(0) | t.Row(1), t.Columns(), t.Row(TileSide-2) | t.Row(TileSide-1)}
	columns := [3]uint32{edge, ^uint32(0), edge << (TileSide - tileMargin)}
	for direction, offset := range &Directions {
		if rows[1+offset[1]]&columns[1+offset[0]] != 0 {
			directions |= 1 << direction
		}
	}
	return directions
}

// Directions lists the offsets of a tile's neighbours. Direction 7-d is opposite to d.
var Directions = [8][2]int64{{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}

// Links holds the number of a tile's neighbour in each direction.
type Links [8]uint32

// Two numbers are not real tiles.
const (
	Void      = 0 // always empty; it stands for each neighbour that does not exist
	Dummy     = 1 // the assembly wakes it in place of a tile that stays asleep, which spares a branch
	FirstTile = 2
)

// A TileJob is one step of a subset of the tiles of a plane. Every number in Awake and
// Links must be an index of Current, Next, Links and Wake.
type TileJob struct {
	Current, Next []Tile
	Links         []Links
	Awake         []uint32 // the tiles to step from Current to Next
	Generations   int      // 1 or 2
	// Wake gets a 1 for each tile that changed, and for each neighbour whose margin did.
	Wake []byte
	// Missing gets tile*8 + direction for each such neighbour that does not exist.
	// It must have room for eight entries for each tile in Awake.
	Missing []uint32

	work int // see Kernel.count
}

// Tiles steps a job's tiles from a generation of the given parity, and returns the entries that it put in Missing.
func (k *Kernel) Tiles(job *TileJob, parity int) (missing []uint32) {
	if len(job.Awake) == 0 {
		return nil
	}
	_ = job.Missing[8*len(job.Awake)-1] // the assembly checks nothing
	k.count(&job.work, len(job.Awake)*job.Generations*len(Tile{}))
	circuits := k.inUse()
	first, second := &circuits[parity], &circuits[1-parity]
	if k.vector {
		return job.Missing[:first.vectorTiles(second, job)]
	}
	steps := [2]gates{first.gates(), second.gates()}
	missing = job.Missing[:0]
	for _, tile := range job.Awake {
		job.Next[tile] = job.stepTile(tile, steps)
		missing = job.wakeNeighbours(tile, missing)
	}
	return missing
}

// stepTile returns a tile after the job's generations, without assembly. It keeps two rows in a
// word: the upper half of the tile with its margin in the low bits, and the lower half in the high bits.
func (job *TileJob) stepTile(tile uint32, steps [2]gates) (result Tile) {
	const half = TileSide / 2
	links := &job.Links[tile]
	withMargin := func(y int) uint64 {
		west, centre, east := links[3], tile, links[4]
		if y < 0 {
			west, centre, east = links[0], links[1], links[2]
			y += TileSide
		} else if y >= TileSide {
			west, centre, east = links[5], links[6], links[7]
			y -= TileSide
		}
		tiles, vector, word := job.Current, y&3, y>>2&7
		return uint64(tiles[west][vector][word]>>TileSide | tiles[centre][vector][word] | tiles[east][vector][word]<<TileSide)
	}
	var rows [half + 2*tileMargin]uint64
	for y := range rows {
		rows[y] = withMargin(y-tileMargin) | withMargin(y-tileMargin+half)<<32
	}
	stepRows(rows[:], job.Generations, steps)
	for y, pair := range rows[tileMargin:][:half] {
		result.AddRow(y, uint32(pair>>tileMargin))
		result.AddRow(y+half, uint32(pair>>(32+tileMargin)))
	}
	return result
}

// wakeNeighbours sets Wake for a stepped tile's changes, and appends the missing neighbours that they reach.
func (job *TileJob) wakeNeighbours(tile uint32, missing []uint32) []uint32 {
	changed, before := job.Next[tile], &job.Current[tile]
	if changed == *before {
		return missing
	}
	for i := range changed {
		for word := range changed[i] {
			changed[i][word] ^= before[i][word]
		}
	}
	job.Wake[tile] = 1
	for reach := changed.TouchedNeighbours(); reach != 0; reach &= reach - 1 {
		direction := bits.TrailingZeros8(reach)
		neighbour := job.Links[tile][direction]
		job.Wake[neighbour] = 1
		if neighbour == Void {
			missing = append(missing, tile*8+uint32(direction))
		}
	}
	return missing
}
