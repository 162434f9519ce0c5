package cli

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/catalog"
	"lifelab.example/life/internal/media/render"
)

func patternsCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "patterns [WORD]",
		Short: "List or search the built-in patterns",
		Long:  "List the built-in patterns, or those whose name, kind or description has WORD in it.",
		Example: `  life patterns
  life patterns spaceship
  life patterns pulsar`,
		Args:              arguments(0, math.MaxInt, ""),
		ValidArgsFunction: cobra.FixedCompletions(patternNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE:              func(_ *cobra.Command, args []string) error { return listPatterns(a, strings.Join(args, " ")) },
	}
	a.addJSONFlag(c)
	return c
}

type patternReport struct {
	Name        string       `json:"name"`
	Kind        catalog.Kind `json:"kind"`
	Description string       `json:"description"`
}

// mentions reports whether a word, perhaps in the plural, is in any of some texts.
func mentions(word string, texts ...string) bool {
	plain := strings.NewReplacer("-", " ", "_", " ", "'", "")
	word = strings.TrimSuffix(plain.Replace(strings.ToLower(word)), "s")
	return strings.Contains(plain.Replace(strings.ToLower(strings.Join(texts, "\n"))), word)
}

// listPatterns prints the built-in patterns that match a word, and draws the pattern if only one does.
func listPatterns(a *app, word string) error {
	named, _ := catalog.Find(word)
	entries := slices.DeleteFunc(catalog.All(), func(e catalog.Entry) bool {
		return e != named && !mentions(word, e.Name, string(e.Kind), e.Description)
	})
	if len(entries) == 0 {
		return fmt.Errorf("no built-in pattern matches %q%s", word, didYouMean(word, patternNames()))
	}
	var items []patternReport
	var lines []string
	for _, e := range entries {
		items = append(items, patternReport{e.Slug(), e.Kind, e.Description})
		lines = append(lines, fmt.Sprintf("%s\t%s\t%s", e.Slug(), e.Kind, e.Description))
	}
	if a.json {
		return a.printJSON(map[string]any{"patterns": items})
	}
	if len(entries) == 1 {
		p, err := entries[0].Pattern()
		if err != nil {
			return err
		}
		lines = append(append(lines, ""), render.Text(p.Cells, p.Cells.Bounds(), 2)...)
	}
	return printTable(a.out, lines)
}
