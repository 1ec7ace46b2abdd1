// Package style works out inheritance: it turns a chain of content.Style into the values that
// hold at one place, with the font chosen. It knows nothing of lines or pages.
package style

import (
	"errors"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/hyphen"
)

// Properties is content.Style with nothing left unset.
type Properties struct {
	Family, Features, Lang string
	MathFamily             string
	Variants               [content.VariantCount]string
	Faces                  *fonts.Declared
	Stretch                int
	Size                   display.Pt
	Weight                 int
	Italic                 bool
	LetterSpacing          content.Length
	Color                  display.Color
	Highlight              content.Opt[display.Color]
	Underline, Strike      bool
	Overlap, Invisible     bool
	// Lift is the sum of Style.Raise, and Raise adds that of sub- and superscripts.
	Lift, Raise display.Pt
	Scripted    bool
	Hyphenate   bool
	Hyphenation string
	// Vertical comes from the page, or from a box that turns its content.
	Vertical, RightToLeft bool
	// A language or a direction that is not given may be guessed from the text. Giving a language gives its direction.
	IsLangGiven, IsDirectionGiven bool
	// isDirectionKept says that an enclosing block has guessed the direction for all that is in it.
	isDirectionKept                        bool
	Stance                                 content.Stance
	Emphasis                               content.Emphasis
	LooseBreaks, Protrude, HangPunctuation bool
	Expand                                 float32
	WhiteSpace                             content.WhiteSpace
	TabSize                                int
	// Spread is the leading as a multiple of the size.
	Spread           display.Pt
	Align, AlignLast content.Align
	Indent, Hang     content.Length
	WrapMark         bool
	IsUnnumbered     bool
	IndentFirst      bool
	Orphans, Widows  int
	CSSModel         bool

	// These are what was given. Spread, Align and AlignLast follow from them.
	leadingKind    leadingKind
	fixedLeading   display.Pt
	givenAlign     content.Align
	givenAlignLast content.Opt[content.Align]

	// IsUnwrapped is true of content.NoWrap and of content.Unwrapped, whose WhiteSpace is content.Preserve.
	IsUnwrapped                                    bool
	AlignsBlocks, IgnoresSoftHyphens, MarkerInside bool
	Quirks                                         content.Quirks
	WordBreak                                      content.WordBreak
	longWords                                      content.LongWords
	Wrapping                                       content.Wrapping
	Case                                           content.Case
	WordSpacing                                    content.Length
	// Rule is the innermost, or nil.
	Rule            *Rule
	UnderlineOffset content.Opt[content.Length]
	Shadows         *content.TextShadows

	CollapsesBorders, HidesEmptyCells, CaptionBelow bool
	BorderSpacing                                   display.Point
}

// Computed is the style at one place. It is immutable. Within a Sheet, equal styles are the same pointer.
type Computed struct {
	Properties
	Font     *fonts.Font
	Shaper   *fonts.Shaper
	Patterns hyphen.Patterns
	// Tracking is LetterSpacing in points, and WordGap is WordSpacing.
	Tracking, WordGap display.Pt
	// Exceptions has the words of Hyphenation in lower case, and the offsets in letters at which each may break.
	Exceptions map[string][]int
	// IsWestern says that the language is written in Latin letters, and that the text runs from left to right.
	IsWestern bool
	// LanguageWarning is a warning about the language. With WarnsOnlyOfLongText, a few words are not worth it.
	LanguageWarning     string
	WarnsOnlyOfLongText bool

	shaping        fonts.Shaping
	leading, above display.Pt
}

// ShaperFor returns a shaper like the style's own, which sets text from left to right in the style's stance.
func (c *Computed) ShaperFor(direction fonts.Direction, stance fonts.Stance) *fonts.Shaper {
	shaping := c.shaping
	shaping.Direction = direction
	shaping.Stance = stance
	shaper, _ := c.Font.Shaper(shaping) // Only features can be wrong, and those have been read before.
	return shaper
}

// Physical returns the side of the page that an alignment means.
func (c *Computed) Physical(align content.Align) content.Align {
	if c.RightToLeft {
		return align.Mirrored()
	}
	return align
}

