package bind

import (
	"cmp"
	"maps"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/highlight/grammar"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

const defaultTheme = "print"

// theme is one of the packed themes, with a layout's changes to it.
type theme struct {
	name    string
	changes *script.Object
}

// readTheme reads a name, or an object with properties by kind and a name under "base".
func readTheme(v *props.Value) theme {
	t := theme{changes: v.Raw.Object()}
	if t.changes == nil {
		t.name = v.Text()
	} else if base := t.changes.Get("base"); !base.IsNull() {
		v.Part(base, func(part *props.Value) { t.name = part.Text() })
	}
	if t.name != "" && highlight.FindTheme(t.name) == nil {
		v.Fail(diag.Suggest(t.name, highlight.ThemeNames()), "unknown theme %.60q", t.name)
	}
	for _, change := range props.Settings(nil, t.changes) {
		others := []string{"base", grammar.Listing, grammar.LineNumbers, grammar.MarkedLines}
		known := slices.Concat(highlight.Kinds(), others)
		if !slices.Contains(known, change.Name) {
			v.Fail(diag.Suggest(change.Name, slices.Values(known)), "unknown kind of token %.60q", change.Name)
		} else if change.Name != "base" && change.Value.Object() == nil {
			v.Fail("", "expected an object of properties for %s", change.Name)
		}
	}
	return t
}

// palette is a theme as content needs it.
type palette struct {
	// kinds has nil for what looks like the rest of the listing.
	kinds       []*content.Style
	listing     *cascade.Look
	lineNumbers display.Color
	markedLines content.Opt[display.Color]
}

func paletteOf(r *Run, t theme) (*palette, error) {
	t.name = cmp.Or(t.name, defaultTheme)
	base, err := r.program.palettes.Get(t.name, func() (*palette, error) {
		return theme{name: t.name}.palette(r.looks, nil)
	})
	if t.changes == nil || err != nil {
		return base, err
	}
	return t.palette(r.looks, base)
}

// leavesAlone reports whether a theme with changes has none for a kind.
func (t theme) leavesAlone(kind string) bool {
	for name := range grammar.Lineage(kind) {
		if t.changes.HasField(name) {
			return false
		}
	}
	return true
}

// palette takes what it does not change from the base, which is nil for a theme without changes.
func (t theme) palette(looks *cascade.Looks, base *palette) (p *palette, err error) {
	packed := highlight.FindTheme(t.name)
	lookOf := func(kind string) *cascade.Look {
		look, fault := looks.Of(t.declarations(packed, kind))
		err = cmp.Or(err, fault)
		return look
	}
	p = &palette{listing: lookOf(grammar.Listing), lineNumbers: display.Color{R: 128, G: 128, B: 128}}
	for i, kind := range highlight.Kinds() {
		if base != nil && t.leavesAlone(kind) {
			p.kinds = append(p.kinds, base.kinds[i])
			continue
		}
		style, _ := lookOf(kind).Parts()
		p.kinds = append(p.kinds, style)
	}
	if style, _ := lookOf(grammar.LineNumbers).Parts(); style != nil {
		p.lineNumbers = style.Color.Or(p.lineNumbers)
	}
	if _, box := lookOf(grammar.MarkedLines).Parts(); box != nil {
		p.markedLines = box.Fill
	}
	return p, err
}

// declarations returns the packed properties of a kind, and then the changes to it and to the broader kinds.
func (t theme) declarations(packed grammar.Theme, kind string) (declarations []cascade.Declaration) {
	look := packed.Of(kind)
	for _, name := range slices.Sorted(maps.Keys(look)) {
		declarations = append(declarations, cascade.Declaration{Name: name, Value: cascade.Text(look[name])})
	}
	if t.changes != nil {
		for _, name := range slices.Backward(slices.Collect(grammar.Lineage(kind))) {
			declarations = props.Declarations(declarations, t.changes.Get(name).Object())
		}
	}
	return declarations
}
