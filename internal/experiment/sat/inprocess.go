package sat

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"sync"

	"lifelab.example/life/internal/base/parallel"
)

// embeddedSolver is held while the embedded solver runs in this process, since it has global state.
var embeddedSolver sync.Mutex

// solveInProcess is for a browser, which has no child processes. The solver sends what it learns from
// each conflict, and so waits there. To stop it, that channel is closed, which makes it panic.
// Its memory is not watched: a worker that runs out is ended by the browser.
func solveInProcess(ctx context.Context, f *Formula, l Limits) (Model, error) {
	embeddedSolver.Lock()
	defer embeddedSolver.Unlock()
	var formula, answer bytes.Buffer
	if err := f.WriteDIMACS(&formula); err != nil {
		return nil, err
	}
	learnt, done := make(chan string), make(chan error)
	go func() { done <- runGophersat(formula.Bytes(), learnt, &answer) }()
	for conflicts := 0; ctx.Err() == nil && (l.Conflicts == 0 || conflicts < l.Conflicts); conflicts++ {
		select {
		case <-learnt:
			parallel.Yield()
		case err := <-done:
			if err != nil {
				return nil, fmt.Errorf("the embedded solver failed: %w", err)
			}
			output := outputParser{model: make(Model, f.variables+1)}
			_, _ = answer.WriteTo(&output) // the parser keeps any fault for its result
			return output.result(f, 0, false)
		}
	}
	close(learnt)
	<-done //nolint:errcheck // its error is that panic
	return nil, cmp.Or(ctx.Err(), ErrGaveUp)
}
