package parallel

import "context"

// Poll is [Yield] and then ctx.Err. A long loop that the lab runs uses it to find whether to stop.
func Poll(ctx context.Context) error {
	Yield()
	return ctx.Err()
}
