// Package gutter makes what stands beside the lines of a listing. It is all shapes and no text, since viewers copy
// text even when it is marked as an artifact. It knows nothing of code or of scripts.
package gutter

import (
	"strconv"
	"sync"

	"github.com/go-fonts/liberation/liberationmonoregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// The drawings are made for text of this size, and are scaled with it.
const (
	em          = 10
	digitSize   = 8
	digitWidth  = 0.6 * digitSize
	digitHeight = 0.7 * digitSize
)

// digits are the outlines of the bundled monospace font, which cannot be damaged.
var digits = sync.OnceValue(func() (paths [10]display.Path) {
	const magnified = 1000
	font, _ := sfnt.Parse(liberationmonoregular.TTF)
	for digit := range paths {
		glyph, _ := font.GlyphIndex(nil, '0'+rune(digit))
		segments, _ := font.LoadGlyph(nil, glyph, fixed.I(magnified), nil)
		for _, segment := range segments {
			var points [2]display.Point
			for i := range points {
				const scale = digitSize / 64.0 / magnified
				x := display.Pt(segment.Args[i].X) * scale
				y := display.Pt(segment.Args[i].Y) * scale
				points[i] = display.Point{X: x, Y: y + digitHeight}
			}
			path := &paths[digit]
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				path.MoveTo(points[0])
			case sfnt.SegmentOpLineTo:
				path.LineTo(points[0])
			default: // A quadratic curve is the cubic one whose controls lie two thirds of the way to its own.
				from := path.Points[len(path.Points)-1]
				control := points[0]
				to := points[1]
				path.CurveTo(twoThirds(from, control), twoThirds(to, control), to)
			}
		}
	}
	return paths
})

func twoThirds(from, to display.Point) display.Point {
	return display.Point{X: (from.X + 2*to.X) / 3, Y: (from.Y + 2*to.Y) / 3}
}

// NumberWidth returns the room that a line number takes.
func NumberWidth(number int) content.Length {
	return content.Em(float64(len(strconv.Itoa(number))) * digitWidth / em)
}

// Numbers makes line numbers of one colour, which share their digits.
type Numbers struct {
	Color display.Color
	// places has, from the left, each digit that has been needed there.
	places [][10]content.Mark
	shapes [10][]content.Mark
}

// Of returns a line number.
func (n *Numbers) Of(number int, pos diag.Pos) content.Node {
	text := strconv.Itoa(number)
	drawing := &content.Drawing{Height: digitHeight, Marks: make([]content.Mark, len(text))}
	for i, digit := range text {
		if i == len(n.places) {
			n.places = append(n.places, [10]content.Mark{})
		}
		mark := &n.places[i][digit-'0']
		shape := &n.shapes[digit-'0']
		if *shape == nil {
			outline := display.Shape{Path: digits()[digit-'0'], Fill: display.Solid(n.Color)}
			*shape = []content.Mark{&content.Shape{Shape: outline}}
		}
		if *mark == nil {
			shifted := display.Group{Transform: display.Translate(drawing.Width, 0), Reused: true}
			*mark = &content.Layer{Group: shifted, Marks: *shape}
		}
		drawing.Marks[i] = *mark
		drawing.Width += digitWidth
	}
	meta := content.Meta{Pos: pos, Role: display.RoleArtifact}
	return &content.Image{Meta: meta, Source: drawing, Width: NumberWidth(number)}
}
