package batch

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/internal/diag"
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
	p := &Pattern{literals: []string{""}}
	for rest := text; rest != ""; {
		last := &p.literals[len(p.literals)-1]
		switch brace := strings.IndexAny(rest, "{}"); {
		case brace < 0:
			*last, rest = *last+rest, ""
		case strings.HasPrefix(rest[brace+1:], rest[brace:brace+1]):
			*last, rest = *last+rest[:brace+1], rest[brace+2:]
		default:
			length := fieldLength(rest[brace+1:])
			if rest[brace] == '}' || length < 0 {
				return nil, fmt.Errorf("the braces in %q do not match", text)
			}
			field, err := compileXPath(rest[brace+1:][:length])
			if err != nil {
				return nil, err
			}
			*last, rest = *last+rest[:brace], rest[brace+length+2:]
			p.literals, p.fields = append(p.literals, ""), append(p.fields, field)
		}
	}
	return p, nil
}

// HasFields reports whether the text depends on the record.
func (p *Pattern) HasFields() bool { return len(p.fields) > 0 }

// fieldLength finds the closing brace, which is not one inside a string, or returns -1.
func fieldLength(text string) int {
	var quote rune
	for i, r := range text {
		switch {
		case r == quote:
			quote = 0
		case quote != 0:
		case r == '"', r == '\'':
			quote = r
		case r == '}':
			return i
		}
	}
	return -1
}

// expand passes each value through admit, with its expression.
func (p *Pattern) expand(ctx context.Context, t *Task, admit func(field *xpath.Expr, value string) (string, error)) (string, error) {
	env := &xpath.Env{Context: ctx, Variables: func(name string) (xpath.Value, bool) {
		if name == "file" {
			base := filepath.Base(t.outcome.Input)
			return xpath.String(strings.TrimSuffix(base, filepath.Ext(base))), true
		}
		return xpath.Number(float64(t.outcome.Number)), name == "number"
	}}
	var text strings.Builder
	for i, field := range p.fields {
		value, err := field.Eval(t.Record, env)
		if err == nil && slices.ContainsFunc(value.Nodes(), (*xmlsrc.Node).IsPartial) {
			err = xmlsrc.ErrWithheld
		}
		if err != nil {
			return "", diag.Errorf(t.Record.Pos(), "{%s}: %w", field, err)
		}
		admitted, err := admit(field, strings.Join(strings.Fields(value.String()), " "))
		if err != nil {
			return "", err
		}
		text.WriteString(p.literals[i] + admitted)
	}
	return text.String() + p.literals[len(p.fields)], nil
}

// Names is a pattern for the paths of PDFs.
type Names struct {
	// folder is as much of the path as no record decides.
	folder string
	below  *Pattern
}

// ParseNames compiles a pattern for paths.
func ParseNames(text string) (*Names, error) {
	p, err := ParsePattern(text)
	if err != nil {
		return nil, err
	}
	if !p.HasFields() {
		return nil, errors.New("every record would get the same name: put a field in it, as in 'out/{@id}.pdf' or 'out/{$number}.pdf', or pass --merge")
	}
	names := &Names{below: p}
	names.folder, p.literals[0] = filepath.Split(p.literals[0])
	sample := filepath.ToSlash(strings.Join(p.literals, "x"))
	if slices.Contains(strings.Split(sample, "/"), "..") || strings.HasSuffix(sample, "/") {
		return nil, fmt.Errorf("%q must end in a file's name, and cannot have .. after a field", text)
	}
	names.folder = cmp.Or(names.folder, ".")
	return names, nil
}

// longestName is the most bytes that common file systems allow between two slashes.
const longestName = 255

// of returns the path of a record's PDF below the folder.
func (n *Names) of(ctx context.Context, t *Task) (string, error) {
	name, err := n.below.expand(ctx, t, func(field *xpath.Expr, value string) (string, error) {
		if value == "" {
			return "", diag.Errorf(t.Record.Pos(), "the PDF has no name, since {%s} is empty", field).WithHint(fieldsOf(t.Record))
		}
		return safeName(value), nil
	})
	if err != nil {
		return "", err
	}
	isTooLong := slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), func(part string) bool { return len(part) > longestName })
	if isTooLong || !filepath.IsLocal(name) {
		return "", diag.Errorf(t.Record.Pos(), "%.80q is too long for a file's name, or is that of a device", name)
	}
	return filepath.Clean(name), nil
}

// safeName replaces what would make a value a path, a hidden file or an option, and what some system forbids in a name.
func safeName(value string) string {
	if value[0] == '.' || value[0] == '-' {
		value = "_" + value[1:]
	}
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '_'
		}
		return r
	}, value)
}

func fieldsOf(record *xmlsrc.Node) string {
	const most = 12
	var fields []string
	for a := range record.Attributes() {
		fields = append(fields, "{@"+a.Name()+"}")
	}
	for child := range record.Children() {
		if field := "{" + child.Name() + "}"; child.Kind() == xmlsrc.ElementNode && len(fields) < most && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	return "the record has " + strings.Join(append(fields[:min(len(fields), most)], "{$number}"), ", ")
}
