package main

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

const billLayout = `rule("bill") { &(n) => ["Bill ", n.attr("id"), ": ", Decimal(n.attr("sum")).format("en"), " ", apply()] };`

func bill(id int) string { return fmt.Sprintf(`<bill id="b%d" sum="%d.50">Rope</bill>`, id, id) }

func bills(count int) string {
	var text strings.Builder
	for id := range count {
		text.WriteString(bill(id) + "\n")
	}
	return "<bills>\n" + text.String() + "</bills>"
}

const batchBills = "batch bills.xml --each /bills/bill --layout bill.klt -o out/{@id}.pdf"

// filesIn returns all that is below a folder but the journal.
func filesIn(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != ".kitty-journal" {
			files[path] = contentOf(t, filepath.Join(folder, path))
		}
		return err
	}))
	return files
}

func reportIn(t *testing.T, path string) (outcomes []batch.Outcome) {
	t.Helper()
	for line := range strings.Lines(contentOf(t, path)) {
		var outcome batch.Outcome
		require.NoError(t, json.Unmarshal([]byte(line), &outcome))
		outcomes = append(outcomes, outcome)
	}
	return outcomes
}

func untimed(o outcome) outcome {
	o.stderr = regexp.MustCompile(` in [\d.]+ s\n`).ReplaceAllString(o.stderr, "\n")
	return o
}

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func TestEachRecordIsAsIfBuiltAlone(t *testing.T) {
	// The counter would show if a record saw the variables of another.
	workIn(t, map[string]string{"bills.xml": bills(150), "bill.klt": billLayout + `var seen = 0; rule("text()") { &(n) => [n.text, ++seen] };`})
	require.Equal(t, outcome{stderr: "150 records: 150 written (150 pages)\n"}, untimed(kitty(t, batchBills, "")))
	streamed := filesIn(t, "out")
	require.Len(t, streamed, 150)
	for _, id := range []int{0, 77, 149} {
		assert.Equal(t, kitty(t, "build - --layout bill.klt -o -", bill(id)).stdout, streamed[fmt.Sprintf("b%d.pdf", id)])
	}
	for _, line := range []string{
		"batch bills.xml --each /bills/bill --no-stream", "batch bills.xml --each //bill --jobs 1", "batch - --each /*/* --engine interp",
	} {
		folder := t.TempDir()
		require.Equal(t, outcome{}, kitty(t, line+" -q --layout bill.klt -o "+folder+"/{@id}.pdf", bills(150)))
		assert.Equal(t, streamed, filesIn(t, folder), line)
	}
}

func TestABadRecordFailsAlone(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": strings.Replace(bills(3), "1.50", "1.234,56", 1), "bill.klt": billLayout})
	got := untimed(kitty(t, batchBills+" --report report.jsonl", ""))
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, `"1.234,56" is not a decimal number`)
	assert.Contains(t, got.stderr, "bills.xml:3: record 2 failed\n3 records: 2 written (2 pages), 1 failed\n")
	assert.Len(t, filesIn(t, "out"), 2)

	report := reportIn(t, "report.jsonl")
	require.Len(t, report, 3)
	assert.Equal(t, batch.Outcome{Number: 3, Status: batch.Written, Input: "bills.xml", Output: filepath.Join("out", "b2.pdf"), Pages: 1}, report[2])
	assert.Equal(t, batch.Failed, report[1].Status)
	assert.Equal(t, 3, report[1].Line)
	assert.Contains(t, report[1].Errors[0].Message, "not a decimal number")
}

func TestAnExportThatIsCutShortKeepsItsWholeRecords(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": strings.TrimSuffix(bills(3), "</bill>\n</bills>"), "bill.klt": billLayout})
	got := kitty(t, batchBills, "")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, "nothing after this could be read")
	assert.Len(t, filesIn(t, "out"), 2)
}

func TestWhatAStreamedRecordSees(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": `<bills currency="EUR"><sender>Quay</sender><bill id="a"/><bill id="b"/><total>2</total></bills>`})
	show := func(path, flags string) outcome {
		write(t, "bill.klt", `rule("bill") { &(n) System.println(n.string("`+path+`")); return "x"; };`)
		return kitty(t, batchBills+" -q --jobs 1 "+flags, "")
	}
	for path, want := range map[string]string{"../@currency": "EUR", "/bills/sender": "Quay", "count(../absent)": "0", "name(..)": "bills"} {
		assert.Equal(t, outcome{stderr: want + "\n" + want + "\n"}, show(path, ""), path)
	}
	for _, path := range []string{"count(../bill)", "/bills/total", "count(//bill)", "following-sibling::bill/@id", "preceding::bill/@id", ".."} {
		got := show(path, "")
		assert.Equal(t, 1, got.code, path)
		assert.Contains(t, got.stderr, "--no-stream", path)
		assert.Zero(t, show(path, "--no-stream").code, path)
	}
}

