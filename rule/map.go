package rule

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"

	"lifelab.example/life/internal/model/law"
)

// mapOrders gives, by the length of its data, the places that make up a MAP
// rule's index, highest bit first. The hexagonal order is Golly's own.
var mapOrders = map[int][]int{
	86: {law.NW, law.N, law.NE, law.W, law.C, law.E, law.SW, law.S, law.SE},
	22: {law.S, law.SE, law.W, law.C, law.E, law.NW, law.N},
	6:  {law.N, law.W, law.C, law.E, law.S},
}

// With a number of states, even 2, Golly reads a hexagonal table in reading order.
var generationsHexOrder = []int{law.NW, law.N, law.W, law.C, law.E, law.S, law.SE}

// parseMap reads what follows "MAP": a truth table in base64, then perhaps "/states".
func parseMap(text string) (r range1Rule, err error) {
	r.states = 2
	data := strings.TrimSuffix(text, "==")
	suffix := ""
	// A slash is also a base64 digit, so only the length tells whether states follow.
	slash := max(strings.LastIndexByte(data, '/'), 0)
	if table := strings.TrimSuffix(data[:slash], "=="); mapOrders[len(data)] == nil && mapOrders[len(table)] != nil {
		if r.states, err = parseStates(data[slash+1:]); err != nil {
			return r, err
		}
		data = table
		suffix = "/" + strconv.Itoa(r.states)
	}
	order := mapOrders[len(data)]
	if order == nil {
		return r, fmt.Errorf("MAP must be followed by 86, 22 or 6 characters, not %d", len(data))
	}
	if len(order) == len(generationsHexOrder) && suffix != "" {
		order = generationsHexOrder
	}
	bits, err := base64.RawStdEncoding.DecodeString(data)
	if err != nil {
		return r, fmt.Errorf("what follows MAP is not base64: %w", err)
	}
	r.table = law.NewTable(func(alive law.Set) bool {
		index := 0
		for _, place := range order {
			index <<= 1
			if alive.Has(place) {
				index |= 1
			}
		}
		return bits[index/8]>>(7-index%8)&1 == 1
	})
	r.neighbours = law.SetOf(order...) & law.Moore
	r.spelling = "MAP" + data + suffix
	r.clauses = []string{fmt.Sprintf("A table gives the fate of a cell for each of the %d arrangements of itself and its %d neighbours.",
		1<<len(order), len(order)-1)}
	return r, nil
}
