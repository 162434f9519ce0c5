//go:build unix

package sat

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func script(text string) Solver { return Solver{serveArgs, []string{"sh", "-c", text, "solver"}} }

func TestABadSolverIsAnErrorAndNeverAProof(t *testing.T) {
	for text, want := range map[string]string{
		"true":                                   "ended without an answer",
		"exit 20":                                "ended without an answer",
		"echo hello":                             `printed "hello"`,
		"echo UNSATISFIABLE":                     `printed "UNSATISFIABLE"`,
		"echo s UNKNOWN":                         "gave up",
		"echo oops >&2; exit 3":                  `failed: exit status 3, after "oops"`,
		"echo s UNSATISFIABLE; kill -SEGV $$":    "failed: signal: segmentation fault",
		"echo s UNSATISFIABLE; exit 10":          "contradicted itself",
		"echo s UNSATISFIABLE; echo v 1 0":       "contradicted itself",
		"echo s UNSATISFIABLE; echo s UNKNOWN":   "contradicted itself",
		"echo s SATISFIABLE":                     "did not print it",
		"echo s SATISFIABLE; echo v 1 2 3 4 0":   "do not satisfy",
		"echo s SATISFIABLE; echo v 1 four 0":    `printed "four"`,
		"echo s SATISFIABLE; echo v 1 4 5 0":     `printed "5"`,
		"head -c 200000 /dev/zero; echo s UNSAT": "too long",
	} {
		if m, err := script(text).Solve(t.Context(), pigeons(2, 2), roomy); m != nil || err == nil || !strings.Contains(strings.TrimPrefix(err.Error(), script(text).String()), want) {
			t.Errorf("%s: got %v, %v", text, m, err)
		}
	}
}

func TestNothingOutlivesASearch(t *testing.T) {
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	pipe := filepath.Join(folder, "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	done := make(chan error)
	go func() {
		_, err := script("sleep 3600 >'"+pipe+"' & wait").Solve(ctx, pigeons(2, 2), roomy)
		done <- err
	}()
	// The pipe opens when the solver's own child has started, and ends when that has gone.
	held, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	_, _ = io.Copy(io.Discard, held)
	if left, _ := os.ReadDir(folder); len(left) != 1 {
		t.Errorf("it left %v", left)
	}
}
