package css_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

func TestParsingKeepsToItsMemory(t *testing.T) {
	const limit = 4 << 20
	many := func(text string) string { return strings.Repeat(text, 300_000) }
	for name, text := range map[string]string{
		"rules":        many("a b c{top:0}"),
		"one block":    "@media print{" + many("a{top:0}"),
		"selectors":    many("a,") + "a{top:0}",
		"one selector": many(".a") + "{top:0}",
		"one value":    "a{top:" + many("0 "),
		"attribute":    many("top:0;"),
	} {
		spent := 0
		parser := css.Parser{Spend: func(bytes int) bool {
			spent += bytes
			return spent <= limit
		}}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		if name == "attribute" {
			parser.Declarations(text, nowhere)
		} else {
			parser.ReadSheet(new(css.Sheet), text, nowhere)
		}
		runtime.ReadMemStats(&after)
		assert.InDelta(t, limit, spent, limit/8, name)
		// The total includes garbage.
		assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(2*limit), name)
	}
}
