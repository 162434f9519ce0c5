package web

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"lifelab.example/life/internal/lab"
)

// The tests of this file have many tabs on one server.

func TestThirtyExperimentsTakeTurns(t *testing.T) {
	s := serve(t, Options{})
	var class []*client
	for i := range 30 {
		c := dial(t, s, "", true)
		if i < maxExperiments {
			c.do("experiment", `"kind":"census","soups":"1e7",`)
		} else {
			c.do("experiment", `"kind":"sweep","size":"16","runs":"2",`)
		}
		c.await("its place", func() bool { return c.outcome.Running && c.outcome.Place == max(0, i+1-maxExperiments) })
		class = append(class, c)
	}
	leaver, last := class[10], class[29]
	leaver.do("cancel", "")
	leaver.await("its end", func() bool { return !leaver.outcome.Running && leaver.outcome.Place == 0 })
	last.await("a better place", func() bool { return last.outcome.Place == 29-maxExperiments })
	class[0].do("cancel", "")
	for _, c := range class[maxExperiments:] {
		c.await("its chart", func() bool { return c == leaver || !c.outcome.Running && len(c.outcome.Points) > 0 })
	}
}

func TestALargeBoardCanBeSavedHoweverManyTabsAreOpen(t *testing.T) {
	s := serve(t, Options{Lab: lab.Options{MaxMemory: maxLabs * minLabBytes / 3 * 5}})
	c := dial(t, s, "", true)
	c.do("board", `"size":"3000",`)
	c.do("setup", `"seed":"1",`)
	file := s.at("/api/labs/" + c.greeting.Lab + "/pattern?format=rle")
	_, alone := fetch(t, http.DefaultClient, "GET", file, "")
	for range maxLabs - 1 {
		dial(t, s, "", true)
	}
	if _, crowded := fetch(t, http.DefaultClient, "GET", file, ""); crowded != alone || len(alone) < minLabBytes/2 {
		t.Errorf("a file of %d bytes became %.80q", len(alone), crowded)
	}
}

func TestAFaultEndsOnlyItsOwnLab(t *testing.T) {
	s := serve(t, Options{})
	struck, other := dial(t, s, "", true), dial(t, s, "", true)
	other.do("setup", `"seed":"7",`)
	s.mutex.Lock()
	tab := s.tabs[struck.greeting.Lab]
	s.mutex.Unlock()
	if err := tab.Do(lab.Open{}); !errors.Is(err, lab.ErrClosed) { // a program's mistake: there is no pattern
		t.Errorf("the command gives %v", err)
	}
	if last := <-struck.replies; !strings.Contains(last.Refusal, "nil pointer") {
		t.Errorf("its tab is told %v", last)
	}
	again := dial(t, s, struck.greeting.Lab, true)
	again.await("the reason", func() bool { return strings.Contains(again.status.Message, "ended by a bug") })
	again.do("setup", "")
	other.do("step", "")
	other.await("a step", func() bool { return other.status.Seed == "7" && other.status.Generation == "1" })
}
