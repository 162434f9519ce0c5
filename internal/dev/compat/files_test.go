package compat

import (
	"compress/gzip"
	"io"
	"path/filepath"
	"strings"
)

// keep replaces a file that was just written with the release's copy, so that later steps
// read what the release wrote. A pattern file must also have the same bytes as that copy.
// A database need not; its copy is stored compressed.
func (sh *shell) keep(name string) {
	path, kept := filepath.Join(sh.dir, name), filepath.Join(sh.release, "files", name)
	if filepath.Ext(name) == ".db" {
		if recording() {
			writeFile(sh.t, kept+".gz", sh.compressed(readFile(sh.t, path)))
		}
		writeFile(sh.t, path, sh.uncompressed(kept+".gz"))
		return
	}
	if recording() {
		writeFile(sh.t, kept, readFile(sh.t, path))
	}
	if got, want := sh.uncompressed(path), sh.uncompressed(kept); got != want {
		sh.t.Errorf("%s is written as\n%s\nand was\n%s", name, got, want)
	}
	writeFile(sh.t, path, readFile(sh.t, kept))
}

func (sh *shell) compressed(content string) string {
	var packed strings.Builder
	w := gzip.NewWriter(&packed)
	_, err := io.WriteString(w, content)
	check(sh.t, err)
	check(sh.t, w.Close())
	return packed.String()
}

// uncompressed reads a file, and unpacks a .gz: the packed bytes depend on the version of Go.
func (sh *shell) uncompressed(path string) string {
	content := readFile(sh.t, path)
	if filepath.Ext(path) != ".gz" {
		return content
	}
	r, err := gzip.NewReader(strings.NewReader(content))
	check(sh.t, err)
	data, err := io.ReadAll(r)
	check(sh.t, err)
	return string(data)
}
