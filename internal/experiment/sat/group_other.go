//go:build !unix

package sat

import "syscall"

// Without process groups, the solver is ended, and not any process that it has started.
var ownGroup *syscall.SysProcAttr

func killGroup(int) {}