// The em square is taken to reach this far above the baseline. Using no font's own metrics keeps
// baselines evenly spaced whatever fonts a line mixes.
const emAscent = 0.78

// usualSpread is the default leading, as a multiple of the size.
const usualSpread = 1.2

// Leading is the distance between baselines.
func (c *Computed) Leading() display.Pt { return c.leading }

// Above is the part of the leading that lies above the baseline.
func (c *Computed) Above() display.Pt { return c.above }

// Below is the rest of the leading.
func (c *Computed) Below() display.Pt { return c.Leading() - c.Above() }

// EmSquare returns how far the style's em square reaches above and below the baseline of its line.
func (c *Computed) EmSquare() (above, below display.Pt) {
	above = emAscent * c.Size
	if c.Vertical {
		above = c.Scale(fonts.Centre + 0.5)
	}
	return above + c.Raise, c.Size - above - c.Raise
}

// Scale turns a length of the font into points.
func (c *Computed) Scale(length fonts.Em) display.Pt { return display.Pt(length) * c.Size }

// Sheet computes the styles of one document. It serves one goroutine.
type Sheet struct {
	cache   *Cache
	shared  *table
	derived map[derivation]*Computed
	// used has the styles of this document, whichever document they were computed for.
	used  map[*Computed]bool
	rules map[Rule]*Rule
}

type derivation struct {
	parent *Computed
	style  *content.Style
}

// Derive applies own, which may be nil, to a parent, which is nil at the root. An error points at pos.
func (s *Sheet) Derive(parent *Computed, own *content.Style, pos diag.Pos) (*Computed, error) {
	if own == nil && parent != nil {
		return parent, nil
	}
	if known := s.derived[derivation{parent, own}]; known != nil {
		return known, nil
	}
	p := Properties{
		Family: "serif", MathFamily: "math", Lang: "en", Size: 10, Weight: 400,
		TabSize: 8, Spread: usualSpread, Orphans: 2, Widows: 2,
	}
	if parent != nil {
		p = parent.Properties
	}
	if own != nil {
		p.apply(own)
	}
	computed, err := s.intern(p, pos)
	if err != nil {
		return nil, err
	}
	if own != nil {
		computed = s.withRule(computed, own.Rule)
	}
	s.derived[derivation{parent, own}] = computed
	return computed, nil
}

// Turn returns a style for vertical lines, or for horizontal ones.
func (s *Sheet) Turn(c *Computed, vertical bool) *Computed {
	if c.Vertical == vertical {
		return c
	}
	p := c.Properties
	p.Vertical = vertical
	return s.variant(c, p)
}

func (s *Sheet) intern(p Properties, pos diag.Pos) (*Computed, error) {
	computed, err := s.cache.find(s.shared, &p)
	if d, ok := errors.AsType[*diag.Diagnostic](err); ok && !d.Pos.IsValid() {
		located := *d
		located.Pos = pos
		return nil, &located
	}
	if err != nil {
		return nil, err
	}
	s.used[computed] = true
	return computed, nil
}

// maxSize is the largest page that PDF readers accept.
const maxSize = 14400

func compute(library *fonts.Library, p Properties) (*Computed, error) {
	if !(p.Size > 0 && p.Size <= maxSize) {
		return nil, diag.Errorf(diag.Pos{}, "the font size comes to %.4gpt; it must be above 0 and at most %dpt",
			p.Size, maxSize)
	}
	if !(p.Spread > 0) && !p.CSSModel {
		return nil, diag.Errorf(diag.Pos{}, "the leading must be above 0")
	}
	font, err := library.Select(fonts.Query{
		Family: p.Family, Weight: fonts.Weight(p.Weight), Italic: p.Italic, Stretch: p.Stretch, Declared: p.Faces,
	})
	if err != nil {
		return nil, err
	}
	c := &Computed{Properties: p, Font: font, Tracking: p.LetterSpacing.Resolve(p.Size, p.Size)}
	c.WordGap = p.WordSpacing.Resolve(p.Size, p.Size)
	c.findStrut()
	c.readLanguage()
	features := p.Features
	if variants := strings.Join(p.Variants[:], ""); variants != "" {
		features = variants + " " + features
	}
	if c.Tracking > p.Size/50 || p.CSSModel && c.Tracking != 0 {
		// A ligature would stay closed up among spaced letters.
		features = "-liga, -clig, " + features
	}
	c.shaping = fonts.Shaping{Language: p.Lang, Features: features, Direction: fonts.LeftToRight}
	if p.Vertical {
		c.shaping.Stance = [...]fonts.Stance{fonts.Mixed, fonts.Upright, fonts.Sideways, fonts.Together}[p.Stance]
	}
	c.Shaper, err = font.Shaper(c.shaping)
	return c, err
}

