package inline

import (
	"strings"
	"sync"

	"github.com/go-text/typesetting/segmenter"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
)

// Shop holds the words and the scratch memory that paragraphs share, across documents and
// goroutines. Its zero value is ready.
type Shop struct{ benches sync.Pool }

// bench is what one goroutine works with. Having its own words saves locking for each of them.
type bench struct {
	lexicons map[*fonts.Shaper]lexicon
	words    int

	segmenter segmenter.Segmenter
	breaker   linebreak.Breaker
	pieces    []piece
	breaks    []linebreak.Break
	places    []place
	measures  []Pt
	items     []item
}

type lexicon map[string]*word

// These bound a bench's memory.
const (
	longestKeptWord = 48
	mostKeptWords   = 1 << 16
)

func (s *Shop) take() *bench {
	if b, ok := s.benches.Get().(*bench); ok {
		return b
	}
	return &bench{lexicons: map[*fonts.Shaper]lexicon{}}
}

func (s *Shop) release(b *bench) {
	if b.words > mostKeptWords {
		clear(b.lexicons)
		b.words = 0
	}
	s.benches.Put(b)
}

func (b *bench) lexicon(shaper *fonts.Shaper) lexicon {
	words := b.lexicons[shaper]
	if words == nil {
		words = lexicon{}
		b.lexicons[shaper] = words
	}
	return words
}

func (b *bench) learn(words lexicon, shaper *fonts.Shaper, text string) (*word, error) {
	w, err := newWord(shaper, text)
	if err == nil && len(text) <= longestKeptWord {
		if w.source != w.Text {
			w.source = strings.Clone(text)
		} else {
			w.source = w.Text // Unlike text, it does not keep the whole document alive.
		}
		words[w.source] = w
		b.words++
	}
	return w, err
}

// segments calls yield with the end of each stretch of text between the break opportunities of UAX #14.
func (b *bench) segments(text string, yield func(end int)) {
	b.segmenter.Init([]rune(text))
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
