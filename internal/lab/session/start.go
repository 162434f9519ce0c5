package session

import (
	"cmp"
	"context"
	"encoding/json"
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
	file, err := fileOf(cmp.Or(o.Pattern, &pattern.Pattern{Rule: o.Rule}), MaxFileBytes)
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
