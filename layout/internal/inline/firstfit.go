package inline

import (
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/internal/linebreak"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// browserSlack is the unit in which browsers measure. What passes its measure by less than that still fits.
const browserSlack = style.Pixel / 64

// chooseUnderCSS sets prose by total fit. A label, an address, a cell or a row of boxes was designed by how a browser
// wraps it, so there each line is filled in turn. So it is wherever a ragged paragraph would otherwise grow.
func (s *Setting) chooseUnderCSS(b *buffers, params *linebreak.Params) []int32 {
	// There are two tokens to a word.
	const mostLinesOfLabel, mostTokensOfLabel = 3, 2 * 40
	filled := b.breaker.FirstFit(b.breaks, b.measures)
	wrapping := s.Style.Wrapping
	isShort := len(filled) <= mostLinesOfLabel || len(s.tokens) <= mostTokensOfLabel && !s.justified
	isBookText := s.justified && s.Style.Hyphenate
	isLabel := isShort && !isBookText || s.objects != nil
	if len(filled) == 1 || wrapping == content.StableWrapping || wrapping == content.UsualWrapping && isLabel {
		return filled
	}
	params.Balance = wrapping == content.BalancedWrapping
	chosen, demerits := b.breaker.Choose(b.breaks, params)
	if len(chosen) > len(filled) && !s.justified {
		return filled
	}
	s.Demerits = demerits
	return chosen
}
