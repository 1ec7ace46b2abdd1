package farm

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// mostDeliveries is how often a parcel is tried before the workers give up on it.
	mostDeliveries = 6
	// idleJob is how long a worker keeps a job's template and files after its last parcel.
	idleJob = time.Minute
)

type worker struct {
	*Queue
	mu   sync.Mutex
	jobs map[string]*job
}

// Serve sets the records of any batch, so many parcels at once, until the context is done.
// It then gives back the parcels that it has not finished.
func (q *Queue) Serve(ctx context.Context, parcels int) error {
	w := &worker{Queue: q, jobs: map[string]*job{}}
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

func (w *worker) next(ctx context.Context) {
	waiting, cancel := context.WithTimeout(ctx, silence)
	message, err := w.parcels.Next(jetstream.FetchContext(waiting))
	cancel()
	switch {
	case err == nil:
		w.take(ctx, message)
	case errors.Is(err, nats.ErrTimeout), errors.Is(err, context.DeadlineExceeded), !pause(ctx):
	default:
		// A server that starts again without its storage has no streams.
		again := *w.Queue
		_ = again.declare(ctx)
	}
}

// take acknowledges a parcel only when its reply is stored. If an answer is lost, the parcel is only tried again.
func (w *worker) take(ctx context.Context, message jetstream.Msg) {
	p, err := decode[parcel](message.Data())
	if err != nil {
		w.notice("dropped a message that is not a parcel: %v", err)
		_ = message.Term()
		return
	}
	defer keepClaim(message)()
	var r reply
	if about, _ := message.Metadata(); about == nil || about.NumDelivered <= mostDeliveries {
		j := w.use(ctx, p.Job)
		r.Results, err = j.set(ctx, p)
		w.release(j, err != nil)
	}
	if err == nil {
		err = w.storeReply(ctx, p, &r)
	}
	switch {
	case err == nil:
		_ = message.Ack()
	case ctx.Err() != nil:
		_ = message.Nak()
	default:
		// A batch that does not answer has been killed, or is about to reconnect.
		if !errors.Is(err, nats.ErrNoResponders) {
			w.notice("gave a parcel back: %v", err)
		}
		_ = message.NakWithDelay(silence)
	}
}

// keepClaim tells the server that the worker is alive, until the result is called.
func keepClaim(message jetstream.Msg) (stop func()) {
	done := make(chan struct{})
	go func() {
		for beats := time.Tick(silence / 4); ; {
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
		w.jobs[id] = w.newJob(ctx, id)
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
	j.users, j.lastUsed = j.users-1, time.Now()
	if j.users == 0 && w.jobs[j.id] != j {
		j.remove()
	}
}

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
