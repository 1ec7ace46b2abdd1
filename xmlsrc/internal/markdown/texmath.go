package markdown

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// texDelimiters are a way to write a formula that TeX has, and Markdown has not.
type texDelimiters struct {
	opening, closing string
	isDisplay        bool
	// areKept says that the delimiters are part of the formula.
	areKept bool
}

// mathEnvironments are those that stand in the text by themselves. Each may have a star.
var mathEnvironments = []string{"equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray"}

// texDelimitersAt returns those that open at the start of a text. mdBook doubles their backslashes.
func texDelimitersAt(source string) (d texDelimiters, ok bool) {
	for _, d := range []texDelimiters{
		{opening: `\(`, closing: `\)`},
		{opening: `\\(`, closing: `\\)`},
		{opening: `\[`, closing: `\]`, isDisplay: true},
		{opening: `\\[`, closing: `\\]`, isDisplay: true},
		{opening: `\eqref{`, closing: `}`, areKept: true},
	} {
		if strings.HasPrefix(source, d.opening) {
			return d, true
		}
	}
	rest, isEnvironment := strings.CutPrefix(source, `\begin{`)
	name, _, isClosed := strings.Cut(rest[:min(len(rest), len("multline*}"))], "}")
	if !isEnvironment || !isClosed || !slices.Contains(mathEnvironments, strings.TrimSuffix(name, "*")) {
		return d, false
	}
	d = texDelimiters{opening: `\begin{` + name + `}`, closing: `\end{` + name + `}`, isDisplay: true, areKept: true}
	return d, true
}

// areDoubled says that the formula has Markdown's escapes too.
func (d texDelimiters) areDoubled() bool { return strings.HasPrefix(d.opening, `\\`) }

// parseTeXMath reads a formula within a paragraph, but not the brackets that are only escaped, as in \[1\].
func (r *reader) parseTeXMath(parent ast.Node, in text.Reader, _ parser.Context) ast.Node {
	const longest = 2000
	before := in.PrecendingCharacter()
	block, offset := r.blockAt(parent, in)
	rest := block.text[offset:min(len(block.text), offset+longest)]
	d, isOpening := texDelimitersAt(rest)
	if !isOpening {
		return nil
	}
	tex, _, isClosed := strings.Cut(rest[len(d.opening):], d.closing)
	if !isClosed || strings.TrimSpace(tex) == "" || strings.Contains(tex, "`") {
		return nil
	}
	length := len(d.opening) + len(tex) + len(d.closing)
	switch {
	case d.areKept:
		tex = rest[:length]
	case d.areDoubled():
		tex = unescape(tex)
	case isSurelyTeX(tex):
	case d.isDisplay && !isSpacedSum(tex), !d.isDisplay && !r.isParenthesizedFormula(before, tex):
		return nil
	}
	in.Advance(length)
	formula := &mark{kind: mathMark, text: tex}
	if d.isDisplay {
		formula.kind = displayMark
	}
	if !d.areKept {
		formula.opening = len(d.opening)
	}
	return formula
}

var (
	texSign  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\[a-zA-Z]{2}|\w\^|[)}]\^|[_^]\{`) })
	longWord = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL{3}|[^\x00-\x7f]|\\[_*]`) })
)

// isSurelyTeX looks for a command or a power, or else for a relation or an index among single letters.
func isSurelyTeX(tex string) bool {
	if texSign().MatchString(tex) && !strings.Contains(tex, `:\`) {
		return true
	}
	return !longWord().MatchString(tex) && strings.ContainsAny(tex, "=_<>") && strings.ContainsFunc(tex, isAlphanumeric)
}

// isSpacedSum tells \[ a + b \] from \[a\] and \[ ok \].
func isSpacedSum(tex string) bool {
	return startsWithAny(tex, htmlSpace) && strings.ContainsAny(tex, "+-*/(") && !longWord().MatchString(tex)
}

// isParenthesizedFormula judges \(x\), \(n-1\) and \(12\), as against file\(s\) and \(see above\).
func (r *reader) isParenthesizedFormula(before rune, tex string) bool {
	switch {
	case isAlphanumeric(before):
		return false
	case r.hasTeXParentheses():
		return true
	}
	hasLetter := strings.ContainsFunc(tex, func(c rune) bool { return isAlphanumeric(c) && !isDigit(byte(c)) })
	return hasLetter && !longWord().MatchString(tex) && !strings.Contains(tex, ".")
}

// hasTeXParenthesesIn reports whether a text has some \(…\) that can be nothing but a formula.
func hasTeXParenthesesIn(source string) bool {
	_, rest, _ := strings.Cut(source, `\(`)
	for piece := range strings.SplitSeq(rest, `\(`) {
		if tex, _, isClosed := strings.Cut(piece, `\)`); isClosed && isSurelyTeX(tex) {
			return true
		}
	}
	return false
}

// texDisplay is a formula whose delimiters begin and end lines, so that its own are not taken for lists or headings.
type texDisplay struct {
	ast.CodeBlock
	texDelimiters
	// end is the offset of the closing delimiter.
	end int
}

type texDisplayParser struct {
	interrupter
	source string
}

func (texDisplayParser) Trigger() []byte { return []byte{'\\'} }

func (p texDisplayParser) Open(_ ast.Node, in text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, start := trimmedLine(in)
	d, isOpening := texDelimitersAt(line)
	if !isOpening || !d.isDisplay || strings.Contains(line, d.closing) {
		return nil, parser.NoChildren
	}
	_, segment := in.PeekLine()
	end := p.endOf(d, segment.Stop)
	texStart := start + len(d.opening)
	if end < 0 || line != d.opening && !d.areKept && !isSurelyTeX(p.source[texStart:end]) {
		return nil, parser.NoChildren
	}
	formula := &texDisplay{texDelimiters: d, end: end}
	if d.areKept {
		texStart = start
	}
	if line != d.opening || d.areKept {
		formula.Lines().Append(text.NewSegment(texStart, segment.Stop))
	}
	in.AdvanceToEOL()
	return formula, parser.NoChildren
}

// endOf returns the offset of the closing delimiter, or -1 if an empty line or another opening comes first.
func (p texDisplayParser) endOf(d texDelimiters, offset int) int {
	for line := range strings.Lines(p.source[offset:]) {
		trimmed := strings.Trim(line, htmlSpace+">")
		if trimmed == "" || strings.HasPrefix(trimmed, d.opening) {
			break
		}
		if column := strings.Index(line, d.closing); column >= 0 {
			return offset + column
		}
		offset += len(line)
	}
	return -1
}

func (texDisplayParser) Continue(n ast.Node, in text.Reader, _ parser.Context) parser.State {
	formula := n.(*texDisplay)
	_, segment := in.PeekLine()
	if segment.Stop <= formula.end {
		n.Lines().Append(segment)
		in.AdvanceToEOL()
		return parser.Continue | parser.NoChildren
	}
	afterClosing := formula.end + len(formula.closing)
	if formula.areKept {
		n.Lines().Append(segment.WithStop(afterClosing))
	} else {
		n.Lines().Append(segment.WithStop(formula.end))
	}
	in.Advance(afterClosing - segment.Start + segment.Padding)
	return parser.Close
}

func (r *reader) texDisplay(source *texDisplay) {
	formula := r.withLines(element("math", r.at(source.Pos()), "display", "block"), source)
	if source.areDoubled() {
		for _, line := range formula.children {
			line.text = unescape(line.text)
		}
	}
	r.add(formula)
}
