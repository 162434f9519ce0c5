package cluster

import (
	"cmp"
	"context"
	"fmt"

	"lifelab.example/life/internal/experiment/job"
)

// How many polls in a row must find something before it is acted on.
const (
	pollsToResend     = 2  // an order is missing, and no answer is waiting
	pollsToResendBusy = 30 // an order is missing
	pollsToNoteOutage = 2
	pollsToNoteIdle   = 4
	pollsToGiveUp     = 10 // the server refuses messages, or queues that it has served
	pollsToClear      = 3  // another session has no coordinator
)

// poll asks the server what it holds. It remakes missing queues, and sends again the orders that have vanished.
func (c *coordinator) poll(ctx context.Context) error {
	if c.fatal() != nil || !c.conn.IsConnected() {
		c.closeInbox()
		return c.fatal()
	}
	state, err := c.askState(ctx)
	if err != nil {
		c.closeInbox()
		return cmp.Or(ctx.Err(), c.fatal(), c.judgeFailedPoll(err))
	}
	if c.failedPolls >= pollsToNoteOutage {
		c.note("the queues are back")
	}
	c.failedPolls, c.refusedPolls = 0, 0
	c.blockedPolls = streak(c.blockedPolls, c.blockedPolls > 0)
	c.window = minWindow + 2*state.workers
	c.stalledPolls = streak(c.stalledPolls, !state.ordersTaken)
	c.idlePolls = streak(c.idlePolls, state.workers == 0)
	if c.idlePolls == pollsToNoteIdle {
		c.note("no worker has come; start one with: life worker --cluster " + c.address + ", and any token or certificate that the server needs")
	}
	c.clearDeadSessions(ctx, state.sessions)
	return c.resendMissing(ctx, state)
}

func (c *coordinator) askState(ctx context.Context) (queueState, error) {
	if c.stopInbox == nil {
		if err := c.openInbox(ctx); err != nil {
			return queueState{}, err
		}
	}
	return c.state(ctx, c.order.Session)
}

// judgeFailedPoll returns nil if the job should wait for the server, as it does through any outage.
func (c *coordinator) judgeFailedPoll(err error) error {
	c.failedPolls++
	c.refusedPolls = streak(c.refusedPolls, isRefusal(err))
	neverServed := c.answers == nil
	if c.refusedPolls >= pollsToGiveUp || c.refusedPolls > 0 && neverServed {
		return cmp.Or(c.lacksJetStream(err), fmt.Errorf("the server at %s refuses the queues: %w; its operator can raise the account's limits", c.address, err))
	}
	if c.failedPolls == pollsToNoteOutage {
		c.note(fmt.Sprintf("the server at %s does not serve the queues (%v); waiting for it", c.address, err))
	}
	return nil
}

// clearDeadSessions takes away what killed coordinators have left, which would keep the workers busy and fill
// the streams. Mistaking a stopped one for dead does no harm: when it goes on, it sends its orders again.
func (c *coordinator) clearDeadSessions(ctx context.Context, others map[string]bool) {
	ctx, cancel := context.WithTimeout(ctx, heartbeat)
	defer cancel()
	absences := map[string]int{}
	for session := range others {
		absences[session] = streak(c.absences[session], c.hasNoCoordinator(ctx, session))
		if absences[session] == pollsToClear {
			c.clear(session)
			delete(absences, session)
		}
	}
	c.absences = absences
}

// resendMissing sends again the orders that the server lacks. It waits to hear of the last, which shows why if they are being refused.
func (c *coordinator) resendMissing(ctx context.Context, state queueState) error {
	var missing []job.Batch
	for b, tried := range c.pending {
		c.order.Batch = b
		tried.missedPolls = streak(tried.missedPolls, !state.orders[c.order.subject()])
		if tried.missedPolls >= pollsToResend && !state.answersWaiting || tried.missedPolls >= pollsToResendBusy {
			tried.missedPolls = 0
			missing = append(missing, b)
		}
	}
	if len(missing) == 0 {
		return nil
	}
	for _, b := range missing[1:] {
		if err := c.send(b); err != nil {
			return err
		}
	}
	message, err := c.orderMessage(missing[0])
	if err != nil {
		return err
	}
	_, err = c.js.PublishMsg(ctx, message)
	if !isRefusal(err) {
		return nil
	}
	complaint := fmt.Sprintf("the server refuses orders for %s: %v", orderStream, err)
	if len(state.orders) > 0 { // the job goes on with those that fit
		c.noteOnce(orderStream, complaint)
		return nil
	}
	return c.judgeRefusal(orderStream, complaint)
}

// judgeRefusal notes that a stream has refused a message. It returns an error once that has gone on for a while with no result.
func (c *coordinator) judgeRefusal(stream, complaint string) error {
	if c.blockedPolls >= pollsToGiveUp {
		return fmt.Errorf("%s; its operator can raise the limits of the stream or the account", complaint)
	}
	c.blockedPolls = max(c.blockedPolls, 1)
	c.noteOnce(stream, complaint)
	return nil
}

// streak returns how many times in a row something has been so, given the count before this time.
func streak(before int, isSo bool) int {
	if isSo {
		return before + 1
	}
	return 0
}
