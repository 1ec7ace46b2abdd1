package bind

import (
	"errors"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
)

// colorist divides the text among some content by its kinds and lines, and leaves the rest of the content in its place.
type colorist struct {
	code string
	// kinds has one for each byte of code, or is nil for plain text.
	kinds       []grammar.Kind
	palette     *palette
	splitsLines bool
	// at is how much of the code is done, and size the memory of what has been added.
	at   int
	size int64
}

func newColorist(r *Run, s *listingSettings, nodes []content.Node) (c *colorist, err error) {
	var code strings.Builder
	writeCode(&code, nodes)
	c = &colorist{code: code.String()}
	if c.palette, err = paletteOf(r, s.theme); err != nil {
		return nil, err
	}
	name := strings.ToLower(strings.TrimSpace(s.lang))
	// Each language is reported once, and one that was too slow is not tried again.
	topic := "lang " + name
	if name == "" || name == "none" {
		return c, nil
	}
	pos := r.cursor.Pos()
	if attribute := r.cursor.AttributeWith(s.lang); attribute != nil {
		pos = attribute.Pos()
	}
	if r.log.Repeat(topic, pos) {
		return c, nil
	}
	language := highlight.Find(name)
	if language == nil {
		r.log.AddOnce(topic, diag.Warningf(pos, "unknown language %.60q; its code is printed plain", s.lang).
			WithHint(diag.Suggest(name, highlight.LanguageNames())))
		return c, nil
	}
	if c.kinds, err = language.Classify(c.code, r.script.Poll); errors.Is(err, highlight.ErrTooSlow) {
		r.log.AddOnce(topic, diag.Warningf(pos, "code in %.60q is printed plain from here on: %v", s.lang, err))
		return c, nil
	}
	return c, err
}

func writeCode(code *strings.Builder, nodes []content.Node) {
	for _, node := range nodes {
		switch n := node.(type) {
		case *content.Text:
			code.WriteString(n.Text)
		case *content.LineBreak:
			code.WriteByte('\n')
		default:
			if children := inlineChildren(node); children != nil {
				writeCode(code, *children)
			}
		}
	}
}

// inlineChildren returns the field of a node whose text is part of the code, or nil. That of a box or a note is not.
func inlineChildren(node content.Node) *[]content.Node {
	switch n := node.(type) {
	case *content.Group:
		return &n.Children
	case *content.Link:
		return &n.Children
	}
	return nil
}

func addToLast(lines [][]content.Node, nodes ...content.Node) {
	lines[len(lines)-1] = append(lines[len(lines)-1], nodes...)
}

// divide adds nodes to the last of some lines, and starts new ones.
func (c *colorist) divide(nodes []content.Node, lines [][]content.Node) [][]content.Node {
	for _, node := range nodes {
		switch n := node.(type) {
		case *content.Text:
			lines = c.divideText(n, lines)
		case *content.LineBreak:
			c.at++
			if c.splitsLines {
				lines = append(lines, nil)
			} else {
				addToLast(lines, n)
			}
		case *content.Group:
			lines = divideInside(c, n, lines)
		case *content.Link:
			lines = divideInside(c, n, lines)
		default:
			addToLast(lines, n)
		}
	}
	return lines
}

// divideInside repeats a span or a link on each of the lines that it covers.
func divideInside[T any, P interface {
	*T
	content.Node
}](c *colorist, node P, lines [][]content.Node) [][]content.Node {
	for i, children := range c.divide(*inlineChildren(node), [][]content.Node{nil}) {
		part := P(new(*node))
		*inlineChildren(part) = children
		if i > 0 {
			// Only the first line has the id.
			part.Info().ID = ""
			lines = append(lines, nil)
		}
		if len(children) > 0 || part.Info().ID != "" {
			addToLast(lines, part)
		}
		c.size += fragment.NodeSize
	}
	return lines
}

func (c *colorist) divideText(n *content.Text, lines [][]content.Node) [][]content.Node {
	text := n.Text
	meta := n.Meta
	for start := 0; start < len(text); {
		if c.splitsLines && text[start] == '\n' {
			start++
			lines = append(lines, nil)
			continue
		}
		style := c.styleAt(c.at + start)
		end := start + 1
		for end < len(text) && (!c.splitsLines || text[end] != '\n') &&
			(c.kinds == nil || c.kinds[c.at+end] == c.kinds[c.at+end-1] || c.styleAt(c.at+end) == style) {
			end++
		}
		token := &styledText{text: content.Text{Meta: meta, Text: text[start:end]}}
		if c.splitsLines && strings.HasPrefix(text[end:], "\n") {
			token.text.Text = strings.TrimSuffix(token.text.Text, "\r")
		}
		// An entity makes the place a little early, which layout allows for when it looks for a character.
		if n.Pos.IsValid() && n.Pos.Offset+start < len(n.Pos.Source.Text) {
			token.text.Pos.Offset += start
		}
		addToLast(lines, token.in(style))
		start = end
		meta.ID = ""
		c.size += 2 * fragment.NodeSize
	}
	c.at += len(text)
	return lines
}

func (c *colorist) styleAt(i int) *content.Style {
	if c.kinds == nil {
		return nil
	}
	return c.palette.kinds[c.kinds[i]]
}

// styledText is a token's nodes in one allocation.
type styledText struct {
	text     content.Text
	group    content.Group
	children [1]content.Node
}

func (t *styledText) in(style *content.Style) content.Node {
	if style == nil {
		return &t.text
	}
	t.children[0] = &t.text
	t.group = content.Group{Meta: content.Meta{Pos: t.text.Pos}, Style: style, Children: t.children[:]}
	return &t.group
}
