package bind

import (
	"cmp"
	"errors"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/fragment"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/mathml"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type formulaSettings struct {
	isDisplay bool
	alt       string
	// number is content, or a function that makes it for each line.
	number script.Value
}

var formulaFields = props.Fields[formulaSettings]{
	{Name: "display", Set: func(f *formulaSettings, v *props.Value) { f.isDisplay = v.Bool() }},
	{Name: "alt", Set: func(f *formulaSettings, v *props.Value) { f.alt = v.Text() }},
	{Name: "number", Set: func(f *formulaSettings, v *props.Value) { f.number = v.Raw }},
}

func makeFormula(r *Run, args []script.Value) (script.Value, error) {
	object, rest := properties(args)
	var settings formulaSettings
	if err := formulaFields.Read(&settings, object); err != nil {
		return script.Value{}, err
	}
	if len(rest) != 1 || rest[0].Kind() != script.KindString && script.AsNode(rest[0]) == nil {
		return script.Value{}, report.Misuse(`write formula("x^2") or formula({ display: true }, n)`,
			"formula takes one string of TeX, or one XML node")
	}
	return formulaOf(r, settings, texSource{node: script.AsNode(rest[0]), text: rest[0].Str(), pos: r.cursor.Pos()})
}

func formulaOf(r *Run, settings formulaSettings, source texSource) (script.Value, error) {
	var read formula.Reading
	if n := source.node; n != nil && holdsElements(n) {
		var warnings diag.List
		read, warnings = mathml.Read(n, settings.isDisplay)
		for _, warning := range warnings {
			r.log.Add(warning)
		}
		if source.text = mathml.Source(n); source.text == "" {
			source.text = formula.Spell(read.Root)
		}
	} else {
		if n != nil {
			source.text = n.Text()
		}
		const bytesPerByteOfTeX = 64
		err := r.script.Reserve(bytesPerByteOfTeX * len(source.text))
		if err != nil {
			return script.Value{}, err
		}
		// Another core may read only the job's own document, which no script can change.
		if n != nil && n.Document() == r.job.Top.Document() {
			read, err = r.formulas.Parse(n, settings.isDisplay, &r.macros)
		} else {
			read, err = tex.Parse(source.text, settings.isDisplay, &r.macros)
		}
		if err != nil {
			return placeholder(r, source.diagnose(err), strings.TrimSpace(source.text))
		}
	}
	node := &content.Formula{
		Meta: content.Meta{Pos: source.at(-1), Role: display.RoleFormula}, Root: read.Root, Display: settings.isDisplay,
		Source: cmp.Or(settings.alt, strings.TrimSpace(source.text)),
	}
	parts := []*fragment.Fragment{{Size: int64(read.Size) * fragment.NodeSize / 4}}
	r.script.Charge(int(parts[0].Size))
	for _, link := range read.Links {
		inset, err := formulaLink(r, link, source.at(link.Offset), node)
		if err != nil {
			return script.Value{}, err
		}
		node.Insets = append(node.Insets, inset.Node())
		parts = append(parts, inset)
	}
	for i := 0; i < len(read.Lines) && !settings.number.IsNull(); i++ {
		number, err := formulaNumber(r, settings.number, read.Lines, i, node)
		if err != nil {
			return script.Value{}, err
		}
		node.Numbers = append(node.Numbers, number.Node())
		parts = append(parts, number)
	}
	return r.build.Content(node, parts...)
}

func holdsElements(n *xmlsrc.Node) bool {
	for child := range n.Children() {
		if child.Kind() == xmlsrc.ElementNode {
			return true
		}
	}
	return false
}

// formulaPart returns a part of a formula as content of its own.
func formulaPart(part formula.Node, of *content.Formula) content.Node {
	if text, ok := part.(*formula.Text); ok && text.Look == (formula.Look{}) {
		return &content.Text{Meta: content.Meta{Pos: of.Pos}, Text: text.Text}
	}
	return &content.Formula{Meta: content.Meta{Pos: of.Pos}, Root: part, Insets: of.Insets, Source: formula.Spell(part)}
}

func formulaLink(r *Run, link formula.Link, pos diag.Pos, of *content.Formula) (*fragment.Fragment, error) {
	meta := content.Meta{Pos: pos, Role: display.RoleLink}
	if link.Body == nil {
		number := &content.Ref{Meta: content.Meta{Pos: pos}, To: link.Label, Field: "number"}
		return fragment.Wrap(&content.Link{Meta: meta, To: link.Label, Children: []content.Node{number}}), nil
	}
	body, err := r.build.Content(formulaPart(link.Body, of))
	if err == nil {
		body, err = makeLink(r, []script.Value{script.String(link.URL), body})
	}
	if err != nil {
		return nil, err
	}
	return r.build.Gather(body)
}

// formulaNumber makes what stands beside one of some lines. Content that is no function is for the last.
func formulaNumber(
	r *Run, number script.Value, lines []formula.Line, index int, of *content.Formula,
) (_ *fragment.Fragment, err error) {
	if number.Function() == nil {
		if index < len(lines)-1 {
			return new(fragment.Fragment), nil
		}
		return r.build.Gather(number)
	}
	line := lines[index]
	var id, tag, isNumbered script.Value
	if line.Label != "" {
		id = script.String(line.Label)
	}
	if line.IsNumbered || line.IsUnnumbered {
		isNumbered = script.Bool(!line.IsUnnumbered)
	}
	if line.Tag != nil {
		if tag, err = r.build.Content(formulaPart(line.Tag, of)); err != nil {
			return nil, err
		}
	}
	isLast := script.Bool(index == len(lines)-1)
	names := []string{"id", "tag", "bare", "numbered", "last"}
	record := r.script.NewRecord(names, id, tag, script.Bool(line.IsBare), isNumbered, isLast)
	made, err := r.script.Call(number, record.Value())
	if err != nil {
		return nil, err
	}
	return r.build.Gather(made)
}

func defineMacros(r *Run, args []script.Value) (script.Value, error) {
	source := texSource{node: script.AsNode(args[0]), text: args[0].Str(), pos: r.script.Caller()}
	if source.node != nil {
		source.text = source.node.Text()
	}
	r.script.Charge(len(source.text) * fragment.NodeSize / 4)
	if err := r.macros.Define(source.text); err != nil {
		r.log.Add(source.diagnose(err))
	}
	return script.Value{}, nil
}

// texSource is the text of a node, or else a string that was given at pos.
type texSource struct {
	text string
	node *xmlsrc.Node
	pos  diag.Pos
}

// at returns the place of a byte of the text, or for -1 that of the whole.
func (s texSource) at(offset int) diag.Pos {
	if s.node == nil {
		return s.pos
	}
	for child := range s.node.Children() {
		if child.Kind() == xmlsrc.TextNode && offset >= 0 {
			if offset < len(child.Text()) {
				return cmp.Or(child.PosAt(offset), s.pos)
			}
			offset -= len(child.Text())
		}
	}
	return cmp.Or(s.node.PosAt(max(offset, 0)), s.pos)
}

func (s texSource) diagnose(err error) *diag.Diagnostic {
	fault, _ := errors.AsType[*tex.Error](err)
	d := diag.Errorf(s.at(fault.Offset), "%s", fault.Message).WithHint(fault.Hint)
	if s.node == nil || !s.node.Pos().IsValid() {
		inText := diag.NewSource("formula", s.text).At(fault.Offset)
		d.Notes = []diag.Note{{Pos: inText, Message: "at this place in the formula"}}
	}
	return d
}
