package svg

import (
	"cmp"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func (p *painter) children(e *element, s *style) (marks []content.Mark) {
	for n := range e.Children() {
		if !p.spend(1, n) || n.Kind() != xmlsrc.ElementNode {
			continue
		}
		// Most elements are drawn only where they stand, and a plot has too many to keep.
		isKept := !e.isInPassing || p.elements[n] != nil
		child := p.element(n)
		child.isInPassing = child.isInPassing || !isKept
		marks = appendMarks(marks, p.draw(child, s, nil))
		if !isKept {
			delete(p.elements, n)
		}
	}
	return marks
}

// draw returns the marks of an element. user is the use element that has called for it, or nil.
func (p *painter) draw(e *element, parent *style, user *element) []content.Mark {
	if !p.isGraphic(e, user != nil) || !p.applies(e) || !p.enter(e) {
		return nil
	}
	defer p.leave(e)
	for len(p.styles) <= p.depth {
		p.styles = append(p.styles, new(style))
	}
	s := p.styles[p.depth]
	p.cascade(s, e, parent)
	if s.isAbsent && e.name != "symbol" {
		return nil
	}
	if user != nil {
		s.context = parent
	}
	if e.name == "use" {
		at := p.point(e, s, "x", "y")
		s.transform = display.Translate(at.X, at.Y).Then(s.transform)
	}
	s.ctm = s.transform.Then(s.ctm)
	return p.finish(e, s, p.contents(e, s, user))
}

// isGraphic reports whether an element shows where it stands, and warns of those that should but do not.
func (p *painter) isGraphic(e *element, isUsed bool) bool {
	switch e.name {
	case "g", "a", "switch", "svg", "use", "text", "image", "foreignObject", "flowRoot", "path", "rect", "circle",
		"ellipse", "line", "polyline", "polygon":
		return true
	case "symbol":
		return isUsed
	case "", "defs", "title", "desc", "metadata", "style", "view", "cursor", "color-profile", "font", "font-face",
		"linearGradient", "radialGradient", "pattern", "clipPath", "mask", "marker", "filter":
	case "animate", "animateColor", "animateMotion", "animateTransform", "set":
		p.unsupported(e.Pos(), "the animation <"+e.name+">")
	default:
		p.unsupported(e.Pos(), "<"+e.name+">")
	}
	return false
}

// applies tests the conditions that a switch chooses by.
func (p *painter) applies(e *element) bool {
	if extensions, has := e.Attr("requiredExtensions"); has && strings.TrimSpace(extensions) != xhtmlNamespace {
		return false
	}
	languages, has := e.Attr("systemLanguage")
	if !has {
		return true
	}
	ours, _, _ := strings.Cut(cmp.Or(p.sources[e.Document()].initial.language, "en"), "-")
	for _, tag := range css.Split(languages, ",") {
		if language, _, _ := strings.Cut(tag, "-"); strings.EqualFold(language, ours) {
			return true
		}
	}
	return false
}

func (p *painter) contents(e *element, s *style, user *element) []content.Mark {
	switch e.name {
	case "g":
		return p.children(e, s)
	case "a":
		return p.linked(p.link(e), p.children(e, s), e.Node)
	case "switch":
		for n := range e.Children() {
			if p.spend(1, n) && n.Kind() == xmlsrc.ElementNode && p.isGraphic(p.element(n), false) &&
				p.applies(p.element(n)) {
				return p.draw(p.element(n), s, nil)
			}
		}
		return nil
	case "svg", "symbol":
		return p.viewport(e, s, user)
	case "use":
		if target := p.target(e); target != nil {
			return p.draw(target, s, e)
		}
		return nil
	case "text":
		return p.text(e, s)
	case "foreignObject":
		return p.foreignObject(e, s)
	case "flowRoot":
		return p.flowRoot(e, s)
	}
	for n := range e.Children() {
		if p.spend(1, n) && n.Kind() == xmlsrc.ElementNode {
			p.isGraphic(p.element(n), false) // It may be an animation.
		}
	}
	if e.name == "image" {
		return p.image(e, s)
	}
	return p.shape(e, s)
}

func (p *painter) viewport(e *element, s *style, user *element) []content.Mark {
	frame := p.area(e, s, display.Rect{Width: s.viewport.Width, Height: s.viewport.Height})
	if user != nil {
		frame.Width = p.measure(user, s, "width", frame.Width)
		frame.Height = p.measure(user, s, "height", frame.Height)
	}
	if isEmpty(frame) {
		return nil
	}
	inner := *s
	fit := p.view(e, &inner, frame)
	marks := transformed(fit, p.children(e, &inner))
	if s.overflows {
		return marks
	}
	return clipped(frame, marks)
}

// finish gives an element's marks its mask, clip, opacity and transform.
func (p *painter) finish(e *element, s *style, marks []content.Mark) []content.Mark {
	if len(marks) == 0 {
		return nil
	}
	whole := display.Group{Transform: p.aboutOrigin(e, s, marks)}
	if !s.isClip {
		marks = p.masked(e, s, marks, marks)
		whole.Transparency = 1 - s.opacity
		whole.Blend = s.blend
		whole.IsIsolated = s.isIsolated
	}
	marks = p.clipped(e, s, marks, marks)
	if len(marks) == 1 && whole.Transparency > 0 {
		if shape, ok := marks[0].(*content.Shape); ok {
			marks[0] = shape.Faded(s.opacity)
			whole.Transparency = 0
		}
	}
	if whole.Transparency == 0 && whole.Blend == "" && !whole.IsIsolated {
		return transformed(whole.Transform, marks)
	}
	return layer(whole, marks)
}

// aboutOrigin returns an element's transform, moved to its transform-origin.
func (p *painter) aboutOrigin(e *element, s *style, marks []content.Mark) display.Matrix {
	if s.transform == display.Identity() {
		return s.transform
	}
	box := display.Rect{Width: s.viewport.Width, Height: s.viewport.Height}
	if kind := e.get("transform-box").Value; kind != "" && kind != "view-box" {
		box, _ = p.bounds(marks, e.Node)
	}
	var origin [2]length
	if d := e.get("transform-origin"); d.Value != "" {
		words := append(strings.Fields(d.Value), "center")
		if words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right" {
			words[0], words[1] = words[1], words[0]
		}
		shares := strings.NewReplacer("left", "0", "top", "0", "center", "50%", "right", "100%", "bottom", "100%")
		if both, ok := parseLengths(shares.Replace(words[0]+" "+words[1]), s.fontSize); ok && len(both) == 2 {
			origin = [2]length(both)
		} else {
			p.invalid(d)
		}
	}
	x, y := box.X+origin[0].of(box.Width), box.Y+origin[1].of(box.Height)
	return display.Translate(-x, -y).Then(s.transform).Then(display.Translate(x, y))
}

