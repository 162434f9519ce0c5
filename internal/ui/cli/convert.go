package cli

import "github.com/spf13/cobra"

func convertCommand(a *app) *cobra.Command {
	board := boardFlags{takes3D: true}
	var save saveFlags
	c := &cobra.Command{
		Use:   "convert PATTERN FILE",
		Short: "Write a pattern in another format, or as a picture",
		Long: "Write a pattern in another format, with its name, authors, comments, rule,\nposition and generation.\n\n" +
			patternHelp + "\n\n" + formatHelp,
		Example: `  life convert pasted.txt clean.rle
  life convert gosper-glider-gun gun.png --cell-size 12
  life convert xq4_153 - --format cells`,
		Args:              arguments(2, 2, "a PATTERN and the FILE to write"),
		ValidArgsFunction: completePattern,
		RunE: func(c *cobra.Command, args []string) error {
			to, err := save.checkedTarget(args[1])
			if err != nil {
				return err
			}
			bar := a.showProgress("reading")
			p, err := a.startingPattern(c.Context(), args[:1], &board, &soupFlags{})
			bar.stop()
			if err != nil {
				return err
			}
			a.warnAbout(p)
			return a.save(c.Context(), to, &save, p)
		},
	}
	board.add(c, "", " (default: wrap, with --size)")
	save.add(c)
	return a.addReadingFlags(c)
}
