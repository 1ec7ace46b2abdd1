package markdown

import (
	"cmp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// Some of pandoc's syntax means something else on GitHub: a picture's description as its caption, [Heading] as a link,
// lettered lists, and lines that begin with a bar. Those are read only in a document that shows itself to be pandoc's.

// pandocKeys are keys of front matter that only pandoc's templates have.
var pandocKeys = []string{"documentclass", "classoption", "geometry", "header-includes", "mainfont", "numbersections"}

// showsPandoc looks for what only a document for pandoc would have.
func showsPandoc(fields []field, tree ast.Node) bool {
	found := slices.ContainsFunc(fields, func(f field) bool { return slices.Contains(pandocKeys, f.key) })
	walk(tree, func(n ast.Node) {
		switch n := n.(type) {
		case *bracketed, *gridTable, *dashedTable, *citationMark:
			found = true
		case *attributesMark:
			// MkDocs's users put a colon or a space after the brace.
			_, isOfImage := n.PreviousSibling().(*ast.Image)
			found = found || n.format != "" || isOfImage && !startsWithAny(n.written[1:], ": ")
		}
	})
	return found
}

// headingLinksIn returns a link definition for the text of each heading, by its label.
func (r *reader) headingLinksIn(tree ast.Node) map[string]parser.Reference {
	links := map[string]parser.Reference{}
	walk(tree, func(n ast.Node) {
		if n.Kind() != ast.KindHeading || n.Lines().Len() == 0 {
			return
		}
		line := n.Lines().At(0)
		id := ""
		if given, ok := n.LastChild().(*attributesMark); ok && given.isOfBlock {
			line.Stop = min(line.Stop, given.Pos())
			id = given.id
		}
		id = cmp.Or(id, slug(strings.TrimSpace(r.plainText(n))))
		if label := util.ToLinkReference(line.Value(r.bytes)); links[label] == nil {
			links[label] = parser.NewReference([]byte(label), []byte("#"+id), nil)
		}
	})
	return links
}

// captionedPicture converts a paragraph that holds only a picture with a description, and reports whether it did.
func (r *reader) captionedPicture(paragraph ast.Node) bool {
	source, isImage := paragraph.FirstChild().(*ast.Image)
	if !isImage || !source.HasChildren() || paragraph.Kind() != ast.KindParagraph {
		return false
	}
	given, hasAttributes := source.NextSibling().(*attributesMark)
	if paragraph.ChildCount() > 2 || paragraph.ChildCount() == 2 && !hasAttributes {
		return false
	}
	figure := element("figure", r.at(source.Pos()))
	img := r.picture(unescape(string(source.Destination)), unescape(r.plainText(source)), nil, figure.pos)
	if hasAttributes {
		r.setAttributes(img, given.attributes)
		figure.set("id", img.remove("id"))
	}
	caption := element("caption", figure.pos)
	r.fillRun(caption, func() { r.children(source) })
	r.add(figure.add(img, caption))
	return true
}

// lineBlock converts a paragraph whose lines begin with a bar, and reports whether it did.
// A line without one goes on from the line before.
func (r *reader) lineBlock(lines []text.Segment) bool {
	hasBar := func(line text.Segment) bool {
		written := r.textOf(line)
		return strings.HasPrefix(written, "| ") || strings.TrimSpace(written) == "|"
	}
	if !hasBar(lines[0]) {
		return false
	}
	block := element("p", r.at(lines[0].Start), "indent", "0", "align", "left", "margin", "0.5em 0")
	r.add(block)
	r.fillRun(block, func() {
		for i, line := range lines {
			switch {
			case i > 0 && hasBar(line):
				r.add(element("br", r.at(line.Start)))
			case i > 0:
				r.addText(" ", r.at(line.Start))
			}
			if hasBar(line) {
				line.Start = min(line.Start+len("| "), line.Stop)
				indent := util.TrimLeftLength(line.Value(r.bytes), []byte(" "))
				r.addText(strings.Repeat("\u00a0", indent), r.at(line.Start))
			}
			r.fragment(line)
		}
	})
	return true
}

// macroCommands begin a paragraph that defines macros for the formulas.
var macroCommands = []string{`\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareMathOperator`}

// rawTeX converts the TeX that people put between paragraphs, and reports whether some lines were that.
func (r *reader) rawTeX(source ast.Node) bool {
	first := source.Lines().At(0)
	line := strings.TrimSpace(r.textOf(first))
	isBreak := line == `\newpage` || line == `\pagebreak` || line == `\clearpage`
	if isBreak && source.Lines().Len() == 1 {
		r.add(element("pagebreak", r.at(first.Start)))
		return true
	}
	defines := func(command string) bool {
		rest, hasCommand := strings.CutPrefix(line, command)
		return hasCommand && startsWithAny(rest, `{\*`)
	}
	if slices.ContainsFunc(macroCommands, defines) {
		r.add(r.withLines(element("macros", r.at(first.Start)), source))
		return true
	}
	return false
}

// rawBlock converts a listing that is marked {=format}, which is markup for that kind of output alone.
func (r *reader) rawBlock(source *ast.FencedCodeBlock, format string) {
	switch {
	case source.Lines().Len() == 0:
	case strings.HasPrefix(format, "html"):
		r.html(segments(source.Lines()))
	case (format == "latex" || format == "tex") && r.rawTeX(source):
	default:
		r.warn(r.at(source.Pos()), "this block is left out, since it is only for %s", format)
	}
}

// replaceByRaw is rawBlock for code within a line, which has been converted already.
func (r *reader) replaceByRaw(code *node, given *attributesMark) {
	*code = node{pos: code.pos}
	source := given.PreviousSibling()
	if !strings.HasPrefix(given.format, "html") {
		r.warn(code.pos, "this code is left out, since it is only for %s", given.format)
		return
	}
	var lines []text.Segment
	walk(source, func(n ast.Node) {
		if line, ok := n.(*ast.Text); ok {
			lines = append(lines, line.Segment)
		}
	})
	r.html(lines)
}

// parseScript reads H~2~O and 2^10^. Unless the document is pandoc's, they may hold only letters, digits and signs,
// since the same marks are in paths and ranges.
func (r *reader) parseScript(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	const longest = 64
	before := in.PrecendingCharacter()
	line, segment := in.PeekLine()
	sign := line[0]
	inside, after, isClosed := strings.Cut(string(line[1:min(len(line), longest)]), string(sign))
	if !isClosed || inside == "" || before == rune(sign) || startsWithAny(after, string(sign)) {
		return nil
	}
	isPlain := !strings.ContainsFunc(inside, func(c rune) bool { return !isAlphanumeric(c) && c != '+' && c != '-' })
	// GitHub strikes out a whole word between single tildes.
	isAttached := sign == '^' || isInWord(before) || before == ')'
	isMeant := r.Series.isPandoc || isPlain && isAttached
	if !isMeant || strings.ContainsAny(inside, htmlSpace+"[]`") {
		return nil
	}
	in.Advance(len(inside) + len("^^"))
	m := &enclosure{name: "sup", inside: text.NewSegment(segment.Start+1, segment.Start+1+len(inside))}
	if sign == '~' {
		m.name = "sub"
	}
	return m
}
