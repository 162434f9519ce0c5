package lab

import (
	"errors"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

// SelectAll selects the whole pattern.
type SelectAll struct{}

func (SelectAll) apply(m *model) error {
	m.hand.take(Select)
	m.hand.selection = m.now().Cells.Bounds()
	return nil
}

// Copy puts the selected cells, or with no selection all of them, on the lab's clipboard.
type Copy struct{}

func (Copy) apply(m *model) error {
	copied := *m.now()
	if box := m.hand.selection; !box.Empty() {
		copied = pattern.Pattern{Cells: pattern.Cells(quad.Tree(copied.Cells).Crop(box)), Rule: copied.Rule}
	}
	if copied.Cells.Empty() {
		return errors.New("there is no live cell to copy")
	}
	m.hand.clipboard = &copied
	m.tell("Copied %s", notation.Cells(copied.Cells.Population()))
	return nil
}

// Delete erases the selected cells.
type Delete struct{}

var errNoSelection = errors.New("nothing is selected: drag over the cells with Select")

func (Delete) apply(m *model) error {
	if m.hand.selection.Empty() {
		return errNoSelection
	}
	cells := quad.Tree(m.now().Cells)
	if gone := cells.Crop(m.hand.selection); !gone.Empty() {
		m.edit(cells.Without(gone), gone.Bytes())
	}
	return nil
}

// Cut is Copy and then Delete.
type Cut struct{}

func (Cut) apply(m *model) error {
	if m.hand.selection.Empty() {
		return errNoSelection
	}
	if err := (Copy{}).apply(m); err != nil {
		return err
	}
	m.tell("Cut %s", notation.Cells(m.hand.clipboard.Cells.Population()))
	return Delete{}.apply(m)
}

// Paste takes what was copied in hand.
type Paste struct{}

func (Paste) apply(m *model) error {
	if m.hand.clipboard == nil {
		return errors.New("nothing has been copied in the lab")
	}
	return m.hold(m.hand.clipboard)
}
