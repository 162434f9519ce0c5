package cli

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"lifelab.example/life"
	"lifelab.example/life/catalog"
	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/edit"
	"lifelab.example/life/internal/base/notation"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/pattern"
)

// An editJob is "life edit".
type editJob struct {
	*app
	board      boardFlags
	saving     saveFlags
	outputPath string
	steps      []editStep // in the order of their flags
	readsInput bool       // one of the patterns has taken standard input
}

// An editStep is one use of a flag.
type editStep struct {
	typed string
	apply editFunc
}

type editFunc func(context.Context, *edit.Editor) error

func editCommand(a *app) *cobra.Command {
	j := &editJob{app: a}
	c := &cobra.Command{
		Use:   "edit PATTERN",
		Short: "Rotate, flip, shift, crop, combine or advance a pattern",
		Long: `Apply the edits in the order in which they are given; each may be repeated. Positions
are those that 'life run' prints: a pattern without one starts at 0,0.

` + patternHelp + "\n\n" + formatHelp,
		Example: `  life edit glider --rotate 90 --add eater@10,-12 -o both.rle
  life edit gosper-glider-gun --advance 100 --crop 0,0,36x9 | life identify -
  life edit posted.rle --two-state --flip left-right -o plain.rle`,
		Args:              arguments(1, 1, "one PATTERN"),
		ValidArgsFunction: completePattern,
		RunE:              func(c *cobra.Command, args []string) error { return j.run(c.Context(), args[0]) },
	}
	flags := c.Flags()
	flags.SortFlags = false
	add := func(name string, parse func(string) (editFunc, error), help string) {
		flags.Var(flagValue(func(text string) error {
			apply, err := parse(text)
			j.steps = append(j.steps, editStep{"--" + name + " " + text, apply})
			return err
		}), name, help)
	}
	add("rotate", parseRotate, "turn it clockwise by `DEGREES`: 90, 180, 270 or -90; its box keeps its corner")
	add("flip", parseFlip, "mirror it in one `WAY`: left-right or top-bottom")
	add("shift", parseShift, "move it right and down by `DX,DY`")
	add("crop", parseCrop, "keep the cells in the box `X,Y,WxH`")
	add("add", j.parseAdd, "put `PATTERN@X,Y` on top, with the corner of its box at X,Y")
	add("advance", parseAdvance, "run it for `N` generations")
	flags.BoolFunc("two-state", "keep only the live cells, as of LifeHistory, under a rule of two states", j.addTwoState)
	flags.StringVarP(&j.outputPath, "output", "o", "-", "write the result in `FILE`")
	complete(c, "rotate", "90", "180", "270")
	complete(c, "flip", "left-right", "top-bottom")
	j.board.takes3D = true
	j.board.add(c, "", " (default: wrap, with --size)")
	j.saving.add(c)
	return a.addReadingFlags(c)
}

func (j *editJob) run(ctx context.Context, argument string) error {
	to, err := j.saving.checkedTarget(j.outputPath)
	if err != nil {
		return err
	}
	bar := j.showProgress("editing")
	defer bar.stop()
	j.readsInput = argument == "-"
	e := edit.Editor{Options: []life.Option{life.WithThreads(j.threads), life.WithMaxMemory(j.maxMemory)}}
	if e.Pattern, err = j.startingPattern(ctx, []string{argument}, &j.board, &soupFlags{}); err != nil {
		return err
	}
	j.warnAbout(e.Pattern)
	if _, isBuiltIn := catalog.Find(argument); isBuiltIn && !pattern.Exists(argument) && len(j.steps) > 0 {
		e.Name, e.Comments = "", nil // such as "heads south-east", which an edit makes untrue
	}
	for _, step := range j.steps {
		e.Warnings = nil
		if err := step.apply(ctx, &e); err != nil {
			return fmt.Errorf("%s: %w", step.typed, err)
		}
		for _, warning := range e.Warnings {
			j.warn("%s: %s", step.typed, warning)
		}
	}
	bar.stop()
	return j.save(ctx, to, &j.saving, e.Pattern)
}