func TestNamesFromDataStayInTheFolderAndOverwriteNothing(t *testing.T) {
	var records string
	for _, id := range []string{"../up", "/etc/abs", `a\b`, "..", "same", "SAME", ""} {
		records += `<bill sum="1" id="` + id + `"/>`
	}
	workIn(t, map[string]string{"bills.xml": "<bills>" + records + "</bills>", "bill.klt": billLayout})
	got := kitty(t, batchBills, "")
	assert.Equal(t, 1, got.code)
	assert.Contains(t, got.stderr, "SAME.pdf is already the name of record 5")
	assert.Contains(t, got.stderr, "the PDF has no name, since {@id} is empty")
	var names []string
	for name := range filesIn(t, ".") {
		names = append(names, name)
	}
	assert.ElementsMatch(t, []string{
		"bills.xml", "bill.klt", "out/.kitty-journal", "out/_._up.pdf", "out/_etc_abs.pdf", "out/a_b.pdf", "out/_..pdf", "out/same.pdf",
	}, names)
}

func TestResumeRedoesOnlyWhatIsMissingOrChanged(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(5), "bill.klt": "using look;\n" + billLayout, "look.klt": `style("/", { size: 9 });`})
	resume := func(flags string) string { return untimed(kitty(t, batchBills+" --resume "+flags, "")).stderr }
	const all = "5 records: 5 written (5 pages)\n"
	assert.Equal(t, all, resume(""))
	assert.Equal(t, "5 records: 0 written (0 pages), 5 up to date\n", resume(""))

	require.NoError(t, os.Remove("out/b1.pdf"))
	write(t, "out/b2.pdf", "damaged")
	write(t, "bills.xml", strings.Replace(bills(6), "3.50", "3.75", 1))
	assert.Equal(t, "6 records: 4 written (4 pages), 2 up to date\n", resume(""))

	write(t, "bills.xml", strings.Replace(bills(5), "<bills>", `<bills currency="EUR">`, 1))
	assert.Equal(t, all, resume(""), "what records can see has changed")
	write(t, "look.klt", `style("/", { size: 8 });`)
	assert.Equal(t, all, resume(""), "an import has changed")
	assert.Equal(t, all, resume("--strict"))
}

func TestEveryFormatAndEveryWayOfSavingGivesTheSamePDFs(t *testing.T) {
	const clean = "id,name,sum\n1,\"Möwe, Ltd\",1.50\n2,Quay,20.00\n"
	legacy, err := charmap.Windows1252.NewEncoder().String(clean)
	require.NoError(t, err)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("id\tname\tsum\r\n1\tMöwe, Ltd\t1.50\r\n2\tQuay\t20.00\r\n")
	require.NoError(t, err)
	const one, two = `{"id": 1, "name": "Möwe, Ltd", "sum": 1.50}`, `{"id": "2", "name": "Quay", "sum": 20.00}`
	workIn(t, map[string]string{
		"row.klt": `rule("record") { &(n) => [n.string("name"), " ", Decimal(n.first("sum")).format("en")] };`, "clean.csv": clean,
		"excel.CSV": "\ufeffid;name;sum\r\n1;Möwe, Ltd;1.50\r\n;;\r\n\r\n2;Quay;20.00\r\n;;\r\n", "named.csv": "sep=,\n" + clean,
		"capitals.csv": strings.Replace(clean, "id,name,sum", "ID, Name, SUM", 1), "empty.csv": "",
		"legacy.csv": legacy, "wide.txt": wide, "titled.csv": "Bills for March,,\n\n" + clean, "bare.csv": "Bills for March\n" + clean,
		"a.json": "[" + one + ",\n" + two + "]", "a.jsonl": one + "\r\n\r\n" + two,
		"files/1.json": one, "files/2.xml": "<record><id>2</id><name>Quay</name><sum>20.00</sum></record>", "files/notes.md": "",
	})
	run := func(data string) (outcome, map[string]string) {
		folder := t.TempDir()
		return kitty(t, "batch -q --layout row.klt -o "+folder+"/{id}.pdf "+data, ""), filesIn(t, folder)
	}
	_, want := run("clean.csv")
	require.Len(t, want, 2)
	for _, data := range []string{
		"excel.CSV", "named.csv", "capitals.csv", "legacy.csv --encoding windows-1252", "wide.txt --format tsv", "titled.csv --skip 1", "a.json", "a.jsonl", "files",
	} {
		got, pdfs := run(data)
		assert.Equal(t, outcome{}, got, data)
		assert.Equal(t, want, pdfs, data)
	}
	for data, cause := range map[string]string{"legacy.csv": "--encoding windows-1252", "titled.csv": "--skip 2", "bare.csv": "--skip 1", "empty.csv": "no header"} {
		got, pdfs := run(data)
		assert.Equal(t, 1, got.code, data)
		assert.Contains(t, got.stderr, cause, data)
		assert.Empty(t, pdfs, data)
	}
}

