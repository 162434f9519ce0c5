package cli

import (
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/nats-io/nats-server/v2/server"
)

func TestMain(m *testing.M) {
	if _, isSet := os.LookupEnv(rulesVariable); !isSet {
		_ = os.Setenv(rulesVariable, "") // so that no test depends on the rules that are installed
	}
	testscript.Main(m, map[string]func(){"life": func() { os.Exit(Main()) }, "life-peak": lifeWithPeak, "nats-server": natsServer})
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

// natsServer is a program of the tests: NATS's own server, with the configuration in a file.
func natsServer() {
	options, err := server.ProcessConfigFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	s, err := server.NewServer(options)
	if err != nil {
		log.Fatal(err)
	}
	s.Start()
	s.WaitForShutdown()
}

// lifeWithPeak is life, and then prints what Linux knows of its process, which includes its peak memory.
func lifeWithPeak() {
	code := Main()
	status, _ := os.ReadFile("/proc/self/status")
	fmt.Fprintf(os.Stderr, "%s", status)
	os.Exit(code)
}
