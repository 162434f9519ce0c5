package rulefile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// maxTransitions limits a table once its bound variables are multiplied out,
// which keeps it under 100 MB with 256 states. Symmetries do not count: they are
// applied to the cells, not to the table.
const maxTransitions = 1 << 18

// A layout is a neighbourhood as tables list it: the centre, then a ring.
type layout struct {
	places     []int
	symmetries map[string]symmetry
}

// A symmetry is a number of rotations of the ring, each perhaps also reflected.
type symmetry struct {
	rotations int
	reflected bool
}

var layouts = map[string]layout{
	"moore": {[]int{law.C, law.N, law.NE, law.E, law.SE, law.S, law.SW, law.W, law.NW}, map[string]symmetry{
		"rotate4": {4, false}, "rotate8": {8, false}, "rotate4reflect": {4, true}, "rotate8reflect": {8, true}, "reflect_horizontal": {1, true},
	}},
	"vonneumann": {[]int{law.C, law.N, law.E, law.S, law.W}, map[string]symmetry{
		"rotate4": {4, false}, "rotate4reflect": {4, true}, "reflect_horizontal": {1, true},
	}},
	"hexagonal": {[]int{law.C, law.N, law.E, law.SE, law.S, law.W, law.NW}, map[string]symmetry{
		"rotate2": {2, false}, "rotate3": {3, false}, "rotate6": {6, false}, "rotate6reflect": {6, true},
	}},
	"onedimensional": {[]int{law.C, law.W, law.E}, map[string]symmetry{"reflect": {2, false}}},
}

// views returns the places in the order of a transition's inputs, once for each image under a symmetry.
func (lay layout) views(s symmetry) (views [][]int) {
	ring := lay.places[1:]
	directions := []int{1}
	if s.reflected {
		directions = append(directions, len(ring)-1)
	}
	for _, direction := range directions {
		for start := 0; start < len(ring); start += len(ring) / s.rotations {
			view := []int{law.C}
			for i := range ring {
				view = append(view, ring[(start+i*direction)%len(ring)])
			}
			views = append(views, view)
		}
	}
	return views
}

type tableParser struct {
	*parser
	*matcher
	variables map[string]*variable
	literals  [256]variable // one for each single state
}

// A variable is the states that an item of a transition stands for.
type variable struct {
	set    stateSet
	states []uint8 // in the order in which they were declared
}

func (v *variable) add(state uint8) {
	if !v.set.has(state) {
		v.set[state/64] |= 1 << (state % 64)
		v.states = append(v.states, state)
	}
}

// parseTable returns the law of a @TABLE, or nil after a fault.
func (p *parser) parseTable(s section) *law.Law {
	t := tableParser{parser: p, matcher: p.parseTableSettings(&s), variables: map[string]*variable{}}
	for state := range t.literals {
		t.literals[state].add(uint8(state))
	}
	written := 0 // lines of transitions
	for i := 0; i < len(s.body) && p.err == nil; i++ {
		if l := s.body[i]; strings.Fields(l.text)[0] == "var" {
			t.declare(l)
		} else {
			t.addTransitions(l)
			written++
		}
	}
	if p.err != nil {
		return nil
	}
	t.buildIndex()
	l := law.FromFunction(t.next, t.states)
	l.Ignores = law.Moore &^ law.SetOf(t.views[0]...)
	if l.Ignores == law.Moore&^law.Hexagonal {
		l.Tiling = law.Hexagons
	}
	l.Clauses = []string{
		fmt.Sprintf("A table gives a cell's next state from its own and those of %d neighbours. Transitions in it: %d.", t.inputCount()-1, written),
		"The first transition that matches is used. A cell that none matches keeps its state.",
	}
	return l
}

// parseTableSettings takes the opening lines off a @TABLE, and returns a matcher with no transitions yet.
func (p *parser) parseTableSettings(s *section) *matcher {
	settings := p.takeSettings(s, "n_states", "neighborhood", "symmetries")
	name := strings.ToLower(settings["symmetries"].text)
	m := &matcher{states: p.stateCount(settings["n_states"]), permute: name == "permute"}
	lay := layouts[strings.ToLower(settings["neighborhood"].text)]
	switch images, known := lay.symmetries[name]; {
	case lay.places == nil:
		p.fail(settings["neighborhood"], "the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional")
	case known:
		m.views = lay.views(images)
	case m.permute || name == "none":
		m.views = [][]int{lay.places}
	default:
		p.fail(settings["symmetries"], "this neighborhood's symmetries are none, permute, %s", strings.Join(slices.Sorted(maps.Keys(lay.symmetries)), ", "))
	}
	return m
}

