// Package farm spreads a batch over several machines, through NATS JetStream. The machine that runs the batch reads
// the records and writes the PDFs; workers share no files with it, and keep nothing once a job is over.
//
// The batch packs records into parcels, and puts a ticket for each on a work queue. The worker that gets a ticket
// asks the batch itself for the parcel, as it does for the template, fonts and assets. So the server never stores a
// record or a password, and nothing has to fit in one message. The worker stores its reply in a second stream before
// it acknowledges the ticket, so the ticket of a worker that dies goes to another.
//
// The batch holds each parcel until it has a reply, and keeps the first that comes. Whatever the server loses or
// delivers twice therefore costs only time.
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
	"strings"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// The names on the server, which operators use in permissions.
const (
	workStream     = "KITTY1_WORK"
	resultStream   = "KITTY1_RESULTS"
	workerConsumer = "workers"
	workSubject    = "kitty1.work."
	resultSubject  = "kitty1.result."
	askSubject     = "kitty1.ask."
)

const (
	// silence is how long a worker may be unheard before its ticket goes to another.
	silence = 5 * time.Second
	// patience is how long JetStream may take to be ready at the start, and a batch to answer a worker.
	patience = time.Minute
	// expiry is how long the tickets and replies of a batch that was killed stay on the server.
	expiry = time.Hour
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
	tickets jetstream.Consumer
	log     io.Writer
}

// Connect reaches the server, and makes the streams if they are new to it.
func Connect(ctx context.Context, options Options) (*Queue, error) {
	q := &Queue{log: options.Log}
	if q.log == nil {
		q.log = io.Discard
	}
	if err := q.dial(options); err != nil {
		return nil, fmt.Errorf("cannot reach the NATS server: %w", err)
	}
	if err := q.setUp(ctx); err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

func (q *Queue) dial(options Options) (err error) {
	if splitsPassword(options.URL) {
		return errMalformedURL
	}
	settings := []nats.Option{
		nats.Name("kitty"),
		nats.MaxReconnects(-1),
		nats.ReconnectWait(time.Second / 2),
		nats.NoCallbacksAfterClientClose(),
		nats.DisconnectErrHandler(func(*nats.Conn, error) { q.notice("lost the NATS server; waiting for it") }),
		nats.ReconnectHandler(func(*nats.Conn) { q.notice("the NATS server is back") }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) { q.notice("%v", err) }),
	}
	if options.Credentials != "" {
		settings = append(settings, nats.UserCredentials(options.Credentials))
	}
	q.conn, err = nats.Connect(options.URL, settings...)
	if _, citesURL := errors.AsType[*url.Error](err); citesURL {
		return errMalformedURL
	}
	return err
}

// errMalformedURL does not cite the URL, which may have a password.
var errMalformedURL = errors.New("its URL is malformed; in a password, write / ? # , % as %2F %3F %23 %2C %25")

// splitsPassword reports whether a password or a token has a character that ends a URL's host, or the URL itself.
// A part of it would be taken for a host, looked up, and named in the error.
func splitsPassword(urls string) bool {
	followsBareHost := false
	for one := range strings.SplitSeq(urls, ",") {
		_, address, hasScheme := strings.Cut(one, "://")
		if !hasScheme {
			address = one
		}
		at := strings.LastIndex(address, "@")
		if at >= 0 && (strings.ContainsAny(address[:at], "/?#") || followsBareHost && !hasScheme) {
			return true
		}
		followsBareHost = at < 0
	}
	return false
}

// Close ends the connection.
func (q *Queue) Close() { q.conn.Close() }

func (q *Queue) notice(format string, args ...any) {
	fmt.Fprintf(q.log, "kitty: "+format+"\n", args...)
}

// pieceSize is the most bytes of content in one message. The other half of what the server allows is for the wrapping.
func (q *Queue) pieceSize() int { return int(min(q.conn.MaxPayload()/2, 512<<10)) }

// closedError says why the server ended the connection for good, if it has.
func (q *Queue) closedError() error {
	if !q.conn.IsClosed() {
		return nil
	}
	return fmt.Errorf("the NATS server ended the connection: %w", cmp.Or(q.conn.LastError(), nats.ErrConnectionClosed))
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
