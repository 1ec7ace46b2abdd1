package cascade

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// settleWriting finds out whether the lines in an element are vertical, and whether its own box is turned with them.
// That is so within vertical lines, and for the root, which turns the pages.
func (c *Cascade) settleWriting(candidates []Candidate, style *Computed) (isTurned bool) {
	if c.IsOverLayout {
		return false // The layout decides.
	}
	isTurned = style.isVertical
	for _, d := range candidates {
		if !strings.HasSuffix(d.Name, "writing-mode") {
			continue
		}
		if r, _ := c.readingOf(d, style.variables); r.settings != nil {
			if s := r.settings[0]; s.keyword == "" || s.keyword == "initial" {
				style.isVertical = s.keyword == "" && !s.value[0].Is("horizontal-tb")
			}
			break
		}
	}
	return isTurned || style.parent == nil && style.isVertical
}

// turned returns the setting for a box among vertical lines. Layout sets those level and then turns them clockwise,
// so what CSS calls the right is its top. Logical properties turn with the lines, and need no change.
func (s setting) turned() setting {
	if s.isLogical {
		return s
	}
	words := strings.Split(s.property.CSSName(), "-")
	sides := []string{"top", "right", "bottom", "left"}
	for i, word := range words {
		isSize := len(words) == 1 || words[0] == "min" || words[0] == "max"
		switch side := slices.Index(sides, word); {
		case side >= 0:
			words[i] = sides[(side+len(sides)-1)%len(sides)]
		case word == "width" && isSize:
			words[i] = "height"
		case word == "height" && isSize:
			words[i] = "width"
		}
	}
	// A corner's name has its level side first.
	if len(words) == 4 && words[3] == "radius" {
		words[1], words[2] = words[2], words[1]
	}
	if p := findCSS(strings.Join(words, "-")); p != nil {
		s.property = p
		s.mirrored = p
	}
	return s
}

// setStance also takes the words of CSS's text-orientation and text-combine-upright.
func setStance(s *content.Style, v *Value) {
	if !v.IsCSS() {
		s.Stance = content.Set(Choice[content.Stance](v, "auto", "upright", "sideways", "together"))
		return
	}
	Choice[int](v, "mixed", "none", "upright", "sideways", "sideways-right", "all", "horizontal")
	switch {
	case v.isKeyword("upright"):
		s.Stance = content.Set(content.Standing)
	case v.isKeyword("sideways", "sideways-right"):
		s.Stance = content.Set(content.Sideways)
	case v.isKeyword("all", "horizontal"):
		s.Stance = content.Set(content.Together)
	default:
		s.Stance = content.Set(content.Usual)
	}
}

// setEmphasis also takes the filled marks of CSS's text-emphasis.
func setEmphasis(s *content.Style, v *Value) {
	if v.IsCSS() {
		text := strings.TrimSpace(strings.Replace(css.Lower(v.Text()), "filled", "", 1))
		if text == "" {
			text = "auto"
		}
		part := v.withText(text)
		defer v.adoptAll(part)
		v = part
	}
	s.Emphasis = content.Set(Choice[content.Emphasis](v, "none", "auto", "dot", "sesame", "circle"))
}

// Level returns the style for what inherits from it, but does not turn with vertical lines, as a page does not.
func (c *Computed) Level() *Computed {
	if !c.isVertical {
		return c
	}
	level := *c
	level.isShared = false
	level.isVertical = false
	return &level
}
