package pattern

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/text"
)

// maxSurveyed is how many lines of prose or cells are searched for a header.
const maxSurveyed = 1000

// maxSurveyedBytes ends the search sooner among long rows of cells, since judging them takes many times their size.
const maxSurveyedBytes, minSurveyed = 256 << 10, 8

const noPattern = "there is no pattern here: "

var (
	ruleHeading = lazy.Compile(`(?i)^@RULE\s`)
	webPage     = lazy.Compile(`(?i)^<(!doctype|html|\?xml|head|body)`)
	bareRule    = lazy.Compile(`(?i)^b\d[\w-]*/s[\w-]*$`)  // "B36/S23" on a line of its own
	bareNumber  = lazy.Compile(`^[1-9]\d{0,3}[.)]?$`)      // as in a numbered list
	cellsLabel  = lazy.Compile(`^[\pL\d '-]+: +[\dbo]+\$`) // "Glider: bo$2bo$3o!"
)

// unreadPicture names the kind of a common picture that no format reads, given the start of a file. Otherwise it returns "".
func unreadPicture(start []byte) string {
	has := func(prefix string) bool { return bytes.HasPrefix(start, []byte(prefix)) }
	switch {
	case has("GIF87a"), has("GIF89a"):
		return "a GIF"
	case has("\xff\xd8\xff"):
		return "a JPEG"
	case has("%PDF-"):
		return "a PDF"
	case has("<svg "), has("<?xml") && bytes.Contains(start, []byte("<svg ")):
		return "an SVG"
	}
	return ""
}

// A survey is what stands at the top of a file, up to the first sure sign of a pattern.
type survey struct {
	*draft
	lines                  []text.Line
	firstProse, firstCells int   // indices into lines, or -1
	looseHeader            int   // likewise, of the first RLE header that has prose before it or gives no size
	cellBytes              int   // in the lines that are not prose
	headerErr              error // of the first line that looks like an RLE header and is none
	headerStartsLine       bool  // some header above the cells, even a loose or faulty one, has nothing before it
}

// recognise finds where the pattern starts, and returns its format or fails. It puts
// back the lines from there on, and the comments above, but not the prose.
func recognise(d *draft) *format {
	if f := lastFormat(func(f *format) bool { return f.signature != nil && f.signature(d.in.Start()) }); f != nil {
		return f
	} else if name := unreadPicture(d.in.Start()); name != "" {
		d.check(text.Unsupported(fmt.Sprintf("this is %s, which cannot be read; of images, only PNG and PBM can, with a pixel to a cell", name)))
		return nil
	}
	s := &survey{draft: d, firstProse: -1, firstCells: -1, looseHeader: -1}
	for surveyed := 0; surveyed < maxSurveyed && d.scan(); {
		line := d.in.Line().Trimmed()
		if s.firstCells < 0 && ruleHeading.Match(line.Text) {
			d.readRuleSection()
			continue
		}
		index := len(s.lines)
		d.hold(line)
		s.lines = append(s.lines, d.in.Line().Clone())
		if f := markedFormat(line); f != nil && f.readsMarker {
			s.rewind(index, index)
			return f
		} else if f != nil {
			s.rewind(index, index+1)
			return f
		}
		if s.firstCells < 0 && bareRule.Match(line.Text) {
			s.lines[index].Text = append([]byte("#R "), line.Text...)
			continue
		}
		if !hasText(line) || isRemark(line) {
			continue
		}
		if s.firstCells < 0 && cellsLabel.Match(line.Text) {
			line = line.From(bytes.IndexByte(line.Text, ':') + 1).Trimmed()
			s.lines[index] = line.Clone()
		}
		if sure := s.noteHeader(line); sure {
			if s.looseHeader == index-1 && findHeader(s.line(index-1).Text) == 0 {
				index-- // the header began on the line above
			}
			s.rewind(index, index)
			return &formats[RLE]
		}
		surveyed++
		if ends := s.noteProseOrCells(line); ends || s.cellBytes > maxSurveyedBytes && surveyed > minSurveyed {
			break
		}
	}
	return s.judge()
}

