package rule

import (
	"fmt"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// A neighbourhood is a ring of places round a cell, and the letters that tell
// apart the arrangements of each number of live places on it.
type neighbourhood struct {
	suffix      string // of the rule's spelling
	description string
	places      law.Set
	letters     []string                 // for each count, in canonical order; "" if it takes none
	letterOf    [law.Everywhere + 1]byte // for each arrangement, an index into its count's letters
}

var (
	moore = newNeighbourhood("", "its eight nearest cells",
		[]int{law.N, law.NE, law.E, law.SE, law.S, law.SW, law.W, law.NW}, 2, []string{
			"c .*......", "e *.......",
			"a **......", "c .*.*....", "e *.*.....", "i *...*...", "k *..*....", "n .*...*..",
			"a ***.....", "c .*.*.*..", "e *.*.*...", "i **.....*", "j **....*.",
			"k *.*..*..", "n **.*....", "q **...*..", "r **..*...", "y *..*.*..",
			"a ****....", "c .*.*.*.*", "e *.*.*.*.", "i **.**...", "j **..*.*.",
			"k **.*..*.", "n **.*...*", "q ***..*..", "r ***.*...", "t **..*..*",
			"w **...**.", "y **.*.*..", "z **..**..",
		})
	hexagonal = newNeighbourhood("H", "six cells, as on a honeycomb: the nearest eight without north-east and south-west",
		[]int{law.N, law.E, law.SE, law.S, law.W, law.NW}, 1, []string{
			"o **....", "m *.*...", "p *..*..",
			"o ***...", "m **.*..", "p *.*.*.",
		})
	vonNeumann = newNeighbourhood("V", "the four cells to its north, east, south and west",
		[]int{law.N, law.E, law.S, law.W}, 1, nil)
)

// newNeighbourhood takes examples such as "e *.*.....": a letter, and its live places drawn round
// the ring. The letter goes to every rotation (by step places at a time) and reflection of those.
// Counts past half the ring take the letter of the arrangement with live and dead swapped.
func newNeighbourhood(suffix, description string, ring []int, step int, examples []string) *neighbourhood {
	size := len(ring)
	n := &neighbourhood{suffix: suffix, description: description, places: law.SetOf(ring...), letters: make([]string, size+1)}
	for _, example := range examples {
		count := strings.Count(example, "*")
		index := byte(len(n.letters[count]))
		n.letters[count] += example[:1]
		n.letters[size-count] = n.letters[count]
		for start := 0; start < size; start += step {
			for _, direction := range []int{1, size - 1} {
				var alive law.Set
				for i, mark := range example[len("a "):] {
					if mark == '*' {
						alive |= law.SetOf(ring[(start+i*direction)%size])
					}
				}
				n.letterOf[alive] = index
				if 2*count < size {
					n.letterOf[n.places&^alive] = index
				}
			}
		}
	}
	return n
}

// A condition has, for each count, a bit for each of its letters that is included.
// A count without letters has one bit.
type condition [9]uint16

// meets reports whether the live neighbours satisfy a condition.
func (n *neighbourhood) meets(c condition, alive law.Set) bool {
	alive &= n.places
	return c[alive.Count()]>>n.letterOf[alive]&1 == 1
}

// everyLetter returns the bits of a condition that takes all the arrangements of a count.
func (n *neighbourhood) everyLetter(count int) uint16 { return 1<<max(len(n.letters[count]), 1) - 1 }

// parseCondition reads a list such as "23" or "2-a34q".
func (n *neighbourhood) parseCondition(text string) (c condition, err error) {
	var negatedOrWhole [9]bool
	for text != "" {
		count := int(text[0]) - '0'
		if count < 0 || count > 9 {
			return c, fmt.Errorf("%q is not a number of neighbours", []rune(text)[0])
		}
		if count >= len(n.letters) {
			return c, fmt.Errorf("a cell has only %d neighbours here, not %d", len(n.letters)-1, count)
		}
		end := 1 + strings.IndexAny(text[1:]+"0", "0123456789")
		letters, negated := strings.CutPrefix(text[1:end], "-")
		chosen, err := n.parseLetters(count, letters)
		if err != nil {
			return c, err
		}
		allBut := negated || letters == ""
		if allBut {
			chosen ^= n.everyLetter(count)
		}
		// Programs disagree on what "2a2" and "2-a2c" mean; "2a2c" and "22" are clear.
		if c[count] != 0 && c[count] != chosen && (allBut || negatedOrWhole[count]) {
			return c, fmt.Errorf("%d is given twice, with letters that disagree", count)
		}
		c[count] |= chosen
		negatedOrWhole[count] = allBut
		text = text[end:]
	}
	return c, nil
}

// parseLetters returns a bit for each of the letters that follow a count.
func (n *neighbourhood) parseLetters(count int, letters string) (chosen uint16, err error) {
	for _, letter := range letters {
		index := strings.IndexRune(n.letters[count], letter)
		switch {
		case index >= 0:
			chosen |= 1 << index
		case letter < 'a' || letter > 'z':
			return 0, fmt.Errorf("%q is not a number of neighbours", letter)
		case n.letters[count] == "":
			return 0, fmt.Errorf("%d takes no letters here, so %q cannot follow it", count, letter)
		default:
			return 0, fmt.Errorf("%q cannot follow %d, whose letters are %s", letter, count, n.letters[count])
		}
	}
	return chosen, nil
}

// terms returns each count of the condition with its letters, using a minus
// where that is strictly shorter, as Golly does.
func (n *neighbourhood) terms(c condition) (terms []string) {
	for count, letters := range n.letters {
		if c[count] == 0 {
			continue
		}
		var with, without string
		for i, letter := range letters {
			if c[count]>>i&1 == 1 {
				with += string(letter)
			} else {
				without += string(letter)
			}
		}
		if without == "" {
			with = ""
		} else if len(without)+1 < len(with) {
			with = "-" + without
		}
		terms = append(terms, fmt.Sprint(count, with))
	}
	return terms
}

// Isotropic returns the least two-state rule on eight neighbours that treats all directions alike, and
// in which each block that aliveNext accepts gives a live cell. A block is a cell and its neighbours as
// nine bits in reading order, with north-west the highest, as in a MAP rule.
func Isotropic(aliveNext func(block uint16) bool) *Rule {
	var birth, survival condition
	for block := range law.Everywhere + 1 {
		if !aliveNext(uint16(block)) {
			continue
		}
		c, neighbours := &birth, block&law.Moore
		if block.Has(law.C) {
			c = &survival
		}
		c[neighbours.Count()] |= 1 << moore.letterOf[neighbours]
	}
	return MustParse("B" + strings.Join(moore.terms(birth), "") + "/S" + strings.Join(moore.terms(survival), ""))
}
