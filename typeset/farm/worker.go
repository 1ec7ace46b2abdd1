package farm

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// idleJob is how long a worker keeps a job's template and files after its last parcel.
const idleJob = time.Minute

type worker struct {
	*Queue
	// claim names the jobs' folders, so that the next worker on this machine removes them if this one is killed.
	claim *replace.Claim

	mu   sync.Mutex
	jobs map[string]*job
}

// Serve sets the records of any batch, so many parcels at once, until the context is done.
// It then gives back the parcels that it has not finished.
func (q *Queue) Serve(ctx context.Context, parcels int) error {
	claim, err := replace.NewClaim(os.TempDir())
	if err != nil {
		return fmt.Errorf("cannot make temporary files: %w", err)
	}
	defer claim.Release()
	w := &worker{Queue: q, claim: claim, jobs: map[string]*job{}}
	var running sync.WaitGroup
	for range parcels {
		running.Go(func() {
			for ctx.Err() == nil && !q.conn.IsClosed() {
				w.next(ctx)
				w.forget(idleJob)
			}
		})
	}
	running.Wait()
	w.forget(0)
	if err := q.closedError(); err != nil {
		return err
	}
	_ = q.conn.FlushTimeout(time.Second) // What was not given back in time is delivered again anyway.
	return nil
}

// next waits a while for a ticket, and deals with it.
func (w *worker) next(ctx context.Context) {
	waiting, cancel := context.WithTimeout(ctx, silence)
	message, err := w.tickets.Next(jetstream.FetchContext(waiting))
	cancel()
	if err == nil {
		w.take(ctx, message)
		return
	}
	isIdle := errors.Is(err, nats.ErrTimeout) || errors.Is(err, context.DeadlineExceeded)
	if isIdle || !pause(ctx) {
		return
	}
	declaring, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	_, _ = w.declare(declaring) // The next request for a ticket shows whether this helped.
}

// take acknowledges a ticket only when the reply is stored. If the server does not hear what became of a ticket,
// it delivers it again, so the errors of telling it need no handling.
func (w *worker) take(ctx context.Context, message jetstream.Msg) {
	t, err := decode[ticket](message.Data())
	if err != nil {
		w.notice("dropped a message that is not a ticket: %v", err)
		_ = message.Term()
		return
	}
	stopBeating := keepAlive(message)
	err = w.redeem(ctx, t)
	stopBeating()
	isUnheard := errors.Is(err, nats.ErrNoResponders)
	switch {
	case err == nil, isRefused(err, parcelDone):
		_ = message.Ack()
	case ctx.Err() != nil:
		_ = message.Nak()
	case isUnheard && deliveries(message) > mostAttempts:
		// The batch has been killed. Should it only be cut off, it will queue the ticket again.
		_ = message.Term()
	case isUnheard:
		_ = message.NakWithDelay(silence)
	default:
		w.notice("gave a parcel back: %v", err)
		_ = message.NakWithDelay(silence)
	}
}

func deliveries(message jetstream.Msg) uint64 {
	about, err := message.Metadata()
	if err != nil {
		return 0
	}
	return about.NumDelivered
}

// redeem gets a ticket's parcel, sets its records and stores the reply.
func (w *worker) redeem(ctx context.Context, t *ticket) error {
	attempt := rand.Text()
	asked := question{About: aboutParcel, Parcel: t.Number, Attempt: attempt}
	p, err := downloadValue[parcel](ctx, w.Queue, t.Job, asked)
	if isRefused(err, parcelGivenUp) {
		return w.storeReply(ctx, t, attempt, &reply{})
	}
	if err != nil {
		return err
	}
	j := w.use(ctx, t.Job)
	made, err := j.set(ctx, p)
	w.release(j, err != nil)
	if err != nil {
		return err
	}
	return w.storeReply(ctx, t, attempt, made)
}

// keepAlive tells the server that the worker still has a ticket, until stop is called.
func keepAlive(message jetstream.Msg) (stop func()) {
	done := make(chan struct{})
	go func() {
		beats := time.Tick(silence / 4)
		for {
			select {
			case <-beats:
				_ = message.InProgress()
			case <-done:
				return
			}
		}
	}()
	return func() { close(done) }
}

func (w *worker) use(ctx context.Context, id string) *job {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.jobs[id] == nil {
		w.jobs[id] = w.newJob(ctx, id, filepath.Join(os.TempDir(), w.claim.Name()))
	}
	w.jobs[id].users++
	return w.jobs[id]
}

// release makes the next parcel of a job that has failed start afresh.
func (w *worker) release(j *job, hasFailed bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if hasFailed && w.jobs[j.id] == j {
		delete(w.jobs, j.id)
	}
	j.users--
	j.lastUsed = time.Now()
	if j.users == 0 && w.jobs[j.id] != j {
		j.remove()
	}
}

// forget removes the jobs that have been idle for so long.
func (w *worker) forget(idle time.Duration) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for id, j := range w.jobs {
		if j.users == 0 && time.Since(j.lastUsed) >= idle {
			delete(w.jobs, id)
			j.remove()
		}
	}
}
