package site

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"strings"
	"sync"
	"time"
)

// Server serves a game from memory, and builds it again whenever its page is asked for.
// It serves nothing of the game's folder.
type Server struct {
	builder *Builder
	report  func(error)

	mu   sync.Mutex // guards site, and lets one build run at a time
	site Site
}

// NewServer builds the game once. report hears of each later build that fails, as the page does.
func NewServer(ctx context.Context, b *Builder, report func(error)) (*Server, error) {
	site, err := b.Build(ctx)
	if err != nil {
		return nil, err
	}
	return &Server{builder: b, report: report, site: site}, nil
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site could otherwise read the game, by pointing a name of its own at loopback.
	if host := (&url.URL{Host: r.Host}).Hostname(); host != "127.0.0.1" && host != "localhost" {
		http.Error(w, "The game is served only as 127.0.0.1 or localhost.", http.StatusForbidden)
		return
	}
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" {
		name = PageFile
	}
	w.Header().Set("Cache-Control", "no-store")
	data, err := s.file(r.Context(), name)
	switch {
	case r.Context().Err() != nil: // the browser has stopped waiting
	case err != nil:
		s.report(err)
		http.Error(w, err.Error(), http.StatusInternalServerError)
	case data == nil:
		http.NotFound(w, r)
	default:
		http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
	}
}

// file returns nil if the site has none of that name.
func (s *Server) file(ctx context.Context, name string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if name == PageFile {
		site, err := s.builder.Build(ctx)
		if err != nil {
			return nil, err
		}
		s.site = site
	}
	return s.site[name], nil
}
