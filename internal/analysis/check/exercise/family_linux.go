package exercise

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strconv"
)

// listProcesses returns the processes that /proc shows. One that ends meanwhile may be left out.
func listProcesses() (all []processInfo) {
	entries, _ := os.ReadDir("/proc") // without it, only the program's own group is stopped
	for _, entry := range entries {
		var p processInfo
		var group int
		var err error
		if p.id, err = strconv.Atoi(entry.Name()); err != nil {
			continue
		}
		stat, _ := os.ReadFile("/proc/" + entry.Name() + "/stat")
		afterName := string(stat[bytes.LastIndexByte(stat, ')')+1:])
		if _, err := fmt.Sscan(afterName, &p.state, &p.parent, &group, &p.session); err == nil {
			all = append(all, p)
		}
	}
	return all
}

// usesTerminal reports whether a process has a terminal for its input or its output.
func usesTerminal(id int, terminal os.FileInfo) bool {
	return slices.ContainsFunc([]int{0, 1}, func(stream int) bool {
		file, err := os.Stat(fmt.Sprintf("/proc/%d/fd/%d", id, stream))
		return err == nil && os.SameFile(file, terminal)
	})
}
