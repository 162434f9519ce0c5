package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"

	"lifelab.example/life/internal/backend/cluster"
	"lifelab.example/life/internal/backend/store"
	"lifelab.example/life/internal/experiment/job"
)

// accessFlags say how to reach a NATS server. Secrets come from the environment,
// as other NATS clients take them, where no list of processes shows them.
type accessFlags struct{ cluster.Access }

func (f *accessFlags) add(c *cobra.Command, clusterHelp string) {
	flags := c.Flags()
	flags.StringVar(&f.URL, "cluster", "", clusterHelp)
	flags.StringVar(&f.Token, "token", "", "the server's `TOKEN`; safer in $NATS_TOKEN")
	flags.StringVar(&f.Credentials, "creds", "", "a NATS credentials `FILE` (default $NATS_CREDS)")
	flags.StringVar(&f.CA, "tlsca", "", "trust the certificates in `FILE` (default $NATS_CA)")
	flags.StringVar(&f.Certificate, "tlscert", "", "the TLS certificate `FILE` to present (default $NATS_CERT)")
	flags.StringVar(&f.Key, "tlskey", "", "that certificate's key `FILE` (default $NATS_KEY)")
}

func (f *accessFlags) access() cluster.Access {
	a := f.Access
	for name, value := range map[string]*string{
		"TOKEN": &a.Token, "USER": &a.User, "PASSWORD": &a.Password, "CREDS": &a.Credentials,
		"NKEY": &a.NKey, "CA": &a.CA, "CERT": &a.Certificate, "KEY": &a.Key,
	} {
		*value = cmp.Or(*value, os.Getenv("NATS_"+name))
	}
	return a
}

// An experiment is what a census and a sweep share: where they run, and where they are kept.
type experiment struct {
	*app
	accessFlags
	dbPath, listen string
	file           *store.File // nil without --db
	held           store.Contents
	seconds        float64
}

func (e *experiment) addFlags(c *cobra.Command) {
	e.addJSONFlag(c)
	c.Flags().StringVar(&e.dbPath, "db", "", "keep the results in the SQLite `FILE`, and go on from what it holds")
	c.Flags().StringVar(&e.listen, "listen", "", "hand the work to workers, through a server of its own at `ADDR`, such as :4222")
	e.accessFlags.add(c, "hand the work to workers, through the NATS server at `URL`")
}

// open reads the file of --db, if there is one.
func (e *experiment) open() (err error) {
	switch {
	case e.listen != "" && e.URL != "":
		return usagef("--listen starts a server and --cluster uses one that exists; give one or the other")
	case e.dbPath == "-":
		return usagef("--db needs the name of a file")
	case e.dbPath == "":
		return nil
	}
	if e.file, err = store.Open(e.dbPath); err == nil {
		e.held, e.seconds = e.file.Contents, e.file.Seconds
	}
	return err
}

// inherit takes a setting that was not given from the file of --db.
func inherit[T any](setting *T, held T, isGiven bool) {
	if !isGiven {
		*setting = held
	}
}

func (e *experiment) close() error {
	if e.file == nil {
		return nil
	}
	return e.file.Close()
}

// link returns the way to the workers, or nil if the work is to be done here.
func (e *experiment) link() (l *cluster.Link, closeLink func(), err error) {
	note, access := func(s string) { e.note("life: %s", s) }, e.access()
	if e.URL != "" {
		if l, err = cluster.Connect(access, note); err != nil {
			return nil, nil, err
		}
		return l, l.Close, nil
	} else if e.listen == "" {
		return nil, func() {}, nil
	}
	server, err := cluster.Listen(e.listen, access)
	if errors.Is(err, cluster.ErrNeedsToken) {
		return nil, nil, usageError{err}
	} else if err != nil {
		return nil, nil, err
	}
	if l, err = server.Connect(note); err != nil {
		server.Close()
		return nil, nil, err
	}
	prefix := ""
	if access.Token != "" {
		prefix = "NATS_TOKEN=... "
	}
	e.note("Start workers with: %slife worker --cluster %s", prefix, server.URL)
	return l, func() { l.Close(); server.Close() }, nil
}

// runExperiment brings each series of a job up to some trials. It gives each result
// to record, if there is a file, and then to merge.
func runExperiment[R any](ctx context.Context, e *experiment, j job.Job[R], trials int64, unit string, record func(job.Batch, R) error, merge func(job.Batch, R)) error {
	link, closeLink, err := e.link()
	if err != nil {
		return err
	}
	defer closeLink()
	if e.file != nil {
		if err := e.file.Begin(j); err != nil {
			return err
		}
	}
	sizes := j.BatchSizes()
	left := float64(trials) * float64(len(sizes))
	for _, b := range e.held.Done {
		left -= float64(max(0, min(b.First+b.Count, trials)-b.First))
	}
	if held := e.held.Trials(); held > 0 {
		e.note("life: %s holds %d %s; %.0f are left to do", e.dbPath, held, unit, left)
	}
	bar, began, done := e.showProgress("working"), time.Now(), 0.0
	defer bar.stop()
	defer func() { e.seconds += time.Since(began).Seconds() * min(done, 1) }()
	collect := func(b job.Batch, result R) error {
		if e.file != nil {
			if err := record(b, result); err != nil {
				return err
			}
		}
		merge(b, result)
		done += float64(b.Count)
		bar.setShare(unit, done, done/left)
		return nil
	}
	batches := job.Remaining(sizes, trials, e.held.Done)
	if link != nil {
		return cluster.Run(ctx, link, j, batches, collect)
	}
	return job.Run(ctx, e.local(), j, batches, collect)
}

// afterInterrupt returns a context that outlives Ctrl-C, by a part of the time that a command has to stop.
func afterInterrupt(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace/3, cancel) })
	return later, func() { stop(); cancel() }
}

func (a *app) local() job.Local { return job.Local{Threads: a.threads, MaxMemory: a.maxMemory} }
