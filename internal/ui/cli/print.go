package cli

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/agnivade/levenshtein"
	"github.com/charmbracelet/x/ansi"
	"golang.org/x/term"

	"lifelab.example/life/internal/base/notation"
)

// note prints a line on standard error, in place of the progress bar if that is shown.
func (a *app) note(format string, args ...any) {
	line := notation.Printable(fmt.Sprintf(format, args...))
	if a.hasBar.Load() {
		line = wipeLine + line
	}
	fmt.Fprintln(a.errOut, line)
}

func (a *app) warn(format string, args ...any) { a.note("life: warning: "+format, args...) }

// printTable prints lines, with their tabs lined up in columns.
func printTable(w io.Writer, lines []string) error {
	buffered := bufio.NewWriter(w) // it keeps the first error for Flush
	columns := tabwriter.NewWriter(buffered, 0, 0, 2, ' ', 0)
	fmt.Fprintln(columns, notation.Printable(strings.Join(lines, "\n")))
	return cmp.Or(columns.Flush(), buffered.Flush())
}

// printJSON prints an object on one line, with an escape for each character that could act on a terminal.
func (a *app) printJSON(object any) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(object); err != nil {
		return err
	}
	// The encoder leaves some control characters as they are.
	var safe strings.Builder
	for _, r := range line.String() {
		if notation.Printable(string(r)) == string(r) {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, `\u%04x`, r)
		}
	}
	_, err := io.WriteString(a.out, safe.String())
	return err
}

// terminalWidth returns the width of a stream that is a terminal, or else 0.
func terminalWidth(stream any) int {
	f, ok := stream.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) {
		return 0
	}
	width, _, _ := term.GetSize(int(f.Fd())) // 0 if it is not known
	return cmp.Or(width, 80)
}

// terminalHeight returns the rows of a stream that is a terminal.
func terminalHeight(stream any) int {
	_, height, _ := term.GetSize(int(stream.(*os.File).Fd())) // 0 if it is not known
	return cmp.Or(height, 24)
}

// wrapped breaks a sentence into lines that fit any terminal.
func wrapped(sentence string) string {
	const hyphen, unbreakable = "-", "\u2011" // so that a flag or a rule stays in one piece
	lines := ansi.Wordwrap(strings.ReplaceAll(sentence, hyphen, unbreakable), 79, "")
	return strings.ReplaceAll(lines, unbreakable, hyphen)
}

// nearest returns up to three names that a mistyped one may have been meant for, best first.
func nearest(typed string, names []string) []string {
	typed = strings.ToLower(typed)
	distance := func(name string) int {
		name = strings.ToLower(name)
		if len(typed) >= 3 && strings.Contains(name, typed) {
			return 1
		} else if !strings.HasPrefix(typed, name[:1]) { // the first letter is seldom the wrong one
			return 1 + levenshtein.ComputeDistance(typed, name)
		}
		return levenshtein.ComputeDistance(typed, name)
	}
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return distance(name) > max(2, len(typed)/3) })
	slices.SortStableFunc(names, func(a, b string) int { return distance(a) - distance(b) })
	return names[:min(len(names), 3)]
}

// didYouMean returns the nearest names as a question to put after an error, or "" if none is near.
func didYouMean(typed string, names []string) string {
	if near := nearest(typed, names); len(near) > 0 {
		return " (did you mean " + strings.Join(near, " or ") + "?)"
	}
	return ""
}
