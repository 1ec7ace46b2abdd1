//go:build external && unix

package preview_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const formToFill = `<document><title>Form</title>
	<p><field name="who.name" width="70mm"/> <field name="town" lang="pl"/> <field name="code" max-length="3"/></p>
	<p><field name="fixed" value="Stays" read-only="yes"/> <field name="news" type="checkbox"/>
	<field name="meal" type="radio" value="fish" checked="yes"/> <field name="meal" type="radio" value="beans"/>
	<field name="size" type="choice"><option value="s">Small</option><option value="l">Large</option></field></p>
	<p><field name="note" lines="2"/></p></document>`

// showForm has pdf.js make the controls that its own viewer would, over the preview.
const showForm = `(async () => {
	const { getDocument, AnnotationLayer } = await import("./pdf.min.mjs");
	window.form = await getDocument({ url: "document.pdf" }).promise;
	const page = await form.getPage(1);
	const div = document.body.appendChild(document.createElement("div"));
	const annotationStorage = form.annotationStorage;
	const layer = new AnnotationLayer({ div, page, annotationStorage, viewport: page.getViewport({ scale: 1 }) });
	await layer.render({ annotations: await page.getAnnotations(), renderForms: true });
	window.control = (name, index = 0) => document.getElementsByName(name)[index];
})()`

func TestAFormIsFilledInAndSavedInABrowser(t *testing.T) {
	b, _ := previewOf(t, formToFill)
	b.await(shows("Form"))
	b.evaluate(showForm)
	typeIn := func(name, text string) {
		b.evaluate(`control("` + name + `").focus()`)
		b.call("Input.insertText", object{"text": text}, nil)
	}
	typeIn("who.name", "Jürgen Weiß – 5 €")
	typeIn("town", "Łódź Київ")
	typeIn("code", "12345")
	typeIn("note", "Quay\nside")
	assert.Equal(t, "true", b.evaluate(`control("fixed").disabled`))
	b.evaluate(`control("news").click(); control("meal", 1).click()`)
	b.evaluate(`control("size").value = "l"; control("size").dispatchEvent(new Event("input"))`)

	var saved []byte
	require.NoError(t, json.Unmarshal([]byte(b.evaluate(`form.saveDocument().then(bytes => bytes.toBase64())`)), &saved))
	require.NoError(t, os.WriteFile("filled.pdf", saved, 0o666))
	output, err := exec.CommandContext(t.Context(), "qpdf", "--json", "--json-key=acroform", "filled.pdf").Output()
	require.NoError(t, err)
	var read struct {
		Acroform struct {
			NeedAppearances bool
			Fields          []struct{ FullName, Value string }
		}
	}
	require.NoError(t, json.Unmarshal(output, &read))
	values := map[string]string{}
	for _, field := range read.Acroform.Fields {
		values[field.FullName] = field.Value
	}
	assert.Equal(t, map[string]string{
		"who.name": "u:Jürgen Weiß – 5 €", "town": "u:Łódź Київ", "code": "u:123", "note": "u:Quay\nside",
		"fixed": "u:Stays", "news": "/Yes", "meal": "/beans", "size": "u:l",
	}, values)
	assert.False(t, read.Acroform.NeedAppearances, "the file's own fonts had every character")

	text, err := exec.CommandContext(t.Context(), "pdftotext", "filled.pdf", "-").Output()
	require.NoError(t, err)
	for _, typed := range []string{"Jürgen Weiß – 5 €", "Łódź Київ", "Large", "side"} {
		assert.Contains(t, string(text), typed)
	}
}
