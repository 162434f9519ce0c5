package rulespace

import (
	"cmp"
	"encoding/json"

	"lifelab.example/life/internal/experiment/job"
)

// Schema creates the tables of a search of rules in a result file. docs/search.md explains each column.
const Schema = `
CREATE TABLE rule_ranges (
  min_rule TEXT NOT NULL,
  max_rule TEXT NOT NULL,
  period   INTEGER NOT NULL,
  dx       INTEGER NOT NULL,
  dy       INTEGER NOT NULL,
  rules    INTEGER NOT NULL,
  PRIMARY KEY (min_rule, max_rule)
) STRICT, WITHOUT ROWID;
CREATE TABLE undecided_rules (
  first INTEGER PRIMARY KEY,
  rules INTEGER NOT NULL
) STRICT;`

// Save adds a batch's tally to the tables.
func (Space) Save(exec job.Exec, b job.Batch, result job.Result) {
	t := result.(Tally)
	for _, f := range t.Finds {
		exec(`INSERT INTO rule_ranges VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET rules = rules + excluded.rules`,
			f.MinRule, f.MaxRule, f.Period, f.DX, f.DY, f.Rules)
	}
	exec(`INSERT INTO undecided_rules VALUES (?, ?)`, b.First, t.Undecided)
}

// ParseResult reads a tally, and refuses one that cannot be a batch's.
func (s Space) ParseResult(b job.Batch, data []byte) (job.Result, error) {
	var t Tally
	if err := json.Unmarshal(data, &t); err != nil {
		return nil, err
	}
	if !s.canGive(t, b.Count) {
		return nil, errImpossible
	}
	return t, nil
}

// Load adds what the tables hold.
func (all *total) Load(query job.Query, done job.Batches) error {
	var t Tally
	var f Find
	err := cmp.Or(
		query(`SELECT min_rule, max_rule, period, dx, dy, rules FROM rule_ranges`, func() error {
			t.Finds = append(t.Finds, f)
			return nil
		}, &f.MinRule, &f.MaxRule, &f.Period, &f.DX, &f.DY, &f.Rules),
		query(`SELECT coalesce(sum(rules), 0) FROM undecided_rules`, func() error { return nil }, &t.Undecided))
	if err == nil && !all.canGive(t, done.Trials()) {
		return errImpossible
	}
	all.Add(job.Batch{Count: done.Trials()}, t)
	return err
}
