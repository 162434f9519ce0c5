package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/gofrs/flock"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
)

// A File is open for writing, by this process alone.
type File struct {
	// Contents are as they were when the file was opened.
	Contents
	path       string
	db         *sql.DB
	lock       *flock.Flock
	statements map[string]*sql.Stmt
	began      time.Time
}

// Open opens a file of results, which need not exist yet. It changes nothing until Begin.
func Open(path string) (*File, error) {
	f := &File{path: path, statements: map[string]*sql.Stmt{}}
	if err := f.open(); err != nil {
		return nil, errors.Join(describe(path, err), f.Close())
	}
	return f, nil
}

func (f *File) open() error {
	target := f.path
	if linked, err := filepath.EvalSymlinks(f.path); err == nil {
		target = linked
	}
	// SQLite's own locks last for a transaction; this one lasts for the job, and dies with the process.
	lock := flock.New(target + "-lock")
	headerErr := checkHeader(f.path)
	if headerErr != nil && !errors.Is(headerErr, fs.ErrNotExist) {
		return headerErr
	}
	if locked, err := lock.TryLock(); errors.Is(err, fs.ErrNotExist) {
		return errors.New("its folder does not exist")
	} else if err != nil {
		return err
	} else if !locked {
		return errors.New("another process is writing it; 'life report' can read it meanwhile")
	}
	f.lock = lock
	var err error
	if f.db, err = connect(f.path, "rwc"); err != nil || headerErr != nil {
		f.Runs = sweep.Tally{}
		return err
	}
	return transact(f.db, f.read)
}

// Close leaves the results as one file, unless somebody is reading them.
func (f *File) Close() (err error) {
	if f.db != nil {
		if !f.began.IsZero() {
			_, _ = f.db.Exec(`PRAGMA busy_timeout = 100; PRAGMA journal_mode = DELETE`) // the log is as good, if it must stay
		}
		err = f.db.Close()
	}
	if f.lock != nil {
		_ = os.Remove(f.lock.Path()) // one that is left does no harm
		err = errors.Join(err, f.lock.Close())
	}
	return describe(f.path, err)
}

// A Job is a census or a sweep.
type Job interface{ Kind() string }

// Begin records a job in a blank file, or checks that it is the one that the file holds.
func (f *File) Begin(j Job) error { return describe(f.path, f.begin(j)) }

func (f *File) begin(j Job) error {
	settings, err := json.Marshal(j)
	switch {
	case err != nil:
	case f.Census != nil:
		err = checkSame(*f.Census, j)
	case f.Sweep != nil:
		err = checkSame(*f.Sweep, j)
	default:
		err = transact(f.db, func(tx *sql.Tx) error { return create(tx, j, string(settings)) })
	}
	if err != nil {
		return err
	}
	// With a log, readers never wait. A power cut may lose the last batches, whole; they are then done again.
	_, err = f.db.Exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL`)
	f.began = time.Now()
	return err
}

func create(tx *sql.Tx, j Job, settings string) error {
	if _, err := tx.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, version, schema)); err != nil {
		return err
	}
	if s, ok := j.(sweep.Sweep); ok {
		for series := range s.BatchSizes() {
			b, density := s.Point(series)
			if _, err := tx.Exec(`INSERT INTO points VALUES (?, ?, ?, ?, ?)`, series, b.Rule, b.Width, b.Height, density); err != nil {
				return err
			}
		}
	}
	_, err := tx.Exec(`INSERT INTO job (kind, settings) VALUES (?, ?)`, j.Kind(), settings)
	return err
}

// checkSame names the first setting in which two jobs differ.
func checkSame(held, wanted Job) error {
	if held.Kind() != wanted.Kind() {
		return fmt.Errorf("it holds a %s, not a %s; name another file", held.Kind(), wanted.Kind())
	}
	settings := [2]map[string]json.RawMessage{}
	for i, j := range []Job{held, wanted} {
		if text, err := json.Marshal(j); err != nil || json.Unmarshal(text, &settings[i]) != nil {
			return fmt.Errorf("the settings cannot be compared: %w", err)
		}
	}
	for _, key := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(settings[0])), maps.Keys(settings[1])))) {
		if was, now := string(settings[0][key]), string(settings[1][key]); was != now {
			return fmt.Errorf("it holds a %s with other settings: it has the %s %.200s, not %.200s; leave out the flags that differ, or name another file", held.Kind(), key, was, now)
		}
	}
	return nil
}

// An exec adds a statement to a batch's transaction.
type exec func(query string, args ...any)

// record writes a batch and its results in one transaction.
func (f *File) record(b job.Batch, results func(exec)) error {
	type call struct {
		*sql.Stmt
		args []any
	}
	var calls []call
	var err error
	add := func(query string, args ...any) {
		if f.statements[query] == nil && err == nil {
			f.statements[query], err = f.db.Prepare(query)
		}
		calls = append(calls, call{f.statements[query], args})
	}
	add(`INSERT INTO batches VALUES (?, ?, ?)`, b.Series, b.First, b.Count)
	add(`UPDATE job SET seconds = ?`, f.Seconds+time.Since(f.began).Seconds())
	if results(add); err != nil {
		return describe(f.path, err)
	}
	return describe(f.path, transact(f.db, func(tx *sql.Tx) error {
		for _, c := range calls {
			if _, err := tx.Stmt(c.Stmt).Exec(c.args...); err != nil {
				return err
			}
		}
		return nil
	}))
}

// AddSoups records a batch of a census.
func (f *File) AddSoups(b job.Batch, t *census.Tally) error {
	return f.record(b, func(exec exec) {
		for code, found := range t.Objects {
			exec(`INSERT INTO objects VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET count = count + excluded.count, sample = min(sample, excluded.sample)`,
				code, found.Count, found.Sample)
		}
		for _, soup := range t.Unsettled {
			exec(`INSERT INTO unsettled_soups VALUES (?, ?, ?)`, soup.Number, soup.Generations, soup.Fate)
		}
		for _, soup := range t.Longest {
			exec(`INSERT INTO longest_soups VALUES (?, ?)`, soup.Number, soup.Generations)
		}
		exec(`DELETE FROM longest_soups WHERE number NOT IN (SELECT number FROM longest_soups ORDER BY generations DESC, number LIMIT ?)`, census.MaxLongest)
	})
}

// AddRuns records a batch of a sweep with a seed.
func (f *File) AddRuns(b job.Batch, runs []sweep.Run, seed int64) error {
	return f.record(b, func(exec exec) {
		for i, r := range runs {
			run := b.First + int64(i)
			exec(`INSERT INTO runs VALUES (?, ?, ?, ?, ?, ?, ?)`, b.Series, run, seed+run, string(r.Outcome), r.Generations, r.Population, r.Changes)
		}
	})
}
