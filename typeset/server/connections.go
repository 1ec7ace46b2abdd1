package server

import (
	"container/list"
	"net"
	"net/http"
	"sync"
)

// mostSilent is how many connections may be open with no request under way.
const mostSilent = 512

// silentConnections closes the oldest of the connections that have not sent a request's headers, when they are too
// many. They reach no handler, so nothing else would bound their memory.
type silentConnections struct {
	mu sync.Mutex
	// order has the oldest connection first.
	order  list.List
	places map[net.Conn]*list.Element
}

// note is an [http.Server]'s ConnState.
func (s *silentConnections) note(conn net.Conn, state http.ConnState) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forget(conn)
	if state != http.StateNew && state != http.StateIdle {
		return
	}
	s.places[conn] = s.order.PushBack(conn)
	if s.order.Len() > mostSilent {
		oldest := s.order.Front().Value.(net.Conn)
		s.forget(oldest)
		go oldest.Close() // Closing TLS may wait for the client.
	}
}

func (s *silentConnections) forget(conn net.Conn) {
	if place := s.places[conn]; place != nil {
		s.order.Remove(place)
		delete(s.places, conn)
	}
}
