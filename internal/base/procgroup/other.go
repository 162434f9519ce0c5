//go:build !unix

// Package procgroup ends a child process together with all that it has started.
package procgroup

import (
	"os/exec"
	"syscall"
)

// Own is nil, since this system has no process groups.
var Own *syscall.SysProcAttr

// Start just starts the child.
func Start(child *exec.Cmd) error { return child.Start() }

// Kill does nothing here: the child is ended by its caller, and not any process that it has started.
func Kill(int) {}
