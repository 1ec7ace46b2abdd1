package inline

import (
	"math"
	"sync"
	"sync/atomic"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
)

// A browser shapes a line as a whole, so its spaces kern with the letters beside them, as in "TOTAL AMOUNT". Under the
// CSS model the same must fit here, although words are shaped one by one. Only ASCII is looked at, which is where fonts
// have such pairs.

// spaceKerns is how a shaper's space kerns. It fills itself as it is asked, from any goroutine.
type spaceKerns struct {
	shaper *fonts.Shaper
	// These hold the bits of a float32, inverted so that zero is a kern that is not known yet.
	afterLetter, beforeLetter [utf8.RuneSelf]atomic.Uint32
	// spaces has a *word for each sum of two kerns.
	spaces sync.Map
}

func (c *Caches) spaceKernsOf(shaper *fonts.Shaper) *spaceKerns {
	known, ok := c.kerns.Load(shaper)
	if !ok {
		known, _ = c.kerns.LoadOrStore(shaper, &spaceKerns{shaper: shaper})
	}
	return known.(*spaceKerns)
}

// kern returns what a pair of characters is wider than the two apart.
func (k *spaceKerns) kern(known *atomic.Uint32, first, second byte) float32 {
	if bits := known.Load(); bits != 0 {
		return math.Float32frombits(^bits)
	}
	advance := func(text ...byte) fonts.Em {
		shaped, err := k.shaper.Shape(string(text))
		if err != nil {
			return 0 // A damaged font has been reported with the word.
		}
		return extentOf(shaped).advance
	}
	const roundingError = 1e-4
	kern := float32(advance(first, second) - advance(first) - advance(second))
	if max(kern, -kern) < roundingError {
		kern = 0
	}
	known.Store(^math.Float32bits(kern))
	return kern
}

// kernedSpace returns the pending space as it stands between the last word and the next.
func (t *tokenizer) kernedSpace(next string) *word {
	space := t.pendingSpace.word
	if t.kerns == nil || t.kerns.shaper != space.shaper {
		t.kerns = t.factory.spaceKernsOf(space.shaper)
	}
	var kern float32
	if last := t.last[len(t.last)-1]; last < utf8.RuneSelf && t.sharesShaper(t.tokens[t.lastSolid].span, space) {
		kern += t.kerns.kern(&t.kerns.afterLetter[last], last, ' ')
	}
	if next != "" && next[0] < utf8.RuneSelf && t.sharesShaper(t.span, space) {
		kern += t.kerns.kern(&t.kerns.beforeLetter[next[0]], ' ', next[0])
	}
	if kern == 0 {
		return space
	}
	kerned, ok := t.kerns.spaces.Load(kern)
	if !ok {
		kerned, _ = t.kerns.spaces.LoadOrStore(kern, space.widened(fonts.Em(kern)))
	}
	return kerned.(*word)
}

func (t *tokenizer) sharesShaper(span int32, space *word) bool {
	return t.spans[span].Style.Shaper == space.shaper
}
