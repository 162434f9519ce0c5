package sweep

import (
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

// Create fills the table of points.
func (s Sweep) Create(exec job.Exec) {
	for series := range s.points() {
		b, density := s.Point(series)
		exec(`INSERT INTO points VALUES (?, ?, ?, ?, ?)`, series, b.Rule, b.Width, b.Height, density)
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
func (t *total) Load(query job.Query, runs int64) error {
	b := job.Batch{Count: 1}
	var r Run
	var count int64
	err := query(`SELECT series, run, outcome, generations, population, changes FROM runs`, func() error {
		if b.Series < 0 || b.Series >= t.points() {
			return fmt.Errorf("it has a run in series %d, which is not of its job", b.Series)
		}
		count++
		t.Add(b, []Run{r})
		return nil
	}, &b.Series, &b.First, &r.Outcome, &r.Generations, &r.Population, &r.Changes)
	if err == nil && count != runs {
		err = fmt.Errorf("it has been edited: its batches have %d runs, but it holds %d", runs, count)
	}
	return err
}
