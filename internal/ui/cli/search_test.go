//go:build linux || darwin

package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestAnInterruptedSearchShowsAndSavesItsBest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "best.rle")
	p := play(t, "search", "densest", "--size", "150x41", "--edges", "dead", "--time", "1h", "--threads", "1", "-o", path)
	p.expect("cells so far")
	_ = p.command.Process.Signal(os.Interrupt)
	p.expect("rule = B3/S23:P150,41")
	p.expectExit(130)
	if _, err := os.Stat(path); err != nil {
		t.Error(err)
	}
}

func TestASolverDoesNotOutliveAKilledSearch(t *testing.T) {
	folder := t.TempDir()
	pipe, solver := filepath.Join(folder, "pipe"), filepath.Join(folder, "slow solver")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	} else if err := os.WriteFile(solver, []byte("#!/bin/sh\nsleep 3600 >'"+pipe+"' & wait\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	search := exec.Command("life", "search", "oscillator", "--period", "2", "--size", "3", "--solver", solver)
	if err := search.Start(); err != nil {
		t.Fatal(err)
	}
	// The pipe opens when the solver's own child has started, and ends when that has gone.
	held, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer held.Close()
	_, _ = search.Process.Kill(), search.Wait()
	if _, err := io.Copy(io.Discard, held); err != nil {
		t.Error(err)
	}
}
