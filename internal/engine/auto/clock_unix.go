//go:build linux || darwin

package auto

import (
	"syscall"
	"time"
)

// processorTime returns how long all the process's threads have run, or 0 if that is not known.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it stays zero
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
