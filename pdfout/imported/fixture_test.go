package imported_test

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// source is a PDF of one page, which inherits a size of 200 by 100. Its strings are entries of dictionaries.
type source struct {
	catalog, page, trailer string
	// content is a whole stream, and objects are numbered from 5.
	content string
	objects []string
}

func (s source) bytes() []byte {
	if s.content == "" {
		s.content = streamOf("", "0 0 9 9 re f")
	}
	objects := append([]string{
		"<</Type/Catalog/Pages 2 0 R" + s.catalog + ">>",
		"<</Type/Pages/Kids[3 0 R]/Count 1/MediaBox[0 0 200 100]>>",
		"<</Type/Page/Parent 2 0 R/Contents 4 0 R" + s.page + ">>",
		s.content,
	}, s.objects...)
	var text, table strings.Builder
	text.WriteString("%PDF-1.4\n")
	fmt.Fprintf(&table, "xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", text.Len())
		fmt.Fprintf(&text, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(nil, "%s%strailer\n<</Root 1 0 R%s>>\nstartxref\n%d\n%%%%EOF\n", &text, &table, s.trailer, text.Len())
}

func streamOf(entries, data string) string {
	return fmt.Sprintf("<<%s/Length %d>>\nstream\n%s\nendstream", entries, len(data), data)
}

func firstPage(data []byte) (*imported.Page, error) {
	f, err := imported.Open(data, budget.Room{})
	if err != nil {
		return nil, err
	}
	return f.Page(1, budget.Room{})
}

func (s source) convert(t *testing.T) *imported.Page {
	t.Helper()
	page, err := firstPage(s.bytes())
	require.NoError(t, err)
	return page
}

// copied returns the words of all that would be copied of the page, with its streams unpacked.
func (s source) copied(t *testing.T) string {
	t.Helper()
	var text strings.Builder
	var add func(*pdf.Graph)
	add = func(g *pdf.Graph) {
		for _, token := range g.Entries {
			text.WriteString(token.Syntax)
			if token.Target != nil {
				add(token.Target)
			}
		}
		data := g.Data
		if packed, err := zlib.NewReader(bytes.NewReader(data)); err == nil {
			data, err = io.ReadAll(packed)
			require.NoError(t, err)
		}
		fmt.Fprintf(&text, " %s ", data)
	}
	add(s.convert(t).Embedding().Graph)
	return strings.Join(strings.Fields(text.String()), " ")
}
