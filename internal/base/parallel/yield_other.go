//go:build !js

package parallel

// Yield does nothing here, where the scheduler can interrupt a goroutine. In a browser it cannot.
func Yield() {}
