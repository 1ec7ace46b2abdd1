package svg

import (
	"strings"
	"unicode"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// chosenFont is a font with a query that is sure to find it.
type chosenFont struct {
	fonts.Query
	font *fonts.Font
}

// font never fails for want of a family, since pictures name those of the machine that they were made on.
func (p *painter) font(s *style, at diag.Pos) chosenFont {
	wanted := fonts.Query{Family: s.family, Weight: fonts.Weight(s.weight), Italic: s.isItalic}
	chosen, isKnown := p.chosenFonts[wanted]
	if !isKnown {
		chosen = p.chooseFont(wanted, at)
		if chosen.font != nil && chosen.font.Mismatch != "" {
			p.warn(at, "%s", chosen.font.Mismatch)
		}
		p.chosenFonts[wanted] = chosen
	}
	return chosen
}

// chooseFont takes the first family that has the style, then a stand-in for a well-known one, then the first that
// there is.
func (p *painter) chooseFont(wanted fonts.Query, at diag.Pos) (best chosenFont) {
	const mostFamilies = 32
	var queries, standIns []fonts.Query
	for _, name := range css.Split(wanted.Family, ",") {
		asked := wanted
		asked.Family = css.Unquoted(name)
		plain := byPostScriptName(asked)
		twin, generic := plain, plain
		twin.Family = metricTwin(asked.Family)
		generic.Family = genericFor(asked.Family)
		queries = append(queries, asked, plain, twin)
		standIns = append(standIns, generic)
		if len(standIns) == mostFamilies {
			break
		}
	}
	try := func(query fonts.Query) bool {
		const searchWork = 1024
		p.work += searchWork
		font, err := p.Fonts.Select(query)
		if err == nil && (best.font == nil || font.Mismatch == "") {
			best = chosenFont{query, font}
		}
		return err == nil && font.Mismatch == ""
	}
	for _, query := range append(queries, standIns...) {
		if query.Family != "" && try(query) {
			return best
		}
	}
	if best.font == nil {
		first, _ := css.Cut(wanted.Family, ",")
		p.report(diag.Warningf(at, "SVG: no font family is named %.60q, so sans-serif is used", css.Unquoted(first)).
			WithHint("install it, or name its folder with --font-path"))
		wanted.Family = "sans-serif"
		try(wanted)
	}
	return best
}

// byPostScriptName reads a name such as MyriadPro-BoldIt, which is how Illustrator asks for a face.
func byPostScriptName(query fonts.Query) fonts.Query {
	family, face, _ := strings.Cut(query.Family, "-")
	if face == "" || !unicode.IsUpper(rune(face[0])) {
		return query
	}
	query.Family = family
	if strings.Contains(face, "Bold") {
		query.Weight = fonts.Bold
	}
	query.Italic = query.Italic || strings.Contains(face, "It") || strings.Contains(face, "Oblique")
	return query
}

func beginsWithAny(name string, prefixes ...string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	for _, prefix := range prefixes {
		if strings.HasPrefix(name, prefix) {
			return true
		}
	}
	return false
}

// metricTwin returns a free family whose letters are as wide as those of a proprietary one, or "".
func metricTwin(name string) string {
	switch {
	case beginsWithAny(name, "arial", "helvetica"):
		return "Liberation Sans"
	case beginsWithAny(name, "times"):
		return "Liberation Serif"
	case beginsWithAny(name, "courier"):
		return "Liberation Mono"
	}
	return ""
}

// genericFor returns the generic family of one that drawing programs use unless they are told otherwise, or "".
func genericFor(name string) string {
	switch {
	case beginsWithAny(name, "dejavusansmono", "consolas", "menlo", "monaco", "ui-monospace"):
		return "monospace"
	case beginsWithAny(name, "times", "georgia", "dejavuserif", "ui-serif", "cursive", "fantasy"):
		return "serif"
	case beginsWithAny(name, "dejavusans", "bitstreamverasans", "verdana", "tahoma", "trebuchet", "calibri", "segoe",
		"myriad", "system-ui", "ui-sans-serif"):
		return "sans-serif"
	}
	return ""
}

// baselineDrop returns how far below a text's place its alphabetic baseline is.
func baselineDrop(s *style, m *fonts.Metrics) display.Pt {
	var drop fonts.Em
	switch s.baseline {
	case "text-before-edge", "before-edge", "text-top":
		drop = m.Ascent
	case "hanging":
		drop = 0.8 * m.Ascent
	case "mathematical":
		drop = m.Ascent / 2
	case "central":
		drop = (m.Ascent - m.Descent) / 2
	case "middle":
		drop = m.XHeight / 2
	case "text-after-edge", "after-edge", "text-bottom", "ideographic":
		drop = -m.Descent
	}
	return display.Pt(drop) * s.fontSize
}
