package xpath

import "github.com/kitty-typeset/kitty/xmlsrc"

// reachesWithheld reports whether the step could select a node that a streamed record cannot see.
func (s *step) reachesWithheld(from *xmlsrc.Node) bool {
	if !s.test.anyKind && !isChildKind(s.test.kind) {
		return false
	}
	local := ""
	if s.test.namesElement() {
		local = s.test.local
	}
	switch s.axis {
	case child:
		return from.WithholdsChild(local)
	case descendant, descendantOrSelf:
		return from.WithholdsDescendant(local)
	case followingSibling:
		return isChildKind(from.Kind()) && from.Parent().WithholdsChild(local)
	case precedingSibling:
		// All that precedes a node in its parent's own part is there.
		return isChildKind(from.Kind()) && from.Parent().Document() != from.Document() &&
			from.Parent().WithholdsChild(local)
	case following, preceding:
		return true
	default:
		return false
	}
}

func withheld(offset int) *Error { return errorf(offset, "%w", xmlsrc.ErrWithheld) }
