package session

import (
	"bufio"
	"bytes"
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
	var err error
	switch {
	case how.As == "workspace":
		err = s.restore(ctx, file)
	case how.As == "output":
		receipt.Verdict, err = s.checkOutput(ctx, how.Fields, file)
	case how.As == "run":
		err = s.replay(ctx, how.Fields, file)
	case how.As == "rule":
		receipt.Rule, err = s.supplied.add(ctx, name, file, s.memory.Load()/4)
	case hasRuleExtension(name):
		receipt.Rule, err = s.useRule(ctx, name, file)
	case startsWithRule(ctx, file): // its pattern may follow
		var read bytes.Buffer
		p, readErr := s.loader(how).Read(ctx, name, io.TeeReader(file, &read))
		if readErr == nil && !p.Cells.Empty() {
			return s.Do(lab.Open{Pattern: p, File: origin})
		}
		receipt.Rule, err = s.useRule(ctx, name, io.MultiReader(&read, file))
	default:
		receipt, err = s.openPattern(ctx, name, origin, how, file)
	}
	return err
}

func (s *Session) openPattern(ctx context.Context, name, origin string, how protocol.Upload, file io.Reader) (receipt protocol.Receipt, _ error) {
	p, err := s.loader(how).Read(ctx, name, file)
	if choice, ok := errors.AsType[*pattern.ChoiceError](err); ok {
		receipt.Members = choice.Members
	}
	receipt.LacksRule = errors.Is(err, rule.ErrUnknown)
	switch {
	case err != nil:
		return receipt, err
	case how.As == "patch":
		return receipt, s.Do(lab.Hold{Pattern: p})
	}
	return receipt, s.Do(lab.Open{Pattern: p, File: origin})
}

func (s *Session) loader(how protocol.Upload) pattern.Loader {
	r := s.options.Reading
	r.Pairs, r.ReadAs = cmp.Or(pattern.PairOrder(how.Pairs), r.Pairs), cmp.Or(pattern.TwoColumns(how.ReadAs), r.ReadAs)
	r.Spacing, r.Live = cmp.Or(max(how.Spacing, 0), r.Spacing), cmp.Or(how.Live, r.Live)
	return pattern.Loader{Rules: s.options.Rules, Reading: r, Member: how.Member, MaxMemory: s.memory.Load() / 2}
}

// useRule learns the rule in a file, and gives it to the board. It returns the rule's name once that is learnt.
func (s *Session) useRule(ctx context.Context, fileName string, file io.Reader) (string, error) {
	name, err := s.supplied.add(ctx, fileName, file, s.memory.Load()/4)
	if err != nil {
		return "", err
	}
	r, err := s.options.Rules.Parse(name)
	if err != nil {
		return name, err
	}
	return name, s.Do(lab.UseRule{Rule: r})
}
