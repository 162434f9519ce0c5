package tui

import (
	"image"
	"strings"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/catalog"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/rule"
)

// A picker is a list that is searched by typing. It takes the place of the controls.
type picker struct {
	field
	title      string
	search     func(typed string) []item
	preview    func(item)      // it may be nil
	accept     func(item) bool // false keeps the picker open
	cancel     func()
	shown      []item
	index, top int // of the highlighted item, and of the first on the screen
}

type item struct{ name, description string }

// matching returns the items that hold every typed word, those with them in their names first.
func matching(items []item, typed string) []item {
	var byName, byDescription []item
	holdsAll := func(text string) bool {
		for _, word := range strings.Fields(strings.ToLower(typed)) {
			if !strings.Contains(strings.ToLower(text), word) {
				return false
			}
		}
		return true
	}
	for _, it := range items {
		switch {
		case strings.EqualFold(it.name, typed):
			byName = append([]item{it}, byName...)
		case holdsAll(it.name):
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
		items = append(items, item{entry.Name, string(entry.Kind) + ". " + entry.Description})
	}
	u.openPicker(&picker{
		title: "Patterns", search: func(typed string) []item { return matching(items, typed) },
		preview: func(it item) { u.doAtPointer(protocol.Pick{Name: it.name}) }, accept: func(item) bool { return true }, cancel: func() { u.do(protocol.SetTool{Tool: protocol.Draw}) },
	}, "type to search")
}

// pickRule offers the named rules, and what is typed: first if that is a rule, and otherwise last.
func (u *ui) pickRule() {
	var items []item
	for _, known := range rule.All() {
		items = append(items, item{known.Name, known.Spelling + ". " + known.Description})
	}
	search := func(typed string) []item {
		found := matching(items, typed)
		asTyped := item{typed, "The rule as it is typed"}
		if len(found) > 0 && strings.EqualFold(found[0].name, typed) || typed == "" {
			return found
		} else if _, err := rule.Parse(typed); err == nil {
			return append([]item{asTyped}, found...)
		}
		return append(found, asTyped)
	}
	u.openPicker(&picker{title: "Rule", search: search, accept: func(it item) bool { return u.do(protocol.SetRule{Rule: it.name}) }, cancel: func() { u.showMessage("") }}, "a name, or B36/S23")
}

func (u *ui) openPicker(p *picker, example string) {
	p.field = newField()
	p.Placeholder = example
	p.shown = p.search("")
	u.dialog = p
	u.showMessage("")
	p.highlight(0)
}

func (p *picker) highlight(index int) {
	p.index = max(0, min(index, len(p.shown)-1))
	if p.preview != nil && len(p.shown) > 0 {
		p.preview(p.shown[p.index])
	}
}

func (p *picker) choose(u *ui) {
	if len(p.shown) > 0 && p.accept(p.shown[p.index]) {
		u.dialog = nil
	}
}

func (p *picker) update(u *ui, msg tea.Msg) {
	key, _ := msg.(tea.KeyPressMsg)
	const page = 10
	switch move := map[rune]int{tea.KeyUp: -1, tea.KeyDown: 1, tea.KeyPgUp: -page, tea.KeyPgDown: page}[key.Code]; {
	case move != 0:
		p.highlight(p.index + move)
	case key.Code == tea.KeyEscape:
		u.dialog = nil
		p.cancel()
	case key.Code == tea.KeyEnter:
		p.choose(u)
	default:
		p.edit(msg)
		p.shown = p.search(strings.TrimSpace(p.Value()))
		u.showMessage("")
		p.highlight(0)
	}
}

func (p *picker) draw(u *ui, c *canvas) {
	rows := max(1, u.size.Y-4)
	u.controls = nil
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
		u.controls = append(u.controls, control{area: image.Rect(0, row, rowWidth, row+1), click: func(int) { p.highlight(i); p.choose(u) }})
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
