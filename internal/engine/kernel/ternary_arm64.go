//go:build !purego

package kernel

const hasTernary = false

func ternaryRows(*Layout, *uint64, int, int) { panic("unreachable without AVX-512") }

func ternaryTiles(*TileJob) int { panic("unreachable without AVX-512") }

func ternarySquare(*SquareJob) { panic("unreachable without AVX-512") }
