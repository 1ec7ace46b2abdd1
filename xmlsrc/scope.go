package xmlsrc

import (
	"cmp"
	"fmt"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// scope tracks what prefixes mean during a walk through a document, in constant time for each look-up.
type scope struct {
	prefixes map[string]*binding
	shadowed []shadowed
}

// binding is the present meaning of a prefix; "" is none.
type binding struct{ uri string }

// shadowed is the meaning that a declaration hid.
type shadowed struct {
	binding *binding
	uri     string
}

func newScope() scope { return scope{prefixes: map[string]*binding{"xml": {XMLNamespace}}} }

func (s *scope) binding(prefix string) *binding {
	b := s.prefixes[prefix]
	if b == nil {
		b = &binding{}
		s.prefixes[prefix] = b
	}
	return b
}

func (s *scope) declare(prefix, uri string) {
	b := s.binding(prefix)
	s.shadowed = append(s.shadowed, shadowed{b, b.uri})
	b.uri = uri
}

// mark returns what restore needs to undo later declarations.
func (s *scope) mark() int { return len(s.shadowed) }

func (s *scope) restore(mark int) {
	for i := len(s.shadowed) - 1; i >= mark; i-- {
		s.shadowed[i].binding.uri = s.shadowed[i].uri
	}
	s.shadowed = s.shadowed[:mark]
}

func undeclaredPrefix(pos diag.Pos, n *name) *diag.Diagnostic {
	uri := cmp.Or(scan.UsualNamespace(n.prefix), "...")
	return diag.Errorf(pos, "the namespace prefix of %s is not declared", n.qualified).
		WithHint(fmt.Sprintf("add xmlns:%s=%q to this element or one around it", n.prefix, uri))
}
