package markdown

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// This file curls quotes and makes dashes. goldmark's typographer knows no language, takes 'test' for an elision,
// and would make a dash of --flag.

// replacement is a character that takes the place of some bytes of a text.
type replacement struct {
	offset, length int
	character      string
	// quote is the place of a quotation mark among the four that a language has, from "0" to "3", or "".
	// Only the layout knows the language, so the character is the English one until then.
	quote string
}

// proseNode is a text whose punctuation may be curled.
func proseNode(text string, pos diag.Pos) *node { return &node{text: text, pos: pos, isProse: true} }

// addProse adds a stretch of Markdown's text. What is escaped in it stays as it is.
func (r *reader) addProse(written string, pos diag.Pos) {
	for written != "" {
		length := strings.IndexAny(written, `\&`)
		if length == 0 {
			var character string
			character, length = readEscape(written)
			r.addText(character, pos)
		} else {
			if length < 0 {
				length = len(written)
			}
			r.add(proseNode(written[:length], pos))
		}
		written = written[length:]
		pos.Offset += length
	}
}

// writeText writes a text with its replacements.
func (n *node) writeText(out output) {
	done := 0
	at := func(offset int) diag.Pos {
		return n.pos.Source.At(min(n.pos.Offset+offset, len(n.pos.Source.Text)))
	}
	for _, change := range n.replacements {
		pos := at(change.offset)
		out.Text(n.text[done:change.offset], at(done))
		if change.quote == "" {
			out.Text(change.character, pos)
		} else {
			out.Open("span", pos, xmlsrc.Attribute{Name: "data-quote", Value: change.quote, Pos: pos})
			out.Text(change.character, pos)
			out.Close()
		}
		done = change.offset + change.length
	}
	out.Text(n.text[done:], at(done))
}

// passage is the text of one block, across its emphasis and links.
type passage struct {
	text   strings.Builder
	pieces []passagePiece
}

type passagePiece struct {
	*node
	start int
}

// standIn takes the place of code, a formula or a picture, which is a word to the quotes round it.
const standIn = "x"

// curl finds the replacements in all the prose below an element.
func curl(block *node) {
	var p passage
	p.gather(block)
	p.finish()
	if block.ending != nil {
		curl(block.ending)
	}
}

func (p *passage) gather(parent *node) {
	for _, n := range parent.children {
		switch n.name {
		case "":
			if n.isProse {
				p.pieces = append(p.pieces, passagePiece{node: n, start: p.text.Len()})
			}
			p.text.WriteString(n.text)
		case "a", "span", "em", "strong", "b", "i", "u", "s", "sc", "mark", "small", "sub", "sup", "q":
			if len(n.children) == 0 && n.name == "a" {
				p.text.WriteString(standIn)
			}
			p.gather(n)
		case "code", "kbd", "math", "img", "svg", "ref":
			p.text.WriteString(standIn)
		case "cite", "cites":
			p.text.WriteString(standIn)
			curl(n)
		case "footnote", "endnote", "sidenote":
			curl(n)
		case "br":
			p.text.WriteString("\n")
		case "pre", "chart", "macros":
			p.finish()
		default:
			p.finish()
			// A user's own element may hold data, unless it holds paragraphs.
			isUsers := n.tag != "" && vocabularyName(n.tag) == ""
			if !isUsers || slices.ContainsFunc(n.children, func(child *node) bool { return child.name == "p" }) {
				curl(n)
			}
		}
	}
}

// finish hands each replacement to the text that it lies in, and begins a new passage.
func (p *passage) finish() {
	source := p.text.String()
	if len(p.pieces) > 0 {
		c := curler{text: source, pieces: p.pieces}
		c.run()
	}
	p.text.Reset()
	p.pieces = p.pieces[:0]
}

// curler goes through one passage.
type curler struct {
	text   string
	pieces []passagePiece
	// openDoubles counts the double quotes that are open.
	openDoubles int
	// openSingles are single quotes that are apostrophes unless something closes them.
	openSingles []openQuote
	// wordEnd is the end of the latest word that was judged, and isInAddress what was found.
	wordEnd     int
	isInAddress bool
}

// openQuote is the index of a replacement in a text.
type openQuote struct {
	*node
	index int
}

func (c *curler) run() {
	for _, piece := range c.pieces {
		for i := 0; i < len(piece.text); {
			skipped := strings.IndexAny(piece.text[i:], `"'-.`)
			if skipped < 0 {
				break
			}
			i += skipped
			i += c.replace(piece, i)
		}
	}
}

