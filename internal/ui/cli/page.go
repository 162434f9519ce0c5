package cli

import (
	"io"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/atomicfile"
	"lifelab.example/life/internal/ui/web"
)

// PageMain is [Main] for the program in cmd/page.
func PageMain() int { return execute(pageCommand) }

func pageCommand(a *app) *cobra.Command {
	var flags labFlags
	var output string
	c := &cobra.Command{
		Use:   "page [PATTERN]",
		Short: "Write the lab as one HTML file, which needs no server",
		Long:  "Write the lab as one HTML file, which needs no server. It opens on the pattern, rule\nand board that are given here.\n\n" + patternHelp,
		Example: `  go run ./cmd/page -o life.html
  go run ./cmd/page -o lesson.html r-pentomino --rule HighLife --size 80x60 --edges dead`,
		Args:          arguments(0, 1, "one PATTERN"),
		SilenceErrors: true,
		SilenceUsage:  true,
		RunE: func(c *cobra.Command, args []string) error {
			a.start()
			options, err := a.labOptions(c.Context(), args, &flags)
			if err != nil {
				return err
			}
			if options.Pattern != nil {
				a.warnAbout(options.Pattern)
			}
			return atomicfile.Write(output, func(w io.Writer) error {
				bar := a.showProgress("compiling and compressing")
				defer bar.stop()
				page, err := web.BuildPage(c.Context())
				if err != nil {
					return err
				}
				return page.Write(w, options)
			})
		},
	}
	c.Flags().StringVarP(&output, "output", "o", "life.html", "write this `FILE`")
	flags.add(c)
	return a.addReadingFlags(c)
}
