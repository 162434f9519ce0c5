//go:build unix

package sat

import "syscall"

// ownGroup puts a child in a process group of its own, which holds all that it starts in turn.
var ownGroup = &syscall.SysProcAttr{Setpgid: true}

// killGroup ends every process in the group of one that was started with ownGroup.
func killGroup(pid int) { _ = syscall.Kill(-pid, syscall.SIGKILL) }
