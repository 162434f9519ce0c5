package compat

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
)

// A process is one run of the program. It ends with its test at the latest.
type process struct {
	*exec.Cmd
	stdout, stderr output
}

// An output may be read while its process writes it.
type output struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (o *output) Write(p []byte) (int, error) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.text.String()
}

// await returns the first match of a regular expression, once there is one.
func (o *output) await(t *testing.T, expression string) string {
	t.Helper()
	wanted := regexp.MustCompile(expression)
	waitFor(t, expression, func() bool { return wanted.MatchString(o.String()) })
	return strings.TrimSpace(wanted.FindString(o.String()))
}

func start(t *testing.T, dir, input string, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*patience)
	p := &process{Cmd: exec.CommandContext(ctx, program, args...)}
	p.Dir = dir
	p.Env = slices.DeleteFunc(os.Environ(), func(setting string) bool {
		return strings.HasPrefix(setting, "LIFE_") || strings.HasPrefix(setting, "NATS_")
	})
	p.Env = append(p.Env, "LIFE_RULES=") // no installed rules
	p.Stdin, p.Stdout, p.Stderr = strings.NewReader(input), &p.stdout, &p.stderr
	t.Cleanup(func() {
		cancel()
		p.wait()
	})
	check(t, p.Start())
	return p
}

// wait returns the exit status.
func (p *process) wait() int {
	_ = p.Wait() // the status tells of any failure
	return p.ProcessState.ExitCode()
}

// outputOf returns what a run prints.
func outputOf(t *testing.T, dir string, args ...string) string {
	t.Helper()
	p := start(t, dir, "", args...)
	p.wait()
	return p.stdout.String()
}
