package store

import (
	"database/sql"
	"errors"
	"fmt"
	"os"
	"strings"

	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
)

// Read returns what a file holds at one moment, even while it is being written.
func Read(path string) (job.Saved, error) {
	held, err := readFile(path)
	if err == nil && held.Job == nil {
		err = errors.New("it holds no job yet")
	}
	return held, explain(path, err)
}

// readFile reads a file, which may be blank, and changes nothing in it.
func readFile(path string) (job.Saved, error) {
	before, err := os.Stat(path)
	if err != nil {
		return job.Saved{}, err
	}
	usesLog, err := checkHeader(path)
	if err != nil {
		return job.Saved{}, err
	}
	// For a file in WAL mode SQLite makes two others beside it, which it cannot in a read-only
	// folder. It needs neither if the log is empty, for as long as nobody writes the file.
	if usesLog && !hasLog(path) {
		held, err := readIn(path, "ro&immutable=1")
		if after, statErr := os.Stat(path); statErr == nil && after.ModTime().Equal(before.ModTime()) && !hasLog(path) {
			return held, err
		}
	}
	return readIn(path, "ro")
}

// hasLog reports whether a write-ahead log that is not empty lies beside a file.
func hasLog(path string) bool {
	info, err := os.Stat(besideTarget(path, "-wal"))
	return err == nil && info.Size() > 0
}

// readIn reads a file through a connection in the given mode.
func readIn(path, mode string) (held job.Saved, err error) {
	db, err := connect(path, mode)
	if err != nil {
		return held, err
	}
	defer db.Close()
	err = transact(db, func(tx *sql.Tx) error {
		if blank, err := checkVersion(tx); blank || err != nil {
			return err
		}
		if held, err = readJob(tx); err != nil {
			return damage{err}
		}
		return nil
	})
	if err != nil {
		return job.Saved{}, err
	}
	return held, nil
}

// readJob returns a database's job and its results. It checks the rows as it reads them, since
// quick_check looks only at the structure: on a read-only connection it skips even CHECK constraints.
func readJob(tx *sql.Tx) (held job.Saved, err error) {
	const maxSeconds = 1e10 // three centuries
	var verdict, kind, settings string
	if err := tx.QueryRow(`PRAGMA quick_check(1)`).Scan(&verdict); err != nil {
		return held, err
	}
	if verdict != "ok" {
		return held, fmt.Errorf("SQLite's check says %.200q", strings.TrimPrefix(verdict, "*** in database main ***\n"))
	}
	if err := tx.QueryRow(`SELECT kind, settings, seconds FROM job`).Scan(&kind, &settings, &held.Seconds); err != nil {
		return held, fmt.Errorf("its job is missing: %w", err)
	}
	if held.Seconds < 0 || held.Seconds > maxSeconds {
		return held, fmt.Errorf("its job has taken %g seconds", held.Seconds)
	}
	if held.Job, err = experiment.ParseJob(kind, []byte(settings)); err != nil {
		return held, fmt.Errorf("its settings cannot be used: %w", err)
	}
	if held.Done, err = readBatches(queryIn(tx), held.Job.BatchSizes()); err != nil {
		return held, err
	}
	held.Total = held.Job.NewTotal()
	if err := held.Total.Load(queryIn(tx), held.Done); err != nil {
		return held, err
	}
	return held, verifyChecksums(tx)
}

// readBatches returns the batches that are done, with those that follow each other joined.
func readBatches(query job.Query, sizes []int64) (done job.Batches, err error) {
	var b, last job.Batch
	err = query(`SELECT series, first, count FROM batches ORDER BY series, first`, func() error {
		end := last.First + last.Count
		switch {
		case !b.Fits(sizes):
			return fmt.Errorf("it has a batch, %+v, that is not of its job", b)
		case b.Series < last.Series || b.Series == last.Series && b.First < end:
			return fmt.Errorf("it has a batch, %+v, that overlaps another or is out of order", b)
		case len(done) > 0 && b.Series == last.Series && b.First == end:
			done[len(done)-1].Count += b.Count
		default:
			done = append(done, b)
		}
		last = b
		return nil
	}, &b.Series, &b.First, &b.Count)
	return done, err
}
