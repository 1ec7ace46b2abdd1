package bind

import (
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/bibtex"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// markNames are what scripts call the marks that a finished text can have.
var markNames = [...]string{
	rich.Italic: "italic", rich.Oblique: "italic", rich.Upright: "upright",
	rich.Bold: "bold", rich.Light: "light", rich.Regular: "regular",
	rich.SmallCaps: "smallCaps", rich.NormalCaps: "normalCaps",
	rich.Underline: "underline", rich.NoUnderline: "noUnderline",
	rich.Superscript: "super", rich.Subscript: "sub", rich.Baseline: "baseline",
	rich.Code: "code", rich.Link: "link", rich.Cited: "cited", rich.FirstNote: "firstNote",
	rich.Block: "block", rich.LeftMargin: "margin", rich.RightInline: "beside", rich.Indent: "indent",
}

// partsWriter turns texts into values for a script. It goes on after a fault, and keeps the first.
type partsWriter struct {
	r   *Run
	err error
}

func (c *citing) resultValue(result *csl.Result) (script.Value, error) {
	w := partsWriter{r: c.r}
	s := c.r.script
	citations := s.NewArray()
	for i, citation := range result.Citations {
		text := citation.Text
		for _, key := range c.unknown[i] {
			text = rich.Join(" ", text, rich.Of(key+"?").Marked(rich.Bold))
		}
		s.Push(citations, s.NewRecord([]string{"author", "text"}, w.parts(citation.Author), w.parts(text)).Value())
	}
	// ownIndex leads from an entry back to the script's array of works.
	ownIndex := map[*csl.Item]script.Value{}
	for work := range c.library.All() {
		if work.IsOwn {
			ownIndex[c.items[work]] = script.Int(len(ownIndex))
		}
	}
	entries := s.NewArray()
	for _, entry := range result.Entries {
		if len(entry.Text) == 0 && entry.Item.Key != "" {
			c.r.log.Add(diag.Warningf(entry.Item.Pos, "the style lists nothing for the work %q", entry.Item.Key).
				WithHint("the style may leave out works of its type, or need fields that it lacks"))
		}
		record := s.NewRecord(
			[]string{"key", "own", "number", "year", "name", "label", "labelLength", "text"},
			script.String(entry.Item.Key), ownIndex[entry.Item], script.Int(entry.Number), script.String(entry.Year),
			script.String(entry.Name), w.parts(entry.Label), script.Int(len([]rune(entry.Label.String()))),
			w.parts(entry.Text),
		)
		s.Push(entries, record.Value())
	}
	return s.NewRecord([]string{"citations", "entries"}, citations.Value(), entries.Value()).Value(), w.err
}

// parts returns null for no text, or else an array of strings, nodes, formulas and marks that hold such arrays.
func (w *partsWriter) parts(text rich.Text) script.Value {
	if len(text) == 0 || w.err != nil {
		return script.Value{}
	}
	s := w.r.script
	parts := s.NewArray()
	for at := 0; at < len(text); at++ {
		piece := text[at]
		switch piece.Kind {
		case rich.Open:
			end := text.End(at)
			s.Push(parts, w.marked(markNames[piece.Mark], piece.Text, text[at+1:end]))
			at = end
		case rich.Verbatim:
			s.Push(parts, w.marked("verbatim", "", rich.Of(piece.Text)))
		case rich.Element:
			s.Push(parts, w.record("node", script.Node(s, piece.Node), script.Value{}))
		case rich.Math, rich.Unknown:
			s.Push(parts, w.content(piece))
		default:
			// Neighbouring words are one string, so that they are shaped and hyphenated together.
			start := at
			for at+1 < len(text) && text[at+1].IsWords() {
				at++
			}
			s.Push(parts, script.String(withTies(text[start:at+1].String())))
		}
	}
	return parts.Value()
}

func (w *partsWriter) record(mark string, target, parts script.Value) script.Value {
	return w.r.script.NewRecord([]string{"mark", "target", "parts"}, script.String(mark), target, parts).Value()
}

func (w *partsWriter) marked(mark, target string, text rich.Text) script.Value {
	return w.record(mark, script.String(target), w.parts(text))
}

// content makes a formula, or the placeholder for a command that is not known.
func (w *partsWriter) content(piece rich.Piece) script.Value {
	var made script.Value
	var err error
	if piece.Kind == rich.Math {
		made, err = formulaOf(w.r, formulaSettings{}, texSource{text: piece.Text, pos: piece.Pos})
	} else {
		made, err = placeholder(w.r, bibtex.UnknownCommand(piece), piece.Text)
	}
	if w.err == nil {
		w.err = err
	}
	return w.record("content", made, script.Value{})
}

// withTies keeps a number on the line of its label, as in "p. 3", "vol. 12" and "§ 4".
func withTies(text string) string {
	const longestLabel = len("chaps.")
	words := strings.Split(text, " ")
	var tied strings.Builder
	for i, word := range words {
		tied.WriteString(word)
		if i == len(words)-1 {
			break
		}
		label := strings.TrimLeft(word, "([")
		isAbbreviation := len(label) <= longestLabel && strings.HasSuffix(label, ".") && label[0] >= 'a'
		isLabel := isAbbreviation || strings.HasSuffix(label, "§")
		if next := words[i+1]; isLabel && next != "" && next[0] >= '0' && next[0] <= '9' {
			tied.WriteString("\u00a0")
		} else {
			tied.WriteString(" ")
		}
	}
	return tied.String()
}
