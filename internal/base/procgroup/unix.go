//go:build unix

// Package procgroup ends a child process together with all that it has started.
package procgroup

import "syscall"

// Own puts a child in a process group of its own, which holds all that it starts in turn.
var Own = &syscall.SysProcAttr{Setpgid: true}

// Kill ends every process in the group that the given one leads.
func Kill(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }
