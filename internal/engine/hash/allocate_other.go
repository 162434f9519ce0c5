//go:build !linux

package hash

func allocate[T any](count int) []T { return make([]T, count) }

func release([]uint32) {}
