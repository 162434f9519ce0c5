package pattern

import (
	"bytes"
	"io"
	"slices"
	"strings"
	"testing"

	"lifelab.example/life/internal/model/text"
)

func TestEveryRowOfTheTableIsComplete(t *testing.T) {
	for _, f := range formats {
		recognised := f.signature != nil || f.marker != nil || f.fits != nil
		if f.name == "" || f.title == "" || recognised != (f.read != nil) || f.read == nil && f.write == nil || (f.write == nil) != (f.checkSize == nil) {
			t.Errorf("%+v", f)
		}
	}
}

func TestABinaryFormatGetsItsBytesAsTheyAre(t *testing.T) {
	const file = "B\x00\r\n\xff" // as text it would be UTF-16
	defer func(table []format) { formats = table }(formats)
	formats = append(slices.Clone(formats), format{signature: func(start []byte) bool { return string(start) == file }, read: func(d *draft) {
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

func TestAFormatWhoseRowsLookLikeProseNeedsOnlyItsRow(t *testing.T) {
	defer func(table []format) { formats = table }(formats)
	formats = append(slices.Clone(formats), format{
		fits: func(s *survey) bool {
			start := slices.IndexFunc(s.lines, func(line text.Line) bool { return bytes.HasPrefix(line.Text, []byte("True")) })
			if start >= 0 {
				s.firstCells = start
			}
			return start >= 0
		},
		read: func(d *draft) {
			for y := int64(0); d.scanBody(); y++ {
				for x, word := range strings.Fields(string(d.in.Line().Text)) {
					d.cells.Set(int64(x), y, map[string]uint8{"True": 1}[word])
				}
			}
		},
	})
	for file, warnings := range map[string]int{"True False\nTrue True\n": 0, "My grid\nTrue False\nTrue True\n": 1} {
		if p, err := Parse(file); err != nil || p.Cells.Population().Int64() != 3 || len(p.Warnings) != warnings {
			t.Errorf("%q: got %+v, %v", file, p, err)
		}
	}
	if _, err := Parse("Only some words\n"); err == nil || !strings.Contains(err.Error(), noPattern) {
		t.Errorf("prose: got %v", err)
	}
}
