package formula

import "slices"

// Alphabet is one of Unicode's mathematical alphabets.
type Alphabet uint8

// The alphabets. Roundhand is the curlier form of Script, where the font has both.
const (
	Upright Alphabet = iota
	Bold
	Italic
	BoldItalic
	Script
	BoldScript
	Fraktur
	DoubleStruck
	BoldFraktur
	Sans
	SansBold
	SansItalic
	SansBoldItalic
	Monospace
	Roundhand
)

// Where each alphabet's capital alpha and its zero are. Those that lack them borrow the nearest, or have none.
var (
	alphas = [Roundhand + 1]rune{
		Bold: '𝚨', Italic: '𝛢', BoldItalic: '𝜜', BoldScript: '𝚨', BoldFraktur: '𝚨', SansBold: '𝝖', SansItalic: '𝛢', SansBoldItalic: '𝞐',
	}
	zeros = [Roundhand + 1]rune{
		Bold: '𝟎', BoldItalic: '𝟎', BoldScript: '𝟎', BoldFraktur: '𝟎', DoubleStruck: '𝟘',
		Sans: '𝟢', SansItalic: '𝟢', SansBold: '𝟬', SansBoldItalic: '𝟬', Monospace: '𝟶',
	}
	// greekTail is the variant letters that follow omega in each alphabet.
	greekTail = [...]rune{'∂', 'ϵ', 'ϑ', 'ϰ', 'ϕ', 'ϱ', 'ϖ'}
)

// Letter returns a character in the alphabet, or the character itself if the alphabet lacks it.
func (a Alphabet) Letter(c rune) rune {
	const capitals, greekCapitals, greekSmall = 26, 26, 25
	if a == Roundhand {
		a = Script
	}
	first, alpha := '𝐀'+2*capitals*(rune(a)-1), alphas[a]
	switch {
	case a == Upright:
	case 'A' <= c && c <= 'Z':
		return letterlike(first + c - 'A')
	case 'a' <= c && c <= 'z':
		return letterlike(first + capitals + c - 'a')
	case '0' <= c && c <= '9' && zeros[a] != 0:
		return zeros[a] + c - '0'
	case (c == 'ı' || c == 'ȷ') && a == Italic:
		return '𝚤' + min(c-'ı', 1)
	case alpha == 0:
	case 'Α' <= c && c <= 'Ω':
		return alpha + c - 'Α'
	case c == '∇':
		return alpha + greekCapitals - 1
	case 'α' <= c && c <= 'ω':
		return alpha + greekCapitals + c - 'α'
	case slices.Contains(greekTail[:], c):
		return alpha + greekCapitals + greekSmall + rune(slices.Index(greekTail[:], c))
	}
	return c
}

// The letters that Unicode had before it had the alphabets, and the places that are left empty for them.
var (
	holes = [...]rune{
		0x1d455, 0x1d49d, 0x1d4a0, 0x1d4a1, 0x1d4a3, 0x1d4a4, 0x1d4a7, 0x1d4a8, 0x1d4ad, 0x1d4ba, 0x1d4bc, 0x1d4c4,
		0x1d506, 0x1d50b, 0x1d50c, 0x1d515, 0x1d51d, 0x1d53a, 0x1d53f, 0x1d545, 0x1d547, 0x1d548, 0x1d549, 0x1d551,
	}
	earlierLetters = [len(holes)]rune{
		'ℎ', 'ℬ', 'ℰ', 'ℱ', 'ℋ', 'ℐ', 'ℒ', 'ℳ', 'ℛ', 'ℯ', 'ℊ', 'ℴ', 'ℭ', 'ℌ', 'ℑ', 'ℜ', 'ℨ', 'ℂ', 'ℍ', 'ℕ', 'ℙ', 'ℚ', 'ℝ', 'ℤ',
	}
)

func letterlike(c rune) rune {
	if i, isHole := slices.BinarySearch(holes[:], c); isHole {
		return earlierLetters[i]
	}
	return c
}

// Emboldened returns the bold form of the alphabet, where there is one.
func (a Alphabet) Emboldened() Alphabet {
	switch a {
	case Upright, Italic, Script, Sans, SansItalic:
		return a + 1
	case Roundhand:
		return BoldScript
	case Fraktur:
		return BoldFraktur
	default:
		return a
	}
}

// Usual returns the alphabet of a lone character: italic for letters, except Greek capitals.
func Usual(c rune) Alphabet {
	if 'Α' <= c && c <= 'Ω' || c == '∇' || Italic.Letter(c) == c {
		return Upright
	}
	return Italic
}
