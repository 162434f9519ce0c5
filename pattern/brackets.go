package pattern

import (
	"strings"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// This file finds the innermost lists in code or data, whatever the language.

var (
	// The scanner has taken off a line's first quotation mark, so a key there is dropped whole.
	leadingKey  = lazy.Compile(`^[ \t]*\w[\w ]*["']:`)
	codeComment = lazy.Compile(`/\*.*?\*/|(?:^|[ \t])(?:#[ \t]*\pL|//|-- ).*`)
	rowComment  = lazy.Compile(`([\])}][ ,;]*)#.*`)
	viewerWord  = lazy.Compile(`^[ \t]*\[\[ +[A-Z]+ `) // a LifeViewer script, such as "[[ X 10 ]]"
)

// A list is the items between two brackets that have no others between them.
type list struct {
	items   []string
	line    text.Line // on which it opened
	run     int       // numbers the series of lists, with nothing between them, that it is in
	isFirst bool      // it comes straight after another list's opening bracket
}

// A listFinder collects the innermost lists of a text, a line at a time.
type listFinder struct {
	lists       []list
	open        *list // nil unless the last bracket was an opening one
	depth       int   // how many brackets are open
	run         int
	hasItem     bool // the open list has had one since its last comma
	lastBracket byte // the last opening one
}

func (f *listFinder) addLine(line text.Line) {
	if viewerWord.Match(line.Text) || line.First() == '!' {
		return
	}
	rest := string(line.Text)
	if strings.ContainsAny(rest, ":#/-") {
		rest = codeComment.ReplaceAllString(rowComment.ReplaceAllString(leadingKey.ReplaceAllString(rest, "key:"), "$1"), "")
	}
	for rest != "" {
		length := 1
		switch c := rest[0]; c {
		case ' ', '\t':
		case ',':
			if f.open != nil && !f.hasItem && strings.HasPrefix(rest, ", ") { // Java prints a space among characters as it is
				f.addItem(" ")
			}
			f.hasItem = false
			if strings.HasPrefix(rest, ",  ]") {
				f.addItem(" ")
			}
		case ':', '=': // a key, after which another series starts
			if f.open == nil {
				f.run++
			}
		case ';': // MATLAB ends a row so
			if row := f.open; row != nil && row.items != nil {
				f.closeList()
				f.openList(row.line.Number, f.lastBracket)
			}
		case '[', '(', '{':
			if strings.HasPrefix(rest, "[]") && (f.depth == 0 || strings.HasPrefix(strings.TrimLeft(rest, "[] "), "{")) { // a type, as in "new int[] {"
				length = 2
				break
			}
			f.openList(line.Number, c)
		case ']', ')', '}':
			f.closeList()
		case '"', '\'':
			if quoted, _, isClosed := strings.Cut(rest[1:], string(c)); isClosed {
				f.addItem(quoted)
				length = len(quoted) + 2
			}
		default:
			if length = strings.IndexAny(rest, " \t,;:=[](){}\"'"); length < 0 {
				length = len(rest)
			}
			f.addItem(rest[:length])
		}
		rest = rest[length:]
	}
}

func (f *listFinder) openList(line int, bracket byte) {
	if f.open != nil {
		f.run++
	}
	f.open = &list{line: text.Line{Number: line}, isFirst: f.open != nil && f.open.items == nil && f.lastBracket == bracket}
	f.lastBracket, f.hasItem = bracket, false
	f.depth++
}

// addItem adds to the open list. Between the rows of a list, words such as "vec!" do not end the series.
func (f *listFinder) addItem(item string) {
	f.hasItem = true
	switch {
	case f.open != nil:
		f.open.items = append(f.open.items, item)
	case item == "...": // NumPy has left out rows
		f.lists = append(f.lists, list{items: []string{item}, run: f.run})
	case f.depth == 0:
		f.run++
	}
}

func (f *listFinder) closeList() {
	f.depth = max(f.depth-1, 0)
	if f.open == nil {
		f.run++
		return
	}
	f.open.run = f.run
	if f.open.items != nil || f.lastBracket != '[' || f.depth > 0 { // MATLAB's last row may end in ";"
		f.lists = append(f.lists, *f.open)
	}
	f.open = nil
}
