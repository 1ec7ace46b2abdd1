package cascade

import "github.com/kitty-typeset/kitty/typeset/internal/css"

// generatedProperties are for style sheets alone, since a script makes content and counts with its own means.
// They set nothing in a look. Whoever makes the content reads them with [Computed.Value].
var generatedProperties = []Property{
	{Name: "content", Initial: "normal", isGenerated: true, setLook: checkedBy(css.ParseContent)},
	{Name: "quotes", Initial: "auto", isGenerated: true, inherits: true, setLook: checkedBy(css.ParseQuotes)},
	{Name: "counterReset", Initial: "none", isGenerated: true, setLook: checkedBy(css.ParseCounters)},
	{Name: "counterIncrement", Initial: "none", isGenerated: true, setLook: checkedBy(css.ParseCounters)},
	{Name: "counterSet", Initial: "none", isGenerated: true, setLook: checkedBy(css.ParseCounters)},
	{Name: "listStyleType", Initial: "disc", isGenerated: true, inherits: true, setLook: checkedBy(css.ParseMarker)},
	{Name: "listStyleImage", Initial: "none", isGenerated: true, inherits: true, setLook: checkedBy(css.ParseImage)},
}

func checkedBy[T any](parse func(string) (T, bool)) func(*Look, *Value) {
	return func(_ *Look, v *Value) {
		if _, ok := parse(v.Text()); !ok {
			v.Fail("", "the value is not valid")
		}
	}
}
