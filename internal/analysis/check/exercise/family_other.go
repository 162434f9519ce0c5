//go:build unix && !linux

package exercise

import (
	"fmt"
	"os"
	"os/exec"
	"strings"

	"golang.org/x/sys/unix"
)

// listProcesses returns the processes that ps shows.
func listProcesses() (all []processInfo) {
	list, _ := exec.Command("ps", "-A", "-o", "pid=", "-o", "ppid=", "-o", "state=").Output() // without it, only the program's own group is stopped
	for line := range strings.Lines(string(list)) {
		var p processInfo
		if _, err := fmt.Sscan(line, &p.id, &p.parent, &p.state); err == nil {
			p.session, _ = unix.Getsid(p.id) // it may have just ended
			all = append(all, p)
		}
	}
	return all
}

// usesTerminal would report whether a process has a terminal for its input or its output, which only Linux shows.
func usesTerminal(int, os.FileInfo) bool { return false }
