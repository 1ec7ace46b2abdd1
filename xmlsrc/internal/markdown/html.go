package markdown

import (
	"cmp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/text"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// tag is a start or end tag. Until it is placed, an attribute's position is only its value's offset in the tag.
type tag struct {
	node
	isEnd, isEmpty bool
}

const htmlSpace = " \t\n"

func startsWithAny(text, characters string) bool {
	return text != "" && strings.IndexByte(characters, text[0]) >= 0
}

func nameLength(text string) int {
	length := 0
	for length < len(text) && (isLetter(text[length]) || length > 0 && (isDigit(text[length]) || text[length] == '-')) {
		length++
	}
	return length
}

// scanTag reads the tag at the start of a text, and returns its length or 0.
func scanTag(text string) (t tag, length int) {
	const mostAttributes = 100
	rest, ok := strings.CutPrefix(text, "<")
	rest, t.isEnd = strings.CutPrefix(rest, "/")
	length = nameLength(rest)
	if t.name, rest = strings.ToLower(rest[:length]), rest[length:]; !ok || length == 0 || !startsWithAny(rest, htmlSpace+"/>") {
		return t, 0
	}
	for range mostAttributes {
		if rest, t.isEmpty = strings.CutPrefix(strings.TrimLeft(rest, htmlSpace), "/"); strings.HasPrefix(rest, ">") {
			return t, len(text) - len(rest) + 1
		}
		end := strings.IndexAny(rest, htmlSpace+"=/<>")
		if end <= 0 {
			break
		}
		a := xmlsrc.Attribute{Name: rest[:end]}
		if rest, ok = strings.CutPrefix(strings.TrimLeft(rest[end:], htmlSpace), "="); ok {
			rest = strings.TrimLeft(rest, htmlSpace)
			a.Pos.Offset = len(text) - len(rest)
			if startsWithAny(rest, `"'`) {
				a.Pos.Offset++
				a.Value, rest, _ = strings.Cut(rest[1:], rest[:1])
			} else if end = strings.IndexAny(rest, htmlSpace+"<>"); end >= 0 {
				a.Value, rest = rest[:end], rest[end:]
			}
		}
		t.setAt(a.Name, resolved(a.Value, "&"), a.Pos)
	}
	return t, 0
}

func endTagsIn(source string) map[string]bool {
	names := map[string]bool{}
	for _, rest, found := strings.Cut(source, "</"); found; _, rest, found = strings.Cut(rest, "</") {
		names[strings.ToLower(rest[:nameLength(rest)])] = true
	}
	return names
}

// html converts the tags and text in some lines. An element may stay open, and hold the Markdown that follows.
func (r *reader) html(lines []text.Segment) {
	var joined strings.Builder
	var starts []int
	for _, line := range lines {
		starts = append(starts, joined.Len())
		joined.WriteString(r.source.Text[line.Start:line.Stop])
	}
	source := joined.String()
	place := func(offset int) diag.Pos {
		i := sort.SearchInts(starts, offset+1) - 1
		return r.at(lines[i].Start + offset - starts[i])
	}
	for at := 0; at < len(source) && !r.out.Failed(); {
		rest := source[at:]
		if length := r.skipMarkup(rest, place(at)); length > 0 {
			at += length
			continue
		}
		t, length := scanTag(rest)
		if length == 0 {
			if length = 1 + strings.Index(rest[1:], "<"); length == 0 {
				length = len(rest)
			}
			r.addText(resolved(rest[:length], "&"), place(at))
		} else {
			t.pos, t.text = place(at), rest[:length]
			for i, a := range t.attributes {
				t.attributes[i].Pos = place(at + a.Pos.Offset)
			}
			r.tag(t)
		}
		at += length
	}
}

// skipMarkup returns the length of a comment, a script or the like at the start of a text. One that never ends is text.
func (r *reader) skipMarkup(text string, pos diag.Pos) int {
	for _, marks := range [][2]string{{"<!--", "-->"}, {"<?", "?>"}, {"<!doctype", ">"}, {"<script", "</script>"}, {"<style", "</style>"}} {
		opening := len(marks[0])
		if len(text) <= opening || !strings.EqualFold(text[:opening], marks[0]) || marks[1][0] == '<' && !startsWithAny(text[opening:], htmlSpace+">") {
			continue
		}
		inside, _, isClosed := strings.Cut(text[2:], marks[1])
		if !isClosed {
			r.addText(text, pos)
			return len(text)
		}
		if data, ok := strings.CutPrefix(inside, "kitty-layout "); ok && marks[0] == "<?" {
			r.out.Instruction("kitty-layout", strings.TrimSpace(data), pos)
		}
		return 2 + len(inside) + len(marks[1])
	}
	return 0
}

// HTML's elements, by what becomes of them.
const (
	// The vocabulary has these.
	sameBlocks = "p div blockquote pre ul ol li dl dt dd h1 h2 h3 h4 h5 h6 hr figure aside table caption thead tbody tfoot tr td th"
	sameInline = "a img br span b i em strong u s sub sup small mark code kbd q ruby rt rp"
	// These only hold their content.
	plainBlocks = "center details section article nav main header footer address hgroup form fieldset body html"
	plainInline = "abbr acronym font big label picture time bdi bdo nobr video audio iframe object colgroup"
	// These never have an end tag, and those after img print nothing.
	voidElements = "br hr img source track wbr col input meta link param"
)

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
	case isAmong(html, sameBlocks), isAmong(html, sameInline):
		return html
	case isAmong(html, plainBlocks):
		return "div"
	case isAmong(html, plainInline):
		return "span"
	}
	return ""
}

