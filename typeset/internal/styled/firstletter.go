package styled

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// styleFirstLetter gives a box of its own to the first letter of a node that has just been made.
func (p *Page) styleFirstLetter(node content.Node, style *part) {
	if style.Look == nil {
		return
	}
	look := *style.Look.Illustrated(p.config.Assets.Illustrate)
	if !look.Box.IsFloat() {
		look.Display = cascade.Inline
	}
	var children *[]content.Node
	switch node := node.(type) {
	case *content.Block:
		if !node.Box.IsContainer() {
			children = &node.Children
		}
	case *content.InlineBox:
		if !node.Box.IsContainer() {
			children = &node.Children
		}
	case *content.Cell:
		children = &node.Children
	case *content.Caption:
		children = &node.Children
	}
	if children != nil {
		*children, _ = withFirstLetter(*children, &look)
	}
}

// withFirstLetter copies what it changes, since content is immutable. It also reports that the search is over,
// which it is at anything that would stand before a first letter.
func withFirstLetter(nodes []content.Node, look *cascade.Look) (changed []content.Node, isOver bool) {
	for i, node := range nodes {
		var replacement []content.Node
		switch node := node.(type) {
		case nil:
		case *content.Text:
			replacement, isOver = splitFirstLetter(node, look)
		case *content.Group:
			own := *node
			own.Children, isOver = withFirstLetter(node.Children, look)
			replacement = []content.Node{&own}
		case *content.Link:
			own := *node
			own.Children, isOver = withFirstLetter(node.Children, look)
			replacement = []content.Node{&own}
		case *content.Block:
			if node.Box.IsOutOfFlow() {
				continue
			}
			if node.Box.IsContainer() {
				return nodes, true
			}
			own := *node
			own.Children, isOver = withFirstLetter(node.Children, look)
			replacement = []content.Node{&own}
		default:
			return nodes, true
		}
		if isOver {
			return slices.Concat(nodes[:i], replacement, nodes[i+1:]), true
		}
	}
	return nodes, false
}

// splitFirstLetter takes the letter with its accents, and the punctuation on both sides of it.
func splitFirstLetter(text *content.Text, look *cascade.Look) (parts []content.Node, isOver bool) {
	isPunctuation := func(c rune) bool { return unicode.In(c, unicode.Ps, unicode.Pe, unicode.Pi, unicode.Pf, unicode.Po) }
	start := strings.TrimLeft(text.Text, css.Spaces)
	fromLetter := strings.TrimLeftFunc(start, isPunctuation)
	if fromLetter == "" {
		return nil, false
	}
	letter, size := utf8.DecodeRuneInString(fromLetter)
	if unicode.IsSpace(letter) {
		return []content.Node{text}, true
	}
	rest := strings.TrimLeftFunc(fromLetter[size:], func(c rune) bool { return unicode.IsMark(c) || isPunctuation(c) })
	piece := func(from, upTo string) content.Node {
		return &content.Text{Meta: content.Meta{Pos: text.Pos}, Text: from[:len(from)-len(upTo)]}
	}
	if len(start) < len(text.Text) {
		parts = append(parts, piece(text.Text, start))
	}
	parts = append(parts, look.Apply(&content.Group{Meta: text.Meta, Children: []content.Node{piece(start, rest)}}))
	if rest != "" {
		parts = append(parts, piece(rest, ""))
	}
	return parts, true
}
