package law

// Layers returns, as bits, the layers of an apgcode that hold a cell, under a Generations or Larger than Life
// rule. Layer 0 has the live cells, and layer 1 the dying ones. The rest spell how many states a dying cell has still to pass.
func Layers(state uint8, states int) int {
	if state <= 1 {
		return int(state)
	}
	return 2 | (states-1-int(state))<<2
}

// StateOfLayers is the inverse of [Layers]. It is false if no state has those layers.
func StateOfLayers(layers, states int) (state uint8, ok bool) {
	state = uint8(layers)
	if layers > 1 {
		state = uint8(states - 1 - layers>>2)
	}
	return state, int(state) < states && Layers(state, states) == layers
}
