package fonts

import (
	"github.com/go-fonts/dejavu/dejavusans"
	"github.com/go-fonts/liberation/liberationmonobold"
	"github.com/go-fonts/liberation/liberationmonobolditalic"
	"github.com/go-fonts/liberation/liberationmonoitalic"
	"github.com/go-fonts/liberation/liberationmonoregular"
	"github.com/go-fonts/liberation/liberationsansbold"
	"github.com/go-fonts/liberation/liberationsansbolditalic"
	"github.com/go-fonts/liberation/liberationsansitalic"
	"github.com/go-fonts/liberation/liberationsansregular"
	"github.com/go-fonts/liberation/liberationserifbold"
	"github.com/go-fonts/liberation/liberationserifbolditalic"
	"github.com/go-fonts/liberation/liberationserifitalic"
	"github.com/go-fonts/liberation/liberationserifregular"
	"github.com/go-fonts/stix/stix2mathregular"
	"github.com/go-fonts/stix/stix2textbold"
	"github.com/go-fonts/stix/stix2textbolditalic"
	"github.com/go-fonts/stix/stix2textitalic"
	"github.com/go-fonts/stix/stix2textregular"

	"github.com/kitty-typeset/kitty/fonts/internal/ipaex"
	"github.com/kitty-typeset/kitty/fonts/internal/twemoji"
)

// MathFamily is the bundled font for formulas, whose generic name is math.
const MathFamily = "STIX Two Math"

const (
	serifFamily    = "STIX Two Text"
	sansFamily     = "Liberation Sans"
	monoFamily     = "Liberation Mono"
	timesFamily    = "Liberation Serif"
	fallbackFamily = "DejaVu Sans"
	minchoFamily   = "IPAexMincho"
	emojiFamily    = "Twemoji Mozilla"
)

// genericFamily returns the bundled family that a folded generic name stands for, or "".
func genericFamily(key string) string {
	switch key {
	case "serif":
		return serifFamily
	case "sansserif", "sans":
		return sansFamily
	case "monospace", "mono":
		return monoFamily
	case "mincho":
		return minchoFamily
	case "math":
		return MathFamily
	case "emoji":
		return emojiFamily
	}
	return ""
}

// bundledEntries describes the faces without reading them, which would page them all in. Their order is that of
// fallback.
func bundledEntries() []*entry {
	var entries []*entry
	add := func(family string, files ...[]byte) {
		styles := [...]style{
			{weight: Regular}, {weight: Regular, italic: true},
			{weight: Bold}, {weight: Bold, italic: true},
		}
		keys := []string{foldName(family)}
		for i, data := range files {
			known := identity{family: family, keys: keys, path: family, embedded: data}
			entries = append(entries, &entry{style: styles[i], identity: known})
		}
	}
	add(serifFamily, stix2textregular.TTF, stix2textitalic.TTF, stix2textbold.TTF, stix2textbolditalic.TTF)
	add(sansFamily,
		liberationsansregular.TTF, liberationsansitalic.TTF, liberationsansbold.TTF, liberationsansbolditalic.TTF)
	add(fallbackFamily, dejavusans.TTF)
	add(monoFamily,
		liberationmonoregular.TTF, liberationmonoitalic.TTF, liberationmonobold.TTF, liberationmonobolditalic.TTF)
	add(minchoFamily, ipaex.Mincho)
	entries[len(entries)-1].regions = Japanese
	add(MathFamily, stix2mathregular.TTF)
	add(timesFamily,
		liberationserifregular.TTF, liberationserifitalic.TTF, liberationserifbold.TTF, liberationserifbolditalic.TTF)
	add(emojiFamily, twemoji.Font)
	entries[len(entries)-1].hasPictures = true
	return entries
}
