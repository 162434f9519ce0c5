package tui

import (
	"context"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"lifelab.example/life/internal/lab"
)

// A Recovery is unsaved work that an earlier lab has left. As a dialog it asks what to do with that.
type Recovery struct {
	KeptAt  time.Time
	Read    func(context.Context) (lab.Restore, error)
	Delete  func() error
	IsTaken atomic.Bool // the work has been put on the board
}

// update takes y, and X, since n is Step. Any other key does what it always does, and leaves the work for another time.
func (r *Recovery) update(u *ui, msg tea.Msg) {
	u.dialog = nil
	switch key, _ := msg.(tea.KeyPressMsg); key.String() {
	case "y", "Y":
		u.inBackground("Recovering", func(ctx context.Context) (func(), error) {
			restore, err := r.Read(ctx)
			restore.Unsaved = true
			return func() {
				r.IsTaken.Store(u.do(restore))
				u.matchSliders()
			}, err
		})
	case "X":
		if err := r.Delete(); err != nil {
			u.showError(err)
		}
	default:
		_, next := u.Update(msg)
		u.queue(next)
	}
}

func (r *Recovery) draw(u *ui, c *canvas) {
	u.drawMessage(c, u.size.Y-1, "Recover unsaved work from "+r.KeptAt.Format("2 Jan 15:04")+"? y: yes, X: delete it, esc: later", errorStyle)
}
