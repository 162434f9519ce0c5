package rulefile

import (
	"fmt"

	"lifelab.example/life/internal/model/law"
)

// treeOrders gives, by the number of neighbours, the places that a tree branches on.
var treeOrders = map[string][]int{
	"4": {law.N, law.W, law.E, law.S, law.C},
	"8": {law.NW, law.NE, law.SW, law.SE, law.N, law.W, law.E, law.S, law.C},
}

// parseTree returns the law of a @TREE, or nil after a fault.
func (p *parser) parseTree(s section) *law.Law {
	settings := p.takeSettings(&s, "num_states", "num_neighbors", "num_nodes")
	states := p.stateCount(settings["num_states"])
	order := treeOrders[settings["num_neighbors"].text]
	if order == nil {
		p.fail(settings["num_neighbors"], "num_neighbors must be 4 or 8")
	}
	if declared := settings["num_nodes"]; declared.text != fmt.Sprint(len(s.body)) || len(s.body) == 0 {
		p.fail(declared, "num_nodes is %.20q, but %d nodes follow", declared.text, len(s.body))
	}
	branches := p.parseNodes(s.body, states, len(order))
	if p.err != nil {
		return nil
	}
	root := int32(len(s.body) - 1)
	l := law.FromFunction(func(b *law.Block) uint8 {
		node := root
		for _, place := range order {
			node = branches[int(node)*states+int(b[place])]
		}
		return uint8(node)
	}, states)
	l.Ignores = law.Moore &^ law.SetOf(order...)
	l.Clauses = []string{fmt.Sprintf("A decision tree of %d nodes gives a cell's next state from its own and those of %d neighbours.",
		len(s.body), len(order)-1)}
	return l
}

// parseNodes returns, for each node in turn, where each state leads from it.
func (p *parser) parseNodes(lines []line, states, rootDepth int) (branches []int32) {
	depths := make([]int, len(lines))
	for node, l := range lines {
		entries := words(l.text)
		if len(entries) != 1+states {
			p.fail(l, "a node needs a depth and %d entries, and this has %d numbers", states, len(entries))
			return nil
		}
		depth := p.integer(l, entries[0], "a node's depth", 1, rootDepth)
		what, highest := "a state", states-1
		if depth > 1 {
			what, highest = "the number of an earlier node", node-1
		}
		for _, entry := range entries[1:] {
			target := p.integer(l, entry, what, 0, highest)
			if depth > 1 && depths[target] != depth-1 {
				p.fail(l, "node %d has depth %d, so a node of depth %d cannot lead to it", target, depths[target], depth)
			}
			branches = append(branches, int32(target))
		}
		depths[node] = depth
		if node == len(lines)-1 && depth != rootDepth {
			p.fail(l, "the last node is the root, and must have depth %d", rootDepth)
		}
	}
	return branches
}