// markedFormat returns the format that a trimmed line announces, or nil.
func markedFormat(line text.Line) *format {
	return lastFormat(func(f *format) bool { return f.marker != nil && f.marker.Match(line.Text) })
}

// noteHeader reports whether the latest line is an RLE header beyond doubt. A loose or faulty one is only noted.
func (s *survey) noteHeader(line text.Line) (sure bool) {
	at := findHeader(line.Text)
	if at < 0 || bytes.ContainsRune(line.Text[:at], '$') && !isProse(line.Text[:at]) {
		return false
	}
	var h header
	_, err := h.parse(line.From(at))
	s.headerStartsLine = s.headerStartsLine || at == 0 && s.firstCells < 0
	switch {
	case err == nil && at == 0 && h.size.at.isSet():
		return true
	case s.firstCells >= 0:
	case err == nil && s.looseHeader < 0:
		s.looseHeader = len(s.lines) - 1
	case err != nil && s.headerErr == nil && (at == 0 || h.size.at.isSet()):
		s.headerErr = err
	}
	return false
}

// noteProseOrCells notes which the latest line is, and reports whether any pattern must have ended by then.
func (s *survey) noteProseOrCells(line text.Line) (ends bool) {
	if isProse(line.Text) || findHeader(line.Text) == 0 {
		if s.firstProse < 0 {
			s.firstProse = len(s.lines) - 1
		}
		return ruleHeading.Match(line.Text)
	}
	if s.firstCells < 0 {
		s.firstCells = len(s.lines) - 1
	}
	s.cellBytes += len(line.Text)
	cells, _, ends := bytes.Cut(line.Text, []byte("!"))
	return ends && bytes.ContainsRune(s.firstRow(), '$') && bytes.ContainsAny(cells, "oOA$")
}

// line returns the trimmed line at an index, or an empty one for -1.
func (s *survey) line(index int) text.Line {
	if index < 0 {
		return text.Line{}
	}
	return s.lines[index].Trimmed()
}

// lastWithText returns the index of the last line above an index that has text, or -1.
func (s *survey) lastWithText(index int) int {
	for index--; index >= 0 && !hasText(s.lines[index]); {
		index--
	}
	return index
}

// passOver blanks a line that has been understood, so that it is neither prose nor cells.
func (s *survey) passOver(index int) {
	s.lines[index] = text.Line{Number: s.lines[index].Number, Fence: true}
}

// firstRow returns the first line of cells, trimmed, or nil if there is none.
func (s *survey) firstRow() []byte { return s.line(s.firstCells).Text }

// judge returns the format of a file that has neither a marker nor a sure header, or fails.
func (s *survey) judge() *format {
	// Above a picture, something like a header within a line is only talk of x or y.
	onlyTalk := !s.headerStartsLine && s.firstCells >= 0 && !slices.ContainsFunc(s.lines[s.firstCells:], mayBeRLE)
	switch {
	case !onlyTalk && s.headerErr != nil:
		s.check(s.headerErr)
		return nil
	case !onlyTalk && s.looseHeader >= 0:
		line := s.lines[s.looseHeader]
		s.lines[s.looseHeader] = line.From(findHeader(line.Text))
		s.rewind(s.looseHeader, s.looseHeader)
		return &formats[RLE]
	case s.firstCells < 0 && s.firstProse < 0:
		s.firstCells = slices.IndexFunc(s.lines, isHashRow)
	}
	isPage := webPage.Match(s.line(s.firstProse).Text)
	f := lastFormat(func(f *format) bool { return f.fits != nil && !isPage && f.fits(s) })
	prose := s.line(s.firstProse)
	if f == nil || len(s.ruleSections) > 0 && f != &formats[RLE] {
		s.failNoPattern(prose)
		return nil
	}
	isFence := func(line text.Line) bool { return line.Fence }
	if hasText(prose) && s.firstProse < s.firstCells && !slices.ContainsFunc(s.lines[s.firstProse:s.firstCells], isFence) {
		s.warn(startOf(prose), "passed over %s, which does not look like part of the pattern", excerpt(prose.Text))
	}
	s.firstCellsLine = s.lines[s.firstCells].Number
	for i := s.firstCells - 1; i >= 0 && isBlank(s.lines[i]); i-- {
		s.blankAbove++
	}
	s.rewind(s.firstCells, s.firstCells)
	return f
}

