//go:build unix

package sat

import (
	"os"
	"os/exec"
	"syscall"
)

// startGroup starts a child in a process group of its own, which holds all that it starts in turn.
func startGroup(child *exec.Cmd) error {
	child.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	return child.Start()
}

// killGroup ends whatever a child has left behind, which is usually nothing.
func killGroup(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }

// killOwnGroup ends this process and all that it started, if startGroup started it.
func killOwnGroup() { _ = syscall.Kill(-os.Getpid(), syscall.SIGKILL) }
