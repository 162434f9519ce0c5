package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"regexp"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The codes of JetStream's errors that the client has no names for.
const (
	codeNoPeers          jetstream.ErrorCode = 10005
	codeNoResources      jetstream.ErrorCode = 10023
	codeNoMemory         jetstream.ErrorCode = 10028
	codeNoStorage        jetstream.ErrorCode = 10047
	codeNotStored        jetstream.ErrorCode = 10077 // as when a stream is full
	codeMaxBytesRequired jetstream.ErrorCode = 10113
)

// errorCode returns the code of an error from JetStream, and otherwise 0.
func errorCode(err error) jetstream.ErrorCode {
	if fault, ok := errors.AsType[*jetstream.APIError](err); ok {
		return fault.ErrorCode
	}
	return 0
}

// isRefusal reports whether a request failed for the server's settings or limits. Any other
// error, such as a timeout or a stream that is offline, is taken for an outage, which will pass.
func isRefusal(err error) bool {
	fault, ok := errors.AsType[*jetstream.APIError](err)
	if !ok {
		return false
	}
	switch fault.ErrorCode {
	case codeNoResources, codeNoMemory, codeNoStorage, codeNotStored, jetstream.JSErrCodeJetStreamNotEnabled, jetstream.JSErrCodeJetStreamNotEnabledForAccount:
		return true
	case codeNoPeers, jetstream.JSErrCodeStreamNameInUse: // a cluster says these while some of its servers are away
		return false
	}
	return fault.Code == http.StatusBadRequest
}

// optionalSubjects matches those that a job can do without: they only tidy up, or explain.
var optionalSubjects = regexp.MustCompile(`"(` + refusalSubjects + `|\$JS\.API\.(INFO|STREAM\.PURGE|CONSUMER\.DELETE|CONSUMER\.INFO\.` + resultStream + `))`)

// hear takes an error that the server sends by itself, and not in reply. That is how it denies a subject.
func (l *Link) hear(_ *nats.Conn, _ *nats.Subscription, err error) {
	switch {
	case !errors.Is(err, nats.ErrPermissionViolation):
		l.note("the server says: " + err.Error())
	case optionalSubjects.MatchString(err.Error()):
		l.noteOnce("denied", "going on without what the server does not permit: "+err.Error())
	default:
		l.denial.CompareAndSwap(nil, &err)
	}
}

// noteOnce tells the user only the first of the notes on a topic.
func (l *Link) noteOnce(topic, text string) {
	if _, noted := l.topics.LoadOrStore(topic, true); !noted {
		l.note(text)
	}
}

// fatal returns why the link is of no more use, or nil.
func (l *Link) fatal() error {
	if denial := l.denial.Load(); denial != nil {
		return fmt.Errorf("the server at %s does not permit the work: %w; allow life.>, $JS.API.>, $JS.ACK.> and _INBOX.>", l.address, *denial)
	}
	if l.conn.IsClosed() {
		return fmt.Errorf("the server at %s has closed the connection: %s", l.address, cmp.Or(l.conn.LastError(), nats.ErrConnectionClosed).Error())
	}
	return nil
}

// lacksJetStream turns a request's error into advice if that is its cause, and otherwise returns nil.
func (l *Link) lacksJetStream(err error) error {
	switch errorCode(err) {
	case jetstream.JSErrCodeJetStreamNotEnabled, jetstream.JSErrCodeJetStreamNotEnabledForAccount:
		return fmt.Errorf("the server at %s has no JetStream, or none for this account; start it with -js", l.address)
	}
	return nil
}
