package farm

import (
	"context"
	"errors"
	"fmt"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

var errNoJetStream = errors.New("the NATS server has no JetStream: start it with nats-server -js")

// setUp declares the streams for a new connection. It waits for an election, but not for ever.
func (q *Queue) setUp(ctx context.Context) (err error) {
	q.streams, err = jetstream.New(q.conn)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	err = q.persist(ctx, func(ctx context.Context) (err error) {
		q.tickets, err = q.declare(ctx)
		if isUnanswered(err) && q.isPlainServer() {
			return errNoJetStream
		}
		return err
	})
	switch {
	case errors.Is(err, errNoJetStream), isUnanswered(err):
		return errNoJetStream
	case err != nil:
		return fmt.Errorf("cannot set up the NATS streams: %w", err)
	}
	return nil
}

func isUnanswered(err error) bool {
	return errors.Is(err, nats.ErrNoResponders) || errors.Is(err, jetstream.ErrJetStreamNotEnabled)
}

// isPlainServer reports whether the server has no JetStream, and no cluster that might have it.
func (q *Queue) isPlainServer() bool {
	hasJetStream, _ := q.conn.ConnectedServerJetStream()
	return q.conn.IsConnected() && !hasJetStream && q.conn.ConnectedClusterName() == ""
}

// declare makes whatever the server lacks, as it may after starting again without its storage.
// It returns the workers' consumer. That is only a name, so one that was returned earlier goes on working.
func (q *Queue) declare(ctx context.Context) (jetstream.Consumer, error) {
	if err := q.declareStream(ctx, workStream, workSubject); err != nil {
		return nil, err
	}
	if err := q.declareStream(ctx, resultStream, resultSubject); err != nil {
		return nil, err
	}
	return q.declareConsumer(ctx, workStream, jetstream.ConsumerConfig{
		Durable: workerConsumer, AckWait: silence, MaxAckPending: -1, MaxWaiting: 1 << 14,
	})
}

// declareStream keeps the settings of a stream that exists, since an operator may have given it replicas or limits.
// It only sees to it that messages expire.
func (q *Queue) declareStream(ctx context.Context, name, subject string) error {
	stream, err := q.streams.Stream(ctx, name)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		return q.createStream(ctx, jetstream.StreamConfig{
			Name:      name,
			Subjects:  []string{subject + "*"},
			Retention: jetstream.WorkQueuePolicy,
			Discard:   jetstream.DiscardNew,
			MaxAge:    expiry,
		})
	}
	if err != nil {
		return err
	}
	config := stream.CachedInfo().Config
	if config.MaxAge == 0 {
		config.MaxAge = max(expiry, config.Duplicates) // The server allows no age below that window.
		_, err = q.streams.UpdateStream(ctx, config)
	}
	return err
}

// createStream asks a cluster for three replicas, so that work goes on while one server is down.
// If it cannot have them it makes do with one.
func (q *Queue) createStream(ctx context.Context, config jetstream.StreamConfig) error {
	// A cluster that has just started may not yet know all of its servers.
	const tries = 12
	if q.conn.ConnectedClusterName() != "" {
		replicated := config
		replicated.Replicas = 3
		for range tries {
			_, err := q.streams.CreateStream(ctx, replicated)
			if hasCode(err, codeNoPeers) && pause(ctx) {
				continue
			}
			if err == nil || mayPass(err) {
				return err
			}
			break
		}
	}
	_, err := q.streams.CreateStream(ctx, config)
	return err
}

func (q *Queue) declareConsumer(
	ctx context.Context, stream string, config jetstream.ConsumerConfig,
) (jetstream.Consumer, error) {
	consumer, err := q.streams.Consumer(ctx, stream, config.Durable)
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		return q.streams.CreateOrUpdateConsumer(ctx, stream, config)
	}
	return consumer, err
}

// store returns once a stream has the message, however long the server is away.
func (q *Queue) store(ctx context.Context, message *nats.Msg) error {
	return q.persist(ctx, func(ctx context.Context) error {
		_, err := q.streams.PublishMsg(ctx, message)
		if errors.Is(err, jetstream.ErrNoStreamResponse) {
			_, _ = q.declare(ctx) // The stream has no leader, or is gone. The next try shows whether this helped.
		}
		return err
	})
}
