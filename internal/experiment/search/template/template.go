// Package template reads and writes the templates of Logic Life Search: generations of cells that are dead, alive or unknown.
package template

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/sat"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/pattern"
)

// A Template is a series of generations of one size.
type Template struct {
	Width, Height int
	Generations   [][]Cell // each in reading order
	Variables     int      // they are numbered from 1
	// Warnings say what is valid, but may not be what was meant.
	Warnings []string
}

// A Cell is a constant, a variable, or the opposite of one.
type Cell struct {
	Lit    sat.Lit
	Exempt bool // it need not follow from the generation before
}

// String returns the template as a file. Its variables have new names.
func (t *Template) String() string {
	var file strings.Builder
	for generation, cells := range t.Generations {
		if generation > 0 {
			file.WriteString("\n")
		}
		for row := range slices.Chunk(cells, t.Width) {
			words := make([]string, len(row))
			for i, cell := range row {
				words[i] = cell.String()
			}
			file.WriteString(strings.Join(words, " ") + "\n")
		}
	}
	return file.String()
}

func (c Cell) String() (word string) {
	switch {
	case c.Lit == sat.True:
		word = "1"
	case c.Lit == sat.False:
		word = "0"
	case c.Lit < 0:
		word = fmt.Sprint("-v", -c.Lit)
	default:
		word = fmt.Sprint("v", c.Lit)
	}
	if c.Exempt {
		word += "'"
	}
	return word
}

// A parser is a template that is being read.
type parser struct {
	Template
	file      string
	line      int
	lastRow   int    // its line
	open      []Cell // the rows of the present generation
	variables map[string]sat.Lit
}

// A word is a cell as it is written.
type word struct {
	text   string
	column int
}

// Parse reads the contents of a file. Its error is a [*pattern.Error].
func Parse(file, contents string) (*Template, error) {
	p := parser{file: file, variables: map[string]sat.Lit{"0": sat.False, "1": sat.True}}
	contents = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(contents, "\uFEFF"))
	for line := range strings.SplitSeq(contents+"\n", "\n") { // the last is empty
		p.line++
		line, _, _ = strings.Cut(line, "#")
		var err error
		if words := split(line); len(words) > 0 {
			err = p.addRow(words)
		} else {
			err = p.endGeneration()
		}
		if err != nil {
			return nil, err
		}
	}
	switch len(p.Generations) {
	case 0:
		return nil, &pattern.Error{File: file, Line: 1, Column: 1, Err: errors.New("the template has no cells; write rows of 0, 1, * and names, and an empty line between generations")}
	case 1:
		p.Warnings = append(p.Warnings, file+" has only one generation, so the rule plays no part; an empty line starts the next")
	}
	return &p.Template, nil
}

// split returns the words between a line's spaces, tabs and commas.
func split(line string) (words []word) {
	start, column := -1, 0
	for i, char := range line + " " {
		column++
		switch isGap := char == ',' || unicode.IsSpace(char); {
		case !isGap && start < 0:
			start = i
			words = append(words, word{column: column})
		case isGap && start >= 0:
			words[len(words)-1].text = line[start:i]
			start = -1
		}
	}
	return words
}

func (p *parser) errorAt(line, column int, format string, args ...any) error {
	return &pattern.Error{File: p.file, Line: line, Column: column, Err: fmt.Errorf(format, args...)}
}

func (p *parser) addRow(words []word) error {
	if p.Width == 0 {
		p.Width = len(words)
	}
	if len(words) != p.Width {
		last := words[len(words)-1]
		column := last.column + len([]rune(last.text))
		if len(words) > p.Width {
			column = words[p.Width].column
		}
		return p.errorAt(p.line, column, "this row has %s, and the first has %d; all need the same number, parted by spaces or commas",
			notation.Counted(int64(len(words)), "cell"), p.Width)
	}
	if len(p.open) > 0 && len(p.open) == p.Width*p.Height {
		return p.errorAt(p.line, words[0].column, "generation %d has more rows than the %d of generation 0; an empty line starts the next", len(p.Generations), p.Height)
	}
	for _, w := range words {
		cell, err := p.cell(w)
		if err != nil {
			return err
		}
		p.open = append(p.open, cell)
	}
	p.lastRow = p.line
	return nil
}

func (p *parser) endGeneration() error {
	rows := len(p.open) / max(p.Width, 1)
	if rows == 0 {
		return nil
	} else if rows < p.Height {
		return p.errorAt(p.lastRow, 1, "generation %d ends here after %s, and generation 0 has %d; an empty line, or one with only a comment, ends a generation",
			len(p.Generations), notation.Counted(int64(rows), "row"), p.Height)
	}
	p.Height = rows
	p.Generations = append(p.Generations, p.open)
	p.open = nil
	return nil
}

func (p *parser) cell(w word) (Cell, error) {
	const maxQuoted = 20
	signed := strings.TrimRight(w.text, "'’")
	name := strings.TrimLeft(signed, "-")
	if name == "" || strings.ContainsFunc(name, unicode.IsControl) {
		return Cell{}, p.errorAt(p.line, w.column, "%s is not a cell; write 0, 1, * or a name, with any - before it and any ' after it", text.Excerpt([]byte(w.text), maxQuoted))
	}
	lit, known := p.variables[name]
	if !known {
		p.Variables++
		lit = sat.Lit(p.Variables)
	}
	if !known && name != "*" {
		p.variables[name] = lit
		if len(p.Warnings) == 0 && p.isOddName(name) {
			doubt := p.errorAt(p.line, w.column, "%s is taken as the name of one variable; cells are 0, 1 or *, parted by spaces or commas", text.Excerpt([]byte(name), maxQuoted))
			p.Warnings = append(p.Warnings, doubt.Error())
		}
	}
	if (len(signed)-len(name))%2 == 1 {
		lit = -lit
	}
	return Cell{lit, len(signed) < len(w.text)}, nil
}

// isOddName reports whether a variable's name looks like something else, such as cells without spaces between them.
func (p *parser) isOddName(name string) bool {
	isMark := func(char rune) bool { return char != '_' && !unicode.IsLetter(char) && !unicode.IsDigit(char) }
	return name[0] == '0' || p.Width == 1 && len(name) > 2 || strings.ContainsFunc(name, isMark)
}