// replace looks at the sign at an offset in a piece, and returns how many bytes it has dealt with.
func (c *curler) replace(piece passagePiece, offset int) (length int) {
	rest := piece.text[offset:]
	length = 1
	// Two apostrophes are TeX's or a program's, and stay as they are.
	if strings.HasPrefix(rest, "''") {
		return len("''")
	}
	if rest[0] == '-' || rest[0] == '.' {
		length = len(rest) - len(strings.TrimLeft(rest, rest[:1]))
		if length == 1 {
			return length
		}
	}
	start := piece.start + offset
	before, after := lastRune(c.text[:start]), firstRune(c.text[start+length:])
	change := replacement{offset: offset, length: length}
	switch {
	case rest[0] == '"':
		change.character, change.quote = c.doubleQuote(before, after)
	case rest[0] == '\'':
		change.character, change.quote = c.singleQuote(piece.node, before, c.text[start+length:])
	case !c.isAddressAt(start):
		change.character = dashOrEllipsis(rest[:length], before, after)
	}
	if change.character != "" {
		piece.replacements = append(piece.replacements, change)
	}
	return length
}

// firstRune and lastRune take the ends of a passage for spaces.
func firstRune(text string) rune {
	if text == "" {
		return ' '
	}
	c, _ := utf8.DecodeRuneInString(text)
	return c
}

func lastRune(text string) rune {
	if text == "" {
		return ' '
	}
	c, _ := utf8.DecodeLastRuneInString(text)
	return c
}

// isInWord is false for the scripts that put no space before a quotation.
func isInWord(c rune) bool { return (unicode.IsLetter(c) || unicode.IsDigit(c)) && !isWide(c) }

// leadsIn reports whether a quotation is more likely to begin after a character than to end.
func leadsIn(c rune) bool { return unicode.IsSpace(c) || unicode.In(c, unicode.Ps, unicode.Pi) }

// doubleQuote leaves a mark straight if it neither opens nor closes anything, as that for inches does.
func (c *curler) doubleQuote(before, after rune) (character, quote string) {
	isBeforeWord := isInWord(after) && !isInWord(before) && !isWide(before)
	switch {
	case c.openDoubles > 0 && !leadsIn(before) && !isBeforeWord:
		c.openDoubles--
		return "”", "1"
	case !unicode.IsSpace(after) && !isInWord(before):
		c.openDoubles++
		return "“", "0"
	case c.openDoubles > 0 && !isInWord(after):
		// As in "Name: ".
		c.openDoubles--
		return "”", "1"
	}
	return "", ""
}

// elisions are the words that begin with an apostrophe.
var elisions = []string{"tis", "twas", "twere", "twill", "em", "til", "cause", "bout"}

func isElision(rest string) bool {
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, isInWord))]
	isYear := len(word) >= 2 && isDigit(word[0]) && isDigit(word[1]) && (word[2:] == "" || word[2:] == "s")
	isQuoted := strings.HasPrefix(rest[len(word):], "'")
	return !isQuoted && (isYear || slices.Contains(elisions, strings.ToLower(word)))
}

func (c *curler) singleQuote(in *node, before rune, rest string) (character, quote string) {
	const apostrophe = "’"
	after := firstRune(rest)
	switch {
	case isInWord(before) && unicode.IsLetter(after) && !isWide(after):
		return apostrophe, ""
	case len(c.openSingles) > 0 && !leadsIn(before) && !isInWord(after):
		opener := c.openSingles[len(c.openSingles)-1]
		c.openSingles = c.openSingles[:len(c.openSingles)-1]
		opener.replacements[opener.index].character = "‘"
		opener.replacements[opener.index].quote = "2"
		return "’", "3"
	case unicode.IsDigit(before), unicode.IsSpace(before) && unicode.IsSpace(after):
		// Feet or minutes, or the sign itself.
		return "", ""
	case !isInWord(before) && !unicode.IsSpace(after) && !isElision(rest):
		c.openSingles = append(c.openSingles, openQuote{node: in, index: len(in.replacements)})
	}
	return apostrophe, ""
}

// dashOrEllipsis returns "" for a run that is meant as it stands: a --flag, an arrow, or a rule.
func dashOrEllipsis(run string, before, after rune) string {
	isFlag := unicode.IsLetter(after) && !isWide(after) && (leadsIn(before) || strings.ContainsRune(`"'/|=`, before))
	switch {
	case run == "...":
		return "…"
	case before == '<' || after == '>':
		return ""
	case run == "---":
		return "—"
	case run == "--" && !isFlag:
		return "–"
	}
	return ""
}

// isAddressAt reports whether the word round an offset is a web or mail address, or a path.
func (c *curler) isAddressAt(offset int) bool {
	if offset < c.wordEnd {
		return c.isInAddress
	}
	start := strings.LastIndexAny(c.text[:offset], htmlSpace) + 1
	c.wordEnd = len(c.text)
	if length := strings.IndexAny(c.text[offset:], htmlSpace); length >= 0 {
		c.wordEnd = offset + length
	}
	word := strings.TrimLeft(c.text[start:c.wordEnd], `("'[<`)
	host, _, hasPath := strings.Cut(word, "/")
	isPath := hasPath && (host == "" || host == "~" || strings.ContainsAny(host, ".:"))
	c.isInAddress = isPath || strings.HasPrefix(word, "www.") || strings.Contains(word, "@")
	return c.isInAddress
}
