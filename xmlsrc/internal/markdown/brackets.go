package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// blockText is the text of the paragraph, heading or cell whose marks goldmark is looking for.
type blockText struct {
	*markup
	block ast.Node
	// closers has, by the offset of each opening bracket, that of the one which closes it. It is made on demand.
	closers map[int]int
}

// blockAt returns the text of a block, and the offset in it that goldmark has reached.
func (r *reader) blockAt(block ast.Node, in text.Reader) (*blockText, int) {
	if r.latestBlock == nil || r.latestBlock.block != block {
		r.latestBlock = &blockText{markup: newMarkup(r.source, segments(block.Lines())), block: block}
	}
	_, position := in.Position()
	return r.latestBlock, r.latestBlock.offsetOf(position.Start)
}

// closerOf returns the offset of the bracket that closes the one at an offset.
func (b *blockText) closerOf(opener int) (closer int, ok bool) {
	if b.closers == nil {
		b.closers = pairBrackets(b.text)
	}
	closer, ok = b.closers[opener]
	return closer, ok
}

// pairBrackets passes over code and escapes.
func pairBrackets(source string) map[int]int {
	// What brackets hold is parsed once more for each pair round it, so those that hold too many levels are text.
	const mostLevels = 16
	type opener struct{ offset, levels int }
	var open []opener
	closers := map[int]int{}
	unclosedCode := map[string]bool{}
	for i := 0; i < len(source); i++ {
		switch source[i] {
		case '\\':
			i++
		case '`':
			i += codeLength(source[i:], unclosedCode) - 1
		case '[':
			open = append(open, opener{offset: i})
		case ']':
			if len(open) == 0 {
				continue
			}
			last := open[len(open)-1]
			open = open[:len(open)-1]
			if last.levels < mostLevels {
				closers[last.offset] = i
			}
			if len(open) > 0 {
				outer := &open[len(open)-1]
				outer.levels = max(outer.levels, last.levels+1)
			}
		}
	}
	return closers
}

// codeLength returns that of the code at the start of a text, or of its backquotes if nothing closes them.
func codeLength(source string, unclosed map[string]bool) int {
	rest := strings.TrimLeft(source, "`")
	fence := source[:len(source)-len(rest)]
	for !unclosed[fence] {
		_, after, isFound := strings.Cut(rest, fence)
		rest = strings.TrimLeft(after, "`")
		if isFound && len(rest) == len(after) {
			return len(source) - len(rest)
		}
		unclosed[fence] = !isFound
	}
	return len(fence)
}

// bracketed is a note written as ^[text], or a span written as [text]{attributes}.
type bracketed struct {
	ast.CodeSpan
	attributes
	isNote bool
	// inside is parsed when the mark is converted.
	inside []text.Segment
}

func (r *reader) parseInlineNote(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	block, offset := r.blockAt(parent, in)
	opener := offset + len("^")
	closer, isClosed := block.closerOf(opener)
	if !isClosed {
		return nil
	}
	inside, after := block.text[opener+1:closer], block.text[closer+1:]
	// As in ^[link](address)^, and in a regular expression such as ^[a-z]+ or /^[0-9]/.
	isPattern := !strings.ContainsAny(inside, htmlSpace+"@") &&
		(strings.ContainsRune(" \n/(|", before) || startsWithAny(after, "+*?{$"))
	if isPattern || startsWithAny(after, "(") || strings.TrimSpace(inside) == "" {
		return nil
	}
	in.Advance(closer + 1 - offset)
	return &bracketed{isNote: true, inside: block.between(opener+1, closer)}
}

func (r *reader) parseSpan(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	before := in.PrecendingCharacter()
	block, offset := r.blockAt(parent, in)
	closer, isClosed := block.closerOf(offset)
	if !isClosed {
		return nil
	}
	given, length := scanAttributes(block.text[closer+1:])
	// In [text][label]{.class} the attributes are the link's.
	if length == 0 || before == ']' {
		return nil
	}
	in.Advance(closer + 1 + length - offset)
	return &bracketed{attributes: given, inside: block.between(offset+1, closer)}
}

func (r *reader) bracketed(m *bracketed) {
	name := "span"
	switch {
	case m.isNote:
		name = "footnote"
	case m.hasClass("smallcaps"):
		name = "sc"
	case m.hasClass("underline", "ul"):
		name = "u"
	case m.hasClass("mark"):
		name = "mark"
	}
	n := element(name, r.at(m.Pos()))
	r.setAttributes(n, m.attributes)
	r.addWithFragment(n, m.inside...)
}
