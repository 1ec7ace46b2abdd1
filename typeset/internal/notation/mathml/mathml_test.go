package mathml_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/content/formula"
	"github.com/kitty-typeset/kitty/layout/content/formula/formulatest"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/mathml"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const a, b, c = "<mi>a</mi>", "<mi>b</mi>", "<mi>c</mi>"

// readings have the markup, its tree, and any warning.
var readings = [][3]string{
	{"<mi> x </mi><mo>-</mo><mn>1.5</mn><mi>tot</mi><mi>Γ</mi>", "𝑥 − 1.5 tot 𝛤"},
	{`<m:mi xmlns:m="http://www.w3.org/1998/Math/MathML" mathvariant="double-struck">R</m:mi>`, "ℝ"},
	{`<mstyle mathvariant="bold" mathcolor="red">` + a + `<mi mathvariant="normal">b</mi></mstyle>`, "#ff0000(𝐚 b)"},
	{a + "<mo>&#x2062;</mo>" + b + "<mtext>if </mtext><ms>s</ms>", `𝑎 𝑏 "if " ""s""`},
	{"<mo>(</mo>" + a + "<mo>)</mo><mfrac>" + b + c + "</mfrac>", "fenced(<(> 𝑎 <)>) frac(𝑏 𝑐)"},
	{`<mo stretchy="false">(</mo>` + a + `<mo>|</mo><mo stretchy="false">)</mo>`, "( 𝑎 | )"},
	{"<mo>|</mo>" + a + "<mo>|</mo>", "fenced(<|> 𝑎 <|>)"},
	{"<mo>{</mo>" + a, "fenced(<{> 𝑎)"},
	{`<mfenced open="[" close="" separators="; ,">` + a + b + c + a + "</mfenced>", "fenced(<[> 𝑎 ; 𝑏 , 𝑐 , 𝑎 <>)"},
	{"<msqrt>" + a + b + "</msqrt><mroot>" + a + b + "</mroot>", "root({𝑎 𝑏}) root(𝑎 𝑏)"},
	{"<munderover><mo>∑</mo>" + a + b + "</munderover><munder><mo>∫</mo>" + a + "</munder>", "movable(∑ _𝑎 ^𝑏) stacked(∫ _𝑎)"},
	{"<munder><mi>lim</mi>" + a + "</munder><msubsup>" + a + b + c + "</msubsup>", "movable(lim _𝑎) scripts(𝑎 _𝑏 ^𝑐)"},
	{"<mover>" + a + "<mo>^</mo></mover><munder>" + a + "<mo>_</mo></munder>", "accent(𝑎 \u0302) accent(𝑎 ‾)"},
	{"<mmultiscripts>" + a + b + "<none/><mprescripts/><none/>" + c + "</mmultiscripts>", "scripts(^𝑐 𝑎 _𝑏)"},
	{`<mspace width="4.pt"/><mspace width="negativethinmathspace"/>`, "space(4pt) space(-0.17em)"},
	{`<mo lspace="0" rspace="2pt">=</mo>`, "space(0em) ord(=) space(2pt)"},
	{`<menclose notation="box radical">` + a + `</menclose><mpadded width="+2width">` + b + "</mpadded>", "enclosed(root(𝑎)) padded(𝑏)"},
	{`<mtable><mtr><mtd rowspan="2">` + a + "</mtd><mtd>" + b + "</mtd></mtr><mtr><mtd>" + c + "</mtd></mtr></mtable>", "table(𝑎 & 𝑏 // {} & 𝑐)"},
	{"<mtable><mtr><mtd>" + a + b + "</mtd></mtr></mtable>", "𝑎 𝑏"},
	{"<semantics>" + a + `<annotation encoding="TeX">b</annotation></semantics><maction selection="2">` + b + c + "</maction>", "𝑎 𝑐"},

	{"<mfrac>" + a + b + c + "</mfrac>", "𝑎 𝑏 𝑐", "m.xml:1:7: warning: <mfrac> must hold 2 elements"},
	{"<apply><ci>x</ci></apply>", `"x"`, "<apply> is not Presentation MathML"},
	{`<mspace width="wide"/>`, "space(0em)", `m.xml:1:15: warning: width: expected a length such as 0.5em, not "wide"`},
	{`<menclose notation="heart">` + a + "</menclose>", "enclosed(𝑎)", `the notation "heart" is not drawn`},
}

func parse(markup string) (*xmlsrc.Document, error) {
	return xmlsrc.ParseString("m.xml", "<math>"+markup+"</math>", xmlsrc.Options{})
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		doc, err := parse(c[0])
		require.NoError(t, err)
		read, warnings := mathml.Read(doc.Element(), false)
		assert.Equal(t, c[1], formulatest.Describe(read.Root), c[0])
		assert.Equal(t, c[2] == "", warnings == nil, "%s: %v", c[0], warnings)
		assert.Contains(t, warnings.Error(), c[2])
	}
}

func TestLabelledRowsAreLinesOnlyInADisplay(t *testing.T) {
	doc, err := parse(`<mtable><mlabeledtr id="e"><mtd><mtext>(7)</mtext></mtd><mtd>` + a + "</mtd></mlabeledtr><mtr><mtd>" + b + "</mtd></mtr></mtable>")
	require.NoError(t, err)
	read, _ := mathml.Read(doc.Element(), true)
	require.Len(t, read.Lines, 2)
	assert.Equal(t, "e", read.Lines[0].Label)
	assert.Equal(t, `"(7)"`, formulatest.Describe(read.Lines[0].Tag))
	read, _ = mathml.Read(doc.Element(), false)
	assert.Equal(t, `table(𝑎 & "(7)" // 𝑏)`, formulatest.Describe(read.Root))
}

func TestSourceIsTheTeXOfAnAnnotation(t *testing.T) {
	doc, err := parse("<semantics>" + a + `<annotation encoding="application/x-tex">\alpha</annotation></semantics>`)
	require.NoError(t, err)
	assert.Equal(t, `\alpha`, mathml.Source(doc.Element()))
}

func TestMarkupIsSpeltAsOneLine(t *testing.T) {
	doc, err := parse("<mi>sin</mi><msup>" + a + "<mn>2</mn></msup><mo>=</mo><mfrac><mrow>" + a + "<mo>+</mo>" + b + "</mrow><msqrt>" + c + "</msqrt></mfrac>")
	require.NoError(t, err)
	read, _ := mathml.Read(doc.Element(), false)
	assert.Equal(t, "sin a^2=(a+b)/(√c)", formula.Spell(read.Root))
}

func FuzzRead(f *testing.F) {
	for _, c := range readings {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, markup string) {
		if doc, err := parse(markup); err == nil {
			read, _ := mathml.Read(doc.Element(), true)
			require.NotEmpty(t, read.Lines)
		}
	})
}
