package cascade

import (
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/fontface"
)

// variantProperties ask for OpenType features by CSS's names for them.
var variantProperties = []Property{
	{
		Name:        "fontVariant",
		Description: "CSS's words for OpenType features, such as `small-caps tabular-nums`, or `normal`.",
		setText: func(s *content.Style, v *Value) {
			setVariants(s, v, content.Capitals, content.Figures, content.Ligatures, content.EastAsianForms,
				content.Positions)
		},
	},
	variantProperty("fontVariantCaps", content.Capitals, "Those for capitals alone."),
	variantProperty("fontVariantNumeric", content.Figures, "Those for figures alone."),
	variantProperty("fontVariantLigatures", content.Ligatures, "Those for ligatures alone, or `none`."),
	variantProperty("fontVariantEastAsian", content.EastAsianForms, "Those for East Asian forms alone."),
	variantProperty("fontVariantPosition", content.Positions, "`super` or `sub`, for a font's raised or lowered forms."),
	{
		Name:        "fontKerning",
		Initial:     "auto",
		Description: "`auto`, or `none` to turn kerning off.",
		setText: func(s *content.Style, v *Value) {
			features := [...]string{"", "", " -kern"}
			s.Variants[content.Kerning] = content.Set(features[Choice[int](v, "auto", "normal", "none")])
		},
	},
}

func variantProperty(name string, variant content.Variant, description string) Property {
	return Property{
		Name:        name,
		Shorthand:   "fontVariant",
		Initial:     "normal",
		Description: description,
		setText:     func(s *content.Style, v *Value) { setVariants(s, v, variant) },
	}
}

// variantWords has the features that each of CSS's words stands for.
var variantWords = [...]struct {
	word     string
	variant  content.Variant
	features string
}{
	{"small-caps", content.Capitals, "smcp"},
	{"all-small-caps", content.Capitals, "smcp c2sc"},
	{"petite-caps", content.Capitals, "pcap smcp"},
	{"all-petite-caps", content.Capitals, "pcap c2pc smcp c2sc"},
	{"unicase", content.Capitals, "unic"},
	{"titling-caps", content.Capitals, "titl"},
	{"lining-nums", content.Figures, "lnum"},
	{"oldstyle-nums", content.Figures, "onum"},
	{"proportional-nums", content.Figures, "pnum"},
	{"tabular-nums", content.Figures, "tnum"},
	{"diagonal-fractions", content.Figures, "frac"},
	{"stacked-fractions", content.Figures, "afrc"},
	{"ordinal", content.Figures, "ordn"},
	{"slashed-zero", content.Figures, "zero"},
	{"none", content.Ligatures, "-liga -clig -calt"},
	{"common-ligatures", content.Ligatures, "liga clig"},
	{"no-common-ligatures", content.Ligatures, "-liga -clig"},
	{"discretionary-ligatures", content.Ligatures, "dlig"},
	{"no-discretionary-ligatures", content.Ligatures, "-dlig"},
	{"historical-ligatures", content.Ligatures, "hlig"},
	{"no-historical-ligatures", content.Ligatures, "-hlig"},
	{"contextual", content.Ligatures, "calt"},
	{"no-contextual", content.Ligatures, "-calt"},
	{"jis78", content.EastAsianForms, "jp78"},
	{"jis83", content.EastAsianForms, "jp83"},
	{"jis90", content.EastAsianForms, "jp90"},
	{"jis04", content.EastAsianForms, "jp04"},
	{"simplified", content.EastAsianForms, "smpl"},
	{"traditional", content.EastAsianForms, "trad"},
	{"full-width", content.EastAsianForms, "fwid"},
	{"proportional-width", content.EastAsianForms, "pwid"},
	{"ruby", content.EastAsianForms, "ruby"},
	{"super", content.Positions, "sups"},
	{"sub", content.Positions, "subs"},
}

// setVariants resets some variants, and then gives them the features that the value's words ask for.
func setVariants(s *content.Style, v *Value, variants ...content.Variant) {
	var words []string
	var rows []int
	for _, variant := range variants {
		s.Variants[variant] = content.Set("")
		for i, row := range variantWords {
			if row.variant == variant {
				words = append(words, row.word)
				rows = append(rows, i)
			}
		}
	}
	v.eachPart(func(part *Value) {
		if chosen := Choice[int](part, append(words, "normal")...); chosen < len(rows) {
			row := variantWords[rows[chosen]]
			s.Variants[row.variant].Value += " " + row.features
		}
	})
}

// families reads a list of them. In CSS any may be missing, and the generic ones are a browser's.
func families(v *Value) string {
	if !v.IsCSS() {
		return v.Text()
	}
	list, ok := fontface.Families(v.Text())
	if !ok {
		v.Expected("the names of families, between commas", "")
	}
	return list
}

// typeSize lets CSS have no size at all, which pages use to close the gaps between inline blocks.
func typeSize(v *Value) content.Length {
	if v.IsCSS() {
		return v.Length()
	}
	return v.Size()
}

func slant(v *Value) content.Slant {
	if !v.IsCSS() {
		return Choice[content.Slant](v, "upright", "italic", "contrasting")
	}
	if angle, isOblique := strings.CutPrefix(css.Lower(v.Text()), "oblique "); isOblique {
		if degrees, _, _ := css.ParseDimension(angle); degrees == 0 {
			return content.Upright
		}
		return content.Italic
	}
	slants := [...]content.Slant{content.Upright, content.Italic, content.Italic}
	return slants[Choice[int](v, "normal", "italic", "oblique")]
}

// Stretch returns one of a family's widths.
func (v *Value) Stretch() int {
	stretch, ok := fontface.Stretch(v.Text())
	if !ok {
		v.Expected("a width such as condensed, normal, expanded or 75%", "")
	}
	return stretch
}

// features reads a script's "smcp, -liga", or CSS's `"smcp", "liga" off`.
func features(v *Value) string {
	if !v.IsCSS() {
		return v.Text()
	}
	if css.Lower(v.Text()) == "normal" {
		return ""
	}
	var settings []string
	for _, part := range css.SplitAtCommas(css.Tokens(v.Text())) {
		setting, ok := featureSetting(css.Solid(part))
		if !ok {
			v.Expected(`features such as "smcp", "liga" off`, "")
		}
		settings = append(settings, setting)
	}
	return strings.Join(settings, ",")
}

func featureSetting(tokens []css.Token) (string, bool) {
	if len(tokens) == 0 || len(tokens) > 2 || tokens[0].Kind != css.String {
		return "", false
	}
	const tagLength, mostValue = 4, 255
	tag := tokens[0].Text
	isTag := len(tag) == tagLength && strings.Trim(css.Lower(tag), "abcdefghijklmnopqrstuvwxyz0123456789") == ""
	switch last := tokens[len(tokens)-1]; {
	case len(tokens) == 1 || last.Is("on"):
		return tag, isTag
	case last.Is("off"):
		return "-" + tag, isTag
	default:
		isCount := last.Kind == css.Number && last.IsInteger && last.Number >= 0
		return tag + "=" + strconv.Itoa(int(min(last.Number, mostValue))), isTag && isCount
	}
}
