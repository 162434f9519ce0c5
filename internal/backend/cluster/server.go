package cluster

import (
	"cmp"
	"crypto/tls"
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
	folder string
	token  string
}

// Listen starts a server on HOST:PORT. Of the access it uses the token, and a certificate for TLS.
func Listen(address string, a Access) (*Server, error) {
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
		certificate, err := tls.LoadX509KeyPair(a.Certificate, cmp.Or(a.Key, a.Certificate))
		if err != nil {
			return nil, err
		}
		options.TLSConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, MinVersion: tls.VersionTLS12}
		scheme = "tls://"
	}
	s := &Server{URL: scheme + listen.Advertised(at), token: a.Token}
	if s.folder, err = os.MkdirTemp("", "life-nats"); err != nil {
		return nil, err
	}
	options.StoreDir = s.folder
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
		l.storage, l.address = jetstream.MemoryStorage, s.URL
	}
	return l, err
}

// Close stops the server.
func (s *Server) Close() {
	if s.server != nil {
		s.server.Shutdown()
		s.server.WaitForShutdown()
	}
	_ = os.RemoveAll(s.folder) // it is in the temporary folder
}
