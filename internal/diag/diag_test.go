package diag_test

import (
	"context"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/internal/diag"
)

func TestPositionsCountCharactersUnderEveryLineEnd(t *testing.T) {
	for _, end := range []string{"\n", "\r\n", "\r"} {
		text := "one" + end + end + "é鯨x" + end
		source := diag.NewSource("a.xml", text)
		assert.Equal(t, "a.xml:1:1", source.At(0).String())
		assert.Equal(t, "a.xml:3:3", source.At(strings.Index(text, "x")).String())
		assert.Equal(t, "a.xml:4:1", source.At(len(text)+5).String())
	}
}

func TestRenderPointsAtTheFault(t *testing.T) {
	source := diag.NewSource("a.xml", "<a>\n\t鯨\x1b<b>\n")
	fault := diag.Errorf(source.At(9), "b is not closed").WithNote(source.At(0), "inside a").WithHint("add </b>")
	assert.Equal(t, "a.xml:2:4: b is not closed\n     鯨\ufffd<b>\n        ^\n  a.xml:1:1: inside a\n  fix: add </b>\n", fault.Render())
}

func TestRenderCutsLongLines(t *testing.T) {
	source := diag.NewSource("a.xml", strings.Repeat("x", 100_000))
	assert.Less(t, len(diag.Warningf(source.At(50_000), "odd").Render()), 300)
}

func TestListKeepsCauses(t *testing.T) {
	assert.ErrorIs(t, diag.List{diag.Errorf(diag.Pos{}, "stopped: %w", context.Canceled)}, context.Canceled)
}

func TestSuggest(t *testing.T) {
	known := slices.Values([]string{"weight", "height", "size"})
	assert.Equal(t, `did you mean "weight"?`, diag.Suggest("Wieght", known))
	assert.Empty(t, diag.Suggest("colour", known))
}
