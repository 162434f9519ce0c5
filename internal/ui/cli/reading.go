package cli

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/pattern"
)

// addReadingFlags gives a command that reads patterns the flags that choose among a board's readings.
func (a *app) addReadingFlags(c *cobra.Command) *cobra.Command {
	flags := c.Flags()
	flags.Var(parsed(&a.reading.Pairs, parsePairs), "pairs", "the `ORDER` in a list of positions: row,col or x,y (default x,y)")
	flags.Var(parsed(&a.reading.ReadAs, oneOf(pattern.AsGrid, pattern.AsPositions, pattern.AsLife106)), "read-as",
		"read two columns of numbers as this `KIND`: grid, positions or life106")
	flags.Var(parsed(&a.reading.Spacing, notation.Between(1, 8)), "spacing", "`N` characters to a cell, in a picture whose dead cells are spaces")
	flags.StringVar(&a.reading.Live, "live", "", "the `MARK` of a live cell in a grid; in an image, dark or light")
	complete(c, "pairs", string(pattern.RowColumn), string(pattern.XY))
	complete(c, "read-as", string(pattern.AsGrid), string(pattern.AsPositions), string(pattern.AsLife106))
	return c
}

// parsePairs takes either order by either pair of names.
func parsePairs(text string) (pattern.PairOrder, error) {
	synonyms := strings.NewReplacer(" ", "", "column", "col")
	switch text = synonyms.Replace(strings.ToLower(text)); text {
	case "y,x":
		return pattern.RowColumn, nil
	case "col,row":
		return pattern.XY, nil
	}
	return oneOf(pattern.RowColumn, pattern.XY)(text)
}

// oneOf returns the parser of a flag that takes one of a few words, in any case.
func oneOf[T ~string](choices ...T) func(string) (T, error) {
	return func(text string) (T, error) {
		var names []string
		for _, choice := range choices {
			if strings.EqualFold(text, string(choice)) {
				return choice, nil
			}
			names = append(names, string(choice))
		}
		return "", fmt.Errorf("it must be %s", english.WordSeries(names, "or"))
	}
}
