package tui

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/dustin/go-humanize/english"

	"lifelab.example/life/internal/lab"
	"lifelab.example/life/internal/lab/protocol"
	"lifelab.example/life/internal/media/export"
	"lifelab.example/life/pattern"
)

// inBackground does slow work, such as reading a file, while the keys go on answering. If that succeeds, it
// closes the prompt that asked for the file, and runs the function that work has returned.
func (u *ui) inBackground(doing string, work func(context.Context) (func(), error)) {
	if u.stopFile != nil {
		u.showError(errors.New("a file is still being read or written, or the board identified; esc stops that"))
		return
	}
	ctx, stop := context.WithCancel(u.ctx)
	u.stopFile = stop
	asking := u.dialog
	u.showMessage(doing + "…")
	u.queue(func() tea.Msg {
		finish, err := work(ctx)
		return doneMsg(func() {
			stop()
			u.stopFile = nil
			switch {
			case errors.Is(err, context.Canceled):
				u.showMessage("Stopped")
			case err != nil:
				u.showError(err)
			default:
				if u.dialog == asking {
					u.dialog = nil
				}
				finish()
			}
		})
	})
}

// askFile asks for a path. The prompt stays open, so that a wrong one can be mended.
func (u *ui) askFile(label, example string, use func(path string)) {
	p := u.ask(label, example, func(text string) bool {
		use(expandHome(text))
		return false
	})
	p.complete = completePath
}

func (u *ui) askOpen() {
	u.askFile("Open", "a file, a built-in name or an apgcode; tab completes", func(name string) {
		u.inBackground("Reading "+name, func(ctx context.Context) (func(), error) {
			p, err := u.files.Open(ctx, name)
			return func() { u.do(lab.Open{Pattern: p}) }, err
		})
	})
}

func (u *ui) askSave() {
	var endings []string
	for _, format := range export.Formats() {
		if len(format.Extensions) > 0 {
			endings = append(endings, "."+format.Extensions[0])
		}
	}
	u.askFile("Save as", "a name ending in "+english.WordSeries(endings, "or"), func(path string) {
		if filepath.Ext(path) == "" {
			path += ".rle"
		}
		if _, err := os.Stat(path); err == nil {
			u.dialog = &question{path + " exists. Replace it?", func() { u.save(path) }}
		} else {
			u.save(path)
		}
	})
}

// save writes the board. A picture does not count as saving its edits.
func (u *ui) save(path string) {
	f := u.frame
	format := strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")), ".")
	saved, message := f.Board, "Saved "+path
	if export.IsPicture(format) {
		saved = f.Diagram()
	} else if warning := export.Warning(saved, format); warning != "" {
		message += "; " + warning
	}
	u.inBackground("Writing "+path, func(ctx context.Context) (func(), error) {
		return func() {
			if !export.IsPicture(format) {
				u.do(lab.Saved{Frame: f})
			}
			u.showMessage(message)
		}, u.files.Save(ctx, path, saved, f.Style())
	})
}

// paste places the pattern in text that the terminal has pasted.
func (u *ui) paste(text string) {
	u.inBackground("Reading the pasted text", func(ctx context.Context) (func(), error) {
		p, err := u.files.Read(ctx, "pasted text", strings.NewReader(text))
		return func() { u.do(lab.Place{Pattern: p}) }, err
	})
}

// copy gives the lab Copy or Cut, and also offers the cells, as RLE, to the system's clipboard.
func (u *ui) copy(c protocol.Command) {
	const maxCopiedCells = 30_000 // keeps the RLE within what terminals take for their clipboard
	if !u.do(c) {
		return
	}
	var rle strings.Builder
	p := u.frame.Clipboard
	if cells := p.Cells.Population(); cells.IsInt64() && cells.Int64() <= maxCopiedCells && pattern.Write(&rle, p, pattern.RLE) == nil {
		u.queue(tea.SetClipboard(rle.String()))
		u.showMessage(u.frame.Message.Text + "; P pastes")
		return
	}
	u.showMessage(u.frame.Message.Text + "; P pastes. For another program, save so many as a file")
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// completePath extends a path by as much as all the files that start with it have in common.
func completePath(typed string) string {
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(expandHome(folder + ".")) // nothing is added if it cannot be read
	var common []rune
	for _, entry := range entries {
		name := []rune(entry.Name())
		if entry.IsDir() {
			name = append(name, filepath.Separator)
		}
		if !strings.HasPrefix(string(name), start) {
			continue
		} else if common == nil {
			common = name
		}
		for !strings.HasPrefix(string(name), string(common)) {
			common = common[:len(common)-1]
		}
	}
	return folder + cmp.Or(string(common), start)
}
