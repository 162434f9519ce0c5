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
	*matcher
	variables map[string]*stateSet
	literals  [256]*stateSet // the set of each single state, made when first needed
}

func parseTable(s section) (*law.Law, error) {
	m, err := parseTableSettings(&s)
	if err != nil {
		return nil, err
	}
	p := tableParser{matcher: m, variables: map[string]*stateSet{}}
	written := 0
	for _, l := range s.body {
		if strings.Fields(l.text)[0] == "var" {
			err = p.declare(l)
		} else {
			err = p.addTransitions(l)
			written++
		}
		if err != nil {
			return nil, err
		}
	}
	m.buildIndex()
	l := law.FromFunction(m.next, m.states)
	l.Clauses = []string{
		fmt.Sprintf("A table gives a cell's next state from its own and those of %d neighbours. Transitions in it: %d.", m.inputCount()-1, written),
		"The first transition that matches is used. A cell that none matches keeps its state.",
	}
	return l, nil
}

// parseTableSettings takes the opening lines off a @TABLE, and returns a matcher with no transitions yet.
func parseTableSettings(s *section) (*matcher, error) {
	settings, err := s.takeSettings("n_states", "neighborhood", "symmetries")
	if err != nil {
		return nil, err
	}
	m := &matcher{}
	if m.states, err = settings["n_states"].states(); err != nil {
		return nil, err
	}
	lay, ok := layouts[strings.ToLower(settings["neighborhood"].text)]
	if !ok {
		return nil, settings["neighborhood"].errorf("the neighborhood must be Moore, vonNeumann, hexagonal or oneDimensional")
	}
	name := strings.ToLower(settings["symmetries"].text)
	images, ok := lay.symmetries[name]
	m.permute = name == "permute"
	if m.permute || name == "none" {
		images = symmetry{rotations: 1}
	} else if !ok {
		return nil, settings["symmetries"].errorf("this neighborhood's symmetries are none, permute, %s",
			strings.Join(slices.Sorted(maps.Keys(lay.symmetries)), ", "))
	}
	m.views = lay.views(images)
	return m, nil
}

// declare reads a line such as "var a={0,1,b}".
func (p *tableParser) declare(l line) error {
	parts := words(strings.NewReplacer("=", " ", "{", " ", "}", " ").Replace(l.text))
	if len(parts) < 3 {
		return l.errorf("a variable is declared as in: var a={0,1}")
	}
	var union stateSet
	for _, word := range parts[2:] {
		set, err := p.resolve(l, word)
		if err != nil {
			return err
		}
		union.include(set)
	}
	p.variables[parts[1]] = &union
	return nil
}

// resolve returns the states that a variable or a number stands for.
func (p *tableParser) resolve(l line, word string) (*stateSet, error) {
	if set := p.variables[word]; set != nil {
		return set, nil
	}
	if word[0] < '0' || word[0] > '9' {
		return nil, l.errorf("%.40q is neither a state nor a variable declared above", word)
	}
	state, err := l.integer(word, "a state", 0, p.states-1)
	return p.literal(uint8(state)), err
}

func (p *tableParser) literal(state uint8) *stateSet {
	if p.literals[state] == nil {
		p.literals[state] = new(stateSet)
		p.literals[state][state/64] = 1 << (state % 64)
	}
	return p.literals[state]
}

// addTransitions adds a transition for each choice of values for the variables
// that the line uses twice, since those must have one value throughout.
func (p *tableParser) addTransitions(l line) error {
	items := words(l.text)
	if len(items) == 1 && p.states <= 10 {
		items = strings.Split(items[0], "")
	}
	output := p.inputCount()
	if len(items) != output+1 {
		return l.errorf("a transition needs %d inputs and a new state, and this has %d items", output, len(items))
	}
	sets := make([]*stateSet, len(items))
	var bound []int // where each bound variable first stands
	for i, item := range items {
		var err error
		if sets[i], err = p.resolve(l, item); err != nil {
			return err
		}
		first := slices.Index(items, item)
		if len(sets[i].members()) == 1 {
			continue
		}
		if first == output {
			return l.errorf("the new state %.40q must be among the inputs, or have one value", item)
		}
		if first < i && !slices.Contains(bound, first) {
			bound = append(bound, first)
		}
	}
	return p.expand(l, items, sets, bound)
}

// expand adds a transition for each choice of states for the variables at the indices in bound.
func (p *tableParser) expand(l line, items []string, sets []*stateSet, bound []int) error {
	if len(bound) == 0 {
		if len(p.transitions) == maxTransitions {
			return l.errorf("with its bound variables multiplied out, the table passes the limit of %d transitions here", maxTransitions)
		}
		t := transition{output: sets[p.inputCount()].members()[0]}
		copy(t.inputs[:], sets[:p.inputCount()])
		p.transitions = append(p.transitions, t)
		return nil
	}
	name := items[bound[0]]
	for _, state := range p.variables[name].members() {
		for i, item := range items {
			if item == name {
				sets[i] = p.literal(state)
			}
		}
		if err := p.expand(l, items, sets, bound[1:]); err != nil {
			return err
		}
	}
	return nil
}
