package xpath_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

func TestFieldsAreWhatAnEvaluationSelects(t *testing.T) {
	const text = `<r xmlns:p="u" p:id="1" id="2"><a/>text<p:a/><b><a/></b><?a pi?><a/></r>`
	doc, err := xmlsrc.ParseString("test.xml", text, xmlsrc.Options{})
	require.NoError(t, err)
	top := doc.Root().FirstChild()
	for _, anyNamespace := range []bool{false, true} {
		options := xpath.Options{AnyNamespace: anyNamespace, DocumentPrefixes: true}
		for _, source := range []string{"a", "child::b", "@id", "@p:id"} {
			expr, err := xpath.Compile(source, options)
			require.NoError(t, err)
			want, err := expr.Select(top, nil)
			require.NoError(t, err)
			var got []*xmlsrc.Node
			for n := expr.Field(top); n != nil; n = expr.NextField(n) {
				got = append(got, n)
			}
			assert.Equal(t, want, got, source)
		}
		for _, source := range []string{"absent", "a[2]", "b/a", "/r", "*", ".//a", "processing-instruction('a')"} {
			expr, err := xpath.Compile(source, options)
			require.NoError(t, err)
			assert.Nil(t, expr.Field(top), source)
		}
	}
}
