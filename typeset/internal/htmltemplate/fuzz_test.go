package htmltemplate_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

type plainHost struct{}

func (plainHost) RecordNumber() int { return 1 }

func (plainHost) Param(string) (string, bool)            { return "", false }
func (plainHost) Asset(reference string) (string, error) { return reference, nil }
func (plainHost) DataPath(reference string) string       { return reference }
func (plainHost) Confine(*diag.Source)                   {}
func (plainHost) Report(*diag.Diagnostic)                {}

// Any template and any value give a page or a diagnostic.
func FuzzFill(f *testing.F) {
	f.Add(`<p data-each=a style="color: {.}; --x: '{.}'; background: url({.})">{{ {money(., 'EUR')} }}`, "1")
	f.Add(`<a href="x/{a}" data-if=a data-let-b=a>{html($b)}</a><template data-else>{a b} {date(a)}`, "<b style=top:0>")
	f.Fuzz(func(t *testing.T, page, value string) {
		template, err := htmltemplate.Compile("page.html", []byte(page))
		if err != nil {
			require.NotEmpty(t, diag.AsList(err)[0].Render())
			return
		}
		start := diag.NewSource("record", "").At(0)
		record := xmlsrc.NewBuilder(start.Source)
		record.Open("record", start)
		record.Open("a", start)
		record.Text(value, start)
		record.Close()
		record.Close()
		doc, err := record.Document()
		require.NoError(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		limits := xmlsrc.Options{Context: ctx, MemoryLimit: 8 << 20}
		filled, err := template.Fill(htmltemplate.Job{Record: doc.Element(), Host: plainHost{}, Limits: limits})
		if err != nil {
			require.NotEmpty(t, diag.AsList(err)[0].Render())
			return
		}
		require.Equal(t, "html", filled.Element().LocalName())
	})
}
