package datetime

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"2024-02-29":               "2024-02-29T00:00:00",
		"  2024/2/9 7:5  ":         "2024-02-09T07:05:00",
		"20240209":                 "2024-02-09T00:00:00",
		"2024-02-09+09:00":         "2024-02-09T00:00:00+09:00",
		"2024-02-09t23:59:59,999z": "2024-02-09T23:59:59Z",
		"0001-01-01T00:00-0330":    "0001-01-01T00:00:00-03:30",
	} {
		d, err := parse(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, d.ISO())
	}
	for _, text := range []string{"", "24-02-09", "09.02.2024", "2024-13-01", "2024-02-09T24:00", "2024-02-09T10", "0000-01-01", "2024-02-09+24:00"} {
		_, err := parse(text)
		require.Error(t, err, text)
	}
}

// FuzzParse checks that a date reads the same once written, and as in the standard library if that takes it.
func FuzzParse(f *testing.F) {
	f.Add("2024-02-29T23:59:59.5+01:00")
	f.Add("20240131 1:2")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := parse(text)
		if err != nil {
			return
		}
		again, err := parse(d.ISO())
		require.NoError(t, err)
		require.Equal(t, d.wall, again.wall)
		require.True(t, d.Time().Equal(again.Time()))
		if want, err := time.Parse(time.RFC3339, text); err == nil {
			require.Equal(t, want.Unix(), d.Time().Unix())
		}
	})
}

// FuzzPattern checks that a pattern gives only real dates, and reads back what its fixed-width form writes.
func FuzzPattern(f *testing.F) {
	f.Add("5 March 2024, 7:05", "%D% %MMMM% %YYYY%, %h%:%mm%")
	f.Add("20240305%", "%YYYY%%MM%%DD%%")
	f.Fuzz(func(t *testing.T, text, pattern string) {
		d, err := parseAs(text, pattern)
		if err != nil {
			return
		}
		require.NotEmpty(t, format(d.wall, pattern))
		const whole = "%DD%%MMM%%YYYY%%hh%%mm%%ss%"
		again, err := parseAs(format(d.wall, whole), whole)
		require.NoError(t, err)
		require.Equal(t, d.wall, again.wall)
	})
}
