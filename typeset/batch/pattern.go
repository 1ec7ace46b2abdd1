package batch

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/xpathtext"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Pattern is text with XPath in braces, such as out/{@id}.pdf. The expressions are evaluated at a record, and have
// the variables $number, its number in the batch, and $file, the name of its file without folder or extension.
type Pattern struct {
	// literals has one more than fields: they alternate.
	literals []string
	fields   []*xpath.Expr
}

// ParsePattern compiles a pattern. A brace stands for itself when it is doubled.
func ParsePattern(text string) (*Pattern, error) {
	p := &Pattern{}
	literal, rest := "", text
	for {
		at := strings.IndexAny(rest, "{}")
		if at < 0 {
			p.literals = append(p.literals, literal+rest)
			return p, nil
		}
		literal += rest[:at]
		brace := rest[at : at+1]
		rest = rest[at+1:]
		if strings.HasPrefix(rest, brace) {
			literal += brace
			rest = rest[1:]
			continue
		}
		length := xpathtext.IndexOutsideStrings(rest, "}")
		if brace == "}" || length < 0 {
			return nil, fmt.Errorf("the braces in %q do not match", text)
		}
		field, err := compileXPath(rest[:length])
		if err != nil {
			return nil, err
		}
		p.literals = append(p.literals, literal)
		p.fields = append(p.fields, field)
		literal = ""
		rest = rest[length+1:]
	}
}

// HasFields reports whether the text depends on the record.
func (p *Pattern) HasFields() bool { return len(p.fields) > 0 }

// fieldFilter gives the text that stands for a field's value, or refuses the value.
type fieldFilter func(field *xpath.Expr, value string) (string, error)

// expand returns the pattern's text for a record.
func (p *Pattern) expand(ctx context.Context, t *Task, filter fieldFilter) (string, error) {
	env := &xpath.Env{Context: ctx, Variables: t.variable}
	var text strings.Builder
	for i, field := range p.fields {
		value, err := field.Eval(t.Record, env)
		// The text of an element that holds streamed records is not all there.
		if err == nil && slices.ContainsFunc(value.Nodes(), (*xmlsrc.Node).IsPartial) {
			err = xmlsrc.ErrWithheld
		}
		if err != nil {
			return "", diag.Errorf(t.Record.Pos(), "{%s}: %w", field, err)
		}
		filtered, err := filter(field, onOneLine(value.String()))
		if err != nil {
			return "", err
		}
		text.WriteString(p.literals[i] + filtered)
	}
	return text.String() + p.literals[len(p.fields)], nil
}

func onOneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func (t *Task) variable(name string) (value xpath.Value, ok bool) {
	switch name {
	case "file":
		return xpath.String(bareName(t.outcome.Input)), true
	case "number":
		return xpath.Number(float64(t.outcome.Number)), true
	}
	return value, false
}

// bareName is a file's name without its folder and extension.
func bareName(path string) string {
	return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path))
}
