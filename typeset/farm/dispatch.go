package farm

import (
	"context"
	"crypto/rand"
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/pdfout/portable"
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
	// encodedSetup is made once: gob writes a map in any order, so pieces of two encodings would not fit together.
	encodedSetup []byte
	// answerRoom belongs to the goroutine that answers questions.
	answerRoom []byte
	// stock has the fonts and pictures that came with the pages of a merged run.
	stock portable.Stock

	// These belong to the goroutine of Work.
	packer       packer
	lastNumber   int
	askedForHelp time.Time

	// away has the parcels that have no reply yet. The goroutine of Work holds mu to change it,
	// and that which answers questions to read it.
	mu   sync.Mutex
	away map[int]*shipment
}

// Work has the workers set the tasks.
func (q *Queue) Work(ctx context.Context, setter *batch.Setter, tasks <-chan *batch.Task) error {
	d := &dispatch{Queue: q, id: rand.Text(), setter: setter, setup: describe(setter.Setup), away: map[int]*shipment{}}
	d.encodedSetup = encode(d.setup)
	questions, err := q.conn.Subscribe(askSubject+d.id, d.answer)
	if err != nil {
		return err
	}
	defer questions.Unsubscribe() //nolint:errcheck // it fails only on a closed connection
	defer d.clear(ctx)
	var replies jetstream.Consumer
	err = q.persist(ctx, func(ctx context.Context) (err error) {
		_, replies, err = d.declareAll(ctx)
		return err
	})
	if err != nil {
		return fmt.Errorf("cannot receive results from NATS: %w", err)
	}

	ctx, stop := context.WithCancel(ctx)
	pieces := make(chan jetstream.Msg)
	var fetching sync.WaitGroup
	fetching.Go(func() { fetchPieces(ctx, replies, pieces) })
	err = d.run(ctx, tasks, pieces)
	stop()
	fetching.Wait()
	return err
}

// declareAll makes sure of all that the job needs on the server.
func (d *dispatch) declareAll(ctx context.Context) (tickets, replies jetstream.Consumer, err error) {
	tickets, err = d.declare(ctx)
	if err != nil {
		return nil, nil, err
	}
	replies, err = d.declareConsumer(ctx, resultStream, jetstream.ConsumerConfig{
		Durable: d.id, FilterSubject: resultSubject + d.id, AckWait: silence, InactiveThreshold: expiry,
	})
	return tickets, replies, err
}

// fetchPieces passes on the pieces of replies until the context is done. Each request for them is short and stands
// alone, so nothing needs mending after one is lost.
func fetchPieces(ctx context.Context, replies jetstream.Consumer, pieces chan<- jetstream.Msg) {
	const mostAtOnce = 32
	for ctx.Err() == nil {
		waiting, cancel := context.WithTimeout(ctx, silence/2)
		fetched, err := replies.Fetch(mostAtOnce, jetstream.FetchContext(waiting))
		if err == nil {
			for piece := range fetched.Messages() {
				select {
				case pieces <- piece:
				case <-ctx.Done():
				}
			}
			err = fetched.Error()
		}
		cancel()
		if err != nil {
			pause(ctx)
		}
	}
}

