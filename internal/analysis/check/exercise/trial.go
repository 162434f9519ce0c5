package exercise

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"lifelab.example/life/internal/analysis/check"
	"lifelab.example/life/internal/base/notation"
)

// DefaultPatience allows for a compiler, or a virtual machine, on a busy computer.
const DefaultPatience = 10 * time.Second

// A Trial is a program, and what it is asked to do.
type Trial struct {
	Command  string // for the shell
	Exercise Exercise
	Options  check.Options // without a size, it has the exercise's

	Patience time.Duration // how long a program may take over one board; 0 is the default
	AtOnce   int           // how many cases of a program that sleeps or hangs may run together; 0 is all
	Progress func(done, all int)
}

// A Result is the verdict on one case.
type Result struct {
	Case
	check.Result
}

// Run plays every case, and judges them together. Its error says that the trial could not be held.
func (t Trial) Run(ctx context.Context) ([]Result, error) {
	t.Options.Columns = cmp.Or(t.Options.Columns, t.Exercise.Side)
	t.Options.Rows = cmp.Or(t.Options.Rows, t.Exercise.Side)
	if err := t.Options.Validate(); err != nil {
		return nil, err
	}
	cases := t.Exercise.cases(t.Options.Columns, t.Options.Rows)
	records, err := t.playAll(ctx, cases)
	if err != nil {
		return nil, err
	}
	var runs []check.Run
	for i, r := range records {
		runs = append(runs, cases[i].run(r))
	}
	judged, err := check.JudgeRuns(ctx, runs, t.Options)
	if err != nil {
		return nil, err
	}
	results := make([]Result, len(cases))
	for i, c := range cases {
		results[i] = Result{c, check.Result{Outcome: check.Unreadable, Sentence: "It was not tried, since the program had to be stopped in the first case."}}
		if i < len(records) {
			results[i].Result = records[i].verdict(judged[i], c)
		}
	}
	return results, nil
}

// playAll returns a record for each case, or only for the first if the program had to be stopped in that with no step to show.
func (t Trial) playAll(ctx context.Context, cases []Case) ([]record, error) {
	const sleepy = 500 * time.Millisecond // from its first output to its last
	records := make([]record, len(cases))
	began := time.Now()
	first, how, err := t.playFirst(ctx, cases[0])
	records[0] = first
	if err != nil || !first.showsStep && (first.ending == hung || first.ending == flooded) {
		return records[:1], err
	}
	if t.Patience == 0 { // the first case has shown how slow the program is
		t.Patience = min(DefaultPatience, 3*time.Second+3*(time.Since(began)-first.idle))
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(1) // since runs may share files
	if first.printing > sleepy || first.ending == hung {
		group.SetLimit(cmp.Or(t.AtOnce, len(cases)))
	}
	var done atomic.Int64
	for i := 1; i < len(cases); i++ {
		group.Go(func() (err error) {
			records[i], err = t.play(ctx, cases[i], how)
			if t.Progress != nil {
				t.Progress(1+int(done.Add(1)), len(cases))
			}
			return err
		})
	}
	return records, group.Wait()
}

// playFirst plays a case in each manner, until the program shows a step from its first board, or hangs. It returns the best.
func (t Trial) playFirst(ctx context.Context, c Case) (best record, how manner, err error) {
	for i, m := range manners {
		r, err := t.play(ctx, c, m)
		if err != nil {
			return r, m, err
		}
		judged, err := check.JudgeRuns(ctx, []check.Run{c.run(r)}, t.Options)
		if err != nil {
			return r, m, err
		}
		r.showsStep = judged[0].Outcome != check.Unreadable && !missesStart(judged[0])
		if i == 0 || r.showsStep {
			best, how = r, m
		}
		if r.showsStep || r.ending == hung {
			break
		}
	}
	return best, how, nil
}

func (c Case) run(r record) check.Run {
	return check.Run{Output: r.output, Boards: c.boards, Given: c.given}
}

// missesStart reports whether the first board is not the given one, for no known reason. It may then be no board at all.
func missesStart(r check.Result) bool {
	return r.Fault != nil && r.Generation == 0 && r.Cause == check.Unknown
}

// verdict adds to the judgement of a record's boards what is to be said of how the program ended.
func (r record) verdict(judged check.Result, c Case) check.Result {
	if r.ending == exited && judged.Outcome != check.Unreadable && c.given != nil && judged.Boards < c.boards {
		judged.Sentence += fmt.Sprintf(" The program printed only %d of the %d generations that were asked for.", judged.Boards, c.boards)
	}
	if r.ending == exited || r.ending == enough {
		return judged
	}
	// When a game ends is not judged, so nor is what follows one that has settled.
	isComplete := judged.Boards >= c.boards || judged.Settled && c.given == nil
	switch {
	case missesStart(judged) && (!isComplete || r.ending == flooded):
		return check.Result{Outcome: check.Unreadable, Sentence: "Before it had printed the given board, the program " + r.how + "."}
	case judged.Outcome == check.Wrong && !isComplete, judged.Outcome == check.Right && isComplete && r.ending != failed:
		judged.Sentence += " After them, the program " + r.how + "."
	case judged.Outcome == check.Right && !isComplete:
		judged.Outcome = check.Unreadable
		judged.Sentence = fmt.Sprintf("After %d of %d boards, which were right, the program %s.", judged.Boards, c.boards, r.how)
	case judged.Outcome == check.Unreadable && r.ending == flooded && judged.Boards <= 1: // one line over and over looks like a board
		judged.Sentence = "With no step to show, the program " + r.how + "."
	case judged.Outcome == check.Unreadable && judged.Boards == 0:
		judged.Sentence = "Before it had printed a board, the program " + r.how + "."
	case judged.Outcome == check.Unreadable:
		judged.Sentence = strings.Join([]string{"After", notation.Counted(int64(judged.Boards), "board") + ", the program", r.how + ".", judged.Sentence}, " ")
	}
	return judged
}
