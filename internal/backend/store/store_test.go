package store

import (
	"bytes"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"lifelab.example/life/internal/experiment/census"
	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
)

var someCensus = census.Census{Rule: "B3/S23", Root: "it's", Symmetry: "C1", Generations: 600}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func begin(t *testing.T, path string, j job.Job) *File {
	t.Helper()
	f := must(Open(path))
	if err := f.Begin(j); err != nil {
		t.Fatal(err)
	}
	return f
}

func TestACensusComesBackAsItWasCounted(t *testing.T) {
	path, run := filepath.Join(t.TempDir(), "a ré?sult#%41.db"), must(someCensus.NewWorker(0))
	want := someCensus.NewTotal()
	for _, b := range []job.Batch{{First: 60, Count: 40}, {Count: 30}, {First: 30, Count: 10}} {
		f, tally := begin(t, path, someCensus), must(run(t.Context(), b))
		want.Add(b, tally)
		if err := f.Add(b, tally); err != nil {
			t.Fatal(err)
		} else if f.Add(b, tally) == nil {
			t.Error("a batch was taken twice")
		}
		if got := must(Read(path)); !reflect.DeepEqual(got.Total, want) || got.Job != someCensus {
			t.Errorf("while it is open, got %+v, want %+v", got.Total, want)
		}
		if err := f.Close(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if done := must(Read(path)).Done; !reflect.DeepEqual(done, job.Batches{{Count: 40}, {First: 60, Count: 40}}) {
		t.Errorf("got %v", done)
	}
	if files := must(os.ReadDir(filepath.Dir(path))); len(files) != 1 || files[0].Name() != filepath.Base(path) {
		t.Errorf("the folder holds %v", files)
	}
}

func TestAFullDiskLosesNoWholeBatch(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	s := sweep.Sweep{Boards: []sweep.Board{{Rule: "B3/S23:T8,8", Width: 8, Height: 8}}, Densities: []float64{0.5}, Generations: 100}
	f, run, want := begin(t, path, s), must(s.NewWorker(0)), s.NewTotal()
	must(f.db.Exec(`PRAGMA max_page_count = 12`))
	var err error
	for b := range job.Remaining(s.BatchSizes(), 1e6, nil) {
		runs := must(run(t.Context(), b))
		if err = f.Add(b, runs); err != nil {
			break
		}
		want.Add(b, runs)
	}
	if _ = f.Close(t.Context()); err == nil || !strings.Contains(err.Error(), "disk is full") {
		t.Errorf("got %v", err)
	}
	if got := must(Read(path)); got.Trials() == 0 || !reflect.DeepEqual(got.Total.Report(0), want.Report(0)) {
		t.Errorf("got %+v", got.Total.Report(0))
	}
}

func TestOtherFilesAreLeftAsTheyAre(t *testing.T) {
	ours := func(path string, j job.Job) { _ = begin(t, path, j).Close(t.Context()) }
	other := someCensus
	other.Symmetry = "D8_1"
	for want, prepare := range map[string]func(path string){
		"not a file of results":      func(path string) { _ = os.WriteFile(path, []byte("notes"), 0o600) },
		"was left as it is":          func(path string) { edit(path, `CREATE TABLE job (x)`) },
		"newer release":              func(path string) { ours(path, someCensus); edit(path, `PRAGMA user_version = 2`) },
		`it has the symmetry "D8_1"`: func(path string) { ours(path, other) },
		"holds a sweep": func(path string) {
			ours(path, sweep.Sweep{Boards: []sweep.Board{{Rule: "Life", Width: 1, Height: 1}}, Densities: []float64{1}, Generations: 1})
		},
		"another process is writ": func(path string) { f := begin(t, path, someCensus); t.Cleanup(func() { _ = f.Close(t.Context()) }) },
	} {
		path := filepath.Join(t.TempDir(), "a.db")
		prepare(path)
		before := must(os.ReadFile(path))
		f, err := Open(path)
		if err == nil {
			err = f.Begin(someCensus)
			_ = f.Close(t.Context())
		}
		if err == nil || !strings.Contains(err.Error(), want) || !bytes.Equal(before, must(os.ReadFile(path))) {
			t.Errorf("got %v, want %q and the file as it was", err, want)
		}
	}
}
