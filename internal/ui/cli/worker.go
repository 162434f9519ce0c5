package cli

import (
	"cmp"
	"fmt"
	"os"
	"sync/atomic"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/backend/cluster"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/experiment/job"
)

func workerCommand(a *app) *cobra.Command {
	var flags accessFlags
	c := &cobra.Command{
		Use:   "worker --cluster URL",
		Short: "Work on the censuses, sweeps and searches that were started elsewhere",
		Long: `Work on the censuses, sweeps and searches that were started with --cluster or
--listen, until it is stopped. Workers may come and go at any time; the result
stays the same.`,
		Example: `  life worker --cluster nats://127.0.0.1:4222
  NATS_TOKEN=secret life worker --cluster nats://lab.example:4222 --threads 4`,
		Args: arguments(0, 0, "no arguments"),
		RunE: func(c *cobra.Command, _ []string) error {
			// A census does not read it: a variable that is set for other programs must not send its work away.
			flags.URL = cmp.Or(flags.URL, os.Getenv("NATS_URL"))
			if flags.URL == "" {
				return usagef("worker needs --cluster URL, or NATS_URL, which a census or sweep with --listen prints")
			}
			link, err := cluster.Connect(flags.access(), func(s string) { a.note("life: %s", s) })
			if err != nil {
				return err
			}
			defer link.Close()
			local := a.local()
			threads, _ := local.Workers()
			a.note("life: working for %s with %s; Ctrl-C stops", flags.Address(), notation.Counted(int64(threads), "thread"))
			bar := a.showProgress("waiting for a job")
			defer bar.stop()
			var batches atomic.Int64
			return cluster.Work(c.Context(), link, local, func(kind string, _ job.Batch) {
				bar.setLabel(fmt.Sprintf("batches done: %d, the last for a %s", batches.Add(1), kind))
			})
		},
	}
	flags.add(c, "take work from the NATS server at `URL` (default $NATS_URL)")
	return c
}
