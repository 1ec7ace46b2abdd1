// Package report gathers what goes wrong while a layout runs, and says where: in the layout, or in the document that
// led it astray. It knows nothing of what the layout makes.
package report

import (
	"errors"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// BuiltinPrefix begins the name of each script that comes with kitty.
const BuiltinPrefix = "kitty:"

// IsBuiltin reports whether a position is in a script that comes with kitty, and so is not the user's to mend.
func IsBuiltin(pos diag.Pos) bool { return strings.HasPrefix(pos.File(), BuiltinPrefix) }

// Misuse returns the error for a wrong call of the API, which a script can catch. The hint may be "".
func Misuse(hint, format string, args ...any) error {
	return script.Errorf(script.ArgumentException, format, args...).WithHint(hint)
}

// InResult places an error in what a function returned at that function, which has left the stack.
func InResult(f script.Value, err error) error {
	if e, ok := errors.AsType[*script.Exception](err); ok && len(e.Trace) == 0 && !e.IsFatal() {
		return diag.Errorf(f.Function().Pos(), "in what this function returned: %s", e.Message).WithHint(e.Hint)
	}
	return err
}

// Describe names a node as a message would.
func Describe(n *xmlsrc.Node) string {
	switch n.Kind() {
	case xmlsrc.ElementNode:
		return "<" + n.Name() + ">"
	case xmlsrc.AttributeNode:
		return "the attribute " + n.Name()
	case xmlsrc.RootNode:
		return "the document"
	default:
		return "this " + n.Kind().String()
	}
}

// ShownAt returns a copy of a fault in a picture's file, which says where the picture is.
func ShownAt(fault *diag.Diagnostic, pos diag.Pos) *diag.Diagnostic {
	d := *fault
	if d.Pos.Source != pos.Source {
		d.Notes = append(slices.Clip(d.Notes), diag.Note{Pos: pos, Message: "the picture is shown here"})
	}
	return &d
}
