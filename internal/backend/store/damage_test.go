package store

import (
	"bytes"
	"database/sql"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"lifelab.example/life/internal/experiment/job"
	"lifelab.example/life/internal/experiment/sweep"
)

var stride = flag.Int("stride", 29, "change every `N`th byte of a file that is in use; 1 tries them all")

var someSweep = sweep.Sweep{Boards: []sweep.Board{{Rule: "B3/S23:T16,16", Width: 16, Height: 16}}, Densities: []float64{0.05, 0.4}, Seed: 7, Generations: 100}

// finished returns the path of a file in which a job has ended.
func finished(t *testing.T, j job.Job, trials int64) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "a.db")
	f := must(Open(path))
	must(job.Trials{Job: j, Count: trials}.Run(t.Context(), job.Env{Store: f}))
	if err := f.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	return path
}

func edit(path, statements string) {
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	must(db.Exec(statements))
}

func folderOf(path string) (names []string) {
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		names = append(names, entry.Name())
	}
	return names
}

// expectDamage wants a reader and a writer to refuse a file, and to leave it as it is.
func expectDamage(t *testing.T, path, want string) {
	t.Helper()
	before := must(os.ReadFile(path))
	_, readErr := Read(path)
	_, openErr := Open(path)
	for _, err := range []error{readErr, openErr} {
		if text := fmt.Sprint(err); !strings.Contains(text, "is damaged") || !strings.Contains(text, want) {
			t.Errorf("got %v, want damage with %q", err, want)
		}
	}
	if !bytes.Equal(before, must(os.ReadFile(path))) || len(folderOf(path)) != 1 {
		t.Errorf("%q: the file has changed, or is not alone in %v", want, folderOf(path))
	}
}

