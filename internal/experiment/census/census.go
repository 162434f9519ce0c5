// Package census runs random 16x16 soups until they settle, and counts the objects that they leave.
package census

import (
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
}

// The limits on a soup's generations.
const (
	DefaultGenerations = 1 << 16
	MaxGenerations     = 1 << 24
)

// New returns the census for the given settings, or says what is wrong with them.
func New(r *rule.Rule, root, symmetry string, generations int64) (Census, error) {
	c := Census{Root: root, Symmetry: symmetry, Generations: generations}
	s, err := c.check(r)
	if err == nil {
		c.Rule, c.Symmetry = job.PortableText(r), s.name
	}
	return c, err
}

// check returns the census's symmetry, or what is wrong with its settings under a rule.
func (c Census) check(r *rule.Rule) (symmetry, error) {
	spoilsNames := func(char rune) bool { return char == ':' || char == unicode.ReplacementChar || !unicode.IsPrint(char) }
	s, err := findSymmetry(c.Symmetry)
	switch {
	case law.Of(r).Family() != "":
		err = fmt.Errorf("a census cannot take %v, which is %s; 'life sweep' and 'life identify' can", r, law.Of(r).Family())
	case !objects.Supports(r):
		err = fmt.Errorf("a census needs a rule with two states and range 1, which %v is not", r)
	case r.Grid().Edges() != grid.Open:
		err = errors.New("a census runs on the unbounded plane, so its rule takes no board")
	case c.Generations < 1 || c.Generations > MaxGenerations:
		err = fmt.Errorf("a soup's generations must be 1 to %d", MaxGenerations)
	case err == nil && (c.Root == "" || len(c.Root) > 100 || strings.ContainsFunc(c.Root, spoilsNames)):
		err = errors.New("a census's seed must be 1 to 100 printable characters, with no colon")
	}
	return s, err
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
func DrawSeed() string { return "k_" + rand.Text()[:8] }

// Kind is "census".
func (Census) Kind() string { return "census" }

// Validate says what is wrong with the settings, if anything is.
func (c Census) Validate() error {
	r, err := rule.Parse(c.Rule)
	if err == nil {
		_, err = c.check(r)
	}
	return err
}

// BatchSizes makes a batch of Life's soups a twentieth of a second or so.
func (Census) BatchSizes() []int64 { return []int64{500} }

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
	rule      *rule.Rule
	maxMemory int64
	layout    soupLayout
	batch     *settle.Batch

	seed []byte         // of the current soup
	soup geometry.Cells // its cells in generation 0
}

func (c Census) newWorker(maxMemory int64) (*worker, error) {
	r, err := rule.Parse(c.Rule)
	if err != nil {
		return nil, err
	}
	s, err := c.check(r)
	if err != nil {
		return nil, err
	}
	batch, err := settle.NewBatch(r, budget.OrDefault(maxMemory), settle.Schedule{Generations: c.Generations, RemovesShips: true})
	return &worker{Census: c, rule: r, maxMemory: maxMemory, layout: s.layout(), batch: batch}, err
}

// count runs a batch of soups, and returns their *[Tally].
func (w *worker) count(ctx context.Context, b job.Batch) (job.Result, error) {
	t := &Tally{}
	for number := b.First; number < b.First+b.Count; number++ {
		w.makeSoup(number)
		end, err := w.settle(ctx)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", w.SoupName(number), err)
		}
		t.addSoup(number, end)
	}
	t.trim()
	return t, nil
}

// makeSoup makes the soup with a number the current one.
func (w *worker) makeSoup(number int64) {
	w.seed = strconv.AppendInt(append(w.seed[:0], w.Root...), number, 10)
	w.soup = w.layout.soup(w.soup, w.seed)
}

// ErrExplosive is wrapped by the error for a rule whose soups do not settle.
var ErrExplosive = errors.New("the rule is explosive")

// Probe runs the first few soups, and returns an error if too many of them do not
// settle for a census to be of use, or to end.
func (c Census) Probe(ctx context.Context, maxMemory int64) error {
	const soups, maxUnsettled = 32, 6
	c.Generations = min(max(c.Generations, DefaultGenerations/4), DefaultGenerations)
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
