package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/catalog"
	"lifelab.example/life/internal/media/render"
)

func patternsCommand(a *app) *cobra.Command {
	var all bool
	c := &cobra.Command{
		Use:   "patterns [WORD]",
		Short: "List or search the built-in patterns",
		Long: `List the best-known built-in patterns, or all those whose names, kind, description,
discoverer or year have WORD in them. A pattern that WORD names is drawn.`,
		Example: `  life patterns
  life patterns spaceship
  life patterns "period 7"
  life patterns pulsar`,
		ValidArgsFunction: func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
			return patternNames(), cobra.ShellCompDirectiveNoFileComp
		},
		RunE: func(_ *cobra.Command, args []string) error { return listPatterns(a, strings.Join(args, " "), all) },
	}
	c.Flags().BoolVar(&all, "all", false, "list them all, as --json does")
	a.addJSONFlag(c)
	return c
}

type patternReport struct {
	Name        string       `json:"name"`
	Kind        catalog.Kind `json:"kind"`
	Description string       `json:"description"`
	OtherNames  []string     `json:"other_names,omitempty"`
	Discoverer  string       `json:"discoverer,omitempty"`
	Year        int          `json:"year,omitempty"`
	Apgcode     string       `json:"apgcode,omitempty"`
}

// matchingPatterns returns the entries that mention a word. One that it names is first.
func matchingPatterns(word string) (entries []catalog.Entry, isNamed bool) {
	named, isNamed := catalog.Find(word)
	if isNamed {
		entries = append(entries, named)
	}
	for _, e := range catalog.All() {
		if e != named && mentions(word, append(e.OtherNames(), e.Name, string(e.Kind), e.Description, e.Credit())...) {
			entries = append(entries, e)
		}
	}
	return entries, isNamed
}

// listPatterns prints the built-in patterns that match a word, and draws the one that it names, or the only one.
func listPatterns(a *app, word string, all bool) error {
	entries, isNamed := matchingPatterns(word)
	switch {
	case len(entries) == 0:
		return fmt.Errorf("no built-in pattern matches %q%s", word, didYouMean(word, patternNames()))
	case a.json:
		var items []patternReport
		for _, e := range entries {
			items = append(items, patternReport{e.Slug(), e.Kind, e.Description, e.OtherNames(), e.Discoverer, e.Year, e.Apgcode()})
		}
		return a.printJSON(map[string]any{"patterns": items})
	case word == "" && !all:
		total := len(entries)
		entries = slices.DeleteFunc(entries, func(e catalog.Entry) bool { return !e.Featured })
		more := fmt.Sprintf("There are %d more: 'life patterns WORD' searches them, and --all lists them.", total-len(entries))
		return printTable(a.out, append(patternRows(entries), "", more))
	case isNamed && !all || len(entries) == 1:
		return showPattern(a, entries[0], len(entries)-1)
	}
	return printTable(a.out, patternRows(entries))
}

func patternRows(entries []catalog.Entry) (rows []string) {
	for _, e := range entries {
		rows = append(rows, fmt.Sprintf("%s\t%s\t%s", e.Slug(), e.Kind, e.Description))
	}
	return rows
}

// showPattern draws one entry, with what is known of it and the number of others that matched.
func showPattern(a *app, e catalog.Entry, others int) error {
	p, err := e.Pattern()
	if err != nil {
		return err
	}
	lines := patternRows([]catalog.Entry{e})
	if names := e.OtherNames(); names != nil {
		lines = append(lines, "Also called "+strings.Join(names, ", ")+".")
	}
	if credit := e.Credit(); credit != "" {
		lines = append(lines, credit)
	}
	lines = append(append(lines, ""), render.Text(p.Cells, p.Cells.Bounds(), 2)...)
	if others > 0 {
		lines = append(lines, "", fmt.Sprintf("--all lists the %d that have this name in theirs, or in their description.", others+1))
	}
	return printTable(a.out, lines)
}
