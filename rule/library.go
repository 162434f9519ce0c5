package rule

import (
	"fmt"
	"strings"

	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
)

// load returns the law that the file for a name defines, or nil if there is no such file.
func (lib Library) load(name string) (*law.Law, error) {
	file, err := lib.open(name)
	if file == nil {
		return nil, err
	}
	l := file.Law
	if l == nil { // the file gives only colours
		l = builtIn(name)
	}
	if l == nil {
		return nil, fmt.Errorf("%s.rule has neither a @TABLE nor a @TREE", name)
	}
	painted := file.Paint(l)
	if at := strings.LastIndexByte(name, '-'); !painted && at > 0 {
		if shared, _ := lib.open(name[:at] + "-shared"); shared != nil { // no result depends on it
			shared.Paint(l)
		}
	}
	return l, nil
}

// open reads the first file in the library for a name, or returns nil if there is none.
func (lib Library) open(name string) (*rulefile.File, error) {
	fileName, lines, err := rulefile.Find(lib, name)
	if fileName == "" {
		return nil, nil
	}
	var file *rulefile.File
	if err == nil {
		file, err = rulefile.Parse(lines, 1)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fileName, err)
	}
	if !strings.EqualFold(file.Name, name) {
		return nil, fmt.Errorf("%s defines %s; a rule and its file must have the same name", fileName, quote(file.Name))
	}
	return file, nil
}
