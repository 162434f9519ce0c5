//go:build linux || darwin

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"lifelab.example/life/internal/base/procgroup"
)

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	for names, signals := range map[string][]os.Signal{"HUP": {syscall.SIGHUP}, "INT QUIT": {syscall.SIGINT, syscall.SIGQUIT}} {
		t.Run(names, func(t *testing.T) {
			s := newSite(t)
			p := s.start(append([]string{"sh", "-c", "trap '' " + names + `; exec "$@"`, "sh"}, someCensus(endless, "--db", s.db, "--threads", "1")...)...)
			s.awaitProgress()
			for _, signal := range signals {
				_ = p.Process.Signal(signal)
			}
			for range 5 {
				s.awaitProgress()
			}
			_, _ = p.Process.Signal(syscall.SIGTERM), p.Wait()
			if p.ProcessState.ExitCode() != exitInterrupted {
				t.Errorf("after SIGTERM: %v\n%s", p.ProcessState, &p.errOut)
			}
		})
	}
}

func TestCtrlZStopsTheSolver(t *testing.T) {
	s, folder := newSite(t), t.TempDir()
	solver, pidFile := filepath.Join(folder, "solver"), filepath.Join(folder, "pid")
	if err := os.WriteFile(solver, fmt.Appendf(nil, "sleep 3600 & echo $! > '%s'; wait", pidFile), 0o600); err != nil {
		t.Fatal(err)
	}
	search := exec.Command("life", "search", "oscillator", "--period", "3", "--size", "7", "--threads", "1", "--solver", "sh "+solver)
	search.SysProcAttr = procgroup.Own // as a shell starts a job
	if err := search.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = search.Process.Kill(), search.Wait() })
	var pid []byte
	s.await("the solver", func() bool {
		pid, _ = os.ReadFile(pidFile)
		return len(pid) > 0
	})
	awaitBoth := func(stopped bool) {
		for _, id := range []string{fmt.Sprint(search.Process.Pid), strings.TrimSpace(string(pid))} {
			s.await(fmt.Sprintf("process %s to have stopped: %t", id, stopped), func() bool {
				state, err := exec.Command("ps", "-o", "state=", "-p", id).Output()
				return err == nil && strings.Contains(string(state), "T") == stopped
			})
		}
	}
	for range 2 {
		_ = search.Process.Signal(syscall.SIGTSTP)
		awaitBoth(true)
		_ = search.Process.Signal(syscall.SIGCONT)
		awaitBoth(false)
	}
}
