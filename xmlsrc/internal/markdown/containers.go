package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// container is a block that holds others: pandoc's fenced div, or an admonition or a tab of MkDocs's.
type container struct {
	ast.Blockquote
	attributes
	// title is Markdown. hasTitle tells an empty one, which takes the usual title away, from none.
	title    text.Segment
	hasTitle bool
	// fence is the character of the line that closes the block, or 0 if its content is indented instead.
	fence byte
	// isCallout says that the block stands out from the text whatever its class is.
	isCallout bool
}

const fenceLength = len(":::")

// trimmedLine returns the present line without the space round it, and its offset in the source.
func trimmedLine(in text.Reader) (line string, start int) {
	whole, segment := in.PeekLine()
	fromFirst := strings.TrimLeft(string(whole), htmlSpace)
	return strings.TrimRight(fromFirst, htmlSpace), segment.Stop - len(fromFirst)
}

func isClosingFence(line string, fence byte) bool {
	return len(line) >= fenceLength && strings.Trim(line, string(fence)) == ""
}

// fenceParser reads the blocks between lines of ::: and, as newer MkDocs has them, of ///.
type fenceParser struct {
	interrupter
	// lastFences has the offset of the last line that could close a block, by its character, once that is needed.
	lastFences map[byte]int
}

func (fenceParser) Trigger() []byte { return []byte(":/") }

func (p fenceParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(in)
	rest := strings.TrimLeft(line, line[:1])
	if len(line)-len(rest) < fenceLength {
		return nil, parser.NoChildren
	}
	block := &container{fence: line[0]}
	rest = strings.TrimLeft(rest, " \t")
	// A line that nothing closes, such as mkdocstrings' ::: module, is text.
	if !block.readOpening(rest, start+len(line)-len(rest)) || p.lastFence(in.Source(), block.fence) < start {
		return nil, parser.NoChildren
	}
	in.AdvanceToEOL()
	return block, parser.HasChildren
}

func (p fenceParser) lastFence(source []byte, fence byte) int {
	if _, isKnown := p.lastFences[fence]; !isKnown {
		p.lastFences[fence] = -1
		offset := 0
		for line := range strings.Lines(string(source)) {
			if isClosingFence(strings.Trim(line, htmlSpace+">"), fence) {
				p.lastFences[fence] = offset
			}
			offset += len(line)
		}
	}
	return p.lastFences[fence]
}

// readOpening reads what follows the fence: a class, attributes, and a title as it is, in brackets or after a bar.
func (c *container) readOpening(opening string, offset int) bool {
	opening = strings.TrimRight(opening, ": \t")
	class, rest := cutName(opening)
	rest = strings.TrimLeft(rest, " \t")
	given, length := scanAttributes(rest)
	isEmptyBraces := class == "" && rest == "{}"
	if class == "" && length == 0 {
		return isEmptyBraces
	}
	c.attributes = given
	if class != "" {
		c.classes = slices.Insert(c.classes, 0, class)
	}
	title := strings.TrimLeft(rest[length:], " \t")
	// Rust's and C#'s comments begin with three slashes too.
	if c.fence == '/' && title != "" && title[0] != '|' {
		return false
	}
	title = strings.TrimLeft(title, "| \t")
	start := offset + len(opening) - len(title)
	c.title = text.NewSegment(start, start+len(title))
	if strings.HasPrefix(title, "[") && strings.Index(title, "]") == len(title)-1 {
		c.title = text.NewSegment(start+1, start+len(title)-1)
	}
	c.hasTitle = title != ""
	return true
}

func (fenceParser) Continue(n ast.Node, in text.Reader, pc parser.Context) parser.State {
	line, _ := trimmedLine(in)
	block := n.(*container)
	if !isClosingFence(line, block.fence) || block.holdsOpenFence(pc) {
		return parser.Continue | parser.HasChildren
	}
	in.AdvanceToEOL()
	return parser.Close
}

// holdsOpenFence reports whether a closing fence belongs to a block within this one, or to a listing.
func (c *container) holdsOpenFence(pc parser.Context) bool {
	for _, open := range slices.Backward(pc.OpenedBlocks()) {
		switch inner := open.Node.(type) {
		case *ast.FencedCodeBlock:
			return true
		case *container:
			if inner.fence == c.fence {
				return inner != c
			}
		}
	}
	return false
}

// admonitionParser reads !!! note "Title", its foldable forms ??? and ???+, and the tab === "Title".
type admonitionParser struct{ interrupter }

func (admonitionParser) Trigger() []byte { return []byte("!?=") }

func (admonitionParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(in)
	rest, isMarked := strings.CutPrefix(line, strings.Repeat(line[:1], fenceLength))
	if !isMarked {
		return nil, parser.NoChildren
	}
	isTab := line[0] == '='
	block := &container{isCallout: !isTab}
	rest = strings.TrimLeft(rest, "+! \t")
	if isTab {
		block.classes = []string{"tab"}
	} else {
		rest = block.readClasses(rest)
	}
	titleStart := start + len(line) - len(rest)
	isQuoted := len(rest) >= len(`""`) && rest[0] == '"' && rest[len(rest)-1] == '"'
	isKnown := len(block.classes) > 0 && calloutOf(block.classes[:1]).kind != ""
	switch {
	case isQuoted:
		block.title = text.NewSegment(titleStart+1, start+len(line)-1)
	case isKnown, rest == "" && !isTab && len(block.classes) > 0:
		block.title = text.NewSegment(titleStart, start+len(line))
	default:
		return nil, parser.NoChildren
	}
	block.hasTitle = rest != ""
	in.AdvanceToEOL()
	return block, parser.HasChildren
}

// readClasses reads an admonition's type and the words that modify it, and returns what may be its title.
func (c *container) readClasses(words string) (rest string) {
	hasQuotedTitle := strings.HasSuffix(words, `"`)
	for {
		class, after := cutName(words)
		isModifier := class == "inline" || class == "end" || class == "annotate"
		if class == "" || len(c.classes) > 0 && !hasQuotedTitle && !isModifier {
			return words
		}
		c.classes = append(c.classes, strings.ToLower(class))
		words = strings.TrimLeft(after, " \t")
	}
}

func (admonitionParser) Continue(_ ast.Node, in text.Reader, _ parser.Context) parser.State {
	const indent = 4
	line, _ := in.PeekLine()
	if util.IsBlank(line) {
		in.AdvanceToEOL()
		return parser.Continue | parser.HasChildren
	}
	length, padding := util.IndentPosition(line, in.LineOffset(), indent)
	if length < 0 {
		return parser.Close
	}
	in.AdvanceAndSetPadding(length, padding)
	return parser.Continue | parser.HasChildren
}
