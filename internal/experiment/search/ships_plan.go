package search

import (
	"context"
	"encoding/json"
	"errors"
	"slices"

	"lifelab.example/life/internal/analysis/objects"
	"lifelab.example/life/internal/base/budget"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/search/rows"
	"lifelab.example/life/internal/model/geometry"
	"lifelab.example/life/internal/model/law"
)

// A shipPlan is the state of a search for ships between two rounds.
type shipPlan struct {
	Band     int           `json:"band"` // those before it are done
	Frontier rows.Frontier `json:"frontier"`
	Ships    []bandCells   `json:"ships"`
	Partial  bandCells     `json:"partial"` // the longest front of a ship
	Length   int           `json:"length"`  // its rows, in all phases

	search *shipSearch
	prober *rows.Prober // of the band; nil after the last
	finds  []Find       // of the ships
}

// bandCells are cells that were found in a band, as they lie on the plane.
type bandCells struct {
	Band  int            `json:"band"`
	Cells geometry.Cells `json:"cells"`
}

// A shipBatch is the input of a batch.
type shipBatch struct {
	Band int `json:"band"`
	rows.Batch
}

// NewPlan returns the plan whose JSON was saved, or the first.
func (j ShipJob) NewPlan(saved []byte) (job.Plan, error) {
	s, err := j.parse()
	if err != nil {
		return nil, err
	}
	p := &shipPlan{search: s}
	if saved == nil {
		p.enter(0)
		return p, nil
	}
	if err := json.Unmarshal(saved, p); err != nil {
		return nil, err
	}
	ships := p.Ships
	p.Ships = nil
	for _, c := range append(ships, p.Partial) {
		first, last := geometry.Sorted(append(slices.Clip(c.Cells), point(0, 0))).Corners()
		if c.Band < 0 || c.Band >= len(s.bands) || first != point(0, 0) || geometry.Distance(last) > 1<<24 {
			return nil, errNotOfTheSearch
		}
	}
	for _, ship := range ships {
		if p.addShip(ship) != nil {
			return nil, errors.New("it has a find that is no such ship")
		}
	}
	if p.Band < 0 || p.Band > len(s.bands) {
		return nil, errNotOfTheSearch
	} else if p.Band < len(s.bands) {
		p.prober = s.bands[p.Band].lattice().NewProber()
		err = p.prober.CheckFrontier(p.Frontier)
	}
	return p, err
}

// enter begins a band, if there is one with that number.
func (p *shipPlan) enter(band int) {
	p.Band, p.Frontier, p.prober = band, rows.Frontier{}, nil
	if band < len(p.search.bands) {
		p.prober = p.search.bands[band].lattice().NewProber()
		p.Frontier = p.prober.NewFrontier()
	}
}

// wanted returns how many more finds are wanted.
func (p *shipPlan) wanted() int { return max(p.search.count, 1) - len(p.finds) }

func (p *shipPlan) IsOver() bool { return p.wanted() <= 0 || p.Band == len(p.search.bands) }

func (p *shipPlan) Batches() int { return len(p.Frontier.Parts) }

func (p *shipPlan) Input(batch int) string {
	text, _ := json.Marshal(shipBatch{p.Band, p.Frontier.Batch(batch)}) // it is plain data
	return string(text)
}

func (p *shipPlan) Ends(r job.Result) bool { return len(r.(rows.Result).Ships) >= p.wanted() }

func (p *shipPlan) Next(ctx context.Context, results []job.Result, maxMemory int64) (job.Plan, error) {
	next := *p
	next.Ships, next.finds = slices.Clip(p.Ships), slices.Clip(p.finds)
	var probed []rows.Result
	var ships []rows.Path
	for _, result := range results {
		r := result.(rows.Result)
		probed = append(probed, r)
		ships = append(ships, r.Ships...)
		next.offerPartial(r.Longest)
	}
	memory, err := spareMemory(p.prober.Lattice, maxMemory)
	if err != nil {
		return nil, err
	}
	var met rows.Result
	if next.Frontier, met, err = p.prober.Advance(ctx, p.Frontier, probed, memory); err != nil {
		return nil, err
	}
	next.offerPartial(met.Longest)
	ships = append(ships, met.Ships...)
	slices.SortStableFunc(ships, func(a, b rows.Path) int { return len(a.Rows) - len(b.Rows) })
	for _, ship := range ships {
		if err := next.addShip(p.cellsOf(ship)); err != nil {
			return nil, err
		}
	}
	if len(next.Frontier.Parts) == 0 {
		next.enter(p.Band + 1)
	}
	return &next, nil
}

