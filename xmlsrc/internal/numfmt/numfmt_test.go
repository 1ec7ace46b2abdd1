package numfmt_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc/internal/numfmt"
)

func parse(t *testing.T, code string) *numfmt.Format {
	t.Helper()
	format, err := numfmt.Parse(code)
	require.NoError(t, err, code)
	return format
}

func TestNumbersShowAsInASpreadsheet(t *testing.T) {
	const accounting = `_("$"* #,##0.00_);_("$"* \(#,##0.00\);_("$"* "-"??_);_(@_)`
	for _, c := range []struct {
		code   string
		number float64
		want   string
	}{
		{"General", 4006381333931, "4006381333931"},
		{"General", 0.30000000000000004, "0.3"},
		{"General", -2.5, "-2.5"},
		{"General", 1.5e20, "1.5E+20"},
		{`General" pcs"`, 3, "3 pcs"},
		{"@", 12.5, "12.5"},
		{"00000", 1067, "01067"},
		{"000-00-0000", 12345678, "012-34-5678"},
		{"0.00", 1.005, "1.01"},
		{"0.00", 999.999, "1000.00"},
		{"0.00", -0.004, "0.00"},
		{"0.0#", 2, "2.0"},
		{".00", 12.345, "12.35"},
		{"#", 0, ""},
		{"#,##0.00", -1234567.891, "-1,234,567.89"},
		{`#,##0.00\ [$€-407]`, 1234.5, "1,234.50 €"},
		{`"£"0.00`, -3, "-£3.00"},
		{accounting, 1234.5, "$1,234.50"},
		{accounting, -7, "$(7.00)"},
		{accounting, 0, "$-"},
		{"0.00;[Red]-0.00", -2, "-2.00"},
		{"0;;", -2, ""},
		{`0.0,,"M"`, 1250000, "1.3M"},
		{"0.0%", 0.0755, "7.6%"},
		{"0.00E+00", 0.000012345, "1.23E-05"},
		{"0.00E+00", 9999, "1.00E+04"},
		{"0.00E+00", 0, "0.00E+00"},
		{"##0.0E+0", 12345, "12.3E+3"},
		{"# ?/?", 2.75, "2 3/4"},
		{"# ?/?", 0.5, "1/2"},
		{"# ?/?", -0.001, "0"},
		{"??/??", 3.14159, "311/99"},
		{"# ?/8", 1.5, "1 4/8"},
		{"[<=9999999]###-####;(###) ###-####", 5551234, "555-1234"},
		{"[<=9999999]###-####;(###) ###-####", 2125551234, "(212) 555-1234"},
		{`[>=1000]0.0,"k";0`, -5, "-5"},
		{`[<0]"owes "0;0`, -5, "owes 5"},
		{"dd.mm.yyyy", 45356, "05.03.2024"},
		{"yyyy-mm-dd", 59, "1900-02-28"},
		{"yyyy-mm-dd", 61, "1900-03-01"},
		{"m/d/yy h:mm AM/PM", 45356.5, "3/5/24 12:00 PM"},
		{"hh:mm", 0.041666666666666, "01:00"},
		{"mm:ss.00", 0.000717, "01:01.95"},
		{"[h]:mm", 1.5, "36:00"},
		{"[h]:mm", -0.25, "-6:00"},
		{"dddd d mmm", 45356, "Tuesday 5 Mar"},
		{"[$-407]d. mmmm yyyy;@", 45356, "5. März 2024"},
		{"[$-fr-FR]d mmmm", 45356, "5 mars"},
		{`[$-411]ggge"年"m"月"d"日"(aaa)`, 45356, "令和6年3月5日(火)"},
	} {
		shown, _, err := parse(t, c.code).Number(c.number, numfmt.From1900)
		require.NoError(t, err, c.code)
		assert.Equal(t, c.want, shown, c.code)
	}
}

func TestWhatCannotBeShownIsRefused(t *testing.T) {
	for code, number := range map[string]float64{
		"yyyy": -1, "d": 0, "dd": 60, "mm": 1e9, "[$-1060401]d/m/y": 45356, "[$-47F]mmmm": 45356, "bbbb": 45356,
	} {
		_, _, err := parse(t, code).Number(number, numfmt.From1900)
		require.Error(t, err, code)
	}
	_, err := numfmt.Parse("[DBNum1]General")
	require.ErrorContains(t, err, "not supported")
}

func TestOnlyASectionForTextChangesText(t *testing.T) {
	assert.Equal(t, "007", parse(t, "0.00").Text("007"))
	assert.Equal(t, "No. 007", parse(t, `0;0;0;"No. "@`).Text("007"))
}

func FuzzFormat(f *testing.F) {
	for _, code := range []string{`#,##0.00;(0%);"-"??;@`, "# ??/16", "##0.0E-0", "[$-411]gge mmmmm [h]:mm:ss.000 A/P"} {
		f.Add(code, 45356.25)
	}
	f.Fuzz(func(t *testing.T, code string, number float64) {
		format, err := numfmt.Parse(code)
		if err != nil || math.IsNaN(number) || math.IsInf(number, 0) {
			return
		}
		if _, value, err := format.Number(number, numfmt.From1904); err == nil {
			assert.NotEmpty(t, value)
		}
	})
}
