package table

import (
	"math/big"
	"strconv"
	"strings"
	"sync/atomic"
	"unicode"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/kitty-typeset/kitty/layout/content"
)

// amount is a number as a cell writes it.
type amount struct {
	whole, fraction string
	isNegative      bool
	// before and after are all that surrounds the digits, such as "-£".
	before, after string
	grouping
}

// grouping is how the digits before the decimal sign are divided.
type grouping struct {
	separator string
	// inPairs is the Indian way: 12,34,567.
	inPairs bool
}

const (
	minusSigns = "-−–"
	separators = ".,'’ \u00a0\u2009\u202f"
	// mostDigits is far above any real amount, and keeps sums small.
	mostDigits = 60
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func areDigits(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return !isDigit(r) })
}

// readAmount reads text that holds one number. Its separators must stand where they belong, so that
// a number written with the other decimal sign is refused rather than misread.
func readAmount(text, sign string) (a amount, ok bool) {
	start, end := strings.IndexFunc(text, isDigit), strings.LastIndexFunc(text, isDigit)+1
	if start < 0 || end-start > mostDigits {
		return a, false
	}
	// ".5" has no whole part, but "Fr.5" has.
	if head, ok := strings.CutSuffix(text[:start], sign); ok && strings.TrimRightFunc(head, unicode.IsLetter) == head {
		start = len(head)
	}
	a.before = text[:start]
	a.after = text[end:]
	// "12,–" is a round sum, not a debt.
	if tail, ok := strings.CutPrefix(a.after, sign); ok {
		a.after = strings.TrimLeft(tail, minusSigns)
	}
	a.isNegative = strings.ContainsAny(a.before, minusSigns) || strings.ContainsAny(a.after, minusSigns) ||
		strings.Contains(a.before, "(") && strings.Contains(a.after, ")")
	a.whole, a.fraction, _ = strings.Cut(text[start:end], sign)
	if at := strings.IndexAny(a.whole, separators); at >= 0 {
		a.separator = a.whole[at : at+strings.IndexFunc(a.whole[at:]+"0", isDigit)]
		groups := strings.Split(a.whole, a.separator)
		last := len(groups) - 1
		size := 3
		a.inPairs = last > 1 && len(groups[1]) == 2
		if a.inPairs {
			size = 2
		}
		ok = len([]rune(a.separator)) == 1 && len(groups[last]) == 3 && at > 0 && at <= size && a.whole[0] != '0'
		for _, group := range groups[1:last] {
			ok = ok && len(group) == size
		}
		a.whole = strings.Join(groups, "")
		if !ok {
			return a, false
		}
	}
	return a, areDigits(a.whole) && areDigits(a.fraction)
}

// units returns what surrounds the number, without its sign.
func (a *amount) units() [2]string {
	bare := func(text string) string {
		return strings.Map(func(r rune) rune {
			if strings.ContainsRune(minusSigns+"+()", r) || unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) {
				return -1
			}
			return r
		}, text)
	}
	return [2]string{bare(a.before), bare(a.after)}
}

// scaled sets z to the amount in units of its last place, given how many places there are.
func (a *amount) scaled(z *big.Int, places int) *big.Int {
	digits := "0" + a.whole + a.fraction + strings.Repeat("0", places-len(a.fraction))
	// Nearly every amount fits, and is then read several times sooner.
	if small, err := strconv.ParseInt(digits, 10, 64); err == nil {
		z.SetInt64(small)
	} else {
		z.SetString(digits, 10)
	}
	if a.isNegative {
		z.Neg(z)
	}
	return z
}

func (g grouping) apply(whole string) string {
	if g.separator == "" || len(whole) <= 3 {
		return whole
	}
	size := 3
	if g.inPairs {
		size = 2
	}
	head, grouped := whole[:len(whole)-3], whole[len(whole)-3:]
	for ; len(head) > size; head = head[:len(head)-size] {
		grouped = head[len(head)-size:] + g.separator + grouped
	}
	return head + g.separator + grouped
}

// numberFormatOf returns how a language writes numbers.
func numberFormatOf(lang string) (sign string, g grouping) {
	if last := lastNumberFormat.Load(); last != nil && last.lang == lang {
		return last.sign, last.grouping
	}
	sign, g = findNumberFormat(lang)
	lastNumberFormat.Store(&numberFormat{strings.Clone(lang), sign, g})
	return sign, g
}

type numberFormat struct {
	lang, sign string
	grouping   grouping
}

// lastNumberFormat is remembered because the tables of a document, and the records of a batch, mostly have one.
var lastNumberFormat atomic.Pointer[numberFormat]

func findNumberFormat(lang string) (sign string, g grouping) {
	sample := message.NewPrinter(language.Make(lang)).Sprintf("%.1f", 1234567.5)
	for _, sign := range []string{".", ","} {
		if a, ok := readAmount(sample, sign); ok {
			return sign, a.grouping
		}
	}
	return ".", grouping{separator: ","}
}

func otherSign(sign string) string {
	if sign == "." {
		return ","
	}
	return "."
}

// signOf returns the usual sign, unless most of the numbers that have a separator need the other.
func signOf(texts []string, usual string) string {
	votes := 0
	for _, text := range texts {
		if strings.ContainsAny(text, ".,") {
			if _, ok := readAmount(text, usual); ok {
				votes--
			} else if _, ok := readAmount(text, otherSign(usual)); ok {
				votes++
			}
		}
	}
	if votes > 0 {
		return otherSign(usual)
	}
	return usual
}

// plainText returns what nodes say in their line, without notes and their marks.
func plainText(nodes []content.Node) (text string) {
	onBaseline := func(s *content.Style) bool { return s == nil || s.Script.Value == content.OnBaseline }
	for _, n := range nodes {
		switch n := n.(type) {
		case *content.Text:
			text += n.Text
		case *content.Glue, *content.LineBreak:
			text += "\n"
		case *content.Link:
			text += plainText(n.Children)
		case *content.InlineBox:
			text += plainText(n.Children)
		case *content.Block:
			text += "\n" + plainText(n.Children) + "\n"
		case *content.Group:
			if onBaseline(n.Style) {
				text += plainText(n.Children)
			}
		}
		// No number is this long, and that is all that anyone needs to know.
		const longest = 1000
		if len(text) > longest {
			break
		}
	}
	return text
}