// spareMemory returns what a limit leaves besides a lattice's tables.
func spareMemory(l *rows.Lattice, limit int64) (budget.Bytes, error) {
	memory := budget.OrDefault(limit)
	return memory - l.Bytes(), memory.Check("the table of rows", float64(l.Bytes()))
}

func (p *shipPlan) cellsOf(path rows.Path) bandCells {
	return bandCells{p.Band, p.prober.Cells(path).Transformed(p.search.bands[p.Band].turn).AtOrigin()}
}

func (p *shipPlan) offerPartial(path rows.Path) {
	if length := p.prober.Length(path); length > p.Length {
		p.Partial, p.Length = p.cellsOf(path), length
	}
}

// addShip checks by simulation that a ship first recurs after the period, with the right shift. It adds it unless it is known.
func (p *shipPlan) addShip(ship bandCells) error {
	r, period, wanted := p.search.rule, p.search.velocity.Period, p.search.bands[ship.Band].shift()
	phases, err := simulate(r, geometry.Sorted(ship.Cells), period)
	if err != nil {
		return err
	}
	for generation, phase := range phases {
		shift, recurs := phases[0].ShiftTo(phase)
		recurs = recurs && generation%law.Of(r).MinPeriod() == 0
		if len(phase) == 0 || recurs != (generation%period == 0) || generation == period && shift != wanted {
			return errUnconfirmed
		}
	}
	classifier := objects.NewClassifier(r, 0)
	code := classifier.Follow(phases[0], int64(period)).Code()
	if slices.ContainsFunc(p.finds, func(f Find) bool { return f.Apgcode == code }) {
		return nil
	}
	least := 0 // the phase that is shown
	for generation := 0; generation < period; generation += law.Of(r).MinPeriod() {
		if len(phases[generation]) < len(phases[least]) {
			least = generation
		}
	}
	p.Ships = append(p.Ships, ship)
	p.finds = append(p.finds, Find{Pattern: patternOf(r, phases[least].AtOrigin()), Shift: wanted, Apgcode: code, Name: classifier.Name(code)})
	return nil
}

// readBatch returns a batch's input, and the lattice that it is for.
func (s *shipSearch) readBatch(b job.Batch) (input shipBatch, l *rows.Lattice, err error) {
	if err := json.Unmarshal([]byte(b.Input), &input); err != nil {
		return input, nil, err
	} else if input.Band < 0 || input.Band >= len(s.bands) {
		return input, nil, errNotOfTheSearch
	}
	l = s.bands[input.Band].lattice()
	return input, l, l.CheckNodes(input.Nodes)
}

// NewWorker returns what probes batches on one goroutine.
func (j ShipJob) NewWorker(maxMemory int64) (job.Worker, error) {
	s, err := j.parse()
	var prober *rows.Prober
	return func(ctx context.Context, b job.Batch) (job.Result, error) {
		input, l, err := s.readBatch(b)
		if err != nil {
			return nil, err
		}
		if prober == nil || prober.Lattice != l {
			prober = l.NewProber()
		}
		return prober.Probe(ctx, input.Batch, budget.OrDefault(maxMemory))
	}, err
}

// ParseResult reads a result from another machine or a file.
func (j ShipJob) ParseResult(b job.Batch, data []byte) (job.Result, error) {
	s, err := j.parse()
	if err != nil {
		return nil, err
	}
	input, l, err := s.readBatch(b)
	if err != nil {
		return nil, err
	}
	var r rows.Result
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, err
	}
	return r, l.CheckResult(input.Batch, r)
}
