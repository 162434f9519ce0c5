package rule

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
)

// ErrUnknown is wrapped by the error for a name that is neither built in nor the
// name of a rule file.
var ErrUnknown = errors.New("no rule has this name")

// Parse reads a rule in any of the notations in the package comment. The error
// for a kind of rule that is recognised but cannot be run wraps
// [errors.ErrUnsupported].
func Parse(text string) (*Rule, error) { return Library{}.Parse(text) }

// MustParse is [Parse] for rules that are known to be right. It panics on an error.
func MustParse(text string) *Rule {
	r, err := Parse(text)
	if err != nil {
		panic(err)
	}
	return r
}

// A Library is the folders that hold .rule files, in the order they are searched.
type Library []fs.FS

// Parse is like the function [Parse], but also knows the rules in the library's
// files. They win over built-in names, though not over a notation.
func (lib Library) Parse(text string) (*Rule, error) {
	body, suffix := cutGrid(text)
	g, err := grid.Parse(suffix)
	var l *law.Law
	if err == nil {
		l, err = lib.find(strings.TrimSpace(body))
	}
	if err == nil && l.IsLine() && !strings.Contains(suffix, ",") { // one number is a length, and not a square
		g = l.NearestGrid(g)
	}
	if err == nil {
		err = l.CheckGrid(g)
	}
	if err != nil {
		return nil, fmt.Errorf("rule %s: %w", quote(text), err)
	}
	return (*Rule)(law.NewRule(l, g)), nil
}

// cutGrid parts a rule from its grid, at a colon that is not within a name.
func cutGrid(text string) (body, suffix string) {
	body, suffix, hasColon := strings.Cut(text, ":")
	if rest, later, _ := strings.Cut(suffix, ":"); hasColon && strings.Contains(rest, " ") && alias.Exact(body+":"+rest) != "" {
		return body + ":" + rest, later
	}
	return body, suffix
}

// find returns the law of a rule without a grid: by its notation, else its file, else its built-in name.
func (lib Library) find(text string) (*law.Law, error) {
	if text == "" {
		return nil, errors.New("it is empty; Life is B3/S23")
	}
	l, notationErr := parseNotation(text)
	if notationErr == nil {
		return l, nil
	}
	if l, err := lib.load(text); l != nil || err != nil {
		return l, err
	}
	if l := builtIn(text); l != nil {
		return l, nil
	}
	if spelling := alias.Find(text); spelling != "" {
		return parseNotation(spelling)
	}
	if spelling := lineSpelling(text); spelling != "" {
		return parseLine(spelling)
	}
	return nil, notationErr
}

// load returns the law that the file for a name defines, or nil if there is no such file.
func (lib Library) load(name string) (*law.Law, error) {
	file, err := lib.open(name)
	if file == nil {
		return nil, err
	}
	l := file.Law
	// The built-in law has the faster engines, so a file that computes the same gives it only colours.
	if known := builtIn(name); l == nil || known != nil && known.SameAs(l) {
		l = known
	}
	if l == nil {
		return nil, fmt.Errorf("%s.rule has neither a @TABLE nor a @TREE", name)
	}
	l.File = file.Lines
	painted := file.Paint(l)
	if at := strings.LastIndexByte(name, '-'); !painted && at > 0 {
		if shared, _ := lib.open(name[:at] + "-shared"); shared != nil { // no result depends on it
			shared.Paint(l)
		}
	}
	return l, nil
}

// open reads the first file in the library for a name, or returns nil if there is none.
func (lib Library) open(name string) (*rulefile.File, error) {
	fileName, lines, firstNumber, err := rulefile.Find(lib, name)
	if fileName == "" || rulefile.Headings(fileName) != nil && builtIn(name) != nil { // "life.tree" may be anything
		return nil, nil
	}
	var file *rulefile.File
	if err == nil {
		file, err = rulefile.Parse(lines, firstNumber)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", fileName, err)
	}
	if !strings.EqualFold(file.Name, name) {
		return nil, fmt.Errorf("%s defines %s; a rule and its file must have the same name", fileName, quote(file.Name))
	}
	return file, nil
}

// notations has a row for each family of rules. The first whose syntax matches decides,
// unless its parser returns ErrUnknown. A new family needs only a row, its parser and its law.
var notations = []struct {
	syntax *lazy.Regexp
	parse  func(text string) (*law.Law, error) // it gets the text without spaces
}{
	{baysSyntax, parseBays},
	{cubicSyntax, parseCubic},
	{busyBoxesSyntax, parseBusyBoxes},
	{suffixSyntax, parseSuffixed},
	{vonNeumannSyntax, parseVonNeumann},
	{margolusSyntax, parseMargolus},
	{partitionedSyntax, parsePartitioned},
	{lazy.Compile(`(?i)^b[\dxyz]*/?s[\dxyz]*ht$`), refuse("tripod rules in this notation")},
	{triangularSyntax, parseTriangular},
	{lazy.Compile(`(?i)^1dt?\d`), parseLine},
	{lazy.Compile(`(?i)^w\d+$`), parseWolfram},
	{lazy.Compile(`(?i)^((g\d+)?r\d+[,b]|\d+(,\d+){4}$)`), parseRanged},
	{range1Syntax, parseRange1},
}

var range1Syntax = lazy.Compile(`(?i)^(map[a-z\d+/]{6}|[bs][\d_]|(b|s|bs|sb)[vh]?$|(bs|sb)\d|g\d+b|\d[^/]*_|.*[/\\]|\d+$)`)

func parseNotation(text string) (*law.Law, error) {
	text = strings.Join(strings.Fields(text), "")
	if strings.Contains(text, "|") { // it is no row, since its parser reads the table
		return parseAlternating(text)
	}
	for _, n := range notations {
		if n.syntax.MatchString(text) {
			if l, err := n.parse(text); !errors.Is(err, ErrUnknown) {
				return l, err
			}
		}
	}
	return nil, ErrUnknown
}

// unsupportedError names a kind of rule that is real but cannot be run.
func unsupportedError(kind string) error { return text.Unsupported(kind + " are not supported") }

// refuse returns the parser for such a kind.
func refuse(kind string) func(string) (*law.Law, error) {
	return func(string) (*law.Law, error) { return nil, unsupportedError(kind) }
}

// quote keeps an error short and printable, whatever the text.
func quote(s string) string { return text.Excerpt([]byte(s), 100) }
