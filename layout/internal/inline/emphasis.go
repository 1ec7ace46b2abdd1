package inline

import (
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// emphasisRoom is how far emphasis marks reach beyond their characters, in ems.
const emphasisRoom = 0.36

func emphasisIsBelow(s *style.Computed) bool {
	return !s.Vertical && s.Shaper.Region()&(fonts.SimplifiedChinese|fonts.TraditionalChinese) != 0
}

// takesEmphasis leaves Western words to their italics, unless a mark was named.
func takesEmphasis(s *style.Computed, tok *token) bool {
	if s.Emphasis == content.NoEmphasis || tok.kind != wordToken {
		return false
	}
	return s.Emphasis != content.UsualEmphasis || tok.word.first.class.isWide()
}

// drawEmphasis marks each character but punctuation. The marks are shapes, so that they stay out of copied text.
func drawEmphasis(list *display.List, s *style.Computed, items []item, baseline Pt) {
	mark := s.Emphasis
	if mark == content.UsualEmphasis {
		mark = content.Dot
		if s.Vertical && s.Shaper.Region() == fonts.Japanese {
			mark = content.Sesame
		}
	}
	reach := s.Size * (1 + emphasisRoom) / 2
	if emphasisIsBelow(s) {
		reach = -reach
	}
	one := emphasisPath(mark)
	all := &display.Shape{Fill: display.Solid(s.Color), EvenOdd: true}
	for _, it := range items {
		if !takesEmphasis(s, it.token) {
			continue
		}
		x := it.x
		for _, run := range it.shaped.Runs {
			for _, g := range run.Glyphs {
				width := s.Scale(g.Advance)
				r, _ := utf8.DecodeRuneInString(it.shaped.Text[g.Cluster:])
				if width > 0 && !unicode.IsPunct(r) && !unicode.IsSpace(r) {
					y := baseline - s.Scale(fonts.Centre) - reach
					place := display.Rect{X: x + width/2, Y: y, Width: s.Size, Height: s.Size}
					all.Path.Append(one.Transformed(place.Matrix()))
				}
				if width > 0 {
					x += width + s.Tracking
				}
			}
		}
	}
	list.AddShape(all)
}

// emphasisPath is in ems about the mark's middle, with the line running to the right.
func emphasisPath(mark content.Emphasis) (p display.Path) {
	disc := func(radius Pt) {
		p.RoundedRect(display.Rect{X: -radius, Y: -radius, Width: 2 * radius, Height: 2 * radius}, radius, radius)
	}
	switch mark {
	case content.Sesame:
		p.MoveTo(display.Point{X: -0.15, Y: 0.11})
		p.CurveTo(display.Point{X: -0.10, Y: 0}, display.Point{X: -0.02, Y: -0.10}, display.Point{X: 0.07, Y: -0.11})
		p.CurveTo(display.Point{X: 0.16, Y: -0.12}, display.Point{X: 0.18, Y: -0.01}, display.Point{X: 0.09, Y: 0.02})
		p.CurveTo(display.Point{X: 0.01, Y: 0.04}, display.Point{X: -0.08, Y: 0.06}, display.Point{X: -0.15, Y: 0.11})
		p.Close()
	case content.Circle:
		disc(0.13)
		disc(0.095)
	default:
		disc(0.09)
	}
	return p
}
