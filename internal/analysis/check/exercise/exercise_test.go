//go:build unix

package exercise

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"lifelab.example/life/internal/analysis/check"
	"lifelab.example/life/internal/engine/oracle"
)

// An edit is pairs of old and new text, which turn a program in testdata into another student's.
type edit []string

var cMistakes = map[check.Cause]edit{
	check.InPlace:      {"next[r][c] = n", "next[r][c] = now[r][c] = n"},
	check.Wraps:        {"if (r < 0 || r >= N || c < 0 || c >= N) return 0;", "r = (r + N) % N, c = (c + N) % N;"},
	check.RowWraps:     {"r < 0 || r >= N || c < 0 || c >= N", "r * N + c < 0 || r * N + c >= N * N", "return now[r][c]", "return ((int *)now)[r * N + c]"},
	check.CountsItself: {"n = -now[r][c]", "n = 0"},
	check.FrozenEdges:  {"int r = 0; r < N; r++)\n        for (int c = 0; c < N;", "int r = 1; r < N - 1; r++)\n        for (int c = 1; c < N - 1;"},
	check.OtherRule:    {"n == 3 ||", "n == 3 || n == 6 ||"},
	check.Transposed:   {"next[r][c] = n", "next[c][r] = n"},
	check.Skips:        {"step();", "step(); step();"},
}

var pythonMistakes = map[check.Cause]edit{
	check.InPlace:      {"[row[:] for row in grid]", "grid[:]"},
	check.Wraps:        {"0 <= r < SIZE and 0 <= c < SIZE", "r < SIZE and c < SIZE"},
	check.RowWraps:     {"0 <= r < SIZE and 0 <= c < SIZE and grid[r][c]", "0 <= r * SIZE + c < SIZE * SIZE and grid[r + c // SIZE][c % SIZE]"},
	check.CountsItself: {" if i or j", ""},
	check.FrozenEdges:  {"r in range(SIZE):", "r in range(1, SIZE - 1):", "c in range(SIZE):", "c in range(1, SIZE - 1):"},
	check.OtherRule:    {"n == 2 and", "n >= 2 and"},
	check.Transposed:   {"new[r][c] =", "new[c][r] ="},
	check.Skips:        {"grid = step(grid)", "grid = step(step(grid))"},
}

// build writes a program with an edit, and returns the command that runs it.
func build(t *testing.T, file string, e edit) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", file))
	if err != nil {
		t.Fatal(err)
	}
	text := string(source)
	for pair := range slices.Chunk(e, 2) {
		if !strings.Contains(text, pair[0]) {
			t.Fatalf("%s has no %q", file, pair[0])
		}
		text = strings.ReplaceAll(text, pair[0], pair[1])
	}
	folder := t.TempDir()
	path := filepath.Join(folder, file)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	language := map[string]struct{ tool, compile, run string }{
		".c":    {"cc", "cc -w -o student " + file, "./student"},
		".py":   {"python3", "", "python3 -S " + file},
		".js":   {"node", "", "node " + file},
		".java": {"javac", "javac " + file, "java Seeded"},
	}[filepath.Ext(file)]
	if _, err := exec.LookPath(language.tool); err != nil {
		t.Skip(err)
	}
	enter := "cd '" + folder + "' && "
	if language.compile != "" {
		if output, err := exec.Command("sh", "-c", enter+language.compile).CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, output)
		}
	}
	return enter + language.run
}

func exerciseOf(file string) Exercise {
	return All[slices.IndexFunc(All, func(e Exercise) bool { return strings.HasPrefix(strings.ToLower(file), e.Name) })]
}

