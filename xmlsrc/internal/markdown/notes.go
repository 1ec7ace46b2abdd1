package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"
)

// note is the definition of a footnote.
type note struct {
	ast.Blockquote
	label string
	// made is its <footnote>, and place an empty text where it stood.
	made, place *node
}

func notesIn(tree ast.Node) map[string][]*note {
	notes := map[string][]*note{}
	_ = ast.Walk(tree, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if definition, ok := n.(*note); ok && entering {
			notes[definition.label] = append(notes[definition.label], definition)
		}
		return ast.WalkContinue, nil
	})
	return notes
}

// footnote takes the next definition of a label that has several, since each chapter may count from 1.
func (r *reader) footnote(m *mark) {
	all, pos := r.notes[m.call.name], r.at(m.Pos())
	next, _ := slices.BinarySearchFunc(all, m.Pos(), func(n *note, at int) int { return n.Pos() - at })
	if len(all) == 0 {
		r.addText(m.text, pos)
		return
	}
	switch definition := all[min(next, len(all)-1)]; definition.made {
	case nil:
		definition.made = element("footnote", pos)
		if made := r.wrap(definition.made, definition); len(made.children) == 1 && made.children[0].name == "p" {
			made.children = made.children[0].children
		}
	case definition.place:
		r.addText(m.text, pos)
	default:
		r.add(element("ref", pos, "to", r.labels.idOf(definition.made, "note"), "show", "mark"))
	}
}

// printUncitedNotes prints them where they stand.
func (r *reader) printUncitedNotes() {
	for len(r.passedNotes) > 0 {
		n := r.passedNotes[0]
		if r.passedNotes = r.passedNotes[1:]; n.made == nil {
			r.warn(n.place.pos, "nothing refers to the note [^%s], so it is printed here", n.label)
			n.made, n.place.name = n.place, "div"
			r.fill(n.place, func() { r.children(n) })
		}
	}
}
