//go:build external

package main

import (
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func outputOf(t *testing.T, line string) string {
	t.Helper()
	words := strings.Fields(line)
	output, err := exec.CommandContext(t.Context(), words[0], words[1:]...).Output()
	require.NoError(t, err, line)
	return string(output)
}

func TestAScannerReadsTheLabelsAndPopplerTheLetterhead(t *testing.T) {
	t.Chdir(exampleBatches(t))
	outputOf(t, "pdftoppm -png -r 203 labels.pdf label")
	assert.ElementsMatch(t, []string{"QR-Code:https://example.org/track/HC-260302-0142", "CODE-128:HC-260302-0142"},
		strings.Fields(outputOf(t, "zbarimg -q --nodbus label-2.png")))

	assert.Equal(t, 3, strings.Count(outputOf(t, "pdftotext letters.pdf -"), "Exampleton Harbour Trust"))
	pdfs, err := filepath.Glob("*.pdf")
	require.NoError(t, err)
	for _, pdf := range pdfs {
		assert.Contains(t, outputOf(t, "qpdf --check "+pdf), "No syntax or stream encoding errors")
	}
}

func TestMergedRecordsShareFontsAndKeepTheirOwnPageNumbers(t *testing.T) {
	workIn(t, map[string]string{
		"all.xml": `<all><r id="a"><p/></r><r id="b"><p/><p/><p/></r><r id="bad"/><r id="c"><p/><p/></r></all>`,
		"r.klt": `page({ footer: &(p) => [p.number, "/", p.total] });
			rule("p") { => [pageBreak(), "text"] };
			rule("r[not(p)]") { => error("empty") };`,
	})
	require.Equal(t, 1, kitty(t, "batch all.xml --each /all/r --layout r.klt --merge --bookmark No.{@id} -o all.pdf", "").code)
	assert.Equal(t, []string{"1/1", "1/3", "2/3", "3/3", "1/2", "2/2"}, regexp.MustCompile(`\d/\d`).FindAllString(outputOf(t, "pdftotext all.pdf -"), -1))
	assert.Equal(t, 1, strings.Count(outputOf(t, "pdffonts all.pdf"), "STIX"))
	assert.Regexp(t, `(?s)page="1">No.a<.*page="2">No.b<.*page="5">No.c<`, outputOf(t, "pdftohtml -xml -stdout all.pdf"))
}

func TestMergedRecordsThatTellTheirSidesApartStartOnARecto(t *testing.T) {
	for design, want := range map[string]string{
		`footer: &(p) => p.recto ? "front" : "back"`: "a front||b front|c back|d front|",
		`mirror: true`:  "a||b|c|d|",
		`mirror: false`: "a|b|c|d|",
	} {
		workIn(t, map[string]string{
			"all.xml": `<all><r><p>a</p></r><r><p>b</p><p>c</p></r><r><p>d</p></r></all>`,
			"r.klt":   `page({ ` + design + ` }); rule("p") { => [pageBreak(), apply()] };`,
		})
		require.Equal(t, 0, kitty(t, "batch all.xml --each /all/r --layout r.klt --merge -o all.pdf", "").code)
		pages := strings.Split(outputOf(t, "pdftotext all.pdf -"), "\f")
		for i := range pages {
			pages[i] = strings.Join(strings.Fields(pages[i]), " ")
		}
		assert.Equal(t, want, strings.Join(pages, "|"), design)
	}
}
