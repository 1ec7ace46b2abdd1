package bind

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/jisx0213"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

func documentAPI() []*script.Function {
	return []*script.Function{
		function("documentElement()", func(r *Run, _ []script.Value) (script.Value, error) {
			return script.Node(r.script, r.dispatcher.Outermost), nil
		}),
		function("metadata(properties: object)", setMetadata),
		function("param(name: string, fallback?)", param),
		function("expectMembers(settings: object, name: string, ...later: string)", expectMembers),
		function("asset(path: string)", asset),
		function("fontFace(family: string, properties: object)", declareFace),
		function("imageSize(path: string)", imageSize),
		function("choice(element: XmlNode, attribute: string, first: string, ...others: string)", chooseWord),
		function("language()", func(r *Run, _ []script.Value) (script.Value, error) {
			return script.String(r.cursor.Language()), nil
		}),
		function("guessLanguage(element: XmlNode, ...leftOut: string)", guessLanguage),
		function("sortKey(text: string)", collationKey),
		function("jisCharacter(plane: int, row: int, cell: int)", jisCharacter),
		function("warn(message: string, node?: XmlNode, offset?: int)", reportWarning),
		function("error(message: string, node?: XmlNode, offset?: int)", reportError),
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

func setMetadata(r *Run, args []script.Value) (script.Value, error) {
	return script.Value{}, metadataFields.Read(&r.metadata, args[0].Object())
}

// chooseWord reads an attribute that must be one of some words, and is the first if absent.
func chooseWord(r *Run, args []script.Value) (script.Value, error) {
	attribute := script.AsNode(args[0]).Attribute(args[1].Str())
	choices := args[2:]
	if attribute == nil {
		return choices[0], nil
	}
	words := make([]string, len(choices))
	for i, word := range choices {
		words[i] = word.Str()
	}
	choose := func(v *props.Value) int { return props.Choice[int](v, words...) }
	index, err := convert(attribute.Name(), script.String(attribute.Text()), choose)
	if fault, ok := errors.AsType[*cascade.Error](err); ok {
		err = diag.Errorf(attribute.Pos(), "%s", fault.Message).WithHint(fault.Hint)
	}
	return choices[index], err
}

// collators keeps the last one, since a document sorts many texts of one language.
type collators struct {
	last     *collate.Collator
	buffer   *collate.Buffer
	language string
}

func (c *collators) of(tag string) *collate.Collator {
	if c.last == nil || c.language != tag {
		c.last = collate.New(language.Make(tag), collate.Numeric)
		c.buffer = new(collate.Buffer)
		c.language = tag
	}
	return c.last
}

func collationKey(r *Run, args []script.Value) (script.Value, error) {
	collator := r.collators.of(r.cursor.Language())
	r.collators.buffer.Reset()
	key := collator.KeyFromString(r.collators.buffer, args[0].Str())
	return r.script.NewString(string(key))
}

// jisCharacter gives null for a place that has no character.
func jisCharacter(r *Run, args []script.Value) (script.Value, error) {
	text := jisx0213.Character(int(args[0].Int()), int(args[1].Int()), int(args[2].Int()))
	if text == "" {
		return script.Value{}, nil
	}
	return r.script.NewString(text)
}

func diagnosticOf(r *Run, args []script.Value) *diag.Diagnostic {
	pos := r.cursor.Pos()
	if n := script.AsNode(args[1]); n != nil {
		pos = cmp.Or(n.Pos(), pos)
		if offset := int(args[2].Int()); offset > 0 && offset <= len(n.Text()) {
			pos = cmp.Or(n.PosAt(offset), pos)
		}
	}
	const longest = 1000
	message := args[0].Str()
	message = strings.Clone(message[:min(len(message), longest)])
	return &diag.Diagnostic{Pos: pos, Message: strings.ToValidUTF8(message, "")}
}

func reportWarning(r *Run, args []script.Value) (script.Value, error) {
	d := diagnosticOf(r, args)
	d.Severity = diag.Warning
	r.log.Add(d)
	return script.Value{}, nil
}

func reportError(r *Run, args []script.Value) (script.Value, error) {
	d := diagnosticOf(r, args)
	return placeholder(r, d, d.Message)
}

func param(r *Run, args []script.Value) (script.Value, error) {
	if value, ok := r.dispatcher.Params.Get(args[0].Str()); ok {
		return script.String(value), nil
	}
	return args[1], nil
}
