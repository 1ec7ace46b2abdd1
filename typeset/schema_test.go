package typeset

import (
	"io"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/schema"
)

func builtinVocabulary(t *testing.T) (*Template, *schema.Vocabulary) {
	t.Helper()
	template, err := ByDocument(Options{NoSystemFonts: true})
	require.NoError(t, err)
	vocabulary, err := template.vocabulary(t.Context(), Job{})
	require.NoError(t, err)
	return template, vocabulary
}

// sampleOf returns a document in which the rules read the attributes of an element. They go in place of the @.
func sampleOf(element string) string {
	const series = "<series>1 2</series>"
	body, ok := map[string]string{
		"ref":          `<ref to="a" @/><p id="a">a</p>`,
		"cite":         `<cite to="a" @/><bibliography><entry id="a">a</entry></bibliography>`,
		"bibliography": `<bibliography @><entry id="a">a</entry></bibliography>`,
		"term":         `<term to="a" @/><glossary><dt id="a">a</dt><dd>b</dd></glossary>`,
		"running":      "<header><running @/></header>a",
		"table":        "<table @><tr><td>a</td></tr></table>",
		"ol":           "<ol @><li>a</li></ol>",
		"chart":        `<chart labels="a, b" @>` + series + "</chart>",
		"series":       `<chart labels="a, b"><series @>1 2</series></chart>`,
		"option":       `<field name="a" type="choice"><option @>a</option></field>`,
		"field":        `<field name="a" @/>`,
		"math":         "<math @>a</math>",
		"date":         `<date value="2020-01-01" @/>`,
		"part":         "<part @><title>a</title></part>",
		"section":      "<section @><title>a</title></section>",
		"appendix":     "<appendix @><title>a</title></appendix>",
	}[element]
	switch {
	case element == "document":
		return "<document @><section><title>a</title><footnote>a</footnote></section></document>"
	case !ok:
		body = "<" + element + " @>1</" + element + ">"
	}
	return "<document>" + body + "</document>"
}

// A style refuses a wrong word with a list of the right ones, and that list must be the schema's.
func TestTheSchemaHasTheWordsThatTheStylesTake(t *testing.T) {
	template, vocabulary := builtinVocabulary(t)
	refusal := regexp.MustCompile(`: expected (?:one of )?((?:[\w-]+, )*[\w-]+ or [\w-]+|1 i I.*), not "qqq"`)
	for _, element := range vocabulary.Elements() {
		for attribute, values := range vocabulary.Attributes(element) {
			if attribute == schema.Every {
				continue
			}
			needs := map[string]string{
				"document open": ` style="book"`, "document chapters": ` style="report"`,
				"document sides": ` style="thesis"`, "math numbered": ` display="block"`,
			}[element+" "+attribute]
			xml := strings.Replace(sampleOf(element), "@", attribute+`="qqq"`+needs, 1)
			_, err := template.Render(t.Context(), io.Discard, Job{XML: []byte(xml)})
			var listed []string
			if err != nil {
				if found := refusal.FindStringSubmatch(err.Error()); found != nil {
					listed = strings.Fields(strings.NewReplacer(",", "", " or ", " ").Replace(found[1]))
					listed = slices.Compact(listed)
				}
			}
			switch {
			case element == "document" && attribute == "style":
				assert.Equal(t, styleNames[:], values.Words)
			case values.IsOpen:
				require.Error(t, err, xml)
			default:
				assert.ElementsMatch(t, listed, values.Words, "%s: %v", xml, err)
			}
		}
	}
}

func TestTheSchemaHasTheAttributesOfASeries(t *testing.T) {
	_, vocabulary := builtinVocabulary(t)
	source, err := fs.ReadFile(styles, "styles/charts/spec.klt")
	require.NoError(t, err)
	list := regexp.MustCompile(`series_properties = \[(.*?)\]`).FindStringSubmatch(strings.ToLower(string(source)))
	require.NotNil(t, list)
	declared := regexp.MustCompile(`\w+`).FindAllString(list[1], -1)
	var known []string
	for name := range vocabulary.Attributes("series") {
		known = append(known, strings.ReplaceAll(name, "-", ""))
	}
	assert.ElementsMatch(t, declared, known)
}

func TestThereIsNoSchemaOfAnotherVocabulary(t *testing.T) {
	template, _ := builtinVocabulary(t)
	require.EqualError(t, template.WriteSchema(t.Context(), io.Discard, Job{XML: []byte("<menu/>")}),
		"document.xml:1:1: there is a schema only of <document>, not of <menu>")
}