func (r *reader) tag(t tag) {
	name, isVoid := vocabularyName(t.name), isAmong(t.name, voidElements)
	switch {
	case r.dialectTag(t):
	case t.isEnd:
		if !r.closeTags(t.name, "") && name == "" {
			r.addText(t.text, t.pos)
		}
	case !isVoid && !t.isEmpty && !r.closed[t.name] && !isAmong(t.name, "p li dt dd tr td th thead tbody tfoot rt rp"),
		isVoid && name == "" && len(t.attributes) == 0 && t.name != "wbr":
		// What is never closed, as in List<String> or <file name>, is not markup.
		r.addText(t.text, t.pos)
	case isVoid && name == "", t.name == "colgroup":
	default:
		r.closeImplied(t.name)
		n := r.elementOf(t, name)
		if r.add(n); !isVoid && !t.isEmpty {
			r.push(n)
		}
	}
}

// closeTags closes the innermost element that was opened by one of some tags, unless Markdown or a barrier is in between.
func (r *reader) closeTags(names, barriers string) bool {
	for i := len(r.open) - 1; r.open[i].tag != "" && !isAmong(r.open[i].tag, barriers); i-- {
		if isAmong(r.open[i].tag, names) {
			r.open = r.open[:i]
			return true
		}
	}
	return false
}

// closeImplied closes the elements whose end tags HTML lets one leave out.
func (r *reader) closeImplied(name string) {
	switch name {
	case "li":
		r.closeTags("li", "ul ol")
	case "dt", "dd":
		r.closeTags("dt dd", "dl")
	case "td", "th":
		r.closeTags("td th", "table")
	case "tr":
		r.closeTags("tr", "table")
	case "thead", "tbody", "tfoot":
		r.closeTags("tr", "table")
		r.closeTags("thead tbody tfoot", "table")
	case "rt", "rp":
		r.closeTags("rt rp", "ruby")
	}
	if isAmong(name, sameBlocks) || isAmong(name, plainBlocks) {
		r.closeTags("p", "")
	}
}

// elementOf keeps the attributes of HTML that matter on paper. Another element is the user's, and keeps them all.
func (r *reader) elementOf(t tag, name string) *node {
	n := &node{name: cmp.Or(name, t.name), pos: t.pos, tag: t.name}
	for _, a := range t.attributes {
		key := strings.ToLower(a.Name)
		switch {
		case !scan.IsName(a.Name) || strings.Contains(a.Name, ":") || key == "xmlns":
		case key == "name" && name == "a":
			if a.Value != t.get("id") {
				n.add(element("span", a.Pos, "id", r.labels.unique(a.Value)))
			}
		case key == "id":
			n.setAt("id", r.labels.unique(a.Value), a.Pos)
		case name == "":
			n.setAt(a.Name, a.Value, a.Pos)
		case key == "align":
			if value := strings.ToLower(a.Value); isAmong(value, "left center right justify") && name != "img" && name != "table" {
				n.setAt(key, value, a.Pos)
			}
		case name == "img" && (key == "width" || key == "height"):
			n.setAt(key, htmlLength(a.Value), a.Pos)
		case name == "img" && key == "src":
			n.setAt(key, r.imagePath(a.Value), a.Pos)
		case isAmong(name+"@"+key, "a@href img@alt ol@start ol@type td@colspan td@rowspan th@colspan th@rowspan") || isAmong(key, "class lang"):
			n.setAt(key, linkTarget(a.Value), a.Pos)
		}
	}
	switch t.name {
	case "center":
		n.set("align", "center")
	case "summary":
		n.set("class", "summary")
	case "img":
		// A browser would stretch a picture that the page must shrink.
		if n.get("width") != "" {
			n.attributes = slices.DeleteFunc(n.attributes, func(a xmlsrc.Attribute) bool { return a.Name == "height" })
		}
	}
	return n
}

// htmlLength returns "" for what is no length, such as "auto".
func htmlLength(value string) string {
	number := strings.TrimRight(value, "px%")
	if size, err := strconv.ParseFloat(number, 64); err != nil || !(size > 0) {
		return ""
	}
	if strings.HasSuffix(value, "%") {
		return value
	}
	return number + "px"
}
