package pattern

import (
	"cmp"
	"math/big"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// finish gives a draft that has been read its rule, its board and its place on that board.
func (d *draft) finish() (*Pattern, error) {
	chosen, err := d.chosenRule()
	if err != nil {
		return nil, err
	}
	if int(d.highest.state) >= chosen.States() {
		return nil, d.highest.at.errorf("this cell is in state %d, but the rule %v has only states 0 to %d", d.highest.state, chosen, chosen.States()-1)
	}
	if d.Rule == nil && d.embeddedRule == nil && !d.ruleText.at.isSet() && d.ruleMention.isSet() {
		d.warn(d.ruleMention, "this remark mentions a rule, but the pattern itself gives none, so it is read as Life")
	}
	if clash := rule.Clash(d.ruleText.text, chosen); clash != "" && d.Rule == nil {
		d.warn(d.ruleText.at, "%s", clash)
	}
	if d.box.Depth() > 0 || law.Of(chosen).Is3D() {
		return d.finish3D(chosen)
	}
	board := chosen.Grid()
	if d.Board != nil {
		if board, err = d.Board(board); err != nil {
			return nil, err
		}
	}
	if width, height := board.Size(); law.Of(chosen).IsLine() && width == height { // one number gives a square
		board = law.Of(chosen).NearestGrid(board)
	}
	if d.tree.Empty() {
		if err := d.limit().Check("the pattern", float64(d.cells.Bytes()+d.cells.ScatteredBytes())); err != nil {
			return nil, err
		}
		d.tree = d.cells.Tree()
	}
	d.checkDeclaredSize()
	own, _ := d.ownBoard() // a fault in it matters only if the file's rule is used
	if d.Board == nil && board == (grid.Grid{}) && own != board {
		d.warn(d.ruleText.at, "the file asks for %s, which goes with its rule; add %v to the new rule to keep it", own.Describe(), own)
	}
	d.pattern.Generation = cmp.Or(d.pattern.Generation, new(big.Int))
	l := d.phasedLaw(law.Of(chosen))
	if err := cmp.Or(l.CheckGrid(board), d.checkRows(l)); err != nil {
		return nil, err
	}
	if d.pattern.Generation.Sign() < 0 && !chosen.Reversible() {
		return nil, d.generationAt.errorf("%.30s is not a generation under %v, which cannot run backwards", d.pattern.Generation.String(), chosen)
	}
	if change := l.BackgroundChange(own, board, d.pattern.Generation); change != "" && d.ruleText.at.isSet() {
		d.warn(place{}, "%s", change)
	}
	d.pattern.Rule = (*rule.Rule)(law.NewRule(l, board))
	if dx, dy, fills := d.canvas.offsetOn(board); fills && d.originX == nil {
		d.pattern.Canvas = boardBox(board)
		d.pattern.Cells = Cells(d.tree).Translate(big.NewInt(board.Corner().X+dx), big.NewInt(board.Corner().Y+dy))
	} else {
		d.pattern.Cells = d.onLattice(l, board, d.placedCells(board, board == own))
		d.noteCanvas(board)
	}
	return new(d.pattern), nil // a copy, so that the draft and its buffers can go
}

// chosenRule returns the rule to use, as far as the file has been read.
func (d *draft) chosenRule() (*rule.Rule, error) {
	if given := cmp.Or(d.Rule, d.embeddedRule); given != nil || !d.ruleText.at.isSet() {
		return cmp.Or(given, rule.Life()), nil
	}
	named, err := d.Rules.Parse(d.ruleText.text)
	if flat := alias.Exact(d.ruleText.text); err == nil && flat != "" && law.Of(named).Is3D() && d.box.Depth() == 0 {
		named, err = rule.Parse(flat) // in a flat file, "Life 4644" is LifeViewer's rule on triangles
	}
	if err != nil {
		return nil, d.ruleText.at.errorf("%w", err)
	}
	return named, nil
}

// ownBoard returns the board that the file gives, even if the Loader replaces it.
func (d *draft) ownBoard() (grid.Grid, error) {
	_, suffix, _ := strings.Cut(d.ruleText.text, ":")
	return grid.Parse(suffix)
}

// checkDeclaredSize warns of cells past the header's size. Some files only have a
// wrong header, but a lost "$" or a pasted line number shows in no other way.
func (d *draft) checkDeclaredSize() {
	if !d.size.hasArea() || d.tree.Empty() {
		return
	}
	box := d.tree.Bounds()
	width, height := box.X.Int64()+box.Width.Int64(), box.Y.Int64()+box.Height.Int64()
	if width > d.size.width || height > d.size.height {
		d.warn(d.size.at, "the header says %dx%d, but the cells span %dx%d; all of them were read", d.size.width, d.size.height, width, height)
	}
}

// placedCells returns the cells, moved from where they were read to where they belong
// on a board. isOwn says that the board is the file's own, which they may overhang.
func (d *draft) placedCells(board grid.Grid, isOwn bool) Cells {
	cells := Cells(d.tree)
	positioned := d.originX != nil
	if positioned {
		cells = cells.Translate(d.originX, d.originY)
	}
	if board.Edges() == grid.Open || cells.Empty() {
		return cells
	}
	if box := cells.Bounds(); d.mayBeFromCorner && box.X.Sign() >= 0 && box.Y.Sign() >= 0 {
		d.warn(place{}, "x and y were counted from the board's centre; --pairs x,y counts them from its top-left corner")
	}
	if d.fromCorner {
		cells = cells.Translate(big.NewInt(board.Corner().X), big.NewInt(board.Corner().Y))
	}
	if !positioned && d.size.at.isSet() {
		// As in Golly: centred by the declared size if that fits, else in the corner.
		width, height := board.Size()
		if d.size.hasArea() && (width == 0 || d.size.width <= width) && (height == 0 || d.size.height <= height) {
			width, height = d.size.width, d.size.height
		}
		cells = cells.centred(width, height)
	}
	switch {
	case d.alwaysCentre || !positioned && !d.size.at.isSet():
	case isOwn || cells.Clip(board).Population().Cmp(cells.Population()) == 0:
		return cells
	case positioned:
		d.warn(place{}, "at its own position the pattern is not all on the new board, so it has been centred")
	}
	return cells.centredOnBounds()
}

// centred moves a box of the given size, with its corner at (0, 0), to the middle of a board.
func (c Cells) centred(width, height int64) Cells {
	return c.Translate(big.NewInt(-(width / 2)), big.NewInt(-(height / 2)))
}

// centredOnBounds moves the cells' bounding box to the middle of a board.
func (c Cells) centredOnBounds() Cells {
	toCentre := func(start, length *big.Int) *big.Int {
		middle := new(big.Int).Rsh(length, 1)
		return middle.Neg(middle.Add(middle, start))
	}
	box := c.Bounds()
	return c.Translate(toCentre(box.X, box.Width), toCentre(box.Y, box.Height))
}
