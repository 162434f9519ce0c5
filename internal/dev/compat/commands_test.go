package compat

import (
	"encoding/csv"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// TestCommands plays the transcripts of command lines. Their steps are:
//
//	life ARGS        run the program
//	exit ARGS        run it, and heed only its exit status
//	cluster ARGS     run it as a coordinator, with one worker
//	interrupt ARGS   run a census, whose last argument is its database, and stop it part way
//	input TEXT       give the next run this standard input
//	varying KEYS     from here on, heed only the types of these JSON keys
//	write FILE TEXT  make a file
//	show FILE        read a file that the program wrote
//	keep FILE        go on with the release's copy of this file; see keep
func TestCommands(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		playTranscripts(t, release, "commands", func(t *testing.T) player {
			sh := &shell{t: t, release: release, dir: t.TempDir()}
			return sh.play
		})
	})
}

// A shell runs the steps of one transcript, in a folder of its own.
type shell struct {
	t            *testing.T
	release, dir string
	input        string
	varying      []string
}

// A result is what a step gave. A transcript has each line of the text after a "|".
type result struct {
	facts facts
	text  []string
}

func (sh *shell) play(s step) []string {
	words := s.words()
	today := sh.take(words[0], words[1:])
	today.facts.splitLists()
	for _, fault := range today.lacking(sh.t, s.recorded) {
		sh.t.Errorf("%s: %s", s.line, fault)
	}
	return append(today.facts.changesFrom(nil), today.text...)
}

func (sh *shell) take(verb string, args []string) result {
	switch verb {
	case "life":
		return sh.resultOf(sh.start(args))
	case "exit":
		return result{facts: facts{"exit": number(sh.start(args).wait())}}
	case "cluster":
		return sh.runCluster(args)
	case "interrupt":
		sh.interrupt(args)
	case "input":
		sh.input = args[0]
	case "varying":
		sh.varying = args
	case "write":
		writeFile(sh.t, filepath.Join(sh.dir, args[0]), args[1])
	case "show":
		return sh.parse(readFile(sh.t, filepath.Join(sh.dir, args[0])), filepath.Ext(args[0]))
	case "keep":
		sh.keep(args[0])
	default:
		sh.t.Fatalf("there is no step %q", verb)
	}
	return result{}
}

func (sh *shell) start(args []string) *process {
	p := start(sh.t, sh.dir, sh.input, args...)
	sh.input = ""
	return p
}

// resumeNote shows that an experiment went on from its database, and did not start again.
var resumeNote = regexp.MustCompile(`holds \d+ \w+; \d+ are left`)

func (sh *shell) resultOf(p *process) result {
	status := p.wait()
	if status != 0 {
		sh.t.Logf("%v: %s", p.Args[1:], &p.stderr)
	}
	format := ".txt"
	if slices.Contains(p.Args, "--json") {
		format = ".json"
	}
	r := sh.parse(p.stdout.String(), format)
	r.facts["exit"] = number(status)
	if note := resumeNote.FindString(p.stderr.String()); note != "" {
		r.facts["resumed"] = note
	}
	return r
}

// varyingText matches times, and the line of a summary that names the engine.
var varyingText = regexp.MustCompile(`(?m)\b\d[\d.]* ?(s|ms|µs)\b|^(engine|time) .*`)

func (sh *shell) parse(content, extension string) result {
	r := result{facts: facts{}}
	switch {
	case content == "":
	case extension == ".json":
		r.facts.addObject(sh.t, "", content, sh.varying)
	case extension == ".csv":
		// A column keeps its name and its place. New ones may follow.
		rows, err := csv.NewReader(strings.NewReader(content)).ReadAll()
		check(sh.t, err)
		for column := range rows[0] {
			var cells []any
			for _, row := range rows {
				cells = append(cells, rounded(row[column]))
			}
			r.facts[fmt.Sprintf("column[%02d]", column)] = cells
		}
	default:
		for _, line := range linesOf(varyingText.ReplaceAllString(content, "<varies>")) {
			r.text = append(r.text, strings.TrimRight("| "+line, " "))
		}
	}
	return r
}

// lacking describes what is recorded and no longer given. New lines may come between those of a text.
func (r result) lacking(t *testing.T, recorded []string) []string {
	wanted, rest := facts{}, r.text
	for _, line := range recorded {
		if line[0] != '|' {
			wanted.apply(t, []string{line})
			continue
		}
		at := slices.Index(rest, line)
		if at < 0 {
			return []string{fmt.Sprintf("the line\n%s\nis missing from\n%s", line, strings.Join(r.text, "\n"))}
		}
		rest = rest[at+1:]
	}
	return r.facts.lacking(wanted)
}

var someSoups = regexp.MustCompile(`"soups": ?[1-9]`)

func (sh *shell) interrupt(args []string) {
	if runtime.GOOS == "windows" {
		return // it cannot send Ctrl-C, and the next steps use the release's database anyway
	}
	p := sh.start(args)
	waitFor(sh.t, "a first batch", func() bool {
		return someSoups.MatchString(outputOf(sh.t, sh.dir, "report", "--json", args[len(args)-1]))
	})
	check(sh.t, p.Process.Signal(os.Interrupt))
	if status := p.wait(); status != 130 {
		sh.t.Errorf("after Ctrl-C the exit status is %d; it was 130", status)
	}
}
