package inline

import (
	"sync"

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
	words   wordcache.Cache[word]
	benches sync.Pool
}

// Shop makes the paragraphs of one document.
type Shop struct {
	*Caches
	job Job
}

// For returns the shop of a document.
func (c *Caches) For(job Job) *Shop { return &Shop{Caches: c, job: job} }

// bench is the scratch memory of one goroutine.
type bench struct {
	segmenter segmenter.Segmenter
	bidi      bidilevel.Resolver
	breaker   linebreak.Breaker
	pieces    []piece
	breaks    []linebreak.Break
	places    []place
	measures  []Pt
	items     []item
	runes     []rune
	borrowed
}

func (s *Shop) take() *bench {
	if b, ok := s.benches.Get().(*bench); ok {
		return b
	}
	return &bench{}
}

// release lets go of a bench that a huge paragraph has used, which would otherwise stay for as long as the process is busy.
func (s *Shop) release(b *bench) {
	const largestKept = 1 << 16
	if max(cap(b.pieces), cap(b.breaks), cap(b.runes)) <= largestKept {
		s.benches.Put(b)
	}
}

// word returns text as a shaper sets it, and whether it had to be shaped. The error is for a damaged font.
func (s *Shop) word(shaper *fonts.Shaper, text string) (w *word, isNew bool, err error) {
	if w := s.words.Get(shaper.Seed(), text); w != nil {
		return w, false, nil
	}
	e := wordcache.NewEntry[word](shaper.Seed(), text)
	if err := e.Value.shape(shaper, e.Text); err != nil {
		return nil, false, err
	}
	s.words.Put(e)
	return &e.Value, true, nil
}

// segments calls yield with the end of each stretch of text between the break opportunities of UAX #14.
func (b *bench) segments(text string, yield func(end int)) {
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
func (b *bench) breaksBetween(before, after rune) bool {
	b.segmenter.Init([]rune{before, after})
	lines := b.segmenter.LineIterator()
	return lines.Next() && len(lines.Line().Text) == 1
}

// Stock shapes the words of a text, and hyphenates those of one that is likely to need it. Faults are left for later.
func (s *Shop) Stock(base *style.Computed, text string) {
	// Nothing counts this work, so a huge text waits for layout, which may refuse it.
	const longestText = 32 << 10
	if len(text) > longestText {
		return
	}
	b := s.take()
	defer s.release(b)
	b.span[0] = Span{Kind: Text, Style: base, Text: text, Node: &content.Text{}}
	b.paragraph = Paragraph{Style: base, shop: s, spans: b.span[:]}
	const longestLine = 100
	for _, pc := range b.paragraph.divide(b) {
		if pc.kind == wordPiece && len(text) > longestLine && !pc.word.first.class.isWide() {
			pc.word.cutsIn(base, b)
		}
	}
}
