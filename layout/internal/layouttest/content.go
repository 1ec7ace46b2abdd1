// Package layouttest sets content like a typewriter, on a grid of columns and rows, so that tests
// can read and compare pages as text.
package layouttest

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
)

// The size of a character of the monospaced font at 10pt, with its leading.
const (
	Column display.Pt = 6.0009765625
	Row    display.Pt = 12
)

// Columns returns the width of n characters.
func Columns(n float64) content.Length { return content.Pt(n * float64(Column)) }

// Rows returns the height of n lines.
func Rows(n float64) content.Length { return content.Pt(n * float64(Row)) }

// Paper returns a master with no margins.
func Paper(columns, rows float64) *content.Master {
	rule := &content.Block{Children: []content.Node{&content.Text{Text: "--"}}}
	return &content.Master{Width: Columns(columns), Height: Rows(rows), NoteSeparator: rule}
}

// Document returns typewritten content.
func Document(master *content.Master, body ...any) *content.Document {
	return &content.Document{
		Style: &content.Style{Font: content.Set("monospace")}, Master: master, Body: Group(body...),
	}
}

// Nodes makes nodes of strings, nodes and slices of nodes.
func Nodes(items ...any) (nodes []content.Node) {
	for _, item := range items {
		switch item := item.(type) {
		case string:
			nodes = append(nodes, &content.Text{Text: item})
		case []content.Node:
			nodes = append(nodes, item...)
		default:
			nodes = append(nodes, item.(content.Node))
		}
	}
	return nodes
}

// Group returns items as one node.
func Group(items ...any) *content.Group { return &content.Group{Children: Nodes(items...)} }

// P returns a paragraph.
func P(items ...any) *content.Block {
	return &content.Block{Meta: content.Meta{Role: display.RoleParagraph}, Children: Nodes(items...)}
}

// Box returns a block.
func Box(box content.Box, items ...any) *content.Block {
	return &content.Block{Box: &box, Children: Nodes(items...)}
}

// Styled returns a block with a style.
func Styled(style content.Style, items ...any) *content.Block {
	return &content.Block{Style: &style, Children: Nodes(items...)}
}

// Lines returns the text name1 to nameN, a word to a line.
func Lines(name string, n int) *content.Group {
	words := make([]string, n)
	for i := range words {
		words[i] = fmt.Sprint(name, i+1)
	}
	return &content.Group{
		Style:    &content.Style{WhiteSpace: content.Set(content.PreserveLines)},
		Children: Nodes(strings.Join(words, "\n")),
	}
}

// Filler returns the paragraphs x1 to xN, of one line each, to slide what follows down the page.
func Filler(n int) (paragraphs []content.Node) {
	for i := range n {
		paragraphs = append(paragraphs, P(fmt.Sprint("x", i+1)))
	}
	return paragraphs
}

// Footnote returns a mark, as ^1, and a note that begins with its number, as "1:".
func Footnote(items ...any) *content.Group {
	number := &content.Count{Counter: "footnote"}
	return Group(&content.Step{Counter: "footnote"}, "^", number, &content.Note{
		Children: Nodes(P(number, ": ", Group(items...))),
	})
}

// Picture is an image of a size in columns and rows.
type Picture struct{ Columns, Rows display.Pt }

// Size returns the size in points.
func (p Picture) Size() (width, height display.Pt) { return p.Columns * Column, p.Rows * Row }
