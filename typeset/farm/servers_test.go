package farm

import (
	"fmt"
	"io"
	"net"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// longWait bounds what must happen in the end. No test depends on how soon it does.
const longWait = 4 * time.Minute

// relay is an address on loopback that outlives a server's restart. A port that was let go could be taken meanwhile.
type relay struct {
	net.Listener
	// target is nil while the server is down.
	target atomic.Pointer[string]
}

func newRelay(t *testing.T) *relay {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	r := &relay{Listener: listener}
	go func() {
		for {
			caller, err := listener.Accept()
			if err != nil {
				return
			}
			go r.forward(caller)
		}
	}()
	return r
}

func (r *relay) forward(caller net.Conn) {
	defer caller.Close()
	target := r.target.Load()
	if target == nil {
		return
	}
	server, err := net.Dial("tcp", *target)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(server, caller)
		_ = server.Close()
	}()
	_, _ = io.Copy(caller, server)
}

func (r *relay) leadTo(address net.Addr) { r.target.Store(new(address.String())) }

func (r *relay) url() string { return "nats://" + r.Addr().String() }

// node is a NATS server in this process.
type node struct {
	*natsserver.Server
	options         natsserver.Options
	clients, routes *relay
}

// start may be called from any goroutine.
func (n *node) start(t *testing.T) {
	server, err := natsserver.NewServer(n.options.Clone())
	if err != nil {
		t.Errorf("the server cannot be made: %v", err)
		return
	}
	n.Server = server
	server.Start()
	if !assert.True(t, server.ReadyForConnections(longWait)) {
		return
	}
	n.clients.leadTo(server.Addr())
	if n.options.Cluster.Name != "" {
		n.routes.leadTo(server.ClusterAddr())
	}
}

func (n *node) stop() {
	n.clients.target.Store(nil)
	n.routes.target.Store(nil)
	n.Shutdown()
	n.WaitForShutdown()
}

type servers []*node

// startServers starts one server, or a cluster. It does not wait for JetStream to elect its leader.
func startServers(t *testing.T, count int, maxPayload int32) servers {
	t.Helper()
	all := make(servers, count)
	for i := range all {
		n := &node{clients: newRelay(t), routes: newRelay(t)}
		n.options = natsserver.Options{
			ServerName: fmt.Sprint("n", i), Host: "127.0.0.1", Port: natsserver.RANDOM_PORT,
			ClientAdvertise: n.clients.Addr().String(), MaxPayload: maxPayload,
			JetStream: true, StoreDir: t.TempDir(), NoSigs: true, NoLog: true,
		}
		all[i] = n
	}
	for _, n := range all {
		if count > 1 {
			n.options.Cluster = natsserver.ClusterOpts{
				Name: "test", Host: "127.0.0.1", Port: natsserver.RANDOM_PORT, Advertise: n.routes.Addr().String(),
			}
		}
		for _, other := range all {
			if other != n {
				n.options.Routes = append(n.options.Routes, natsserver.RoutesFromStr(other.routes.url())...)
			}
		}
		n.start(t)
		t.Cleanup(n.stop)
	}
	return all
}

func (s servers) url() string {
	var urls []string
	for _, n := range s {
		urls = append(urls, n.clients.url())
	}
	return strings.Join(urls, ",")
}

// leaderOf waits until a stream has a leader. It may be called from any goroutine.
func (s servers) leaderOf(t *testing.T, stream string) *node {
	leader := s[0]
	assert.Eventually(t, func() bool {
		for _, n := range s {
			if n.Running() && n.JetStreamIsStreamLeader(natsserver.DEFAULT_GLOBAL_ACCOUNT, stream) {
				leader = n
				return true
			}
		}
		return false
	}, longWait, 20*time.Millisecond)
	return leader
}
