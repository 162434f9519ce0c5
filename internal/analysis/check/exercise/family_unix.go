//go:build unix

package exercise

import (
	"slices"
	"strings"
	"syscall"

	"lifelab.example/life/internal/base/procgroup"
)

// A processInfo is a line of the system's list of processes.
type processInfo struct {
	id, parent, session int
	state               string // it starts with T if the process is suspended
}

// family returns the program and all that it has started: those in its session, those on its terminal, and their descendants.
func (p *process) family() (family []processInfo) {
	children := map[int][]processInfo{}
	for _, other := range listProcesses() {
		if other.session == p.command.Process.Pid || usesTerminal(other.id, p.terminal) {
			family = append(family, other)
		} else {
			children[other.parent] = append(children[other.parent], other)
		}
	}
	for i := 0; i < len(family); i++ {
		family = append(family, children[family[i].id]...)
	}
	return family
}

// isSuspended reports whether the system has suspended a part of the program, as it does one that reads the terminal from the background.
func (p *process) isSuspended() bool {
	return slices.ContainsFunc(p.family(), func(member processInfo) bool { return strings.HasPrefix(member.state, "T") })
}

// kill ends the program's family. Each is suspended first, so that none starts a child which is then missed.
func (p *process) kill() {
	const maxRounds = 20 // for one that cannot be suspended, and keeps starting others
	found := map[int]bool{}
	for range maxRounds {
		before := len(found)
		for _, member := range p.family() {
			found[member.id] = true
			_ = syscall.Kill(member.id, syscall.SIGSTOP) // it may have just ended
		}
		if len(found) == before {
			break
		}
	}
	for id := range found {
		_ = syscall.Kill(id, syscall.SIGKILL) // as above
	}
	procgroup.Kill(p.command.Process.Pid)
}
