//go:build unix

package main

import (
	"os"
	"runtime"
	"syscall"
)

// peakMegabytes returns the most memory that a process which has ended ever held.
func peakMegabytes(process *os.ProcessState) float64 {
	peak := float64(process.SysUsage().(*syscall.Rusage).Maxrss)
	if runtime.GOOS == "darwin" { // there it is in bytes
		return peak / 1e6
	}
	return peak * 1024 / 1e6
}
