package cascade

import (
	"slices"

	"github.com/kitty-typeset/kitty/layout/content"
)

// alignModes says which keywords a property of alignment takes, beside those that they all do.
type alignModes uint8

const (
	takesAuto alignModes = 1 << iota
	takesSelf
	takesSides
	takesBaseline
	takesSpacing
	takesLegacy
)

const (
	alignContentModes   = takesSpacing | takesBaseline
	justifyContentModes = takesSpacing | takesSides
	alignItemsModes     = takesSelf | takesBaseline
	justifyItemsModes   = alignItemsModes | takesSides | takesLegacy
	alignSelfModes      = alignItemsModes | takesAuto
	justifySelfModes    = alignSelfModes | takesSides
)

// alignKeywords is indexed by content.AlignMode.
var alignKeywords = [...]struct {
	word  string
	needs alignModes
}{
	content.AlignAuto:         {"auto", takesAuto},
	content.AlignNormal:       {"normal", 0},
	content.AlignStretch:      {"stretch", 0},
	content.AlignStart:        {"start", 0},
	content.AlignEnd:          {"end", 0},
	content.AlignCenter:       {"center", 0},
	content.AlignFlexStart:    {"flex-start", 0},
	content.AlignFlexEnd:      {"flex-end", 0},
	content.AlignSelfStart:    {"self-start", takesSelf},
	content.AlignSelfEnd:      {"self-end", takesSelf},
	content.AlignLeft:         {"left", takesSides},
	content.AlignRight:        {"right", takesSides},
	content.AlignBaseline:     {"baseline", takesBaseline},
	content.AlignLastBaseline: {"last baseline", takesBaseline},
	content.AlignSpaceBetween: {"space-between", takesSpacing},
	content.AlignSpaceAround:  {"space-around", takesSpacing},
	content.AlignSpaceEvenly:  {"space-evenly", takesSpacing},
}

// read returns an alignment, which is a keyword that another may qualify.
func (m alignModes) read(v *Value) content.Alignment {
	parts := v.components()
	if m&takesLegacy != 0 && len(parts) <= 2 {
		// This word only makes the alignment inherited by boxes that are not in a grid.
		parts = slices.DeleteFunc(parts, func(part *Value) bool { return part.isKeyword("legacy") })
		if len(parts) == 0 {
			return content.Alignment{}
		}
	}
	var alignment content.Alignment
	saysSafety := len(parts) == 2 && parts[0].isKeyword("safe", "unsafe")
	if saysSafety || len(parts) == 2 && parts[0].isKeyword("first") && parts[1].isKeyword("baseline") {
		alignment.IsSafe = parts[0].isKeyword("safe")
		parts = parts[1:]
	}
	keyword := parts[0]
	if len(parts) > 1 {
		keyword = v.joined(parts)
	}

	var words []string
	var modes []content.AlignMode
	for i, known := range alignKeywords {
		mode := content.AlignMode(i)
		isPosition := mode >= content.AlignStart && mode <= content.AlignRight
		if m&known.needs == known.needs && (isPosition || !saysSafety) {
			words = append(words, known.word)
			modes = append(modes, mode)
		}
	}
	alignment.Mode = modes[Choice[int](keyword, words...)]
	v.Adopt(keyword)
	return alignment
}

// alignmentPair reads an alignment for each axis, or one for both.
func alignmentPair(v *Value, down, across alignModes) (align, justify content.Alignment) {
	parts := v.components()
	count := 1
	if len(parts) > 1 && parts[0].isKeyword("safe", "unsafe", "first", "last") {
		count = 2
	}
	first, second := v.joined(parts[:count]), v.joined(parts[count:])
	defer v.adoptAll(first, second)
	align = down.read(first)
	isByBaseline := align.Mode == content.AlignBaseline || align.Mode == content.AlignLastBaseline
	switch {
	case len(parts) > count:
		return align, across.read(second)
	case isByBaseline && across&takesBaseline == 0:
		return align, content.Alignment{Mode: content.AlignStart}
	default:
		return align, align
	}
}
