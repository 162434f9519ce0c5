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
		Args:              arguments(0, math.MaxInt, ""),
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
		lines = reports[0].lines()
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

// lines returns a heading for the rule, and then its explanation.
func (r ruleReport) lines() []string {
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
