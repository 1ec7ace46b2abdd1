package display

import (
	"strconv"
	"strings"
)

// Numerals is a way to write a page number or a counter.
type Numerals uint8

const (
	Arabic            Numerals = iota // 1, 2, 3
	LowerRoman                        // i, ii, iii
	UpperRoman                        // I, II, III
	LowerAlpha                        // a to z, then aa to zz, as PDF page labels count
	UpperAlpha                        // A to Z, then AA to ZZ
	Symbols                           // *, †, ‡, §, ¶, then doubled
	Ideographic                       // 一, 十二, 百三
	IdeographicDigits                 // 一, 一二, 一〇三
	Katakana                          // ア, イ, ウ
	Circled                           // ① to ⑳
	ArabicIndic                       // ١, ٢, ٣
)

// Format writes n. A number that the system cannot sensibly express comes out in arabic.
func (s Numerals) Format(n int) string {
	if n < 1 || n > 3999 {
		return strconv.Itoa(n)
	}
	switch s {
	case LowerRoman:
		return strings.ToLower(roman(n))
	case UpperRoman:
		return roman(n)
	case LowerAlpha:
		return repeated("abcdefghijklmnopqrstuvwxyz", n)
	case UpperAlpha:
		return repeated("ABCDEFGHIJKLMNOPQRSTUVWXYZ", n)
	case Symbols:
		return repeated("*†‡§¶", n)
	case Ideographic:
		return ideographic(n)
	case IdeographicDigits:
		return inDigits(ideographicDigits, n)
	case Katakana:
		return repeated("アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン", n)
	case Circled:
		if n > 20 {
			return "(" + strconv.Itoa(n) + ")"
		}
		return string('①' + rune(n-1))
	case ArabicIndic:
		return inDigits("٠١٢٣٤٥٦٧٨٩", n)
	default:
		return strconv.Itoa(n)
	}
}

const ideographicDigits = "〇一二三四五六七八九"

func inDigits(digits string, n int) string {
	return strings.Map(func(digit rune) rune { return []rune(digits)[digit-'0'] }, strconv.Itoa(n))
}

func ideographic(n int) (text string) {
	for _, unit := range [...]string{"", "十", "百", "千"} {
		switch digit := n % 10; {
		case digit == 1 && unit != "":
			text = unit + text
		case digit > 0:
			text = inDigits(ideographicDigits, digit) + unit + text
		}
		n /= 10
	}
	return text
}

func roman(n int) string {
	hundreds := [...]string{"", "C", "CC", "CCC", "CD", "D", "DC", "DCC", "DCCC", "CM"}
	tens := [...]string{"", "X", "XX", "XXX", "XL", "L", "LX", "LXX", "LXXX", "XC"}
	ones := [...]string{"", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"}
	return strings.Repeat("M", n/1000) + hundreds[n/100%10] + tens[n/10%10] + ones[n%10]
}

func repeated(alphabet string, n int) string {
	letters := []rune(alphabet)
	return strings.Repeat(string(letters[(n-1)%len(letters)]), (n-1)/len(letters)+1)
}
