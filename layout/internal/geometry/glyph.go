package geometry

import (
	"math"
	"strings"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
)

// glyph is one that is seen on the page.
type glyph struct {
	face *fonts.Face
	id   fonts.GlyphID
	// toPage leads from the glyph's own ems, with y growing downward.
	toPage display.Matrix
	within *groupEffect
	// bounds is found from the glyph's advance, and is generous. Reading its outline would take far longer.
	bounds extent
	// text is the characters that it begins, after a space if a word starts here.
	text string
}

// graze, in ems of the smaller text, is how far two glyphs may reach into each other's rectangles. A descender and an
// ascender do that much in tight headlines, and the ink seldom fills the corners where they meet.
const allowedOverlap = 0.15

// withGlyphs returns a passage with its glyphs.
func (c *checker) withGlyphs(index int) *passage {
	p := &c.passages[index]
	if !p.isRead {
		c.readGlyphs(p)
	}
	return p
}

func (c *checker) readGlyphs(p *passage) {
	p.isRead = true
	list := &c.passageList
	list.Reset()
	list.Detail = display.OwnGlyphs
	list.Complete(func() { p.Text.Draw(list, p.At.X, p.At.Y) })

	p.glyphs = make([]glyph, 0, len(list.Glyphs))
	groups := groupWalker{list: list, current: p.within}
	startsWord := false
	for i, op := range list.Ops {
		if op.Kind == display.OpRun {
			startsWord = p.addRun(list, &list.Runs[op.Index], groups.advanceTo(i), startsWord)
		}
	}
	clear(list.Tags)
}

// addRun is told, and reports, whether a space comes before the next glyph.
func (p *passage) addRun(list *display.List, run *display.Run, within *groupEffect, startsWord bool) bool {
	text := string(list.TextOf(run))
	pose := runMatrix(run)
	for _, placed := range list.GlyphsOf(run) {
		g := glyph{face: run.Face, id: fonts.GlyphID(placed.ID), within: within, text: text[:placed.TextLen]}
		text = text[placed.TextLen:]
		if g.text != "" && strings.TrimSpace(g.text) == "" {
			startsWord = true
			continue
		}
		inGroup := pose.Then(display.Translate(run.Origin.X+Pt(placed.X), run.Origin.Y+Pt(placed.Y)))
		g.toPage = inGroup.Then(within.toPage)
		if !g.findBounds() {
			continue
		}
		if startsWord {
			g.text = " " + g.text
			startsWord = false
		}
		p.include(g)
	}
	return startsWord
}

func (p *passage) include(g glyph) {
	if len(p.glyphs) == 0 {
		p.inked = g.bounds
	}
	p.inked.left = min(p.inked.left, g.bounds.left)
	p.inked.right = max(p.inked.right, g.bounds.right)
	p.inked.top = min(p.inked.top, g.bounds.top)
	p.inked.bottom = max(p.inked.bottom, g.bounds.bottom)
	p.glyphs = append(p.glyphs, g)
}

// runMatrix returns how the glyphs of a run are sized and turned about their origins.
func runMatrix(run *display.Run) display.Matrix {
	size := float64(run.Size)
	width := size * float64(1+run.Widening)
	if run.Upright {
		return display.Matrix{0, -width, size, 0, 0, 0}
	}
	return display.Scale(width, size)
}

// square returns the room that the glyph is given, in its own ems.
func (g *glyph) square() display.Rect {
	const ascent, descent = 0.9, 0.25
	return display.Rect{Y: -ascent, Width: Pt(g.face.Advance(g.id)), Height: ascent + descent}
}

// findBounds reports whether the glyph is seen. One that is mostly outside its clip is not, and a mark that
// takes no room is judged by the letter that bears it.
func (g *glyph) findBounds() bool {
	square := g.square()
	corners := quadOf(square, g.toPage)
	g.bounds = corners.bounds()
	if g.within.isHidden || square.Width == 0 {
		return false
	}
	return !g.within.isClipped || g.within.clip.holds(g.bounds.centre())
}

// ink returns the rectangle that the glyph's outline fills, or false if it is blank.
func (g *glyph) ink() (quad, bool) {
	ink, err := g.face.Ink(g.id)
	if err != nil {
		// A glyph without a readable outline is taken to fill its square. A damaged font is reported by the output.
		return quadOf(g.square(), g.toPage), true
	}
	width, height := Pt(ink.Right-ink.Left), Pt(ink.Top-ink.Bottom)
	r := display.Rect{X: Pt(ink.Left), Y: Pt(-ink.Top), Width: width, Height: height}
	return quadOf(r, g.toPage), r.Width > 0 && r.Height > 0
}

func (g *glyph) leaves(paper display.Rect) bool {
	if !g.bounds.leaves(paper) || g.within.isClipped && !g.within.clip.leaves(paper) {
		return false
	}
	ink, isInked := g.ink()
	bounds := ink.bounds()
	return isInked && bounds.leaves(paper)
}

func (g *glyph) collidesWith(other *glyph) bool {
	if !g.bounds.meets(&other.bounds) {
		return false
	}
	ours, isInked := g.ink()
	theirs, isOtherInked := other.ink()
	if !isInked || !isOtherInked {
		return false
	}
	allowed := allowedOverlap * Pt(min(g.toPage.Magnification(), other.toPage.Magnification()))
	return !ours.hasSideClearOf(&theirs, allowed) && !theirs.hasSideClearOf(&ours, allowed)
}

// quad is the corners of a rectangle that may have been turned or sheared, in order round it.
type quad [4]display.Point

func quadOf(r display.Rect, m display.Matrix) quad {
	right, bottom := r.X+r.Width, r.Y+r.Height
	return quad{
		m.Apply(display.Point{X: r.X, Y: r.Y}), m.Apply(display.Point{X: right, Y: r.Y}),
		m.Apply(display.Point{X: right, Y: bottom}), m.Apply(display.Point{X: r.X, Y: bottom}),
	}
}

func (q *quad) bounds() extent {
	return extent{
		left: min(q[0].X, q[1].X, q[2].X, q[3].X), right: max(q[0].X, q[1].X, q[2].X, q[3].X),
		top: min(q[0].Y, q[1].Y, q[2].Y, q[3].Y), bottom: max(q[0].Y, q[1].Y, q[2].Y, q[3].Y),
	}
}

// hasSideClearOf reports whether another quad reaches no more than allowed past one of this one's sides.
// Two convex shapes are apart just when a side of one of them separates them.
func (q *quad) hasSideClearOf(other *quad, allowed Pt) bool {
	for side := range 2 {
		across := display.Point{X: q[side+1].Y - q[side].Y, Y: q[side].X - q[side+1].X}
		length := Pt(math.Hypot(float64(across.X), float64(across.Y)))
		across.X /= length
		across.Y /= length
		ourStart, ourEnd := q.along(across)
		theirStart, theirEnd := other.along(across)
		// A stroke that is thinner than the allowance collides once half of it is covered.
		thinner := min(ourEnd-ourStart, theirEnd-theirStart)
		if min(ourEnd, theirEnd)-max(ourStart, theirStart) <= min(allowed, thinner/2) {
			return true
		}
	}
	return false
}

// along returns the range that the quad covers in a direction.
func (q *quad) along(direction display.Point) (start, end Pt) {
	start = Pt(math.Inf(1))
	end = Pt(math.Inf(-1))
	for _, corner := range q {
		distance := corner.X*direction.X + corner.Y*direction.Y
		start = min(start, distance)
		end = max(end, distance)
	}
	return start, end
}
