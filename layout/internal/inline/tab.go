package inline

import (
	"math"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// tabRuler is how far the tokens reach from the last line end, up to those that have been measured.
type tabRuler struct {
	measured int
	width    Pt
}

// tabSpace returns a space that reaches the next tab stop. Counting characters would do only for a font of fixed pitch.
func (t *tokenizer) tabSpace(s *style.Computed) *word {
	ruler := &t.ruler
	for _, tok := range t.tokens[ruler.measured:] {
		if tok.kind == newlineToken {
			ruler.width = 0
		} else if tok.word != nil {
			ruler.width += tok.word.width(t.spans[tok.span].Style)
		}
	}
	ruler.measured = len(t.tokens)

	space := t.space.width(s)
	pitch := Pt(s.TabSize) * space
	if pitch <= 0 {
		return t.space
	}
	// A stop that is less than half a space away is passed over.
	stop := Pt(math.Ceil(float64((ruler.width+space/2)/pitch))) * pitch
	t.shapedBytes += bytesPerWord
	return t.space.widened(fonts.Em((stop - ruler.width - space) / s.Size))
}

// widened returns a space that takes more room, or less.
func (w *word) widened(by fonts.Em) *word {
	other := &word{extent: w.extent, Word: w.Word, shaper: w.shaper, source: w.source}
	other.advance += by
	return other
}
