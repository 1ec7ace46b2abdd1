// Package farm spreads a batch over several machines, through NATS JetStream. The machine that runs the batch reads
// the records and writes the PDFs; workers share no files with it, and keep nothing once a job is over.
//
// Records travel in parcels on a work queue. A worker stores a parcel's results in a second stream before it
// acknowledges the parcel, so a parcel whose worker dies goes to another, and the batch keeps the first results that
// come. Workers ask the batch itself for its template, fonts and assets.
package farm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"net/url"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The names on the server. Their number changes with the messages, so that two releases never mix.
const (
	workStream    = "KITTY1_WORK"
	resultStream  = "KITTY1_RESULTS"
	workSubject   = "kitty1.work."
	resultSubject = "kitty1.result."
	askSubject    = "kitty1.ask."
)

const (
	// silence is how long a worker may be unheard before its parcel goes to another.
	silence = 5 * time.Second
	// patience is how long the server, or the batch, may take to answer.
	patience = 30 * time.Second
	// resultsKept is how long the results of a batch that was killed stay on the server.
	resultsKept = 24 * time.Hour
)

// Options say how to reach the server.
type Options struct {
	// URL may have a user and password, or a token, and may list several servers.
	URL string
	// Credentials is a NATS .creds file, if one is needed.
	Credentials string
	// Log takes a line for each event that an operator should know of. It may be written from several goroutines.
	Log io.Writer
}

// Queue is a connection to the server. It is a [batch.Farm].
type Queue struct {
	conn    *nats.Conn
	streams jetstream.JetStream
	work    jetstream.Stream
	results jetstream.Stream
	parcels jetstream.Consumer
	log     io.Writer
}

// Connect reaches the server, and makes the streams if they are new to it.
func Connect(ctx context.Context, options Options) (*Queue, error) {
	q := &Queue{log: options.Log}
	if q.log == nil {
		q.log = io.Discard
	}
	settings := []nats.Option{
		nats.Name("kitty"), nats.MaxReconnects(-1), nats.ReconnectWait(time.Second / 2), nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { q.notice("lost the NATS server; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { q.notice("the NATS server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { q.notice("%v", err) }),
	}
	if options.Credentials != "" {
		settings = append(settings, nats.UserCredentials(options.Credentials))
	}
	var err error
	if q.conn, err = nats.Connect(options.URL, settings...); err != nil {
		return nil, fmt.Errorf("cannot reach the NATS server: %w", withoutURL(err))
	}
	if err := q.declare(ctx); err != nil {
		q.Close()
		if errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled) {
			return nil, errors.New("the NATS server has no JetStream: start it with nats-server -js")
		}
		return nil, fmt.Errorf("cannot set up the NATS streams: %w", err)
	}
	return q, nil
}

// declare asks again when it gets no answer, as happens when several clients make the same stream at once.
func (q *Queue) declare(ctx context.Context) (err error) {
	for wait := time.Second; wait < patience; wait *= 2 {
		attempt, cancel := context.WithTimeout(ctx, wait)
		err = q.tryDeclaring(attempt)
		if cancel(); !errors.Is(err, context.DeadlineExceeded) {
			break
		}
	}
	return err
}

func (q *Queue) tryDeclaring(ctx context.Context) (err error) {
	if q.streams, err = jetstream.New(q.conn, jetstream.WithDefaultTimeout(patience)); err != nil {
		return err
	}
	if q.work, err = q.stream(ctx, workStream, workSubject, 0); err != nil {
		return err
	}
	if q.results, err = q.stream(ctx, resultStream, resultSubject, resultsKept); err != nil {
		return err
	}
	q.parcels, err = q.work.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{Durable: "workers", AckWait: silence, MaxAckPending: -1, MaxWaiting: 1 << 14})
	return err
}

// stream leaves one that exists as it is, since an operator may have given it replicas or limits.
func (q *Queue) stream(ctx context.Context, name, subject string, maxAge time.Duration) (jetstream.Stream, error) {
	stream, err := q.streams.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return q.streams.CreateStream(ctx, jetstream.StreamConfig{
			Name: name, Subjects: []string{subject + "*"}, Retention: jetstream.WorkQueuePolicy, Discard: jetstream.DiscardNew, MaxAge: maxAge,
		})
	}
	return stream, err
}

// Close ends the connection.
func (q *Queue) Close() { q.conn.Close() }

func (q *Queue) notice(format string, args ...any) {
	fmt.Fprintf(q.log, "kitty: "+format+"\n", args...)
}

// pieceSize is the most bytes of a file or a result in one message.
func (q *Queue) pieceSize() int { return int(min(q.conn.MaxPayload()/2, 512<<10)) }

// store returns once the server has the message, and tries again while the server is away.
func (q *Queue) store(ctx context.Context, message *nats.Msg) error {
	for {
		attempt, cancel := context.WithTimeout(ctx, silence)
		_, err := q.streams.PublishMsg(attempt, message)
		cancel()
		isAway := !q.conn.IsConnected() && !q.conn.IsClosed() || errors.Is(err, context.DeadlineExceeded)
		if err == nil || !isAway || !pause(ctx) {
			return err
		}
	}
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

func encode[T any](value *T) []byte {
	var out bytes.Buffer
	_ = gob.NewEncoder(&out).Encode(value) // It fails only for a type that gob cannot carry.
	return out.Bytes()
}

func decode[T any](data []byte) (*T, error) {
	value := new(T)
	return value, gob.NewDecoder(bytes.NewReader(data)).Decode(value)
}

// withoutURL keeps a password out of the message.
func withoutURL(err error) error {
	if _, ok := errors.AsType[*url.Error](err); ok {
		return errors.New("its URL is malformed")
	}
	return err
}

// closedError says why the server ended the connection for good, if it has.
func (q *Queue) closedError() error {
	if !q.conn.IsClosed() {
		return nil
	}
	return fmt.Errorf("the NATS server ended the connection: %w", cmp.Or(q.conn.LastError(), nats.ErrConnectionClosed))
}
