package web

import (
	"errors"
	"net/url"
	"path"
	"strings"
	"unicode"
)

// ParsePublicURL reads the address at which a proxy offers the lab. The result is as a
// browser would write it: in lower case, without a usual port, and with a slash at the end.
func ParsePublicURL(text string) (*url.URL, error) {
	u, err := url.Parse(strings.TrimSpace(text))
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || u.RawQuery != "" || u.Fragment != "" {
		return nil, errors.New("write the scheme, the name and any path, as in https://school.example/life/")
	}
	if strings.ContainsFunc(u.Host, func(r rune) bool { return r > unicode.MaxASCII }) {
		return nil, errors.New("write the name as a browser sends it, in its xn-- form")
	}
	usualPort := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return &url.URL{
		Scheme: u.Scheme,
		Host:   strings.TrimSuffix(strings.ToLower(u.Host), usualPort),
		Path:   strings.TrimSuffix(path.Clean("/"+u.Path), "/") + "/",
	}, nil
}

// PublicURL is [Server.URL] by way of the proxy, which there must be.
func (s *Server) PublicURL() string { return s.withToken(*s.Public) }

// publicPath starts and ends with a slash.
func (s *Server) publicPath() string {
	if s.Public == nil {
		return "/"
	}
	return s.Public.EscapedPath()
}

// isPublicName takes no notice of the port, which proxies drop or change.
func (s *Server) isPublicName(hostAndPort string) bool {
	return s.Public != nil && strings.EqualFold((&url.URL{Host: hostAndPort}).Hostname(), s.Public.Hostname())
}

func (s *Server) isPublicOrigin(origin string) bool {
	return s.Public != nil && origin == s.Public.Scheme+"://"+s.Public.Host
}
