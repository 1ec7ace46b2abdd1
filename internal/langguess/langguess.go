// Package langguess guesses the language of a text that does not say what it is. It goes by the script, by letters
// that only one of a script's languages has, and by common words. It prefers no guess to a doubtful one.
// It knows nothing of documents or styles.
package langguess

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/go-text/typesetting/language"

	"github.com/kitty-typeset/kitty/internal/bidilevel"
)

// Sample is the letters of some text, counted. Its zero value is empty.
type Sample struct {
	texts []string
	// Bytes is the length of the text so far.
	Bytes int

	latin, rightToLeft int
	// others counts the letters of each other script.
	others         map[language.Script]int
	startsLeftward bool
	hasSeenALetter bool
}

// IsWestern reports whether a text surely has no script but Latin. It is much quicker than taking a sample.
func IsWestern(text string) bool {
	for i := range len(text) {
		// Greek starts with the byte 0xcd. After 0xe2 come the dashes, quotation marks and symbols.
		if lead := text[i]; lead >= 0xcd && lead != 0xe2 {
			return false
		}
	}
	return true
}

// Add takes in more text, up to a limit on the bytes of the whole sample.
func (s *Sample) Add(text string, limit int) {
	text = text[:min(len(text), max(limit-s.Bytes, 0))]
	s.texts = append(s.texts, text)
	s.Bytes += len(text)
	for _, char := range text {
		if unicode.IsLetter(char) {
			s.addLetter(char)
		}
	}
}

func (s *Sample) addLetter(char rune) {
	script := language.Latin
	if char >= utf8.RuneSelf {
		script = language.LookupScript(char)
	}
	switch script {
	case language.Common:
		return
	case language.Latin:
		s.latin++
	default:
		if s.others == nil {
			s.others = map[language.Script]int{}
		}
		s.others[script]++
	}
	if bidilevel.MayRunLeftward(char) {
		s.rightToLeft++
		s.startsLeftward = s.startsLeftward || !s.hasSeenALetter
	}
	s.hasSeenALetter = true
}

// Letters returns how many there are.
func (s *Sample) Letters() int {
	count := s.latin
	for _, n := range s.others {
		count += n
	}
	return count
}

// HasRightToLeft reports whether any letter runs from right to left.
func (s *Sample) HasRightToLeft() bool { return s.rightToLeft > 0 }

// IsRightToLeft reports whether the text as a whole runs from right to left. Unicode goes by the first letter alone,
// which is wrong for an English sentence about a Hebrew word, and for a Hebrew one that starts with a product's name.
func (s *Sample) IsRightToLeft() bool {
	if s.startsLeftward {
		return 3*s.rightToLeft >= s.Letters()
	}
	return 2*s.rightToLeft > s.Letters()
}

// Language returns a BCP 47 tag, or "" if the text does not tell.
func (s *Sample) Language() string {
	switch script := s.mainScript(); script {
	case language.Latin:
		return s.latinLanguage()
	case language.Han:
		tag, _ := s.EastAsian()
		return tag
	case language.Cyrillic:
		return s.byLetters(cyrillicSigns, "")
	case language.Arabic:
		return s.byLetters(arabicSigns, "ar")
	case language.Hebrew:
		return s.byLetters(hebrewSigns, "he")
	default:
		return soleLanguage(script)
	}
}

// mainScript returns the one in which most of the text is written, with Han for all those of East Asia.
func (s *Sample) mainScript() language.Script {
	// A syllable or an ideograph says as much as about three letters.
	const denser = 3
	isLeftward := s.IsRightToLeft()
	main, most := language.Latin, s.latin
	if isLeftward {
		most = 0
	}
	for script, count := range s.others {
		switch script {
		case language.Han, language.Hiragana, language.Katakana, language.Hangul:
			script = language.Han
			count = denser * (s.others[language.Han] + s.kana() + s.others[language.Hangul])
		}
		// The map has no order, so a tie needs a rule.
		if count > most || count == most && script < main {
			main, most = script, count
		}
	}
	return main
}

// sign is letters that point to a language among those of their script.
type sign struct{ language, letters string }

// A language comes before those whose letters it shares.
var (
	cyrillicSigns = []sign{
		{"kk", "әғқңұһ"}, {"mn", "өү"}, {"be", "ў"}, {"uk", "іїєґ"}, {"mk", "ѓќѕ"}, {"sr", "ђћљњјџ"}, {"ru", "ыэё"},
		{"bg", "ъ"},
	}
	arabicSigns = []sign{
		{"ps", "ټځڅډړږښڼۍ"}, {"sd", "ٺٽٿڀڃڄڏڙڪڳڻ"}, {"ckb", "ڕڵێ"}, {"ug", "ڭۇۈۋ"}, {"ur", "ٹڈڑںہے"}, {"fa", "پچژگکی"},
	}
	hebrewSigns = []sign{{"yi", "װױײ"}}
)

func (s *Sample) byLetters(signs []sign, otherwise string) string {
	// A foreign name brings a few letters of its own, so they must be one in so many.
	const rarest = 200
	letters := s.Letters() - s.latin
	for _, sign := range signs {
		count := s.count(func(char rune) bool { return strings.ContainsRune(sign.letters, unicode.ToLower(char)) })
		if count*rarest >= letters {
			return sign.language
		}
	}
	return otherwise
}

func (s *Sample) count(matches func(rune) bool) (count int) {
	for _, text := range s.texts {
		for _, char := range text {
			if char >= utf8.RuneSelf && matches(char) {
				count++
			}
		}
	}
	return count
}

// soleLanguage returns the one that nearly all text in a script is in, or "".
func soleLanguage(script language.Script) string {
	return map[language.Script]string{
		language.Greek: "el", language.Armenian: "hy", language.Georgian: "ka", language.Ethiopic: "am",
		language.Syriac: "syr", language.Thaana: "dv", language.Nko: "nqo", language.Adlam: "ff-Adlm",
		language.Devanagari: "hi", language.Bengali: "bn", language.Gurmukhi: "pa", language.Gujarati: "gu",
		language.Oriya: "or", language.Tamil: "ta", language.Telugu: "te", language.Kannada: "kn",
		language.Malayalam: "ml", language.Sinhala: "si", language.Tibetan: "bo", language.Thai: "th",
		language.Lao: "lo", language.Khmer: "km", language.Myanmar: "my",
	}[script]
}
