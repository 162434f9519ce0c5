package cli

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"lifelab.example/life/internal/backend/cluster"
)

func TestMain(m *testing.M) {
	if _, isSet := os.LookupEnv(rulesVariable); !isSet {
		_ = os.Setenv(rulesVariable, "") // so that no test depends on the rules that are installed
	}
	testscript.Main(m, map[string]func(){"life": func() { os.Exit(Main()) }, "nats-server": natsServer})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata",
		Setup:         func(env *testscript.Env) error { env.Setenv(rulesVariable, ""); return nil },
		UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"status": status},
	})
}

// status is "status N COMMAND...", which wants the command to exit with N.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		exit, ok := errors.AsType[*exec.ExitError](err)
		if !ok {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", got, args[0])
	}
}

// natsServer is a program of the tests: a server that outlives its coordinators.
func natsServer() {
	if _, err := cluster.Listen(os.Args[1], cluster.Access{}); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	time.Sleep(time.Hour)
}
