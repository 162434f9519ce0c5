// Package store keeps a job in one SQLite file, a batch at a time, so
// that it can be resumed, extended and queried. It is the only user of SQLite.
package store

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"lifelab.example/life/internal/experiment"
	"lifelab.example/life/internal/experiment/job"
)

const (
	applicationID = 0x4c494645 // "LIFE"
	version       = 1
)

// schema creates the tables that every job has. Each kind of job adds its own, and
// docs/experiments.md explains each column.
const schema = `
CREATE TABLE job (
  kind     TEXT NOT NULL,
  settings TEXT NOT NULL, -- JSON
  seconds  REAL NOT NULL DEFAULT 0
) STRICT;
CREATE TABLE batches (
  series INTEGER NOT NULL,
  first  INTEGER NOT NULL,
  count  INTEGER NOT NULL,
  PRIMARY KEY (series, first)
) STRICT, WITHOUT ROWID;`

// allTables returns the schema with the tables of every kind, so that one query suits all files.
func allTables() string {
	tables := schema + job.RoundSchema
	for _, kind := range experiment.Kinds {
		tables += kind.Schema
	}
	return tables
}

var errNotOurs = errors.New("it is not a file of results from life, and was left as it is")

// A damage is something in a file that no job can have written.
type damage struct{ error }

func (d damage) Unwrap() error { return d.error }

// besideTarget returns the name of a file that goes with a database, and so lies beside the target of any link.
func besideTarget(path, suffix string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target + suffix
	}
	return path + suffix
}

// connect opens a database in one of SQLite's modes: ro, or rwc to write or create it.
func connect(path, mode string) (*sql.DB, error) {
	whole, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	name := url.URL{
		Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(whole), "/"),
		RawQuery: "mode=" + mode + "&_pragma=busy_timeout(10000)&_pragma=trusted_schema(0)",
	}
	db, err := sql.Open("sqlite", name.String())
	if err == nil {
		db.SetMaxOpenConns(1) // pragmas belong to a connection
	}
	return db, err
}

// checkHeader refuses, before SQLite can touch it, a file that is not a database. It reports whether one is in WAL mode.
func checkHeader(path string) (usesLog bool, err error) {
	const signature, versionAt, walVersion = "SQLite format 3\x00", 19, 2
	if info, err := os.Stat(path); err != nil {
		return false, err
	} else if !info.Mode().IsRegular() {
		return false, errors.New("it is not an ordinary file")
	}
	f, err := os.Open(path)
	if err != nil {
		return false, err
	}
	defer f.Close()
	start, err := io.ReadAll(io.LimitReader(f, versionAt+1))
	if err != nil || len(start) == 0 {
		return false, err
	}
	if len(start) <= versionAt || !strings.HasPrefix(string(start), signature) {
		return false, errNotOurs
	}
	return start[versionAt] == walVersion, nil
}

// checkVersion reports whether a database is blank, and returns an error unless it is that or ours.
func checkVersion(tx *sql.Tx) (blank bool, err error) {
	var id, found, tables int
	err = tx.QueryRow(`SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_application_id, pragma_user_version`).Scan(&id, &found, &tables)
	switch {
	case err != nil:
		return false, damage{err}
	case id == 0 && found == 0 && tables == 0:
		return true, nil
	case id != applicationID || found < 1:
		return false, errNotOurs
	case found > version:
		return false, fmt.Errorf("it is from a newer release of life: its format is %d, and this release reads up to %d", found, version)
	}
	return false, nil
}

// transact commits what a function does, unless that returns an error.
func transact(db *sql.DB, do func(*sql.Tx) error) error {
	tx, err := db.Begin()
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	if err := do(tx); err != nil {
		return err
	}
	return tx.Commit()
}

// queryIn returns what runs queries in a transaction.
func queryIn(tx *sql.Tx) job.Query {
	return func(query string, visit func() error, into ...any) error {
		rows, err := tx.Query(query)
		if err != nil {
			return err
		}
		defer rows.Close()
		for err == nil && rows.Next() {
			if err = rows.Scan(into...); err == nil {
				err = visit()
			}
		}
		return cmp.Or(err, rows.Err())
	}
}

// sqliteCode returns the extended result code of an error from SQLite, and otherwise 0.
func sqliteCode(err error) int {
	if fault, ok := errors.AsType[*sqlite.Error](err); ok {
		return fault.Code()
	}
	return 0
}

// explain names the file in an error, and puts SQLite's commonest in plain words.
func explain(path string, err error) error {
	if err == nil {
		return nil
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	_, isDamage := errors.AsType[damage](err)
	switch code := sqliteCode(err) & 0xff; {
	case sqliteCode(err) == sqlite3.SQLITE_READONLY_ROLLBACK:
		return fmt.Errorf("%s was left in the middle of a change; running its job again undoes that", path)
	case code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR:
		return fmt.Errorf("%s: %w; if the disk is full, make room, and the same command goes on from the last whole batch", path, err)
	case code == sqlite3.SQLITE_BUSY:
		return fmt.Errorf("%s is being written by another program: %w", path, err)
	case code == sqlite3.SQLITE_CANTOPEN || code == sqlite3.SQLITE_READONLY:
		return fmt.Errorf("%s: %w; copy it, with any %s-wal, to a folder in which you can write", path, err, filepath.Base(path))
	case isDamage || code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB:
		return fmt.Errorf("%s is damaged or has been edited: %w. It was left as it is; use a backup, or do the job again in another file", path, err)
	}
	return fmt.Errorf("%s: %w", path, err)
}
