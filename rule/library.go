package rule

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
)

// load returns the law that the file for a name defines, or nil if there is no such file.
func (lib Library) load(name string) (*law.Law, error) {
	file, err := lib.open(name)
	if file == nil {
		return nil, err
	}
	if file.Law == nil {
		if file.Law = builtIn(name); file.Law == nil {
			return nil, fmt.Errorf("%s.rule has neither a @TABLE nor a @TREE", name)
		}
	}
	l := file.Law
	colors := file.Colors(l.States)
	if at := strings.LastIndexByte(name, '-'); colors == nil && at > 0 {
		if shared, _ := lib.open(name[:at] + "-shared"); shared != nil { // no result depends on it
			colors = shared.Colors(l.States)
		}
	}
	if colors != nil {
		l.Colors = colors
	}
	return l, nil
}

// open reads the first file in the library for a name, or returns nil if there is none.
func (lib Library) open(name string) (*rulefile.File, error) {
	for _, folder := range lib {
		fileName, found := findFile(folder, name+".rule")
		if !found {
			continue
		}
		file, err := readFile(folder, fileName)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", fileName, err)
		}
		if !strings.EqualFold(file.Name, name) {
			return nil, fmt.Errorf("%s defines %s; a rule and its file must have the same name", fileName, quote(file.Name))
		}
		return file, nil
	}
	return nil, nil
}

// findFile picks from the folder's own listing, so a name can never lead out of
// it. Case matters only between files that differ in nothing else.
func findFile(folder fs.FS, wanted string) (name string, found bool) {
	entries, _ := fs.ReadDir(folder, ".") // a folder that cannot be listed offers no rules
	for _, entry := range entries {
		if entry.Name() == wanted {
			return wanted, true
		}
		if !found && strings.EqualFold(entry.Name(), wanted) {
			name, found = entry.Name(), true
		}
	}
	return name, found
}

func readFile(folder fs.FS, name string) (*rulefile.File, error) {
	if info, err := fs.Stat(folder, name); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is not an ordinary file")
	}
	f, err := folder.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	lines, err := text.NewScanner(context.Background(), f, rulefile.MaxBytes).Rest(rulefile.MaxBytes)
	if err != nil {
		return nil, err
	}
	return rulefile.Parse(lines, 1)
}
