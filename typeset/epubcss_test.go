package typeset_test

import (
	"crypto/sha1"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/internal/snapshot"
)

func TestSnapshotOfAnEPUBWithItsCSS(t *testing.T) {
	template, err := typeset.ByDocument(snapshotOptions())
	require.NoError(t, err)
	assertSnapshot(t, "specimens/epub", snapshotOf(t, template, typeset.Job{Path: "testdata/epub/content.opf"}))
}

// styledEPUB gives the files of one whose chapters all link book.css.
func styledEPUB(sheet string, bodies ...string) map[string]string {
	const identifier = `<identifier>isbn:1</identifier>
		<identifier id="uid"> urn:uuid:30313233-3435-3637-3839-616263646566 </identifier>`
	files := epubOf(`unique-identifier="uid"`, identifier, "", bodies...)
	for name, text := range files {
		files[name] = strings.Replace(text, "<head>", `<head><link rel="stylesheet" href="book.css"/>`, 1)
	}
	files["book.css"] = sheet
	files["META-INF/container.xml"] = `<container><rootfile full-path="content.opf"/></container>`
	return files
}

// setZipped names the book by a relative path, as people do.
func setZipped(t *testing.T, files, params map[string]string) (result, *typeset.Report, error) {
	t.Helper()
	template, err := builtinStyles()
	require.NoError(t, err)
	t.Chdir(folderOf(t, map[string]string{"a.epub": zipOf(t, files)}))
	pages, report, err := template.Pages(t.Context(), typeset.Job{Path: "a.epub", Params: params})
	return result{Document: pages}, report, err
}

func TestEachChapterHasItsOwnSheets(t *testing.T) {
	files := styledEPUB(`.a { text-transform: uppercase }`,
		`<p class="a">ebb</p><p class="b">neap</p>`,
		`<p class="a">flood</p><p class="b">spring</p><p style="text-transform: capitalize">slack</p>`)
	files["0.xhtml"] = strings.Replace(files["0.xhtml"], "p{}", ":root .b { display: none }", 1)
	r, report, err := setZipped(t, files, nil)
	require.NoError(t, err)
	assert.Empty(t, report.Warnings)
	assert.Contains(t, r.allText(), "EBB")
	assert.NotContains(t, r.allText(), "neap")
	assert.Contains(t, r.allText(), "FLOOD | spring | Slack")

	r, _, err = setZipped(t, files, map[string]string{"css": "no"})
	require.NoError(t, err)
	assert.Contains(t, r.allText(), "ebb | neap")
}

func TestRulesForScreensLeaveABookAlone(t *testing.T) {
	const body = `<h2>Ebb</h2><div class="a"><p>The tide <a href="#n">turns</a>.</p></div><div id="n">At six.</div>`
	plain := snapshot.Of(setFile(t, "content.opf", styledEPUB("", body)).Document)
	for _, sheet := range []string{
		`@page { size: 2in; margin: 0 }`,
		`body { margin: 6em; font: 30px Verdana; font-family: Verdana; line-height: 3; columns: 3 }`,
		`p { margin: 2em; text-indent: 0; font-size: 2em }`,
		`.a { height: 100vh; margin-top: 40vh; width: 1200px; overflow: hidden; white-space: nowrap }`,
		`.a { position: absolute; left: -999em; text-indent: -9999px; margin-left: -5em }`,
		`.a { color: white; background: black }`,
		`.a { background: url(missing.png) }`,
		`body { font-size: 62.5% } .a { font-size: 1.6em }`,
		`#n { display: none }`,
	} {
		assert.Equal(t, plain, snapshot.Of(setFile(t, "content.opf", styledEPUB(sheet, body)).Document), sheet)
	}
}

func TestAPublishersInlineBoxesStayInTheirLine(t *testing.T) {
	files := styledEPUB(`.a { padding-left: 1em } .b { vertical-align: super }`,
		`<p>One <span class="a">two</span> 3<span class="b">rd</span> four</p>`)
	assert.Contains(t, setFile(t, "content.opf", files).allText(), "One two 3rd four")
}

func TestTheOperatorsSheetWinsOverThePublishers(t *testing.T) {
	files := styledEPUB(`p#a.b { text-transform: uppercase }`, `<p id="a" class="b">ebb</p>`)
	files["house.css"] = `p { text-transform: capitalize }`
	folder := folderOf(t, files)
	options := snapshotOptions()
	options.CSS = []string{filepath.Join(folder, "house.css")}
	template, err := typeset.ByDocument(options)
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "content.opf")})
	require.NoError(t, err)
	assert.Contains(t, result{Document: pages}.allText(), "Ebb")
}

func TestAZippedEPUBsSheetsReadOnlyItself(t *testing.T) {
	outside := folderOf(t, map[string]string{"a.css": `.a { text-transform: uppercase }`})
	sheet := `@import "` + filepath.ToSlash(filepath.Join(outside, "a.css")) + `";`
	r, report, err := setZipped(t, styledEPUB(sheet, `<p class="a">ebb</p>`), nil)
	require.NoError(t, err)
	assert.Len(t, report.Warnings, 1)
	assert.Contains(t, r.allText(), "ebb")
}

func encryptionOf(algorithm, name string) string {
	return `<encryption><EncryptedData><EncryptionMethod Algorithm="` + algorithm + `"/>
		<CipherData><CipherReference URI="` + name + `"/></CipherData></EncryptedData></encryption>`
}

const sheetWithFont = `@font-face { font-family: Own; src: url("own face.woff") } body { font-family: Own }`

func TestObfuscatedFontsAreRead(t *testing.T) {
	font, err := os.ReadFile("../fonts/testdata/packed.woff")
	require.NoError(t, err)
	digest := sha1.Sum([]byte("urn:uuid:30313233-3435-3637-3839-616263646566"))
	for algorithm, method := range map[string]struct {
		key    []byte
		length int
	}{
		"http://www.idpf.org/2008/embedding": {digest[:], 1040},
		"http://ns.adobe.com/pdf/enc#RC":     {[]byte("0123456789abcdef"), 1024},
	} {
		obfuscated := []byte(string(font))
		for i := range min(method.length, len(font)) {
			obfuscated[i] ^= method.key[i%len(method.key)]
		}
		files := styledEPUB(sheetWithFont, `<p>go</p>`)
		maps.Copy(files, map[string]string{
			"own face.woff":           string(obfuscated),
			"META-INF/encryption.xml": encryptionOf(algorithm, "own%20face.woff"),
		})
		zipped, _, err := setZipped(t, files, nil)
		require.NoError(t, err)
		for _, r := range []result{zipped, setFile(t, "content.opf", files)} {
			assert.Equal(t, "Packed", r.list(len(r.Pages) - 1).Runs[0].Face.Name, algorithm)
		}
	}
}

func TestABookIsSetWithoutAFontThatIsMissing(t *testing.T) {
	r, report, err := setZipped(t, styledEPUB(sheetWithFont, `<p>go</p>`), nil)
	require.NoError(t, err)
	require.Len(t, report.Warnings, 1)
	assert.Contains(t, report.Warnings[0].Message, `font "Own" is not used`)
	assert.Contains(t, r.allText(), "go")
}

func TestABookWithDRMIsRefused(t *testing.T) {
	files := styledEPUB("", `<p>go</p>`)
	files["0.xhtml"] = "\x8f\x00\x17"
	files["META-INF/encryption.xml"] = encryptionOf("http://www.w3.org/2001/04/xmlenc#aes128-cbc", "0.xhtml")
	_, _, err := setZipped(t, files, nil)
	assert.ErrorContains(t, err, "protected by DRM: 0.xhtml is encrypted")
}
