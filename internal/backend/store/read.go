package store

import (
	"database/sql"
	"errors"
	"fmt"

	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
)

// Read returns what a file holds at one moment, even while it is being written.
func Read(path string) (held job.Saved, err error) {
	if err := checkHeader(path); err != nil {
		return held, explain(path, err)
	}
	db, err := connect(path, "ro")
	if err != nil {
		return held, explain(path, err)
	}
	defer db.Close()
	err = transact(db, func(tx *sql.Tx) error { return read(tx, &held) })
	if err == nil && held.Job == nil {
		err = errors.New("it holds no job yet")
	}
	return held, explain(path, err)
}

// read fills held from a database, unless that is blank.
func read(tx *sql.Tx, held *job.Saved) (err error) {
	if blank, err := checkVersion(tx); blank || err != nil {
		return err
	}
	var kind, settings string
	if err := tx.QueryRow(`SELECT kind, settings, seconds FROM job`).Scan(&kind, &settings, &held.Seconds); err != nil {
		return fmt.Errorf("its job is missing: %w", err)
	}
	if held.Job, err = experiment.ParseJob(kind, []byte(settings)); err != nil {
		return fmt.Errorf("its settings are damaged: %w", err)
	}
	if held.Done, err = readBatches(queryIn(tx), len(held.Job.BatchSizes())); err != nil {
		return err
	}
	held.Total = held.Job.NewTotal()
	return held.Total.Load(queryIn(tx), held.Trials())
}

// readBatches returns the batches that are done, with those that follow each other joined.
func readBatches(query job.Query, seriesCount int) (done []job.Batch, err error) {
	var b job.Batch
	err = query(`SELECT series, first, count FROM batches ORDER BY series, first`, func() error {
		last := len(done) - 1
		switch {
		case b.Series < 0 || b.Series >= seriesCount || b.First < 0 || b.Count < 1:
			return fmt.Errorf("it has a batch, %v, that is not of its job", b)
		case last >= 0 && done[last].Series == b.Series && done[last].First+done[last].Count == b.First:
			done[last].Count += b.Count
		default:
			done = append(done, b)
		}
		return nil
	}, &b.Series, &b.First, &b.Count)
	return done, err
}
