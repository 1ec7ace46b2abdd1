package prefetch_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/tex"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func TestFormulasAreReadAsTheyWouldBeInTurn(t *testing.T) {
	withCores(t, 2)
	var xml strings.Builder
	for i := range 3000 {
		switch {
		case i%700 == 0:
			fmt.Fprintf(&xml, `<m>\gdef\a{%d}</m>`, i)
		case i%450 == 0:
			xml.WriteString(`<m>\unknown</m>`)
		case i%7 == 0:
			xml.WriteString(`<m>a \\ b</m>`)
		default:
			fmt.Fprintf(&xml, `<m>\frac{\a}{%d}</m>`, i)
		}
	}
	doc, err := xmlsrc.ParseString("t.xml", "<d>"+xml.String()+"</d>", xmlsrc.Options{})
	require.NoError(t, err)

	var group prefetch.Group
	queue := group.Queue()
	formulas := queue.Formulas()
	var macros, plainMacros tex.Macros
	elements, _ := doc.ElementsNamed("m")
	for i, n := range elements {
		if i%11 == 10 {
			n = elements[i/2] // Rules may go back, and pass over some.
		}
		want, wantErr := tex.Parse(n.Text(), i%2 == 0, &plainMacros)
		got, err := formulas.Parse(n, i%2 == 0, &macros)
		require.Equal(t, wantErr, err)
		require.Equal(t, want, got, "formula %d", i)
	}
	queue.Stop()
	require.NoError(t, group.Wait())
}
