package cascade

import (
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// screenProperties leave no mark on paper. A name also stands for all that continue it after a hyphen.
var screenProperties = []string{
	"accent-color", "anchor-name", "animation", "appearance", "backface-visibility", "caret", "color-adjust",
	"color-scheme", "contain", "container", "content-visibility", "cue", "cursor", "field-sizing", "font-display",
	"font-optical-sizing", "font-smooth", "font-smoothing", "forced-color-adjust", "image-rendering", "ime-mode",
	"interpolate-size", "isolation", "layout-grid", "overflow-anchor", "overflow-scrolling", "overscroll-behavior",
	"pause", "pointer-events", "print-color-adjust", "resize", "scroll", "scrollbar", "speak", "supported-color-schemes",
	"tab-interval",
	"tab-stops", "text-autospace", "text-decoration-skip", "text-justify", "text-rendering", "text-size-adjust",
	"text-underline", "touch-action", "transition", "user-drag", "user-select", "view-transition", "voice",
	"will-change",
	// Office's own, which browsers pass over too.
	"mso", "panose", "so-language",
	// SVG's, which belong to its pictures.
	"fill", "stroke", "stop", "shape-rendering", "text-anchor", "dominant-baseline", "vector-effect",
}

// idleValues are those with which a property that is not supported changes nothing.
var idleValues = []string{
	"none", "normal", "auto", "inherit", "initial", "unset", "revert", "revert-layer", "0", "flat", "horizontal-tb",
}

// wouldShow reports whether a browser might have printed something else for a declaration that is not applied.
func wouldShow(r refusal) bool {
	isVendors := func(name string) bool { return strings.HasPrefix(name, "-") || strings.HasPrefix(name, "_") }
	isForScreen := func(name string) bool { return r.Name == name || strings.HasPrefix(r.Name, name+"-") }
	if isVendors(r.Name) && !strings.HasPrefix(r.Name, "-kitty-") || slices.ContainsFunc(screenProperties, isForScreen) {
		return false
	}
	value := css.Lower(r.Value)
	if r.isUnknown && (slices.Contains(idleValues, value) || r.Name == "zoom" && value == "1") {
		return false
	}
	// These are meant for one browser, and for all others to pass over.
	return !css.Contains(css.Tokens(value), func(t css.Token) bool {
		isName := t.Kind == css.Ident || t.Kind == css.Function
		isHack := t.Text == "progid" || t.Calls("alpha") || t.Calls("expression") || strings.HasSuffix(t.Text, "\t")
		return isHack || isName && isVendors(t.Text) && !css.IsCustomProperty(t.Text)
	})
}
