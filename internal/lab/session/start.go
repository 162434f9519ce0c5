package session

import (
	"cmp"
	"context"
	"encoding/json"
	"math/big"
	"strings"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/pattern"
)

// A start is what a page that has no server keeps of a lab's options.
type start struct {
	File       string // the first pattern, with any rule file that it needs
	IsRuleOnly bool   // the board is an empty one that fills the screen
	Density    float64
	Reading    pattern.Reading
}

// EncodeStart returns JSON for what a lab opens on.
func EncodeStart(o lab.Options) ([]byte, error) {
	file, err := fileOf(cmp.Or(o.Pattern, &pattern.Pattern{Rule: o.Rule}))
	if err != nil {
		return nil, err
	}
	return json.Marshal(start{file, o.Pattern == nil, o.Density, o.Reading})
}

// DecodeStart reads what [EncodeStart] wrote.
func DecodeStart(ctx context.Context, encoded []byte, maxMemory int64) (lab.Options, error) {
	var s start
	if err := json.Unmarshal(encoded, &s); err != nil {
		return lab.Options{}, err
	}
	p, err := pattern.Loader{MaxMemory: maxMemory / 2}.Read(ctx, "the first board", strings.NewReader(s.File))
	o := lab.Options{Pattern: p, Density: s.Density, Reading: s.Reading, MaxMemory: maxMemory}
	if err == nil && s.IsRuleOnly {
		o.Pattern, o.Rule = nil, p.Rule
	}
	return o, err
}

// fileOf returns a board as RLE or, if it is too large to list, as macrocell.
func fileOf(p *pattern.Pattern) (string, error) {
	const maxListed, maxSideBits = 1 << 22, 48
	format := pattern.RLE
	if box := p.Cells.Bounds(); p.Cells.Population().Cmp(big.NewInt(maxListed)) > 0 || !box.Empty() && max(box.Width.BitLen(), box.Height.BitLen()) > maxSideBits {
		format = pattern.Macrocell
	}
	var file strings.Builder
	err := pattern.Write(&file, p, format)
	return file.String(), err
}
