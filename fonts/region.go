package fonts

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Region is a tradition of East Asian type. They share characters, but draw many of them differently.
// A face's regions are a set of these bits, which are those of the OS/2 table's code pages.
type Region uint8

const (
	Japanese Region = 1 << iota
	SimplifiedChinese
	Korean
	TraditionalChinese

	firstRegionBit = 17
	allRegions     = 1<<4 - 1
)

// RegionOf returns that of a BCP 47 tag, or 0.
func RegionOf(tag string) Region {
	language, rest, _ := strings.Cut(strings.ToLower(tag), "-")
	has := func(subtags ...string) bool {
		return slices.ContainsFunc(strings.Split(rest, "-"), func(s string) bool { return slices.Contains(subtags, s) })
	}
	switch language {
	case "ja":
		return Japanese
	case "ko":
		return Korean
	case "zh", "cmn", "yue", "lzh":
		if !has("hans") && (has("hant", "tw", "hk", "mo") || language == "yue") {
			return TraditionalChinese
		}
		return SimplifiedChinese
	}
	return 0
}

// regionsOf returns those of a face, given the code pages of its OS/2 table. A font that has all the characters of
// East Asia claims all their code pages, and only the end of its name tells whose forms it has.
func regionsOf(family string, codePages int) Region {
	claimed := Region(codePages>>firstRegionBit) & allRegions
	var named Region
	switch family[strings.LastIndexByte(family, ' ')+1:] {
	case "JP":
		named = Japanese
	case "SC", "CN":
		named = SimplifiedChinese
	case "TC", "TW", "HK":
		named = TraditionalChinese
	case "KR":
		named = Korean
	}
	return cmp.Or(claimed&named, claimed)
}

func (r Region) name() string {
	switch r {
	case Japanese:
		return "Japanese"
	case Korean:
		return "Korean"
	case TraditionalChinese:
		return "traditional Chinese"
	default:
		return "simplified Chinese"
	}
}

// OwnsPunctuation reports whether a text is only marks that Western fonts have too, in forms that are wrong in the
// region.
func (r Region) OwnsPunctuation(text string) bool {
	return r != 0 && r != Korean && text != "" && strings.Trim(text, "‥…―—‘’“”") == ""
}

// regionalMismatch returns a warning if a face's ideographs are not those of the shaper's language, or not the
// variants asked for.
func (s *Shaper) regionalMismatch(text string, face *Face) string {
	var base rune
	for _, char := range text {
		const firstSelector, lastSelector = 0xe0100, 0xe01ef
		switch {
		case char < 0x2e80:
		case char >= firstSelector && char <= lastSelector:
			if _, found := face.layout.VariationGlyph(base, char); !found {
				return fmt.Sprintf("the font family %q lacks the variant %U of %c, so the usual form is printed",
					face.entry.family, char, base)
			}
		case s.region != 0 && face.entry.regions != 0 && face.entry.regions&s.region == 0 &&
			unicode.Is(unicode.Han, char) && !s.font.isNamed(face.entry, string(char)):
			return fmt.Sprintf("no %s font was found, so characters have the forms of %q; "+
				"install one, or name its folder with --font-path",
				s.region.name(), face.entry.family)
		}
		base = char
	}
	return ""
}
