package rule

import (
	"errors"
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

// This file has the rules of three dimensions.

var (
	cubicSyntax = lazy.Compile(`(?i)^3D`)
	// Bays' four numbers may be parted by commas, as they must be if one has two digits. Four digits alone could be anything.
	baysSyntax      = lazy.Compile(`(?i)^(?:life|3d)\(?(?:(\d)(\d)(\d)(\d)|(\d\d?),(\d\d?),(\d\d?),(\d\d?))\)?$`)
	busyBoxesSyntax = lazy.Compile(`(?i)^(busyboxes|bb)w?$`)
)

// A neighbourhood3D is those of the 26 nearest cells that a rule counts.
type neighbourhood3D struct {
	words string
	has   func(x, y, z int64) bool
}

// neighbourhoods3D has each by the letter that ends its rules.
var neighbourhoods3D = map[string]neighbourhood3D{
	"":  {"the 26 cubes that touch it", func(x, y, z int64) bool { return x*x+y*y+z*z > 0 }},
	"F": {"the 6 cubes that share a face with it", func(x, y, z int64) bool { return x*x+y*y+z*z == 1 }},
	"E": {"the 12 cubes that share only an edge with it", func(x, y, z int64) bool { return x*x+y*y+z*z == 2 }},
	"C": {"the 8 cubes that share only a corner with it", func(x, y, z int64) bool { return x*x+y*y+z*z == 3 }},
	"H": {"12 neighbours, as in packed spheres: the 6 at its faces, and the 6 that are one step forward along an axis and one step back along another",
		func(x, y, z int64) bool { return x*x+y*y+z*z == 1 || x*x+y*y+z*z == 2 && x+y+z == 0 }},
}

func (n neighbourhood3D) offsets() (offsets []grid.Point3D) {
	for place := range int64(27) {
		if x, y, z := place%3-1, place/3%3-1, place/9-1; n.has(x, y, z) {
			offsets = append(offsets, grid.Point3D{X: x, Y: y, Z: z})
		}
	}
	return offsets
}

// parseCubic reads Golly's notation, such as 3D4,5/5 or 3D0..6/1,3F.
func parseCubic(text string) (*law.Law, error) {
	counts := strings.ToUpper(text[len("3D"):])
	letter := ""
	if last := len(counts) - 1; last >= 0 && strings.ContainsAny(counts[last:], "FVECH") {
		counts, letter = counts[:last], strings.Replace(counts[last:], "V", "F", 1)
	}
	survivalText, birthText, hasBoth := strings.Cut(counts, "/")
	if !hasBoth {
		return nil, errors.New("write 3D, the counts for survival, a slash and those for birth, as in 3D4,5/5")
	}
	neighbourhood := neighbourhoods3D[letter]
	cubic := &law.Cubic{Neighbours: neighbourhood.offsets()}
	var err error
	if cubic.Survival, err = parseCounts3D(survivalText, len(cubic.Neighbours)); err != nil {
		return nil, err
	}
	if cubic.Birth, err = parseCounts3D(birthText, len(cubic.Neighbours)); err != nil {
		return nil, err
	}
	if cubic.Birth&1 == 1 {
		return nil, errors.New("in three dimensions there is no birth on 0; the counts for survival come first, as in 3D0,4/5")
	}
	spelling := "3D" + strings.Join(listCounts3D(cubic.Survival, ".."), ",") + "/" + strings.Join(listCounts3D(cubic.Birth, ".."), ",") + letter
	clauses := explainCounts(neighbourhood.words, listCounts3D(cubic.Birth, " to "), listCounts3D(cubic.Survival, " to "))
	return &law.Law{Kind: cubic, States: 2, Spelling: spelling, Clauses: append([]string{"The cells are cubes, in a box of three dimensions."}, clauses...)}, nil
}

// parseCounts3D reads a list such as 2,5..7, and returns a bit for each count.
func parseCounts3D(list string, neighbours int) (set uint32, err error) {
	if list == "" {
		return 0, nil
	}
	for item := range strings.SplitSeq(list, ",") {
		from, to, isRange := strings.Cut(item, "..")
		if !isRange {
			to = from
		}
		low, lowErr := strconv.ParseUint(from, 10, 32)
		high, highErr := strconv.ParseUint(to, 10, 32)
		switch {
		case lowErr != nil || highErr != nil || low > high:
			return 0, fmt.Errorf("%s is not a count or a rising range; write a rule as in 3D4,5/5 or 3D0..6/1,3F, with F, E, C or H for fewer neighbours", quote(item))
		case high > uint64(neighbours):
			return 0, fmt.Errorf("a cell has %d neighbours, so %d cannot be alive; counts are parted by commas, as in 3D4,5/5", neighbours, high)
		}
		set |= 2<<high - 1<<low
	}
	return set, nil
}

// listCounts3D writes the counts in a set. Of three or more in a row, it writes the first and last, with a text between.
func listCounts3D(set uint32, through string) (items []string) {
	for set != 0 {
		low := bits.TrailingZeros32(set)
		length := bits.TrailingZeros32(^(set >> low))
		item := strconv.Itoa(low)
		if length < 3 {
			length = 1
		} else {
			item += through + strconv.Itoa(low+length-1)
		}
		items = append(items, item)
		set &^= 1<<(low+length) - 1
	}
	return items
}

// parseBays reads the least and most neighbours for survival, and then for birth, as in "Life 4555".
func parseBays(text string) (*law.Law, error) {
	n := strings.Fields(strings.Join(baysSyntax.FindStringSubmatch(text)[1:], " "))
	l, err := parseCubic(fmt.Sprintf("3D%s..%s/%s..%s", n[0], n[1], n[2], n[3]))
	if err != nil {
		return nil, errors.New("in Bays' notation the four numbers are the least and most neighbours for survival, from 0 to 26, and then for birth, from 1, as in Life 4555")
	}
	return l, nil
}

func parseBusyBoxes(text string) (*law.Law, error) {
	kind := law.BusyBoxes{Wraps: strings.HasSuffix(strings.ToLower(text), "w")}
	spelling, atFaces := "BusyBoxes", "Cells look round the torus, but a move that would cross a face is not made."
	if kind.Wraps {
		spelling, atFaces = "BusyBoxesW", "Cells look and move round the torus."
	}
	return &law.Law{Kind: kind, States: 2, Spelling: spelling, Clauses: []string{
		"The cells are cubes, on a torus of three dimensions with even sides. None is born or dies: live ones move.",
		"The two colours of a chessboard take turns to move, and so do the planes xy, yz and xz.",
		"A live cell swaps with a dead one diagonally next to it, if a live cell is a knight's move from both, and no other is a knight's move from either.",
		atFaces,
	}}, nil
}
