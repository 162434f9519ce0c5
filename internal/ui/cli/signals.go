package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// stopSignals returns the signals that interrupt a command. One that was ignored when the
// program started stays ignored: nohup does that to SIGHUP, and a script's "&" to SIGINT.
func stopSignals() []os.Signal {
	signals := []os.Signal{syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) {
		signals = append(signals, syscall.SIGHUP)
	}
	if signal.Ignored(os.Interrupt) {
		signal.Ignore(syscall.SIGQUIT) // "&" ignores this too, but Go's runtime has since taken it over
		return signals
	}
	return append(signals, os.Interrupt, syscall.SIGQUIT)
}
