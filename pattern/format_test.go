package pattern

import (
	"io"
	"slices"
	"testing"
)

func TestEveryRowOfTheTableIsComplete(t *testing.T) {
	for _, f := range formats {
		recognised := f.signature != "" || f.marker != nil || f.fits != nil
		if f.name == "" || f.title == "" || !recognised || f.read == nil || (f.write == nil) != (f.checkSize == nil) {
			t.Errorf("%+v", f)
		}
	}
}

func TestABinaryFormatGetsItsBytesAsTheyAre(t *testing.T) {
	const file = "B\x00\r\n\xff" // as text it would be UTF-16
	defer func(table []format) { formats = table }(formats)
	formats = append(slices.Clone(formats), format{signature: file[:2], read: func(d *draft) {
		content, err := io.ReadAll(d.in.Content)
		d.check(err)
		d.pattern.Name = string(content)
	}})
	for _, stored := range []string{file, gzipped(file), zipped("a.txt", file)} {
		if p, err := Parse(stored); err != nil || p.Name != file {
			t.Errorf("%q: got %+v, %v", stored, p, err)
		}
	}
}
