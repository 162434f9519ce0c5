package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
)

// Contents are all that a file holds: one job, and its results so far.
type Contents struct {
	// At most one of the jobs is not nil.
	Census *census.Census
	Sweep  *sweep.Sweep

	Objects census.Tally
	Runs    sweep.Tally
	Done    []job.Batch // with those that follow each other joined
	Seconds float64
}

// Read returns what a file holds at one moment, even while it is being written.
func Read(path string) (c Contents, err error) {
	if err := checkHeader(path); err != nil {
		return c, describe(path, err)
	}
	db, err := connect(path, "ro")
	if err != nil {
		return c, describe(path, err)
	}
	defer db.Close()
	if err = transact(db, c.read); err == nil && c.Census == nil && c.Sweep == nil {
		err = errors.New("it holds no job yet")
	}
	return c, describe(path, err)
}

func (c *Contents) read(tx *sql.Tx) error {
	c.Runs = sweep.Tally{}
	if blank, err := checkVersion(tx); blank || err != nil {
		return err
	}
	var kind, settings string
	if err := tx.QueryRow(`SELECT kind, settings, seconds FROM job`).Scan(&kind, &settings, &c.Seconds); err != nil {
		return fmt.Errorf("its job is missing: %w", err)
	}
	if kind == (census.Census{}).Kind() {
		c.Census = &census.Census{}
		if err := json.Unmarshal([]byte(settings), c.Census); err != nil {
			return fmt.Errorf("its settings are damaged: %w", err)
		}
		return errors.Join(c.readBatches(tx, 1), c.readCensus(tx))
	}
	c.Sweep = &sweep.Sweep{}
	if err := errors.Join(json.Unmarshal([]byte(settings), c.Sweep), c.Sweep.Validate()); err != nil {
		return fmt.Errorf("its settings are damaged: %w", err)
	}
	if err := c.readBatches(tx, len(c.Sweep.BatchSizes())); err != nil {
		return err
	}
	return c.readSweep(tx)
}

func (c *Contents) readBatches(tx *sql.Tx, series int) error {
	var b job.Batch
	return each(tx, `SELECT series, first, count FROM batches ORDER BY series, first`, func() error {
		last := len(c.Done) - 1
		switch {
		case b.Series < 0 || b.Series >= series || b.First < 0 || b.Count < 1:
			return fmt.Errorf("it has a batch, %v, that is not of its job", b)
		case last >= 0 && c.Done[last].Series == b.Series && c.Done[last].First+c.Done[last].Count == b.First:
			c.Done[last].Count += b.Count
		default:
			c.Done = append(c.Done, b)
		}
		return nil
	}, &b.Series, &b.First, &b.Count)
}

// Trials returns how many soups or runs are done.
func (c *Contents) Trials() (count int64) {
	for _, b := range c.Done {
		count += b.Count
	}
	return count
}

func (c *Contents) readCensus(tx *sql.Tx) error {
	t := census.Tally{Soups: c.Trials(), Objects: map[string]*census.Found{}, Fates: map[string]int64{}}
	var code string
	var found census.Found
	var soup census.Soup
	defer c.Objects.Merge(&t)
	return errors.Join(
		each(tx, `SELECT apgcode, count, sample FROM objects`, func() error {
			t.Objects[code] = new(found)
			return nil
		}, &code, &found.Count, &found.Sample),
		each(tx, `SELECT number, generations FROM longest_soups`, func() error {
			t.Longest = append(t.Longest, soup)
			return nil
		}, &soup.Number, &soup.Generations),
		each(tx, `SELECT number, generations, fate FROM unsettled_soups ORDER BY number`, func() error {
			if t.Fates[soup.Fate]++; len(t.Unsettled) < census.MaxUnsettled {
				t.Unsettled = append(t.Unsettled, soup)
			}
			return nil
		}, &soup.Number, &soup.Generations, &soup.Fate))
}

func (c *Contents) readSweep(tx *sql.Tx) error {
	b, runs, count := job.Batch{Count: 1}, make([]sweep.Run, 1), int64(0)
	points := len(c.Sweep.BatchSizes())
	err := each(tx, `SELECT series, run, outcome, generations, population, changes FROM runs`, func() error {
		if count++; b.Series < 0 || b.Series >= points {
			return fmt.Errorf("it has a run in series %d, which is not of its job", b.Series)
		}
		c.Runs.Add(b, runs)
		return nil
	}, &b.Series, &b.First, &runs[0].Outcome, &runs[0].Generations, &runs[0].Population, &runs[0].Changes)
	if err == nil && count != c.Trials() {
		err = fmt.Errorf("it has been edited: its batches have %d runs, but it holds %d", c.Trials(), count)
	}
	return err
}
