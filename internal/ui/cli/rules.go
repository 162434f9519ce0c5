package cli

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/rule"
)

func (a *app) rulesCommand() *cobra.Command {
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
		Args:              arguments(0, math.MaxInt, ""),
		ValidArgsFunction: cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE:              func(_ *cobra.Command, args []string) error { return a.showRules(strings.Join(args, " "), &flags) },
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

func reportRule(r *rule.Rule) ruleReport {
	report := ruleReport{Name: r.Name(), Rule: r.String(), States: r.States(), Explanation: r.Explain()}
	for _, known := range rule.All() {
		if known.Name == report.Name {
			report.Description = known.Description
		}
	}
	if r.Grid().Edges() != grid.Open {
		report.Explanation = append(report.Explanation, "It runs on "+r.Grid().Describe()+".")
	}
	return report
}

func (a *app) showRules(word string, flags *ruleFlags) error {
	var reports []ruleReport
	exact, err := flags.parseRule(word, ".")
	if err == nil {
		reports = append(reports, reportRule(exact))
	}
	for _, known := range rule.All() {
		if known.Name != exact.Name() || err != nil {
			// Beside a rule that is explained, only those with the word in their names are of interest.
			if err != nil && mentions(word, known.Name, known.Spelling, known.Description) || len(word) > 3 && mentions(word, known.Name) {
				reports = append(reports, reportRule(rule.MustParse(known.Spelling)))
			}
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
	if err == nil || len(reports) == 1 {
		lines, reports = explain(reports[0]), reports[1:]
		if len(reports) > 0 {
			lines = append(lines, "", "Rules with like names:")
		}
	}
	for _, r := range reports {
		lines = append(lines, r.Name+"\t"+r.Rule+"\t"+r.Description)
	}
	return printTable(a.out, lines)
}

func explain(r ruleReport) []string {
	heading := []string{r.Rule}
	if r.Name != "" {
		heading = []string{nameAndRule(r.Name, r.Rule), r.Description}
	}
	return slices.Concat(heading, []string{""}, r.Explanation)
}

// nameAndRule writes a rule as "B36/S23 (HighLife)".
func nameAndRule(name, spelling string) string {
	if name == "" || strings.HasPrefix(spelling, name) {
		return spelling
	}
	return spelling + " (" + name + ")"
}
