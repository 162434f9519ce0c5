package search

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"lifelab.example/life/grid"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search/rows"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/rule"
)

// A ShipSymmetry is what a ship must have, about its line of travel.
type ShipSymmetry = rows.Symmetry

// ShipSymmetries are all of them.
var ShipSymmetries = []ShipSymmetry{rows.Asymmetric, rows.Mirror, rows.Gutter, rows.Glide}

// ParseShipSymmetry reads C1, left-right, gutter or glide. The name of any other single mirror means left-right.
func ParseShipSymmetry(text string) (ShipSymmetry, error) {
	for _, s := range ShipSymmetries {
		if strings.EqualFold(text, string(s)) {
			return s, nil
		}
	}
	switch s, err := ParseSymmetry(text); {
	case err == nil && s.IsNone() || strings.EqualFold(text, "asymmetric"):
		return rows.Asymmetric, nil
	case err == nil && strings.HasPrefix(s.alias+s.name, "D2") || s.name == "D2":
		return rows.Mirror, nil
	}
	return "", refuse("the symmetry of a ship of any length is C1, left-right, gutter or glide, and not %.40q", text)
}

// ShipOptions ask for spaceships of any length.
type ShipOptions struct {
	Limits
	Rule     *rule.Rule // nil is Life
	Velocity geometry.Velocity
	// Width is that of the band along the line of travel that holds all phases, counted in a row of cells. A mirror
	// lies in its middle, so on cells if it is odd and between them if it is even. If it is 0, it grows until there is a find.
	Width int
	// Symmetry may be "". That means C1 if there is a Width, and otherwise each in turn.
	Symmetry ShipSymmetry
	Count    int // how many different finds are wanted; 0 means 1

	// Progress, if not nil, is called often, and from one goroutine at a time. Its argument makes the result so far, during the call.
	Progress func(func() *ShipResult)
	Runner   job.Runner // nil means this machine's threads
	Store    job.Store  // nil keeps nothing
}

// Ships looks for spaceships that first recur after the velocity's period, row by row. If the result is
// complete, there is none of any length.
func Ships(ctx context.Context, o ShipOptions) (*ShipResult, error) {
	j, err := NewShipJob(o)
	if err != nil {
		return nil, err
	}
	env := job.Env{Local: job.Local(o.Limits), Runner: o.Runner, Store: o.Store}
	if o.Progress != nil {
		env.OnProgress = func(p job.Progress) { o.Progress(func() *ShipResult { return p.Report().(*ShipResult) }) }
	}
	report, err := job.Rounds{Search: j}.Run(ctx, env)
	result, _ := report.(*ShipResult)
	return result, ignoreCancellation(ctx, err)
}

// bandsVersion must grow whenever the list of bands or the meaning of their rows changes, since a stored search refers to them.
const bandsVersion = 1

// A ShipJob is the checked settings of a search for ships, as a file or a message holds them.
type ShipJob struct {
	job.InRounds
	Version  int          `json:"version"`
	Rule     string       `json:"rule"`
	Velocity string       `json:"velocity"`
	Width    int          `json:"width"`
	Symmetry ShipSymmetry `json:"symmetry"`

	// These are left out, so that a stored search can go on for more finds.
	count int        // 0 if the job has been read
	named *rule.Rule // the rule as it was given, if that is known
}

// NewShipJob checks the options.
func NewShipJob(o ShipOptions) (ShipJob, error) {
	if _, err := tablesOf(o.Rule); err != nil {
		return ShipJob{}, err
	}
	j := ShipJob{Version: bandsVersion, Rule: job.PortableText(o.Rule), Velocity: o.Velocity.String(), Width: o.Width, Symmetry: o.Symmetry, count: max(o.Count, 1), named: o.Rule}
	if o.Width > 0 {
		j.Symmetry = cmp.Or(o.Symmetry, rows.Asymmetric)
	}
	return j, j.Validate()
}

// Kind is "ship-search".
func (ShipJob) Kind() string { return "ship-search" }

// Validate says what is wrong with the settings, if anything is.
func (j ShipJob) Validate() error {
	_, err := j.parse()
	return err
}

// NewTotal returns the total of a search that has not begun.
func (j ShipJob) NewTotal() job.Total { return job.NewRound(j) }

// A shipSearch is a job that has been read.
type shipSearch struct {
	ShipJob
	rule     *rule.Rule
	velocity geometry.Velocity
	bands    []band
}

func (j ShipJob) parse() (s *shipSearch, err error) {
	s = &shipSearch{ShipJob: j, rule: j.named}
	if s.rule == nil {
		if s.rule, err = rule.Parse(j.Rule); err != nil {
			return nil, err
		}
	}
	if s.velocity, err = geometry.ParseVelocity(j.Velocity); err != nil {
		return nil, OptionsError{fmt.Errorf("the velocity %.40s: %w", j.Velocity, err)}
	}
	switch symmetry, err := ParseShipSymmetry(string(j.Symmetry)); {
	case j.Version != bandsVersion:
		return nil, errOtherVersion
	case j.Symmetry != "" && (err != nil || symmetry != j.Symmetry):
		return nil, refuse("%.40q is not the symmetry of a ship", j.Symmetry)
	case s.rule.Grid().Edges() != grid.Open:
		return nil, refuse("a spaceship needs open edges, and not %s", s.rule.Grid().Describe())
	case s.velocity.Period > rows.MaxPeriod:
		return nil, refuse("a ship of any length can have a period of up to %d, and not %d", rows.MaxPeriod, s.velocity.Period)
	case j.Width < 0 || j.Width > MaxShipWidth:
		return nil, refuse("a ship's width must be 1 to %d", MaxShipWidth)
	}
	s.bands, err = s.listBands()
	return s, err
}
