package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/check"
	"lifelab.example/life/internal/analysis/check/exercise"
	"lifelab.example/life/internal/base/fault"
)

// checkFlags are those of "life check".
type checkFlags struct {
	board   boardFlags
	trial   exercise.Trial
	csvPath string
	strict  bool
}

func checkCommand(a *app) *cobra.Command {
	var f checkFlags
	c := &cobra.Command{
		Use:   "check FILE...",
		Short: "Judge a student's Life program, and name its mistake",
		Long: `Judge the saved output of Life programs: find the boards in each FILE, say whether
each follows from the one before and, if not, which usual mistake explains them.
A folder stands for the files in it, and - for standard input.

With --run, play one of the two exercises against a program instead. The program
runs with your own rights, and can do whatever you can.`,
		Example: `  life check output.txt
  life check submissions --size 30 --csv grades.csv
  life check --run "python3 life.py" --exercise classic`,
		RunE: func(c *cobra.Command, args []string) error { return a.check(c.Context(), &f, args) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.trial.Command, "run", "", "run the program with this shell `COMMAND`")
	flags.Var(parsed(&f.trial.Exercise, parseExercise), "exercise", "the `NAME` of the exercise that it answers: classic or seeded")
	flags.Var(parsed(&f.trial.Patience, parseTimeLimit), "time", "stop a program that prints no board for this `TIME` (default: up to 10s)")
	f.board.add(c, " (default: that of the output, or of the exercise)", " (default dead)")
	flags.StringVar(&f.csvPath, "csv", "", "write the verdicts in `FILE`, for a gradebook")
	flags.BoolVar(&f.strict, "strict", false, "exit with 1 unless all are right")
	a.addJSONFlag(c)
	complete(c, "exercise", "classic", "seeded")
	return c
}

func parseExercise(name string) (exercise.Exercise, error) {
	i := slices.IndexFunc(exercise.All, func(e exercise.Exercise) bool { return strings.EqualFold(e.Name, name) })
	if i < 0 {
		return exercise.Exercise{}, errors.New("it must be classic or seeded")
	}
	return exercise.All[i], nil
}

// options returns what the programs are meant to compute. Unlike other commands, it needs no size for its edges.
func (f *checkFlags) options() (o check.Options, err error) {
	o.Rule, err = f.board.chosenRule(".")
	if err != nil {
		return o, err
	}
	o.Edges = f.board.edges
	if g := o.Rule.Grid(); g.Edges() != grid.Open {
		if !g.Bounded() || g.Shifted() {
			return o, usagef("checking needs a plain board, and not %s", g.Describe())
		}
		width, height := g.Size()
		o.Edges, o.Columns, o.Rows = new(g.Edges()), int(width), int(height)
	}
	if s := f.board.size; s != nil {
		o.Columns, o.Rows = int(s.width), int(s.height)
	}
	if err := o.Validate(); err != nil {
		return o, usageError{err}
	}
	return o, nil
}

func (a *app) check(ctx context.Context, f *checkFlags, paths []string) error {
	isRun := strings.TrimSpace(f.trial.Command) != ""
	switch {
	case isRun && len(paths) > 0:
		return usagef("check takes files or --run, not both, so %q is one too many; put a COMMAND with spaces in quotes", paths[0])
	case isRun && f.trial.Exercise.Name == "":
		return usagef("--run needs --exercise classic or --exercise seeded, to know what to type")
	case !isRun && (f.trial.Exercise.Name != "" || f.trial.Patience != 0):
		return usagef("--exercise and --time go with --run COMMAND; for saved output, --size gives the board")
	case !isRun && len(paths) == 0:
		return usagef("check needs a FILE of saved output, a folder of them, or --run COMMAND")
	case f.csvPath != "" && f.csvPath != "-" && slices.ContainsFunc(paths, func(path string) bool { return canonicalPath(path) == canonicalPath(f.csvPath) }):
		return usagef("%s is to be checked, and --csv would overwrite it; name another file", f.csvPath)
	}
	options, err := f.options()
	if err != nil {
		return err
	}
	if err := a.checkOutputs("--csv", f.csvPath); err != nil {
		return err
	}
	var report checkReport
	bar := a.showProgress("checking")
	if isRun {
		report, err = a.checkProgram(ctx, f.trial, options, bar)
	} else {
		report, err = a.checkFiles(ctx, paths, f.csvPath, options, bar)
	}
	bar.stop()
	if err != nil {
		return err
	}
	if err := a.printCheck(ctx, report, f.csvPath); err != nil {
		return err
	}
	if notRight := len(report.verdicts) - report.count(check.Right); f.strict && notRight > 0 {
		return fmt.Errorf("--strict: %d of %d not right", notRight, len(report.verdicts))
	}
	return nil
}

func (a *app) checkProgram(ctx context.Context, trial exercise.Trial, o check.Options, bar *progress) (checkReport, error) {
	trial.Options, trial.AtOnce = o, a.threads
	trial.Progress = func(done, all int) { bar.setShare("cases", float64(done), float64(done)/float64(all)) }
	results, err := trial.Run(ctx)
	report := checkReport{noun: "case"}
	for _, r := range results {
		report.verdicts = append(report.verdicts, verdict{r.Name, r.Answers, r.Typed, r.Result})
	}
	return report, err
}

func (a *app) checkFiles(ctx context.Context, paths []string, gradebook string, o check.Options, bar *progress) (checkReport, error) {
	files, err := listFiles(paths, gradebook)
	if err != nil {
		return checkReport{}, err
	}
	report := checkReport{noun: "file", verdicts: make([]verdict, len(files)), isSingle: len(files) == 1 && files[0] == paths[0]}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(cmp.Or(a.threads, runtime.GOMAXPROCS(0)))
	var finished atomic.Int64
	for i, path := range files {
		group.Go(func() error {
			v := &report.verdicts[i]
			v.name = path
			err := fault.Catch(func() (err error) {
				v.Result, err = a.checkFile(ctx, path, o)
				return err
			})
			if bug, ok := errors.AsType[*fault.Error](err); ok { // the other files are still wanted
				v.Result, err = check.Result{Outcome: check.Unreadable, Sentence: fmt.Sprintf("It could not be judged: %v.", bug)}, nil
			}
			done := float64(finished.Add(1))
			bar.setShare("files", done, done/float64(len(files)))
			return err
		})
	}
	return report, group.Wait()
}

func (a *app) checkFile(ctx context.Context, path string, o check.Options) (check.Result, error) {
	saved := a.in
	if path != "-" {
		file, err := os.Open(path)
		if err != nil { // the other files are still wanted
			return check.Result{Outcome: check.Unreadable, Sentence: fmt.Sprintf("It cannot be opened: %v.", errors.Unwrap(err))}, nil
		}
		defer file.Close()
		saved = file
	}
	return check.Judge(ctx, saved, o)
}

// listFiles puts in each folder's place the files in it and below it, but for hidden ones and the gradebook.
func listFiles(paths []string, gradebook string) (files []string, err error) {
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case path == "-" || err == nil && !info.IsDir():
			files = append(files, path)
			continue
		case err != nil:
			return nil, fmt.Errorf("%s: %w; check takes files of saved output, or folders of them", path, errors.Unwrap(err))
		}
		before := len(files)
		err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			isHidden := name != "." && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "__MACOSX")
			if isHidden && entry.IsDir() {
				return fs.SkipDir
			}
			file := filepath.Join(path, name)
			target, err := os.Stat(file)
			if !isHidden && (err != nil || target.Mode().IsRegular()) && canonicalPath(file) != canonicalPath(gradebook) {
				files = append(files, file)
			}
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		} else if len(files) == before {
			return nil, fmt.Errorf("the folder %s has no files to check", path)
		}
	}
	return files, nil
}
