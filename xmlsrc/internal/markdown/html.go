package markdown

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// HTML's elements, by what becomes of them.
var (
	// The vocabulary has these.
	sameBlocks = []string{
		"p", "div", "blockquote", "pre", "ul", "ol", "li", "dl", "dt", "dd", "h1", "h2", "h3", "h4", "h5", "h6",
		"hr", "figure", "aside", "table", "caption", "thead", "tbody", "tfoot", "tr", "td", "th",
	}
	sameInline = []string{
		"a", "img", "br", "span", "b", "i", "em", "strong", "u", "s", "sub", "sup", "small", "mark", "code", "kbd",
		"q", "ruby", "rt", "rp",
	}
	// These only hold their content.
	plainBlocks = []string{
		"center", "details", "section", "article", "nav", "main", "header", "footer", "address", "hgroup", "form",
		"fieldset", "body", "html",
	}
	plainInline = []string{
		"abbr", "acronym", "font", "big", "label", "picture", "time", "bdi", "bdo", "nobr", "video", "audio",
		"iframe", "object", "colgroup", "button", "select", "option",
	}
	// These never have an end tag. Those that the vocabulary lacks print nothing.
	voidElements = []string{"br", "hr", "img", "source", "track", "wbr", "col", "input", "meta", "link", "param"}
	// These need no end tag.
	selfEnding = []string{"p", "li", "dt", "dd", "tr", "td", "th", "thead", "tbody", "tfoot", "rt", "rp"}
)

// vocabularyName returns the element that one of HTML's becomes, or "".
func vocabularyName(html string) string {
	switch html {
	case "del", "strike":
		return "s"
	case "ins":
		return "u"
	case "tt", "samp":
		return "code"
	case "var", "cite", "dfn":
		return "i"
	case "figcaption":
		return "caption"
	case "summary":
		return "div"
	}
	switch {
	case slices.Contains(sameBlocks, html), slices.Contains(sameInline, html):
		return html
	case slices.Contains(plainBlocks, html):
		return "div"
	case slices.Contains(plainInline, html):
		return "span"
	}
	return ""
}

// html converts the tags and text in some lines. An element may stay open, and hold the Markdown that follows.
func (r *reader) html(lines []text.Segment) {
	in := newMarkup(r.source, lines)
	for in.rest() != "" && !r.out.Failed() {
		if r.skipUnprinted(in) {
			continue
		}
		t, isTag := in.readTag()
		switch {
		case !isTag:
			r.htmlText(in)
		case t.name == "svg":
			r.svg(t, in)
		case t.isEnd:
			r.endTag(t)
		default:
			r.startTag(t)
		}
	}
}

// htmlText converts what stands before the next tag.
func (r *reader) htmlText(in *markup) {
	start := in.offset
	words := in.readText()
	written := in.text[start:in.offset]
	if !r.top().holdsMarkdown || words.isBlank() {
		// What is written as a reference, such as &quot;, stays straight.
		words.isProse = words.text == written
		r.add(words)
		return
	}
	// A fragment drops the space round it, which may part it from a tag.
	if startsWithAny(written, htmlSpace) {
		r.addText(" ", words.pos)
	}
	r.fillRun(r.top(), func() { r.fragment(in.between(start, in.offset)...) })
	if strings.TrimRight(written, htmlSpace) != written {
		r.addText(" ", words.pos)
	}
}

// unprinted is the markup that is left out with all that it holds.
var unprinted = []struct {
	opening, closing string
	isElement        bool
}{
	{"<!--", "-->", false},
	{"<?", "?>", false},
	{"<!doctype", ">", false},
	{"<script", "</script>", true},
	{"<style", "</style>", true},
}