// declare reads a line such as "var a={0,1,b}".
func (t *tableParser) declare(l line) {
	parts := words(strings.NewReplacer("=", " ", "{", " ", "}", " ").Replace(l.text))
	if len(parts) < 3 {
		t.fail(l, "a variable is declared as in: var a={0,1}")
		return
	}
	var union variable
	for _, word := range parts[2:] {
		for _, state := range t.resolve(l, word).states {
			union.add(state)
		}
	}
	t.variables[parts[1]] = &union
}

// resolve returns the states that a variable or a number stands for.
func (t *tableParser) resolve(l line, word string) *variable {
	if v := t.variables[word]; v != nil {
		return v
	}
	if word[0] < '0' || word[0] > '9' {
		t.fail(l, "%.40q is neither a state nor a variable declared above", word)
	}
	return &t.literals[t.integer(l, word, "a state", 0, t.states-1)]
}

// splitItems returns a transition's inputs and its new state, without any remark after them.
// More states after a comma are kept, since they show that the table has the wrong neighborhood.
func (t *tableParser) splitItems(l line) []string {
	items, wanted := words(l.text), t.inputCount()+1
	commas := strings.Count(l.text, ",")
	if len(items) > 0 && t.states <= 10 && (len(items) == 1 || len(items[0]) == wanted && strings.Trim(items[0], digits) == "") {
		return strings.Split(items[0], "")
	}
	if len(items) < wanted {
		return items
	}
	items[wanted-1] = strings.TrimRight(items[wanted-1], ";")
	isItem := func(word string) bool { return t.variables[word] != nil || strings.Trim(word, digits) == "" }
	if items[wanted-1] == "" || len(items) > wanted && commas != wanted-1 && isItem(items[wanted]) {
		return words(l.text)
	}
	return items[:wanted]
}

const digits = "0123456789"

// addTransitions adds a transition for each choice of values for the variables
// that the line uses twice, since those must have one value throughout.
func (t *tableParser) addTransitions(l line) {
	items := t.splitItems(l)
	output := t.inputCount() // the index of the new state
	if len(items) != output+1 {
		t.fail(l, "a transition needs %d inputs and a new state, and this has %d items", output, len(items))
		return
	}
	values := make([]*variable, len(items))
	var bound []string // the variables that are used twice
	for i, item := range items {
		values[i] = t.resolve(l, item)
		switch first := slices.Index(items, item); {
		case len(values[i].states) == 1:
		case first == output:
			t.fail(l, "the new state %.40q must be among the inputs, or have one value", item)
		case first < i && !slices.Contains(bound, item):
			bound = append(bound, item)
		}
	}
	// Where a line fits in two ways the first counts. As in Golly, the alphabetically first variable changes fastest.
	slices.Sort(bound)
	slices.Reverse(bound)
	t.expand(l, items, values, bound)
}

// expand adds a transition for each choice of states for the bound variables, the last
// of which changes fastest. values has the states of each item.
func (t *tableParser) expand(l line, items []string, values []*variable, bound []string) {
	switch {
	case t.err != nil:
	case len(bound) > 0:
		for _, state := range t.variables[bound[0]].states {
			for i, item := range items {
				if item == bound[0] {
					values[i] = &t.literals[state]
				}
			}
			t.expand(l, items, values, bound[1:])
		}
	case len(t.transitions) == maxTransitions:
		t.fail(l, "with its bound variables multiplied out, the table passes the limit of %d transitions here; a variable that a line names twice is bound, so use two with the same states where they need not be equal", maxTransitions)
	default:
		added := transition{output: values[t.inputCount()].states[0]}
		for i, v := range values[:t.inputCount()] {
			added.inputs[i] = &v.set
		}
		t.transitions = append(t.transitions, added)
	}
}
