package htmlhints

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func TestTheInnermostElementsHints(t *testing.T) {
	for markup, want := range map[string]string{
		`<p/>`:                                 "",
		`<div align="CENTER"/>`:                "text-align:-webkit-center;",
		`<img width="100px" height="12.5%;"/>`: "width:100px;height:12.50%;",
		`<td width="0" nowrap=""/>`:            "white-space:nowrap;",
		`<table border="0" cellpadding="4"><tr><td/></tr></table>`: "padding:4px;",
		`<table border=""><tbody><tr><td/></tr></tbody></table>`:   "border-width:1px;border-style:inset;border-color:inherit;",
		`<font size="+1" face="Open Sans, serif"/>`:                `font-size:large;font-family:"Open Sans",serif;`,
		`<font face='a";color:red;"b'/>`:                           `font-family:"a\22 ;color:red;\22 b";`,
		`<body link="Navy"><a href="#"/></body>`:                   "color:navy;",
		`<ol start="-2" type="A"/>`:                                "list-style-type:upper-alpha;counter-reset:list-item -3;",
	} {
		doc, err := xmlsrc.ParseString("a.html", markup, xmlsrc.Options{})
		require.NoError(t, err)
		element := doc.Element()
		for element.FirstChild() != nil {
			element = element.FirstChild()
		}
		assert.Equal(t, want, Of(element), markup)
	}
}

func TestOldColors(t *testing.T) {
	for text, want := range map[string]string{
		"#F0a": "#f0a", "FFCC00": "#ffcc00", "fff": "#0f0f0f", "#ffffff;": "#ffff00", "chucknorris": "#c00000",
		"#": "#000000", "Transparent": "",
	} {
		assert.Equal(t, want, color(text), text)
	}
}
