package life

import (
	"context"
	"errors"
	"math"
	"math/big"
	"time"
)

// Nothing in a pattern says whether HashLife will be a million times faster than a
// direct engine or fifty times slower, so the two are raced. The direct engine runs
// for a turn, which measures the price of a generation. HashLife then gets a stake
// of time, and earns that price for each generation that it does. It keeps the
// pattern for as long as it is in credit. So it can lose at most its stake, which is
// a share of the turn before, and turns double, so that changing over costs little.
type race struct {
	turn  time.Duration // the direct engine's next
	price float64       // seconds for a generation, on the direct engine
	stake time.Duration
}

const (
	firstTurn = 10 * time.Millisecond
	// A run that will end this soon is not worth a change of engine.
	shortRun = 250 * time.Millisecond
	// mostRise bounds what a rising price adds to the time ahead, as a multiple of it.
	mostRise = 16
	// For a pattern that starts on HashLife: a guess at the price, and a stake.
	pricePerLeaf = 100e-9
	openingStake = time.Second
)

func (u *Universe) raceTo(ctx context.Context, target *big.Int) error {
	failed := false // the other engine has run out of memory
	for u.generation.Cmp(target) < 0 {
		other, lead, runAlone := u.kinds[1], u.directTurn, func() error { return u.walkTo(ctx, target, 0) }
		if u.isHashing() {
			other, lead, runAlone = u.kinds[0], u.hashTurn, func() error { return u.leapTo(ctx, target, nil) }
		}
		if failed {
			return runAlone()
		}
		change, err := lead(ctx, target)
		if failed = errors.Is(err, ErrMemory); err != nil && !failed {
			return err
		}
		if !failed && !change {
			continue
		}
		previous := u.kind
		switchErr := u.switchTo(ctx, other)
		switch {
		case switchErr == nil:
		case !errors.Is(switchErr, ErrMemory):
			return switchErr
		case failed:
			return err
		case u.engine == nil:
			if err := u.switchTo(ctx, previous); err != nil {
				return err
			}
			fallthrough
		default:
			failed = true
		}
	}
	return nil
}

// directTurn reports whether HashLife should now have a try.
func (u *Universe) directTurn(ctx context.Context, target *big.Int) (change bool, err error) {
	r := &u.race
	r.turn = max(r.turn, firstTurn)
	start, began := u.Generation(), time.Now()
	if err := u.walkTo(ctx, target, r.turn); err != nil || u.generation.Cmp(target) == 0 {
		return false, err
	}
	took := time.Since(began)
	price, left := took.Seconds()/approximately(start.Sub(u.generation, start)), approximately(u.remaining(target))
	ahead := price * left
	// A price that has risen, as a growing pattern's does, is taken to go on rising in a line.
	if r.price > 0 && price > r.price {
		ahead += min((price-r.price)/approximately(start)*left/2*left, mostRise*ahead)
	}
	r.price, r.turn = price, 2*took
	// The more there is to gain, the more is staked: from a sixteenth of the turn,
	// with as much again to go, up to four turns.
	r.stake = time.Duration(float64(took) * min(4, math.Sqrt(ahead/took.Seconds())/16))
	return ahead > shortRun.Seconds() && ahead > took.Seconds(), nil
}

// hashTurn reports whether HashLife has spent its stake.
func (u *Universe) hashTurn(ctx context.Context, target *big.Int) (change bool, err error) {
	r := &u.race
	if r.price == 0 {
		cells, err := u.cells()
		if err != nil {
			return false, err
		}
		r.price, r.stake = float64(cells.LeafCount())*pricePerLeaf, openingStake
	}
	start, began := u.Generation(), time.Now()
	credit := func() time.Duration {
		const ample = 1e9 // seconds; it fits in a Duration
		earned := min(ample, r.price*approximately(new(big.Int).Sub(u.generation, start)))
		return r.stake + time.Duration(earned*float64(time.Second)) - time.Since(began)
	}
	err = u.leapTo(ctx, target, credit)
	return u.generation.Cmp(target) < 0, err
}

func approximately(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(f, math.MaxFloat64)
}
