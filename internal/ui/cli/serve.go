package cli

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/base/listen"
	"lifelab.example/life/internal/ui/web"
)

func serveCommand(a *app) *cobra.Command {
	var flags labFlags
	var address, token string
	var public *url.URL
	c := &cobra.Command{
		Use:   "serve [PATTERN]",
		Short: "Open the lab in a browser",
		Long:  "Serve the lab as a web page, and print its address. Each tab gets a lab of its own.\nIt needs no network; Ctrl-C stops it.\n\n" + patternHelp,
		Example: `  life serve
  life serve downloaded.rle
  life serve --listen :8023    # for a class: the address then has a token in it
  life serve --public-url https://school.example/life/    # behind a proxy`,
		Args:              arguments(0, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE: func(c *cobra.Command, args []string) (err error) {
			options := web.Options{Token: cmp.Or(token, os.Getenv("LIFE_TOKEN")), Public: public}
			if options.Lab, err = a.labOptions(c.Context(), args, &flags); err != nil {
				return err
			}
			// A page gets at no folder but those that were named for it.
			if options.Lab.Rules, err = flags.board.library(); err != nil {
				return err
			}
			server, err := web.Listen(address, options)
			if errors.Is(err, listen.ErrNeedsToken) {
				options.Token = rand.Text()
				server, err = web.Listen(address, options)
			}
			if refusal, ok := errors.AsType[*net.OpError](err); ok {
				return fmt.Errorf("cannot listen on %s: %w; --listen takes another address, and 127.0.0.1:0 any free port", address, refusal.Err)
			} else if err != nil {
				return usageError{err}
			}
			fmt.Fprintln(a.out, server.URL())
			if public != nil {
				fmt.Fprintln(a.out, server.PublicURL())
			}
			if public != nil && options.Token == "" {
				a.note("life: anyone whom the proxy lets in can use the lab; --token keeps others out")
			}
			a.note("life: open that address in a browser; Ctrl-C stops the lab")
			return server.Serve(c.Context())
		},
	}
	c.Flags().StringVar(&address, "listen", "127.0.0.1:8023", "listen on `ADDR`; beyond loopback, browsers need the token")
	c.Flags().StringVar(&token, "token", "", "ask browsers for this `TOKEN`; safer in $LIFE_TOKEN (default: drawn, beyond loopback)")
	c.Flags().Var(parsed(&public, web.ParsePublicURL), "public-url", "also answer as the `URL` at which a proxy offers the lab")
	flags.add(c)
	return a.addReadingFlags(c)
}
