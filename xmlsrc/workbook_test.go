package xmlsrc_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"maps"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

const firstSheet, workbookPart = "xl/one.xml", "xl/workbook.xml"

// workbookOf packs some parts, with plain ones for the rest. Style 1 is 00000, 2 the short date, and 3 an amount.
func workbookOf(t *testing.T, changed map[string]string) []byte {
	t.Helper()
	parts := map[string]string{
		"_rels/.rels": `<Relationships><Relationship Id="a" Type="x/officeDocument" Target="xl/workbook.xml"/></Relationships>`,
		"xl/_rels/workbook.xml.rels": `<Relationships>
			<Relationship Id="1" Type="x/worksheet" Target="one.xml"/>
			<Relationship Id="2" Type="x/worksheet" Target="/xl/two.xml"/>
			<Relationship Id="3" Type="x/styles" Target="styles.xml"/>
			<Relationship Id="4" Type="x/sharedStrings" Target="strings.xml"/></Relationships>`,
		workbookPart: `<workbook><sheets><sheet name="One" r:id="1"/><sheet name="Two" r:id="2"/></sheets></workbook>`,
		"xl/styles.xml": `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts>
			<cellStyleXfs><xf numFmtId="9"/></cellStyleXfs>
			<cellXfs><xf/><xf numFmtId="164"/><xf numFmtId="14"/><xf numFmtId="4"/></cellXfs></styleSheet>`,
		"xl/strings.xml": `<x:sst><x:si><x:r><x:t>Ri</x:t></x:r><x:r><x:t>ch</x:t></x:r><x:rPh><x:t>no</x:t></x:rPh></x:si>
			<x:si><x:t>a_x000D_` + "\n" + `b_x005F_x0041_</x:t></x:si></x:sst>`,
		"xl/two.xml": sheetOf("", ""),
	}
	maps.Copy(parts, changed)
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for name, text := range parts {
		part, err := archive.Create(name)
		require.NoError(t, err)
		_, err = io.WriteString(part, text)
		require.NoError(t, err)
	}
	require.NoError(t, archive.Close())
	return file.Bytes()
}

func sheetOf(rows, after string) string {
	return "<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>"
}

func textRow(attributes string, texts ...string) string {
	row := "<row " + attributes + ">"
	for _, text := range texts {
		row += `<c t="inlineStr"><is><t>` + text + "</t></is></c>"
	}
	return row + "</row>"
}

func workbookInput(data []byte) *xmlsrc.Input {
	return &xmlsrc.Input{Name: "a.xlsx", Open: func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(data)), nil
	}}
}

// rowsIn returns the texts of each record between bars, and all the messages.
func rowsIn(input *xmlsrc.Input) (rows []string, messages string) {
	doc, lost, err := input.Read()
	if err != nil {
		return nil, diag.AsList(err)[0].Render()
	}
	for _, d := range append(lost, doc.Warnings()...) {
		messages += d.Render()
	}
	for record := range doc.Element().Children() {
		var texts []string
		for cell := range record.Children() {
			texts = append(texts, cell.Text())
		}
		rows = append(rows, strings.Join(texts, "|"))
	}
	return rows, messages
}

func TestCellsArriveAsTheSheetShowsThem(t *testing.T) {
	for cell, want := range map[string]string{
		`<c s="1"><v>1067</v></c>`:                       `<a value="1067">01067</a>`,
		`<c s="2"><v>45356</v></c>`:                      `<a value="2024-03-05">2024-03-05</a>`,
		`<c s="2" t="d"><v>2024-03-05T09:30:00Z</v></c>`: `<a value="2024-03-05T09:30:00">2024-03-05</a>`,
		`<c s="3"><f>B1*2</f><v>1234.499</v></c>`:        `<a value="1234.499">1,234.50</a>`,
		`<c t="str"><f>B1</f><v>007</v></c>`:             `<a>007</a>`,
		`<c t="b"><v>0</v></c>`:                          `<a value="false">FALSE</a>`,
		`<c t="s"><v>0</v></c>`:                          `<a>Rich</a>`,
		`<c t="s"><v>1</v></c>`:                          "<a>a\nb_x0041_</a>",
	} {
		data := workbookOf(t, map[string]string{firstSheet: sheetOf(textRow("", "a")+"<row>"+cell+"</row>", "")})
		doc, lost, err := workbookInput(data).Read()
		require.NoError(t, err)
		assert.Empty(t, lost)
		assert.Equal(t, "<records><record>"+want+"</record></records>", markupOf(t, doc.Element()))
	}
}

func TestDatesMayCountFrom1904(t *testing.T) {
	rows, _ := rowsIn(workbookInput(workbookOf(t, map[string]string{
		workbookPart: `<workbook><workbookPr date1904="true"/><sheets><sheet name="One" r:id="1"/></sheets></workbook>`,
		firstSheet:   sheetOf(textRow("", "a")+`<row><c s="2"><v>43894</v></c></row>`, ""),
	})))
	assert.Equal(t, []string{"2024-03-05"}, rows)
}

func TestABadCellLosesOnlyItsRow(t *testing.T) {
	for cell, want := range map[string]string{
		`<c t="e"><f>X()</f><v>#N/A</v></c>`: "it shows the error #N/A",
		`<c><f>1+1</f><v/></c>`:              "its formula has no saved result",
		`<c s="2"><v>-3</v></c>`:             "-3 cannot be shown",
		`<c t="s"><v>9</v></c>`:              "its text is missing",
	} {
		sheet := sheetOf(textRow("", "a")+`<row r="7">`+cell+"</row>"+textRow("", "kept"), "")
		rows, messages := rowsIn(workbookInput(workbookOf(t, map[string]string{firstSheet: sheet})))
		assert.Equal(t, []string{"kept"}, rows)
		assert.Contains(t, messages, "a.xlsx:7:1: cell A7: "+want)
	}
}

