// Package census runs random soups until they settle, and counts the objects that they leave.
package census

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/analysis/settle"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
	"lifelab.example/life/rule"
)

// A Census is a [job.Job] whose trials are soups. Soup n comes from the SHA-256 digest of Root with n written after it.
type Census struct {
	Rule        string `json:"rule"` // in a notation, so that it needs no file
	Root        string `json:"seed"`
	Symmetry    string `json:"symmetry"`
	Generations int64  `json:"generations"` // after which a soup counts as unsettled

	// Catagolue chooses its soups, and its codes for what is too large or grows.
	Catagolue bool `json:"catagolue,omitempty"`
	// These are all zero for 16x16 at density one half; see [Census.WithBox].
	Width   int64   `json:"width,omitempty"`
	Height  int64   `json:"height,omitempty"`
	Density float64 `json:"density,omitempty"`
}

// The limits on a soup's generations.
const (
	DefaultGenerations = 1 << 16
	MaxGenerations     = 1 << 24
)

// New returns the census for the given settings, or says what is wrong with them.
func New(r *rule.Rule, root, symmetry string, generations int64) (Census, error) {
	return Census{Root: root, Symmetry: symmetry, Generations: generations}.Under(r)
}

// Under returns the census with a rule, or says what is wrong with that or with its other settings.
func (c Census) Under(r *rule.Rule) (Census, error) {
	symmetry, _, err := c.soups()
	if err = cmp.Or(c.check(r), err); err == nil {
		c.Rule, c.Symmetry = job.PortableText(r), symmetry
	}
	return c, err
}

// check says what is wrong with a rule, the root or the generations, if anything is.
func (c Census) check(r *rule.Rule) (err error) {
	spoilsNames := func(char rune) bool { return char == ':' || char == unicode.ReplacementChar || !unicode.IsPrint(char) }
	switch {
	case law.Of(r).Family() != "":
		err = fmt.Errorf("a census cannot take %v, which is %s; 'life sweep' and 'life identify' can", r, law.Of(r).Family())
	case !objects.Classifies(r):
		err = fmt.Errorf("a census cannot take %v; it takes rules with two states and range 1, and Generations and Larger than Life on squares or hexagons, without B0", r)
	case r.Grid().Edges() != grid.Open:
		err = errors.New("a census runs on the unbounded plane, so its rule takes no board")
	case c.Generations < 1 || c.Generations > MaxGenerations:
		err = fmt.Errorf("a soup's generations must be 1 to %d", MaxGenerations)
	case c.Root == "" || len(c.Root) > 100 || strings.ContainsFunc(c.Root, spoilsNames):
		err = errors.New("a census's seed must be 1 to 100 printable characters, with no colon")
	}
	return err
}

// FromForm returns a census of soups without symmetry, with a new seed, under the board's rule.
func FromForm(form job.Form) (job.Experiment, error) {
	soups, err := form.Count("Soups", 1, 10_000_000)
	if err != nil {
		return nil, err
	}
	c, err := New(form.PlaneRule(), form.Text("Seed"), "C1", DefaultGenerations)
	return func(ctx context.Context, env job.Env) (job.Report, error) {
		if err := c.Probe(ctx, env.MaxMemory); err != nil {
			return nil, err
		}
		return job.Trials{Job: c, Count: soups}.Run(ctx, env)
	}, err
}

// DrawSeed returns a new root for the names of soups.
func DrawSeed() string { return "k_" + rand.Text()[:12] }

// Kind is "census".
func (Census) Kind() string { return "census" }

// Validate says what is wrong with the settings, if anything is.
func (c Census) Validate() error {
	r, err := rule.Parse(c.Rule)
	if err == nil {
		_, err = c.Under(r)
	}
	return err
}

// BatchSizes makes a batch of Life's soups a twentieth of a second or so. Larger soups go fewer at a time.
func (c Census) BatchSizes() []int64 {
	width, height, _ := c.Box()
	return []int64{min(max(500*soupSide*soupSide/max(width*height, 1), 1), 500)}
}

