package pattern

import (
	"archive/zip"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

const (
	zipSignature      = "PK\x03\x04"
	emptyZipSignature = "PK\x05\x06"
)

// splitArchivePath splits a path that leads through a file into that file and the rest.
func splitArchivePath(whole string) (onDisk, member string) {
	for onDisk = whole; onDisk != filepath.Dir(onDisk); onDisk = filepath.Dir(onDisk) {
		if info, err := os.Stat(onDisk); err == nil && !info.IsDir() {
			return onDisk, member
		} else if err == nil {
			break
		}
		member = path.Join(filepath.Base(onDisk), member)
	}
	return whole, ""
}

// readArchive reads the named member of a zip archive, or else its only pattern.
func (l Loader) readArchive(ctx context.Context, name, member string, r io.Reader) (*Pattern, error) {
	stored, err := io.ReadAll(io.LimitReader(r, int64(l.limit())/2+1))
	if err := cmp.Or(err, l.limit().Check("the archive", 2*float64(len(stored)))); err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(stored), int64(len(stored)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is written under those names
		return nil, fmt.Errorf("the archive is damaged: %w", err)
	}
	file, err := chooseMember(archive, name, member)
	if err != nil {
		return nil, err
	}
	name = path.Join(name, file.Name)
	l.MaxMemory = int64(l.limit()) - int64(len(stored))
	l.Rules = slices.Concat(ruleFolders(archive, path.Dir(file.Name)), l.Rules)
	if err := text.CheckUnpacked(min(file.CompressedSize64, uint64(len(stored))), file.UncompressedSize64); err != nil {
		return nil, withFileName(err, name)
	}
	content, err := file.Open()
	if err != nil {
		return nil, withFileName(err, name)
	}
	defer content.Close()
	p, err := l.readFile(ctx, name, content)
	return p, withFileName(err, name)
}

// chooseMember returns the file whose path is member, or else the only one whose path
// ends so. If member is empty it returns the only pattern, or failing that the only text, or else the only other board.
func chooseMember(archive *zip.Reader, name, member string) (*zip.File, error) {
	var patterns, texts, boards, sameName []*zip.File
	for _, file := range archive.File {
		extension := strings.ToLower(path.Ext(strings.TrimSuffix(file.Name, ".gz")))
		hasExtension := func(f *format) bool {
			return slices.Contains(slices.Concat(f.extensions, f.rareExtensions), strings.TrimPrefix(extension, "."))
		}
		switch f := lastFormat(hasExtension); {
		case file.Name == member:
			return file, nil
		case strings.HasPrefix(file.Name, "__MACOSX/") || strings.HasPrefix(path.Base(file.Name), "."):
			continue
		case f != nil && !f.isGeneral:
			patterns = append(patterns, file)
		case extension == ".txt" || extension == "" && !file.FileInfo().IsDir():
			texts = append(texts, file)
		case f != nil:
			boards = append(boards, file)
		}
		if strings.HasSuffix(file.Name, "/"+member) {
			sameName = append(sameName, file)
		}
	}
	if len(patterns) == 0 {
		patterns = texts
	}
	if len(patterns) == 0 {
		patterns = boards
	}
	switch {
	case member != "" && len(sameName) == 1:
		return sameName[0], nil
	case len(patterns) == 0:
		return nil, errors.New("the archive holds no pattern")
	case member != "":
		return nil, fmt.Errorf("the archive has no %q; pick one of these:%s", member, listMembers(name, patterns))
	case len(patterns) > 1:
		choice := &ChoiceError{list: listMembers(name, patterns)}
		for _, file := range patterns {
			choice.Members = append(choice.Members, file.Name)
		}
		return nil, choice
	}
	return patterns[0], nil
}

// A ChoiceError says that a zip archive holds several patterns, and that none was named.
type ChoiceError struct {
	Members []string // their paths within the archive
	list    string
}

// Error lists the first of them.
func (e *ChoiceError) Error() string {
	return fmt.Sprintf("the archive holds %d patterns; pick one:%s", len(e.Members), e.list)
}

// listMembers returns the first files' paths, each on a new line, as the user would type them.
func listMembers(name string, files []*zip.File) (list string) {
	const maxShown = 50
	for i, file := range files {
		if i == maxShown {
			return fmt.Sprintf("%s\n  and %d more", list, len(files)-maxShown)
		}
		list += "\n  " + path.Join(name, file.Name)
	}
	return list
}

// ruleFolders returns the folders of an archive that hold rule files, the pattern's own first.
func ruleFolders(archive *zip.Reader, own string) (folders rule.Library) {
	names := []string{own}
	for _, file := range archive.File {
		if folder := path.Dir(file.Name); slices.Contains(rulefile.Extensions, strings.ToLower(path.Ext(file.Name))) && !slices.Contains(names, folder) {
			names = append(names, folder)
		}
	}
	for _, name := range names {
		if folder, err := fs.Sub(archive, name); err == nil {
			folders = append(folders, folder)
		}
	}
	return folders
}
