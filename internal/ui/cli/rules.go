package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/model/alias"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

func rulesCommand(a *app) *cobra.Command {
	var flags ruleFlags
	var all bool
	c := &cobra.Command{
		Use:   "rules [WORD | RULE]",
		Short: "List or search the named rules, or explain any rule",
		Long: `List the best-known rules, or all those with WORD in their name or description.
Given a rule, by name or in any notation, explain it in plain words.`,
		Example: `  life rules
  life rules spaceship
  life rules "Day & Night"
  life rules B2/S34H`,
		ValidArgsFunction: cobra.FixedCompletions(ruleNames(), cobra.ShellCompDirectiveNoFileComp),
		RunE:              func(_ *cobra.Command, args []string) error { return listRules(a, strings.Join(args, " "), &flags, all) },
	}
	c.Flags().BoolVar(&all, "all", false, "list LifeViewer's several hundred names too, as --json does")
	flags.add(c)
	a.addJSONFlag(c)
	return c
}

type ruleReport struct {
	Name        string   `json:"name,omitempty"`
	OtherNames  []string `json:"other_names,omitempty"` // of the rule that was asked about
	Rule        string   `json:"rule"`
	Description string   `json:"description,omitempty"`
	States      int      `json:"states"`
	Explanation []string `json:"explanation"`
}

const aliasDescription = "One of the names that LifeViewer knows."

// namedRules returns our own named rules, and then those of LifeViewer's names that are not among them and do not clash.
var namedRules = sync.OnceValue(func() []rule.Known {
	all := rule.All()
	isOurs := map[string]bool{}
	for _, known := range all {
		isOurs[text.FoldName(known.Name)] = true
	}
	for name := range alias.All() {
		if r, err := rule.Parse(name); err == nil && !isOurs[text.FoldName(name)] && rule.Clash(name, r) == "" {
			all = append(all, rule.Known{Name: name, Spelling: r.String(), Description: aliasDescription})
		}
	}
	return all
})

// aliasesOf returns LifeViewer's own names for a rule.
func aliasesOf(r *rule.Rule) (names []string) {
	for _, known := range namedRules() {
		if known.Spelling == law.Of(r).Spelling && known.Description == aliasDescription {
			names = append(names, known.Name)
		}
	}
	return names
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
func listRules(a *app, word string, flags *ruleFlags, all bool) error {
	var reports []ruleReport
	exact, err := flags.parseRule(word, ".")
	isRule := err == nil
	if isRule {
		reports = append(reports, reportRule(exact))
		reports[0].OtherNames = aliasesOf(exact)
	}
	listed := namedRules()
	isShort := word == "" && !all && !a.json
	if isShort {
		listed = rule.All()
	}
	for _, known := range listed {
		matches := mentions(word, known.Name, known.Spelling, strings.TrimSuffix(known.Description, aliasDescription))
		if len(word) > len("rules") && !isRule && !matches { // it may name a family, such as Margolus
			matches = mentions(word, law.Of(rule.MustParse(known.Spelling)).Family())
		}
		if isRule { // then only rules with like names are of interest
			matches = known.Spelling != law.Of(exact).Spelling && len(word) > 3 && mentions(word, known.Name)
		}
		if matches {
			report := reportRule(rule.MustParse(known.Spelling))
			report.Name, report.Description = known.Name, known.Description
			reports = append(reports, report)
		}
	}
	switch {
	case len(reports) == 0 && errors.Is(err, rule.ErrUnknown):
		return fmt.Errorf("no rule matches %q%s", word, didYouMeanRule(word))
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
		if explained.OtherNames != nil {
			lines = append(lines, "In LifeViewer it is called "+strings.Join(explained.OtherNames, ", or ")+".")
		}
		lines = slices.Concat(lines, []string{""}, explained.Explanation)
		reports = reports[1:]
		if len(reports) > 0 {
			lines = append(lines, "", "Rules with like names:")
		}
	}
	for _, r := range reports {
		if r.Description == aliasDescription { // some have spellings too long for a column
			lines = append(lines, r.Name+"\t"+r.Rule)
		} else {
			lines = append(lines, r.Name+"\t"+r.Rule+"\t"+r.Description)
		}
	}
	if isShort {
		lines = append(lines, "", fmt.Sprintf("There are %d more names: 'life rules WORD' searches them, and --all lists them.", len(namedRules())-len(listed)))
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

var unpunctuated = strings.NewReplacer("-", " ", "_", " ", "'", "")

// mentions reports whether a word, perhaps in the plural, is in any of the given texts.
func mentions(word string, texts ...string) bool {
	word = strings.TrimSuffix(unpunctuated.Replace(strings.ToLower(word)), "s")
	return strings.Contains(unpunctuated.Replace(strings.ToLower(strings.Join(texts, "\n"))), word)
}
