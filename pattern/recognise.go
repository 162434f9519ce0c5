package pattern

import (
	"bytes"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"lifelab.example/life/internal/model/text"
)

// A format reads a pattern's lines, with the comments above it, to the end of the file.
type format func(*reader) error

// lookAhead is how many lines of prose or cells are searched for a header.
const lookAhead = 1000

var (
	markerLine  = regexp.MustCompile(`(?i)^(?:(\[M2\])|#\s*Life\s*1\.0([56])\b|(#MCell\b))`)
	ruleHeading = regexp.MustCompile(`(?i)^@RULE\s`)
	webPage     = regexp.MustCompile(`(?i)^<(!doctype|html|\?xml|head|body)`)
	ruleRemark  = regexp.MustCompile(`(?i)\bb\d[\w-]*/?s\d*|\brule\s*[:=]`)
	lifeRemark  = regexp.MustCompile(`(?i)\bb3/?s23\b`)
	bareRule    = regexp.MustCompile(`(?i)^b\d[\w-]*/s[\w-]*$`)
	bareNumber  = regexp.MustCompile(`^[1-9]\d{0,3}[.)]?$`)
	twoColumns  = regexp.MustCompile(`^"?\pL\w*"?[,;\t] ?"?\pL\w*"?$`)
	xAndY       = regexp.MustCompile(`(?i)^\W*x\W+y\W*$`)
	cellsLabel  = regexp.MustCompile(`^[\pL\d '-]+: +[\dbo]+\$`)
)

// marked returns the format that a line announces, or nil.
func marked(line text.Line) format {
	switch m := markerLine.FindSubmatch(line.Text); {
	case m == nil:
		return nil
	case m[1] != nil:
		return (*reader).readMacrocell
	case m[3] != nil:
		return (*reader).readMCell
	case m[2][0] == '5':
		return (*reader).readLife105
	}
	return (*reader).readLife106
}

// A survey is what stands at the top of a file, up to the first sure sign of a pattern.
type survey struct {
	lines []text.Line
	// Indices into lines, or -1.
	firstProse, firstCells, looseHeader int
	headerErr                           error // of the first line that looks like a header and is none
	headerLeads                         bool  // one of those two has nothing before it on its line
}

// recognise finds where the pattern starts and what format it is in. It puts back
// the lines from there on, and the comments above, but not the prose.
func (r *reader) recognise() (format, error) {
	s := survey{firstProse: -1, firstCells: -1, looseHeader: -1}
	for looked := 0; looked < lookAhead && r.in.Scan(); {
		line, index := r.in.Line().Trimmed(), len(s.lines)
		if err := r.hold(line); err != nil {
			return nil, err
		}
		s.lines = append(s.lines, r.in.Line().Kept())
		if len(line.Text) == 0 {
			continue
		}
		if read := marked(line); read != nil {
			r.startAt(&s, index, index+1)
			return read, nil
		}
		if s.firstCells < 0 && bareRule.Match(line.Text) {
			s.lines[index].Text = append([]byte("#R "), line.Text...)
			continue
		}
		if isRemark(line) {
			continue
		}
		if s.firstCells < 0 && cellsLabel.Match(line.Text) {
			line = line.From(bytes.IndexByte(line.Text, ':') + 1).Trimmed()
			s.lines[index] = line.Kept()
		}
		if s.meetsHeader(line) {
			r.startAt(&s, s.headerStart(), s.headerStart())
			return (*reader).readRLE, nil
		}
		if looked++; s.meetsEnd(line) {
			break
		}
	}
	return r.recogniseByBody(&s)
}

// meetsHeader reports whether the line is an RLE header beyond doubt. One that
// has prose before it, or no size, is only noted.
func (s *survey) meetsHeader(line text.Line) bool {
	at := findHeader(line.Text)
	if at < 0 || bytes.ContainsRune(line.Text[:at], '$') && !isProse(line.Text[:at]) {
		return false
	}
	var h header
	_, err := h.parse(line.From(at))
	s.headerLeads = s.headerLeads || at == 0 && s.firstCells < 0
	switch {
	case err == nil && at == 0 && h.hasSize:
		return true
	case s.firstCells >= 0:
	case err == nil && s.looseHeader < 0:
		s.looseHeader = len(s.lines) - 1
	case err != nil && s.headerErr == nil && (at == 0 || h.hasSize):
		s.headerErr = err
	}
	return false
}

// headerStart returns the first line of the header whose size is on the last line.
func (s *survey) headerStart() int {
	last := len(s.lines) - 1
	if s.looseHeader == last-1 && last > 0 && findHeader(s.lines[last-1].Trimmed().Text) == 0 {
		return last - 1
	}
	return last
}

// meetsEnd notes whether the line is prose or cells, and reports whether it ends a pattern.
func (s *survey) meetsEnd(line text.Line) bool {
	if isProse(line.Text) || findHeader(line.Text) == 0 {
		if s.firstProse < 0 {
			s.firstProse = len(s.lines) - 1
		}
		return ruleHeading.Match(line.Text)
	}
	if s.firstCells < 0 {
		s.firstCells = len(s.lines) - 1
	}
	cells, _, ends := bytes.Cut(line.Text, []byte("!"))
	return ends && bytes.ContainsRune(s.lines[s.firstCells].Text, '$') && bytes.ContainsAny(cells, "oOA$")
}

