// Package sweep measures what becomes of random soups, across densities, rules and boards.
package sweep

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing/fstest"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/rulefile"
	"lifelab.example/life/internal/model/text"
	"lifelab.example/life/rule"
)

// A Sweep is a [job.Job] with a series for each density on each board. Run n of
// every series is the soup with the seed Seed + n.
type Sweep struct {
	Boards      []Board   `json:"boards"`
	Densities   []float64 `json:"densities"`
	Seed        int64     `json:"seed"`
	Generations int64     `json:"generations"` // after which a run counts as active
	// RuleFiles holds the text of each .rule file that a board needs, by its name.
	RuleFiles map[string]string `json:"rule_files,omitempty"`
}

// A Board is a rule with its grid, and the size of the soup: that of the grid, unless it is open.
type Board struct {
	Rule   string `json:"rule"`
	Width  int64  `json:"width"`
	Height int64  `json:"height"`
}

// The limits on a sweep.
const (
	MaxPoints      = 100_000
	MaxGenerations = 1_000_000_000
	MaxSeed        = math.MaxInt64 / 2
)

// With these a sweep shows the shape of Life's curve in a few seconds.
const (
	DefaultSide        = 256
	DefaultRuns        = 24
	DefaultGenerations = 15_000
)

// DefaultDensities has an extra point where Life's curve begins to rise.
func DefaultDensities() []float64 { return append([]float64{0.02}, Range(0.05, 0.95, 0.05)...) }

// Range returns evenly spaced densities, rounded so that each is what would be typed for it.
func Range(from, to, step float64) (densities []float64) {
	const digits = 1e12
	for i := 0.0; ; i++ {
		density := math.Round((from+i*step)*digits) / digits
		if density > to {
			return densities
		}
		densities = append(densities, density)
	}
}

// String names the rule and the board.
func (b Board) String() string {
	name, suffix, _ := strings.Cut(b.Rule, ":")
	if r, err := rule.Parse(name); err == nil && r.Name() != "" && r.Name() != name {
		name += " (" + r.Name() + ")"
	}
	g, _ := grid.Parse(suffix) // it was checked with the rule
	if g.Bounded() {
		return name + " on " + g.Describe()
	}
	return fmt.Sprintf("%s, %dx%d on %s", name, b.Width, b.Height, g.Describe())
}

// AddRuleFile puts a rule's file in the sweep, if it has one, so that workers and
// later reports need no folder.
func (s *Sweep) AddRuleFile(library rule.Library, r *rule.Rule) error {
	wanted := r.WithGrid(grid.Grid{}).String() + ".rule"
	for _, folder := range library {
		entries, _ := fs.ReadDir(folder, ".") // a folder that cannot be listed offers no rules
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return e.Name() == wanted })
		if i < 0 {
			i = slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), wanted) })
		}
		if i < 0 {
			continue
		}
		file, err := folder.Open(entries[i].Name())
		if err != nil {
			return err
		}
		lines, err := text.NewScanner(context.Background(), file, rulefile.MaxBytes).Rest(rulefile.MaxBytes)
		if s.RuleFiles == nil {
			s.RuleFiles = map[string]string{}
		}
		s.RuleFiles[wanted] = strings.Join(lines, "\n")
		return errors.Join(err, file.Close())
	}
	return nil
}

// Point returns what a series runs.
func (s Sweep) Point(series int) (Board, float64) {
	return s.Boards[series/len(s.Densities)], s.Densities[series%len(s.Densities)]
}

// Kind is "sweep".
func (Sweep) Kind() string { return "sweep" }

// BatchSizes gives a batch about as many cells as eight boards of 256x256.
func (s Sweep) BatchSizes() (sizes []int64) {
	for _, b := range s.Boards {
		size := min(max(8*256*256/max(b.Width, 1)/max(b.Height, 1), 1), 128)
		sizes = append(sizes, slices.Repeat([]int64{size}, len(s.Densities))...)
	}
	return sizes
}

// Validate says what is wrong with the settings, if anything is.
func (s Sweep) Validate() error {
	_, err := s.rules()
	return err
}

func (s Sweep) rules() (rules []*rule.Rule, err error) {
	switch points := len(s.Boards) * len(s.Densities); {
	case points == 0 || points > MaxPoints:
		return nil, fmt.Errorf("a sweep has 1 to %d points, and this has %d", MaxPoints, points)
	case s.Generations < 1 || s.Generations > MaxGenerations:
		return nil, fmt.Errorf("a run's generations must be 1 to %d", MaxGenerations)
	case s.Seed < 0 || s.Seed > MaxSeed:
		return nil, fmt.Errorf("a sweep's seed must be 0 to %d", int64(MaxSeed))
	case slices.ContainsFunc(s.Densities, func(d float64) bool { return !(d >= 0 && d <= 1) }):
		return nil, errors.New("a density must be 0 to 1")
	}
	files := fstest.MapFS{}
	for name, content := range s.RuleFiles {
		files[name] = &fstest.MapFile{Data: []byte(content)}
	}
	for _, b := range s.Boards {
		r, err := rule.Library{files}.Parse(b.Rule)
		if err != nil {
			return nil, err
		}
		width, height := r.Grid().Size()
		if min(b.Width, b.Height) < 1 || max(b.Width, b.Height) > grid.MaxSide || width > 0 && width != b.Width || height > 0 && height != b.Height {
			return nil, fmt.Errorf("a soup of %dx%d does not fill %s", b.Width, b.Height, r.Grid().Describe())
		}
		rules = append(rules, r)
	}
	return rules, nil
}

// NewWorker returns what does batches of runs.
func (s Sweep) NewWorker(maxMemory int64) (job.Worker[[]Run], error) {
	rules, err := s.rules()
	return func(ctx context.Context, b job.Batch) ([]Run, error) {
		board, density := s.Point(b.Series)
		t := trial{board, rules[b.Series/len(s.Densities)], density, s.Generations, maxMemory, nil}
		runs := make([]Run, b.Count)
		for i := range runs {
			var err error
			if runs[i], err = t.run(ctx, s.Seed+b.First+int64(i)); err != nil {
				return nil, err
			}
		}
		return runs, nil
	}, err
}

// Check refuses runs that cannot be those of a batch.
func (Sweep) Check(b job.Batch, runs []Run) error {
	if int64(len(runs)) != b.Count || slices.ContainsFunc(runs, func(r Run) bool { return !slices.Contains(Outcomes, r.Outcome) }) {
		return errors.New("it does not hold the batch's runs")
	}
	return nil
}