func (p *Properties) apply(own *content.Style) {
	p.CSSModel = own.CSSModel.Or(p.CSSModel)
	p.Family = own.Font.Or(p.Family)
	if own.Faces != nil {
		p.Faces = own.Faces
	}
	p.Stretch = own.Stretch.Or(p.Stretch)
	p.MathFamily = own.MathFont.Or(p.MathFamily)
	p.Features = own.Features.Or(p.Features)
	for i, variant := range own.Variants {
		p.Variants[i] = variant.Or(p.Variants[i])
	}
	p.applyLanguage(own)
	p.Hyphenation = own.Hyphenation.Or(p.Hyphenation)
	p.Stance = own.Stance.Or(p.Stance)
	p.Emphasis = own.Emphasis.Or(p.Emphasis)
	p.LooseBreaks = own.LooseBreaks.Or(p.LooseBreaks)
	p.Protrude = own.Protrude.Or(p.Protrude)
	p.HangPunctuation = own.HangPunctuation.Or(p.HangPunctuation)
	p.Expand = own.Expand.Or(p.Expand)
	p.Weight = own.Weight.Or(p.Weight)
	p.LetterSpacing = own.LetterSpacing.Or(p.LetterSpacing)
	p.Color = own.Color.Or(p.Color)
	p.Underline = own.Underline.Or(p.Underline)
	p.Strike = own.Strike.Or(p.Strike)
	p.Invisible = own.Invisible.Or(p.Invisible)
	p.Overlap = own.Overlap.Or(p.Overlap)
	p.Hyphenate = own.Hyphenate.Or(p.Hyphenate)
	p.TabSize = min(max(own.TabSize.Or(p.TabSize), 1), 64)
	p.applyAlignment(own)
	p.Indent = own.Indent.Or(p.Indent)
	p.IndentFirst = own.IndentFirst.Or(p.IndentFirst)
	p.Hang = own.Hang.Or(p.Hang)
	p.WrapMark = own.WrapMark.Or(p.WrapMark)
	p.IsUnnumbered = own.IsUnnumbered.Or(p.IsUnnumbered)
	p.Orphans = own.Orphans.Or(p.Orphans)
	p.Widows = own.Widows.Or(p.Widows)
	if own.Highlight.IsSet {
		p.Highlight = own.Highlight
	}
	if own.Slant.IsSet {
		p.Italic = own.Slant.Value == content.Italic || own.Slant.Value == content.Contrasting && !p.Italic
	}
	if own.Size.IsSet {
		p.Size = own.Size.Value.Resolve(p.Size, p.Size)
	}
	if p.CSSModel {
		p.Size = max(p.Size, noSize)
	}
	p.applyLeading(own)
	p.applyText(own)
	lift := own.Raise.Value.Resolve(p.Size, p.Size)
	p.Lift += lift
	p.Raise += lift
	if script := own.Script.Value; script != content.OnBaseline {
		// Fonts' own figures for scripts vary too wildly to use. These are close to TeX's.
		switch {
		case script == content.Superscript && p.Vertical:
			p.Raise += 0.5 * p.Size
		case script == content.Superscript:
			p.Raise += 0.36 * p.Size
		default:
			p.Raise -= 0.16 * p.Size
		}
		p.Size *= 0.7
		p.Scripted = true
	}
}
