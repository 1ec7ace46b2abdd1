package locale

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestEveryLocaleIsComplete(t *testing.T) {
	require.Greater(t, len(index()), 700)
	date := time.Date(2024, 12, 28, 13, 5, 9, 0, time.UTC)
	for tag := range index() {
		l := load(tag)
		plain, err := l.PlainNumber(l.Number(true, "1234567", "89", NumberStyle{}))
		require.NoError(t, err, tag)
		assert.Equal(t, "-1234567.89", plain, tag)
		for _, form := range []Form{Money, Accounting} {
			assert.Contains(t, l.Number(true, "1234", "50", NumberStyle{Form: form, Currency: "EUR", Symbol: Code}), "EUR", tag)
		}
		for _, style := range []string{"full", "long", "medium", "short", "LLL LLLL ccc cccc E MMM G a"} {
			text, err := l.Date(date, style)
			require.NoError(t, err, tag)
			assert.NotEmpty(t, text, tag)
		}
		for _, style := range []string{"medium", "short"} {
			_, err := l.Time(date, style)
			require.NoError(t, err, tag)
		}
	}
}

func TestFind(t *testing.T) {
	for tag, want := range map[string]string{"de_ch": "de-CH", "de-JP": "de", "zh-TW": "zh-Hant-TW", "sr-Latn": "sr-Latn", "es-419": "es-419"} {
		l, err := Find(tag)
		require.NoError(t, err, tag)
		assert.Equal(t, want, l.tag)
	}
	for _, tag := range []string{"", "root", "tlh", "ar-u-nu-latn"} {
		_, err := Find(tag)
		require.Error(t, err, tag)
	}
}

// FuzzPlainNumber checks that no digit is lost from a number that is taken.
func FuzzPlainNumber(f *testing.F) {
	f.Add("-1.234,56", "de")
	f.Add("12,34,567.8", "en-IN")
	f.Add("1 234,5", "fr")
	f.Fuzz(func(t *testing.T, text, tag string) {
		l, err := Find(tag)
		if err != nil {
			return
		}
		digits := func(text string) string {
			return strings.Map(func(r rune) rune {
				r = l.asTyped(r)
				if r < '0' || r > '9' {
					return -1
				}
				return r
			}, text)
		}
		if plain, err := l.PlainNumber(text); err == nil {
			require.Equal(t, digits(text), digits(plain))
			require.Regexp(t, `^[-+]?\d*\.\d*$`, plain)
		}
	})
}
