package inline

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-text/typesetting/segmenter"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/bidilevel"
	"github.com/kitty-typeset/kitty/internal/wordcache"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// Caches holds the words and the scratch memory that paragraphs share, across documents and
// goroutines. Its zero value is ready.
type Caches struct {
	words wordcache.Cache[word]
	idle  sync.Pool
	// kerns has a *spaceKerns for each shaper that the CSS model has used.
	kerns sync.Map
}

// Factory makes the paragraphs of one document.
type Factory struct {
	*Caches
	job Job
	// textBytes is the length of all the text that paragraphs and phrases have been made of.
	textBytes atomic.Int64
}

// For returns the factory of a document.
func (c *Caches) For(job Job) *Factory { return &Factory{Caches: c, job: job} }

// buffers is the scratch memory of one goroutine.
type buffers struct {
	segmenter   segmenter.Segmenter
	bidi        bidilevel.Resolver
	breaker     linebreak.Breaker
	tokens      []token
	breaks      []linebreak.Break
	breakpoints []breakpoint
	measures    []Pt
	items       []item
	runes       []rune
	offsets     []int
	// filter is nil except within EndInWholeWord.
	filter *breakFilter
	// measure is that of the last setting, for the next to share.
	measure  *Measure
	chunks   chunkBatch
	shapes   shapeCache
	finished Factory
	recalled recalled
	borrowed
}

func (f *Factory) takeBuffers() *buffers {
	if b, ok := f.idle.Get().(*buffers); ok {
		return b
	}
	return &buffers{}
}

// releaseBuffers lets go of any that a huge paragraph has used, which would otherwise stay for as long as the process
// is busy.
func (f *Factory) releaseBuffers(b *buffers) {
	const largestKept = 1 << 16
	if max(cap(b.tokens), cap(b.breaks), cap(b.runes)) <= largestKept {
		f.idle.Put(b)
	}
}

// word returns text as a shaper sets it, and whether it had to be shaped. The error is for a damaged font.
func (f *Factory) word(shaper *fonts.Shaper, text string) (w *word, isNew bool, err error) {
	if w := f.words.Get(shaper.Seed(), text); w != nil {
		return w, false, nil
	}
	e := wordcache.NewEntry[word](shaper.Seed(), text)
	if err := e.Value.shape(shaper, e.Text); err != nil {
		return nil, false, err
	}
	f.words.Put(e)
	return &e.Value, true, nil
}

// segments calls yield with the end of each stretch of text between the break opportunities of UAX #14.
func (b *buffers) segments(text string, yield func(end int)) {
	b.runes = b.runes[:0]
	for _, r := range text {
		b.runes = append(b.runes, r)
	}
	b.segmenter.Init(b.runes)
	for lines := b.segmenter.LineIterator(); lines.Next(); {
		line := lines.Line()
		yield(line.OffsetInBytes + line.LengthInBytes)
	}
}

// breaksBetween reports whether UAX #14 lets a line break between two characters.
func (b *buffers) breaksBetween(before, after rune) bool {
	b.segmenter.Init([]rune{before, after})
	lines := b.segmenter.LineIterator()
	return lines.Next() && len(lines.Line().Text) == 1
}

// Prefetch shapes the words of a text. Faults are left for later.
func (f *Factory) Prefetch(base *style.Computed, text string) {
	// Nothing counts this work, so a huge text waits for layout, which may refuse it.
	const longestText = 32 << 10
	if len(text) > longestText {
		return
	}
	b := f.takeBuffers()
	defer f.releaseBuffers(b)
	// Only the words that the cache lacks are worth tokenizing.
	var unknown strings.Builder
	batch := &b.chunks
	for start := 0; start < len(text); {
		start = batch.fill(text, start)
		f.words.GetAll(base.Shaper.Seed(), batch.texts[:batch.count], batch.words[:])
		for i, chunk := range batch.texts[:batch.count] {
			if batch.words[i] == nil {
				unknown.WriteString(chunk)
				unknown.WriteByte(' ')
			}
		}
	}
	b.text = content.Text{}
	b.span[0] = Span{Kind: Text, Style: base, Text: unknown.String(), Node: &b.text}
	b.paragraph = Paragraph{Style: base, factory: f, spans: b.span[:]}
	b.paragraph.tokenize(b)
}
