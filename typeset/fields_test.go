package typeset_test

import (
	"crypto/elliptic"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/signtest"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

func (r result) widgets() (widgets []*display.Widget) {
	for page := range r.Pages {
		for _, group := range r.list(page).Groups {
			if group.Widget != nil {
				widgets = append(widgets, group.Widget)
			}
		}
	}
	return widgets
}

func TestFaultyFieldsAreErrorsAtTheirPlace(t *testing.T) {
	const option = `<option>x</option></field>`
	for _, c := range []struct{ before, field, want string }{
		{"", `<field/>`, "needs the attribute name"},
		{"", `<field name="a..b"/>`, "nothing on one side of a dot"},
		{"", `<field name="a" type="date"/>`, "expected text, checkbox"},
		{"", `<field name="a" checked="yes"/>`, "does not take checked"},
		{"", `<field name="a" comb="yes"/>`, "needs a maximum length"},
		{"", `<field name="a" comb="yes" max-length="2" lines="2"/>`, "cannot be a comb and have several lines"},
		{"", `<field name="a" max-length="2" value="äöü"/>`, "takes 2 characters, but its value has 3"},
		{"", `<field name="a" value="x">y</field>`, "both in its attribute and in its content"},
		{"", `<field name="a"><em>y</em></field>`, "holds only text or <option>"},
		{"", `<field name="a" type="checkbox">Agree</field>`, "only a text field holds text"},
		{"", `<field name="a" type="radio"/>`, "needs a value"},
		{"", `<field name="a" type="radio" value="Off"/>`, `cannot have the value "Off"`},
		{"", `<field name="a" type="choice"/>`, "options"},
		{"", `<field name="a" type="choice" value="y">` + option, `has no option with the value "y"`},
		{"", `<field name="a">` + option, "does not take options"},
		{"", `<field name="a" width="12mm" value="Far too long for so small a box"/>`, "too small for what it holds"},
		{`<field name="a"/>`, `<field name="a" type="checkbox"/>`, "has another type than the one at doc.xml:1"},
		{`<field name="a" value="x"/>`, `<field name="a"/>`, "has another value"},
		{`<field name="a"/>`, `<field name="a.b"/>`, "both a field and the group"},
		{`<field name="a.b.c"/>`, `<field name="a.b"/>`, "both a field and the group"},
		{
			`<field name="a" type="radio" value="x" checked="yes"/>`,
			`<field name="a" type="radio" value="y" checked="yes"/>`, "is checked, and so is",
		},
	} {
		_, err := trySetting(t, "", "<document><p>"+c.before+"\n"+c.field+"</p></document>", typeset.Job{})
		require.ErrorContains(t, err, c.want, c.field)
		assert.True(t, strings.HasPrefix(err.Error(), "doc.xml:2:"), err)
	}
}

func TestAValueIsTextAndIsNeverCutOff(t *testing.T) {
	r := setWith(t, `rule("a") { &(n) => [
		field({ name: "line", value: "(one)\r\n<two>\\" }),
		field({ name: "number", value: 42 }),
		field({ name: "long", value: n.text, width: "50mm", lines: 2 }),
	] };`, "<a>"+strings.Repeat(sentence, 3)+"End.</a>")
	widgets := r.widgets()
	require.Len(t, widgets, 3)
	assert.Equal(t, `(one) <two>\`, widgets[0].Value)
	assert.Equal(t, "42", widgets[1].Value)
	assert.Greater(t, float64(widgets[2].Height), r.find(t, "End.").base+4)
}

func TestAFieldTakesTheSizeOfABlockOrAnItem(t *testing.T) {
	widgets := setWith(t, `page({ paper: "300pt 300pt", margin: 0 });
		style("f", { display: "block" });
		rule("f") { => field({ name: "styled", border: "none" }) };
		rule("a") { => [
			apply(),
			grid({ columns: "1fr 2fr" },
				field({ name: "tick", type: "checkbox", border: "none", size: 10 }),
				field({ name: "item", border: "none", height: 50 })),
		] };`, "<a><f/></a>").widgets()
	require.Len(t, widgets, 3)
	assert.InDelta(t, 300, float64(widgets[0].Width), 0.01)
	assert.InDelta(t, 10, float64(widgets[1].Width), 0.01)
	assert.InDelta(t, 200, float64(widgets[2].Width), 0.01)
	assert.InDelta(t, 50, float64(widgets[2].Height), 0.01)
}

const controls = `<label>Full <b>name</b> <input name=who.name value=Ann required maxlength=9></label>
	<input id=mail disabled><label for=mail>Mail</label>
	<input type=checkbox name=tag value=a checked><input type=checkbox name=tag value=b>
	<input type=radio name=r checked><input type=RADIO name=r checked>
	<textarea name=note aria-label=Note>one
two</textarea>
	<select name=s><option disabled>Pick<option value=1>One<option>Two</select>
	<input type=password name=p value=secret><input type=hidden name=h><input type=submit>`

func TestTheControlsOfHTMLBecomeFieldsWhenAsked(t *testing.T) {
	template, err := builtinStyles()
	require.NoError(t, err)
	fieldsOf := func(html string, params map[string]string) (fields []display.Field) {
		job := typeset.Job{Path: "form.html", XML: []byte("<!doctype html><title>F</title>" + html), Params: params}
		pages, report, err := template.Pages(t.Context(), job)
		require.NoError(t, err)
		assert.Empty(t, report.Warnings)
		for _, widget := range (result{Document: pages}).widgets() {
			fields = append(fields, *widget.Field)
		}
		return fields
	}
	want := []display.Field{
		{Name: "who_name", Label: "Full name", Value: "Ann", IsRequired: true, MaxLength: 9},
		{Name: "mail", Label: "Mail", IsReadOnly: true},
		{Kind: display.Checkbox, Name: "tag", Label: "tag", Value: "a", IsChecked: true},
		{Kind: display.Checkbox, Name: "tag_2", Label: "tag_2", Value: "b"},
		{Kind: display.RadioButton, Name: "r", Label: "r", Value: "on"},
		{Kind: display.RadioButton, Name: "r", Label: "r", Value: "on_2", IsChecked: true},
		{Name: "note", Label: "Note", Value: "one\ntwo", IsMultiline: true},
		{Kind: display.ChoiceField, Name: "s", Label: "s", Options: []display.Option{
			{Value: "1", Label: "One", IsSelected: true}, {Value: "Two", Label: "Two"},
		}},
	}
	for _, sheet := range []string{"", "<style>input { color: navy }</style>"} {
		assert.Equal(t, want, fieldsOf(sheet+controls, map[string]string{"form-fields": "yes"}), sheet)
		assert.Empty(t, fieldsOf(sheet+controls, nil))
	}
}

func TestTheKeySignsOneField(t *testing.T) {
	identity := signtest.New(t, signtest.ECDSA(t, elliptic.P256()))
	signer, err := typeset.NewSigner(identity.Key, identity.Chain...)
	require.NoError(t, err)
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, Signer: signer})
	require.NoError(t, err)
	jobWith := func(attribute string) typeset.Job {
		const first = `<document><field name="us" type="signature"/><field name="them" type="signature" `
		return typeset.Job{XML: []byte(first + attribute + "/></document>")}
	}
	identity.RequireSigned(t, render(t, template, jobWith(`sign="no"`)))

	var pdf strings.Builder
	_, err = template.Render(t.Context(), &pdf, jobWith(""))
	require.ErrorContains(t, err, `the key can sign one field, but there are "us" and "them"`)

	pages, _, err := template.Pages(t.Context(), jobWith(`sign="no"`))
	require.NoError(t, err)
	assert.NotContains(t, result{Document: pages}.page(0), "signed", "pages alone have no signature")
}
