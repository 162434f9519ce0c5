//go:build !unix

package sat

import (
	"os"
	"os/exec"
)

// Without process groups, the solver is ended, and not any process that it has started.

func startGroup(child *exec.Cmd) error { return child.Start() }
func killGroup(*os.Process)            {}
func killOwnGroup()                    {}