// try runs a trial, with enough patience for the busiest machine unless it is given another.
func try(t *testing.T, trial Trial) []Result {
	t.Helper()
	if trial.Patience == 0 {
		trial.Patience = time.Minute
	}
	results, err := trial.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// wantCause wants every result right if the cause is "", and otherwise some wrong with that cause and the others right.
func wantCause(t *testing.T, results []Result, cause check.Cause) {
	t.Helper()
	wrong := 0
	for _, r := range results {
		if r.Outcome == check.Wrong && r.Cause == cause {
			wrong++
		} else if r.Outcome != check.Right {
			t.Errorf("%s is %s: %s", r.Name, r.Outcome, r.Sentence)
		}
	}
	if cause != "" && wrong == 0 {
		t.Errorf("no case shows %s", cause)
	}
}

// saved runs a program through pipes, as a student does to save its output, and judges that with no size given.
func saved(t *testing.T, command string, e Exercise) Result {
	t.Helper()
	input := "12\n"
	if e.Name == "classic" {
		input = "23\n20 20\n20 21\n20 22\n21 20\n21 22\n22 21\n0 3\n0 4\n0 5\n1 3\n9 0\n10 0\n11 0\n10 1\n10 29\n11 29\n12 29\n11 28\n29 4\n29 5\n29 6\n28 6\n28 7\n5\n"
	}
	program := exec.Command("sh", "-c", command)
	program.Stdin = strings.NewReader(input + "\n\n\n\n\n\n\n\nNo\n")
	program.Env = append(os.Environ(), "TERM=xterm")
	output, _ := program.Output() // it may object to the spare lines
	result, err := check.Judge(t.Context(), strings.NewReader(string(output)), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return Result{Case{Name: "its saved output"}, result}
}

func TestStudentsProgramsAreJudgedRightlyBothWays(t *testing.T) {
	for file, mistakes := range map[string]map[check.Cause]edit{"classic.c": cMistakes, "seeded.c": cMistakes, "classic.py": pythonMistakes, "seeded.py": pythonMistakes} {
		for _, cause := range []check.Cause{"", check.InPlace, check.Wraps, check.RowWraps, check.CountsItself, check.FrozenEdges, check.OtherRule, check.Transposed, check.Skips} {
			t.Run(file+"/"+string(cause), func(t *testing.T) {
				t.Parallel()
				command := build(t, file, mistakes[cause])
				wantCause(t, try(t, Trial{Command: command, Exercise: exerciseOf(file)}), cause)
				wantCause(t, []Result{saved(t, command, exerciseOf(file))}, cause)
			})
		}
	}
}

func TestProgramsWithOtherHabits(t *testing.T) {
	const pause = `input("Press enter to continue: ")`
	for _, c := range []struct {
		name, file string
		edit       edit
		cause      check.Cause
	}{
		{"wants y to go on", "Seeded.java", nil, ""},
		{"wants y, and is wrong", "Seeded.java", edit{"= new int[N][N];\n        for (int r", "= grid;\n        for (int r"}, check.InPlace},
		{"loses what it has read ahead", "seeded.py", edit{"import random", "import os, random, select, time", "seen = []",
			"seen = []\ntime.sleep(0.05)\nwhile select.select([0], [], [], 0)[0]:\n    if not os.read(0, 99):\n        raise EOFError"}, ""},
		{"loses early lines", "classic.js", nil, ""},
		{"reads x and y", "classic.c", edit{"&r, &c", "&c, &r"}, check.Transposed},
		{"steps before it prints", "classic.c", edit{"            step();\n", "", "fflush(stdout);", "step(); fflush(stdout);"}, check.Skips},
		{"wants a letter for a key", "classic.c", edit{"getchar();", `scanf(" %c", again);`}, ""},
		{"calls pause", "classic.c", edit{"getchar();", `system("pause");`}, ""},
		{"asks again for ever", "classic.c", edit{`scanf("%9s", again) == 1 && strcmp(again, "Yes") == 0`, "1"}, ""},
		{"leaves out every empty row", "classic.py", edit{"for row in grid).rstrip()", "for row in grid if any(row))"}, ""},
		{"has no titles", "classic.py", edit{`print(f"The {g + 1}-generation")`, "", "for row in grid).rstrip()", "for row in grid)"}, ""},
		{"never pauses or ends", "seeded.c", edit{"g < 6", "1", "while (getchar() != '\\n') {}", ""}, ""},
		{"spins at the end of the input", "seeded.c", edit{"g < 6", "1"}, ""},
		{"sleeps", "seeded.py", edit{"import random", "import random, time", pause, "time.sleep(0.2)"}, ""},
		{"reads all its input first", "seeded.py", edit{"import random", "import random, sys", `input("Please enter the random seed: ")`, "sys.stdin.read().split()[0]", pause, ""}, ""},
		{"reads raw keys", "seeded.py", edit{"import random", "import os, random, termios, tty",
			pause, "was = termios.tcgetattr(0); tty.setraw(0); os.read(0, 1); termios.tcsetattr(0, termios.TCSADRAIN, was)"}, ""},
		{"ends early, and then fails", "seeded.py", edit{"< 0.3", "< 0.03", `show("Game over. The last board was:", grid)`, "exit(3)"}, ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Parallel()
			results := try(t, Trial{Command: build(t, c.file, c.edit), Exercise: exerciseOf(c.file)})
			wantCause(t, results, c.cause)
		})
	}
}

func TestProgramsThatDoNotFinishAreUnreadable(t *testing.T) {
	for command, want := range map[string]string{
		"sleep 600":                            "hung",
		"while :; do echo Seed?; read s; done": "Before it had printed a board",
		"yes":                                  "printed without end",
		"yes '. # . . #'":                      "printed without end",
		"kill -SEGV $$":                        "segmentation fault",
		"./no-such-program":                    "not found",
		"echo Welcome":                         "No boards",
		`printf 'Error: \033[2J' >&2; exit 3`:  `exit status 3 ("Error: \x1b[2J")`,
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			trial := Trial{Command: command, Exercise: All[0]}
			if strings.HasPrefix(command, "sleep") || strings.HasPrefix(command, "while") {
				trial.Patience = time.Second
			}
			results := try(t, trial)
			if len(results) != len(classicStarts) || slices.ContainsFunc(results, func(r Result) bool { return r.Outcome != check.Unreadable }) {
				t.Errorf("%+v", results)
			}
			if r := results[0]; !strings.Contains(r.Sentence, want) || r.Outcome != check.Unreadable {
				t.Errorf("it is %s: %s", r.Outcome, r.Sentence)
			}
		})
	}
}

