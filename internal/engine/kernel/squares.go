package kernel

// LeafSide is the side of a Leaf.
const LeafSide = 16

// A Leaf is 16x16 cells, with row y as the 16 bits from 16*(y/4) of word y%4.
type Leaf [4]uint64

// Row returns the cells of a row, with the leftmost as bit 0.
func (l *Leaf) Row(y int) uint16 { return uint16(l[y&3] >> (y >> 2 * 16)) }

// AddRow brings cells of a row to life.
func (l *Leaf) AddRow(y int, cells uint16) { l[y&3] |= uint64(cells) << (y >> 2 * 16) }

// A SquareJob asks for the middle of a square of four leaves, a given number of generations on.
type SquareJob struct {
	Result      Leaf
	Quarters    [4]*Leaf // in reading order
	Generations int      // 0 to 8

	work int // see Kernel.count
}

// Square computes a job's Result, from a generation of the given parity.
func (k *Kernel) Square(job *SquareJob, parity int) {
	k.count(&job.work, job.Generations*len(Tile{}))
	circuits := k.inUse()
	first, second := &circuits[parity], &circuits[1-parity]
	if k.vector && job.Generations > 0 {
		first.vectorSquare(second, job)
		return
	}
	const margin = LeafSide / 2
	if job.Generations == 0 {
		// The middle is the inner half of the inner two rows of each word.
		const westHalves = 0x00ff_00ff_00ff_00ff
		for i := range job.Result {
			west, east := job.Quarters[0][i]>>32|job.Quarters[2][i]<<32, job.Quarters[1][i]>>32|job.Quarters[3][i]<<32
			job.Result[i] = west>>margin&westHalves | east&westHalves<<margin
		}
		return
	}
	// As for a tile, the upper and lower halves of the result share a word.
	row := func(y int) uint64 {
		pair := job.Quarters[y/LeafSide*2:]
		return uint64(pair[0].Row(y%LeafSide)) | uint64(pair[1].Row(y%LeafSide))<<LeafSide
	}
	var rows [3 * margin]uint64
	for y := range rows {
		rows[y] = row(y) | row(y+margin)<<32
	}
	stepRows(rows[margin-job.Generations:2*margin+job.Generations], job.Generations, [2]gates{first.gates(), second.gates()})
	job.Result = Leaf{}
	for y, pair := range rows[margin : 2*margin] {
		job.Result.AddRow(y, uint16(pair>>margin))
		job.Result.AddRow(y+margin, uint16(pair>>(32+margin)))
	}
}
