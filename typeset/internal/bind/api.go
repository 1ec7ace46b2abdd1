package bind

import (
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// api has every function that a layout can name.
var api = sync.OnceValue(func() []script.Builtin {
	functions := slices.Concat(
		ruleAPI(), documentAPI(), cssAPI(), fileAPI(), inlineAPI(), rubyAPI(), runInAPI(), blockAPI(), tableAPI(),
		pageAPI(), templateAPI(), referenceAPI(), citationAPI(), measureAPI(), graphicsAPI(), fieldAPI(),
	)
	var builtins []script.Builtin
	for _, f := range functions {
		builtins = append(builtins, script.Builtin{Name: f.Name(), Value: f.Value()})
	}
	return builtins
})

// function makes a function of the API. The engine checks the arguments against the signature before the call.
// None may change an object or an array that the script has given it.
func function(signature string, call func(*Run, []script.Value) (script.Value, error)) *script.Function {
	return script.NewFunction(signature, func(c *script.Context, args []script.Value) (script.Value, error) {
		r := script.Attached[Run](c)
		result, err := call(r, args)
		if err != nil {
			return result, asException(r, err)
		}
		return result, nil
	}).Pure()
}

// asException gives the API's errors the form that scripts can catch.
func asException(r *Run, err error) error {
	e := &script.Exception{Type: script.ArgumentException}
	switch cause := err.(type) { //nolint:errorlint // what an exception wraps has been through here
	case *cascade.Error:
		e.Message = cause.Message
		e.Hint = cause.Hint
		if origin := originOf(r, cause); origin != nil {
			e.Cause = origin
		}
	case *xpath.Error:
		e.Message = cause.Error()
		e.Hint = cause.Hint
		e.Cause = cause
	case *diag.Diagnostic:
		e.Message = cause.Message
		e.Hint = cause.Hint
		e.Cause = cause
	default:
		return err
	}
	r.blame.Replace(err, e)
	return e
}

// originOf places a refused value at the attribute or the parameter that the script took it from. It is nil for none.
func originOf(r *Run, fault *cascade.Error) *diag.Diagnostic {
	attribute := r.cursor.AttributeWith(fault.Text)
	if attribute == nil {
		return r.dispatcher.Params.Blame(fault)
	}
	message := strings.Replace(fault.Message, fault.Name+": ", attribute.Name()+": ", 1)
	return diag.Errorf(attribute.Pos(), "%s", message).WithHint(fault.Hint)
}

// unnamed are the functions and classes that scripts use without naming them.
type unnamed struct {
	start, collect, next *script.Function
	page, context, entry *script.HostClass
	bibliography         *script.HostClass
}

var (
	internalsOnce sync.Once
	allInternals  unnamed
)

// internals is no sync.OnceValue, since the functions refer back to it, and Go would see a cycle of initialisation.
func internals() *unnamed {
	internalsOnce.Do(func() {
		allInternals = unnamed{
			start:   function("start()", applyToDocument),
			collect: function("collect(make, ...arguments)", collect),
			next:    function("next(rule)", applyNext),
			page:    pageClass(),
			context: contextClass(),
			entry:   entryClass(),

			bibliography: bibliographyClass(),
		}
	})
	return &allInternals
}
