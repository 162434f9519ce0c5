//go:build !linux

package hash

func allocate[T any](count int) []T { return make([]T, count) }

func release([]uint32) {}

func allocateSlots(count int) []uint32 { return make([]uint32, count) }

func populate[T any]([]T) {}
