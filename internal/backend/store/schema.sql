-- Version 1. The version is PRAGMA user_version; docs/experiments.md explains each column.

CREATE TABLE job (
  kind     TEXT NOT NULL CHECK (kind IN ('census', 'sweep')),
  settings TEXT NOT NULL, -- JSON
  seconds  REAL NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE batches (
  series INTEGER NOT NULL,
  first  INTEGER NOT NULL,
  count  INTEGER NOT NULL,
  PRIMARY KEY (series, first)
) STRICT, WITHOUT ROWID;

-- A census.

CREATE TABLE objects (
  apgcode TEXT PRIMARY KEY,
  count   INTEGER NOT NULL,
  sample  INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE unsettled_soups (
  number      INTEGER PRIMARY KEY,
  generations INTEGER NOT NULL,
  fate        TEXT NOT NULL
) STRICT;

CREATE TABLE longest_soups (
  number      INTEGER PRIMARY KEY,
  generations INTEGER NOT NULL
) STRICT;

-- A sweep.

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
) STRICT, WITHOUT ROWID;
