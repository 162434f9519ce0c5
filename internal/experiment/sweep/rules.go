package sweep

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/tools/txtar"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/pattern"
	"lifelab.example/life/rule"
)

// AddBoard adds a rule, on its grid, with soups of a size. The rule's file goes in the
// sweep too, if it has one, so that workers and later reports need no folder.
func (s *Sweep) AddBoard(library rule.Library, r *rule.Rule, width, height int64) error {
	if b := (Board{r.String(), width, height}); !slices.Contains(s.Boards, b) {
		s.Boards = append(s.Boards, b)
	}
	l := law.Of(r)
	if l.Source != nil {
		s.EmbeddedRule = strings.Join(l.Source, "\n")
	}
	found, lines, _, err := rulefile.Find(library, l.Spelling)
	switch {
	case l.File == nil: // the rule is not from that file
		return nil
	case err != nil:
		return err
	case found == "":
		lines = l.File
	}
	if s.RuleFiles == nil {
		s.RuleFiles = map[string]string{}
	}
	s.RuleFiles[l.Spelling+".rule"] = strings.Join(lines, "\n")
	return nil
}

// HasBoardsOf reports whether a stored sweep has the same boards and rule files, in any order. The
// stored one may name a rule by a file that computes a built-in rule, as "Life" does with Golly's Life.rule.
func (s Sweep) HasBoardsOf(stored Sweep) bool {
	rules, err := stored.rules()
	if err != nil || len(rules) != len(s.Boards) {
		return false
	}
	files := maps.Clone(stored.RuleFiles)
	for i, b := range stored.Boards {
		if name, _, _ := strings.Cut(b.Rule, ":"); s.RuleFiles[name+".rule"] == "" && name != law.Of(rules[i]).Spelling {
			delete(files, name+".rule")
		}
		if !slices.Contains(s.Boards, Board{rules[i].String(), b.Width, b.Height}) {
			return false
		}
	}
	return maps.Equal(files, s.RuleFiles)
}

// rules returns the rule of each board.
func (s Sweep) rules() (rules []*rule.Rule, err error) {
	var files txtar.Archive
	for name, content := range s.RuleFiles {
		files.Files = append(files.Files, txtar.File{Name: name, Data: []byte(content)})
	}
	folder, err := txtar.FS(&files)
	if err != nil {
		return nil, err
	}
	for _, b := range s.Boards {
		r, err := s.parseRule(rule.Library{folder}, b.Rule)
		if err != nil {
			return nil, err
		}
		if _, onlyMoves := law.Of(r).Kind.(law.BusyBoxes); onlyMoves {
			return nil, fmt.Errorf("under %s no cell is born or dies, so a sweep has nothing to measure", law.Of(r).Spelling)
		} else if misfit := law.Of(r).Misfit3D(r.Grid()); misfit != "" {
			return nil, fmt.Errorf("cannot run %v: %s", r, misfit)
		}
		width, height := law.Of(r).Room(r.Grid()).Size()
		if min(b.Width, b.Height) < 1 || max(b.Width, b.Height) > grid.MaxSide {
			return nil, fmt.Errorf("a soup cannot be %dx%d; its sides must be 1 to %d", b.Width, b.Height, grid.MaxSide)
		} else if width > 0 && width != b.Width || height > 0 && height != b.Height {
			return nil, fmt.Errorf("a soup of %dx%d does not fill %s", b.Width, b.Height, r.Grid().Describe())
		}
		rules = append(rules, r)
	}
	return rules, nil
}

// parseRule reads an embedded rule just as it was first read: from below a pattern.
func (s Sweep) parseRule(library rule.Library, text string) (*rule.Rule, error) {
	if s.EmbeddedRule == "" {
		return library.Parse(text)
	}
	file := "x = 0, y = 0, rule = " + text + "\n!\n" + s.EmbeddedRule
	p, err := pattern.Loader{Rules: library}.Read(context.Background(), "the embedded rule", strings.NewReader(file))
	if err != nil {
		return nil, err
	}
	return p.Rule, nil
}