// skipUnprinted reads a comment, a script or the like if one comes next. One that never ends is text.
func (r *reader) skipUnprinted(in *markup) bool {
	rest, pos := in.rest(), in.pos()
	for _, kind := range unprinted {
		if !hasPrefixFold(rest, kind.opening) {
			continue
		}
		// <style-info> is no <style>.
		if kind.isElement && !startsWithAny(rest[len(kind.opening):], htmlSpace+">") {
			continue
		}
		// The closing may overlap the opening, as in <!-->.
		in.offset += len("<!")
		inside, isClosed := in.readUntil(kind.closing)
		if !isClosed {
			r.addText(rest, pos)
		} else if strings.HasPrefix(rest, "<?kitty-layout ") {
			data := strings.TrimPrefix(inside, "kitty-layout ")
			r.out.Instruction("kitty-layout", strings.TrimSpace(data), pos)
		}
		return true
	}
	return false
}

func (r *reader) endTag(t tag) {
	if r.isDialectTag(t.name) || r.closeTag([]string{t.name}) {
		return
	}
	if vocabularyName(t.name) == "" {
		r.addText(t.text, t.pos)
	}
}

func (r *reader) startTag(t tag) {
	isVoid := slices.Contains(voidElements, t.name)
	switch {
	case r.isDialectTag(t.name):
		r.dialectTag(t)
	case r.isTextInBrackets(t):
		r.addText(t.text, t.pos)
	case isVoid && vocabularyName(t.name) == "", t.name == "colgroup":
	case t.spelling == "Listing" && r.book != nil && !t.isEmpty:
		r.labelBookListing(t)
	default:
		r.closeImplied(t.name)
		n := r.elementOf(t)
		r.add(n)
		if !isVoid && !t.isEmpty {
			r.push(n)
		}
	}
}

// isTextInBrackets tells List<String>, <file name>, <input> and <host:port> from markup.
func (r *reader) isTextInBrackets(t tag) bool {
	if slices.Contains(voidElements, t.name) {
		return vocabularyName(t.name) == "" && len(t.attributes) == 0 && t.name != "wbr"
	}
	isClosed := t.isEmpty || r.endTags[t.name] || slices.Contains(selfEnding, t.name)
	return !isClosed || !isUnprefixedName(t.name)
}

// closeTag closes the innermost element that was opened by a tag with one of some names, and reports whether there
// was one. It does not look past an element that Markdown opened, or past one of the barriers.
func (r *reader) closeTag(names []string, barriers ...string) bool {
	for i, n := range slices.Backward(r.open) {
		if n.tag == "" || slices.Contains(barriers, n.tag) {
			break
		}
		if slices.Contains(names, n.tag) {
			r.open = r.open[:i]
			return true
		}
	}
	return false
}

func (r *reader) closeParagraphTag() { r.closeTag([]string{"p"}) }

// closeImplied closes the elements whose end tags HTML lets one leave out before a start tag.
func (r *reader) closeImplied(name string) {
	switch name {
	case "li":
		r.closeTag([]string{"li"}, "ul", "ol")
	case "dt", "dd":
		r.closeTag([]string{"dt", "dd"}, "dl")
	case "td", "th":
		r.closeTag([]string{"td", "th"}, "table")
	case "tr":
		r.closeTag([]string{"tr"}, "table")
	case "thead", "tbody", "tfoot":
		r.closeTag([]string{"tr"}, "table")
		r.closeTag([]string{"thead", "tbody", "tfoot"}, "table")
	case "rt", "rp":
		r.closeTag([]string{"rt", "rp"}, "ruby")
	}
	if slices.Contains(sameBlocks, name) || slices.Contains(plainBlocks, name) {
		r.closeParagraphTag()
	}
}

