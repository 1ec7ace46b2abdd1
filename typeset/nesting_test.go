package typeset_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// Each of these would never end if a level laid out those within it twice.
func TestDeepNesting(t *testing.T) {
	nested := func(start, end string, depth int) string {
		return `<document paper="A3">` + strings.Repeat(start+"a ", depth) + "core" + strings.Repeat(end, depth) + "</document>"
	}
	for _, c := range []struct {
		start, end string
		isLimited  bool
	}{
		{`<figure>`, `</figure>`, false},
		{`<columns count="2">`, `</columns>`, false},
		{`<figure float="left"><div>`, `</div></figure>`, true},
		{`<table><tr><td>`, `</td></tr></table>`, true},
	} {
		r, err := trySetting(t, "", nested(c.start, c.end, 64), typeset.Job{Draft: true})
		require.NoError(t, err, c.start)
		assert.Contains(t, r.allText(), "core", c.start)
		if c.isLimited {
			_, err = trySetting(t, "", nested(c.start, c.end, 65), typeset.Job{})
			assert.ErrorContains(t, err, "tables, floats, flex containers and grids are nested deeper than the limit of 64")
		}
	}
}
