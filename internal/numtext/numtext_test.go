package numtext_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/internal/numtext"
)

func TestFormOf(t *testing.T) {
	for form, texts := range map[numtext.Form][]string{
		numtext.Plain: {"0", "007", "-12.50", "+3", ".5", " 42\n", "1.5E+3", "1.234"},
		numtext.Localized: {
			"1,50", "1,234.56", "-1.234,56", "1.234.567", "1\u202f234,5", "1'000",
			"12,34,567.00", "$5", "5 €", "3.25-", "−3", "(3.25)",
		},
		numtext.Other: {
			"", "-", "1.", "n/a", "12pt", "(3)",
			"1.2.3", "01.02.2024", "2024-01-02", "030 1234", "1e", "nan",
		},
	} {
		for _, text := range texts {
			assert.Equal(t, form, numtext.FormOf(text), "%q", text)
		}
	}
}

func FuzzPlainNumbersParse(f *testing.F) {
	f.Add("-1.5e3")
	f.Fuzz(func(t *testing.T, text string) {
		if numtext.FormOf(text) == numtext.Plain {
			_, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
			assert.NotErrorIs(t, err, strconv.ErrSyntax)
		}
	})
}
