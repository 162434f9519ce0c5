package rule

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/law"
)

var margolusSyntax = lazy.Compile(`(?i)^(?:ms,d|m)(\d+(?:[,;]\d+)+)$`)

// parseMargolus reads what each of the 16 blocks becomes, in LifeViewer's spelling or MCell's.
func parseMargolus(text string) (*law.Law, error) {
	const full = 15
	var table [full + 1]uint8
	items := strings.Split(strings.ReplaceAll(margolusSyntax.FindStringSubmatch(text)[1], ";", ","), ",")
	if len(items) != len(table) {
		return nil, fmt.Errorf("a Margolus rule has 16 numbers, one for each 2x2 block, not %d", len(items))
	}
	for block, item := range items {
		next, err := strconv.ParseUint(item, 10, 4)
		if err != nil {
			return nil, fmt.Errorf("a block's number is 0 to 15, not %s", quote(item))
		}
		table[block] = uint8(next)
		items[block] = fmt.Sprint(next)
	}
	flashes := table[0] == full && table[full] == 0
	if table[0] != 0 && !flashes {
		return nil, errors.New("empty space must stay empty or flash, so the first number must be 0, or else 15 with 0 as the last")
	}
	l := &law.Law{Kind: law.NewMargolus(table, table), States: 2, Spelling: "M" + strings.Join(items, ",")}
	l.Clauses = append([]string{
		"The grid is cut into 2x2 blocks, and each block is replaced as a whole. The cuts move one cell right and down with every generation.",
		"A block's number is the sum over its live cells of top-left 1, top-right 2, bottom-left 4 and bottom-right 8.",
		explainBlocks(table),
	}, explainBackground(flashes, false)...)
	l.Clauses = append(l.Clauses, explainReversal(l)...)
	return l, nil
}

// explainBlocks lists the blocks that a table changes.
func explainBlocks(table [16]uint8) string {
	var changes []string
	for block, next := range table {
		if int(next) != block {
			changes = append(changes, fmt.Sprintf("%d to %d", block, next))
		}
	}
	if changes == nil {
		return "No block ever changes."
	}
	return "The blocks that change are " + strings.Join(changes, ", ") + "."
}

func explainReversal(l *law.Law) []string {
	if l.Inverse() == nil {
		return nil
	}
	return []string{"No two blocks become the same, so without dead edges the rule can be run backwards, even past generation 0."}
}

// Reversible reports whether a pattern can be stepped backwards under the rule. That is
// so for a Margolus rule in which no two blocks become the same, unless cells can be lost over dead edges.
func (r *Rule) Reversible() bool { return r.law().Inverse() != nil && r.Grid().Edges() != grid.Dead }
