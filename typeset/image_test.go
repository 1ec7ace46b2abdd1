package typeset_test

import (
	"encoding/base64"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

func TestAPictureMayBeWithinItsDocument(t *testing.T) {
	encoded := base64.StdEncoding.EncodeToString([]byte(picture(t)))
	address := "data:image/png;base64," + encoded
	template, err := builtinStyles()
	require.NoError(t, err)
	for name, text := range map[string]string{
		"own.xml":     `<document><img src="` + address + `"/></document>`,
		"page.xhtml":  xhtml(`<p><img src="` + address + `"/></p>`),
		"notes.md":    "![A chart](" + address + ")",
		"docbook.xml": `<article><mediaobject><imageobject><imagedata fileref="` + address + `"/></imageobject></mediaobject></article>`,
		"tei.xml":     "<TEI><text><body><figure><binaryObject mimeType='image/png'>\n" + encoded[:9] + "\n  " + encoded[9:] + "</binaryObject></figure></body></text></TEI>",
	} {
		pages, _, err := template.Pages(t.Context(), typeset.Job{Path: name, XML: []byte(text), Strict: true})
		require.NoError(t, err, name)
		assert.Len(t, result{Document: pages}.list(0).Pictures, 1, name)
	}
	_, err = trySetting(t, "", `<document><img src="data:image/png;base64,AAAA"/></document>`, typeset.Job{})
	require.ErrorContains(t, err, "doc.xml:1:16: image: (embedded picture): ")
}

func TestAPicturesNameMayBeEscaped(t *testing.T) {
	page := xhtml(`<p><img src="a%20b.png"/><img src="c%20d.png"/></p>`)
	folder := folderOf(t, map[string]string{"page.xhtml": page, "a b.png": picture(t), "c%20d.png": picture(t)})
	template, err := builtinStyles()
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "page.xhtml"), Strict: true})
	require.NoError(t, err)
	assert.Len(t, result{Document: pages}.list(0).Pictures, 2)
}