func turning(turn edit.Turn) editFunc {
	return func(ctx context.Context, e *edit.Editor) error { return e.Turn(ctx, turn) }
}

func parseRotate(text string) (editFunc, error) {
	degrees, err := strconv.Atoi(strings.TrimSuffix(text, "°"))
	if err != nil || degrees%90 != 0 {
		return nil, errors.New("it must be a multiple of 90, such as 90, 180 or -90")
	}
	return turning(edit.Rotation(degrees / 90)), nil
}

func parseFlip(text string) (editFunc, error) {
	switch strings.ToLower(text) {
	case "left-right":
		return turning(edit.LeftRight), nil
	case "top-bottom":
		return turning(edit.TopBottom), nil
	}
	return nil, errors.New("it must be left-right or top-bottom")
}

// parseNumbers reads so many whole numbers, each with or without a sign, between commas.
func parseNumbers(text string, count int, form string) (numbers []*big.Int, err error) {
	fields := strings.Split(text, ",")
	if len(fields) != count {
		return nil, errors.New("write it as " + form)
	}
	for _, field := range fields {
		digits, isNegative := strings.CutPrefix(strings.TrimSpace(field), "-")
		n, err := notation.Count(digits)
		if err != nil {
			return nil, fmt.Errorf("%q is not a whole number; write it as %s", field, form)
		}
		if isNegative {
			n.Neg(n)
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}

func parseShift(text string) (editFunc, error) {
	by, err := parseNumbers(text, 2, "DX,DY, such as 10,-3")
	return func(_ context.Context, e *edit.Editor) error { return e.Shift(by[0], by[1]) }, err
}

func parseCrop(text string) (editFunc, error) {
	n, err := parseNumbers(strings.NewReplacer("x", ",", "X", ",", "×", ",").Replace(text), 4, "X,Y,WxH, such as -5,0,40x20")
	if err == nil && (n[2].Sign() <= 0 || n[3].Sign() <= 0) {
		err = errors.New("the width and the height must be at least 1")
	}
	return func(_ context.Context, e *edit.Editor) error {
		return e.Crop(grid.Box{X: n[0], Y: n[1], Width: n[2], Height: n[3]})
	}, err
}

func parseAdvance(text string) (editFunc, error) {
	generations, err := notation.Count(text)
	return func(ctx context.Context, e *edit.Editor) error { return e.Advance(ctx, generations) }, err
}

// parseAdd also takes a PATTERN alone, which stays where its file puts it.
func (j *editJob) parseAdd(argument string) (_ editFunc, err error) {
	at := make([]*big.Int, 2)
	if i := strings.LastIndexByte(argument, '@'); i >= 0 && !pattern.Exists(argument) {
		at, err = parseNumbers(argument[i+1:], 2, "PATTERN@X,Y, such as glider@10,-3")
		argument = argument[:i]
	}
	return func(ctx context.Context, e *edit.Editor) error {
		if argument == "-" && j.readsInput {
			return usagef("standard input can give only one of the patterns")
		}
		j.readsInput = j.readsInput || argument == "-"
		other, err := j.load(ctx, argument, &boardFlags{ruleFlags: j.board.ruleFlags, takes3D: true})
		if err != nil {
			return err
		}
		j.warnAbout(other)
		if j.board.rule != nil && law.Of(other.Rule).Spelling != law.Of(e.Rule).Spelling { // --rule is for all of them, even after --two-state
			other.Rule = e.Rule
		}
		return e.Add(other, at[0], at[1])
	}, err
}

func (j *editJob) addTwoState(text string) error {
	isOn, err := strconv.ParseBool(text)
	if isOn {
		j.steps = append(j.steps, editStep{"--two-state", func(_ context.Context, e *edit.Editor) error {
			e.TwoState()
			return nil
		}})
	}
	return err
}
