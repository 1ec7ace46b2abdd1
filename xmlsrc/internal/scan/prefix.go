package scan

import (
	"maps"
	"strings"
)

// UsualNamespace returns what a prefix means in the DTDs of JATS, SVG and their like, or "".
func UsualNamespace(prefix string) string {
	switch prefix {
	case "xlink":
		return "http://www.w3.org/1999/xlink"
	case "mml":
		return "http://www.w3.org/1998/Math/MathML"
	case "xi":
		return "http://www.w3.org/2001/XInclude"
	case "xsi":
		return "http://www.w3.org/2001/XMLSchema-instance"
	case "ali":
		return "http://www.niso.org/schemas/ali/1.0/"
	}
	return ""
}

// declareUsualPrefixes stands in for a DTD that was not read: the present tag gets the declarations that it lacks.
func (s *Scanner) declareUsualPrefixes(tag openTag) {
	depth := len(s.open)
	if len(s.usualPrefixes) > 0 {
		maps.DeleteFunc(s.usualPrefixes, func(_ string, declaredAt int) bool { return declaredAt >= depth })
	}
	// declare notes a usual prefix, and reports whether it was not in scope before.
	declare := func(prefix string) bool {
		if _, isDeclared := s.usualPrefixes[prefix]; isDeclared || UsualNamespace(prefix) == "" {
			return false
		}
		s.usualPrefixes[prefix] = depth
		return true
	}
	need := func(name string) {
		if prefix, _, ok := strings.Cut(name, ":"); ok && declare(prefix) {
			declaration := Attribute{Name: "xmlns:" + prefix, Value: UsualNamespace(prefix), Pos: tag.pos}
			s.token.Attributes = append(s.token.Attributes, declaration)
		}
	}
	given := s.token.Attributes
	for _, a := range given {
		if prefix, ok := strings.CutPrefix(a.Name, "xmlns:"); ok {
			declare(prefix)
		}
	}
	need(tag.name)
	for _, a := range given {
		need(a.Name)
	}
}
