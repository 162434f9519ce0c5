package store

import (
	"context"
	"database/sql"
	"fmt"
	"hash/crc64"
	"regexp"
	"strings"
)

// SQLite notices damage to its own structures, but not a number that has become another. So a
// job that ends leaves a checksum of each table. The trigger removes them as soon as any release adds a batch.
const checksumSchema = `
CREATE TABLE IF NOT EXISTS checksums (name TEXT PRIMARY KEY, crc TEXT NOT NULL) STRICT, WITHOUT ROWID;
CREATE TRIGGER IF NOT EXISTS outdate_checksums AFTER INSERT ON batches WHEN EXISTS (SELECT 1 FROM checksums)
BEGIN DELETE FROM checksums; END;`

var tableName = regexp.MustCompile(`CREATE TABLE (\w+)`)

// checksum returns the CRC-64 of a table's values, in an order that no index of a user's can change.
func checksum(ctx context.Context, tx *sql.Tx, table string) (string, error) {
	var order string // the numbers of the key's columns, and then of the others
	err := tx.QueryRowContext(ctx, `SELECT group_concat(cid + 1 ORDER BY pk = 0, pk, cid) FROM pragma_table_info(?)`, table).Scan(&order)
	if err != nil {
		return "", err
	}
	rows, err := tx.QueryContext(ctx, `SELECT * FROM "`+strings.ReplaceAll(table, `"`, `""`)+`" ORDER BY `+order)
	if err != nil {
		return "", err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return "", err
	}
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}
	sum := crc64.New(crc64.MakeTable(crc64.ECMA))
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return "", err
		}
		fmt.Fprintln(sum, values...)
	}
	return fmt.Sprintf("%016x", sum.Sum64()), rows.Err()
}

// hasTable reports whether a table exists. If it cannot tell, it says so too, so that reading the table gives the error.
func hasTable(tx *sql.Tx, name string) (exists bool) {
	return tx.QueryRow(`SELECT count(*) FROM sqlite_schema WHERE name = ?`, name).Scan(&exists) != nil || exists
}

// writeChecksums records the checksum of each of our tables. Those that a user has added are left out.
func writeChecksums(ctx context.Context, tx *sql.Tx) error {
	sums := map[string]string{}
	for _, match := range tableName.FindAllStringSubmatch(allTables(), -1) {
		if !hasTable(tx, match[1]) { // the file is from a release without it
			continue
		}
		sum, err := checksum(ctx, tx, match[1])
		if err != nil {
			return err
		}
		sums[match[1]] = sum
	}
	if _, err := tx.Exec(checksumSchema); err != nil {
		return err
	}
	for table, sum := range sums {
		if _, err := tx.Exec(`REPLACE INTO checksums VALUES (?, ?)`, table, sum); err != nil {
			return err
		}
	}
	return nil
}

// verifyChecksums compares the tables with whatever checksums the file has.
func verifyChecksums(tx *sql.Tx) error {
	if !hasTable(tx, "checksums") {
		return nil
	}
	var table, recorded string
	return queryIn(tx)(`SELECT name, crc FROM checksums JOIN sqlite_schema USING (name)`, func() error {
		sum, err := checksum(context.Background(), tx, table)
		if err == nil && sum != recorded {
			return fmt.Errorf("the table %s has changed since its checksum was taken", table)
		}
		return err
	}, &table, &recorded)
}
