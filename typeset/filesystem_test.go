package typeset_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/font/gofont/gosmallcaps"

	"github.com/kitty-typeset/kitty/typeset"
)

// houseFiles has layouts that need a file of every kind.
func houseFiles(t *testing.T) fstest.MapFS {
	t.Helper()
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	return fstest.MapFS{
		"layouts/card.klt": {Data: []byte(`using house;
			rule("record") { &(n) => [image(asset("../art/logo.svg")), apply()] };
			rule("photo") { &(n) => image(n.text) };`)},
		"layouts/house.klt": {Data: []byte(`style("record", { font: "Go Smallcaps" });`)},
		"layouts/page.html": {Data: []byte(`<!doctype html><link rel="stylesheet" href="page.css">
			<img src="../art/dot.png" alt="A dot"><p>{name}</p>`)},
		"layouts/page.css": {Data: []byte(`@font-face { font-family: Own; src: url(../fonts/caps.ttf) }
			p { font-family: Own }`)},
		"print.css": {Data: []byte(`body { background: url(art/dot.png) }`)},
		"art/logo.svg": {Data: []byte(`<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
			<image href="dot.png" width="9" height="9"/></svg>`)},
		"art/dot.png":    {Data: picture.Bytes()},
		"fonts/caps.ttf": {Data: gosmallcaps.TTF},
	}
}

func pdfOfLayout(t *testing.T, layout string, options typeset.Options, job typeset.Job) []byte {
	t.Helper()
	template, err := typeset.Compile(layout, options)
	require.NoError(t, err)
	var pdf bytes.Buffer
	_, err = template.Render(t.Context(), &pdf, job)
	require.NoError(t, err)
	return pdf.Bytes()
}

func TestAFileSystemGivesWhatItsCopyOnDiskDoes(t *testing.T) {
	files := houseFiles(t)
	folder := t.TempDir()
	require.NoError(t, os.CopyFS(folder, files))
	onDisk := typeset.Options{
		LayoutDirs: []string{folder},
		FontDirs:   []string{filepath.Join(folder, "fonts")},
		CSS:        []string{filepath.Join(folder, "print.css")},
	}
	inMemory := typeset.Options{FS: files, FontDirs: []string{"fonts"}, CSS: []string{"print.css"}}
	job := typeset.Job{JSON: []byte(`{"name": "Quay"}`), Strict: true}
	for _, layout := range []string{"layouts/card.klt", "layouts/page.html"} {
		want := pdfOfLayout(t, filepath.Join(folder, layout), onDisk, job)
		assert.Equal(t, want, pdfOfLayout(t, layout, inMemory, job), layout)
	}
}

func TestARecordCannotReadTheFileSystem(t *testing.T) {
	template, err := typeset.Compile("layouts/card.klt", typeset.Options{FS: houseFiles(t), FontDirs: []string{"fonts"}})
	require.NoError(t, err)
	for _, path := range []string{"art/dot.png", "(fs)/art/dot.png"} {
		_, err = template.Render(t.Context(), new(bytes.Buffer), typeset.Job{Value: map[string]string{"photo": path}})
		assert.ErrorContains(t, err, "brings only data", path)
	}
}

func TestWhatAFileSystemLacksIsNamed(t *testing.T) {
	_, err := typeset.Compile("layouts/none.klt", typeset.Options{FS: houseFiles(t)})
	require.ErrorContains(t, err, filepath.FromSlash("(fs)/layouts/none.klt"))
	_, err = typeset.ByDocument(typeset.Options{FS: houseFiles(t), FontDirs: []string{"type"}})
	require.ErrorContains(t, err, "there is no folder type in Options.FS")
}

func TestARecordMayBeJSONOrAGoValue(t *testing.T) {
	type line struct {
		Item  string `json:"item"`
		Count int64  `json:"count"`
	}
	files := fstest.MapFS{"card.klt": {Data: []byte(`rule("record") { &(n) => apply() };`)}}
	options := typeset.Options{FS: files}
	const text = `{"item": "<b> & tea", "count": 9007199254740993}`
	want := pdfOfLayout(t, "card.klt", options, typeset.Job{JSON: []byte(text)})
	value := line{Item: "<b> & tea", Count: 9007199254740993}
	assert.Equal(t, want, pdfOfLayout(t, "card.klt", options, typeset.Job{Value: value}))

	template, err := typeset.Compile("card.klt", options)
	require.NoError(t, err)
	for wanted, job := range map[string]typeset.Job{
		"record.json:1:":             {JSON: []byte(`<record/>`)},
		"unsupported value: NaN":     {Value: map[string]float64{"sum": math.NaN()}},
		"can have no other document": {Value: value, XML: []byte(`<record/>`)},
		"has 2 records":              {Value: []line{value, value}},
	} {
		_, err := template.Render(t.Context(), new(bytes.Buffer), job)
		assert.ErrorContains(t, err, wanted)
	}
}
