package compat

import (
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// checkListing requires every line of a recorded listing to be in today's.
func checkListing(t *testing.T, path string, today []string) {
	if recording() {
		slices.Sort(today)
		writeFile(t, path, strings.Join(slices.Compact(today), "\n")+"\n")
	}
	for _, line := range linesOf(readFile(t, path)) {
		if !slices.Contains(today, line) {
			t.Errorf("removed or changed: %s", line)
		}
	}
}

// A step is a line of a script, with the lines that a release's transcript has under it.
type step struct {
	line     string
	recorded []string
}

// A player takes a step. It checks the recorded lines or, when recording, returns those to record.
type player func(step) []string

// playTranscripts replays each transcript in a folder of a release, or writes them from the scripts.
func playTranscripts(t *testing.T, release, folder string, newPlayer func(*testing.T) player) {
	source := release
	if recording() {
		source = "scripts"
	}
	for _, path := range glob(t, source, folder, "*.txt") {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			play := newPlayer(t)
			var transcript []string
			for _, s := range readSteps(t, path) {
				transcript = append(transcript, "> "+s.line)
				transcript = append(transcript, play(s)...)
			}
			if recording() {
				writeFile(t, filepath.Join(release, folder, filepath.Base(path)), strings.Join(transcript, "\n")+"\n")
			}
		})
	}
}

// readSteps reads a script or a transcript. Lines that start with # are comments.
func readSteps(t *testing.T, path string) []step {
	var steps []step
	for _, line := range linesOf(readFile(t, path)) {
		switch {
		case line == "" || line[0] == '#':
		case strings.HasPrefix(line, "> "):
			steps = append(steps, step{line: line[2:]})
		default:
			last := &steps[len(steps)-1]
			last.recorded = append(last.recorded, line)
		}
	}
	return steps
}

var wordPattern = regexp.MustCompile(`"(\\.|[^"\\])*"|\S+`)

// words splits a step at its spaces. A word may be quoted as in Go.
func (s step) words() []string {
	words := wordPattern.FindAllString(s.line, -1)
	for i, word := range words {
		if unquoted, err := strconv.Unquote(word); err == nil {
			words[i] = unquoted
		}
	}
	return words
}
