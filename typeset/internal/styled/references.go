package styled

import (
	"net/url"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// references is what generated content needs in order to quote other places.
type references struct {
	// onPage is nil except for a margin box.
	onPage *content.Page
	// strings has the latest value of each named string.
	strings map[string][]content.Node
	// countsOwnPages says that elements step the counter page, which is then no different from any other.
	countsOwnPages bool
	// noteID is that of the footnote whose call or marker is being made, if notes are numbered by the page.
	noteID    string
	noteCount int
	// waiting fills in the texts that quote what the walk may not have reached.
	waiting []func()
}

// valueSize is about how many bytes it takes to remember one value of a counter.
const valueSize = 64

// finish completes the content that has been made.
func (g *generator) finish() {
	for i := 0; i < len(g.waiting) && g.page.mayGoOn(); i++ {
		g.waiting[i]()
	}
	g.waiting = nil
}

// later returns a text that is written once the walk is over.
func (g *generator) later(n *xmlsrc.Node, write func() string) []content.Node {
	const nodeSize = 200
	node := &content.Text{Meta: content.Meta{Pos: n.Pos()}}
	g.waiting = append(g.waiting, func() {
		node.Text = write()
		g.page.hold(nodeSize + len(node.Text))
	})
	return []content.Node{node}
}

// reference returns the nodes of a piece that is more than a text known here and now, and whether it is such a piece.
func (g *generator) reference(n *xmlsrc.Node, piece css.Piece) (nodes []content.Node, ok bool) {
	meta := content.Meta{Pos: n.Pos()}
	isCounter := piece.Kind == css.CounterPiece || piece.Kind == css.CountersPiece
	isOfPages := piece.Name == pagesCounter && len(g.counters.byName[pagesCounter]) == 0
	switch {
	case piece.Target != nil:
		return g.target(n, piece), true
	case piece.Kind == css.LeaderPiece:
		return []content.Node{&content.Glue{Meta: meta, Width: content.Em(1), Fill: 1, Leader: piece.Text}}, true
	case piece.Kind == css.ElementTextPiece:
		return g.later(n, func() string { return g.page.textOf(n, piece.Choice) }), true
	case piece.Kind == css.StringPiece && g.onPage == nil:
		return g.strings[piece.Name], true
	case piece.Kind == css.StringPiece:
		return g.quoted(stringKind+piece.Name, piece.Choice), true
	case piece.Kind == css.RunningPiece:
		return g.quoted(runningKind+piece.Name, piece.Choice), true
	case isCounter && (isOfPages || piece.Name == pageCounter && !g.countsOwnPages):
		return []content.Node{&content.PageNumber{Meta: meta, Total: isOfPages, Format: g.numberFormat(piece)}}, true
	case isCounter && piece.Name == footnoteCounter && g.noteID != "":
		number := &content.PageRef{Meta: meta, To: g.noteID, CountsOnPage: true, Format: g.numberFormat(piece)}
		return []content.Node{number}, true
	case isCounter && g.onPage != nil:
		values := g.page.counterMarks[g.markOnPage(counterKind+piece.Name, "first")]
		if len(values) == 0 {
			values = g.page.counterOfRun(piece.Name, g.onPage)
		}
		return g.later(n, func() string { return g.page.formatCounter(piece, values) }), true
	default:
		return nil, false
	}
}

// counterOfRun returns the value of a counter that tells a page's place in a batch, or nil for any other name.
func (p *Page) counterOfRun(name string, page *content.Page) []int {
	place := p.config.Place
	switch name {
	case "record":
		return []int{place.RecordNumber()}
	case "sheet":
		return []int{place.Sheet(page.Index)}
	case "sheets":
		return []int{place.Sheets(page.Count)}
	case "run-sheet":
		return []int{place.RunSheet(page.Index)}
	default:
		return nil
	}
}

func (g *generator) numberFormat(piece css.Piece) func(int) string {
	styles := &g.page.counterStyles
	return func(number int) string { return styles.format(piece.Style, number) }
}

// formatCounter writes a counter, given its values from the outermost in. Without any it is 0.
func (p *Page) formatCounter(piece css.Piece, values []int) string {
	if len(values) == 0 {
		values = []int{0}
	}
	if piece.Kind == css.CounterPiece {
		values = values[len(values)-1:]
	}
	var levels []string
	for _, value := range values {
		if p.hold(len(piece.Text)) {
			levels = append(levels, p.counterStyles.format(piece.Style, value))
		}
	}
	return strings.Join(levels, piece.Text)
}

// markOnPage returns the label of a kind that the page is to show, or nil. The choice is a word of string().
func (g *generator) markOnPage(kind, choice string) *content.Label {
	if g.onPage == nil {
		return nil
	}
	before, on := g.onPage.Marks(kind)
	switch {
	case len(on) == 0, choice == "start" && !on[0].StartsPage:
		return before.Label
	case choice == "last":
		return on[len(on)-1].Label
	case choice == "first-except":
		return nil
	default:
		return on[0].Label
	}
}

func (g *generator) quoted(kind, choice string) []content.Node {
	if label := g.markOnPage(kind, choice); label != nil {
		return []content.Node{label.Fields[quotedField]}
	}
	return nil
}

// targetID returns the id that a piece refers to from an element, or "" if it leads out of the document.
func targetID(n *xmlsrc.Node, target *css.Target) string {
	address := target.Address
	if target.Attribute != "" {
		address, _ = n.Attr(target.Attribute)
	}
	id, isWithin := strings.CutPrefix(strings.TrimSpace(address), "#")
	if !isWithin {
		return ""
	}
	return FragmentID(n.Document(), id)
}

// FragmentID returns the id that the part of an address after its # means. As in a browser, that may be written with
// percent signs.
func FragmentID(doc *xmlsrc.Document, fragment string) string {
	decoded, err := url.PathUnescape(fragment)
	if err == nil && decoded != fragment && doc.ElementByID(fragment) == nil && doc.ElementByID(decoded) != nil {
		return decoded
	}
	return fragment
}

// target returns the nodes of target-counter(), target-counters() or target-text().
func (g *generator) target(n *xmlsrc.Node, piece css.Piece) []content.Node {
	id, meta := targetID(n, piece.Target), content.Meta{Pos: n.Pos()}
	switch piece.Name {
	case pageCounter:
		return []content.Node{&content.PageRef{Meta: meta, To: id, Format: g.numberFormat(piece)}}
	case pagesCounter:
		return []content.Node{&content.PageNumber{Meta: meta, Total: true, Format: g.numberFormat(piece)}}
	}
	return g.later(n, func() string {
		found, isThere := g.page.targets[id]
		if !isThere {
			warning := diag.Warningf(n.Pos(), "nothing in the document has the id %.200q", id)
			g.page.config.Log.AddOnce("css target "+id, warning)
			return "??"
		}
		if piece.Kind == css.ElementTextPiece {
			return g.page.textOf(found.element, piece.Choice)
		}
		return g.page.formatCounter(piece, found.counters[piece.Name])
	})
}

// target is an element that can be referred to, with the counters as they stand there.
type target struct {
	element  *xmlsrc.Node
	counters map[string][]int
}

// noteTarget remembers an element if it has an id, or is an anchor with a name.
func (g *generator) noteTarget(n *xmlsrc.Node) {
	id, _ := n.Attr("id")
	if id == "" && n.LocalName() == "a" {
		id, _ = n.Attr("name")
	}
	if _, isTaken := g.page.targets[id]; id == "" || isTaken {
		return
	}
	found, size := target{element: n}, valueSize
	for name, nest := range g.counters.byName {
		if len(nest) == 0 {
			continue
		}
		if found.counters == nil {
			found.counters = map[string][]int{}
		}
		found.counters[name] = g.counters.values(name)
		size += valueSize * len(nest)
	}
	if g.page.targets == nil {
		g.page.targets = map[string]target{}
	}
	g.page.targets[id] = found
	g.page.hold(size)
}

// textOf returns the text of an element or of one of its pseudo-elements, with its white space collapsed.
func (p *Page) textOf(n *xmlsrc.Node, choice string) string {
	var text strings.Builder
	e := p.element(n)
	switch choice {
	case "before":
		writeText(&text, e.Before)
		return text.String()
	case "after":
		writeText(&text, e.After)
		return text.String()
	case "marker":
		writeText(&text, e.markerContent)
		return text.String()
	}
	p.writeElement(&text, n)
	isSpace := func(c rune) bool { return strings.ContainsRune(css.Spaces, c) }
	whole := strings.Join(strings.FieldsFunc(text.String(), isSpace), " ")
	if choice != "first-letter" {
		return whole
	}
	hasLetter := false
	for i, c := range whole {
		if hasLetter && !unicode.IsMark(c) {
			return whole[:i]
		}
		hasLetter = hasLetter || !unicode.IsPunct(c)
	}
	return whole
}

// writeElement leaves out what does not stand in the element's lines: footnotes, readings and all that is hidden.
func (p *Page) writeElement(text *strings.Builder, n *xmlsrc.Node) {
	for child := range n.Children() {
		if child.Kind() == xmlsrc.TextNode {
			text.WriteString(child.Text())
		}
		e := p.elements[child]
		if child.Kind() != xmlsrc.ElementNode || child.LocalName() == "rt" || !p.mayGoOn() {
			continue
		}
		if e != nil && (e.Look.IsHidden() || e.placement.leavesText()) {
			continue
		}
		isApart := child.LocalName() == "br" || e != nil && e.Display() == cascade.Block
		if isApart {
			text.WriteByte(' ')
		}
		p.writeElement(text, child)
		if isApart {
			text.WriteByte(' ')
		}
	}
}

// writeText writes that of generated content, which may be nil.
func writeText(text *strings.Builder, node content.Node) {
	var children []content.Node
	switch node := node.(type) {
	case *content.Text:
		text.WriteString(node.Text)
	case *content.Group:
		children = node.Children
	case *content.Block:
		children = node.Children
	case *content.InlineBox:
		children = node.Children
	}
	for _, child := range children {
		writeText(text, child)
	}
}
