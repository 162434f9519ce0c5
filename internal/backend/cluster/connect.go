package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Access says how to reach a server. Only URL is needed.
type Access struct {
	URL                   string // or several, with commas between
	Token, User, Password string
	// The paths of files.
	Credentials, NKey    string
	CA, Certificate, Key string
	// VerifyClients makes a server of our own admit only those with a certificate from the CA.
	VerifyClients bool
}

// Address returns the URL without any secret in it.
func (a Access) Address() string {
	var addresses []string
	for address := range strings.SplitSeq(a.URL, ",") {
		scheme, rest, ok := strings.Cut(address, "://")
		if !ok {
			scheme, rest = "nats", address
		}
		addresses = append(addresses, strings.TrimSpace(scheme)+"://"+rest[strings.LastIndexByte(rest, '@')+1:])
	}
	return strings.Join(addresses, ",")
}

// A Link is a connection to a server, which reconnects for as long as it takes.
type Link struct {
	conn     *nats.Conn
	js       jetstream.JetStream
	address  string
	storages []jetstream.StorageType // for a new stream, in the order of preference
	// note is told what a user should know, such as that the server has gone.
	note   func(string)
	topics sync.Map              // those of noteOnce
	denial atomic.Pointer[error] // the first needed subject that the server did not permit
}

// Connect fails at once if no server answers, or if it refuses the credentials.
func Connect(a Access, note func(string), options ...nats.Option) (*Link, error) {
	l := &Link{address: a.Address(), note: note, storages: []jetstream.StorageType{jetstream.FileStorage, jetstream.MemoryStorage}}
	for address := range strings.SplitSeq(a.URL, ",") {
		if !strings.Contains(address, "://") {
			address = "nats://" + address
		}
		// The parser's own error would quote a password.
		if parsed, err := url.Parse(strings.TrimSpace(address)); err != nil || parsed.Hostname() == "" || parsed.Path != "" && parsed.Scheme != "ws" && parsed.Scheme != "wss" {
			return nil, errors.New("the cluster's URL is not like nats://HOST:4222; write any of / ? # , % in a password as %2F and so on")
		}
	}
	credentials, err := a.options()
	if err != nil {
		return nil, err
	}
	options = append(append(options, credentials...),
		nats.Name("life"), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second/2), nats.ReconnectBufSize(-1),
		nats.Timeout(requestTimeout), nats.ErrorHandler(l.hear),
		nats.PingInterval(requestTimeout), // after two go unanswered, a frozen server is left for another
		nats.DisconnectErrHandler(func(c *nats.Conn, _ error) {
			if !c.IsClosed() {
				note("lost the server at " + l.address + ", which a job with --listen takes with it when it ends; waiting for it to come back")
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { note("the server is back") }))
	if l.conn, err = nats.Connect(a.URL, options...); err != nil {
		return nil, a.explain(err)
	}
	l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTimeout))
	return l, err
}

// explain says why a connection failed. It keeps only the error's text, so that a
// broken socket is not taken for a closed standard output, which ends a command without a word.
func (a Access) explain(err error) error {
	switch {
	case errors.Is(err, nats.ErrAuthorization):
		return fmt.Errorf("the server at %s refuses the credentials; set NATS_TOKEN, or see --creds", a.Address())
	case errors.Is(err, nats.ErrNoServers):
		return fmt.Errorf("no NATS server answers at %s; start one, or give the coordinating command --listen", a.Address())
	case a.CA != "" || strings.Contains(a.URL, "tls://") || errors.Is(err, nats.ErrTLS):
		return fmt.Errorf("cannot reach %s: %s; with TLS, see --tlsca, and --tlscert and --tlskey if the server verifies its clients", a.Address(), err.Error())
	}
	return fmt.Errorf("cannot reach %s: %s", a.Address(), err.Error())
}

// options returns the credentials as the NATS client takes them.
func (a Access) options() (options []nats.Option, err error) {
	addIfGiven := func(setting string, option nats.Option) {
		if setting != "" {
			options = append(options, option)
		}
	}
	addIfGiven(a.Token, nats.Token(a.Token))
	addIfGiven(a.User, nats.UserInfo(a.User, a.Password))
	addIfGiven(a.Credentials, nats.UserCredentials(a.Credentials))
	addIfGiven(a.CA, nats.RootCAs(a.CA))
	addIfGiven(a.Certificate, nats.ClientCert(a.Certificate, cmp.Or(a.Key, a.Certificate)))
	if a.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(a.NKey)
		return append(options, option), err
	}
	return options, nil
}

// Close ends the connection.
func (l *Link) Close() { l.conn.Close() }
