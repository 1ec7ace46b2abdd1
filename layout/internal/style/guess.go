package style

import (
	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/langguess"
)

// GuessForBlock returns the style of a block whose language is not given, in the language and the direction of its
// text. With keepsDirection, the blocks within it do not choose a direction for themselves.
func (s *Sheet) GuessForBlock(c *Computed, text *langguess.Sample, keepsDirection bool) *Computed {
	p := c.Properties
	if !p.IsDirectionGiven && !p.isDirectionKept && !p.Vertical {
		// A name or a term in Latin letters is no reason to leave the side that the text around it is on.
		const longestTerm = 30
		if p.RightToLeft {
			p.RightToLeft = text.HasRightToLeft() || text.Letters() <= longestTerm
		} else {
			p.RightToLeft = text.HasRightToLeft() && text.IsRightToLeft()
		}
		p.isDirectionKept = keepsDirection
	}
	switch tag := text.Language(); {
	case tag == "":
	case fonts.RegionOf(tag) != 0:
		_, evidence := text.EastAsian()
		return s.GuessEastAsian(s.variant(c, p), tag, evidence)
	case !haveSameScript(tag, p.Lang):
		// Among the languages of one script, the whole document is better evidence than a block.
		p.Lang = tag
	}
	return s.variant(c, p)
}

// GuessEastAsian returns a style in the language that some characters speak for, if they are enough.
func (s *Sheet) GuessEastAsian(c *Computed, tag string, evidence int) *Computed {
	// Each of these languages quotes the odd character of another.
	const fewestToLeave = 3
	if tag == "" || fonts.RegionOf(c.Lang) != 0 && evidence < fewestToLeave {
		return c
	}
	p := c.Properties
	p.Lang = tag
	return s.variant(c, p)
}

func haveSameScript(tag, other string) bool {
	script, _ := scriptOf(tag)
	otherScript, _ := scriptOf(other)
	return script == otherScript
}

// variant returns the style with some properties, which differ from those of c only in ways that cannot be wrong.
func (s *Sheet) variant(c *Computed, p Properties) *Computed {
	if p == c.Properties {
		return c
	}
	changed, _ := s.intern(p, diag.Pos{})
	return changed
}