// failNoPattern says what the file holds instead, given its first line of prose, which may be empty.
func (s *survey) failNoPattern(prose text.Line) {
	switch {
	case webPage.Match(prose.Text):
		s.fail(startOf(prose), noPattern+"this is a web page, perhaps from a failed download; expected an RLE header or rows of cells")
	case len(s.ruleSections) > 0:
		s.fail(place{s.ruleSections[0].firstLine, 1}, noPattern+"this is a rule file")
	case hasText(prose) && len(s.lines) >= maxSurveyed:
		s.fail(startOf(prose), noPattern+"its first %d lines have no RLE header or rows of cells; if a pattern follows, remove the text above it, or start those lines with #", maxSurveyed)
	case hasText(prose):
		s.fail(startOf(prose), noPattern+"expected an RLE header such as \"x = 3, y = 3\" or rows of cells, but found %s", excerpt(prose.Text))
	case slices.ContainsFunc(s.lines, func(line text.Line) bool { return xlifeInclude.Match(line.Text) }):
		s.fail(place{len(s.lines), 1}, "%w", text.Unsupported(noPattern+"the file has only Xlife's includes, which are not supported"))
	case slices.ContainsFunc(s.lines, text.IsComment):
		s.fail(place{len(s.lines), 1}, noPattern+"the file has only comments")
	case slices.ContainsFunc(s.lines, hasText):
		s.fail(place{len(s.lines), 1}, noPattern+"the file has only a LifeViewer script, or a list that holds no cells")
	default:
		s.fail(place{1, 1}, noPattern+"the file is empty")
	}
}

// rewind puts back, for the reader, the comments above the index start, and every line from the index next on.
func (s *survey) rewind(start, next int) {
	if s.firstCells < start && bytes.ContainsAny(s.firstRow(), "$O*") {
		s.warn(startOf(s.lines[s.firstCells]), "passed over %s, which may be cells, and read the pattern on line %d", excerpt(s.firstRow()), s.lines[start].Number)
	}
	var above []text.Line
	for _, line := range s.lines[:start] {
		s.noteRuleMention(line)
		if isRemark(line) || !hasText(line) && !line.Fence && len(above) > 0 {
			above = append(above, line)
		}
	}
	s.in.PutBack(append(above, s.lines[next:]...)...)
	s.held = 0
}

func mayBeRLE(line text.Line) bool {
	return !isRemark(line) && !isProse(line.Text) && bytes.ContainsAny(line.Text, "$!0123456789")
}

func hasText(line text.Line) bool { return len(line.Text) > 0 }

// isRemark reports whether a line is a comment or a LifeViewer script.
func isRemark(line text.Line) bool {
	first := line.First()
	return first == '#' || first == '!' || first == '[' && bytes.HasPrefix(line.Trimmed().Text, []byte("[["))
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
	var symbols, others, letters int // characters that may be cells; those that may not; letters in a row so far
	var otherLetter, hasWord bool    // one of those letters is no symbol; that has been so of two or more in a row
	for _, c := range string(cells) {
		isSymbol := strings.ContainsRune("0123456789$.*@boxyzBOX", c) || hasRows && 'A' <= c && c <= 'Z'
		if isSymbol {
			symbols++
		} else if c != ' ' && c != '\t' {
			others++
		}
		letters++
		if !unicode.IsLetter(c) {
			letters = 0
		}
		otherLetter = letters > 0 && (otherLetter || !isSymbol)
		hasWord = hasWord || otherLetter && letters >= 2
	}
	return symbols == 0 || hasWord && others >= symbols
}
