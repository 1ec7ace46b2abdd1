package mathset

import (
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// atom is an entry of a row: a box, or else a space or a place to break.
type atom struct {
	*box
	// gap is the space before the box, or all that an atom without one is.
	gap Pt
	// cost is that of a Break.
	cost    int32
	isBreak bool
	// pending is a delimiter that has no box until what it covers is set.
	pending *pendingDelimiter
	// size and isScript decide the space before it.
	size     Pt
	isScript bool
}

type pendingDelimiter struct {
	*formula.Delimiter
	context context
}

// collect adds the atoms of a node to the open row.
func (s *Setter) collect(node formula.Node, c context) {
	s.descend()
	a := atom{size: c.size, isScript: c.level() > 0}
	switch n := node.(type) {
	case nil:
	case formula.Row:
		for _, child := range n {
			s.collect(child, c)
		}
	case *formula.Styled:
		s.collect(n.Body, c.styled(n))
	case *formula.Choice:
		s.collect(n[c.style-formula.DisplayStyle], c)
	case *formula.Fenced:
		s.fenced(n, c)
	case *formula.Space:
		a.gap = c.length(n.Width)
		s.atoms = append(s.atoms, a)
	case *formula.Break:
		a.cost = int32(n.Cost)
		a.isBreak = true
		s.atoms = append(s.atoms, a)
	case *formula.Delimiter:
		a.pending = &pendingDelimiter{n, c}
		s.atoms = append(s.atoms, a)
	default:
		a.box = s.node(n, c)
		s.atoms = append(s.atoms, a)
	}
	s.depth--
}

func (s *Setter) fenced(n *formula.Fenced, c context) {
	start := len(s.atoms)
	for _, child := range n.Row {
		s.collect(child, c)
	}
	atoms := s.atoms[start:]
	s.growDelimiters(atoms)
	if last := len(atoms) - 1; n.IsInner && last >= 0 && atoms[0].box != nil && atoms[last].box != nil {
		atoms[0].left, atoms[last].right = formula.Inner, formula.Inner
	}
}

// growDelimiters sets the pending delimiters among atoms, tall enough for all the others.
func (s *Setter) growDelimiters(atoms []atom) {
	var inside extent
	for i := range atoms {
		if b := atoms[i].box; b != nil {
			inside.height = max(inside.height, b.height)
			inside.depth = max(inside.depth, b.depth)
		}
	}
	for i := range atoms {
		if a := &atoms[i]; a.pending != nil {
			a.box = s.delimiterFor(a.pending.Delimiter, inside, a.pending.context)
			a.pending = nil
		}
	}
}

// atomsOf returns the atoms of a node. They are good until the next call.
func (s *Setter) atomsOf(node formula.Node, c context) []atom {
	start := len(s.atoms)
	s.collect(node, c)
	atoms := s.atoms[start:]
	s.atoms = s.atoms[:start]
	s.growDelimiters(atoms)
	return atoms
}

// row sets a node as a list of atoms. A lone atom is left as it is, so that it can take scripts as itself.
func (s *Setter) row(node formula.Node, c context) *box {
	atoms := s.atomsOf(node, c)
	if len(atoms) == 1 && atoms[0].box != nil {
		return atoms[0].box
	}
	spaceAtoms(atoms)
	return s.pack(atoms)
}

// pack puts spaced atoms side by side.
func (s *Setter) pack(atoms []atom) *box {
	b := s.newBox()
	var x Pt
	for i := range atoms {
		a := &atoms[i]
		x += a.gap
		if a.box != nil {
			if b.first == nil {
				b.left = a.left
			}
			b.add(a.box, x, 0)
			x += a.width
			b.right = a.right
		}
	}
	b.width = x
	return b
}

// spacing is the table of The TeXbook's chapter 18, in math units, by the classes on the left and
// on the right. A negative entry is left out in scripts.
var spacing = [8][8]int8{
	formula.Ordinary:    {0, 3, -4, -5, 0, 0, 0, -3},
	formula.Operator:    {3, 3, 0, -5, 0, 0, 0, -3},
	formula.Binary:      {-4, -4, 0, 0, -4, 0, 0, -4},
	formula.Relation:    {-5, -5, 0, 0, -5, 0, 0, -5},
	formula.Opening:     {},
	formula.Closing:     {0, 3, -4, -5, 0, 0, 0, -3},
	formula.Punctuation: {-3, -3, 0, -3, -3, -3, -3, -3},
	formula.Inner:       {-3, 3, -4, -5, -3, 0, -3, -3},
}

// spaceAtoms gives each box the gap before it.
func spaceAtoms(atoms []atom) {
	demoteSigns(atoms)
	var before *box
	for i := range atoms {
		a := &atoms[i]
		if a.box == nil {
			continue
		}
		if before != nil {
			units := spacing[before.right][a.left]
			if units < 0 && !a.isScript {
				units = -units
			}
			const unitsPerEm = 18
			a.gap = Pt(max(units, 0)) * a.size / unitsPerEm
		}
		before = a.box
	}
}

// demoteSigns makes an ordinary atom of a binary operator that lacks an operand, as in (−1).
func demoteSigns(atoms []atom) {
	demote := func(b *box) { b.left, b.right = formula.Ordinary, formula.Ordinary }
	var before *box
	for i := range atoms {
		b := atoms[i].box
		if b == nil {
			continue
		}
		switch b.left {
		case formula.Binary:
			if before == nil || !endsOperand(before.right) {
				demote(b)
			}
		case formula.Relation, formula.Closing, formula.Punctuation:
			if before != nil && before.right == formula.Binary {
				demote(before)
			}
		default:
		}
		before = b
	}
	if before != nil && before.right == formula.Binary {
		demote(before)
	}
}

func endsOperand(class formula.Class) bool {
	return class == formula.Ordinary || class == formula.Closing || class == formula.Inner
}
