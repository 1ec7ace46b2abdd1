package fonts

import (
	"fmt"
	"strings"

	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/language"
)

// scriptNeeds is what a script asks of a font, beyond a glyph for each character.
type scriptNeeds struct {
	// tags are the names under which a font has its rules for the script. Most scripts need no rules, and have none.
	tags [2]string
	// isIllegibleWithout is false where the shaper can do a passable job without those rules.
	isIllegibleWithout bool
	// joins says that the letters are linked, and so cannot be spaced.
	joins bool
}

func (n scriptNeeds) hasRules() bool { return n.tags[0] != "" }

func needsOf(script language.Script) scriptNeeds {
	switch script {
	case language.Arabic:
		return scriptNeeds{tags: [2]string{"arab"}, joins: true}
	case language.Thai:
		return scriptNeeds{tags: [2]string{"thai"}}
	case language.Lao:
		return scriptNeeds{tags: [2]string{"lao "}}
	case language.Bengali:
		return scriptNeeds{tags: [2]string{"bng2", "beng"}, isIllegibleWithout: true, joins: true}
	case language.Devanagari:
		return scriptNeeds{tags: [2]string{"dev2", "deva"}, isIllegibleWithout: true, joins: true}
	case language.Gurmukhi:
		return scriptNeeds{tags: [2]string{"gur2", "guru"}, isIllegibleWithout: true, joins: true}
	case language.Gujarati:
		return scriptNeeds{tags: [2]string{"gjr2", "gujr"}, isIllegibleWithout: true}
	case language.Kannada:
		return scriptNeeds{tags: [2]string{"knd2", "knda"}, isIllegibleWithout: true}
	case language.Malayalam:
		return scriptNeeds{tags: [2]string{"mlm2", "mlym"}, isIllegibleWithout: true}
	case language.Oriya:
		return scriptNeeds{tags: [2]string{"ory2", "orya"}, isIllegibleWithout: true}
	case language.Tamil:
		return scriptNeeds{tags: [2]string{"tml2", "taml"}, isIllegibleWithout: true}
	case language.Telugu:
		return scriptNeeds{tags: [2]string{"tel2", "telu"}, isIllegibleWithout: true}
	case language.Myanmar:
		return scriptNeeds{tags: [2]string{"mym2", "mymr"}, isIllegibleWithout: true}
	case language.Sinhala:
		return scriptNeeds{tags: [2]string{"sinh"}, isIllegibleWithout: true}
	case language.Khmer:
		return scriptNeeds{tags: [2]string{"khmr"}, isIllegibleWithout: true}
	case language.Tibetan:
		return scriptNeeds{tags: [2]string{"tibt"}, isIllegibleWithout: true}
	case language.Syriac:
		return scriptNeeds{tags: [2]string{"syrc"}, isIllegibleWithout: true, joins: true}
	case language.Nko:
		return scriptNeeds{tags: [2]string{"nko "}, isIllegibleWithout: true, joins: true}
	case language.Mongolian:
		return scriptNeeds{tags: [2]string{"mong"}, isIllegibleWithout: true, joins: true}
	}
	return scriptNeeds{}
}

// hasRulesFor reports whether a face can form the syllables and joins of a script. One that cannot be opened cannot.
func (e *entry) hasRulesFor(script language.Script) bool {
	needs := needsOf(script)
	if !needs.hasRules() {
		return true
	}
	face, err := e.open()
	if err != nil {
		return false
	}
	for _, name := range needs.tags {
		if name == "" {
			continue
		}
		tag := opentype.MustNewTag(name)
		if face.layout.GSUB.FindScript(tag) >= 0 || face.layout.GPOS.FindScript(tag) >= 0 {
			return true
		}
	}
	return len(face.layout.Morx) > 0 // Apple's rules do not name their scripts.
}

// rulesMismatch returns a warning if a face has the letters of a script, but no rules at all for putting them together.
func (f *Face) rulesMismatch(script language.Script) string {
	if !needsOf(script).isIllegibleWithout || len(f.layout.GSUB.Lookups) > 0 || len(f.layout.Morx) > 0 {
		return ""
	}
	return fmt.Sprintf("the font family %q has no rules for the script %s, so its letters do not combine as they should",
		f.entry.family, script)
}

// extraLettersOf returns letters of the Arabic script that a language needs and many fonts lack. Asking for them with
// every word keeps all its words in one font.
func extraLettersOf(tag language.Language) string {
	primary, _, _ := strings.Cut(string(tag), "-")
	switch primary {
	case "fa":
		return "پچژگ"
	case "ur", "pa", "pnb", "ks":
		return "ٹڈڑںہھے"
	case "ps":
		return "ټځڅډړږښڼۍې"
	case "sd":
		return "ٺٽٿڀڃڄڏڙڪڳڻ"
	case "ku", "ckb":
		return "ڕڵۆێە"
	case "ug":
		return "ڭۆۇۈۋېە"
	}
	return ""
}
