package compat

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestFlags(t *testing.T) {
	forEachRelease(t, func(t *testing.T, release string) {
		checkListing(t, filepath.Join(release, "flags.txt"), listCommand(t, "life"))
	})
}

var (
	flagLine    = regexp.MustCompile(`^ +(?:(-\w), )?(--[\w-]+)( \S+)?  `)
	defaultNote = regexp.MustCompile(`\(default:? (.*)\)$`)
)

// listCommand reads a command's help, and lists its aliases, its flags and the commands under it.
func listCommand(t *testing.T, command string) []string {
	listing := []string{command}
	args := strings.Fields(command + " --help")[1:]
	heading := ""
	for _, line := range linesOf(outputOf(t, "", args...)) {
		switch {
		case !strings.HasPrefix(line, " "):
			heading = line
		case strings.HasSuffix(heading, "Commands:"):
			listing = append(listing, listCommand(t, command+" "+strings.Fields(line)[0])...)
		case heading == "Aliases:":
			for alias := range strings.SplitSeq(strings.TrimSpace(line), ", ") {
				listing = append(listing, command+": is also "+alias)
			}
		case strings.HasSuffix(heading, "Flags:"):
			listing = append(listing, listFlag(command, line)...)
		}
	}
	return listing
}

func listFlag(command, line string) []string {
	match := flagLine.FindStringSubmatch(line)
	if match == nil {
		return nil
	}
	shorthand, name, value := match[1], command+" "+match[2], match[3]
	listing := []string{name + ": takes a value"}
	if value == "" {
		listing = []string{name + ": is a switch"}
	}
	if shorthand != "" {
		listing = append(listing, name+": is also "+shorthand)
	}
	if note := defaultNote.FindStringSubmatch(line); note != nil {
		listing = append(listing, name+": defaults to "+note[1])
	}
	return listing
}
