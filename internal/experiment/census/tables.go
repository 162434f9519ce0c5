package census

import (
	"cmp"
	"fmt"

	"lifelab.example/life/internal/experiment/job"
)

// Schema creates a census's tables in a result file. docs/experiments.md explains each column.
const Schema = `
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
) STRICT;`

// Save adds a batch's tally to the tables.
func (Census) Save(exec job.Exec, _ job.Batch, result job.Result) {
	t := result.(*Tally)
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
	exec(`DELETE FROM longest_soups WHERE number NOT IN (SELECT number FROM longest_soups ORDER BY generations DESC, number LIMIT ?)`, MaxLongest)
}

// Load adds what the tables hold.
func (all *Total) Load(query job.Query, done job.Batches) error {
	t := Tally{Soups: done.Trials(), Objects: map[string]*Found{}, Fates: map[string]int64{}}
	var code string
	var found Found
	var soup Soup
	lastUnsettled := int64(-1)
	err := cmp.Or(
		query(`SELECT apgcode, count, sample FROM objects`, func() error {
			if t.Objects[code] != nil {
				return fmt.Errorf("it has the object %.40q twice", code)
			}
			t.Objects[code] = new(found)
			return nil
		}, &code, &found.Count, &found.Sample),
		query(`SELECT number, generations FROM longest_soups`, func() error {
			t.Longest = append(t.Longest, soup)
			return nil
		}, &soup.Number, &soup.Generations),
		query(`SELECT number, generations, fate FROM unsettled_soups ORDER BY number`, func() error {
			if soup.Number <= lastUnsettled {
				return fmt.Errorf("its unsettled soup %d is out of order", soup.Number)
			}
			lastUnsettled = soup.Number
			t.Fates[soup.Fate]++
			if len(t.Unsettled) < MaxUnsettled {
				t.Unsettled = append(t.Unsettled, soup)
			}
			return soup.check(done)
		}, &soup.Number, &soup.Generations, &soup.Fate))
	if err != nil {
		return err
	}
	if settled := t.Soups - t.UnsettledCount(); int64(len(t.Longest)) != min(settled, MaxLongest) {
		return fmt.Errorf("it lists %d long-lived soups, of %d that settled", len(t.Longest), settled)
	}
	all.Merge(&t)
	return t.check(done)
}
