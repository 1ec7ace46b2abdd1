package textstream

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
)

// drain reads window after window, and gives the text up to its end or its fault.
func drain(t *testing.T, from io.Reader, options Options) (string, error) {
	t.Helper()
	s, err := New("in", from, options)
	require.NoError(t, err)
	var all strings.Builder
	for !s.Ended() && err == nil {
		err = s.More()
		all.WriteString(s.Rest())
		s.Skip(len(s.Rest()))
	}
	return all.String(), err
}

func TestEncodings(t *testing.T) {
	for _, c := range []struct{ name, data, label, want, fault string }{
		{"empty", "", "", "", ""},
		{"UTF-8", "Käse \uFFFD", "", "Käse \uFFFD", ""},
		{"a mark beats the label", "\xEF\xBB\xBFKäse", "shift_jis", "Käse", ""},
		{"UTF-16", "\xFF\xFEK\x00\xE4\x00", "", "Kä", ""},
		{"named", "K\xE4se \x80", "Windows-1252", "Käse €", ""},
		{"not named", "a\nK\xE4se", "", "a\nK", "in:2:2: the text is not UTF-8"},
		{"named as UTF-8", "K\xE4se", "utf-8", "K", "in:1:2: the text is not UTF-8"},
		{"bad after a mark", "\xEF\xBB\xBFK\xE4se", "", "K", "in:1:2: the text is not UTF-8"},
		{"UTF-16 without a mark", "a\x00b\x00", "", "a", "in:1:2: the text has a NUL byte, so it is binary, or UTF-16 without a byte order mark"},
		{"cut short", "ab\xC3", "", "ab", "in:1:3: the text is not UTF-8"},
		{"wrongly named", "a\x81 ", "shift_jis", "a", "in:1:2: the text is not in the encoding that was named"},
	} {
		t.Run(c.name, func(t *testing.T) {
			text, err := drain(t, iotest.OneByteReader(strings.NewReader(c.data)), Options{Encoding: c.label})
			assert.Equal(t, c.want, text)
			if c.fault == "" {
				require.NoError(t, err)
				return
			}
			require.EqualError(t, err, c.fault)
			require.ErrorIs(t, err, ErrEncoding)
		})
	}
	_, err := New("in", nil, Options{Encoding: "klingon"})
	require.ErrorContains(t, err, `"klingon" is not an encoding`)
}

func TestPositionsAcrossWindows(t *testing.T) {
	for _, unit := range []string{"ab\r\n", "鯨\n", "a\r", "鯨"} {
		for pad := range 4 {
			text := strings.Repeat("x", pad) + strings.Repeat(unit, windowSize)
			got, err := drain(t, strings.NewReader(text+"\xFF"), Options{})
			require.Len(t, got, len(text))
			fault, ok := errors.AsType[*diag.Diagnostic](err)
			require.True(t, ok)
			assert.Equal(t, diag.NewSource("in", text).At(len(text)).String(), fault.Pos.String(), "%q after %d", unit, pad)
		}
	}
}

func TestLimit(t *testing.T) {
	s, err := New("in", strings.NewReader(strings.Repeat("x", 3<<20)), Options{Limit: 1 << 20})
	for err == nil {
		err = s.More()
	}
	require.ErrorContains(t, err, "in:1:1: what begins here is longer than the limit of 1 MB")
	assert.Len(t, s.Rest(), 1<<20)
}

func TestReadErrorFollowsTheTextBeforeIt(t *testing.T) {
	text, err := drain(t, io.MultiReader(strings.NewReader("whale"), iotest.ErrReader(assert.AnError)), Options{})
	assert.Equal(t, "whale", text)
	require.ErrorIs(t, err, assert.AnError)
}
