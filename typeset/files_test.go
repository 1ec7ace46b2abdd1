package typeset_test

import (
	"io"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
)

func TestDataReadsNothingButItsLayoutStillDoes(t *testing.T) {
	folder := folderOf(t, map[string]string{
		"note.klt": `
			rule("note") { &(n) => paragraph(image("logo.png"), apply(XmlDom.parseFile(asset("terms/terms.xml")).documentElement), apply()) };
			rule("img") { &(n) => image(n.attr("src")) };
			rule("chosen") { => image(param("picture")) };`,
		"logo.png": picture(t), "private.png": picture(t), "pay.txt": "98765",
		"terms/terms.xml": `<terms><img src="seal.png"/></terms>`, "terms/seal.png": picture(t),
	})
	template, err := typeset.Compile(filepath.Join(folder, "note.klt"), typeset.Options{})
	require.NoError(t, err)
	render := func(xml string, job typeset.Job) error {
		job.Path, job.XML = filepath.Join(folder, "record.xml"), []byte(xml)
		_, err := template.Render(t.Context(), io.Discard, job)
		return err
	}
	params := map[string]string{"picture": "private.png"}
	require.NoError(t, render("<note/>", typeset.Job{}))
	require.NoError(t, render("<note><chosen/></note>", typeset.Job{Params: params}))
	require.ErrorContains(t, render("<note><chosen/></note>", typeset.Job{Params: params, InputParams: []string{"picture"}}), "only data")

	for _, xml := range []string{
		`<note><img src="private.png"/></note>`,
		`<note><img src="terms/seal.png"/></note>`,
		`<!DOCTYPE note [<!ENTITY x SYSTEM "pay.txt">]><note>&x;</note>`,
		`<note><include xmlns="http://www.w3.org/2001/XInclude" href="pay.txt" parse="text"/></note>`,
	} {
		require.ErrorContains(t, render(xml, typeset.Job{}), "only data", xml)
		require.ErrorContains(t, render(xml, typeset.Job{Root: folder, IsData: true}), "only data", xml)
		assert.NoError(t, render(xml, typeset.Job{Root: folder}), xml)
	}
}

func TestDataCannotUseALayoutThatADocumentHasCompiled(t *testing.T) {
	folder := folderOf(t, map[string]string{"a.xml": `<?kitty-layout href="a.klt"?><a/>`, "a.klt": `rule("a") { => "Rope" };`})
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	job := typeset.Job{Path: filepath.Join(folder, "a.xml")}
	_, err = template.Render(t.Context(), io.Discard, job)
	require.NoError(t, err)
	job.IsData = true
	_, err = template.Render(t.Context(), io.Discard, job)
	assert.ErrorContains(t, err, "may not choose a layout")
}

func TestMarkdownAsDataIncludesNothing(t *testing.T) {
	folder := folderOf(t, map[string]string{"a.md": `<include file="pay.md"/>`, "pay.md": "98765"})
	template, err := typeset.ByDocument(typeset.Options{})
	require.NoError(t, err)
	_, err = template.Render(t.Context(), io.Discard, typeset.Job{Path: filepath.Join(folder, "a.md"), IsData: true})
	assert.ErrorContains(t, err, "only data")
}
