package repl

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/script/internal/syntax"
)

func isNamePart(r rune) bool {
	return r == '_' || r == '$' || unicode.IsLetter(r) || unicode.IsDigit(r)
}

// complete returns the start of a name that ends the text, and the names that begin so.
// It follows a chain such as order.customer.na, but calls no function of the script's.
func (s *Session) complete(text string) (start string, names []string) {
	before := strings.TrimRightFunc(text, func(r rune) bool { return r == '.' || isNamePart(r) })
	chain := strings.Split(text[len(before):], ".")
	owners := chain[:len(chain)-1]
	start = chain[len(chain)-1]
	switch {
	case len(owners) == 0:
		names = slices.AppendSeq(slices.AppendSeq(syntax.Keywords(), s.program.GlobalNames()), s.program.BuiltinNames())
	case len(owners) == 1 && owners[0] == "" && (strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")):
		names = s.members(script.String(""))
	default:
		names = s.members(s.follow(owners))
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		// The library's own helpers start with $, and operators are methods too.
		isHelper := start == "" && strings.HasPrefix(name, "$")
		return !strings.HasPrefix(name, start) || isHelper || strings.TrimFunc(name, isNamePart) != "" || name == ""
	})
	slices.Sort(names)
	return start, slices.Compact(names)
}

// follow gives null for what does not exist.
func (s *Session) follow(chain []string) script.Value {
	v, _ := s.context.Builtin(chain[0])
	if index, ok := s.program.Global(chain[0]); ok {
		v = s.context.Global(index)
	}
	for _, name := range chain[1:] {
		v, _ = s.context.GetField(v, name)
	}
	return v
}

func (s *Session) members(v script.Value) (names []string) {
	if host := v.Host(); host != nil {
		return slices.AppendSeq(slices.Collect(maps.Keys(host.Class().Methods)), maps.Keys(host.Class().Getters))
	}
	if o := v.Object(); o != nil && !o.IsArray() {
		return slices.Concat(o.Keys(), o.MethodNames())
	}
	table, _ := s.context.Builtin(map[script.Kind]string{
		script.KindBool: "Boolean", script.KindInt: "Integer", script.KindBig: "Integer", script.KindDouble: "Double",
		script.KindString: "String", script.KindObject: "Array",
		script.KindFunction: "Function", script.KindBinary: "Binary",
	}[v.Kind()])
	if table.IsNull() {
		return nil
	}
	return table.Object().Keys()
}