func TestNoChangedByteGivesAnotherReport(t *testing.T) {
	for j, trials := range map[*job.Job]int64{new(job.Job(someCensus)): 600, new(job.Job(someSweep)): 150} {
		path := finished(t, *j, trials)
		sound, want := must(os.ReadFile(path)), must(Read(path))
		var used, refused, harmless int
		for at := range sound {
			if bytes.Count(sound[at:min(at+8, len(sound))], []byte{0}) == 8 && at > 100 {
				continue // free space
			}
			used++
			if used%*stride != 0 {
				continue
			}
			damaged := bytes.Clone(sound)
			damaged[at] ^= 1 << (used % 8)
			if err := os.WriteFile(path, damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			switch got, err := Read(path); {
			case err != nil:
				refused++
			case reflect.DeepEqual(got, want):
				harmless++
			default:
				t.Errorf("a change to byte %d of a %s went unnoticed", at, want.Job.Kind())
			}
		}
		t.Logf("a %s of %d bytes: %d changes were refused, and %d left its contents as they were", want.Job.Kind(), len(sound), refused, harmless)
	}
}

// A file from the first release, or of a job that was killed, has no checksums.
func TestImpossibleRowsAreRefusedWithoutChecksums(t *testing.T) {
	census, runs := must(os.ReadFile(finished(t, someCensus, 600))), must(os.ReadFile(finished(t, someSweep, 150)))
	for _, c := range []struct {
		file         []byte
		change, want string
	}{
		{census, `UPDATE objects SET count = 0`, "found 0 times"},
		{census, `UPDATE objects SET count = 1 << 62`, "cannot have been found"},
		{census, `UPDATE objects SET sample = 600`, "first in soup 600"},
		{census, `UPDATE objects SET apgcode = '<b>' WHERE apgcode = 'xs4_33'`, "is not an object"},
		{census, `UPDATE unsettled_soups SET fate = char(27)`, "the fate"},
		{census, `UPDATE longest_soups SET generations = -1`, "-1 generations"},
		{census, `DELETE FROM longest_soups`, "lists 0 long-lived"},
		{census, `INSERT INTO batches VALUES (0, 100, 50)`, "overlaps"},
		{census, `UPDATE batches SET count = 501 WHERE first = 500`, "not of its job"},
		{census, `UPDATE job SET seconds = 1e999`, "+Inf seconds"},
		{census, `DROP TABLE objects`, "no such table"},
		{runs, `UPDATE runs SET outcome = 'diet'`, "diet"},
		{runs, `UPDATE runs SET population = 257`, "Population:257"},
		{runs, `UPDATE runs SET population = 1 WHERE outcome = 'died'`, "died"},
		{runs, `UPDATE runs SET generations = 101`, "Generations:101"},
		{runs, `UPDATE runs SET run = 150, seed = 157 WHERE run = 3`, "not of its batches"},
		{runs, `DELETE FROM runs WHERE run = 3`, "but it holds 298"},
		{runs, `UPDATE job SET settings = replace(settings, '"seed":7', '"seed":6')`, "the seed 7"},
		{runs, `UPDATE job SET settings = replace(settings, '0.4', '0.5')`, "point 1 differs"},
	} {
		path := filepath.Join(t.TempDir(), "a.db")
		if err := os.WriteFile(path, c.file, 0o600); err != nil {
			t.Fatal(err)
		}
		edit(path, `DELETE FROM checksums; PRAGMA ignore_check_constraints = 1;`+c.change)
		expectDamage(t, path, c.want)
	}
}

func TestDamageThatNoQueryMeetsIsFound(t *testing.T) {
	const freePagesAt = 39 // the low byte of their count, in SQLite's header
	path := finished(t, someCensus, 10)
	file := must(os.ReadFile(path))
	file[freePagesAt]++
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	expectDamage(t, path, "SQLite's check says")
}

func TestChecksumsAllowForUsersAndOlderReleases(t *testing.T) {
	path := finished(t, someCensus, 100)
	edit(path, `CREATE INDEX covering ON objects (count, sample)`)
	must(Read(path))
	path = finished(t, someSweep, 1)
	edit(path, `CREATE TABLE notes (text); CREATE INDEX by_outcome ON runs (outcome); VACUUM`)
	must(Read(path))
	edit(path, `UPDATE job SET seconds = 5`)
	expectDamage(t, path, "the table job has changed")
	// This is how a release that knows nothing of checksums adds a batch.
	edit(path, `INSERT INTO batches VALUES (0, 1, 1); INSERT INTO runs VALUES (0, 1, 8, 'died', 3, 0, 0)`)
	if got := must(Read(path)).Trials(); got != 3 {
		t.Errorf("it holds %d runs", got)
	}
}

// Permissions do not bind root, so the test also looks that nothing was made beside the file.
func TestAFileInWALModeIsReadInAReadOnlyFolder(t *testing.T) {
	path := finished(t, someCensus, 10)
	edit(path, `PRAGMA journal_mode = WAL`)
	_ = os.Chmod(filepath.Dir(path), 0o500)
	t.Cleanup(func() { _ = os.Chmod(filepath.Dir(path), 0o700) })
	if got, err := Read(path); err != nil || got.Trials() != 10 || len(folderOf(path)) != 1 {
		t.Errorf("got %d soups and %v, in a folder with %v", got.Trials(), err, folderOf(path))
	}
}

func TestAFinishedFileStandsAloneThoughItWasBeingRead(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	f := must(Open(path))
	must(job.Trials{Job: someCensus, Count: 10}.Run(t.Context(), job.Env{Store: f}))
	reader := must(connect(path, "ro"))
	defer reader.Close()
	must(reader.Exec(`SELECT * FROM job`))
	if err := f.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	alone := filepath.Join(t.TempDir(), "copy.db")
	if err := os.WriteFile(alone, must(os.ReadFile(path)), 0o600); err != nil {
		t.Fatal(err)
	}
	if got := must(Read(alone)).Trials(); got != 10 {
		t.Errorf("a copy holds %d soups", got)
	}
	if usesLog := must(checkHeader(finished(t, someCensus, 1))); usesLog {
		t.Error("a file that nobody was reading is left in WAL mode")
	}
}

func TestTheLockGoesWhereAnOpenFileCannotBeRemoved(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.db")
	f := must(Open(path))
	removeFile = func(name string) error {
		if f.lock.Locked() {
			return os.ErrPermission
		}
		return os.Remove(name)
	}
	defer func() { removeFile = os.Remove }()
	if err := f.Close(t.Context()); err != nil || len(folderOf(path)) > 0 {
		t.Errorf("got %v, and the folder holds %v", err, folderOf(path))
	}
}
