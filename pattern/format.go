package pattern

import (
	"slices"

	"lifelab.example/life/internal/base/lazy"
)

// A Format is a way to write a pattern. Those up to Macrocell keep the name, authors, comments,
// rule, position, generation and chance, in comment lines where they have no other place. The others hold
// only the states of the whole board or, where that has no end, of the bounding box.
type Format int

// The formats. Plaintext, Life105, Life106 and PBM hold only two states.
const (
	RLE       Format = iota // .rle
	Plaintext               // .cells
	Life105                 // .lif, as pictures
	Life106                 // .lif, as a list of cells
	Macrocell               // .mc, for patterns of any size
	Text      Format = 7    // .txt, with spaces between the states; the gaps are formats that are only read
	CSV       Format = 11   // .csv
	JSON      Format = 12   // .json, as a list of lists
	NPY       Format = 13   // .npy, NumPy's array of uint8
	PBM       Format = 14   // .pbm, as text
	RLE3      Format = 17   // .rle3, for three dimensions; it keeps all that RLE does
)

// A FormatInfo describes a format that [Read] recognises.
type FormatInfo struct {
	Name       string   // one word in lower case, such as "life105"
	Title      string   // as it stands within a sentence, such as "Life 1.05" or "macrocell"
	Extensions []string // those that stand for this format, without the dot, the usual one first
	Writable   bool     // whether [Write] takes the Format
	Binary     bool     // whether its files are not text
	Format     Format
}

// Formats describes every format that can be read. Later releases may add to the end of the list.
func Formats() (all []FormatInfo) {
	for i, f := range formats {
		all = append(all, FormatInfo{f.name, f.title, slices.Clone(f.extensions), f.write != nil, f.signature != nil, Format(i)})
	}
	return all
}

// A format is a row of the table of formats. It needs a reader and, unless another row reads
// its files, one of the three ways to be recognised, which are tried in the order of the fields.
// If its rows would pass for prose, fits points survey.firstCells at the first of them.
type format struct {
	name, title    string
	extensions     []string
	rareExtensions []string // these mark a pattern in a zip archive, but do not choose what to write
	isGeneral      bool     // its extensions are those of other things too, so in an archive they come last

	signature func(start []byte) bool // judges the first bytes of a binary file, whose reader takes all of Scanner.Content
	marker    *lazy.Regexp            // matches the trimmed line that announces the format; the reader does not get that line
	fits      func(*survey) bool      // judges a file without a marker by its first lines; it may also fail the draft
	read      func(*draft)            // reads from the comments above the cells to the end of the cells

	readsMarker bool // the reader does get the marker's line

	write      func(*writer)       // nil if the format is only read
	checkSize  func(*writer) error // refuses a pattern that is too large or too far out to be written
	manyStates bool                // whether more than two states can be written
}

// formats is indexed by Format, so a new row goes at the end. Where several fit a file
// the last wins. It is filled by init because the readers refer to it.
var formats []format

func init() {
	formats = []format{
		RLE:       {name: "rle", title: "RLE", extensions: []string{"rle"}, fits: fitsRLE, read: readRLE, write: writeRLE, checkSize: checkListable, manyStates: true},
		Plaintext: {name: "cells", title: "plaintext", extensions: []string{"cells"}, fits: fitsPlaintext, read: readPlaintext, write: writePlaintext, checkSize: checkArea},
		Life105: {name: "life105", title: "Life 1.05", extensions: []string{"lif", "life"}, rareExtensions: []string{"l"},
			marker: life105Marker, fits: fitsLife105, read: readLife105, write: writeLife105, checkSize: checkLifSize},
		Life106: {name: "life106", title: "Life 1.06", marker: life106Marker, read: readLife106, write: writeLife106, checkSize: checkLifSize},
		Macrocell: {name: "mc", title: "macrocell", extensions: []string{"mc"},
			marker: macrocellMarker, read: readMacrocell, write: writeMacrocell, checkSize: checkRootLevel, manyStates: true},
		{name: "mcell", title: "MCell", extensions: []string{"mcl"}, marker: mcellMarker, read: readMCell},
		{name: "apgcode", title: "apgcodes", fits: fitsApgcode, read: readApgcode},
		Text: {name: "txt", title: "text grids", extensions: []string{"txt"}, isGeneral: true,
			fits: fitsGrid, read: readGrid, write: writeSeparated(" "), checkSize: checkWholeBoard, manyStates: true},
		{name: "dblife", title: "dblife", fits: fitsDblife, read: readDblife},
		{name: "lexicon", title: "Lexicon entries", fits: fitsLexicon, read: readLexicon},
		{name: "positions", title: "lists of positions", fits: fitsPositions, read: readPositions},
		CSV: {name: "csv", title: "CSV", extensions: []string{"csv"}, rareExtensions: []string{"tsv"}, isGeneral: true,
			write: writeSeparated(","), checkSize: checkWholeBoard, manyStates: true},
		JSON: {name: "json", title: "JSON", extensions: []string{"json"}, isGeneral: true,
			fits: fitsNested, read: readNested, write: writeJSON, checkSize: checkWholeBoard, manyStates: true},
		NPY: {name: "npy", title: "NumPy", extensions: []string{"npy"}, isGeneral: true,
			signature: isNPY, read: readNPY, write: writeNPY, checkSize: checkWholeBoard, manyStates: true},
		PBM: {name: "pbm", title: "PBM", extensions: []string{"pbm"}, isGeneral: true, fits: fitsPlainPBM, read: readPlainPBM, write: writePBM, checkSize: checkWholeBoard},
		{name: "rawpbm", title: "PBM", signature: isRawPBM, read: readRawPBM},
		{name: "png", title: "PNG", extensions: []string{"png"}, isGeneral: true, signature: isPNG, read: readPNG},
		RLE3: {name: "rle3", title: "RLE3", extensions: []string{"rle3"}, marker: rle3Marker, readsMarker: true, read: readRLE3, write: writeRLE3, checkSize: checkListable},
	}
}

// lastFormat returns the last row that matches, or nil.
func lastFormat(matches func(*format) bool) *format {
	for i := range slices.Backward(formats) {
		if matches(&formats[i]) {
			return &formats[i]
		}
	}
	return nil
}
