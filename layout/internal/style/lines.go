package style

import (
	"math"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// Pixel is CSS's px. Browsers round the metrics of fonts to it, which adds up over the lines of a page.
const Pixel display.Pt = 0.75

// noSize stands for a font size of zero, which CSS allows, so that nothing has to divide by that.
const noSize display.Pt = 1e-6

// HasNoSize reports whether text in the style takes no room and shows nothing.
func (p *Properties) HasNoSize() bool { return p.Size < 1000*noSize }

// leadingKind says how a leading is inherited under the CSS model.
type leadingKind uint8

const (
	normalLeading leadingKind = iota
	// multipleLeading is Properties.Spread, and fixedLeading is the same in any size.
	multipleLeading
	fixedLeading
)

// Extent is a reach on either side of a baseline.
type Extent struct{ Above, Below display.Pt }

// Cover makes the extent hold another, whose baseline is higher by raise.
func (e *Extent) Cover(other Extent, raise display.Pt) {
	e.Above = max(e.Above, other.Above+raise)
	e.Below = max(e.Below, other.Below-raise)
}

// HasNormalLeading reports whether, under the CSS model, the fonts of a line decide its height.
func (p *Properties) HasNormalLeading() bool { return p.leadingKind == normalLeading }

// applyLeading comes after the size has been applied.
func (p *Properties) applyLeading(own *content.Style) {
	if own.HasNormalLeading {
		p.leadingKind = normalLeading
		p.Spread = usualSpread
		p.fixedLeading = 0
		return
	}
	if !own.Leading.IsSet {
		return
	}
	leading := own.Leading.Value
	p.Spread = leading.Resolve(p.Size, p.Size) / p.Size
	p.leadingKind = multipleLeading
	p.fixedLeading = 0
	if p.CSSModel && (leading.Pt != 0 || leading.Percent != 0) {
		p.leadingKind = fixedLeading
		p.fixedLeading = leading.Resolve(p.Size, p.Size)
	}
}

func wholePixels(length display.Pt) display.Pt {
	return display.Pt(math.Round(float64(length/Pixel))) * Pixel
}

// pixelsWithin forgives the rounding error of a length that is meant to be whole.
func pixelsWithin(length display.Pt) display.Pt {
	return display.Pt(math.Floor(float64(length/Pixel)+1e-4)) * Pixel
}

// ContentArea returns the ascent and descent of a face in this style, which an inline box's background covers.
func (c *Computed) ContentArea(face *fonts.Face) Extent {
	return Extent{wholePixels(c.Scale(face.Metrics.Ascent)), wholePixels(c.Scale(face.Metrics.Descent))}
}

// NormalStrut returns the room that a face in this style asks for in a line.
func (c *Computed) NormalStrut(face *fonts.Face) Extent {
	area := c.ContentArea(face)
	return area.withLeading(area.Above + area.Below + wholePixels(c.Scale(face.Metrics.LineGap)))
}

// withLeading shares what the extent lacks of a leading between its sides. An odd pixel goes below.
func (e Extent) withLeading(leading display.Pt) Extent {
	above := e.Above + pixelsWithin((leading-e.Above-e.Below)/2)
	return Extent{above, leading - above}
}

// findStrut works out the room that a line of the style's text takes.
func (c *Computed) findStrut() {
	c.leading = c.Spread * c.Size
	if !c.CSSModel {
		c.above = ((c.Spread-1)/2 + emAscent) * c.Size
	} else {
		strut := c.NormalStrut(c.Font.Face)
		switch c.leadingKind {
		case fixedLeading:
			strut = c.ContentArea(c.Font.Face).withLeading(c.fixedLeading)
		case multipleLeading:
			strut = c.ContentArea(c.Font.Face).withLeading(c.leading)
		case normalLeading:
		}
		c.above = strut.Above
		c.leading = strut.Above + strut.Below
	}
	if c.Vertical {
		c.above = c.leading/2 + c.Scale(fonts.Centre)
	}
}

// Strut returns Above and Below.
func (c *Computed) Strut() Extent { return Extent{c.Above(), c.Below()} }

// applyAlignment comes after the direction has been applied.
func (p *Properties) applyAlignment(own *content.Style) {
	switch {
	case !own.Align.IsSet:
	case own.Align.Value == content.CenterUnlessAligned:
		if p.givenAlign == content.Left {
			p.givenAlign = content.Center
		}
	default:
		p.givenAlign = own.Align.Value
		// In CSS the two are inherited apart.
		if !p.CSSModel {
			p.givenAlignLast = content.Opt[content.Align]{}
		}
		p.AlignsBlocks = own.AlignsBlocks
	}
	if own.AlignLast.IsSet {
		p.givenAlignLast = own.AlignLast
	}
	if own.HasUsualAlignLast {
		p.givenAlignLast = content.Opt[content.Align]{}
	}
	p.Align = p.logical(p.givenAlign)
	usualLast := p.Align
	if p.Align == content.Justify {
		usualLast = content.Left
	}
	p.AlignLast = p.logical(p.givenAlignLast.Or(usualLast))
}

// logical returns an alignment in which Left is the side where lines start.
func (p *Properties) logical(align content.Align) content.Align {
	switch {
	case align < content.PageLeft:
		return align
	case (align == content.PageLeft) != p.RightToLeft:
		return content.Left
	default:
		return content.Right
	}
}

// applyText applies the properties that CSS has for text.
func (p *Properties) applyText(own *content.Style) {
	if own.WhiteSpace.IsSet {
		p.WhiteSpace = own.WhiteSpace.Value
		p.IsUnwrapped = p.WhiteSpace == content.NoWrap || p.WhiteSpace == content.Unwrapped
		if p.WhiteSpace == content.Unwrapped {
			p.WhiteSpace = content.Preserve
		}
	}
	p.WordBreak = own.WordBreak.Or(p.WordBreak)
	p.longWords = own.LongWords.Or(p.longWords)
	p.Wrapping = own.Wrapping.Or(p.Wrapping)
	p.IgnoresSoftHyphens = own.IgnoresSoftHyphens.Or(p.IgnoresSoftHyphens)
	p.Case = own.Case.Or(p.Case)
	p.WordSpacing = own.WordSpacing.Or(p.WordSpacing)
	p.Shadows = own.Shadows.Or(p.Shadows)
	p.UnderlineOffset = own.UnderlineOffset.Or(p.UnderlineOffset)
	p.Quirks = own.Quirks.Or(p.Quirks)
	p.MarkerInside = own.MarkerInside.Or(p.MarkerInside)

	p.CollapsesBorders = own.CollapsesBorders.Or(p.CollapsesBorders)
	p.HidesEmptyCells = own.HidesEmptyCells.Or(p.HidesEmptyCells)
	p.CaptionBelow = own.CaptionBelow.Or(p.CaptionBelow)
	if spacing := own.BorderSpacing; spacing.IsSet {
		p.BorderSpacing = display.Point{X: spacing.Value.X.Resolve(p.Size, 0), Y: spacing.Value.Y.Resolve(p.Size, 0)}
	}
}

// LongWords returns what becomes of a word that is wider than its line.
func (p *Properties) LongWords() content.LongWords {
	switch {
	case p.CSSModel && p.IsUnwrapped:
		return content.LetOverflow
	case !p.CSSModel:
		return content.Cut
	case p.WordBreak == content.BreakLongWords:
		return content.CutAndShrink
	default:
		return p.longWords
	}
}

// Rule is lines along text, as the node that asked for them draws them through all that it holds.
type Rule struct {
	content.TextRule
	// Owner is the style of that node, without the rule. Its own Rule is the next one outward.
	Owner *Computed
}

// withRule returns a style with one more rule, unless that has no lines.
func (s *Sheet) withRule(c *Computed, rule content.TextRule) *Computed {
	// More lines than this are drawn over each other anyway.
	const mostRules = 8
	if !rule.Under && !rule.Over && !rule.Through {
		return c
	}
	count := 0
	for outer := c.Rule; outer != nil; outer = outer.Owner.Rule {
		count++
	}
	if count >= mostRules {
		return c
	}
	wanted := Rule{rule, c}
	if s.rules[wanted] == nil {
		s.rules[wanted] = &wanted
	}
	p := c.Properties
	p.Rule = s.rules[wanted]
	return s.variant(c, p)
}

// ForTable returns the style of a table, whose cells do not inherit an alignment that is meant for blocks.
func (s *Sheet) ForTable(c *Computed) *Computed {
	if !c.AlignsBlocks {
		return c
	}
	p := c.Properties
	p.applyAlignment(&content.Style{Align: content.Set(content.Left)})
	return s.variant(c, p)
}

// Unruled returns a style without its rules, which do not reach into inline boxes, floats and absolute boxes.
func (s *Sheet) Unruled(c *Computed) *Computed {
	if c.Rule == nil {
		return c
	}
	p := c.Properties
	p.Rule = nil
	return s.variant(c, p)
}
