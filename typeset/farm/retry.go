package farm

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// persist tries a request until it succeeds, fails for good, or the context is done.
// A request that seemed to fail may have had its effect, so it must be safe to repeat.
func (q *Queue) persist(ctx context.Context, try func(context.Context) error) error {
	// A request that is lost in an election gets no answer at all, so the first wait is short.
	// Later ones are longer, in case the server is only slow.
	const firstWait, longestWait = 2 * time.Second, 16 * time.Second
	wait := firstWait
	noticeAt := time.Now().Add(3 * silence)
	for {
		attempt, cancel := context.WithTimeout(ctx, wait)
		err := try(attempt)
		cancel()
		switch {
		case err == nil:
			return nil
		case q.conn.IsClosed():
			return q.closedError()
		case !mayPass(err) || !pause(ctx):
			return err
		case !q.conn.IsConnected():
			continue // The operator has been told, and the server is not slow but away.
		}
		if errors.Is(err, context.DeadlineExceeded) {
			wait = min(2*wait, longestWait)
		}
		if time.Now().After(noticeAt) {
			q.notice("still waiting for NATS: %v", err)
			noticeAt = time.Now().Add(patience)
		}
	}
}

// codeNoPeers is JetStream's error for too few servers to hold the replicas. The client library has no name for it.
const codeNoPeers jetstream.ErrorCode = 10005

// mayPass reports whether waiting could mend an error. An election or a restart shows as any of a dozen errors,
// which differ among releases of the server, so it is the lasting ones that are listed.
func mayPass(err error) bool {
	for _, lasting := range []error{errNoJetStream, nats.ErrMaxPayload, jetstream.ErrJetStreamNotEnabledForAccount} {
		if errors.Is(err, lasting) {
			return false
		}
	}
	refused, isRefused := errors.AsType[*jetstream.APIError](err)
	if !isRefused || refused.Code != http.StatusBadRequest {
		return true
	}
	// These call the request bad, but mean that a server is down, or that another client was quicker.
	return hasCode(err, codeNoPeers) || hasCode(err, jetstream.JSErrCodeStreamNameInUse)
}

func hasCode(err error, code jetstream.ErrorCode) bool {
	refused, isRefused := errors.AsType[*jetstream.APIError](err)
	return isRefused && refused.ErrorCode == code
}

// pause waits before another try, and reports whether one is still wanted.
func pause(ctx context.Context) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(time.Second / 4):
		return true
	}
}
