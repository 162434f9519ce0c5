package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"time"

	"github.com/nats-io/nats-server/v2/server"
	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"lifelab.example/life/internal/base/listen"
)

// A Server is a NATS server within this process.
type Server struct {
	// URL is what workers connect to.
	URL    string
	server *server.Server
	token  string
}

// ErrCannotVerify is the error for a server that is to verify clients, and lacks the means.
var ErrCannotVerify = errors.New("to verify clients, a server needs a certificate of its own, and that of their CA")

// Listen starts a server on HOST:PORT. Of the access it uses the token, a certificate for TLS, and the CA if it is to verify clients.
func Listen(address string, a Access) (*Server, error) {
	if a.VerifyClients && (a.CA == "" || a.Certificate == "") {
		return nil, ErrCannotVerify
	}
	at, err := listen.Resolve(address, a.Token, 4222)
	if err != nil {
		return nil, err
	}
	// The port is tried first, since the server would only log that it is taken.
	trial, err := net.ListenTCP("tcp", at)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another port", address, errors.Unwrap(err))
	}
	at.Port = trial.Addr().(*net.TCPAddr).Port
	if err := trial.Close(); err != nil {
		return nil, err
	}
	options := &server.Options{Port: at.Port, JetStream: true, Authorization: a.Token, NoLog: true, NoSigs: true, TLSTimeout: 5}
	scheme := "nats://"
	if at.IP != nil {
		options.Host = at.IP.String()
	}
	if a.Certificate != "" {
		files := server.TLSConfigOpts{CertFile: a.Certificate, KeyFile: cmp.Or(a.Key, a.Certificate), Verify: a.VerifyClients}
		if a.VerifyClients {
			files.CaFile = a.CA
		}
		if options.TLSConfig, err = server.GenTLSConfig(&files); err != nil {
			return nil, err
		}
		options.TLSVerify = a.VerifyClients
		scheme = "tls://"
	}
	s := &Server{URL: scheme + listen.Advertised(at), token: a.Token}
	if options.StoreDir, err = os.MkdirTemp("", "life-nats"); err != nil {
		return nil, err
	}
	// JetStream needs a folder only to start, since the queues are kept in memory. So even kill -9 leaves none.
	defer os.RemoveAll(options.StoreDir) //nolint:errcheck // it is in the temporary folder
	if s.server, err = server.NewServer(options); err == nil {
		s.server.Start()
		if !s.server.ReadyForConnections(10 * time.Second) {
			err = fmt.Errorf("the server on %s did not start", address)
		}
	}
	if err != nil {
		s.Close()
		return nil, err
	}
	return s, nil
}

// Connect links this process to its own server. The queues are then kept in memory,
// since they end with the coordinator anyway.
func (s *Server) Connect(note func(string)) (*Link, error) {
	l, err := Connect(Access{URL: "nats://127.0.0.1", Token: s.token}, note, nats.InProcessServer(s.server))
	if err == nil {
		l.storages = []jetstream.StorageType{jetstream.MemoryStorage}
		l.address = s.URL
	}
	return l, err
}

// Close stops the server.
func (s *Server) Close() {
	if s.server != nil {
		s.server.Shutdown()
		s.server.WaitForShutdown()
	}
}
