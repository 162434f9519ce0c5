package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab.example/life/internal/experiment/job"
)

// A File is a [job.Store] that is open for writing, by this process alone.
type File struct {
	held     job.Saved // when it was opened
	job      job.Job   // from Begin on
	path     string
	db       *sql.DB // from Begin on
	lock     *flock.Flock
	prepared map[string]*sql.Stmt // by their text
	began    time.Time
}

// Open opens a file of results, which need not exist yet. It changes nothing until Begin.
func Open(path string) (*File, error) {
	if _, err := checkHeader(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, explain(path, err)
	}
	l, err := lock(path)
	if err != nil {
		return nil, explain(path, err)
	}
	held, err := readFile(path)
	if sqliteCode(err) == sqlite3.SQLITE_READONLY_ROLLBACK { // only a writer can undo what a crash left half done
		held, err = readIn(path, "rw")
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, explain(path, errors.Join(err, unlock(l)))
	}
	return &File{held: held, path: path, lock: l, prepared: map[string]*sql.Stmt{}}, nil
}

// Close finishes the file, as far as it can before ctx is done, and releases the lock.
func (f *File) Close(ctx context.Context) (err error) {
	if f.job != nil {
		// Neither step is needed: without them the file holds the same batches.
		_ = transact(f.db, func(tx *sql.Tx) error { return writeChecksums(ctx, tx) })
		f.leaveWAL(ctx)
	}
	if f.db != nil {
		err = f.db.Close()
	}
	return explain(f.path, errors.Join(err, unlock(f.lock)))
}

// leaveWAL folds the write-ahead log into the file, so that it can be copied alone and read
// anywhere. That needs every reader to have gone, and it waits a little for them.
func (f *File) leaveWAL(ctx context.Context) {
	for range 20 {
		_, err := f.db.Exec(`PRAGMA busy_timeout = 50; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA journal_mode = DELETE`)
		if sqliteCode(err)&0xff != sqlite3.SQLITE_BUSY || ctx.Err() != nil {
			return
		}
		time.Sleep(50 * time.Millisecond)
	}
}

// Held returns what the file held when it was opened.
func (f *File) Held() job.Saved { return f.held }

// Begin records a job in a blank file, or checks that it is the one that the file holds.
func (f *File) Begin(j job.Job) error { return explain(f.path, f.begin(j)) }

func (f *File) begin(j job.Job) (err error) {
	if f.db, err = connect(f.path, "rwc"); err != nil {
		return err
	}
	if f.held.Job != nil {
		err = checkSame(f.held.Job, j)
	} else {
		err = transact(f.db, func(tx *sql.Tx) error { return create(tx, j) })
	}
	if err != nil {
		return err
	}
	f.job, f.began = j, time.Now()
	// With a write-ahead log, readers never wait. A power cut may lose the last batches, whole; they are then done again.
	_, err = f.db.Exec(`PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL`)
	return err
}

// create makes the tables, and records the job.
func create(tx *sql.Tx, j job.Job) error {
	settings, err := json.Marshal(j)
	exec := func(statement string, args ...any) {
		if err == nil {
			_, err = tx.Exec(statement, args...)
		}
	}
	exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s", applicationID, version, allTables()))
	exec(`INSERT INTO job (kind, settings) VALUES (?, ?)`, j.Kind(), string(settings))
	if creator, ok := j.(job.Creator); ok {
		creator.Create(exec)
	}
	return err
}

// checkSame names the first setting in which two jobs differ.
func checkSame(held, wanted job.Job) error {
	if held.Kind() != wanted.Kind() {
		return fmt.Errorf("it holds a %s, not a %s; name another file", job.Noun(held), job.Noun(wanted))
	}
	settings := [2]map[string]json.RawMessage{}
	for i, j := range []job.Job{held, wanted} {
		if text, err := json.Marshal(j); err != nil || json.Unmarshal(text, &settings[i]) != nil {
			return fmt.Errorf("the settings cannot be compared: %w", err)
		}
	}
	for _, key := range slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(settings[0])), maps.Keys(settings[1])))) {
		switch was, now := string(settings[0][key]), string(settings[1][key]); {
		case was == now:
		case strings.HasPrefix(was, "[{") || strings.Contains(was, `\n`): // cells or a file, which would be unreadable here
			return fmt.Errorf("it holds a %s with other settings: it has another %s; name another file", job.Noun(held), key)
		default:
			return fmt.Errorf("it holds a %s with other settings: it has the %s %.200s, not %.200s; leave out the flags that differ, or name another file", job.Noun(held), key, cmp.Or(was, "left out"), cmp.Or(now, "left out"))
		}
	}
	return nil
}

// Add writes a batch and its result in one transaction.
func (f *File) Add(b job.Batch, result job.Result) error {
	var statements []statement
	gather := func(text string, args ...any) { statements = append(statements, statement{text, args}) }
	gather(`INSERT INTO batches VALUES (?, ?, ?)`, b.Series, b.First, b.Count)
	gather(`UPDATE job SET seconds = ?`, f.held.Seconds+time.Since(f.began).Seconds())
	f.job.Save(gather, b, result)
	return explain(f.path, f.execute(statements))
}

// A statement is SQL with its arguments.
type statement struct {
	text string
	args []any
}

// execute runs statements in one transaction. It prepares the new ones first, since the transaction holds the only connection.
func (f *File) execute(statements []statement) error {
	for _, s := range statements {
		if f.prepared[s.text] != nil {
			continue
		}
		prepared, err := f.db.Prepare(s.text)
		if err != nil {
			return err
		}
		f.prepared[s.text] = prepared
	}
	return transact(f.db, func(tx *sql.Tx) error {
		for _, s := range statements {
			if _, err := tx.Stmt(f.prepared[s.text]).Exec(s.args...); err != nil {
				return err
			}
		}
		return nil
	})
}
