package numfmt

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/internal/locale"
)

// languages are by the low ten bits of a Windows language code.
var languages = [...]string{
	0x02: "bg", 0x03: "ca", 0x04: "zh", 0x05: "cs", 0x06: "da", 0x07: "de", 0x08: "el", 0x09: "en", 0x0A: "es",
	0x0B: "fi", 0x0C: "fr", 0x0D: "he", 0x0E: "hu", 0x0F: "is", 0x10: "it", 0x11: "ja", 0x12: "ko", 0x13: "nl",
	0x14: "nb", 0x15: "pl", 0x16: "pt", 0x18: "ro", 0x19: "ru", 0x1A: "hr", 0x1B: "sk", 0x1D: "sv", 0x1E: "th",
	0x1F: "tr", 0x21: "id", 0x22: "uk", 0x24: "sl", 0x25: "et", 0x26: "lv", 0x27: "lt", 0x2A: "vi", 0x39: "hi",
}

// hasOtherCalendar looks at the byte above a language code, or at what follows a comma after a tag.
func (s *section) hasOtherCalendar() bool {
	const lastGregorian = 2
	code, err := strconv.ParseUint(s.language, 16, 32)
	if _, calendar, ok := strings.Cut(s.language, ","); ok {
		code, err = strconv.ParseUint(calendar+"0000", 16, 32)
	}
	return err == nil && code>>16&0x7F > lastGregorian
}

// languageTag is English if the format leaves the language to whoever opens the file.
func (s *section) languageTag() (string, error) {
	if s.language == "" || strings.HasPrefix(s.language, "x-sys") {
		return "en", nil
	}
	code, err := strconv.ParseUint(s.language, 16, 32)
	if err != nil {
		tag, _, _ := strings.Cut(s.language, ",")
		return tag, nil //nolint:nilerr // It is a tag, and no number.
	}
	const austria = 0x0C07
	switch primary := int(code & 0x3FF); {
	case primary == 0:
		return "en", nil
	case code&0xFFFF == austria:
		return "de-AT", nil
	case primary < len(languages) && languages[primary] != "":
		return languages[primary], nil
	}
	return "", fmt.Errorf("the names of the months in language %s are not known", s.language)
}

// name writes that of a month or of a day of the week.
func (s *section) name(t time.Time, run string) (string, error) {
	tag, err := s.languageTag()
	if err != nil {
		return "", err
	}
	if run[0] == 'a' && tag == "en" {
		tag = "ja" // Only East Asian formats spell the day of the week so.
	}
	names, err := locale.Find(tag)
	if err != nil {
		return "", err
	}
	const short, initial = 3, 5
	letter := "E"
	if run[0] == 'm' {
		letter = s.monthLetter()
	}
	name, err := names.Date(t, strings.Repeat(letter, min(len(run), short+1)))
	switch {
	case err != nil:
		return "", err
	case run[0] == 'm' && len(run) == initial:
		return string([]rune(name)[:1]), nil
	case len(run) == short && strings.HasPrefix(tag, "de"):
		return strings.TrimSuffix(name, "."), nil // Spreadsheets shorten German names without a point.
	}
	return name, nil
}

// monthLetter chooses between the name that follows a day, which some languages inflect, and the one that stands alone.
func (s *section) monthLetter() string {
	isDay := func(t token) bool { return t.kind == dateField && (t.text == "d" || t.text == "dd") }
	if slices.ContainsFunc(s.tokens, isDay) {
		return "M"
	}
	return "L"
}

func (s *section) isJapanese() bool {
	tag, _ := s.languageTag() // An unknown language is not Japanese.
	return strings.HasPrefix(tag, "ja")
}

// era is a reign, which starts on a day that is written as yyyymmdd. Its names are those for g, gg and ggg.
type era struct {
	start int
	names [3]string
}

// eras has the latest first, and reaches back beyond the first date of a spreadsheet.
var eras = [...]era{
	{20190501, [...]string{"R", "令", "令和"}},
	{19890108, [...]string{"H", "平", "平成"}},
	{19261225, [...]string{"S", "昭", "昭和"}},
	{19120730, [...]string{"T", "大", "大正"}},
	{18680101, [...]string{"M", "明", "明治"}},
}

// eraField writes the name of a Japanese era, or the year within it.
func eraField(t time.Time, run string) string {
	day := t.Year()*10000 + int(t.Month())*100 + t.Day()
	e := eras[slices.IndexFunc(eras[:], func(e era) bool { return day >= e.start })]
	if run[0] == 'g' {
		return e.names[min(len(run), len(e.names))-1]
	}
	return padded(int64(t.Year()-e.start/10000+1), min(len(run), 2))
}
