package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/catalog"
	"lifelab.example/life/internal/media/render"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

func patternsCommand(a *app) *cobra.Command {
	c := &cobra.Command{
		Use:   "patterns [WORD]",
		Short: "List or search the built-in patterns",
		Long:  "List the built-in patterns, or those whose name, kind or description has WORD in it.",
		Example: `  life patterns
  life patterns spaceship
  life patterns pulsar`,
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

func rulesCommand(a *app) *cobra.Command {
	var flags ruleFlags
	c := &cobra.Command{
		Use:   "rules [WORD | RULE]",
		Short: "List or search the named rules, or explain any rule",
		Long: `List the rules that have names, or those with WORD in their name or description.
Given a rule, by name or in any notation, explain it in plain words.`,
		Example: `  life rules
  life rules spaceship
  life rules "Day & Night"
  life rules B2/S34H`,
		ValidArgsFunction: cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE:              func(_ *cobra.Command, args []string) error { return listRules(a, strings.Join(args, " "), &flags) },
	}
	flags.add(c)
	a.addJSONFlag(c)
	return c
}

type ruleReport struct {
	Name        string   `json:"name,omitempty"`
	Rule        string   `json:"rule"`
	Description string   `json:"description,omitempty"`
	States      int      `json:"states"`
	Explanation []string `json:"explanation"`
}

// reportRule gathers what is printed about a rule.
func reportRule(r *rule.Rule) ruleReport {
	report := ruleReport{Name: r.Name(), Rule: r.String(), States: r.States(), Explanation: r.Explain()}
	for _, known := range rule.All() {
		if known.Name == report.Name {
			report.Description = known.Description
		}
	}
	if r.Grid().Edges() != grid.Open {
		report.Explanation = append(report.Explanation, "It runs on "+law.Of(r).Describe(r.Grid())+".")
	}
	return report
}

// listRules explains the rule that a word names or spells, if there is one, and lists the named rules that match it.
func listRules(a *app, word string, flags *ruleFlags) error {
	var reports []ruleReport
	exact, err := flags.parseRule(word, ".")
	isRule := err == nil
	if isRule {
		reports = append(reports, reportRule(exact))
	}
	for _, known := range rule.All() {
		matches := mentions(word, known.Name, known.Spelling, known.Description)
		if isRule { // then only rules with like names are of interest
			matches = known.Name != exact.Name() && len(word) > 3 && mentions(word, known.Name)
		}
		if matches {
			reports = append(reports, reportRule(rule.MustParse(known.Spelling)))
		}
	}
	switch {
	case len(reports) == 0 && errors.Is(err, rule.ErrUnknown):
		return fmt.Errorf("no rule matches %q%s", word, didYouMean(word, ruleNames()))
	case len(reports) == 0:
		return err
	case a.json:
		return a.printJSON(map[string]any{"rules": reports})
	}
	var lines []string
	if isRule || len(reports) == 1 {
		explained := reports[0]
		lines = append(lines, nameAndRule(explained.Name, explained.Rule))
		if explained.Name != "" {
			lines = append(lines, explained.Description)
		}
		lines = slices.Concat(lines, []string{""}, explained.Explanation)
		reports = reports[1:]
		if len(reports) > 0 {
			lines = append(lines, "", "Rules with like names:")
		}
	}
	for _, r := range reports {
		lines = append(lines, r.Name+"\t"+r.Rule+"\t"+r.Description)
	}
	return printTable(a.out, lines)
}

// nameAndRule writes a rule as "B36/S23 (HighLife)".
func nameAndRule(name, spelling string) string {
	if name == "" || strings.HasPrefix(spelling, name) {
		return spelling
	}
	return spelling + " (" + name + ")"
}

// mentions reports whether a word, perhaps in the plural, is in any of the given texts.
func mentions(word string, texts ...string) bool {
	plain := strings.NewReplacer("-", " ", "_", " ", "'", "")
	word = strings.TrimSuffix(plain.Replace(strings.ToLower(word)), "s")
	return strings.Contains(plain.Replace(strings.ToLower(strings.Join(texts, "\n"))), word)
}
