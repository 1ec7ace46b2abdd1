package compose

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/decor"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// image returns an image as it stands in a line, with the text of its drawing typeset.
func (fm *flowMaker) image(s *style.Computed, n *content.Image) inline.Image {
	object := inline.Image{Node: n, Em: s.Size, Depth: fm.block.style.Below(), Bleeds: fm.in.page != nil || fm.in.fixed}
	switch source := n.Source.(type) {
	case *content.Drawing:
		compose := func(s *style.Computed, children []content.Node) *galley.Flow {
			return fm.Composer.Flow(s, children)
		}
		object.Art = fm.newDrawing(s, n, source, compose)
	case *content.Sketch:
		object.Art = &sketch{composer: fm.Composer, style: s, node: n, source: source}
	}
	return object
}

// drawing is a content.Drawing with its insets, which are the typeset text within it.
type drawing struct {
	*content.Drawing
	pos diag.Pos
	// isStyled says that CSS places it.
	isStyled bool
	// waiting are the insets that are composed but not yet set.
	waiting []composedInset
	insets  map[*content.Inset]placedInset
	events  []frame.Event
	// dangling are the links that lead nowhere.
	dangling map[*content.Link]bool
}

type composedInset struct {
	*content.Inset
	text *galley.Flow
}

type placedInset struct {
	at    display.Point
	frame *frame.Frame
}

func (c *Composer) newDrawing(
	s *style.Computed, n *content.Image, source *content.Drawing,
	compose func(*style.Computed, []content.Node) *galley.Flow,
) *drawing {
	a := &drawing{Drawing: source, pos: n.Pos, isStyled: s.CSSModel, dangling: map[*content.Link]bool{}}
	var styles [content.Justify + 1]*style.Computed
	var visit func([]content.Mark)
	visit = func(marks []content.Mark) {
		for _, mark := range marks {
			switch m := mark.(type) {
			case *content.Layer:
				visit(m.Marks)
			case *content.Hotspot:
				if m.Link.URL == "" && !c.exists(m.Link.To, m.Link) {
					a.dangling[m.Link] = true
				}
			case *content.Inset:
				if styles[m.Align] == nil {
					none := content.Set(content.Length{})
					styles[m.Align] = c.Style(s, &content.Style{
						Align: content.Set(m.Align), Indent: none, Hang: none, Hyphenate: content.Set(false),
					}, n.Pos)
				}
				a.waiting = append(a.waiting, composedInset{m, compose(styles[m.Align], []content.Node{m.Content})})
			}
		}
	}
	visit(source.Marks)
	return a
}

// set lays an inset out, and aligns it on its point.
func (a *drawing) set(inset *content.Inset, text *galley.Flow) {
	width := inset.Width
	if width == 0 {
		width = text.Widths().Max + frame.Slack
	}
	whole := text.Whole(frame.Room{Width: width, Full: frame.Unlimited})
	at := inset.At
	switch inset.Align {
	case content.Center:
		at.X -= width / 2
	case content.Right:
		at.X -= width
	default:
	}
	switch inset.VAlign {
	case content.Baseline:
		at.Y -= whole.Baseline
	case content.Middle:
		at.Y -= whole.Height / 2
	case content.Bottom:
		at.Y -= whole.Height
	default:
	}
	if a.insets == nil {
		a.insets = map[*content.Inset]placedInset{}
	}
	a.insets[inset] = placedInset{at, whole}
	// Notes, anchors and faults belong to the drawing as a whole.
	for _, event := range whole.Events {
		a.events = append(a.events, frame.Event{Insert: event.Insert})
	}
}

// Fill scales the drawing to a frame.
func (a *drawing) Fill(f *frame.Frame) {
	for _, inset := range a.waiting {
		a.set(inset.Inset, inset.text)
	}
	a.waiting = nil
	var scaled frame.Drawable = scaledDrawing{a, f.Width, f.Height}
	if a.IsImported {
		bounds := display.Rect{Width: f.Width, Height: f.Height}
		scaled = &frame.Passage{What: scaled, Bounds: bounds, Source: &a.pos, IsStyled: a.isStyled}
	}
	f.Add(0, 0, scaled)
	f.Announce(0, 0, a.events)
}

type scaledDrawing struct {
	*drawing
	width, height Pt
}

func (a scaledDrawing) Draw(list *display.List, x, y Pt) {
	transform := display.Scale(float64(a.width/a.Width), float64(a.height/a.Height)).Then(display.Translate(x, y))
	list.AddWord(display.Word{Bounds: display.Rect{X: x, Y: y, Width: a.width, Height: a.height}, From: a.pos})
	list.AddGroup(display.Group{Transform: transform}, func() { a.paint(list, a.Marks) })
}

func (a *drawing) paint(list *display.List, marks []content.Mark) {
	decor.Marks(list, marks, func(mark content.Mark) {
		switch m := mark.(type) {
		case *content.Hotspot:
			if !a.dangling[m.Link] {
				list.AddLink(display.Link{Rect: m.Area, URL: m.Link.URL, Destination: m.Link.To})
			}
		case *content.Inset:
			inset := a.insets[m]
			frame.Placed{What: inset.frame, By: m.PlacedBy}.Draw(list, inset.at.X, inset.at.Y)
		}
	})
}

// sketch draws once for each size that layout tries.
type sketch struct {
	composer *Composer
	style    *style.Computed
	node     *content.Image
	source   *content.Sketch
	latest   *drawing
}

func (s *sketch) Fill(f *frame.Frame) {
	c := s.composer
	c.job.Alone(func() {
		if s.latest == nil || s.latest.Width != f.Width || s.latest.Height != f.Height {
			marks, err := s.source.Draw(f.Width, f.Height, s.style.Size)
			if err != nil {
				c.job.Abort(err)
			}
			s.latest = c.newDrawing(s.style, s.node, &content.Drawing{
				Width: f.Width, Height: f.Height, Marks: marks,
			}, c.Detached)
		}
	})
	s.latest.Fill(f)
}
