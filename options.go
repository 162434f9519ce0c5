package life

import (
	"math/big"
	"runtime"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/engine/auto"
)

// An Option changes how a universe runs, and never what it computes.
type Option func(*settings)

type settings auto.Options

// applyOptions returns the defaults, changed by the options.
func applyOptions(options []Option) auto.Options {
	s := settings{Memory: budget.Default}
	for _, option := range options {
		option(&s)
	}
	if cores := runtime.GOMAXPROCS(0); s.Threads < 1 || s.Threads > cores {
		s.Threads = cores
	}
	return auto.Options(s)
}

// Engines returns the names that [WithEngine] takes:
//
//	dense    two states, or a Generations rule, on a bounded board
//	tile     two states on the unbounded plane
//	general  any rule on any grid
//	hash     HashLife: any rule of range 1 on the unbounded plane
func Engines() (names []string) { return auto.Names() }

// WithEngine forces one of the [Engines]. "" and "auto" leave the choice to the universe.
func WithEngine(name string) Option { return func(s *settings) { s.Engine = name } }

// WithThreads limits the threads that stepping uses. The default, and the most, is every core.
func WithThreads(n int) Option { return func(s *settings) { s.Threads = n } }

// WithMaxMemory limits the bytes that the engine takes. The default is 4 GiB.
func WithMaxMemory(bytes int64) Option {
	return func(s *settings) { s.Memory = budget.OrDefault(bytes) }
}

// WithProgress has a long step report the generation that it has reached, now and
// then, from the goroutine that is stepping.
func WithProgress(report func(generation *big.Int)) Option {
	return func(s *settings) { s.Progress = report }
}
