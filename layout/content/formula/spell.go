package formula

import "strings"

// Spell returns a formula as one line of plain text, such as "x^2+(a+b)/c".
func Spell(node Node) string {
	var s speller
	s.write(node)
	return strings.Join(strings.Fields(s.String()), " ")
}

type speller struct{ strings.Builder }

// operand writes a node after a sign, in parentheses unless it is one symbol. It leaves out both if the node is nil.
func (s *speller) operand(sign string, node Node) {
	if node == nil {
		return
	}
	s.WriteString(sign)
	if _, isSymbol := node.(*Symbol); isSymbol {
		s.write(node)
		return
	}
	s.WriteByte('(')
	s.write(node)
	s.WriteByte(')')
}

func (s *speller) write(node Node) {
	switch n := node.(type) {
	case Row:
		for _, child := range n {
			s.write(child)
		}
	case *Symbol:
		s.symbol(n)
	case *Text:
		s.WriteString(n.Text)
	case *Delimiter:
		s.WriteString(n.Text)
	case *Space, *Break:
		s.WriteByte(' ')
	case *Atom:
		s.write(n.Body)
	case *Styled:
		s.write(n.Body)
	case *Enclosed:
		s.write(n.Body)
	case *Padded:
		if !n.Hidden {
			s.write(n.Body)
		}
	case *Fenced:
		s.write(n.Row)
	case *Choice:
		s.write(n[TextStyle-DisplayStyle])
	case *Accent:
		s.write(n.Base)
		s.WriteRune(n.Char)
	case *Scripts:
		s.operand("_", n.PreSub)
		s.operand("^", n.PreSup)
		s.write(n.Base)
		s.operand("_", n.Sub)
		s.operand("^", n.Sup)
	case *Fraction:
		s.WriteString(n.Left)
		s.operand("", n.Numerator)
		if n.Bar != nil && *n.Bar == (Length{}) {
			s.operand(" ", n.Denominator)
		} else {
			s.operand("/", n.Denominator)
		}
		s.WriteString(n.Right)
	case *Radical:
		s.operand("^", n.Degree)
		s.operand("√", n.Body)
	case *Table:
		s.table(n)
	}
}

func (s *speller) symbol(n *Symbol) {
	if n.Alphabet == Italic {
		s.WriteString(n.Text)
	} else {
		s.WriteString(strings.Map(n.Alphabet.Letter, n.Text))
	}
	if n.Class == Operator && !n.Large {
		s.WriteByte(' ')
	}
}

func (s *speller) table(n *Table) {
	for i, row := range n.Rows {
		if i > 0 {
			s.WriteString("; ")
		}
		for j, cell := range row.Cells {
			if j > 0 {
				s.WriteByte(' ')
			}
			s.write(cell.Body)
		}
	}
}
