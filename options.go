package life

import (
	"math/big"
	"runtime"

	"lifelab.example/life/internal/base/budget"
)

// An Option changes how a universe runs, and never what it computes.
type Option func(*settings)

type settings struct {
	engineName string
	threads    int
	memory     budget.Bytes
	progress   func(generation *big.Int)
}

func newSettings(options []Option) settings {
	s := settings{memory: budget.Default}
	for _, option := range options {
		option(&s)
	}
	if cores := runtime.GOMAXPROCS(0); s.threads < 1 || s.threads > cores {
		s.threads = cores
	}
	return s
}

// WithEngine forces one of the [Engines]. "" and "auto" leave the choice to the universe.
func WithEngine(name string) Option { return func(s *settings) { s.engineName = name } }

// WithThreads limits the threads that stepping uses. The default, and the most, is every core.
func WithThreads(n int) Option { return func(s *settings) { s.threads = n } }

// WithMaxMemory limits the bytes that the engine takes. The default is 4 GiB.
func WithMaxMemory(bytes int64) Option {
	return func(s *settings) { s.memory = budget.OrDefault(bytes) }
}

// WithProgress has a long step report the generation that it has reached, now and
// then, from the goroutine that is stepping.
func WithProgress(report func(generation *big.Int)) Option {
	return func(s *settings) { s.progress = report }
}