func (r *reader) recogniseByBody(s *survey) (format, error) {
	if !s.headerLeads && s.firstCells >= 0 && !slices.ContainsFunc(s.lines[s.firstCells:], mayBeRLE) {
		s.headerErr, s.looseHeader = nil, -1 // it was talk of x or y, above a picture
	}
	if s.headerErr != nil {
		return nil, s.headerErr
	}
	if s.looseHeader >= 0 {
		line := s.lines[s.looseHeader]
		s.lines[s.looseHeader] = line.From(findHeader(line.Text))
		r.startAt(s, s.looseHeader, s.looseHeader)
		return (*reader).readRLE, nil
	}
	start := s.firstCells
	if s.firstProse >= 0 && webPage.Match(s.lines[s.firstProse].Trimmed().Text) {
		return nil, s.whyNoPattern()
	} else if start < 0 {
		if start = slices.IndexFunc(s.lines, isHashRow); start < 0 || s.firstProse >= 0 {
			return nil, s.whyNoPattern()
		}
	}
	if s.firstProse >= 0 && s.firstProse < start && !slices.ContainsFunc(s.lines[s.firstProse:start], isFence) {
		line := s.lines[s.firstProse].Trimmed()
		r.warn(placeOf(line, 0), "passed over %s, which does not look like part of the pattern", excerpt(line.Text))
	}
	read := (*reader).readRLE
	switch first := s.lines[start].Trimmed().Text; {
	case IsApgcode(string(first)):
		read = (*reader).readApgcode
	case coordinates.Match(first):
		if heading := s.lines[max(start-1, 0)].Trimmed(); start > 0 && twoColumns.Match(heading.Text) && !xAndY.Match(heading.Text) {
			return nil, errorAt(heading, "%w: %s heads a table of other things than x and y", errNoCells, excerpt(heading.Text))
		}
		read = (*reader).readLife106
	case isPictureRow(first) && (slices.ContainsFunc(s.lines[:start], isBlockLine) || slices.ContainsFunc(s.lines, isPlacedBlock)):
		read = (*reader).readLife105
	case isPictureRow(first):
		read = (*reader).readPlaintext
	}
	r.startAt(s, start, start)
	return read, nil
}

func (s *survey) whyNoPattern() error {
	if s.firstProse < 0 {
		if slices.ContainsFunc(s.lines, text.IsComment) {
			return place{len(s.lines), 1}.errorf("%w: the file has only comments", errNoCells)
		}
		return place{1, 1}.errorf("%w: the file is empty", errNoCells)
	}
	line := s.lines[s.firstProse].Trimmed()
	err := fmt.Errorf("expected an RLE header such as \"x = 3, y = 3\" or rows of cells, but found %s", excerpt(line.Text))
	switch {
	case webPage.Match(line.Text):
		err = errors.New("this is a web page, perhaps from a failed download; expected an RLE header or rows of cells")
	case ruleHeading.Match(line.Text):
		err = errors.New("this is a rule file")
	}
	return errorAt(line, "%w: %w", errNoCells, err)
}

// startAt puts back the comments above the line at start, and every line from next on.
func (r *reader) startAt(s *survey, start, next int) {
	if s.firstCells >= 0 && s.firstCells < start {
		line := s.lines[s.firstCells].Trimmed()
		if bytes.ContainsAny(line.Text, "$O*") {
			r.warn(placeOf(line, 0), "passed over %s, which may be cells, and read the pattern on line %d", excerpt(line.Text), s.lines[start].Number)
		}
	}
	var above []text.Line
	for _, line := range s.lines[:start] {
		r.noteRuleMention(line)
		if isRemark(line.Trimmed()) || len(line.Text) == 0 && !line.Fence && len(above) > 0 {
			above = append(above, line)
		}
	}
	r.in.PutBack(append(above, s.lines[next:]...)...)
	r.held = 0
}

func (r *reader) noteRuleMention(line text.Line) {
	if at := ruleRemark.FindIndex(line.Text); at != nil && !lifeRemark.Match(line.Text) {
		r.ruleMention = placeOf(line, at[0])
	}
}

func mayBeRLE(line text.Line) bool {
	return !isRemark(line.Trimmed()) && !isProse(line.Text) && bytes.ContainsAny(line.Text, "$!0123456789")
}

func isFence(line text.Line) bool { return line.Fence }

// isRemark reports whether a trimmed line is a comment or a LifeViewer script.
func isRemark(line text.Line) bool {
	return text.IsComment(line) || bytes.HasPrefix(line.Text, []byte("[["))
}

// isProse tells words and decoration from an attempt at cells, even a faulty one.
// In doubt it says no, because cells that are misread give an error, and prose is passed over.
func isProse(line []byte) bool {
	if IsApgcode(string(line[:min(len(line), 100)])) {
		return false
	}
	if len(line) <= len("1000.") && bareNumber.Match(line) {
		return true
	}
	cells, _, _ := bytes.Cut(line[:min(len(line), 1000)], []byte("!"))
	hasRows := bytes.ContainsRune(cells, '$')
	symbols, others, word, foreign, hasWord := 0, 0, 0, false, false
	for _, c := range string(cells) {
		isSymbol := strings.ContainsRune("0123456789$.*@boxyzBOX", c) || hasRows && 'A' <= c && c <= 'Z'
		if isSymbol {
			symbols++
		} else if c != ' ' && c != '\t' {
			others++
		}
		if !unicode.IsLetter(c) {
			word, foreign = 0, false
			continue
		}
		word, foreign = word+1, foreign || !isSymbol
		hasWord = hasWord || foreign && word >= 2
	}
	return symbols == 0 || hasWord && others >= symbols
}