func TestFaultsOfAWholeBatch(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(2), "bill.klt": billLayout, "bad.klt": "rule(", "empty/x.txt": ""})
	for line, want := range map[string]outcome{
		"bills.xml -o one.pdf":                                  {2, "", "every record would get the same name"},
		"bills.xml -o {@id.pdf":                                 {2, "", "braces"},
		"bills.xml -o {@id}.pdf --merge":                        {2, "", "cannot have a field"},
		"bills.xml -o {@id}.pdf --each bill[":                   {2, "", "bill["},
		"bills.xml -o {@id}.pdf --bookmark x":                   {2, "", "needs --merge"},
		"bills.xml -o {@id}.pdf --duplex":                       {2, "", "--duplex needs --merge"},
		"bills.xml -o a.pdf --merge --split 0":                  {2, "", "at least one record"},
		"bills.xml -o a.pdf --merge --label-start 3":            {2, "", "as in --labels A4"},
		"bills.xml -o a.pdf --merge --labels A4 --label-gap 3":  {2, "", "the labels' gap"},
		"none.xml -o {@id}.pdf":                                 {1, "", "cannot read none.xml"},
		"empty -o {@id}.pdf":                                    {1, "", "has no XML, HTML, CSV, Excel or JSON files"},
		"bills.xml -o {@id}.pdf --layout bad.klt":               {1, "", "bad.klt:1:"},
		"bills.xml -o {@id}.pdf --layout bill.klt --each /bill": {1, "", "has no records at /bill"},
		"bills.xml -o {@id}.pdf --report bills.xml":             {1, "", "it is one of the inputs"},
		"bills.xml -o bills.xml --merge --layout bill.klt":      {1, "", "it is one of the inputs"},
	} {
		got := kitty(t, "batch "+line, "")
		assert.Equal(t, want.code, got.code, line)
		assert.Contains(t, got.stderr, want.stderr, line)
	}
	assert.Equal(t, bills(2), contentOf(t, "bills.xml"))
}

// exampleBatches runs the command in the first comment of each example that has one, and returns the output's folder.
func exampleBatches(t *testing.T) string {
	t.Helper()
	t.Chdir("../..")
	folder := t.TempDir()
	layouts, err := filepath.Glob("examples/*/*.klt")
	require.NoError(t, err)
	for _, layout := range layouts {
		if command := regexp.MustCompile(`(?m)^// +kitty (batch .*) -o (\S+)`).FindStringSubmatch(contentOf(t, layout)); command != nil {
			line := strings.ReplaceAll(command[1]+" -q --strict -o "+folder+"/"+command[2], "'", "")
			require.Equal(t, outcome{}, kitty(t, line, ""), layout)
		}
	}
	return folder
}

func TestTheExamplesOfBatchesRun(t *testing.T) {
	files := filesIn(t, exampleBatches(t))
	for _, name := range []string{"out/2026-0143.pdf", "out/40-1187.pdf", "letters.pdf", "labels.pdf"} {
		assert.Contains(t, files, name)
	}
}

func TestTheSummaryAndTheReportNameWhatWasSkipped(t *testing.T) {
	workIn(t, map[string]string{"in/a.xml": bill(1), "in/b.ubl": bill(2), "bill.klt": billLayout})
	skipped := filepath.Join("in", "b.ubl")
	for _, output := range []string{"-o out/{@id}.pdf", "--merge -o all.pdf"} {
		got := untimed(kitty(t, "batch in --layout bill.klt --report report.jsonl "+output, ""))
		assert.Equal(t, outcome{stderr: skipped + ": skipped, since its extension is not xml, html, csv, tsv, xlsx, json or jsonl\n" +
			"1 record: 1 written (1 page), 1 file skipped\n"}, got)
		report := reportIn(t, "report.jsonl")
		require.Len(t, report, 2)
		assert.Equal(t, batch.Skipped, report[1].Status)
		assert.Equal(t, skipped, report[1].Input)
	}
}