// link returns where an a element leads, or nil. A place within the picture is nowhere to go on paper.
func (p *painter) link(e *element) *content.Link {
	a := href(e.Node)
	if a == nil {
		return nil
	}
	address, from := strings.TrimSpace(a.Text()), p.sources[e.Document()]
	link := &content.Link{Meta: content.Meta{Pos: a.Pos(), Role: display.RoleLink}}
	id, isInternal := strings.CutPrefix(address, "#")
	switch {
	case address == "" || isInternal && (id == "" || from.byID[id] != nil || from.root == e.Document().Element()):
		return nil
	case isInternal:
		link.To = id
	case p.MayLink(address):
		link.URL = address
	default:
		p.warn(a.Pos(), "no link is made to %.100q", address)
		return nil
	}
	return link
}

func (p *painter) linked(link *content.Link, marks []content.Mark, at *xmlsrc.Node) []content.Mark {
	if link == nil {
		return marks
	}
	if area, isDrawn := p.bounds(marks, at); isDrawn {
		return append(marks, &content.Hotspot{Area: area, Link: link})
	}
	return marks
}

// bounds returns the box around some marks without their strokes, or false if there are none.
func (p *painter) bounds(marks []content.Mark, at *xmlsrc.Node) (box display.Rect, isDrawn bool) {
	p.walk(marks, display.Identity(), func(mark content.Mark, m display.Matrix) {
		var outline display.Path
		switch mark := mark.(type) {
		case *content.Shape:
			outline = mark.Path
		case *content.Picture:
			outline.Rect(mark.Rect)
		case *content.Lettering:
			outline.Rect(cellOf(mark))
		}
		if len(outline.Points) == 0 || !p.spend(len(outline.Points), at) {
			return
		}
		own := outline.Transformed(m).Bounds()
		if isDrawn {
			box = box.Union(own)
		} else {
			box, isDrawn = own, true
		}
	})
	return box, isDrawn
}

// walk visits the marks that are an element's own, each with the matrix that places it.
func (p *painter) walk(marks []content.Mark, m display.Matrix, visit func(content.Mark, display.Matrix)) {
	for _, mark := range marks {
		visit(mark, m)
		if l, ok := mark.(*content.Layer); ok && l.Serves == display.Painting && !p.ornaments[l] {
			p.walk(l.Marks, l.Transform.Then(m), visit)
		}
	}
}
