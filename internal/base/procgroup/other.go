//go:build !unix

// Package procgroup ends a child process together with all that it has started.
package procgroup

import "syscall"

// Own is nil, since this system has no process groups.
var Own *syscall.SysProcAttr

// Kill does nothing here: the child is ended by its caller, and not any process that it has started.
func Kill(int) {}
