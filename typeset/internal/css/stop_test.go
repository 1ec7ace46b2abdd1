package css_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func TestAStoppedMatcherTriesNoMoreRules(t *testing.T) {
	document, err := xmlsrc.ParseString("a.xml", "<a/>", xmlsrc.Options{})
	require.NoError(t, err)
	var sheet css.Sheet
	css.Parser{}.ReadSheet(&sheet, strings.Repeat("a { top: 0 }", 100), nowhere)
	matcher := css.NewMatcher(nil, func(int, *xmlsrc.Node) bool { return false })
	var subject css.Subject
	matcher.Prepare(&subject, document.Element())
	tried := 0
	found := sheet.AppendMatches(nil, &subject, matcher, func(*css.Rule) bool {
		tried++
		return true
	})
	assert.Empty(t, found)
	assert.Equal(t, 1, tried)
}
