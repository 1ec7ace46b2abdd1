package farm

import (
	"context"
	"fmt"
	"slices"

	"github.com/nats-io/nats.go"
)

// label places a piece of a reply, which may be larger than the server allows a message to be.
type label struct {
	parcel       int
	attempt      string
	index, count int
}

const labelHeader, labelFormat = "Kitty-Piece", "%d %s %d %d"

func readLabel(header nats.Header) (l label, err error) {
	_, err = fmt.Sscanf(header.Get(labelHeader), labelFormat, &l.parcel, &l.attempt, &l.index, &l.count)
	if err != nil {
		return l, fmt.Errorf("a worker's results are damaged: %w", err)
	}
	return l, nil
}

// storeReply returns once the server has every piece.
func (q *Queue) storeReply(ctx context.Context, to *ticket, attempt string, r *reply) error {
	pieces := slices.Collect(slices.Chunk(encode(r), q.pieceSize()))
	for i, piece := range pieces {
		header := nats.Header{labelHeader: {fmt.Sprintf(labelFormat, to.Number, attempt, i, len(pieces))}}
		if err := q.store(ctx, &nats.Msg{Subject: resultSubject + to.Job, Header: header, Data: piece}); err != nil {
			return err
		}
	}
	return nil
}

// gather keeps a piece, and returns the reply if that completes one.
func (s *shipment) gather(l label, data []byte) (whole []byte, isWhole bool) {
	if s.pieces[l.attempt] == nil {
		s.pieces[l.attempt] = map[int][]byte{}
	}
	pieces := s.pieces[l.attempt]
	pieces[l.index] = data
	if len(pieces) < l.count {
		return nil, false
	}
	for i := range len(pieces) {
		whole = append(whole, pieces[i]...)
	}
	return whole, true
}
