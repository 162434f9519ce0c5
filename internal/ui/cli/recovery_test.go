//go:build linux

package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lifelab.example/life/internal/lab/protocol"
)

const recoveryOffer = "Recover unsaved work"

func recoveryFiles(home string) []string {
	files, _ := filepath.Glob(filepath.Join(home, "life", "recovery", "*")) // the pattern is well formed
	return files
}

func TestUnsavedWorkOutlivesTheTerminal(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	p := playAt(t, home, "play", "--size", "20", "--rule", "HighLife")
	p.answer("Setup", "2\rnnnnq")
	p.expect("not saved")
	_ = p.command.Process.Signal(syscall.SIGTERM) // the status tells
	p.expectExit(exitInterrupted)

	p = playAt(t, home, "play")
	p.answer(recoveryOffer, "q") // which leaves the work for later
	p.expectExit(exitDone)

	p = playAt(t, home, "play")
	p.answer(recoveryOffer, "y")
	p.expect("HighLife")
	_ = p.keyboard.Close()
	_ = p.command.Process.Signal(syscall.SIGHUP) // as the system would, were this life's controlling terminal
	_ = p.command.Wait()
	files := recoveryFiles(home)
	if len(files) != 1 {
		t.Fatalf("the files are %v", files)
	}
	var kept protocol.Workspace
	content, _ := os.ReadFile(files[0]) // an error shows below
	err := json.Unmarshal(content, &kept)
	if err != nil || kept.Version != 1 || !strings.Contains(kept.Start, "B36/S23:T20,20\nbo$2bo$3o!") || !strings.Contains(kept.Board, "Gen=4") {
		t.Errorf("it is kept as %s (%v)", content, err)
	}

	p = playAt(t, home, "play")
	p.answer(recoveryOffer, "y")
	p.answer("HighLife", "qy")
	p.expectExit(exitDone)
	if files := recoveryFiles(home); len(files) > 0 {
		t.Errorf("%v is left", files)
	}
}

func TestARecoveryFileOfEachVersion(t *testing.T) {
	t.Parallel()
	first, err := os.ReadFile("../../lab/session/testdata/workspace-1.json")
	if err != nil {
		t.Fatal(err)
	}
	for content, want := range map[string]string{string(first): "", `{"version":99}`: "newer release", "{": "damaged"} {
		home := t.TempDir()
		path := filepath.Join(home, "life", "recovery", "old.json")
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(content), 0o600)); err != nil {
			t.Fatal(err)
		}
		p := playAt(t, home, "play")
		p.answer(recoveryOffer, "y")
		p.answer(cmp.Or(want, "One cell"), "qy")
		p.expectExit(exitDone)
		if isKept := len(recoveryFiles(home)) == 1; isKept != (want != "") {
			t.Errorf("%.20s is kept: %v", content, isKept)
		}
	}
}
