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

	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
)

// A File is a [job.Store] that is open for writing, by this process alone.
type File struct {
	held       job.Saved // when it was opened
	job        job.Job   // from Begin on
	path       string
	db         *sql.DB
	lock       *flock.Flock
	statements map[string]*sql.Stmt // prepared, by their text
	began      time.Time
}

// Open opens a file of results, which need not exist yet. It changes nothing until Begin.
func Open(path string) (*File, error) {
	f := &File{path: path, statements: map[string]*sql.Stmt{}}
	if err := f.open(); err != nil {
		return nil, errors.Join(explain(path, err), f.Close())
	}
	return f, nil
}

// open takes the lock, and reads the file if it exists.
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
		return err
	}
	return transact(f.db, func(tx *sql.Tx) error { return read(tx, &f.held) })
}

// Close releases the lock. It folds the write-ahead log into the file, unless somebody is reading that.
func (f *File) Close() (err error) {
	if f.db != nil {
		if !f.began.IsZero() {
			_, _ = f.db.Exec(`PRAGMA busy_timeout = 100; PRAGMA journal_mode = DELETE`) // on failure the write-ahead log stays, which loses nothing
		}
		err = f.db.Close()
	}
	if f.lock != nil {
		_ = os.Remove(f.lock.Path()) // one that is left does no harm
		err = errors.Join(err, f.lock.Close())
	}
	return explain(f.path, err)
}

// Held returns what the file held when it was opened.
func (f *File) Held() job.Saved { return f.held }

// Begin records a job in a blank file, or checks that it is the one that the file holds.
func (f *File) Begin(j job.Job) (err error) {
	if f.held.Job != nil {
		err = checkSame(f.held.Job, j)
	} else {
		err = transact(f.db, func(tx *sql.Tx) error { return create(tx, j) })
	}
	if err == nil {
		f.job, f.began = j, time.Now()
		// With a write-ahead log, readers never wait. A power cut may lose the last batches, whole; they are then done again.
		_, err = f.db.Exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL`)
	}
	return explain(f.path, err)
}

// create makes the tables of every kind, so that one query suits all files, and records the job.
func create(tx *sql.Tx, j job.Job) error {
	settings, err := json.Marshal(j)
	exec := func(statement string, args ...any) {
		if err == nil {
			_, err = tx.Exec(statement, args...)
		}
	}
	tables := schema
	for _, kind := range experiment.Kinds {
		tables += kind.Schema
	}
	exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, version, tables))
	exec(`INSERT INTO job (kind, settings) VALUES (?, ?)`, j.Kind(), string(settings))
	if creator, ok := j.(job.Creator); ok {
		creator.Create(exec)
	}
	return err
}

// checkSame names the first setting in which two jobs differ.
func checkSame(held, wanted job.Job) error {
	if held.Kind() != wanted.Kind() {
		return fmt.Errorf("it holds a %s, not a %s; name another file", held.Kind(), wanted.Kind())
	}
	settings := [2]map[string]json.RawMessage{}
	for i, j := range []job.Job{held, wanted} {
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

// Add writes a batch and its result in one transaction.
func (f *File) Add(b job.Batch, result job.Result) (err error) {
	save := func(exec job.Exec) {
		exec(`INSERT INTO batches VALUES (?, ?, ?)`, b.Series, b.First, b.Count)
		exec(`UPDATE job SET seconds = ?`, f.held.Seconds+time.Since(f.began).Seconds())
		f.job.Save(exec, b, result)
	}
	// A first pass only prepares the statements, which cannot be done while the one connection is in a transaction.
	save(func(statement string, _ ...any) {
		if err == nil && f.statements[statement] == nil {
			f.statements[statement], err = f.db.Prepare(statement)
		}
	})
	return explain(f.path, transact(f.db, func(tx *sql.Tx) error {
		save(func(statement string, args ...any) {
			if err == nil {
				_, err = tx.Stmt(f.statements[statement]).Exec(args...)
			}
		})
		return err
	}))
}
