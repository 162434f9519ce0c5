package rulefile

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/text"
)

// Extensions are those of a rule's file, best first. The older two are the body of one section.
var Extensions = []string{".rule", ".table", ".tree"}

// Find reads a rule's file from the first folder that has it. The file's name is "" if none has.
// A bare table or tree gets the headings that it lacks, so its first line's number is below 1.
func Find(folders []fs.FS, name string) (fileName string, lines []string, firstNumber int, err error) {
	for _, folder := range folders {
		for _, extension := range Extensions {
			if fileName = findIn(folder, name+extension); fileName == "" {
				continue
			}
			headings := Headings(fileName)
			lines, err = readLines(folder, fileName)
			return fileName, append(headings, lines...), 1 - len(headings), err
		}
	}
	return "", nil, 0, nil
}

// Headings returns the lines that a file lacks if, by its name, it is a bare table or tree.
func Headings(fileName string) []string {
	extension := path.Ext(fileName)
	if !slices.Contains(Extensions[1:], strings.ToLower(extension)) {
		return nil
	}
	return []string{"@RULE " + strings.TrimSuffix(fileName, extension), "@" + strings.ToUpper(extension[1:])}
}

// findIn returns a file's name as the folder has it, or "". It picks from the folder's listing,
// so a name can never lead out of it. Case matters only between files that differ in nothing else.
func findIn(folder fs.FS, wanted string) (name string) {
	hides := func(string) bool { return false }
	if f, ok := folder.(*Filtered); ok { // it is slow to ask about every file
		folder, hides = f.FS, f.Hides
	}
	entries, _ := fs.ReadDir(folder, ".") // a folder that cannot be listed offers no rules
	for _, entry := range entries {
		if !strings.EqualFold(entry.Name(), wanted) || hides(entry.Name()) {
			continue
		}
		if name == "" || entry.Name() == wanted {
			name = entry.Name()
		}
	}
	return name
}

// Filtered is a folder that does not list some of its files.
type Filtered struct {
	fs.FS
	Hides func(fileName string) bool
}

// ReadDir lists the files that are not hidden.
func (f *Filtered) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := fs.ReadDir(f.FS, name)
	return slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return f.Hides(entry.Name()) }), err
}

// Stat looks at a file without opening it, which would wait for a writer if it were a pipe.
func (f *Filtered) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.FS, name) }

func readLines(folder fs.FS, name string) ([]string, error) {
	if info, err := fs.Stat(folder, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	f, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return ReadLines(text.NewScanner(context.Background(), f, maxBytes), maxBytes, nil)
}

// ReadLines is [text.Scanner.RuleLines], within the given memory and the size that a rule file may have.
func ReadLines(in *text.Scanner, memory budget.Bytes, ends func(text.Line) bool) ([]string, error) {
	lines, err := in.RuleLines(min(maxBytes, memory), ends)
	if errors.Is(err, budget.ErrExceeded) && memory >= maxBytes {
		return nil, budget.Fixed(fmt.Sprintf("a rule can take at most %d MiB; leave out its @ICONS and comments, or shorten its table with variables and symmetries", maxBytes>>20))
	}
	return lines, err
}
