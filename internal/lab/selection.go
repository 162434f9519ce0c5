package lab

import (
	"errors"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/quad"
	"lifelab.example/life/pattern"
)

var errNoSelection = errors.New("nothing is selected: drag over the cells with Select")

// copySelection copies the whole board if nothing is selected.
func (m *model) copySelection() error {
	copied := *m.board()
	if box := m.tools.Selection; !box.Empty() {
		copied = pattern.Pattern{Cells: pattern.Cells(m.inView().Crop(box)), Rule: copied.Rule}
		if law.Of(copied.Rule).CountsStepsFromFile() { // then the generation says which step is next
			copied.Generation = m.board().Generation
		}
	}
	if copied.Cells.Empty() {
		return errors.New("there is no live cell to copy")
	}
	m.tools.Clipboard = &copied
	m.showMessage("Copied %s", notation.Cells(copied.Cells.Population()))
	return nil
}

func (m *model) deleteSelection() error {
	if m.tools.Selection.Empty() {
		return errNoSelection
	}
	cells := quad.Tree(m.board().Cells)
	if gone := m.toSlice(m.inView().Crop(m.tools.Selection)); !gone.Empty() {
		m.edit(cells.Without(gone), gone.Bytes())
	}
	return nil
}

func (m *model) cutSelection() error {
	if m.tools.Selection.Empty() {
		return errNoSelection
	}
	if err := m.copySelection(); err != nil {
		return err
	}
	m.showMessage("Cut %s", notation.Cells(m.tools.Clipboard.Cells.Population()))
	return m.deleteSelection()
}

func (m *model) paste() error {
	if m.tools.Clipboard == nil {
		return errors.New("nothing has been copied in the lab")
	}
	return m.setStamp(m.tools.Clipboard)
}
