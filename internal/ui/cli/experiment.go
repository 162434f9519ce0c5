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
	"lifelab.example/life/internal/base/listen"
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
	flags.StringVar(&f.CA, "tlsca", "", "trust the certificates that the CA in `FILE` has signed (default $NATS_CA)")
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

// jobFlags are what the commands that run a job share: its rules, where it runs, where it is kept, and where its report goes.
type jobFlags struct {
	*app
	ruleFlags
	accessFlags
	outputs        reportFlags
	dbPath, listen string
	unit           string // what the job's trials are called
}

func (f *jobFlags) addFlags(c *cobra.Command) {
	f.outputs.addCSV(c)
	f.ruleFlags.add(c)
	complete(c, "rule", ruleNames()...)
	f.addJSONFlag(c)
	f.addBackendFlags(c)
}

// addBackendFlags adds those that say where a job is kept, and where it runs.
func (f *jobFlags) addBackendFlags(c *cobra.Command) {
	c.Flags().StringVar(&f.dbPath, "db", "", "keep the results in the SQLite `FILE`, and go on from what it holds")
	c.Flags().StringVar(&f.listen, "listen", "", "hand the work to workers, through a server of its own at `ADDR`, such as :4222")
	c.Flags().BoolVar(&f.VerifyClients, "tlsverify", false, "with --listen, admit only workers that have a certificate from --tlsca")
	f.accessFlags.add(c, "hand the work to workers, through the NATS server at `URL`")
}

// runJob does a given number of trials in each series of a job, and prints the report. The settings
// function returns the job. It is given the one that --db holds, or nil, for what was left out.
func (f *jobFlags) runJob(ctx context.Context, trials int64, settings func(held job.Job) (job.Job, error)) error {
	return f.runTrialsOf(ctx, func(held job.Job) (job.Trials, error) {
		j, err := settings(held)
		return job.Trials{Job: j, Count: trials}, err
	})
}

// runTrialsOf is runJob where the number of trials depends on the settings.
func (f *jobFlags) runTrialsOf(ctx context.Context, settings func(held job.Job) (job.Trials, error)) error {
	if err := f.outputs.check(f.app, f.dbPath); err != nil {
		return err
	}
	return f.withStore(ctx, "", func(env job.Env, held job.Job) error {
		trials, err := settings(held)
		if err != nil {
			return err
		}
		var report job.Report
		err = f.withRunner(env, func(env job.Env) (err error) {
			report, err = f.runTrials(ctx, trials, env)
			return err
		})
		if report == nil || err != nil && ctx.Err() == nil { // after Ctrl-C, what was done is still wanted
			return err
		}
		return errors.Join(f.printReport(ctx, report.(job.FullReport), &f.outputs), err)
	})
}

// withStore checks the flags and the path of any other output. Then it calls run with the file of --db open, and the job that it holds or nil.
func (f *jobFlags) withStore(ctx context.Context, outputPath string, run func(env job.Env, held job.Job) error) (err error) {
	switch {
	case outputPath != "" && f.dbPath != "" && canonicalPath(outputPath) == canonicalPath(f.dbPath):
		return usagef("%s holds the results, and would be overwritten; name another file", f.dbPath)
	case f.listen != "" && f.URL != "":
		return usagef("--listen starts a server and --cluster uses one that exists; give one or the other")
	case f.VerifyClients && f.listen == "":
		return usagef("--tlsverify is for the server that --listen starts")
	case f.dbPath == "-":
		return usagef("--db needs the name of a file")
	}
	env := job.Env{Local: f.local()}
	var held job.Job
	if f.dbPath != "" {
		file, openErr := store.Open(f.dbPath)
		if openErr != nil {
			return openErr
		}
		defer func() {
			briefly, cancel := afterInterrupt(ctx)
			defer cancel()
			err = errors.Join(err, file.Close(briefly))
		}()
		env.Store, held = file, file.Held().Job
	}
	return run(env, held)
}

// withRunner calls run with the runner of --cluster or --listen, if either was given.
func (f *jobFlags) withRunner(env job.Env, run func(job.Env) error) error {
	if f.URL != "" || f.listen != "" {
		link, closeLink, err := f.connect()
		if err != nil {
			return err
		}
		defer closeLink()
		env.Runner = link.Run
	}
	return run(env)
}

// withSearchEnv calls run with both the store and the runner, and says if the store holds a search of the same kind as the given one.
func (f *jobFlags) withSearchEnv(ctx context.Context, outputPath string, like job.Job, run func(job.Env) error) error {
	return f.withStore(ctx, outputPath, func(env job.Env, held job.Job) error {
		if held != nil && held.Kind() == like.Kind() {
			f.note("life: going on from %s", f.dbPath)
		}
		return f.withRunner(env, run)
	})
}

// runTrials runs them with a progress bar.
func (f *jobFlags) runTrials(ctx context.Context, t job.Trials, env job.Env) (job.Report, error) {
	bar := f.showProgress("working")
	defer bar.stop()
	env.OnProgress = func(p job.Progress) { bar.setShare(f.unit, p.Done, p.Share) }
	env.OnResume = func(held int64, left float64) {
		f.note("life: %s holds %d %s; %.0f are left to do", f.dbPath, held, f.unit, left)
	}
	return t.Run(ctx, env)
}

// connect reaches the server of --cluster, or starts that of --listen.
func (f *jobFlags) connect() (l *cluster.Link, closeLink func(), err error) {
	note := func(s string) { f.note("life: %s", s) }
	access := f.access()
	if f.URL != "" {
		l, err = cluster.Connect(access, note)
		return l, l.Close, err
	}
	server, err := cluster.Listen(f.listen, access)
	switch {
	case errors.Is(err, listen.ErrNeedsToken):
		return nil, nil, usagef("%w: set NATS_TOKEN to a secret, here and for each worker", err)
	case errors.Is(err, cluster.ErrCannotVerify):
		return nil, nil, usagef("%w: give --tlscert, --tlskey and --tlsca with --tlsverify", err)
	case err != nil:
		return nil, nil, err
	}
	if l, err = server.Connect(note); err != nil {
		server.Close()
		return nil, nil, err
	}
	f.describeServer(server.URL, access)
	return l, func() { l.Close(); server.Close() }, nil
}

// describeServer says how workers join the server of --listen, and warns of settings that only seem to keep others out.
func (f *jobFlags) describeServer(url string, access cluster.Access) {
	if access.CA != "" && !access.VerifyClients {
		f.note("life: warning: workers' certificates are not verified; for that, give --tlsverify as well as --tlsca and --tlscert")
	}
	if access.User != "" || access.Credentials != "" || access.NKey != "" {
		f.note("life: warning: the server of --listen checks no user, --creds or key; NATS_TOKEN and --tlsverify keep others out")
	}
	command := "life worker --cluster " + url
	if access.Token != "" {
		command = "NATS_TOKEN=... " + command
	}
	if access.VerifyClients {
		command += " --tlsca ... --tlscert ... --tlskey ..."
	}
	f.note("Start workers with: %s", command)
}

// inherit takes a setting that was not given from the job that --db holds.
func inherit[T any](setting *T, held T, isGiven bool) {
	if !isGiven {
		*setting = held
	}
}

// afterInterrupt returns a context that outlives Ctrl-C, by a part of the time that a command has to stop.
func afterInterrupt(ctx context.Context) (context.Context, context.CancelFunc) {
	later, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() { time.AfterFunc(grace/3, cancel) })
	return later, func() { stop(); cancel() }
}

func (a *app) local() job.Local { return job.Local{Threads: a.threads, MaxMemory: a.maxMemory} }
