package langguess

import (
	"unicode"

	"github.com/go-text/typesetting/language"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"
)

// MayBeEastAsian is true of any text with an ideograph, a kana or a Korean syllable. It is quicker than a sample.
func MayBeEastAsian(text string) bool {
	for i := range len(text) {
		// U+3000 starts with this byte.
		if text[i] >= 0xe3 {
			return true
		}
	}
	return false
}

func (s *Sample) kana() int { return s.others[language.Hiragana] + s.others[language.Katakana] }

// EastAsian returns the language of the Chinese, Japanese or Korean in the text, however little of the whole that is,
// and how many characters speak for it. The tag is "" if there is none, or if it could be any of them, as a name can.
func (s *Sample) EastAsian() (tag string, evidence int) {
	ideographs, kana, hangul := s.others[language.Han], s.kana(), s.others[language.Hangul]
	// Chinese may quote a word of either, but Japanese and Korean prose have far more than one in so many.
	const rarest = 10
	switch {
	case hangul > kana && hangul*rarest >= ideographs:
		return "ko", hangul
	case kana > 0 && kana*rarest >= ideographs:
		return "ja", kana
	case ideographs == 0:
		return "", 0
	}

	votes := s.countForms()
	// So long a text without kana is not Japanese, even if Japan has all its characters.
	const longestName = 20
	switch {
	case votes.japanese > max(votes.simplified, votes.traditional):
		return "ja", votes.japanese
	case votes.simplified > votes.traditional:
		return "zh", votes.simplified
	case votes.traditional > 0:
		return "zh-Hant", votes.traditional
	case ideographs > longestName && votes.unsimplified > 0:
		return "zh-Hant", votes.unsimplified
	case ideographs > longestName:
		return "zh", ideographs
	}
	return "", 0
}

// formCounts counts the ideographs that point to each way of writing.
type formCounts struct {
	japanese, simplified, traditional int
	// unsimplified are those that Japan and Taiwan have, and mainland China does not.
	unsimplified int
}

// countForms goes by the national character sets, which hold just the ideographs that each country uses.
func (s *Sample) countForms() (counts formCounts) {
	shiftJIS := japanese.ShiftJIS.NewEncoder()
	gbk := simplifiedchinese.GBK.NewEncoder()
	big5 := traditionalchinese.Big5.NewEncoder()
	const enough = 500
	seen := 0
	for _, text := range s.texts {
		for _, char := range text {
			if seen == enough || !unicode.Is(unicode.Han, char) {
				continue
			}
			seen++
			// GBK and Big5 have since been extended to the others' characters. These are their first ranges.
			inJapan := codeOf(shiftJIS, char) != 0
			mainland, taiwan := codeOf(gbk, char), codeOf(big5, char)
			inMainland := mainland >= 0xb0a1 && mainland <= 0xf7fe && mainland&0xff >= 0xa1
			inTaiwan := taiwan >= 0xa440 && taiwan <= 0xc67e || taiwan >= 0xc940 && taiwan <= 0xf9d5
			switch {
			case inMainland && !inJapan && !inTaiwan:
				counts.simplified++
			case inMainland:
			case inJapan && inTaiwan:
				counts.unsimplified++
			case inJapan:
				counts.japanese++
			case inTaiwan:
				counts.traditional++
			}
		}
	}
	return counts
}

// codeOf returns the two bytes of a character in an encoding, or 0 if it has none.
func codeOf(encoder *encoding.Encoder, char rune) int {
	code, err := encoder.String(string(char))
	if err != nil || len(code) != 2 {
		return 0
	}
	return int(code[0])<<8 | int(code[1])
}
