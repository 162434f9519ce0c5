package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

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

	isAlias bool // the name is only LifeViewer's
}

// aliasReports returns those of LifeViewer's names that pass a test, and are not among our own and do not clash. It parses no other.
func aliasReports(wanted func(rule.Known) bool) (reports []ruleReport) {
	isOurs := map[string]bool{}
	for _, known := range rule.All() {
		isOurs[text.FoldName(known.Name)] = true
	}
	for name, spelling := range alias.All() {
		if !wanted(rule.Known{Name: name, Spelling: spelling}) || isOurs[text.FoldName(name)] {
			continue
		}
		if r, err := rule.Parse(name); err == nil && r.String() == spelling {
			report := reportRule(r)
			report.Name, report.Description, report.isAlias = name, "One of the names that LifeViewer knows.", true
			reports = append(reports, report)
		}
	}
	return reports
}

// ownReports returns those of our own named rules that pass a test.
func ownReports(wanted func(rule.Known) bool) (reports []ruleReport) {
	for _, known := range rule.All() {
		if wanted(known) {
			report := reportRule(rule.MustParse(known.Spelling))
			report.Name, report.Description = known.Name, known.Description
			reports = append(reports, report)
		}
	}
	return reports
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
		for _, other := range aliasReports(func(k rule.Known) bool { return k.Spelling == law.Of(exact).Spelling }) {
			reports[0].OtherNames = append(reports[0].OtherNames, other.Name)
		}
	}
	matches := func(k rule.Known) bool {
		if isRule { // then only rules with like names are of interest
			return k.Spelling != law.Of(exact).Spelling && len(word) > 3 && mentions(word, k.Name)
		}
		mayBeFamily := len(word) > len("rules") // such as Margolus
		return mentions(word, k.Name, k.Spelling, k.Description) || mayBeFamily && mentions(word, law.Of(rule.MustParse(k.Spelling)).Family())
	}
	reports = append(reports, ownReports(matches)...)
	isShort := word == "" && !all && !a.json
	if !isShort {
		reports = append(reports, aliasReports(matches)...)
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
		if r.isAlias { // some have spellings too long for a column
			lines = append(lines, r.Name+"\t"+r.Rule)
		} else {
			lines = append(lines, r.Name+"\t"+r.Rule+"\t"+r.Description)
		}
	}
	if isShort {
		lines = append(lines, "", "There are several hundred more names: 'life rules WORD' searches them, and --all lists them.")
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
