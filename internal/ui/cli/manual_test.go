package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
)

// manual returns the text of the README and of each page under docs, by its path.
func manual(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../../docs/*.md")
	pages := map[string]string{}
	for _, path := range append(paths, "../../../README.md") {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		pages[path] = string(text)
	}
	return pages
}

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	shellBlock   = regexp.MustCompile("(?s)```sh\n(.*?)```")
	timing       = regexp.MustCompile(`\b\d+(\.\d+)? s\b`)
	link         = regexp.MustCompile(`\]\(([^):]+)\)`)
)

// outputPattern matches an example's output with any times in it. A line of "…" stands for any lines.
func outputPattern(shown string) *regexp.Regexp {
	parts := strings.Split("\n"+timing.ReplaceAllString(shown, "T"), "\n…")
	for i, part := range parts {
		parts[i] = regexp.QuoteMeta(part)
	}
	return regexp.MustCompile(`(?s)^` + strings.Join(parts, `(\n.*)?`) + `$`)
}

// Each page's console examples are run in order, in a folder of their own.
func TestTheManualsExamples(t *testing.T) {
	if _, err := exec.LookPath("sh"); err != nil {
		t.Skip("the examples need a shell")
	}
	for path, page := range manual(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			folder := t.TempDir()
			for _, block := range consoleBlock.FindAllStringSubmatch(page, -1) {
				for _, example := range strings.Split("\n"+strings.TrimRight(block[1], "\n"), "\n$ ")[1:] {
					line, shown, _ := strings.Cut(example, "\n")
					command := exec.Command("sh", "-c", line)
					command.Dir = folder
					output, err := command.CombinedOutput()
					got := "\n" + timing.ReplaceAllString(strings.TrimRight(string(output), "\n"), "T")
					if !outputPattern(strings.TrimRight(shown, "\n")).MatchString(got) || err != nil && !strings.HasPrefix(shown, "life: ") {
						t.Errorf("$ %s\nthe manual shows:\n%s\nit printed (%v):\n%s", line, shown, err, output)
					}
				}
			}
		})
	}
}

// Examples that take long, or never end, must at least have commands and flags that exist.
func TestTheManualsOtherCommandsAreWellFormed(t *testing.T) {
	for path, page := range manual(t) {
		for _, block := range shellBlock.FindAllStringSubmatch(page, -1) {
			for line := range strings.Lines(block[1]) {
				line, _, _ = strings.Cut(line, " #")
				if words := strings.Fields(line); len(words) > 1 && words[0] == "life" && words[1] != "completion" {
					command, args, err := rootCommand(&app{}).Find(words[1:])
					if err == nil {
						err = command.ParseFlags(args)
					}
					if err != nil {
						t.Errorf("%s: %s: %v", path, line, err)
					}
				}
			}
		}
	}
}

func TestTheManualsLinks(t *testing.T) {
	for path, page := range manual(t) {
		for _, m := range link.FindAllStringSubmatch(page, -1) {
			file, heading, _ := strings.Cut(m[1], "#")
			target := filepath.Join(filepath.Dir(path), file)
			if file == "" {
				target = path
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", path, err)
			}
			text, _ := os.ReadFile(target) // a folder has none
			headingLine := regexp.MustCompile(`(?im)^#+ \W*` + strings.ReplaceAll(heading, "-", `\W+`) + `\W*$`)
			if heading != "" && !headingLine.Match(text) {
				t.Errorf("%s: %s has no heading %s", path, file, heading)
			}
		}
	}
}

// cmd.exe removes a ^ from a command line, which would silently turn 2^30 into 230.
func TestNoExampleHasACaret(t *testing.T) {
	power := regexp.MustCompile(`.*\d\^\d.*`)
	_, err := notation.Count("many")
	texts := []string{err.Error()}
	for commands := []*cobra.Command{rootCommand(&app{})}; len(commands) > 0; {
		texts = append(texts, commands[0].Long, commands[0].UsageString())
		commands = append(commands[1:], commands[0].Commands()...)
	}
	for _, page := range manual(t) {
		texts = append(texts, regexp.MustCompile("(?m)(^(\\$ )?|`)life [^`\n]*").FindAllString(page, -1)...)
	}
	for _, text := range texts {
		if line := power.FindString(text); line != "" {
			t.Errorf("write ** or an exponent in: %s", line)
		}
	}
}
