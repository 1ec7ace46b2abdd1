package markdown

import (
	"bytes"
	"slices"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// noteParser is goldmark's parser of the definitions of footnotes, fitted to a page.
type noteParser struct {
	parser.BlockParser
	isKiTTy bool
}

// Open passes the spaces after the colon, so that definitions whose texts are lined up do not become code.
func (p noteParser) Open(parent ast.Node, in text.Reader, pc parser.Context) (ast.Node, parser.State) {
	definition, state := p.BlockParser.Open(parent, in, pc)
	if state&parser.HasChildren != 0 {
		line, _ := in.PeekLine()
		in.Advance(len(line) - len(bytes.TrimLeft(line, " \t")))
	}
	return definition, state
}

// Continue ends a note at an empty line in KiTTy's dialect, where what is indented after it is code.
func (p noteParser) Continue(definition ast.Node, in text.Reader, pc parser.Context) parser.State {
	line, _ := in.PeekLine()
	if p.isKiTTy && util.IsBlank(line) {
		return parser.Close
	}
	return p.BlockParser.Continue(definition, in, pc)
}

// Close leaves a definition where it stands. goldmark would move it to a list for the end of a web page.
func (noteParser) Close(ast.Node, text.Reader, parser.Context) {}

// parseNoteMark reads [^label]. goldmark's parser of marks is not used, as it searches all the definitions for each
// mark, minds the case of a label, and knows only the first definition of one that is used again in each chapter.
func parseNoteMark(_ ast.Node, in text.Reader, _ parser.Context) ast.Node {
	// This is CommonMark's limit for the label of a link.
	const longest = 999
	line, _ := in.PeekLine()
	rest, isNote := bytes.CutPrefix(line[:min(len(line), longest)], []byte("[^"))
	if !isNote {
		return nil
	}
	label, _, isClosed := bytes.Cut(rest, []byte("]"))
	if !isClosed || len(label) == 0 {
		return nil
	}
	length := len("[^]") + len(label)
	in.Advance(length)
	return &mark{kind: noteMark, text: string(line[:length]), label: util.ToLinkReference(label)}
}

type linkParser interface {
	parser.InlineParser
	parser.CloseBlocker
}

// linkBeforeNote keeps goldmark from taking the note's mark in [link][^1] for the label of the link.
type linkBeforeNote struct{ linkParser }

func (p linkBeforeNote) Parse(parent ast.Node, in text.Reader, pc parser.Context) ast.Node {
	if line, _ := in.PeekLine(); bytes.HasPrefix(line, []byte("][^")) {
		in = withoutLabel{in}
	}
	return p.linkParser.Parse(parent, in, pc)
}

// withoutLabel answers goldmark's one look at what follows the text of a link.
type withoutLabel struct{ text.Reader }

func (withoutLabel) Peek() byte { return ' ' }

// note is the definition of a footnote, and what has become of it.
type note struct {
	definition *extast.Footnote
	// file has the definition.
	file *file
	// footnote is nil until a mark refers to the note.
	footnote *node
	// isUncited says that the note is printed where it stands, so a mark can no longer refer to it.
	isUncited bool
}

// passedNote is a note with an empty text that keeps the place of its definition.
type passedNote struct {
	*note
	place *node
}

func notesIn(tree ast.Node, f *file) map[string][]*note {
	notes := map[string][]*note{}
	walk(tree, func(n ast.Node) {
		if definition, ok := n.(*extast.Footnote); ok {
			label := util.ToLinkReference(definition.Ref)
			notes[label] = append(notes[label], &note{definition: definition, file: f})
		}
	})
	return notes
}

// noteFrom returns the first note with a label that is defined at or after an offset, or else the last, or nil.
// A label may have several, since each chapter may count from 1.
func (r *reader) noteFrom(offset int, label string) *note {
	all := r.notes[label]
	for f := r.outer; f != nil && len(all) == 0; f = f.outer {
		all = f.notes[label]
	}
	if len(all) == 0 {
		return nil
	}
	next, _ := slices.BinarySearchFunc(all, offset, func(n *note, offset int) int {
		return n.definition.Pos() - offset
	})
	return all[min(next, len(all)-1)]
}

// footnote puts a note at its first mark, and repeats its number at any other.
func (r *reader) footnote(m *mark) {
	pos := r.at(m.Pos())
	n := r.noteFrom(m.Pos(), m.label)
	switch {
	case n == nil || n.isUncited:
		r.addText(m.text, pos)
	case n.footnote == nil:
		n.footnote = element("footnote", pos)
		citing := r.file
		r.file = n.file
		r.wrap(n.footnote, n.definition)
		r.file = citing
		n.footnote.unwrapSoleParagraph()
	default:
		r.add(element("ref", pos, "to", r.labels.idOf(n.footnote, "note"), "show", "mark"))
	}
}

// passNote keeps the place of a definition, as it is not known yet whether anything refers to it.
func (r *reader) passNote(definition *extast.Footnote) {
	place := textNode("", r.at(definition.Pos()))
	r.add(place)
	n := r.noteFrom(definition.Pos(), util.ToLinkReference(definition.Ref))
	r.passedNotes = append(r.passedNotes, passedNote{note: n, place: place})
}

// printUncitedNotes prints them where they stand. One may hold further definitions, so the list grows as it is read.
func (r *reader) printUncitedNotes() {
	for i := 0; i < len(r.passedNotes); i++ {
		n := r.passedNotes[i]
		if n.footnote != nil {
			continue
		}
		r.warn(n.place.pos, "nothing refers to the note [^%s], so it is printed here", n.definition.Ref)
		n.isUncited = true
		n.place.name = "div"
		r.fill(n.place, func() { r.children(n.definition) })
	}
}
