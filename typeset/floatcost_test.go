package typeset_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

// Each float has the rest of its paragraph broken again, which must not set all the paragraph's boxes again.
func TestFloatsAmongInlineBoxesTakeMemoryInProportion(t *testing.T) {
	const sheet = `<style>i { float: left; width: 40px; height: 30px } b { display: inline-block }</style>`
	const piece = `<i></i>Some words and <b>a box</b> that go on for long enough to fill most of a line. `
	template, err := builtinStyles()
	require.NoError(t, err)
	page := "<!DOCTYPE html>" + sheet + "<p>" + strings.Repeat(piece, 600)
	job := typeset.Job{XML: []byte(page), Limits: typeset.Limits{Memory: 48 << 20}}
	_, err = template.Render(t.Context(), io.Discard, job)
	require.NoError(t, err)
}
