package compose

import (
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/internal/frame"
	"github.com/kitty-typeset/kitty/layout/internal/galley"
	"github.com/kitty-typeset/kitty/layout/internal/inline"
	"github.com/kitty-typeset/kitty/layout/internal/style"
)

// image returns an image as it stands in a line, with the text of its drawing typeset.
func (k *stack) image(s *style.Computed, n *content.Image) inline.Image {
	object := inline.Image{Node: n, Em: s.Size, Depth: k.block.style.Below(), Bleeds: k.in.page != nil || k.in.fixed}
	switch source := n.Source.(type) {
	case *content.Drawing:
		object.Art = k.newArt(s, n, source, func(s *style.Computed, children []content.Node) *galley.Flow { return k.Composer.Flow(s, children) })
	case *content.Sketch:
		object.Art = &sketch{composer: k.Composer, style: s, node: n, source: source}
	}
	return object
}

// art is a drawing with its insets.
type art struct {
	*content.Drawing
	pos diag.Pos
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

func (c *Composer) newArt(s *style.Computed, n *content.Image, drawing *content.Drawing, compose func(*style.Computed, []content.Node) *galley.Flow) *art {
	a := &art{Drawing: drawing, pos: n.Pos, dangling: map[*content.Link]bool{}}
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
					styles[m.Align] = c.Style(s, &content.Style{Align: content.Set(m.Align), Indent: none, Hang: none, Hyphenate: content.Set(false)}, n.Pos)
				}
				a.waiting = append(a.waiting, composedInset{m, compose(styles[m.Align], []content.Node{m.Content})})
			}
		}
	}
	visit(drawing.Marks)
	return a
}

func (a *art) set(inset *content.Inset, text *galley.Flow) {
	width := inset.Width
	if width == 0 {
		width = text.Widths().Max + frame.Slack
	}
	whole := text.Whole(frame.Room{Width: width, Full: frame.Unlimited})
	at := display.Point{
		X: inset.At.X - [...]Pt{content.Center: width / 2, content.Right: width, content.Justify: 0}[inset.Align],
		Y: inset.At.Y - [...]Pt{content.Baseline: whole.Baseline, content.Middle: whole.Height / 2, content.Bottom: whole.Height}[inset.VAlign],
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
func (a *art) Fill(f *frame.Frame) {
	for _, inset := range a.waiting {
		a.set(inset.Inset, inset.text)
	}
	a.waiting = nil
	var scaled frame.Drawable = scaledArt{a, f.Width, f.Height}
	if a.IsImported {
		scaled = &frame.Passage{What: scaled, Bounds: display.Rect{Width: f.Width, Height: f.Height}, Source: &a.pos}
	}
	f.Add(0, 0, scaled)
	f.Announce(0, 0, a.events)
}

type scaledArt struct {
	*art
	width, height Pt
}

func (a scaledArt) Draw(list *display.List, x, y Pt) {
	transform := display.Scale(float64(a.width/a.Width), float64(a.height/a.Height)).Then(display.Translate(x, y))
	list.AddGroup(display.Group{Transform: transform}, func() { a.paint(list, a.Marks) })
}

func (a *art) paint(list *display.List, marks []content.Mark) {
	for _, mark := range marks {
		switch m := mark.(type) {
		case *content.Shape:
			list.AddShape(&m.Shape)
		case *content.Picture:
			list.AddPicture(m.Picture)
		case *content.Layer:
			list.AddGroup(m.Group, func() { a.paint(list, m.Marks) })
		case *content.Lettering:
			inline.Write(list, &style.Computed{Properties: style.Properties{Size: m.Size, Color: m.Color}, Tracking: m.Tracking}, m.Word, m.At)
		case *content.Hotspot:
			if !a.dangling[m.Link] {
				list.AddLink(display.Link{Rect: m.Area, URL: m.Link.URL, Destination: m.Link.To})
			}
		case *content.Inset:
			inset := a.insets[m]
			frame.Placed{What: inset.frame, By: m.PlacedBy}.Draw(list, inset.at.X, inset.at.Y)
		}
	}
}

// sketch draws once for each size that layout tries.
type sketch struct {
	composer *Composer
	style    *style.Computed
	node     *content.Image
	source   *content.Sketch
	latest   *art
}

func (s *sketch) Fill(f *frame.Frame) {
	c := s.composer
	c.job.Alone(func() {
		if s.latest == nil || s.latest.Width != f.Width || s.latest.Height != f.Height {
			marks, err := s.source.Draw(f.Width, f.Height, s.style.Size)
			if err != nil {
				c.job.Abort(err)
			}
			s.latest = c.newArt(s.style, s.node, &content.Drawing{Width: f.Width, Height: f.Height, Marks: marks}, c.Detached)
		}
	})
	s.latest.Fill(f)
}
