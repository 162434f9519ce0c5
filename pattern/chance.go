package pattern

import (
	"cmp"
	"strconv"

	"lifelab.example/life/internal/base/lazy"
	"lifelab.example/life/internal/model/chance"
	"lifelab.example/life/internal/model/text"
)

// Chance makes a pattern's run random. In each generation a cell follows the rule with the probability
// Sync, and otherwise stays as it is. It is then flipped with the probability Noise. Which cells those are
// depends only on Seed, the generation and the cell's position, on every machine and in every release.
//
// It needs a bounded board, and Noise needs a rule of two states. Files hold it as a comment.
type Chance struct {
	Sync  float64 // 1 is the rule as it is, and 0 leaves every cell out; so for noise alone, set it to 1
	Noise float64
	Seed  uint64
}

// String returns a text such as "sync 0.9, noise 0.01, seed 7".
func (c Chance) String() string { return chance.Settings(c).String() }

// chanceLabel opens the comment that holds a pattern's Chance.
const chanceLabel = "Chance: "

var (
	chanceStart   = lazy.Compile(`(?i)^\s*chance:\s*(sync|noise)\b`)
	chanceComment = lazy.Compile(`(?i)^\s*chance:\s*(?:sync\s+([^\s,]+)[\s,]*)?(?:noise\s+([^\s,]+)[\s,]*)?seed\s+(\d+)\s*$`)
)

// readChance takes the pattern's Chance from a comment, and reports whether the comment held it.
func (d *draft) readChance(line text.Line, comment string) bool {
	if !chanceStart.MatchString(comment) {
		return false
	}
	if m := chanceComment.FindStringSubmatch(comment); m != nil {
		sync, syncErr := strconv.ParseFloat(cmp.Or(m[1], "1"), 64)
		noise, noiseErr := strconv.ParseFloat(cmp.Or(m[2], "0"), 64)
		seed, seedErr := strconv.ParseUint(m[3], 10, 64)
		if cmp.Or(syncErr, noiseErr, seedErr) == nil && min(sync, noise) >= 0 && max(sync, noise) <= 1 {
			d.pattern.Chance = &Chance{sync, noise, seed}
			return true
		}
	}
	d.warn(startOf(line), `this is not like "Chance: sync 0.9, noise 0.01, seed 7", so it is kept as a comment, and the pattern runs without chance`)
	return false
}
