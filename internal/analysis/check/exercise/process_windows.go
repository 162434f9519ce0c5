package exercise

import (
	"io"
	"os/exec"
	"strconv"
	"syscall"
)

// start runs a command with pipes for its input and output.
func start(line string, _ bool, stdout, stderr io.Writer) (*process, error) {
	command := exec.Command("cmd")
	command.SysProcAttr = &syscall.SysProcAttr{CmdLine: `cmd /S /C "` + line + `"`} // cmd has its own rules for quotes
	command.Stdout, command.Stderr = stdout, stderr
	command.WaitDelay = drain
	input, err := command.StdinPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return nil, err
	}
	p := newProcess(command, input)
	p.drained = p.ended // since Wait reads the output to its end
	return p, nil
}

func (p *process) endInput() { _ = p.input.Close() }

func (p *process) isSuspended() bool { return false }

// kill ends the command and those under it. Once it has ended by itself, its number may be another's.
func (p *process) kill() {
	select {
	case <-p.ended:
	default:
		_ = exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.command.Process.Pid)).Run()
		_ = p.command.Process.Kill() // in case that has failed
	}
}
