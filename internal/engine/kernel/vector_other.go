//go:build !(amd64 || arm64) || purego

package kernel

const hasVectors, hasTernary, canCompile = false, false, false

func (*circuit) vectorRows(*Layout, *uint64, int, int) { panic("unreachable without vectors") }

func (*circuit) vectorTiles(*circuit, *TileJob) int { panic("unreachable without vectors") }

func (*circuit) vectorHalves(*circuit, *SmallJob) int { panic("unreachable without vectors") }

func (*circuit) vectorSquare(*circuit, *SquareJob) { panic("unreachable without vectors") }

func (*Ranged) vectorSum([]uint8, int, int) { panic("unreachable without vectors") }

func (*Ranged) vectorDecide([]uint8, []uint8, int, int, int) { panic("unreachable without vectors") }

func vectorFade(*Fading, *uint64, *uint64, int, int) { panic("unreachable without vectors") }

func vectorRecount(*int32, *Tile, uint64) int { panic("unreachable without vectors") }

func vectorTakeWoken(*uint32, *byte, int) int { panic("unreachable without vectors") }

func (*stripJob) runVectors(stripLoop) { panic("unreachable without vectors") }

func ageQuartets(*Ageing, *uint32, *uint32, int) uint64 { panic("unreachable without vectors") }

func coveredQuartets(*Ageing, *uint32, int) uint32 { panic("unreachable without vectors") }
