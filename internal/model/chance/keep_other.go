//go:build !amd64 || purego

package chance

const hasVectors = false

func keepVectors(*uint64, int, uint64, *toss, int) { panic("there are no vectors") }
