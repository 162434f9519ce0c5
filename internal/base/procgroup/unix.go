//go:build unix

// Package procgroup ends a child process together with all that it has started.
package procgroup

import (
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// Own puts a child in a process group of its own, which holds all that it starts in turn.
var Own = &syscall.SysProcAttr{Setpgid: true}

var (
	mutex    sync.Mutex
	groups   = map[int]bool{} // those from Start that have not been killed
	relaying sync.Once
)

// Start starts a child in its own group, which Ctrl-Z stops along with this process. The caller must Kill it.
func Start(child *exec.Cmd) error {
	relaying.Do(relayStops)
	mutex.Lock()
	defer mutex.Unlock()
	child.SysProcAttr = Own
	if err := child.Start(); err != nil {
		return err
	}
	groups[child.Process.Pid] = true
	return nil
}

// Kill ends every process in the group that the given one leads.
func Kill(pid int) {
	mutex.Lock()
	defer mutex.Unlock()
	delete(groups, pid)
	_ = syscall.Kill(-pid, syscall.SIGKILL)
}

// relayStops passes Ctrl-Z and "fg" on to the groups, since a terminal signals only this process's own.
// It lasts as long as the process: Go cannot give SIGTSTP its default action back.
func relayStops() {
	group, _ := syscall.Getpgid(0)
	if session, _ := unix.Getsid(0); session == group {
		return // no shell could resume this process, so the system ignores Ctrl-Z
	}
	stops, resumptions := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(stops, syscall.SIGTSTP)
	go func() {
		for range stops {
			mutex.Lock()
			signalGroups(syscall.SIGSTOP)
			signal.Notify(resumptions, syscall.SIGCONT)
			_ = syscall.Kill(os.Getpid(), syscall.SIGSTOP)
			<-resumptions
			signal.Stop(resumptions)
			signalGroups(syscall.SIGCONT)
			mutex.Unlock()
		}
	}()
}

func signalGroups(s syscall.Signal) {
	for pid := range groups {
		_ = syscall.Kill(-pid, s) // it may have just ended
	}
}
