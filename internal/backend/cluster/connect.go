package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"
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
	conn    *nats.Conn
	js      jetstream.JetStream
	address string
	storage jetstream.StorageType
	// note is told what a user should know, such as that the server has gone.
	note func(string)
}

// Connect fails at once if no server answers, or if it refuses the credentials.
func Connect(a Access, note func(string), options ...nats.Option) (*Link, error) {
	l := &Link{address: a.Address(), note: note}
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
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { note("the server says: " + err.Error()) }),
		nats.DisconnectErrHandler(func(c *nats.Conn, _ error) {
			if !c.IsClosed() {
				note("lost the server at " + l.address + ", which a job with --listen takes with it when it ends; waiting for it to come back")
			}
		}),
		nats.ReconnectHandler(func(*nats.Conn) { note("the server is back") }))
	if l.conn, err = nats.Connect(a.URL, options...); errors.Is(err, nats.ErrAuthorization) {
		return nil, fmt.Errorf("the server at %s refuses the credentials; set NATS_TOKEN, or see --creds", l.address)
	} else if errors.Is(err, nats.ErrNoServers) {
		return nil, fmt.Errorf("no NATS server answers at %s; start one, or give the coordinating command --listen", l.address)
	} else if err != nil {
		return nil, fmt.Errorf("cannot reach %s: %w", l.address, err)
	}
	l.js, err = jetstream.New(l.conn, jetstream.WithDefaultTimeout(requestTimeout))
	return l, err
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

// fatal is given a request's error. It returns nil if trying again may work, and else says why not.
func (l *Link) fatal(err error) error {
	switch {
	case l.conn.IsClosed():
		return fmt.Errorf("the server at %s has closed the connection: %w", l.address, cmp.Or(l.conn.LastError(), err))
	case errors.Is(err, jetstream.ErrJetStreamNotEnabled), errors.Is(err, jetstream.ErrJetStreamNotEnabledForAccount):
		return fmt.Errorf("the server at %s has no JetStream; start it with -js", l.address)
	}
	return nil
}
