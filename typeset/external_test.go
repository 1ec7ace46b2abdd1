//go:build external

package typeset_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func outputOf(t *testing.T, program string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), program, args...)
	var complaints strings.Builder
	command.Stderr = &complaints
	output, err := command.Output()
	require.NoError(t, err, "%s (from qpdf or poppler-utils): %s", program, &complaints)
	assert.Empty(t, complaints.String())
	return string(output)
}

func buildFile(t *testing.T, job typeset.Job) string {
	t.Helper()
	template, err := builtinStyles()
	require.NoError(t, err)
	pdf := filepath.Join(t.TempDir(), "out.pdf")
	_, err = template.RenderFile(t.Context(), pdf, job)
	require.NoError(t, err)
	return pdf
}

func TestOtherReadersFindEveryWordOfTheExamples(t *testing.T) {
	word, subjectCode := regexp.MustCompile(`\pL{3,}`), regexp.MustCompile(`^#[A-Z]{3}#`)
	// These hold TeX, JSON or a flag, which are printed as what they mean.
	notation := []string{"math", "macros", "tex-math", "mathphrase", "alt", "chart", "ChargeIndicator"}
	for _, path := range examples(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			pdf := buildFile(t, typeset.Job{Path: path})
			assert.Contains(t, outputOf(t, "qpdf", "--check", pdf), "No syntax or stream encoding errors")
			assert.NotRegexp(t, `(?m) no +(yes|no) +(yes|no) +\d+ +\d+$| no +\d+ +\d+$`, outputOf(t, "pdffonts", pdf), "fonts are embedded and map to Unicode")

			// A word may be divided at the end of a line, or of a page with its number and the next running head between.
			extracted := withoutDirections(outputOf(t, "pdftotext", "-raw", pdf, "-") + outputOf(t, "pdftotext", pdf, "-"))
			joined := strings.ToLower(strings.NewReplacer("-\n", "", "\n", "", " ", "").Replace(extracted))
			objects := outputOf(t, "qpdf", "--qdf", "--object-streams=disable", pdf, "-")
			described := strings.ToLower(strings.Join(regexp.MustCompile(`/Alt \(.*`).FindAllString(objects, -1), ""))
			data, err := os.ReadFile(path)
			require.NoError(t, err)
			doc, err := xmlsrc.Parse(path, data, xmlsrc.Options{})
			require.NoError(t, err)
			for n := range doc.Root().Descendants() {
				if n.Kind() != xmlsrc.TextNode || slices.Contains(notation, n.Parent().LocalName()) {
					continue
				}
				if parent := n.Parent(); parent.LocalName() == "alt-text" || parent.LocalName() == "title" && parent.Parent().LocalName() == "svg" {
					assert.Contains(t, described, strings.ToLower(n.Text()))
					continue
				}
				for _, w := range word.FindAllString(strings.ToLower(subjectCode.ReplaceAllString(n.Text(), "")), -1) {
					if !strings.Contains(joined, w) && !isDivided(w, strings.ToLower(extracted)) {
						t.Errorf("%s: %q is not in the PDF", n.Pos(), w)
					}
				}
			}
		})
	}
}

func isDivided(word, text string) bool {
	for i := 2; i < len(word); i++ {
		if _, after, ok := strings.Cut(text, word[:i]+"-\n"); ok && strings.Contains(after, "\n"+word[i:]) {
			return true
		}
	}
	return false
}

func TestOtherReadersSeeMetadataBookmarksAndLinks(t *testing.T) {
	pdf := buildFile(t, typeset.Job{XML: []byte(`<document style="book"><title>A (b) \ é<footnote>no</footnote></title><author>Ann</author><toc/>
		<section id="one"><title>One<footnote>no</footnote></title><p><a href="https://example.org/a)b">out</a></p></section></document>`)})
	info := outputOf(t, "pdfinfo", "-enc", "UTF-8", pdf)
	assert.Regexp(t, `Title: +A \(b\) \\ é\n`, info)
	assert.Regexp(t, `Author: +Ann\n`, info)
	assert.Contains(t, outputOf(t, "pdfinfo", "-url", pdf), "https://example.org/a)b")
	assert.Regexp(t, `(?m)^ +5 .*"one"$`, outputOf(t, "pdfinfo", "-dests", pdf))
	assert.Contains(t, outputOf(t, "qpdf", "--json", "--json-key=outlines", pdf), `"title": "1 One"`)
}
