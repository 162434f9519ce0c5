package sweep

import (
	"cmp"
	"errors"
	"fmt"

	"lifelab.example/life/internal/experiment/job"
)

// Schema creates a sweep's tables in a result file. docs/experiments.md explains each column.
const Schema = `
CREATE TABLE points (
  series  INTEGER PRIMARY KEY,
  rule    TEXT NOT NULL,
  width   INTEGER NOT NULL,
  height  INTEGER NOT NULL,
  density REAL NOT NULL
) STRICT;
CREATE TABLE runs (
  series      INTEGER NOT NULL REFERENCES points,
  run         INTEGER NOT NULL,
  seed        INTEGER NOT NULL,
  outcome     TEXT NOT NULL CHECK (outcome IN ('died', 'froze', 'cycled', 'active')),
  generations INTEGER NOT NULL,
  population  INTEGER NOT NULL,
  changes     INTEGER NOT NULL,
  PRIMARY KEY (series, run)
) STRICT, WITHOUT ROWID;`

// Create fills the table of points. That has columns for sync and noise only in a sweep that lists them.
func (s Sweep) Create(exec job.Exec) {
	if s.listsChance() {
		exec(`ALTER TABLE points ADD COLUMN sync REAL; ALTER TABLE points ADD COLUMN noise REAL`)
	}
	for series := range s.points() {
		if p := s.Point(series); s.listsChance() {
			exec(`INSERT INTO points VALUES (?, ?, ?, ?, ?, ?, ?)`, series, p.Rule, p.Width, p.Height, p.Density, p.Sync, p.Noise)
		} else {
			exec(`INSERT INTO points VALUES (?, ?, ?, ?, ?)`, series, p.Rule, p.Width, p.Height, p.Density)
		}
	}
}

// Save adds a batch to the table of runs.
func (s Sweep) Save(exec job.Exec, b job.Batch, result job.Result) {
	for i, r := range result.([]Run) {
		run := b.First + int64(i)
		exec(`INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)`, b.Series, run, s.Seed+run, string(r.Outcome), r.Generations, r.Population, r.Changes)
	}
}

// Load adds what the table of runs holds.
func (t *total) Load(query job.Query, done job.Batches) error {
	if err := t.checkPoints(query); err != nil {
		return err
	}
	b, last := job.Batch{Count: 1}, job.Batch{Series: -1}
	var r Run
	var seed, count int64
	err := query(`SELECT series, run, seed, outcome, generations, population, changes FROM runs ORDER BY series, run`, func() error {
		inOrder := cmp.Or(cmp.Compare(b.Series, last.Series), cmp.Compare(b.First, last.First)) > 0
		if !inOrder || !done.Has(b.Series, b.First) || seed != t.Seed+b.First {
			return fmt.Errorf("it has a run %d in series %d, with the seed %d, that is not of its batches", b.First, b.Series, seed)
		}
		if !t.canGive(b.Series, r) {
			return fmt.Errorf("run %d of series %d cannot have ended as %.100q", b.First, b.Series, fmt.Sprintf("%+v", r))
		}
		last = b
		count++
		t.Add(b, []Run{r})
		return nil
	}, &b.Series, &b.First, &seed, &r.Outcome, &r.Generations, &r.Population, &r.Changes)
	if err == nil && count != done.Trials() {
		err = fmt.Errorf("its batches have %d runs, but it holds %d", done.Trials(), count)
	}
	return err
}

// checkPoints compares the table of points with the settings.
func (s Sweep) checkPoints(query job.Query) error {
	chance := "1.0, 0.0"
	if s.listsChance() {
		chance = "sync, noise"
	}
	var p Point
	series := 0
	return query(`SELECT rule, width, height, density, `+chance+` FROM points ORDER BY series`, func() error {
		if series == s.points() {
			return errors.New("it has more points than its settings")
		}
		if p != s.Point(series) {
			return fmt.Errorf("its point %d differs from its settings", series)
		}
		series++
		return nil
	}, &p.Rule, &p.Width, &p.Height, &p.Density, &p.Sync, &p.Noise)
}
