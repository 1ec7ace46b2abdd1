package typeset_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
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

func TestPicturesPreparedAheadChangeNothing(t *testing.T) {
	files := map[string]string{
		"l.klt":   `rule("shown | hidden") { => apply() }; rule("p") { &(n) => n.parent.name == "shown" && image({ src: "art/" + n.attr("name") + ".png" }) };`,
		"doc.xml": `<shown><p name="1"/><hidden><p name="damaged"/><p name="missing"/></hidden><p name="2"/><p name="1"/><p name="3"/></shown>`,
		"bad.xml": `<shown><p name="1"/><p name="2"/><p name="damaged"/></shown>`, "art/damaged.png": "not a picture",
	}
	for size := 1; size <= 3; size++ {
		var file bytes.Buffer
		require.NoError(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, size, size))))
		files[fmt.Sprintf("art/%d.png", size)] = file.String()
	}
	t.Chdir(folderOf(t, files))
	template, err := typeset.Compile("l.klt", bundledFonts)
	require.NoError(t, err)
	pages, report, err := template.Pages(t.Context(), typeset.Job{Path: "doc.xml", Strict: true})
	require.NoError(t, err)
	var widths []float64
	for _, shown := range (result{Document: pages}).list(0).Pictures {
		widths = append(widths, float64(shown.Rect.Width))
	}
	assert.Equal(t, []float64{1, 2, 1, 3}, widths)
	assert.NotContains(t, report.Inputs, filepath.Join("art", "damaged.png"))
	_, _, err = template.Pages(t.Context(), typeset.Job{Path: "bad.xml"})
	require.ErrorContains(t, err, "bad.xml:1:34: image: "+filepath.Join("art", "damaged.png"))
}
