package session

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// Open takes an upload, which is a pattern for the board unless a [protocol.Upload] at its
// start says otherwise. The name never becomes a path.
func (s *Session) Open(ctx context.Context, name string, upload io.Reader) error {
	var receipt protocol.Receipt
	defer s.receipt.Store(&receipt)
	file := bufio.NewReaderSize(upload, 64<<10)
	var how protocol.Upload
	origin := ""
	if start, _ := file.Peek(len(protocol.UploadMark)); string(start) == protocol.UploadMark { // a reader below meets any error again
		line, err := file.ReadSlice('\n')
		if err := cmp.Or(err, json.Unmarshal(line[len(start):], &how)); err != nil {
			return fmt.Errorf("the upload's first line is damaged: %w", err)
		}
		origin = path.Join(name, how.Member)
	}
	switch {
	case how.As == "workspace":
		return s.restore(ctx, file)
	case how.As == "output":
		var err error
		receipt.Verdict, err = s.checkOutput(ctx, how.Fields, file)
		return err
	case how.As == "rule" || isRuleFile(ctx, name, file):
		var err error
		if receipt.Rule, err = s.supplied.add(ctx, name, file, s.memory.Load()/4); err != nil || how.As == "rule" {
			return err
		}
		return s.useRule(receipt.Rule)
	}
	p, err := s.loader(how).Read(ctx, name, file)
	if choice, ok := errors.AsType[*pattern.ChoiceError](err); ok {
		receipt.Members = choice.Members
	}
	receipt.LacksRule = errors.Is(err, rule.ErrUnknown)
	switch {
	case err != nil:
		return err
	case how.As == "patch":
		return s.Do(lab.Hold{Pattern: p})
	}
	return s.Do(lab.Open{Pattern: p, File: origin})
}

func (s *Session) loader(how protocol.Upload) pattern.Loader {
	r := s.options.Reading
	r.Pairs, r.Columns = cmp.Or(pattern.PairOrder(how.Pairs), r.Pairs), cmp.Or(pattern.TwoColumns(how.ReadAs), r.Columns)
	r.Spacing, r.Live = cmp.Or(max(how.Spacing, 0), r.Spacing), cmp.Or(how.Live, r.Live)
	return pattern.Loader{Rules: s.options.Rules, Reading: r, Member: how.Member, MaxMemory: s.memory.Load() / 2}
}

func (s *Session) useRule(name string) error {
	r, err := s.options.Rules.Parse(name)
	if err != nil {
		return err
	}
	return s.Do(lab.UseRule{Rule: r})
}
