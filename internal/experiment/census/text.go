package census

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/rule"
)

// Table has a row for each kind of object.
func (r *Report) Table() [][]string {
	rows := [][]string{{"apgcode", "name", "count", "share", "sample"}}
	for _, o := range r.Objects {
		rows = append(rows, []string{o.Apgcode, o.Name, fmt.Sprint(o.Count), fmt.Sprint(o.Share), o.Sample})
	}
	return rows
}

// Summary has a card for each kind of object or, if they are too many, for the commonest and the rarest.
func (r *Report) Summary(finished bool) (s job.Summary) {
	half := job.MaxCards / 2
	if !finished { // since it is made several times a second
		half /= 10
	}
	s.Lines = []string{fmt.Sprintf("%s from the seed %s left %s; %s did not settle.", notation.Counted(r.Soups, "soup"), r.Root, r.objectTotals(), humanize.Comma(r.Unsettled))}
	censusRule := rule.MustParse(r.Rule)
	for i, row := range r.Objects {
		if i < half || i >= len(r.Objects)-half {
			s.AddObject(censusRule, row.Apgcode, row.Name, humanize.Comma(row.Count)+" · "+percent(row.Share))
		}
	}
	if len(r.Objects) > 2*half {
		s.Lines = append(s.Lines, fmt.Sprintf("These are the %d commonest and the %[1]d rarest.", half))
	}
	return s
}

// Shape describes the soups, as in "symmetry C1".
func (c Census) Shape() string {
	if c.Catagolue {
		return "Catagolue's symmetry " + c.Symmetry
	} else if c.hasOwnBox() {
		return fmt.Sprintf("%dx%d at density %v, symmetry %s", c.Width, c.Height, c.Density, c.Symmetry)
	}
	return "symmetry " + c.Symmetry
}

// objectTotals returns a phrase such as "2,100 objects of 30 sorts".
func (r *Report) objectTotals() string {
	return notation.Counted(r.Total, "object") + " of " + notation.Counted(int64(len(r.Objects)), "sort")
}

// maxShown is how many rows of a list the screen gets; the files and --json get all.
const maxShown = 100

// Text lists the objects, the rare finds, the longest-lived soups and those that did not settle.
func (r *Report) Text() (lines, sentences []string) {
	lines = []string{fmt.Sprintf("%s under %s, %s, seed %s, in %.1f s: %s.",
		notation.Counted(r.Soups, "soup"), r.Rule, r.Shape(), r.Root, r.Seconds, r.objectTotals())}
	if len(r.Objects) > 0 {
		lines = append(lines, "", "name\tapgcode\tcount\tshare\tsample")
	}
	var rare []string
	for i, o := range r.Objects {
		if i < maxShown {
			lines = append(lines, fmt.Sprintf("%s\t%s\t%s\t%s\t%s", o.Name, o.Apgcode, humanize.Comma(o.Count), percent(o.Share), o.Sample))
		}
		// Rare still lifes are very many, so only oscillators and spaceships are picked out.
		if o.Rare && !strings.HasPrefix(o.Apgcode, "xs") && !strings.HasPrefix(o.Apgcode, "ov_s") {
			rare = append(rare, fmt.Sprintf("  %s\t%s\t%s", cmp.Or(o.Name, o.Apgcode), humanize.Comma(o.Count), o.Sample))
		}
	}
	if more := len(r.Objects) - maxShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more sorts, which --csv, --html and --json list", more))
	}
	if len(rare) > 0 {
		lines = append(append(lines, "", "Rare finds that oscillate or move, rarest last:"), rare[max(0, len(rare)-maxShown/5):]...)
	}
	if len(r.Longest) > 0 {
		lines = append(lines, "", "Longest-lived soups:")
	}
	for _, soup := range r.Longest[:min(len(r.Longest), 5)] {
		about := map[bool]string{true: "about "}[soup.Approximate]
		lines = append(lines, fmt.Sprintf("  %s\t%s%s", soup.Soup, about, notation.Counted(soup.Lifespan, "generation")))
	}
	return append(lines, r.unsettledLines()...), nil
}

// unsettledLines lists each fate, with its count and up to three of its soups.
func (r *Report) unsettledLines() []string {
	if r.Soups == 0 {
		return nil
	} else if r.Unsettled == 0 {
		return []string{"", "Every soup settled."}
	}
	lines := []string{"", notation.Counted(r.Unsettled, "soup") + " did not settle, and so left no object in the count:"}
	if r.Catagolue {
		lines[1] = notation.Counted(r.Unsettled, "soup") + " did not settle; only those with a yl code left objects in the count:"
	}
	for _, fate := range r.Fates {
		var samples []string
		for _, soup := range r.UnsettledSoups {
			if soup.Fate == fate.Fate && len(samples) < 3 {
				samples = append(samples, soup.Soup)
			}
		}
		if int64(len(samples)) < fate.Count {
			samples = append(samples, "...")
		}
		lines = append(lines, fmt.Sprintf("  %s\t%s\t%s", fate.Fate, humanize.Comma(fate.Count), strings.Join(samples, " ")))
	}
	return lines
}
