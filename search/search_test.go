package search_test

import (
	"context"
	"errors"
	"testing"

	"lifelab.example/life/pattern"
	"lifelab.example/life/search"
)

func TestASearchThatIsCutShortSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	check := func(r search.Result, err error) {
		t.Helper()
		if r.Complete || !errors.Is(err, context.Canceled) {
			t.Errorf("got %+v, %v", r, err)
		}
	}
	target, many := must(pattern.Parse("bo$obo$bo!")).Cells, search.Options{Count: 1000}
	check(search.Spaceship(ctx, search.Ship{Velocity: "c/7"}, many))
	check(search.Oscillator(ctx, 7, search.Box{Width: 12, Height: 12}, many))
	check(search.Parent(ctx, target, 2, search.Box{}, many))
	check(search.Synthesis(ctx, target, 4, many))
}

func TestHalfABoxIsRefused(t *testing.T) {
	if _, err := search.Parent(t.Context(), must(pattern.Parse("3o!")).Cells, 1, search.Box{Width: 3}, search.Options{}); err == nil {
		t.Error("the width was passed over")
	}
}