func TestGapsHiddenRowsAndMergedCells(t *testing.T) {
	sheet := sheetOf(textRow(`r="2"`, "a", "b", "c")+
		`<row r="4"><c r="C4"><v>3</v></c><c r="F4" s="1"/></row>`+
		textRow(`hidden="1"`, "Ann", "hidden")+textRow("", "covered", "x", "covered")+textRow("", "")+textRow("", "Bo"),
		`<mergeCells><mergeCell ref="B6:C6"/><mergeCell ref="A5:A7"/></mergeCells>`)
	rows, messages := rowsIn(workbookInput(workbookOf(t, map[string]string{firstSheet: sheet})))
	assert.Equal(t, []string{"||3", "Ann|x|", "Bo||"}, rows)
	assert.Contains(t, messages, "a.xlsx:5:1: warning: rows that are hidden or filtered out are not read: 1 in all")
}

func TestATitleAboveTheHeaderOfASheet(t *testing.T) {
	sheet := sheetOf(textRow("", "Prices")+textRow(`r="3"`, "a", "b")+textRow("", "1", "2"),
		`<mergeCells><mergeCell ref="A1:B1"/></mergeCells>`)
	input := workbookInput(workbookOf(t, map[string]string{firstSheet: sheet}))
	_, messages := rowsIn(input)
	assert.Contains(t, messages, "it looks like a title")
	assert.Contains(t, messages, "--skip 2")
	input.Skip = 2
	rows, _ := rowsIn(input)
	assert.Equal(t, []string{"1|2"}, rows)
}

func TestChoosingASheet(t *testing.T) {
	parts := map[string]string{
		firstSheet:   sheetOf(textRow("", "a")+textRow("", "first"), ""),
		"xl/two.xml": sheetOf(textRow("", "a")+textRow("", "second"), ""),
	}
	input := workbookInput(workbookOf(t, parts))
	rows, messages := rowsIn(input)
	assert.Equal(t, []string{"first"}, rows)
	assert.Contains(t, messages, `only the sheet "One" is read, and not "Two"`)
	for _, input.Sheet = range []string{"two", "2"} {
		rows, messages = rowsIn(input)
		assert.Equal(t, []string{"second"}, rows)
		assert.Empty(t, messages)
	}
	input.Sheet = "Three"
	_, messages = rowsIn(input)
	assert.Contains(t, messages, `there is no sheet "Three"; the workbook has "One", "Two"`)

	parts[workbookPart] = `<workbook><sheets><sheet name="One" state="hidden" r:id="1"/><sheet name="Two" r:id="2"/></sheets></workbook>`
	rows, messages = rowsIn(workbookInput(workbookOf(t, parts)))
	assert.Equal(t, []string{"second"}, rows)
	assert.Empty(t, messages)
}

func TestWhatIsNoWorkbookIsNamed(t *testing.T) {
	const compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	withSheet := func(text string) string { return string(workbookOf(t, map[string]string{firstSheet: text})) }
	for want, data := range map[string]string{
		"Excel 97-2003":        compound,
		"encrypted":            compound + strings.Join(strings.Split("EncryptedPackage", ""), "\x00"),
		"may be CSV":           "a,b\n1,2\n",
		"OpenDocument":         string(workbookOf(t, map[string]string{"mimetype": "", "content.xml": ""})),
		"cut short":            withSheet("")[:100],
		"is damaged":           withSheet(sheetOf(textRow("", "a")+textRow("", "1")+"<row>", "")),
		"row 1 follows row 2":  withSheet(sheetOf(textRow(`r="2"`, "a")+textRow(`r="1"`, "b"), "")),
		"zip bomb":             withSheet(sheetOf(strings.Repeat("<row/>", 5<<20), "")),
		"no visible sheet has": withSheet(sheetOf("", "")),
	} {
		rows, messages := rowsIn(workbookInput([]byte(data)))
		assert.Empty(t, rows)
		assert.Contains(t, messages, want)
	}
}

func TestManySharedStrings(t *testing.T) {
	var table, sheet strings.Builder
	var want []string
	for i := range 600 {
		want = append(want, fmt.Sprint("t", i))
		fmt.Fprintf(&table, "<si><t>t%d</t></si>", i)
		fmt.Fprintf(&sheet, `<row><c t="s"><v>%d</v></c></row>`, i)
	}
	rows, _ := rowsIn(workbookInput(workbookOf(t, map[string]string{
		"xl/strings.xml": "<sst>" + table.String() + "</sst>", firstSheet: sheetOf(sheet.String(), ""),
	})))
	assert.Equal(t, want[1:], rows)
}

func TestSharedStringsCountAgainstTheMemoryLimit(t *testing.T) {
	input := workbookInput(workbookOf(t, map[string]string{
		"xl/strings.xml": "<sst>" + strings.Repeat("<si><t>x</t></si>", 50_000) + "</sst>",
	}))
	input.MemoryLimit = 1 << 20
	_, messages := rowsIn(input)
	assert.Contains(t, messages, "more memory than the limit")
}

func FuzzSheet(f *testing.F) {
	f.Add(`<row r="2"><c r="B2" s="2"><v>1</v></c><c t="s"><v>0</v></c></row>`, "A1:B2")
	f.Fuzz(func(t *testing.T, rows, merged string) {
		sheet := sheetOf(textRow("", "a", "b", "c")+rows, fmt.Sprintf(`<mergeCells><mergeCell ref="%s"/></mergeCells>`, merged))
		records, _ := rowsIn(workbookInput(workbookOf(t, map[string]string{firstSheet: sheet})))
		assert.LessOrEqual(t, len(records), strings.Count(sheet, "row"))
	})
}
