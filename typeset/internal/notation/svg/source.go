package svg

import (
	"cmp"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const (
	svgNamespace   = "http://www.w3.org/2000/svg"
	xlinkNamespace = "http://www.w3.org/1999/xlink"
	xhtmlNamespace = "http://www.w3.org/1999/xhtml"
)

// source is an outermost svg element, with what holds for all that is in it.
type source struct {
	root    *xmlsrc.Node
	initial *style
	sheet   css.Sheet
	byID    map[string]*xmlsrc.Node
}

func (p *painter) addSource(root *xmlsrc.Node, initial *style) {
	s := &source{root: root, initial: initial, byID: map[string]*xmlsrc.Node{}}
	p.sources[root.Document()] = s
	if link := root.Document().Instruction("xml-stylesheet"); link != nil && root.Parent() == root.Document().Root() {
		p.unsupported(link.Pos(), "the style sheet of <?xml-stylesheet?>")
	}
	for n := range root.Descendants() {
		if n.Kind() != xmlsrc.ElementNode {
			continue
		}
		if id, ok := n.Attr("id"); ok && s.byID[id] == nil {
			s.byID[id] = n
		}
		if kind, _ := n.Attr("type"); n.LocalName() == "style" && (kind == "" || kind == "text/css") {
			p.readSheet(&s.sheet, n)
		}
	}
}

// isNamed allows for SVG that is written without its namespace, or in that of a document around it.
func isNamed(n *xmlsrc.Node, name string) bool {
	return n.Kind() == xmlsrc.ElementNode && n.LocalName() == name
}

// element is what is worked out once for a node, however often it is drawn.
type element struct {
	*xmlsrc.Node
	// name is empty for an element of another namespace.
	name string
	// declarations has the attributes and then the styles, so that the last of a name wins.
	declarations []css.Declaration
	// path is that of a path, polyline or polygon, and inPlace the style that the element has where it stands.
	path    *display.Path
	inPlace *style
	clip    *knownClip
	// work is the cost of drawing it, its path aside.
	work   int
	isOpen bool
	// isInPassing says that it is being drawn where it stands, and not for a reference.
	isInPassing bool
}

func (p *painter) element(n *xmlsrc.Node) *element {
	if e := p.elements[n]; e != nil {
		return e
	}
	e, from := &element{Node: n, work: elementWork}, p.sources[n.Document()]
	if space := n.NamespaceURI(); space == svgNamespace || space == from.root.NamespaceURI() {
		e.name = n.LocalName()
	}
	const usualDeclarations = 16
	all := make([]css.Declaration, 0, usualDeclarations)
	var inline []css.Declaration
	for a := range n.Attributes() {
		if a.Name() == "style" {
			inline = p.parser(a).Declarations(a.Text(), func(int) diag.Pos { return a.Pos() })
		} else {
			all = append(all, css.Declaration{Name: a.Name(), Value: strings.TrimSpace(a.Text()), Pos: a.Pos()})
		}
	}
	var styles []css.Declaration
	if p.PageStyles != nil {
		for _, d := range p.PageStyles(n, n == from.root) {
			styles = expandShorthand(styles, d)
		}
		if n == from.root && n.Document().Element() != n {
			inline = nil // The page has applied the rest of it to the picture's box.
		}
	}
	styles = slices.Concat(styles, from.sheet.For(n, p.matcher), inline)
	for _, isImportant := range [...]bool{false, true} {
		for _, d := range styles {
			if d.IsImportant == isImportant {
				all = append(all, d)
			}
		}
	}
	e.declarations = slices.Clone(all)
	for _, d := range e.declarations {
		if d.Name != "d" && d.Name != "points" {
			e.work += (len(d.Value) + 4) / 16
		}
	}
	const visits = 16 // Besides being drawn, an element is matched with selectors and measured.
	p.elements[n], p.earned = e, p.earned+visits*elementWork+e.work
	return e
}

// get returns the attribute or style of a name, which is empty if there is none.
func (e *element) get(name string) css.Declaration {
	for _, d := range slices.Backward(e.declarations) {
		if d.Name == name {
			return d
		}
	}
	return css.Declaration{}
}

// enter reports whether an element may be drawn. If so, leave must follow.
func (p *painter) enter(e *element) bool {
	if e.isOpen {
		p.warn(e.Pos(), "<%s> refers to itself, and is drawn only once", e.Name())
		return false
	}
	if p.depth == deepest && p.refusal == nil {
		p.refusal = diag.Errorf(e.Pos(), "the SVG is nested more deeply than the limit of %d", deepest)
	}
	if !p.spend(e.work+len(e.declarations)/4, e.Node) {
		return false
	}
	e.isOpen, p.depth = true, p.depth+1
	return true
}

func (p *painter) leave(e *element) { e.isOpen, p.depth = false, p.depth-1 }

// href returns the attribute that names what an element refers to, or nil.
func href(n *xmlsrc.Node) *xmlsrc.Node {
	return cmp.Or(n.Attribute("href"), n.AttributeNS(xlinkNamespace, "href"))
}

// reference is an address, with where it is written.
type reference struct {
	address string
	pos     diag.Pos
}

// target returns what an element's href names, or nil.
func (p *painter) target(e *element) *element {
	if a := href(e.Node); a != nil {
		return p.find(e, reference{strings.TrimSpace(a.Text()), a.Pos()})
	}
	return nil
}

// find warns, and returns nil, unless a reference names an element with one of some names, or with any if none is
// given.
func (p *painter) find(from *element, r reference, names ...string) *element {
	n, err := p.lookUp(from, r.address)
	switch {
	case err != nil:
		p.report(diag.Errorf(r.pos, "SVG: %w", err))
	case n == nil:
		p.warn(r.pos, "nothing has the id of %.60q", r.address)
	case len(names) > 0 && !slices.Contains(names, n.LocalName()):
		p.warn(r.pos, "%.60q is a <%s>, where a <%s> is needed", r.address, n.Name(), names[0])
	default:
		return p.element(n)
	}
	return nil
}

func (p *painter) lookUp(from *element, address string) (*xmlsrc.Node, error) {
	file, id, hasID := strings.Cut(address, "#")
	doc := from.Document()
	if file != "" {
		path, err := pathOf(from, file)
		if err != nil {
			return nil, err
		}
		doc, err = p.open(path)
		if err != nil {
			return nil, err
		}
		if !hasID {
			return doc.Element(), nil
		}
	}
	id = confine.Unescape(id)
	if n := p.sources[doc].byID[id]; n != nil {
		return n, nil
	}
	return doc.ElementByID(id), nil // In a document, one picture may hold the symbols of all.
}

func (p *painter) open(path string) (*xmlsrc.Document, error) {
	if doc := p.files[path]; doc != nil {
		return doc, nil
	}
	data, err := p.ReadFile(path)
	if err != nil {
		return nil, err
	}
	doc, err := parse(path, data, p.roomLeft())
	if err == nil {
		p.files[path] = doc
		p.addSource(doc.Element(), initialStyle(Surroundings{}))
	}
	return doc, err
}

func pathOf(from *element, address string) (string, error) {
	// Inkscape links to a file by its whole address.
	if path, isLocal := strings.CutPrefix(address, "file:///"); isLocal {
		address = "/" + path
	}
	return confine.Resolve(cmp.Or(from.Pos().File(), from.Document().Name()), confine.Unescape(address))
}
