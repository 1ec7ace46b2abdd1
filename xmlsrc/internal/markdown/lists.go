package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// respelt shows one of goldmark's parsers a line whose marker is spelt as that parser knows it, at the same length.
type respelt struct {
	text.Reader
	line []byte
	// indent is what goldmark does not pass, since it takes the marker to begin the line.
	indent int
}

func (r respelt) AdvanceAndSetPadding(length, padding int) {
	r.Reader.AdvanceAndSetPadding(r.indent+length, padding)
}

func (r respelt) PeekLine() ([]byte, text.Segment) {
	_, segment := r.Reader.PeekLine()
	return r.line, segment
}

func withMarker(in text.Reader, offset int, marker string) respelt {
	line, _ := in.PeekLine()
	line = slices.Clone(line)
	copy(line[offset:], marker)
	return respelt{Reader: in, line: line}
}

// definitionParser lets goldmark's parsers of definition lists take pandoc's markers too: a tilde, and indented ones.
type definitionParser struct{ parser.BlockParser }

func (definitionParser) Trigger() []byte { return []byte(":~") }

type unindented struct{ parser.Context }

func (unindented) BlockIndent() int { return 0 }

func (p definitionParser) Open(parent ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, _ := in.PeekLine()
	offset := pc.BlockOffset()
	if offset < 0 || util.IsBlank(line[offset+1:]) {
		return nil, parser.NoChildren
	}
	// A line of a paragraph may begin with "~ 5 minutes".
	if line[offset] == '~' && offset == 0 && !bytes.HasPrefix(line, []byte("~  ")) {
		return nil, parser.NoChildren
	}
	if isCaptionAbove(parent, in, pc) {
		return nil, parser.NoChildren
	}
	withColon := withMarker(in, offset, ":")
	withColon.indent = offset
	return p.BlockParser.Open(parent, withColon, unindented{pc})
}

func (r *reader) term(source *extast.DefinitionTerm) {
	term := element("dt", r.at(source.Lines().At(0).Start))
	r.add(term)
	r.fillRun(term, func() { r.children(source) })
}

// letteredMarker matches pandoc's markers of ordered lists, such as a. (iv) B) and #.
var letteredMarker = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^( {0,3})(\(?)([a-zA-Z#]|[ivxlc]{2,7}|[IVXLC]{2,7}|[0-9]{1,7})([.)])(\t| +)`)
})

// letteredParser lets goldmark's parsers of lists and items take those markers.
type letteredParser struct{ parser.BlockParser }

func (p letteredParser) Trigger() []byte {
	triggers := append(slices.Clone(p.BlockParser.Trigger()), '#', '(')
	for letter := byte('a'); letter <= 'z'; letter++ {
		triggers = append(triggers, letter, letter-'a'+'A')
	}
	return triggers
}

func (p letteredParser) Open(parent ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	// Within an item a list needs no empty line before it. goldmark allows that to one which starts at 1.
	return p.BlockParser.Open(parent, withNumber(in, parent.Kind() == ast.KindListItem), pc)
}

func (p letteredParser) Continue(n ast.Node, in text.Reader, pc parser.Context) parser.State {
	return p.BlockParser.Continue(n, withNumber(in, false), pc)
}

// withNumber respells a lettered marker with digits.
func withNumber(in text.Reader, isFirst bool) text.Reader {
	line, _ := in.PeekLine()
	match := letteredMarker().FindSubmatch(line)
	if match == nil {
		return in
	}
	indent := match[1]
	bracket := match[2]
	label := match[3]
	ending := string(match[4])
	space := string(match[5])
	isPlain := len(bracket) == 0 && isDigit(label[0])
	// As in "B. Russell" and "p. 3".
	isAbbreviation := ending == "." && space == " " && len(label) == 1 &&
		('A' <= label[0] && label[0] <= 'Z' || label[0] == 'p' && startsWithAny(string(line[len(match[0]):]), digits))
	if isPlain || isAbbreviation || len(bracket) > 0 && ending != ")" {
		return in
	}
	last := "2"
	if _, start := numberingOf(string(label)); isFirst && start == 1 {
		last = "1"
	}
	return withMarker(in, len(indent), strings.Repeat("0", len(bracket)+len(label)-1)+last)
}

// numberingOf returns the type of <ol> that a label begins, or "" for digits, and its number.
func numberingOf(label string) (numerals string, number int) {
	lower := strings.ToLower(label)
	switch {
	case label == "#":
		return "", 1
	case isDigit(label[0]):
		number, _ = strconv.Atoi(label)
		return "", number
	case len(label) == 1 && lower != "i":
		numerals = "a"
		number = int(lower[0]-'a') + 1
	default:
		numerals = "i"
		number = romanValue(lower)
	}
	if lower != label {
		numerals = strings.ToUpper(numerals)
	}
	return numerals, number
}

func romanValue(numeral string) (total int) {
	values := map[byte]int{'i': 1, 'v': 5, 'x': 10, 'l': 50, 'c': 100}
	for i := range len(numeral) {
		if i+1 < len(numeral) && values[numeral[i]] < values[numeral[i+1]] {
			total -= values[numeral[i]]
		} else {
			total += values[numeral[i]]
		}
	}
	return total
}

func (r *reader) list(source *ast.List) {
	items := element("ul", r.at(source.Pos()))
	if source.IsOrdered() {
		items.name = "ol"
		start := source.Start
		if r.Series.isPandoc {
			if match := letteredMarker().FindSubmatch(r.bytes[items.pos.Offset:]); match != nil {
				var numerals string
				numerals, start = numberingOf(string(match[3]))
				items.set("type", numerals)
			}
		}
		if start != 1 {
			items.set("start", strconv.Itoa(start))
		}
	}
	r.wrap(items, source)
}
