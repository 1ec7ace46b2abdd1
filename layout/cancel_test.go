package layout_test

import (
	"context"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

// askedContext counts how often it is asked, and is cancelled from some count on.
type askedContext struct {
	context.Context
	asked, cancelledFrom int64
}

func (c *askedContext) Err() error {
	if atomic.AddInt64(&c.asked, 1) >= c.cancelledFrom {
		return context.Canceled
	}
	return nil
}

// One paragraph is one block and one line of a galley's making, so only the loops within it can ask.
func TestAHugeParagraphCanBeStoppedAnywhere(t *testing.T) {
	const words = 60_000
	for _, word := range []string{"whale ", "w", "鯨"} {
		doc := layouttest.Document(nil, &content.Text{Text: strings.Repeat(word, words)})
		measure := func(ctx context.Context) error {
			_, err := layouttest.Engine().Measure(ctx, nil, doc.Body, 300, doc.Style)
			return err
		}
		whole := &askedContext{Context: context.Background(), cancelledFrom: 1 << 60}
		require.NoError(t, measure(whole))
		assert.Greater(t, whole.asked, int64(words/2000), word)

		for _, share := range []int64{1, 2, 3} {
			ctx := &askedContext{Context: context.Background(), cancelledFrom: whole.asked * share / 4}
			_, _, err := layouttest.Engine().Layout(ctx, doc, layout.Options{})
			require.ErrorIs(t, err, context.Canceled, word)
			assert.Less(t, ctx.asked, ctx.cancelledFrom+5, word)
		}
	}
}
