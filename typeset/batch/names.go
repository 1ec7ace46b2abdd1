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
		return nil, errors.New("every record would get the same name: " +
			"put a field in it, as in 'out/{@id}.pdf' or 'out/{$number}.pdf', or pass --merge")
	}
	names := &Names{below: p}
	names.folder, p.literals[0] = filepath.Split(p.literals[0])
	// No value holds a slash or starts with a dot, so any value shows where the pattern leads.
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
			return "", diag.Errorf(t.Record.Pos(), "the PDF has no name, since {%s} is empty", field).
				WithHint(fieldsOf(t.Record))
		}
		return safeName(value), nil
	})
	if err != nil {
		return "", err
	}
	isTooLong := func(step string) bool { return len(step) > longestName }
	if slices.ContainsFunc(strings.Split(filepath.ToSlash(name), "/"), isTooLong) || !filepath.IsLocal(name) {
		return "", diag.Errorf(t.Record.Pos(), "%.80q is too long for a file's name, or is that of a device", name)
	}
	return filepath.Clean(name), nil
}

// withoutRecord is [Names.of] for a pattern whose only fields are {$file} and {$number}.
func (n *Names) withoutRecord(t *Task) (name string, isKnown bool) {
	name = n.below.literals[0]
	for i, field := range n.below.fields {
		value, isDefined := t.variable(variableOf(field))
		if !isDefined {
			return "", false
		}
		text := onOneLine(value.String())
		if text == "" {
			return "", false
		}
		name += safeName(text) + n.below.literals[i+1]
	}
	return filepath.Clean(name), true
}

// withoutPassword is [Names.of] with a mask for each field that is the password or is made from its XPath.
// A field that only happens to contain a short PIN stays: programs need the path, and a mask would point the PIN out.
func (n *Names) withoutPassword(ctx context.Context, t *Task, secrets *diag.Secrets, from string) (string, error) {
	name, err := n.below.expand(ctx, t, func(field *xpath.Expr, value string) (string, error) {
		masked := secrets.Mask(value)
		usesPassword := masked != value && from != "" && strings.Contains(field.String(), from)
		if masked == diag.Masked || usesPassword {
			return diag.Masked, nil
		}
		return safeName(value), nil
	})
	return filepath.Clean(name), err
}

// safeName replaces what would make a value a path, a hidden file or an option,
// and what some system forbids in a name.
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

// fieldsOf suggests what a record could be named after.
func fieldsOf(record *xmlsrc.Node) string {
	const most = 12
	var fields []string
	for a := range record.Attributes() {
		fields = append(fields, "{@"+a.Name()+"}")
	}
	for child := range record.Children() {
		field := "{" + child.Name() + "}"
		if child.Kind() == xmlsrc.ElementNode && len(fields) < most && !slices.Contains(fields, field) {
			fields = append(fields, field)
		}
	}
	return "the record has " + strings.Join(append(fields[:min(len(fields), most)], "{$number}"), ", ")
}
