package typeset_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"testing"

	"github.com/go-fonts/liberation/liberationmonoregular"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

// withPermissions returns a template whose Liberation Mono has some bits in its field fsType.
func withPermissions(t *testing.T, fsType uint16, standards pdfout.Standards) *typeset.Template {
	t.Helper()
	font := slices.Clone(liberationmonoregular.TTF)
	table := binary.BigEndian.Uint32(font[bytes.Index(font, []byte("OS/2"))+8:])
	binary.BigEndian.PutUint16(font[table+8:], fsType)
	folder := folderOf(t, map[string]string{"font.ttf": string(font)})
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, FontDirs: []string{folder}, PDF: conforming(standards)})
	require.NoError(t, err)
	return template
}

func TestAFontThatMayNotBeEmbedded(t *testing.T) {
	job := typeset.Job{Path: "doc.xml", XML: []byte("<document><title>T</title>\n<p font='Liberation Mono'>Text</p></document>")}
	for fsType, want := range map[uint16]string{
		0: "", 4: "", 8: "", 2 | 4: "", 2: "forbids embedding it", 0x104: "a subset of it", 0x200: "its outlines",
	} {
		report, err := withPermissions(t, fsType, 0).Render(t.Context(), io.Discard, job)
		require.NoError(t, err)
		_, refusal := withPermissions(t, fsType, pdfout.A2b).Render(t.Context(), io.Discard, job)
		if want == "" {
			assert.Empty(t, report.Warnings, fsType)
			require.NoError(t, refusal, fsType)
			continue
		}
		require.Len(t, report.Warnings, 1, fsType)
		require.ErrorContains(t, report.Warnings[0], want)
		require.ErrorContains(t, report.Warnings[0], "doc.xml:2:1")
		require.ErrorContains(t, refusal, "doc.xml:2:1: PDF/A-2b does not allow the font LiberationMono, whose licence")
	}

	template := withPermissions(t, 2, 0)
	_, report, err := template.Pages(t.Context(), job)
	require.NoError(t, err)
	assert.Len(t, report.Warnings, 1, "pages that are to be merged")
	job.Strict = true
	_, err = template.Render(t.Context(), io.Discard, job)
	require.ErrorContains(t, err, "forbids embedding it")
	_, err = template.RenderPNG(t.Context(), job, 10, func(int, []byte) error { return nil })
	require.NoError(t, err, "a PNG embeds no font")
}
