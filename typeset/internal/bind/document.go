package bind

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/jisx0213"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func documentAPI() []*script.Function {
	return []*script.Function{
		function("documentElement()", func(r *Run, _ []script.Value) (script.Value, error) {
			return script.Node(r.c, r.outermost), nil
		}),
		function("metadata(properties: object)", (*Run).setMetadata),
		function("param(name: string, fallback?)", (*Run).param),
		function("asset(path: string)", (*Run).asset),
		function("imageSize(path: string)", (*Run).imageSize),
		function("choice(element: XmlNode, attribute: string, first: string, ...others: string)", (*Run).choice),
		function("language()", func(r *Run, _ []script.Value) (script.Value, error) { return script.String(r.language()), nil }),
		function("guessLanguage(element: XmlNode, ...leftOut: string)", (*Run).guessLanguage),
		function("sortKey(text: string)", (*Run).collationKey),
		function("jisCharacter(plane: int, row: int, cell: int)", (*Run).jisCharacter),
		function("warn(message: string, node?: XmlNode, offset?: int)", (*Run).warn),
		function("error(message: string, node?: XmlNode, offset?: int)", (*Run).error),
	}
}

var metadataFields = props.Fields[display.Metadata]{
	{Name: "title", Set: func(m *display.Metadata, v *props.Value) { m.Title = v.Text() }},
	{Name: "authors", Set: func(m *display.Metadata, v *props.Value) { m.Authors = v.Texts() }},
	{Name: "subject", Set: func(m *display.Metadata, v *props.Value) { m.Subject = v.Text() }},
	{Name: "keywords", Set: func(m *display.Metadata, v *props.Value) { m.Keywords = v.Texts() }},
	{Name: "date", Set: func(m *display.Metadata, v *props.Value) { m.Date = dateIn(v) }},
}

func dateIn(v *props.Value) time.Time {
	date, err := time.Parse(time.DateOnly, v.Text())
	if err != nil {
		v.Fail("", "%.60q is not a date such as 2026-01-31", v.Text())
	}
	return date
}

func (r *Run) setMetadata(args []script.Value) (script.Value, error) {
	return script.Value{}, metadataFields.Read(&r.metadata, args[0].Object())
}

// choice reads an attribute that must be one of some words, and is the first if absent.
func (r *Run) choice(args []script.Value) (script.Value, error) {
	attribute, args := script.AsNode(args[0]).Attribute(args[1].Str()), args[1:]
	if attribute == nil {
		return args[1], nil
	}
	words := make([]string, len(args)-1)
	for i, word := range args[1:] {
		words[i] = word.Str()
	}
	index, err := convert(attribute.Name(), script.String(attribute.Text()), func(v *props.Value) int { return props.Choice[int](v, words...) })
	if fault, ok := errors.AsType[*props.Error](err); ok {
		err = diag.Errorf(attribute.Pos(), "%s", fault.Message).WithHint(fault.Hint)
	}
	return args[1+index], err
}

// language is that of the element being processed.
func (r *Run) language() string {
	for _, style := range slices.Backward(r.inherited) {
		if style.Lang.IsSet {
			return style.Lang.Value
		}
	}
	for _, style := range slices.Backward(r.inherited) {
		if style.AssumedLang.IsSet {
			return style.AssumedLang.Value
		}
	}
	return "en"
}

func (r *Run) collationKey(args []script.Value) (script.Value, error) {
	if tag := r.language(); r.collator == nil || r.collatorLanguage != tag {
		r.collator, r.collatorLanguage = collate.New(language.Make(tag), collate.Numeric), tag
	}
	return r.c.NewString(string(r.collator.KeyFromString(new(collate.Buffer), args[0].Str())))
}

// jisCharacter gives null for a place that has no character.
func (r *Run) jisCharacter(args []script.Value) (script.Value, error) {
	text := jisx0213.Character(int(args[0].Int()), int(args[1].Int()), int(args[2].Int()))
	if text == "" {
		return script.Value{}, nil
	}
	return r.c.NewString(text)
}

func (r *Run) diagnostic(args []script.Value) *diag.Diagnostic {
	pos := r.pos()
	if n := script.AsNode(args[1]); n != nil {
		pos = cmp.Or(n.Pos(), pos)
		if offset := int(args[2].Int()); offset > 0 && offset <= len(n.Text()) {
			pos = cmp.Or(n.PosAt(offset), pos)
		}
	}
	const longest = 1000
	message := args[0].Str()
	return &diag.Diagnostic{Pos: pos, Message: strings.ToValidUTF8(strings.Clone(message[:min(len(message), longest)]), "")}
}

func (r *Run) warn(args []script.Value) (script.Value, error) {
	d := r.diagnostic(args)
	d.Severity = diag.Warning
	r.report(d)
	return script.Value{}, nil
}

func (r *Run) error(args []script.Value) (script.Value, error) {
	d := r.diagnostic(args)
	return r.placeholder(d, d.Message)
}
