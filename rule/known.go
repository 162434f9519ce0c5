package rule

import (
	"bytes"
	"fmt"
	"image/color"
	"slices"
	"strings"

	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
)

// A Known is a rule with a common name.
type Known struct {
	Name        string
	Spelling    string // canonical
	Description string
}

var known = []Known{
	{"Life", "B3/S23", "Conway's rule: soups boil for a while, then leave still lifes, blinkers and gliders."},
	{"HighLife", "B36/S23", "Life with birth on six as well; a small pattern copies itself."},
	{"Seeds", "B2/S", "Nothing survives, yet nearly everything explodes."},
	{"Day & Night", "B3678/S34678", "Live and dead behave alike, so every pattern has a negative twin."},
	{"Life without Death", "B3/S012345678", "Cells are born as in Life and stay for good; ladders shoot out of the blots."},
	{"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them."},
	{"34 Life", "B34/S34", "Many small oscillators, but large soups grow without end."},
	{"Amoeba", "B357/S1358", "Churning blobs, balanced between growing and shrinking."},
	{"Anneal", "B4678/S35678", "A twisted majority vote that smooths the borders of its regions."},
	{"Assimilation", "B345/S4567", "Soups harden into lasting diamonds."},
	{"Coagulations", "B378/S235678", "Spreads slowly and leaves stable clots behind."},
	{"Coral", "B3/S45678", "Grows slowly outwards, with a texture like coral."},
	{"Diamoeba", "B35678/S5678", "Solid diamonds with restless edges."},
	{"DotLife", "B3/S023", "Life in which a lone cell survives."},
	{"DryLife", "B37/S23", "Life with birth on seven as well; large soups keep burning."},
	{"EightLife", "B3/S238", "Life in which a fully surrounded cell survives."},
	{"Flock", "B3/S12", "Soups settle fast, mostly into pairs of cells."},
	{"Fredkin", "B1357/S02468", "Counts the parity of all nine cells, so every pattern makes copies of itself."},
	{"Gnarl", "B1/S1", "One cell grows into a knotted, ever larger square."},
	{"HoneyLife", "B38/S238", "Close to Life, with birth and survival on eight."},
	{"Live Free or Die", "B2/S0", "Only cells with no neighbours survive."},
	{"Long Life", "B345/S5", "Small patterns oscillate with very long periods."},
	{"LowDeath", "B368/S238", "A relative of HighLife that shares its replicator."},
	{"Maze", "B3/S12345", "Grows a maze and keeps it."},
	{"Mazectric", "B3/S1234", "A maze with longer, straighter corridors."},
	{"Morley", "B368/S245", "Settles quickly, and has slow spaceships and natural puffers."},
	{"Pedestrian Life", "B38/S23", "Life with birth on eight as well."},
	{"Pseudo Life", "B357/S238", "Looks like Life, but few of Life's patterns work in it."},
	{"Replicator", "B1357/S1357", "Every pattern turns into eight copies of itself, again and again."},
	{"Serviettes", "B234/S", "Small symmetric seeds grow into lace."},
	{"Stains", "B3678/S235678", "Blots spread and then stop."},
	{"Vote", "B5678/S45678", "Each cell follows the majority of its block of nine."},
	{"Walled Cities", "B45678/S2345", "Busy regions inside still walls."},
	{"Hex Life", "B2/S34H", "A rule on six neighbours, rich in small oscillators."},
	{"AntiLife", "B0123478/S01234678", "Life with live and dead swapped."},
	{"tlife", "B3/S2-i34q", "Life with two arrangements changed; the T-tetromino is a spaceship."},
	{"Just Friends", "B2-a/S12", "A cell is born to two neighbours, unless they are side by side."},
	{"Brian's Brain", "/2/3", "Cells fire, rest for a generation and are ready again; nearly everything moves."},
	{"Star Wars", "345/2/4", "Fleets of ships among lasting structures."},
	{"Bosco", "R5,C0,M1,S34..58,B34..45,NM", "Larger than Life at range 5, with round spaceships called bugs."},
	{"BBM", "M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "The billiard ball machine: balls fly diagonally and bounce, which is enough to compute."},
	{"Critters", "M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0", "A reversible rule of blocks whose soups send out spaceships."},
	{"Tron", "M15,1,2,3,4,5,6,7,8,9,10,11,12,13,14,0", "Only empty and full blocks change, so outlines ripple in rectangles."},
	{"HPP_Gas", "M0,8,4,12,2,10,9,14,1,6,5,13,3,11,7,15", "A lattice gas: particles that meet head on leave at right angles."},
	{"BounceGas", "M0,8,4,3,2,5,9,14,1,6,10,13,12,11,7,15", "A gas whose particles bounce off each other and off walls."},
	{"Sand", "M0,4,8,12,4,12,12,13,8,12,12,14,12,13,14,15", "Grains fall, and slide off each other."},
	{"MargSingRot", "M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "Single rotation: a block with one live cell makes a quarter turn. It has many spaceships."},
	{"Rotations", "M0,2,8,12,1,10,9,11,4,6,5,14,3,7,13,15", "Every block turns, by an amount that depends on its cells."},
	{"StringThing", "M0,1,2,12,4,10,9,7,8,6,5,11,3,13,14,15", "Blocks with two live cells are inverted, so lines wriggle like string."},
	{"SwapOnDiag", "M0,8,4,12,2,10,6,14,1,9,5,13,3,11,7,15", "Cells cross their blocks diagonally, and pass through each other."},
	{"Phoenix", "B24/S|B35/S", "Two rules in turn, under neither of which any cell survives."},
	{"Jelly", "B3/S135|B2/S5", "Two rules in turn: birth on three, and then on two."},
	{"Fizzler", "B13/S3|B/S345678", "Two rules in turn: one spreads, and the other clears away the loneliest cells."},
	{"alternlife", "B13/S012345678|B/S15", "Two rules in turn: one only adds cells, and the other only removes them."},
	{"Dotlesslife", "B3/S23|B/S12345678", "Life, with each step followed by one that removes lone cells."},
	{"SparklessLife", "B3/S23|B/S1c2345678", "Life, with each step followed by one that removes lone cells and dominoes."},
	{"Rule 30", "1D30", "One row, in which a single cell grows into a triangle with a chaotic centre."},
	{"Rule 90", "1D90", "One row, in which a single cell draws Sierpinski's triangle."},
	{"Rule 110", "1D110", "One row, in which gliders collide against a striped background; it can compute anything."},
	{"Rule 184", "1D184", "One row of traffic: a car moves right whenever there is room."},
	{"Life 4555", "3D4,5/5", "Bays' rule in three dimensions: soups settle quickly, and there is a glider of ten cells."},
	{"Life 5766", "3D5..7/6", "Three dimensions, in which Life's glider flies if it is two slices thick."},
	{"LifeHistory", "LifeHistory", "Life that also shows where cells have been."},
	{"LifeSuper", "LifeSuper", "LifeHistory with more kinds of mark and trail, colours that cells inherit, and labels."},
	{"LifeInvestigator", "LifeInvestigator", "Life among fixed cells that count as alive, kill their neighbours or give birth."},
	{"JvN29", "JvN29", "Von Neumann's own rule, in which he designed the first machine that builds a copy of itself."},
	{"Nobili32", "Nobili32", "Von Neumann's rule with cells in which signals cross, which makes machines far smaller."},
	{"Hutton32", "Hutton32", "Nobili32 with simpler building: an arm writes cells relative to its own direction."},
	{"WireWorld", "WireWorld", "Electrons run along wires, which is enough to build a computer."},
}

// otherNames leads from further names, as text.FoldName gives them, to those above.
var otherNames = map[string]string{
	"conway": "life", "conwayslife": "life", "conwaylife": "life", "gameoflife": "life", "conwaysgameoflife": "life",
	"daynight": "dayandnight", "move": "morley", "flakes": "lifewithoutdeath", "lwod": "lifewithoutdeath",
	"persianrug": "serviettes", "bugs": "bosco", "boscosrule": "bosco",
}

// starLogoSums are StarLogo's names for the sums of eight and of four neighbours. Each stands for Life's counts on those.
var starLogoSums = map[string]string{"nsum": "B3/S23", "nsum4": "B3/S23V"}

// All returns the rules that have a name and a description here. [Parse] also knows all of LifeViewer's names.
func All() []Known { return slices.Clone(known) }

// Name returns the rule's common name, or "" if it has none.
func (r *Rule) Name() string {
	if i := slices.IndexFunc(known, func(k Known) bool { return k.Spelling == r.law().Spelling }); i >= 0 {
		return known[i].Name
	}
	return ""
}

// Clash returns a warning if the text that a rule was parsed from is also LifeViewer's name for another rule. Otherwise it returns "".
func Clash(parsed string, r *Rule) string {
	name, _ := cutGrid(parsed)
	name = strings.TrimSpace(name)
	ours := r.law()
	if name == "" || ours.FromFile || name == ours.Spelling { // as 1D110 is, in any file that was saved here
		return ""
	}
	isOurs := func(spelling string) bool {
		theirs, err := parseNotation(spelling)
		return err == nil && theirs.Spelling == ours.Spelling
	}
	theirs := alias.Meanings(name)
	if theirs == nil || slices.ContainsFunc(theirs, isOurs) {
		return ""
	}
	return fmt.Sprintf("%s was read as %s, but in LifeViewer it is %s; to choose, give the spelling", name, ours.Spelling, strings.Join(theirs, " or "))
}

// knownSpelling returns the spelling of the rule that has a common name, or "".
func knownSpelling(name string) string {
	key := text.FoldName(name)
	for _, k := range known {
		if candidate := text.FoldName(k.Name); candidate == key || candidate == otherNames[key] {
			return k.Spelling
		}
	}
	return starLogoSums[key]
}

// builtIn returns the law that has a name, or nil.
func builtIn(name string) *law.Law {
	if l := olderInvestigator(name); l != nil {
		return l
	}
	spelling := knownSpelling(name)
	if spelling == "WireWorld" {
		return wireWorld()
	}
	l, _ := parseNotation(spelling) // only "" fails; a test parses all the others
	return l
}

func wireWorld() *law.Law {
	const empty, head, tail, wire = 0, 1, 2, 3
	l := law.FromFunction(func(b *law.Block) uint8 {
		if b[law.C] != wire {
			return [...]uint8{empty: empty, head: tail, tail: wire}[b[law.C]]
		}
		if heads := bytes.Count(b[:], []byte{head}); heads == 1 || heads == 2 {
			return head
		}
		return wire
	}, 4)
	l.Spelling = "WireWorld"
	l.Colors = map[uint8]color.RGBA{
		empty: {0x10, 0x10, 0x14, 0xff}, head: {0x50, 0xa0, 0xff, 0xff}, tail: {0xf4, 0xf4, 0xf4, 0xff}, wire: {0xd0, 0x80, 0x30, 0xff},
	}
	l.Clauses = []string{
		"A cell is empty (state 0), an electron's head (1), its tail (2) or wire (3).",
		"A head becomes a tail, and a tail becomes wire.",
		"Wire becomes a head when one or two of its eight nearest cells are heads.",
	}
	return l
}
