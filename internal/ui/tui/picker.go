package tui

import (
	"image"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/catalog"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// A picker is a list that is searched by typing. It takes the place of the controls.
type picker struct {
	field
	title      string
	search     func(typed string) []item
	command    func(name string) protocol.Command // for an item; if the lab refuses it, the picker stays open
	previews   bool                               // the command is given as soon as its item is highlighted
	onEscape   protocol.Command
	shown      []item
	index, top int // of the highlighted item, and of the first on the screen
}

type item struct {
	name, description string
	otherNames        []string
}

func (it item) isCalled(typed string) bool {
	isTyped := func(name string) bool { return text.FoldName(name) == text.FoldName(typed) }
	return isTyped(it.name) || slices.ContainsFunc(it.otherNames, isTyped)
}

// matching returns the items that hold every typed word, those with them in their names first.
func matching(items []item, typed string) []item {
	var byName, byDescription []item
	words := strings.Fields(strings.ToLower(typed))
	holdsAll := func(s string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(strings.ToLower(s), word) })
	}
	for _, it := range items {
		switch {
		case it.isCalled(typed):
			byName = append([]item{it}, byName...)
		case holdsAll(it.name) || slices.ContainsFunc(it.otherNames, holdsAll):
			byName = append(byName, it)
		case holdsAll(it.name + " " + it.description):
			byDescription = append(byDescription, it)
		}
	}
	return append(byName, byDescription...)
}

func (u *ui) pickPattern() {
	var items []item
	for _, entry := range catalog.All() {
		description := strings.TrimSpace(string(entry.Kind) + ". " + entry.Description + " " + entry.Credit())
		items = append(items, item{entry.Title(), description, entry.OtherNames()})
	}
	search := func(typed string) []item { return matching(items, typed) }
	pick := func(name string) protocol.Command { return protocol.Pick{Name: name} }
	dropStamp := protocol.SetTool{Tool: protocol.Draw}
	u.openPicker(&picker{title: "Patterns", search: search, command: pick, previews: true, onEscape: dropStamp}, "type to search")
}

// pickRule offers the named rules, and what is typed: first if that is a rule, and otherwise last.
func (u *ui) pickRule() {
	var items []item
	for _, known := range rule.All() {
		items = append(items, item{name: known.Name, description: known.Spelling + ". " + known.Description})
	}
	search := func(typed string) []item {
		found := matching(items, typed)
		asTyped := item{name: typed, description: "The rule as it is typed"}
		if len(found) > 0 && found[0].isCalled(typed) || typed == "" {
			return found
		} else if _, err := rule.Parse(typed); err == nil {
			return append([]item{asTyped}, found...)
		}
		return append(found, asTyped)
	}
	setRule := func(name string) protocol.Command { return protocol.SetRule{Rule: name} }
	u.openPicker(&picker{title: "Rule", search: search, command: setRule, onEscape: protocol.Message{}}, "a name, or B36/S23")
}

func (u *ui) openPicker(p *picker, example string) {
	p.field = newField(example)
	u.dialog = p
	p.refresh(u)
}

// refresh searches for what has been typed.
func (p *picker) refresh(u *ui) {
	p.shown = p.search(strings.TrimSpace(p.Value()))
	u.showMessage("")
	p.highlight(u, 0)
}

func (p *picker) highlight(u *ui, index int) {
	p.index = max(0, min(index, len(p.shown)-1))
	if p.previews && len(p.shown) > 0 {
		u.doAtPointer(p.command(p.shown[p.index].name))
	}
}

// choose gives the lab the command for an item, if there is one, and closes the picker.
func (p *picker) choose(u *ui, index int) {
	p.highlight(u, index)
	if len(p.shown) > 0 && (p.previews || u.do(p.command(p.shown[p.index].name))) {
		u.dialog = nil
	}
}

func (p *picker) update(u *ui, msg tea.Msg) {
	key, _ := msg.(tea.KeyPressMsg)
	const page = 10
	switch move := map[rune]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -page, tea.KeyPgDown: page}[key.Code]; {
	case move != 0:
		p.highlight(u, p.index+move)
	case key.Code == tea.KeyEscape:
		u.dialog = nil
		u.do(p.onEscape)
	case key.Code == tea.KeyEnter:
		p.choose(u, p.index)
	default:
		p.Model, _ = p.Update(msg)
		p.refresh(u)
	}
}

func (p *picker) draw(u *ui, c *canvas) {
	rows := max(1, u.size.Y-4)
	c.clear(image.Rect(0, 0, panelWidth, u.size.Y-2))
	c.write(c.write(0, 0, rowWidth, p.title, bold), 0, rowWidth, "  ↑↓ enter esc", faint)
	p.drawAt(c, c.write(0, 1, rowWidth, "> ", keyStyle), 1, rowWidth)
	p.top = max(p.index-rows+1, min(p.top, p.index))
	for i := p.top; i < min(p.top+rows, len(p.shown)); i++ {
		row, s := 2+i-p.top, plain
		if i == p.index {
			s = chosen
		}
		c.write(0, row, rowWidth, p.shown[i].name, s)
		u.controls = append(u.controls, control{area: image.Rect(0, row, rowWidth, row+1), click: func(int) { p.choose(u, i) }})
	}
	if u.frame.Message.IsError {
		return
	}
	lines := []string{"Nothing matches"}
	if len(p.shown) > 0 {
		lines = wrap(p.shown[p.index].description, u.size.X)
	}
	c.clear(image.Rect(0, u.size.Y-2, u.size.X, u.size.Y))
	for i, line := range lines {
		c.write(0, u.size.Y-2+i, u.size.X, line, plain)
	}
}
