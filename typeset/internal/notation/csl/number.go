package csl

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type numberElement struct {
	look
	variable, form string
}

func (r *styleReader) number(n *xmlsrc.Node) *numberElement {
	return &numberElement{
		look:     r.look(n),
		variable: attribute(n, "variable"),
		form:     r.choice(n, "form", "numeric", "ordinal", "long-ordinal", "roman"),
	}
}

func (e *numberElement) render(s *scope, to []rich.Text) []rich.Text {
	text := s.field(e.variable)
	if !s.ask(e.variable, text != nil) {
		return to
	}
	return appendText(to, e.dress(s, s.numbers(e.variable, text, e.form)))
}

type numberPatterns struct {
	// numeric matches "2", "2b", "D2" and lists of them, and number one of those or a Roman numeral.
	numeric, number *regexp.Regexp
	// span matches two words with a dash between and any more that follow so.
	// separator matches what parts the members of a list.
	span, separator *regexp.Regexp
	digits          *regexp.Regexp
}

var patterns = sync.OnceValue(func() numberPatterns {
	const affixed = `\pL*\d+\pL*`
	return numberPatterns{
		numeric:   regexp.MustCompile(`^\s*` + affixed + `(\s*[-–,&]\s*` + affixed + `)*\s*$`),
		number:    regexp.MustCompile(`^(.*\d.*|[ivxlcdm]+|[IVXLCDM]+)$`),
		span:      regexp.MustCompile(`([\pL\d]+)\s*(?:-+|–)\s*([\pL\d]+)((?:[-–][\pL\d]+)*)`),
		separator: regexp.MustCompile(`\s*[,&]\s*`),
		digits:    regexp.MustCompile(`[\pL\d]+`),
	}
})

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isNumeric(text string) bool {
	return isDigits(text) || text != "" && patterns().numeric.MatchString(text)
}

func looksLikeNumber(word string) bool { return isDigits(word) || patterns().number.MatchString(word) }

func twoDigits(number int) string { return fmt.Sprintf("%02d", number) }

// isPlural reports whether a value has several numbers, or is a count of several things.
func (s *scope) isPlural(variable, value string) bool {
	if strings.HasPrefix(variable, "number-of-") && isDigits(value) {
		return numberOrZero(value) > 1
	}
	numbers := 0
	// A hyphen after a backslash is part of one number.
	words := strings.FieldsFunc(strings.ReplaceAll(value, `\-`, ""), func(c rune) bool {
		return strings.ContainsRune("-–,&; ", c)
	})
	for _, word := range words {
		if looksLikeNumber(word) {
			numbers++
		} else if strings.HasSuffix(word, ".") {
			// What follows another label is not counted.
			break
		}
	}
	return numbers > 1
}

// numbers sets a number variable in a form of the number element, or in "" for the text element.
func (s *scope) numbers(variable string, text rich.Text, form string) rich.Text {
	value := text.String()
	switch {
	case s.sorting != nil:
		return rich.Of(sortableNumber(value))
	case variable == "first-reference-note-number" && (form == "" || form == "numeric"):
		return text.Linked(rich.FirstNote, s.work.Key)
	case isDigits(value):
		return rich.Of(s.numeral(value, form, variable))
	case !text.IsPlain():
		return text
	}
	isPlace := variable == "page" || variable == "locator"
	if form != "" && isNumeric(value) {
		value = patterns().separator.ReplaceAllStringFunc(value, func(separator string) string {
			if strings.Contains(separator, "&") {
				return " & "
			}
			return ", "
		})
		value = patterns().digits.ReplaceAllStringFunc(value, func(word string) string {
			return s.numeral(word, form, variable)
		})
	}
	// The hyphen in the number of a report or a patent is no range.
	if isPlace || variable != "number" && isNumeric(text.String()) {
		value = s.ranges(value, variable == "page" || variable == "locator" && s.cite.label() == "page")
		value = strings.ReplaceAll(value, "&", cmp.Or(s.locale.term("and", "symbol", false), "&"))
	}
	return rich.Of(strings.ReplaceAll(value, `\-`, "-"))
}

// numeral leaves a word that is more than digits as it is. The noun gives an ordinal its gender.
func (s *scope) numeral(word, form, noun string) string {
	number, err := strconv.Atoi(word)
	if err != nil || form == "" || form == "numeric" {
		return word
	}
	if form == "roman" {
		return cmp.Or(roman(number), word)
	}
	if noun == "locator" {
		noun = s.cite.label()
	}
	gender := s.locale.genderOf(noun)
	if form == "long-ordinal" {
		if long, exists := s.locale.gendered("long-ordinal-"+twoDigits(number), gender); exists {
			return long.single
		}
	}
	return strconv.Itoa(number) + s.locale.ordinalSuffix(number, gender)
}

// roman returns "" for a number that has no Roman numeral.
func roman(number int) string {
	if number < 1 || number > 3999 {
		return ""
	}
	hundreds := [...]string{"", "c", "cc", "ccc", "cd", "d", "dc", "dcc", "dccc", "cm"}
	tens := [...]string{"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"}
	units := [...]string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
	return strings.Repeat("m", number/1000) + hundreds[number/100%10] + tens[number/10%10] + units[number%10]
}

// sortableNumber pads the first number in a value, so that 9 sorts before 10.
func sortableNumber(value string) string {
	const width = 12
	digits := len(value) - len(strings.TrimLeft(value, "0123456789"))
	if digits == 0 || digits > width {
		return value
	}
	return strings.Repeat("0", width-digits) + value
}