// elementOf keeps the attributes of HTML that matter on paper. Another element is the user's, and keeps them all.
func (r *reader) elementOf(t tag) *node {
	name := vocabularyName(t.name)
	n := &node{name: cmp.Or(name, t.name), pos: t.pos, tag: t.name}
	n.holdsMarkdown = !r.isKiTTy && t.asksForMarkdown()
	for _, a := range t.attributes {
		key := strings.ToLower(a.Name)
		switch {
		case !isUnprefixedName(a.Name) || key == "xmlns":
		case key == "id":
			n.setAt("id", r.labels.unique(a.Value), a.Pos)
		case key == "name" && (name == "a" || slices.Contains(headingNames, name)):
			if a.Value != t.get("id") {
				n.add(element("span", a.Pos, "id", r.labels.unique(a.Value)))
			}
		case name == "":
			n.setAt(a.Name, a.Value, a.Pos)
		default:
			a.Name = key
			r.keepAttribute(n, a)
		}
	}
	switch t.name {
	case "a":
		r.labels.addLink(n)
		// Without an address it only marks a place, which it must do even if it is empty.
		if n.get("href") == "" {
			n.name = "span"
		}
	case "h1", "h2", "h3", "h4", "h5", "h6":
		r.labels.htmlHeadings = append(r.labels.htmlHeadings, n)
	case "center":
		n.set("align", "center")
	case "summary":
		n.set("class", "summary")
	case "figcaption":
		// The authors of a site number their figures by hand.
		if r.book != nil {
			n.name = "div"
			n.set("class", "caption")
		}
	case "img":
		n.set("width", widthInStyle(t.get("style")))
		// A browser would stretch a picture that the page must shrink.
		if n.get("width") != "" {
			n.remove("height")
		}
	}
	return n
}

// asksForMarkdown looks at the tag as it is written, since an attribute without a value is not kept.
func (t tag) asksForMarkdown() bool {
	if setting := t.get("markdown"); setting != "" {
		return setting != "0"
	}
	return strings.HasSuffix(t.text, " markdown>") || strings.HasPrefix(t.text, "<"+t.spelling+" markdown ")
}

var alignments = []string{"left", "center", "right", "justify"}

// keepAttribute gives an element of the vocabulary an attribute of HTML's, if that matters on paper.
func (r *reader) keepAttribute(n *node, a xmlsrc.Attribute) {
	switch {
	case a.Name == "align":
		// On a picture or a table it would mean floating, and not the alignment of what is inside.
		side := strings.ToLower(a.Value)
		if slices.Contains(alignments, side) && n.name != "img" && n.name != "table" {
			n.setAt(a.Name, side, a.Pos)
		}
	case n.name == "img" && (a.Name == "width" || a.Name == "height"):
		n.setAt(a.Name, htmlLength(a.Value), a.Pos)
	case n.name == "img" && a.Name == "src":
		r.setSource(n, a.Value, a.Pos)
	case n.name == "a" && a.Name == "href":
		n.setAt(a.Name, linkTarget(a.Value), a.Pos)
	case isSameAttribute(n.name, a.Name):
		n.setAt(a.Name, a.Value, a.Pos)
	}
}

// isSameAttribute reports whether the vocabulary has an attribute with the meaning that it has in HTML.
func isSameAttribute(elementName, attribute string) bool {
	switch attribute {
	case "class", "lang":
		return true
	case "alt":
		return elementName == "img"
	case "start", "type":
		return elementName == "ol"
	case "colspan", "rowspan":
		return elementName == "td" || elementName == "th"
	}
	return false
}

// widthInStyle returns the width among some declarations of CSS, or "".
func widthInStyle(style string) string {
	for declaration := range strings.SplitSeq(style, ";") {
		property, setting, _ := strings.Cut(declaration, ":")
		if strings.TrimSpace(property) == "width" {
			return pictureLength(strings.TrimSpace(setting))
		}
	}
	return ""
}

// htmlLength returns "" for what is no length, such as "auto".
func htmlLength(written string) string {
	number := strings.TrimRight(written, "px%")
	size, err := strconv.ParseFloat(number, 64)
	// The test is written so that NaN fails it.
	if err != nil || !(size > 0) {
		return ""
	}
	if strings.HasSuffix(written, "%") {
		return written
	}
	return number + "px"
}
