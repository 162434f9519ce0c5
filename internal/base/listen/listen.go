// Package listen holds the one policy for the program's servers: an address that
// other machines can reach needs a token.
package listen

import (
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
)

// ErrNeedsToken is the error for such an address without one.
var ErrNeedsToken = errors.New("a server that other machines can reach needs a token")

// Resolve checks HOST:PORT. The usual port is for the error's example.
func Resolve(address, token string, usualPort int) (*net.TCPAddr, error) {
	at, err := net.ResolveTCPAddr("tcp", address)
	if err != nil {
		return nil, fmt.Errorf("%q is not an address to listen on, such as 127.0.0.1:%d or :%[2]d: %w", address, usualPort, err)
	}
	if !at.IP.IsLoopback() && token == "" {
		return nil, ErrNeedsToken
	}
	return at, nil
}

// Advertised returns the HOST:PORT at which to tell others to find a server.
func Advertised(at *net.TCPAddr) string {
	host := at.IP.String()
	if at.IP == nil || at.IP.IsUnspecified() {
		host, _ = os.Hostname() // it is only advice
	}
	return net.JoinHostPort(host, strconv.Itoa(at.Port))
}
