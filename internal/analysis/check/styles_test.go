package check_test

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"lifelab.example/life/internal/analysis/check"
)

// A style prints a run as some student would.
type style struct {
	name  string
	print func(boards []check.Board) string
	// hides says that the output does not show where a board is, even with its size given.
	hides bool
}

// A drawing gives the lines of one board.
type drawing func(check.Board) []string

func marks(dead, live, gap string) drawing {
	return func(b check.Board) (lines []string) {
		for _, cells := range b {
			var row []string
			for _, cell := range cells {
				row = append(row, []string{dead, live}[cell])
			}
			lines = append(lines, strings.Join(row, gap))
		}
		return lines
	}
}

func (d drawing) then(change func([]string) []string) drawing {
	return func(b check.Board) []string { return change(d(b)) }
}

func (d drawing) eachLine(change func(y int, line string) string) drawing {
	return d.then(func(lines []string) []string {
		for y := range lines {
			lines[y] = change(y, lines[y])
		}
		return lines
	})
}

func (d drawing) between(left, right string) drawing {
	return d.eachLine(func(_ int, line string) string { return left + line + right })
}

func (d drawing) trimmed() drawing {
	return d.eachLine(func(_ int, line string) string { return strings.TrimRight(line, " ") })
}

func (d drawing) framed(corner, top, side string) drawing {
	return d.between(side, side).then(func(lines []string) []string {
		rule := corner + strings.Repeat(top, len([]rune(lines[0]))-2) + corner
		return slices.Concat([]string{rule}, lines, []string{rule})
	})
}

func (d drawing) numbered(format string) drawing {
	return d.eachLine(func(y int, line string) string { return fmt.Sprintf(format, y) + line })
}

func (d drawing) headed() drawing {
	return func(b check.Board) []string {
		heading := "  "
		for x := range b[0] {
			heading += fmt.Sprintf("%2d", x%10)
		}
		return append([]string{heading}, d(b)...)
	}
}

func (d drawing) bordered() drawing {
	return func(b check.Board) []string {
		padded := check.NewBoard(len(b[0])+2, len(b)+2)
		for y := range b {
			copy(padded[y+1][1:], b[y])
		}
		return d(padded)
	}
}

// without leaves out the blank lines at the bottom, then at the top too, then everywhere.
func (d drawing) without(level int) drawing {
	return d.trimmed().then(func(lines []string) []string {
		for len(lines) > 0 && lines[len(lines)-1] == "" {
			lines = lines[:len(lines)-1]
		}
		for level > 1 && len(lines) > 0 && lines[0] == "" {
			lines = lines[1:]
		}
		return slices.DeleteFunc(lines, func(line string) bool { return level > 2 && line == "" })
	})
}

// in prints each board in a page, in which BOARD stands for its lines and NUMBER for its generation.
func (d drawing) in(opening, page string) func([]check.Board) string {
	return func(boards []check.Board) string {
		text := opening
		for i, b := range boards {
			rows := ""
			for _, line := range d(b) {
				rows += line + "\n"
			}
			text += strings.NewReplacer("BOARD", rows, "UNENDED", strings.TrimSuffix(rows, "\n"), "NUMBER", fmt.Sprint(i)).Replace(page)
		}
		return text
	}
}

func (d drawing) titled() func([]check.Board) string { return d.in("", "Generation NUMBER\nBOARD\n") }

var (
	dots   = marks(".", "#", "")
	digits = marks("0", "1", " ")
	stars  = marks(" ", "*", " ")
	ats    = marks(" ", "@", "")
)

const (
	seededOpening  = "Welcome to Conway's Game of Life\nPlease enter the random seed: 7\n"
	classicOpening = "Please Enter the number of initial cells: \n3\nThe position of cell is \n1 1\nThe position of cell is \n10 11\n1 0\nHow many generations do you want to display?  \n4\n"
)

