package markdown

import (
	"bytes"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// blockParser parses the whole of the present file. goldmark tries its parts from the lowest priority up.
func (r *reader) blockParser() parser.Parser {
	const (
		beforeLists          = 250
		afterLinkDefinitions = 200
	)
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		standard := block.Value.(parser.BlockParser)
		isOfLists := standard == parser.NewListParser() || standard == parser.NewListItemParser()
		extended := standard
		if isOfLists && r.Series.isPandoc && !r.isKiTTy {
			extended = letteredParser{standard}
		}
		switch standard {
		case parser.NewListParser(), parser.NewBlockquoteParser():
			blocks[i].Value = depthLimiter{extended}
		case parser.NewListItemParser():
			blocks[i].Value = extended
		case parser.NewHTMLBlockParser():
			blocks[i].Value = &svgBlockParser{BlockParser: standard, ends: r.svgEnds}
		}
	}
	notes := noteParser{BlockParser: extension.NewFootnoteBlockParser(), isKiTTy: r.isKiTTy}
	blocks = append(blocks,
		util.Prioritized(depthLimiter{notes}, beforeLists),
		util.Prioritized(displayParser{}, beforeLists),
		util.Prioritized(tagLineParser{isKiTTy: r.isKiTTy}, beforeLists),
	)
	if !r.isKiTTy {
		blocks = append(blocks, r.blocksOutsideDialect()...)
	}
	transformers := parser.DefaultParagraphTransformers()
	transformers = append(transformers, util.Prioritized(tableFinder{r}, afterLinkDefinitions))
	return parser.NewParser(
		parser.WithBlockParsers(blocks...),
		parser.WithInlineParsers(r.inlineParsers()...),
		parser.WithParagraphTransformers(transformers...),
	)
}

// blocksOutsideDialect returns the parsers of pandoc's and MkDocs's blocks.
func (r *reader) blocksOutsideDialect() []util.PrioritizedValue {
	const (
		beforeRules = 150
		beforeCode  = 450
	)
	return []util.PrioritizedValue{
		util.Prioritized(depthLimiter{fenceParser{lastFences: map[byte]int{}}}, beforeRules),
		util.Prioritized(depthLimiter{admonitionParser{}}, beforeRules),
		util.Prioritized(depthLimiter{definitionParser{extension.NewDefinitionListParser()}}, beforeRules),
		util.Prioritized(definitionParser{extension.NewDefinitionDescriptionParser()}, beforeRules),
		util.Prioritized(texDisplayParser{source: r.source.Text}, beforeRules),
		util.Prioritized(gridParser{}, beforeRules),
		util.Prioritized(dashedParser{source: r.source.Text, triggers: []byte{'-'}}, beforeRules),
		util.Prioritized(dashedParser{source: r.source.Text}, beforeCode),
	}
}

// inlineParser takes any lines as one paragraph.
func (r *reader) inlineParser() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(r.inlineParsers()...),
	)
}

// depthLimiter opens nothing once the document is sure to be refused for its depth, as each level scans its line again.
type depthLimiter struct{ parser.BlockParser }

func (d depthLimiter) Open(parent ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if len(pc.OpenedBlocks()) > xmlsrc.MaxDepth {
		return nil, parser.NoChildren
	}
	return d.BlockParser.Open(parent, in, pc)
}

// interrupter is what our kinds of block share: each may follow a paragraph with no empty line between.
type interrupter struct{}

func (interrupter) Close(ast.Node, text.Reader, parser.Context) {}
func (interrupter) CanInterruptParagraph() bool                 { return true }
func (interrupter) CanAcceptIndentedLine() bool                 { return false }

// display is a formula between lines of $$, whose own lines must not be taken for lists or headings.
type display struct{ ast.CodeBlock }

const displayFence = "$$"

type displayParser struct{ interrupter }

func (displayParser) Trigger() []byte { return []byte{'$'} }

func (displayParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := in.PeekLine()
	if string(bytes.TrimSpace(line)) != displayFence {
		return nil, parser.NoChildren
	}
	// A stray fence must not swallow the paragraphs up to the next formula.
	formula, _, isClosed := bytes.Cut(in.Source()[segment.Stop:], []byte(displayFence))
	if !isClosed || bytes.Contains(formula, []byte("\n\n")) {
		return nil, parser.NoChildren
	}
	in.AdvanceToEOL()
	return &display{}, parser.NoChildren
}

func (displayParser) Continue(n ast.Node, in text.Reader, _ parser.Context) parser.State {
	line, segment := in.PeekLine()
	if end := bytes.Index(line, []byte(displayFence)); end >= 0 {
		n.Lines().Append(segment.WithStop(segment.Start + end - segment.Padding))
		in.Advance(end + len(displayFence))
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
	line, _ := in.PeekLine()
	rest := strings.TrimSpace(string(line))
	for rest != "" {
		t, length := scanTag(rest)
		if length == 0 || !isSettingTag(t.name, p.isKiTTy) {
			return nil, parser.NoChildren
		}
		rest = strings.TrimSpace(rest[length:])
	}
	return openHTMLBlock(in), parser.NoChildren
}

func (tagLineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

// openHTMLBlock takes the present line as the first of a block of HTML.
func openHTMLBlock(in text.Reader) ast.Node {
	_, segment := in.PeekLine()
	block := ast.NewHTMLBlock(ast.HTMLBlockType7)
	block.Lines().Append(segment)
	in.AdvanceToEOL()
	return block
}
