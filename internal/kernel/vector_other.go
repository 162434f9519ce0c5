//go:build !(amd64 || arm64) || purego

package kernel

const hasVectors, hasTernary, vectorName = false, false, ""

func (*circuit) vectorRows(*Layout, *Vector, int, int) { panic("unreachable without vectors") }

func (*circuit) vectorTiles(*circuit, *TileJob) int { panic("unreachable without vectors") }

func (*circuit) vectorSquare(*circuit, *SquareJob) { panic("unreachable without vectors") }

func (*Wide) vectorStep([]uint8, []uint8, int, int, int) { panic("unreachable without vectors") }

func vectorFade(*Fading, *Vector, *Vector, int) { panic("unreachable without vectors") }

func vectorPopulation(*Tile, int) int { panic("unreachable without vectors") }