func TestACrashAtTheEdgesSpoilsOnlyThoseCases(t *testing.T) {
	command := build(t, "classic.py", edit{"return 0 <= r < SIZE and 0 <= c < SIZE and", "return 0 <= r < SIZE and 0 <= c < SIZE and (c < 29 or not grid[r][c] or grid[r][c + 1]) and"})
	results := try(t, Trial{Command: command, Exercise: All[0]})
	if results[0].Outcome != check.Right || results[3].Outcome != check.Unreadable || !strings.Contains(results[3].Sentence, "IndexError") {
		t.Errorf("%+v", results)
	}
}

func TestWhatIsAmissBesidesTheStepsIsSaid(t *testing.T) {
	for want, e := range map[string]edit{
		"shifted one row up and one column left": {"now[r][c] = 1", "if (r && c) now[r - 1][c - 1] = 1"},
		"only 2 of the 5 generations":            {"step();", "step(); static int n; if (++n == 2) return 0;"},
	} {
		if r := try(t, Trial{Command: build(t, "classic.c", e), Exercise: All[0]})[0]; !strings.Contains(r.Sentence, want) {
			t.Errorf("it is %s: %s\nwant %q", r.Outcome, r.Sentence, want)
		}
	}
}

func TestAProgramMayRunInTheBackground(t *testing.T) {
	if _, err := exec.LookPath("timeout"); err != nil {
		t.Skip(err)
	}
	command := strings.Replace(build(t, "classic.c", nil), "./student", "timeout 600 ./student; :", 1)
	wantCause(t, try(t, Trial{Command: command, Exercise: All[0]}), "")
}

func TestAProgramIsStoppedWithItsChildren(t *testing.T) {
	children := map[string]bool{"sleep 600 > PIPE & wait": false, "sleep 600 > PIPE; :": true}
	if runtime.GOOS == "linux" {
		children["timeout 600 sleep 600 > PIPE & wait"] = true             // in a group of its own
		children["setsid sleep 600 > PIPE & wait"] = true                  // in a session of its own
		children["(setsid sh -c 'sleep 600 3> PIPE' &); sleep 600"] = true // and with no parent
	}
	for child, interrupted := range children {
		// The child holds a pipe open, which therefore ends when the child does.
		pipe := filepath.Join(t.TempDir(), "pipe")
		if err := exec.Command("mkfifo", pipe).Run(); err != nil {
			t.Skip(err)
		}
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		closed := make(chan error)
		go func() {
			held, err := os.Open(pipe)
			if interrupted {
				cancel()
			}
			if err == nil {
				_, err = held.Read(make([]byte, 1))
			}
			closed <- err
		}()
		patience := map[bool]time.Duration{false: 2 * time.Second, true: time.Minute}[interrupted]
		_, err := Trial{Command: "trap '' HUP TERM; " + strings.Replace(child, "PIPE", `"`+pipe+`"`, 1), Exercise: All[1], Patience: patience}.Run(ctx)
		if errors.Is(err, context.Canceled) != interrupted {
			t.Errorf("interrupted: %v; error: %v", interrupted, err)
		}
		select {
		case err := <-closed:
			if !errors.Is(err, io.EOF) {
				t.Error(err)
			}
		case <-time.After(time.Minute):
			t.Errorf("%s: the child is still running", child)
		}
	}
}

func TestTheClassicCasesTryEveryCountAndNeverSettle(t *testing.T) {
	var tried [2][9]bool
	for _, c := range classicCases(30, 30) {
		b := oracle.Board{Cells: c.given}
		for range c.boards - 1 {
			next := b.Step(func(look func(dx, dy int) uint8) uint8 {
				count := 0
				for _, offset := range oracle.Moore {
					count += int(look(offset[0], offset[1]))
				}
				tried[look(0, 0)][count] = true
				return oracle.Life(look)
			})
			if cells := slices.Concat(next.Cells...); !slices.Contains(cells, 1) || slices.Equal(cells, slices.Concat(b.Cells...)) {
				t.Errorf("%s dies or stands still", c.Name)
			}
			b = next
		}
	}
	if slices.Contains(tried[0][:], false) || slices.Contains(tried[1][:], false) {
		t.Errorf("the counts that are tried, for dead and live cells: %v", tried)
	}
}
