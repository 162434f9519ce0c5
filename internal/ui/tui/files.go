package tui

import (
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

// inBackground reads or writes a file while the keys go on answering. The function
// that work returns is run afterwards, unless there was an error.
func (u *ui) inBackground(doing string, work func(context.Context) (func(), error)) {
	if u.stopFile != nil {
		u.showError(errors.New("a file is still being read or written; esc stops that"))
		return
	}
	ctx, stop := context.WithCancel(u.ctx)
	u.stopFile = stop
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
				finish()
			}
		})
	})
}

// askFile asks for a path. The prompt stays, so that a wrong one can be mended, until use closes it.
func (u *ui) askFile(label, example string, use func(path string, closePrompt func())) {
	var p *prompt
	p = u.ask(label, example, func(text string) bool {
		use(expandHome(text), func() {
			if u.dialog == p {
				u.dialog = nil
			}
		})
		return false
	})
	p.complete = completePath
}

func (u *ui) askOpen() {
	u.askFile("Open", "a file, a built-in name or an apgcode; tab completes", func(name string, closePrompt func()) {
		u.inBackground("Reading "+name, func(ctx context.Context) (func(), error) {
			p, err := u.files.Open(ctx, name)
			return func() { closePrompt(); u.do(lab.Open{Pattern: p}) }, err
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
	u.askFile("Save as", "a name ending in "+english.WordSeries(endings, "or"), func(path string, closePrompt func()) {
		if filepath.Ext(path) == "" {
			path += ".rle"
		}
		save := func() { u.save(path, closePrompt) }
		if _, err := os.Stat(path); err == nil {
			u.dialog = &question{path + " exists. Replace it?", save}
		} else {
			save()
		}
	})
}

// save writes the board. A picture does not count as saving its edits.
func (u *ui) save(path string, closePrompt func()) {
	f := u.frame
	u.inBackground("Writing "+path, func(ctx context.Context) (func(), error) {
		return func() {
			closePrompt()
			if !export.Find(strings.ToLower(filepath.Ext(path))[1:]).IsPicture {
				u.do(lab.Saved{Frame: f})
			}
			u.showMessage("Saved " + path)
		}, u.files.Save(ctx, path, f.Board, f.Style())
	})
}

func (u *ui) paste(text string) {
	u.inBackground("Reading the pasted text", func(ctx context.Context) (func(), error) {
		p, err := u.files.Parse(ctx, strings.NewReader(text))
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
	}
	u.showMessage(u.frame.Message.Text + "; P pastes")
}

func expandHome(path string) string {
	if home, err := os.UserHomeDir(); err == nil && strings.HasPrefix(path, "~/") {
		return home + path[1:]
	}
	return path
}

// completePath adds what all the names that start so have in common.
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
	if common == nil {
		return typed
	}
	return folder + string(common)
}