var styles = []style{
	{name: "dots", print: dots.titled()},
	{name: "digits", print: digits.in(classicOpening, "BOARD\n")},
	{name: "packed digits under a bare number", print: marks("0", "1", "").in("", "NUMBER\nBOARD")},
	{name: "dashes and rules", print: marks("-", "X", " ").in("", "BOARD=========================\n")},
	{name: "dashes and a rule of dashes", print: marks("-", "*", "").in("", "BOARD----------------------------------------\n")},
	{name: "two letters", print: marks("O", "X", "").titled()},
	{name: "two letters, apart", print: marks("O", "X", " ").titled()},
	{name: "words", print: marks("False", "True", ", ").between("[", "]").titled()},
	{name: "tabs", print: marks("0", "1", "\t").between("", "\t").titled()},
	{name: "numpy", print: digits.between(" [", "]").then(func(lines []string) []string {
		lines[0] = "[" + lines[0][1:]
		lines[len(lines)-1] += "]"
		return lines
	}).in("", "BOARD")},
	{name: "lists on one line", print: marks("0", "1", ", ").between("[", "]").then(func(lines []string) []string {
		return []string{"[" + strings.Join(lines, ", ") + "]"}
	}).in("", "step NUMBER: BOARD")},
	{name: "emoji", print: marks("⬛", "⬜", "").titled()},
	{name: "emoji the other way", print: marks("⬜️", "⬛️", "").titled()},
	{name: "emoji on spaces", print: marks("  ", "🟩", "").titled()},
	{name: "double blocks", print: marks("  ", "██", "").titled()},
	{name: "double shades", print: marks("░░", "██", "").titled()},
	{name: "colours", print: marks("\x1b[40m  ", "\x1b[42m  ", "").between("", "\x1b[0m").titled()},
	{name: "coloured marks", print: marks("\x1b[2m.\x1b[m", "\x1b[1;32mO\x1b[m", " ").titled()},
	{name: "one mark in two colours", print: marks("\x1b[31m■\x1b[0m", "\x1b[32m■\x1b[0m", "").titled()},
	{name: "one letter, dim and bright", print: marks("\x1b[38;5;8mo", "\x1b[1;38;2;0;255;0mo", "\x1b[m ").between("", "\x1b[m").titled()},
	{name: "black on white", print: marks("\x1b[47m  ", "\x1b[40m  ", "").between("", "\x1b[0m").titled()},
	{name: "green on white", print: marks("\x1b[47m  ", "\x1b[42m  ", "").between("", "\x1b[0m").titled()},
	{name: "hollow is alive", print: marks("●", "○", " ").titled()},
	{name: "zero is alive", print: marks("o", "0", " ").titled()},
	{name: "capitals are alive", print: marks("o", "O", " ").titled()},
	{name: "dashes and a rule as wide", print: marks("-", "*", "").then(func(lines []string) []string {
		return append(lines, strings.Repeat("=", len(lines[0])))
	}).in("", "BOARD")},
	{name: "title at the side", print: dots.then(func(lines []string) []string {
		lines[0] += "   Life"
		lines[1] += "   Press a key"
		return lines
	}).in("", "BOARD\n")},
	{name: "only what has changed", print: func(boards []check.Board) string {
		text := "\x1b[?1049h\x1b[H\x1b[2J"
		for i, b := range boards {
			text += fmt.Sprintf("\x1b[1;12H%-2d", i)
			for y := range b {
				for x, cell := range b[y] {
					if i == 0 || cell != boards[i-1][y][x] {
						text += fmt.Sprintf("\x1b[%d;%dH%c", y+2, 2*x+1, ".*"[cell])
					}
				}
			}
		}
		return strings.Replace(text, "\x1b[1;12H", "Generation ", 1)
	}},
	{name: "double spaced", print: dots.between("", "\n").titled()},
	{name: "back to back", print: dots.in("", "BOARD")},
	{name: "back to back in frames", print: stars.framed("+", "-", "|").in("", "BOARD")},
	{name: "back to back with numbers", print: marks(".", "o", " ").numbered("%2d ").headed().in("", "BOARD")},
	{name: "frame", print: ats.framed("+", "-", "|").titled()},
	{name: "padded frame", print: stars.between(" ", " ").framed("+", "-", "|").titled()},
	{name: "frame of hashes", print: ats.framed("#", "#", "#").titled()},
	{name: "frame of hashes round dots", print: marks(".", "*", "").framed("#", "#", "#").titled()},
	{name: "frame of the live mark", print: marks(" ", "*", "").framed("*", "*", "*").titled()},
	{name: "cells in bars", print: marks(" ", "X", "|").between("|", "|").titled()},
	{name: "cells in brackets", print: marks("[ ]", "[*]", "").titled()},
	{name: "numbers", print: digits.numbered("%2d ").headed().titled()},
	{name: "numbers and spaces", print: stars.numbered("%2d ").headed().titled()},
	{name: "numbers and trimmed spaces", print: stars.numbered("%2d: ").trimmed().titled()},
	{name: "numbers that touch the cells", print: marks(".", "*", " ").eachLine(func(y int, line string) string { return fmt.Sprintf("%-2d%s", y+1, line) }).titled()},
	{name: "bars at the sides", print: marks(" ", "*", "").between("|", "|").titled()},
	{name: "double spaced spaces", print: stars.between("", "\n").titled()},
	{name: "double spaced and trimmed", print: stars.trimmed().between("", "\n").titled(), hides: true},
	{name: "spaces run into a prompt", print: stars.in("", "Generation NUMBER\nUNENDEDPress enter\n")},
	{name: "border of dead cells", print: dots.bordered().titled()},
	{name: "seeded", print: stars.in(seededOpening, "\nGeneration NUMBER\nBOARDPress enter to continue: \n")},
	{name: "seeded, trimmed", print: stars.trimmed().in(seededOpening, "\nGeneration NUMBER\nBOARDPress enter to continue:\n")},
	{name: "classic", print: ats.in(classicOpening, "The NUMBER-generation\nBOARDPress any key to continue!!")},
	{name: "classic, trimmed", print: ats.trimmed().in(classicOpening, "The NUMBER-generation\nBOARDPress any key to continue!!\n")},
	{name: "three to a cell", print: marks("   ", " O ", "").titled()},
	{name: "indented", print: stars.between("    ", "").titled()},
	{name: "banner of the live mark", print: stars.in("********************\n*   Game of Life   *\n********************\n", "*** Generation NUMBER ***\nBOARD********************\n")},
	{name: "spaces between rules", print: stars.trimmed().in("", "Gen NUMBER\n--------------------\nBOARD--------------------\n\n")},
	{name: "title below", print: stars.trimmed().in("", "BOARDGeneration: NUMBER\n")},
	{name: "spaces and no title", print: stars.in("", "BOARD\n")},
	{name: "spaces back to back", print: stars.in("", "BOARD")},
	{name: "trimmed and no title", print: stars.trimmed().in(seededOpening+"\n", "BOARD\n"), hides: true},
	{name: "trimmed between blank lines", print: ats.trimmed().in("", "\n\nGeneration NUMBER\n\nBOARD\n"), hides: true},
	{name: "no empty rows below", print: ats.without(1).titled()},
	{name: "no empty rows above or below", print: ats.without(2).titled(), hides: true},
	{name: "no empty rows", print: stars.without(3).titled(), hides: true},
	{name: "prompt runs into dots", print: dots.in("Seed: ", "BOARDPress enter to continue...")},
	{name: "prompt runs into spaces", print: stars.in("Seed: ", "BOARDPress enter: ")},
	{name: "prompt runs into trimmed spaces", print: ats.trimmed().in("Seed: ", "BOARDPress a key!!"), hides: true},
	{name: "dots run into a prompt", print: dots.in("", "UNENDEDPress enter\n")},
	{name: "cleared screens", print: stars.trimmed().in(seededOpening, "\x1b[H\x1b[2J\x1b[3JBOARD")},
	{name: "drawn over", print: dots.in("\x1b[2J", "\x1b[HBOARD")},
	{name: "placed marks", print: func(boards []check.Board) (text string) {
		for i, b := range boards {
			text += fmt.Sprint("\x1b[2J\x1b[1;1HGeneration ", i)
			for y := range b {
				for x := range b[y] {
					text += strings.Repeat(fmt.Sprintf("\x1b[%d;%dH@", y+2, x+1), int(b[y][x]))
				}
			}
			text += fmt.Sprintf("\x1b[%d;1HPress a key", len(b)+2)
		}
		return text
	}},
	{name: "script", print: func(boards []check.Board) string {
		session := stars.in("\x1b[?2004h\x1b]0;me@lab: ~\ame@lab:~$ ./lfie\b \b\b \b\b \bife\n\x1b[?2004l\r", "\x1bcGeneration NUMBER\nBOARD> \n")(boards)
		return "Script started on 2026-01-05 10:00:00+00:00\n" + strings.ReplaceAll(session, "\n", "\r\n") + "\nScript done on 2026-01-05\n"
	}},
	{name: "PowerShell", print: func(boards []check.Board) string {
		text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(marks("·", "■", " ").titled()(boards), "\n", "\r\n"))
		return text
	}},
	{name: "first twice", print: func(boards []check.Board) string {
		return dots.in("Start:\n", "BOARD")(boards[:1]) + dots.titled()(boards)
	}},
	{name: "last twice", print: func(boards []check.Board) string {
		return stars.titled()(boards) + stars.in("Final board:\n", "BOARD")(boards[len(boards)-1:])
	}},
	{name: "before and after", print: func(boards []check.Board) (text string) {
		for i := range boards[1:] {
			text += dots.in("Before\n", "BOARD")(boards[i:i+1]) + dots.in("After\n", "BOARD")(boards[i+1:i+2])
		}
		return text
	}},
}
