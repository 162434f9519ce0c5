package cluster

import (
	"context"
	"encoding/json"
	"sync"
	"testing"
	"time"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
)

// BenchmarkCoordinator finds how many of a census's batches one coordinator takes in
// a second, from workers on loopback that answer at once with a real batch's result.
func BenchmarkCoordinator(b *testing.B) {
	c := census.Census{Rule: "B3/S23", Root: "k_lifelab", Symmetry: "C1", Generations: census.DefaultGenerations}
	first := job.Batch{Count: c.BatchSizes()[0]}
	count, _ := c.NewWorker(0)
	began := time.Now()
	counted, err := count(b.Context(), first)
	took := time.Since(began)
	if err != nil {
		b.Fatal(err)
	}
	result := counted.(*census.Tally)
	settings, _ := json.Marshal(c)
	result.Unsettled, result.Longest = nil, nil // their numbers would give the copies away
	coordinator, link := connectBoth(b)
	ctx, stop := context.WithCancel(b.Context())
	var working sync.WaitGroup
	defer working.Wait()
	defer stop()
	for range 16 {
		w := &worker{Link: link, done: func(string, job.Batch) {}, job: c.Kind() + string(settings), sizes: c.BatchSizes()}
		w.run = func(_ context.Context, asked job.Batch) (job.Result, error) {
			moved := census.Tally{Soups: result.Soups, Objects: map[string]*census.Found{}, Fates: result.Fates}
			for code, found := range result.Objects {
				moved.Objects[code] = &census.Found{Count: found.Count, Sample: asked.First + found.Sample}
			}
			return moved, nil
		}
		working.Go(func() { _ = w.work(ctx) })
	}
	var total census.Tally
	b.ResetTimer()
	if err := coordinator.Run(ctx, c, job.Remaining(c.BatchSizes(), int64(b.N)*first.Count, nil), func(_ job.Batch, t job.Result) error {
		total.Merge(t.(*census.Tally))
		return nil
	}); err != nil {
		b.Fatal(err)
	}
	traffic := link.conn.Stats()
	b.ReportMetric(float64(b.N)/b.Elapsed().Seconds(), "batches/s")
	b.ReportMetric(float64(traffic.InBytes)/float64(b.N), "order-bytes")
	b.ReportMetric(float64(traffic.OutBytes)/float64(b.N), "answer-bytes")
	b.ReportMetric(took.Seconds()*1e3, "work-ms")
}
