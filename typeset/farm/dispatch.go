package farm

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// Window is how many records may be with workers, or waiting for them.
func (q *Queue) Window() int { return 128 * parcelRecords }

// dispatch is one job, at the machine that runs the batch.
type dispatch struct {
	*Queue
	id     string
	setter *batch.Setter
	setup  *jobSetup
	packer packer
	sent   int

	// mu guards away, which workers' questions read. All else belongs to the goroutine of Work.
	mu   sync.Mutex
	away map[int]*shipment
}

// Work has the workers set the tasks.
func (q *Queue) Work(ctx context.Context, setter *batch.Setter, tasks <-chan *batch.Task) error {
	d := &dispatch{Queue: q, id: rand.Text(), setter: setter, setup: describe(setter.Setup), away: map[int]*shipment{}}
	questions, err := q.conn.Subscribe(askSubject+d.id, d.answer)
	if err != nil {
		return err
	}
	defer questions.Unsubscribe() //nolint:errcheck // it fails only on a closed connection
	replies, err := q.results.CreateConsumer(ctx, jetstream.ConsumerConfig{Name: d.id, FilterSubject: resultSubject + d.id, InactiveThreshold: resultsKept})
	if err != nil {
		return fmt.Errorf("cannot receive results from NATS: %w", err)
	}
	defer d.clear(ctx)

	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	pieces := make(chan jetstream.Msg)
	receiving, err := replies.Consume(func(piece jetstream.Msg) {
		select {
		case pieces <- piece:
		case <-ctx.Done():
		}
	}, jetstream.PullMaxBytes(16*q.pieceSize()), jetstream.PullHeartbeat(silence))
	if err != nil {
		return err
	}
	defer receiving.Stop()
	return d.run(ctx, tasks, pieces, replies)
}

func (d *dispatch) run(ctx context.Context, tasks <-chan *batch.Task, pieces <-chan jetstream.Msg, replies jetstream.Consumer) (err error) {
	// A parcel that is not full waits this long for more records.
	const gathering = 5 * time.Millisecond
	var gathered <-chan time.Time
	quiet := time.NewTimer(silence)
	open := newShipment(d.id)
	for err == nil && (tasks != nil || len(open.tasks) > 0 || len(d.away) > 0) {
		isDue := false
		select {
		case t, ok := <-tasks:
			if !ok {
				tasks = nil
				break
			}
			if d.packer.add(open, t); gathered == nil {
				gathered = time.After(gathering)
			}
			isDue = open.isFull()
		case <-gathered:
			isDue = true
		case piece := <-pieces:
			quiet.Reset(silence)
			err = d.receive(ctx, piece)
		case <-quiet.C:
			quiet.Reset(patience)
			err = d.explainQuiet(ctx, replies)
		case <-ctx.Done():
			return nil
		}
		if isDue {
			err = d.send(ctx, open)
			open, gathered = newShipment(d.id), nil
		}
	}
	return err
}

func (d *dispatch) send(ctx context.Context, s *shipment) error {
	d.sent++
	s.Number = d.sent
	data := encode(&s.parcel)
	s.Documents, s.places = nil, nil
	d.mu.Lock()
	d.away[s.Number] = s
	d.mu.Unlock()
	if err := d.store(ctx, &nats.Msg{Subject: workSubject + d.id, Data: data}); err != nil {
		return fmt.Errorf("cannot queue records on NATS: %w", err)
	}
	return nil
}

// receive takes a piece of a reply. Pieces of a parcel that is done come from a worker that was thought dead.
func (d *dispatch) receive(ctx context.Context, message jetstream.Msg) error {
	defer message.Ack() //nolint:errcheck // a piece that comes again changes nothing
	label, err := readLabel(message.Headers())
	s := d.away[label.parcel]
	if err != nil || s == nil {
		return err
	}
	whole, isWhole := s.gather(label, message.Data())
	if !isWhole {
		return nil
	}
	reply, err := decode[reply](whole)
	if err != nil {
		return fmt.Errorf("a worker's results are damaged: %w", err)
	}
	d.mu.Lock()
	delete(d.away, s.Number)
	d.mu.Unlock()
	if len(reply.Results) != len(s.tasks) {
		return d.retryAlone(ctx, s.tasks)
	}
	for i, t := range s.tasks {
		t.Finish(reply.Results[i])
	}
	return nil
}

// retryAlone keeps a record that stops its workers from taking others with it.
func (d *dispatch) retryAlone(ctx context.Context, tasks []*batch.Task) error {
	if len(tasks) == 1 {
		fault := diag.Errorf(tasks[0].Record.Pos(), "workers took this record %d times, and none finished it", mostDeliveries)
		tasks[0].Finish(batch.Result{Errors: batch.Problems(fault.WithHint("see the workers' logs"))})
		return nil
	}
	for _, t := range tasks {
		alone := newShipment(d.id)
		d.packer.add(alone, t)
		if err := d.send(ctx, alone); err != nil {
			return err
		}
	}
	return nil
}

// explainQuiet looks for the reason that no results come.
func (d *dispatch) explainQuiet(ctx context.Context, replies jetstream.Consumer) error {
	if len(d.away) == 0 || !d.conn.IsConnected() {
		return d.closedError()
	}
	if _, err := replies.Info(ctx); errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
		return diag.Errorf(diag.Pos{}, "the NATS server has lost the job").WithHint("run the same command with --resume")
	}
	if queue, err := d.parcels.Info(ctx); err == nil && queue.NumWaiting == 0 && queue.NumPending > 0 {
		d.notice("waiting for a free worker; start one with kitty worker --nats URL")
	}
	return nil
}

// clear takes the job's records and results off the server.
func (d *dispatch) clear(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), silence)
	defer cancel()
	// What stays is dropped by the workers, or expires.
	_ = d.work.Purge(ctx, jetstream.WithPurgeSubject(workSubject+d.id))
	_ = d.results.DeleteConsumer(ctx, d.id)
	_ = d.results.Purge(ctx, jetstream.WithPurgeSubject(resultSubject+d.id))
}