// ParseResult reads a *[Tally], and refuses one that cannot be that of a batch.
func (Census) ParseResult(b job.Batch, data []byte) (job.Result, error) {
	var t Tally
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, err
	}
	if t.Soups != b.Count || t.UnsettledCount() != int64(len(t.Unsettled)) {
		return nil, errors.New("it does not hold the batch's soups")
	}
	return &t, t.check(job.Batches{b})
}

// NewWorker returns a function that counts batches of soups, each into a *[Tally].
func (c Census) NewWorker(maxMemory int64) (job.Worker, error) {
	w, err := c.newWorker(maxMemory)
	return w.count, err
}

// A worker runs a census's soups on one goroutine.
type worker struct {
	Census
	rule       *rule.Rule
	maxMemory  int64
	maker      soupMaker
	classifier *objects.Classifier
	batch      *settle.Batch // nil unless the rule has two states and range 1
	soupTiles  int64         // how many more tiles may be awake, since the soups are large

	seed []byte         // of the current soup
	soup geometry.Cells // its cells in generation 0
}

func (c Census) newWorker(maxMemory int64) (*worker, error) {
	r, err := rule.Parse(c.Rule)
	if err != nil {
		return nil, err
	}
	w := &worker{Census: c, rule: r, maxMemory: maxMemory}
	_, w.maker, err = c.soups()
	const cellBytes = 48 // in the few lists of a soup's cells
	if err := cmp.Or(c.check(r), err, budget.OrDefault(maxMemory).Check("a soup", cellBytes*c.Density*float64(c.area()))); err != nil {
		return nil, err
	}
	if !objects.Supports(r) {
		w.classifier = objects.NewClassifier(r, 0)
		return w, nil
	}
	if c.hasOwnBox() {
		const tileSide, margin = 28, 4
		w.soupTiles = c.area() / (c.Width * c.Height) * (c.Width/tileSide + margin) * (c.Height/tileSide + margin) * 2
	}
	w.batch, err = settle.NewBatch(r, budget.OrDefault(maxMemory), settle.Schedule{Generations: c.Generations, RemovesShips: true})
	w.classifier = w.batch.Classifier
	return w, err
}

// area returns about how many places the soups' own box covers, with its images. It is 0 for the usual soups.
func (c Census) area() int64 {
	s, _ := findSymmetry(c.Symmetry)
	return c.Width * c.Height * int64(len(s.group))
}

// count runs a batch of soups, and returns their *[Tally].
func (w *worker) count(ctx context.Context, b job.Batch) (job.Result, error) {
	t, codeOf := &Tally{}, (*objects.Motion).Code
	if w.Catagolue {
		codeOf = (*objects.Motion).CatagolueCode
	}
	for number := b.First; number < b.First+b.Count; number++ {
		w.makeSoup(number)
		end, err := w.settle(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.SoupName(number), err)
		}
		t.addSoup(number, end, codeOf)
	}
	t.trim()
	return t, nil
}

// makeSoup makes the soup with a number the current one.
func (w *worker) makeSoup(number int64) {
	w.seed = strconv.AppendInt(append(w.seed[:0], w.Root...), number, 10)
	w.soup = w.maker(w.soup, w.seed)
}

// ErrExplosive is wrapped by the error for a rule whose soups do not settle.
var ErrExplosive = errors.New("the rule is explosive")

// Probe runs the first few soups, and returns an error if too many of them do not
// settle for a census to be of use, or to end.
func (c Census) Probe(ctx context.Context, maxMemory int64) error {
	const soups, maxUnsettled = 32, 6
	c.Generations = min(max(c.Generations, DefaultGenerations/4), DefaultGenerations)
	if width, height, _ := c.Box(); width*height > 64*64 { // the rule shows as well in small soups
		c = c.WithBox(soupSide, soupSide, 0.5)
	}
	w, err := c.newWorker(maxMemory)
	if err != nil {
		return err
	}
	var all Tally
	for number := range int64(soups) {
		t, err := w.count(ctx, job.Batch{First: number, Count: 1})
		if err != nil {
			return err
		}
		all.Merge(t.(*Tally))
		if all.UnsettledCount() > maxUnsettled {
			return fmt.Errorf("%w: %d of its first %d soups grow or do not settle, such as %s",
				ErrExplosive, maxUnsettled+1, number+1, c.SoupName(all.Unsettled[0].Number))
		}
	}
	return nil
}