// run sends parcels and takes replies until every task is finished.
func (d *dispatch) run(ctx context.Context, tasks <-chan *batch.Task, pieces <-chan jetstream.Msg) error {
	// A parcel that is not full waits this long for more records.
	const gathering = 5 * time.Millisecond
	var gathered <-chan time.Time
	quiet := time.NewTimer(silence)
	filling := newShipment()
	for tasks != nil || len(filling.tasks) > 0 || len(d.away) > 0 {
		var err error
		isDue := false
		select {
		case t, isOpen := <-tasks:
			if !isOpen {
				tasks = nil
				break
			}
			d.packer.add(filling, t)
			if gathered == nil {
				gathered = time.After(gathering)
			}
			isDue = filling.isFull()
		case <-gathered:
			isDue = true
		case piece := <-pieces:
			err = d.receive(ctx, piece)
			quiet.Reset(silence)
		case <-quiet.C:
			err = d.recoverLosses(ctx)
			quiet.Reset(silence)
		case <-ctx.Done():
			return nil
		}
		if isDue {
			err = d.send(ctx, filling)
			filling = newShipment()
			gathered = nil
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (d *dispatch) send(ctx context.Context, s *shipment) error {
	s.seal()
	d.lastNumber++
	d.mu.Lock()
	d.away[d.lastNumber] = s
	d.mu.Unlock()
	return d.queueTicket(ctx, d.lastNumber)
}

func (d *dispatch) queueTicket(ctx context.Context, number int) error {
	message := &nats.Msg{Subject: workSubject + d.id, Data: encode(&ticket{Job: d.id, Number: number})}
	if err := d.store(ctx, message); err != nil {
		return fmt.Errorf("cannot queue records on NATS: %w", err)
	}
	return nil
}

// receive takes a piece of a reply. Pieces of a parcel that is done come from a worker that was thought dead.
func (d *dispatch) receive(ctx context.Context, message jetstream.Msg) error {
	defer message.Ack() //nolint:errcheck // a piece that comes again changes nothing
	label, err := readLabel(message.Headers())
	if err != nil {
		return err
	}
	s := d.away[label.parcel]
	if s == nil {
		return nil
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
	delete(d.away, label.parcel)
	d.mu.Unlock()
	if len(reply.Results) != len(s.tasks) {
		return d.retryAlone(ctx, s.tasks)
	}
	if s.tasks[0].WantsPages() {
		return d.finishPages(s.tasks, reply)
	}
	for i, t := range s.tasks {
		t.Finish(signed(reply.Results[i], d.setter.Options.Signer))
	}
	return nil
}

// retryAlone keeps a record that stops its workers from taking others with it.
func (d *dispatch) retryAlone(ctx context.Context, tasks []*batch.Task) error {
	if len(tasks) == 1 {
		t := tasks[0]
		fault := diag.Errorf(t.Record.Pos(), "workers took this record %d times, and none finished it", mostAttempts).
			WithHint("see the workers' logs")
		t.Finish(batch.Result{Errors: d.setter.ProblemsInReading(ctx, t.Record, fault)})
		return nil
	}
	for _, t := range tasks {
		alone := newShipment()
		d.packer.add(alone, t)
		if err := d.send(ctx, alone); err != nil {
			return err
		}
	}
	return nil
}

// recoverLosses is called while no replies come. If no worker has the job's tickets and none will get them, then
// tickets or replies have been lost or have expired, and it queues the tickets again.
func (d *dispatch) recoverLosses(ctx context.Context) error {
	if len(d.away) == 0 || !d.conn.IsConnected() {
		return d.closedError()
	}
	hasTickets, err := d.inspectQueue(ctx)
	if err != nil && !mayPass(err) {
		return fmt.Errorf("cannot set up the NATS streams: %w", err)
	}
	if err != nil || hasTickets {
		return nil
	}
	for number := range d.away {
		if err := d.queueTicket(ctx, number); err != nil {
			return err
		}
	}
	return nil
}

// inspectQueue reports whether any ticket of the job is with a worker, or waiting for one.
func (d *dispatch) inspectQueue(ctx context.Context) (hasTickets bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, silence)
	defer cancel()
	tickets, _, err := d.declareAll(ctx)
	if err != nil {
		return false, err
	}
	queue := tickets.CachedInfo()
	if queue.NumPending == 0 && queue.NumAckPending == 0 {
		return false, nil
	}
	if queue.NumWaiting == 0 && queue.NumPending > 0 && time.Since(d.askedForHelp) > patience {
		d.notice("waiting for a free worker; start one with kitty worker --nats URL")
		d.askedForHelp = time.Now()
	}
	// The tickets may all be those of other jobs.
	work, err := d.streams.Stream(ctx, workStream)
	if err != nil {
		return false, err
	}
	info, err := work.Info(ctx, jetstream.WithSubjectFilter(workSubject+d.id))
	if err != nil {
		return false, err
	}
	return len(info.State.Subjects) > 0, nil
}

// clear takes the job's tickets and replies off the server. What it cannot reach will expire.
func (d *dispatch) clear(ctx context.Context) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), silence)
	defer cancel()
	d.purge(ctx, workStream, workSubject)
	_ = d.streams.DeleteConsumer(ctx, resultStream, d.id)
	d.purge(ctx, resultStream, resultSubject)
}

func (d *dispatch) purge(ctx context.Context, name, subject string) {
	if stream, err := d.streams.Stream(ctx, name); err == nil {
		_ = stream.Purge(ctx, jetstream.WithPurgeSubject(subject+d.id))
	}
}
