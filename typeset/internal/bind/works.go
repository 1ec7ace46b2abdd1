package bind

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/jsonscan"
	"github.com/kitty-typeset/kitty/internal/textstream"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/works"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// bibliography is some works with the style that cites them.
type bibliography struct {
	library  works.Library
	style    *csl.Style
	language string
}

type bibliographySettings struct {
	files                     []string
	encoding, style, language string
	works                     script.Value
}

var bibliographyFields = props.Fields[bibliographySettings]{
	{Name: "src", Set: func(b *bibliographySettings, v *props.Value) { b.files = v.Texts() }},
	{Name: "encoding", Set: func(b *bibliographySettings, v *props.Value) { b.encoding = v.Text() }},
	{Name: "style", Set: func(b *bibliographySettings, v *props.Value) { b.style = v.Text() }},
	{Name: "lang", Set: func(b *bibliographySettings, v *props.Value) { b.language = v.Text() }},
	{Name: "works", Set: func(b *bibliographySettings, v *props.Value) { b.works = listIn(v) }},
}

func listIn(v *props.Value) script.Value {
	if !v.Raw.IsArray() {
		v.Expected("an array", "")
	}
	return v.Raw
}

func membersOf(list script.Value) []script.Value {
	if !list.IsArray() {
		return nil
	}
	return list.Object().Values()
}

func bibliographyClass() *script.HostClass {
	return &script.HostClass{
		Name: "Bibliography",
		Getters: script.Methods(
			getter("usesNotes", func(b *bibliography) script.Value { return script.Bool(b.style.UsesNotes) }),
			getter("isRaised", func(b *bibliography) script.Value { return script.Bool(b.style.IsRaised()) }),
			getter("hasList", func(b *bibliography) script.Value { return script.Bool(b.style.HasBibliography()) }),
			getter("hangs", func(b *bibliography) script.Value { return script.Bool(b.style.HasHangingIndent) }),
		),
		Methods: script.Methods(
			function("has(self: Bibliography, key: string)", func(_ *Run, args []script.Value) (script.Value, error) {
				b, _ := script.HostData[*bibliography](args[0])
				return script.Bool(b.library.Find(args[1].Str()) != nil), nil
			}),
			function("format(self: Bibliography, citations: array, options?: object)", formatCitations),
		),
	}
}

func readBibliography(r *Run, args []script.Value) (script.Value, error) {
	settings := bibliographySettings{style: "chicago-author-date"}
	if err := bibliographyFields.Read(&settings, args[0].Object()); err != nil {
		return script.Value{}, err
	}
	style, err := citationStyle(r, settings.style)
	if err != nil {
		return script.Value{}, err
	}
	b := &bibliography{style: style, language: cmp.Or(settings.language, style.Language, r.cursor.Language(), "en")}
	for _, work := range membersOf(settings.works) {
		data, err := workData(r, work, 0)
		if err != nil {
			return script.Value{}, err
		}
		b.library.AddOwn(data)
	}
	for _, file := range settings.files {
		if err := b.addFile(r, file, settings.encoding); err != nil {
			return script.Value{}, err
		}
	}
	return r.script.NewHost(internals().bibliography, b), nil
}

func (b *bibliography) addFile(r *Run, reference, encoding string) error {
	name, data, err := r.assets.ReadFile(reference)
	if err != nil {
		return diag.Errorf(r.cursor.Pos(), "%w", err)
	}
	size, err := b.library.AddFile(name, data, encoding, r.memory.Room())
	fault, isDiagnostic := errors.AsType[*diag.Diagnostic](err)
	switch {
	case isDiagnostic && errors.Is(err, textstream.ErrEncoding):
		return fault.WithHint(`save it as UTF-8, or give the bibliography an encoding such as "windows-1252"`)
	case isDiagnostic:
		return fault
	case err != nil:
		return diag.Errorf(r.cursor.Pos(), "%w", err)
	}
	return r.memory.Hold(int(size))
}

