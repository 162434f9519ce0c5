package cli

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"lifelab.example/life/internal/base/atomicfile"
	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/session"
	"lifelab.example/life/internal/ui/tui"
	"lifelab.example/life/pattern"
)

// A recovery file holds the unsaved work of a "life play" that was cut short. It is a
// protocol.Workspace, which has a version. Each has a name of its own, which sorts by time.

func recoveryFolder() (string, error) {
	folder, err := os.UserConfigDir()
	return filepath.Join(folder, "life", "recovery"), err
}

// writeRecovery keeps a frame's work in a new file.
func writeRecovery(f *lab.Frame, maxMemory int64) error {
	workspace, err := session.WorkspaceOf(f, maxMemory/4)
	if err != nil {
		return err
	}
	folder, err := recoveryFolder()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	name := fmt.Sprintf("%s-%d.json", time.Now().UTC().Format("20060102-150405.000"), os.Getpid())
	return atomicfile.Write(filepath.Join(folder, name), func(w io.Writer) error { return json.NewEncoder(w).Encode(workspace) })
}

// latestRecovery returns the offer of the newest file, or nil if there is none.
func latestRecovery(loader pattern.Loader) *tui.Recovery {
	folder, err := recoveryFolder()
	if err != nil {
		return nil
	}
	entries, _ := os.ReadDir(folder) // there is none until work has been kept
	for _, entry := range slices.Backward(entries) {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), ".json") {
			path := filepath.Join(folder, entry.Name())
			return &tui.Recovery{
				KeptAt: info.ModTime(),
				Read:   func(ctx context.Context) (lab.Restore, error) { return readRecovery(ctx, loader, path) },
				Delete: func() error { return os.Remove(path) },
			}
		}
	}
	return nil
}

func readRecovery(ctx context.Context, loader pattern.Loader, path string) (lab.Restore, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return lab.Restore{}, err
	}
	restore, err := session.ReadWorkspace(ctx, loader, bytes.NewReader(content))
	if err != nil {
		return restore, fmt.Errorf("%w (%s)", err, path)
	}
	return restore, nil
}

// runWithRecovery runs the terminal's lab. Unless the person quits it, any unsaved work is kept for the next start.
// A file that was recovered stays until then, so that even a kill does not lose it.
func (a *app) runWithRecovery(ctx context.Context, l *lab.Lab, files labFiles) error {
	offer := latestRecovery(files.Loader)
	finish := func(hasQuit bool) {
		if f := l.LastFrame(); !hasQuit && f != nil && f.Unsaved {
			if err := writeRecovery(f, a.maxMemory); err != nil {
				a.warn("your unsaved work could not be kept: %v", err)
				return
			}
			a.note("life: your unsaved work is kept, and the next 'life play' will offer it")
		}
		if offer != nil && offer.IsTaken.Load() {
			_ = offer.Delete() // another lab may have taken it too
		}
	}
	var once sync.Once
	a.beforeExit.Store(new(func() { once.Do(func() { finish(false) }) }))
	err := tui.Run(ctx, l, files, offer)
	once.Do(func() { finish(err == nil) })
	return err
}
