package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// The package goldmark/extension compiles regular expressions whenever the program starts, for longer than it takes
// to read a short document. So tables, notes and the rest are parsed here, by goldmark's interfaces.

func blockParser(isKiTTy bool) parser.Parser {
	const beforeLists = 250
	blocks := append(parser.DefaultBlockParsers(),
		util.Prioritized(noteParser{isKiTTy: isKiTTy}, beforeLists), util.Prioritized(displayParser{}, beforeLists), util.Prioritized(tagLineParser{isKiTTy: isKiTTy}, beforeLists))
	for i, block := range blocks {
		if block.Value == parser.NewListParser() || block.Value == parser.NewBlockquoteParser() {
			blocks[i].Value = shallow{block.Value.(parser.BlockParser)}
		}
	}
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(inlineParsers(isKiTTy)...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
}

// shallow opens nothing once the document is sure to be refused for its depth, since each level scans its line again.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) > xmlsrc.MaxDepth {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, in, pc)
}

// inlineParser takes any lines as one paragraph.
func inlineParser(isKiTTy bool) parser.Parser {
	return parser.NewParser(parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(inlineParsers(isKiTTy)...))
}

// interrupter is what our kinds of block share.
type interrupter struct{}

func (interrupter) Close(ast.Node, text.Reader, parser.Context) {}
func (interrupter) CanInterruptParagraph() bool                 { return true }
func (interrupter) CanAcceptIndentedLine() bool                 { return false }

type noteParser struct {
	interrupter
	isKiTTy bool
}

func (noteParser) Trigger() []byte { return []byte{'['} }

// noteLabel reads [^label] and returns its length, or 0.
func noteLabel(line []byte) (label string, length int) {
	const longest = 200
	end := bytes.IndexByte(line[:min(len(line), longest)], ']')
	if !bytes.HasPrefix(line, []byte("[^")) || end < len("[^x") {
		return "", 0
	}
	return util.ToLinkReference(line[len("[^"):end]), end + 1
}

func (noteParser) Open(_ ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := in.PeekLine()
	start := max(pc.BlockOffset(), 0)
	label, length := noteLabel(line[start:])
	if length == 0 || !bytes.HasPrefix(line[start+length:], []byte(":")) {
		return nil, parser.NoChildren
	}
	length += start + len(":")
	in.Advance(len(line) - len(bytes.TrimLeft(line[length:], " \t")))
	return &note{label: label}, parser.HasChildren
}

func (p noteParser) Continue(_ ast.Node, in text.Reader, _ parser.Context) parser.State {
	if line, _ := in.PeekLine(); p.isKiTTy && util.IsBlank(line) {
		// There a note is one paragraph, and what is indented after it is code.
		return parser.Close
	} else if !util.IsBlank(line) {
		const indent = 4
		start, padding := util.IndentPosition(line, in.LineOffset(), indent)
		if start < 0 {
			return parser.Close
		}
		in.AdvanceAndSetPadding(start, padding)
	}
	return parser.Continue | parser.HasChildren
}

// display is a formula between lines of $$, whose own lines must not be taken for lists or headings.
type display struct{ ast.CodeBlock }

type displayParser struct{ interrupter }

func (displayParser) Trigger() []byte { return []byte{'$'} }

func (displayParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := in.PeekLine()
	if string(bytes.TrimSpace(line)) != "$$" {
		return nil, parser.NoChildren
	}
	rest := in.Source()[segment.Stop:]
	if end := bytes.Index(rest, []byte("$$")); end < 0 || bytes.Contains(rest[:end], []byte("\n\n")) {
		return nil, parser.NoChildren
	}
	in.AdvanceToEOL()
	return &display{}, parser.NoChildren
}

func (displayParser) Continue(n ast.Node, in text.Reader, _ parser.Context) parser.State {
	line, segment := in.PeekLine()
	if end := bytes.Index(line, []byte("$$")); end >= 0 {
		n.Lines().Append(segment.WithStop(segment.Start + end - segment.Padding))
		in.Advance(end + len("$$"))
		return parser.Close
	}
	n.Lines().Append(segment)
	in.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// tagLineParser makes a block of a line that has only KiTTy's tags. In CommonMark it would run on to a blank line.
type tagLineParser struct {
	interrupter
	isKiTTy bool
}

func (tagLineParser) Trigger() []byte { return []byte{'<'} }

func (p tagLineParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := in.PeekLine()
	for rest := strings.TrimSpace(string(line)); rest != ""; {
		t, length := scanTag(rest)
		if length == 0 || !isAmong(t.name, "pagebreak toc") && (!p.isKiTTy || !isAmong(t.name, settingTags)) {
			return nil, parser.NoChildren
		}
		rest = strings.TrimSpace(rest[length:])
	}
	block := ast.NewHTMLBlock(ast.HTMLBlockType7)
	block.Lines().Append(segment)
	in.AdvanceToEOL()
	return block, parser.NoChildren
}

func (tagLineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}