// citationStyle takes a name or a path. The parent of a dependent style is a named one, or lies beside it.
func citationStyle(r *Run, name string) (*csl.Style, error) {
	style, err := csl.NamedStyle(name)
	if style != nil || err != nil {
		return style, err
	}
	if !strings.EqualFold(path.Ext(name), ".csl") {
		hint := cmp.Or(diag.Suggest(name, slices.Values(csl.StyleNames())),
			"name a file that ends in .csl, or one of "+strings.Join(csl.StyleNames(), ", "))
		return nil, diag.Errorf(r.cursor.Pos(), "there is no style of citation named %.60q", name).WithHint(hint)
	}
	style, err = readCitationStyle(r, name)
	if err != nil || style.Parent == "" {
		return style, err
	}
	parent, err := csl.NamedStyle(style.Parent)
	if parent == nil && err == nil {
		parent, err = readCitationStyle(r, filepath.Join(filepath.Dir(name), style.Parent+".csl"))
	}
	if err != nil || parent.Parent != "" {
		fault := diag.Errorf(r.cursor.Pos(), "%s has no rules, but only refers to the style %s", name, style.Parent)
		return nil, fault.WithHint("name the file " + style.Parent + ".csl, or put it in the same folder")
	}
	return style.Under(parent), nil
}

func readCitationStyle(r *Run, reference string) (*csl.Style, error) {
	const bytesPerByteOfStyle = 4
	name, data, err := r.assets.ReadFile(reference)
	if err != nil {
		return nil, diag.Errorf(r.cursor.Pos(), "%w", err)
	}
	if err := r.memory.Hold(bytesPerByteOfStyle * len(data)); err != nil {
		return nil, err
	}
	return csl.ParseStyle(name, data, r.memory.Room())
}

// workData takes a value in the shape of CSL-JSON, in which nodes, or an array with nodes, may stand for a string.
func workData(r *Run, v script.Value, depth int) (data csl.Value, err error) {
	const deepest, bytesPerValue = 8, 160
	if depth > deepest {
		return data, report.Misuse("", "a work is nested too deeply to be CSL-JSON")
	}
	if err := r.memory.Hold(bytesPerValue); err != nil {
		return data, err
	}
	data.Pos = r.cursor.Pos()
	isNode := func(member script.Value) bool { return script.AsNode(member) != nil }
	switch {
	case v.IsNull():
	case isNode(v) || slices.ContainsFunc(membersOf(v), isNode):
		data.Kind = jsonscan.String
		data.Rich, err = richText(r, v)
		data.Rich = data.Rich.TrimSpace()
		data.Text = data.Rich.String()
	case v.IsArray():
		data.Kind = jsonscan.Array
		for _, member := range membersOf(v) {
			read, err := workData(r, member, depth+1)
			if err != nil {
				return data, err
			}
			data.Members = append(data.Members, read)
		}
	case v.Kind() == script.KindObject:
		data.Kind = jsonscan.Object
		for _, setting := range props.Settings(nil, v.Object()) {
			read, err := workData(r, setting.Value, depth+1)
			if err != nil {
				return data, err
			}
			read.Key = setting.Name
			data.Members = append(data.Members, read)
		}
	default:
		data.Kind = jsonscan.String
		data.Text, err = r.script.ToString(v)
	}
	return data, err
}

// richText takes a string, a node, or an array of those. An element is kept whole, for its rules to set.
func richText(r *Run, v script.Value) (rich.Text, error) {
	parts := []script.Value{v}
	if v.IsArray() {
		parts = membersOf(v)
	}
	var text rich.Builder
	size := 0
	for _, part := range parts {
		n := script.AsNode(part)
		var piece rich.Piece
		switch {
		case n != nil && n.Kind() == xmlsrc.ElementNode:
			piece = rich.Piece{Kind: rich.Element, Node: n, Text: strings.TrimSpace(singleSpaced(n.Text()))}
		case n != nil && (n.Kind() == xmlsrc.TextNode || n.Kind() == xmlsrc.AttributeNode):
			piece.Text = singleSpaced(n.Text())
		case part.Kind() == script.KindString:
			piece.Text = part.Str()
		case n == nil && part.Truthy():
			return nil, report.Misuse("", "a citation takes strings and XML nodes, not %s", part.TypeName())
		}
		size += len(piece.Text)
		if err := r.script.Reserve(size); err != nil {
			return nil, err
		}
		text.Add(rich.Text{piece})
	}
	return text.Text(), r.memory.Hold(size)
}

// singleSpaced makes one space of each run of XML's white space.
func singleSpaced(text string) string {
	var single strings.Builder
	followsSpace := false
	for _, c := range text {
		isSpace := strings.ContainsRune(" \t\r\n", c)
		if !isSpace {
			single.WriteRune(c)
		} else if !followsSpace {
			single.WriteByte(' ')
		}
		followsSpace = isSpace
	}
	return single.String()
}
