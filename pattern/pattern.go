// Package pattern holds cells at rest, and reads and writes the files that they
// are kept in.
//
// [Read] recognises RLE, plaintext, Life 1.05 and 1.06, macrocell, MCell and
// apgcodes by their content, plain, gzipped or in a zip archive. It takes text as
// people save and paste it, and refuses, with the line and column, whatever it
// cannot read for certain. [Formats] lists the formats.
package pattern

import (
	"math/big"

	"lifelab.example/life/rule"
)

// A Pattern is cells, the rule that they follow, and what their file says of them.
// The zero Pattern is an empty one under Life.
type Pattern struct {
	Cells      Cells
	Rule       *rule.Rule // nil means Life
	Generation *big.Int   // nil means 0

	Name     string
	Authors  []string
	Comments []string // one for each line

	// Warnings tell of anything in the file that was passed over, or that may not
	// have been read as its writer meant. They are not written back.
	Warnings []string
}
