//go:build external

package main

import (
	"fmt"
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

func TestAnInserterReadsTheFrontOfEachSheet(t *testing.T) {
	t.Chdir(exampleBatches(t))
	// This is the left margin, where the code is.
	outputOf(t, "pdftoppm -png -r 200 -x 0 -y 1150 -W 160 -H 130 -o run.pdf front")
	fronts, err := filepath.Glob("front-*.png")
	require.NoError(t, err)
	var codes []string
	for _, front := range fronts {
		codes = append(codes, outputOf(t, "dmtxread -N1 "+front))
	}
	assert.Equal(t, []string{
		"0000010102000001", "0000010202000002", "0000020101000003", "0000030102000004", "0000030202000005",
	}, codes)
}

func TestLabelsThatShareSheetsKeepTheirOwnTags(t *testing.T) {
	// There are enough for some sheets to be written while a record still has a label to come.
	const count = 300
	var records, want []string
	for i := range count {
		records = append(records, fmt.Sprintf(`<r id="%d"/>`, i))
		want = append(want, "Part", fmt.Sprint("first", i), fmt.Sprint("second", i))
	}
	workIn(t, map[string]string{
		"all.xml": "<all>" + strings.Join(records, "") + "</all>",
		"r.klt": `page({ paper: "70mm 40mm", margin: "2mm" });
			rule("r") { &(n) => [link("#on", "first" + n.attr("id")), pageBreak(), box({ id: "on" }, "second" + n.attr("id"))] };`,
	})
	require.Equal(t, outcome{}, kitty(t, "batch all.xml --each /all/r --layout r.klt --merge --labels A4 -q -o all.pdf", ""))
	assert.Contains(t, outputOf(t, "qpdf --check all.pdf"), "No syntax or stream encoding errors")
	assert.Regexp(t, `Pages: +29\n`, outputOf(t, "pdfinfo all.pdf"))
	structure := outputOf(t, "pdfinfo -struct-text all.pdf")
	assert.Equal(t, want, regexp.MustCompile(`Part|first\d+|second\d+`).FindAllString(structure, -1))
	assert.Regexp(t, `(?m)^ +2 .*"11/on"$`, outputOf(t, "pdfinfo -dests all.pdf"))
}
