package pattern

import "lifelab.example/life/internal/model/textgrid"

// A Reading chooses among the ways in which a board, as people write them, could be read.
// The zero Reading goes by the file, and warns of each doubt. A warning names the
// flag of the life command that sets the field: --pairs, --read-as, --spacing or --live.
type Reading struct {
	// Pairs is the order in a list of positions that does not name its columns.
	Pairs PairOrder
	// ReadAs says what two columns of numbers are.
	ReadAs TwoColumns
	// Spacing is the characters to a cell, in a picture whose dead cells are spaces.
	Spacing int
	// Live is the mark of a live cell. In an image it is "dark" or "light".
	Live string
}

// A PairOrder says which number of a position comes first.
type PairOrder string

// The orders. With either, positions on a bounded board count from its top-left corner.
const (
	XY        PairOrder = "x,y"
	RowColumn PairOrder = "row,col"
)

// TwoColumns is a way to read two columns of numbers.
type TwoColumns string

// The ways.
const (
	AsGrid      TwoColumns = "grid"      // a board that is two cells wide
	AsPositions TwoColumns = "positions" // live cells, perhaps after a size or a count
	AsLife106   TwoColumns = "life106"   // every pair is a live cell's x and y, from a board's centre
)

// states returns how many states the cells may have, as far as the file has been read.
func (d *draft) states() int {
	chosen, err := d.chosenRule()
	if err != nil {
		return 2 // finish reports the error
	}
	return chosen.States()
}

func (d *draft) gridOptions() textgrid.Options {
	return textgrid.Options{Live: d.Reading.Live, Spacing: d.Reading.Spacing, States: d.states()}
}
