package session

import (
	"archive/zip"
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
)

// A ruleFolder holds the rule files that a front end has supplied. It is the first folder of the lab's library.
type ruleFolder struct {
	mutex   sync.Mutex
	files   map[string]string // by their names
	archive *zip.Reader       // of the files, since that is a file system in memory
}

func newRuleFolder() *ruleFolder {
	return &ruleFolder{files: map[string]string{}, archive: &zip.Reader{}}
}

// Open implements [fs.FS].
func (f *ruleFolder) Open(name string) (fs.File, error) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return f.archive.Open(name)
}

func hasRuleExtension(name string) bool {
	return slices.Contains(rulefile.Extensions, strings.ToLower(path.Ext(name)))
}

// startsWithRule reports whether a file's first line that is not a comment is a rule's heading.
func startsWithRule(ctx context.Context, file *bufio.Reader) bool {
	start, _ := file.Peek(file.Size()) // it may be shorter
	for lines := text.NewScanner(ctx, bytes.NewReader(start), budget.Bytes(16*file.Size())); lines.Scan(); {
		if line := bytes.TrimSpace(lines.Line().Text); len(line) > 0 && line[0] != '#' {
			return bytes.HasPrefix(bytes.ToUpper(line), []byte("@RULE"))
		}
	}
	return false
}

// add checks a rule's file, puts it in place of any other for that rule, and returns the rule's name.
func (f *ruleFolder) add(ctx context.Context, fileName string, file io.Reader, maxBytes int64) (string, error) {
	limit := budget.Bytes(maxBytes)
	lines, err := rulefile.ReadLines(text.NewScanner(ctx, file, limit), limit, nil)
	if err != nil {
		return "", fmt.Errorf("%s: %w", fileName, err)
	}
	headings := rulefile.Headings(fileName)
	parsed, err := rulefile.Parse(append(headings, lines...), 1-len(headings))
	if err != nil {
		return "", fmt.Errorf("%s: %w", fileName, err)
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	files := maps.Clone(f.files)
	files[strings.ToLower(parsed.Name)+".rule"] = strings.Join(parsed.Lines, "\n")
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, content := range files {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name})
		if err != nil {
			return "", err
		}
		_, _ = io.WriteString(w, content) // a buffer takes it all
	}
	_ = archive.Close()
	if err := budget.Bytes(maxBytes).Check("the supplied rules", float64(2*packed.Len())); err != nil {
		return "", err
	}
	reader, err := zip.NewReader(bytes.NewReader(packed.Bytes()), int64(packed.Len()))
	if err != nil {
		return "", fmt.Errorf("%s: %q cannot be a rule's name", fileName, parsed.Name)
	}
	f.files, f.archive = files, reader
	return parsed.Name, nil
}
