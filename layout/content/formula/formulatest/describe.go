// Package formulatest writes the tree of a formula as short text, for the tests of notations.
package formulatest

import (
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// Describe shows a tree's structure and characters, but not its styles or measurements.
func Describe(node formula.Node) string { return strings.Join(items(node), " ") }

// one puts braces round anything but one item.
func one(node formula.Node) string {
	if all := items(node); len(all) == 1 {
		return all[0]
	}
	return "{" + Describe(node) + "}"
}

func call(name string, arguments ...string) []string {
	return []string{name + "(" + strings.Join(strings.Fields(strings.Join(arguments, " ")), " ") + ")"}
}

func optional(prefix string, node formula.Node) string {
	if node == nil {
		return ""
	}
	return prefix + one(node)
}

func items(node formula.Node) (all []string) {
	switch n := node.(type) {
	case nil:
		return nil
	case formula.Row:
		for _, child := range n {
			all = append(all, items(child)...)
		}
		return all
	case *formula.Symbol:
		return []string{strings.Map(n.Alphabet.Letter, n.Text)}
	case *formula.Text:
		return []string{`"` + n.Text + `"`}
	case *formula.Atom:
		classes := []string{"ord", "op", "bin", "rel", "open", "close", "punct", "inner"}
		return call(classes[n.Class], Describe(n.Body))
	case *formula.Space:
		if n.Width.Pt != 0 {
			return call("space", fmt.Sprintf("%.2gpt", n.Width.Pt))
		}
		return call("space", fmt.Sprintf("%.2gem", n.Width.Em))
	case *formula.Scripts:
		name := [...]string{"scripts", "movable", "stacked"}[n.Limits]
		return call(name, optional("_", n.PreSub), optional("^", n.PreSup), one(n.Base), optional("_", n.Sub), optional("^", n.Sup))
	case *formula.Fraction:
		return call("frac", n.Left, one(n.Numerator), one(n.Denominator), n.Right)
	case *formula.Radical:
		return call("root", one(n.Body), optional("", n.Degree))
	case *formula.Delimiter:
		return []string{"<" + n.Text + ">"}
	case *formula.Fenced:
		return call("fenced", Describe(n.Row))
	case *formula.Accent:
		return call("accent", one(n.Base), string(n.Char))
	case *formula.Styled:
		if n.Color == nil {
			return items(n.Body)
		}
		return call(fmt.Sprintf("#%02x%02x%02x", n.Color.R, n.Color.G, n.Color.B), Describe(n.Body))
	case *formula.Padded:
		return call("padded", Describe(n.Body))
	case *formula.Enclosed:
		return call("enclosed", Describe(n.Body))
	case *formula.Table:
		for _, row := range n.Rows {
			var cells []string
			for _, cell := range row.Cells {
				cells = append(cells, one(cell.Body))
			}
			all = append(all, strings.Join(cells, " & "))
		}
		return call("table", strings.Join(all, " // "))
	}
	return []string{strings.ToLower(strings.TrimPrefix(fmt.Sprintf("%T", node), "*formula."))}
}
