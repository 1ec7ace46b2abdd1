package batch

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// names returns the pattern of a run's files. Only that of a run which is split has fields.
func (r *Run) names() (*Names, error) {
	pattern, err := ParsePattern(r.Path)
	hasFields := err == nil && pattern.HasFields()
	switch {
	case r.Split == 0 && hasFields:
		return nil, fmt.Errorf("--merge writes one PDF unless there is a --split, so %q cannot have a field", r.Path)
	case r.Split == 0:
		folder, name := filepath.Split(r.Path)
		return &Names{folder: cmp.Or(folder, "."), below: &Pattern{literals: []string{name}}}, nil
	case err != nil:
		return nil, err
	case !hasFields:
		extension := filepath.Ext(r.Path)
		return ParseNames(strings.TrimSuffix(r.Path, extension) + "-{$part}" + extension)
	}
	isOfRecord := func(field *xpath.Expr) bool { return variableOf(field) != "part" && variableOf(field) != "number" }
	if slices.ContainsFunc(pattern.fields, isOfRecord) {
		return nil, fmt.Errorf("a file of several records can be named only by {$part} and {$number}, not as %q", r.Path)
	}
	return ParseNames(r.Path)
}

// variableOf returns the name of the variable that a field is, or "".
func variableOf(field *xpath.Expr) string {
	name, isVariable := strings.CutPrefix(strings.TrimSpace(field.String()), "$")
	if !isVariable {
		return ""
	}
	return name
}

// ofPart returns the path below the folder of the file with an index, in a run that is split after so many records.
func (n *Names) ofPart(index, split int) string {
	values := map[string]string{
		"part":   fmt.Sprintf("%04d", index+1), // With the zeros, files sort in the order of printing.
		"number": strconv.Itoa(index*split + 1),
	}
	name := n.below.literals[0]
	for i, field := range n.below.fields {
		name += values[variableOf(field)] + n.below.literals[i+1]
	}
	return filepath.Clean(name)
}
