//go:build !amd64 || purego

package stochastic

const hasVectors = false

func layVectors(_, _ *uint64, _, _, _, _, _ int) { panic("there are no vectors") }

func gatherChanges(_, _ *uint64, _, _, _, _ int, _, _ uint64) bool { panic("there are no vectors") }

func applyVectors(_, _ *uint64, _ int, _, _ uint64) { panic("there are no vectors") }
