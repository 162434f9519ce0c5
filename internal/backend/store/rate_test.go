package store

import (
	"path/filepath"
	"testing"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
)

// BenchmarkRecord finds how many of a census's batches a file takes in a second.
func BenchmarkRecord(b *testing.B) {
	c := census.Census{Rule: "B3/S23", Root: "k_lifelab", Symmetry: "C1", Generations: census.DefaultGenerations}
	batch := job.Batch{Count: c.BatchSizes()[0]}
	count, _ := c.NewWorker(0)
	result, err := count(b.Context(), batch)
	if err != nil {
		b.Fatal(err)
	}
	tally := result.(*census.Tally)
	f, err := Open(filepath.Join(b.TempDir(), "rate.db"))
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() { _ = f.Close(b.Context()) })
	for err = f.Begin(c); err == nil && b.Loop(); batch.First += batch.Count {
		for i := range tally.Longest {
			tally.Longest[i].Number += batch.Count
		}
		tally.Unsettled = nil
		err = f.Add(batch, tally)
	}
	if err != nil {
		b.Fatal(err)
	}
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "batches/s")
}
