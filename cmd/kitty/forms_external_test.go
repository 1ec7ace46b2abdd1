//go:build external

package main

import (
	"crypto"
	"crypto/elliptic"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/signtest"
)

// everyField has one name on both of its pages, a signature field in its footer, and values beyond ASCII.
const everyField = `<document><title>Form</title>
	<footer><field name="initials" type="signature" sign="no" lines="1" width="20mm"/></footer>
	<p><field name="who.name" label="Name" value="Zoë (\)" required="yes"/> <field name="who.town" lang="pl" value="Łódź"/>
	<field name="code" comb="yes" max-length="4" value="A1" read-only="yes"/> <field name="note" lines="2" font="serif"/>
	<field name="news" type="checkbox" checked="yes"/>
	<field name="meal" type="radio" value="fish"/> <field name="meal" type="radio" value="beans" checked="yes"/>
	<field name="size" type="choice" value="M"><option>S</option><option>M</option></field>
	<field name="seal" type="signature"/></p>
	<pagebreak/><p><field name="who.name" label="Name" value="Zoë (\)"/></p></document>`

func requireBuilt(t *testing.T, line string) {
	t.Helper()
	got := kitty(t, line, "")
	require.Zero(t, got.code, got.stderr)
}

// fieldsIn has a line for each widget that qpdf finds.
func fieldsIn(t *testing.T, arguments string) (lines []string) {
	t.Helper()
	var read struct {
		Acroform struct {
			Fields []struct {
				FullName, FieldType, AlternativeName string
				Value                                any
				FieldFlags, PagePosFrom1             int
			}
		}
	}
	require.NoError(t, json.Unmarshal([]byte(outputOf(t, "qpdf --json --json-key=acroform "+arguments)), &read))
	for _, f := range read.Acroform.Fields {
		if f.FieldType == "/Sig" {
			f.Value = f.Value != nil
		}
		line := fmt.Sprintln(f.PagePosFrom1, f.FullName, f.FieldType, f.FieldFlags, f.Value, f.AlternativeName)
		lines = append(lines, strings.TrimSpace(line))
	}
	return lines
}

func TestQpdfReadsTheFieldsBack(t *testing.T) {
	workWithKey(t, map[string]string{"a.xml": everyField, "open.txt": "sesame", "bills.xml": bills(2), "bill.klt": signedBill})
	want := []string{
		`1 who.name /Tx 2 u:Zoë (\) Name`,
		"1 who.town /Tx 0 u:Łódź who.town",
		"1 code /Tx 16777217 u:A1 code",
		"1 note /Tx 4096 u: note",
		"1 news /Btn 0 /Yes news",
		"1 meal /Btn 49152 /beans meal",
		"1 meal /Btn 49152 /beans meal",
		"1 size /Ch 131072 u:M size",
		"1 seal /Sig 0 true seal",
		"1 initials /Sig 0 false initials",
		`2 who.name /Tx 2 u:Zoë (\) Name`,
		"2 initials_2 /Sig 0 false initials",
	}
	requireBuilt(t, "build a.xml"+signing)
	assert.ElementsMatch(t, want, fieldsIn(t, "a.pdf"))
	requireBuilt(t, "build a.xml --password-file open.txt"+signing)
	assert.ElementsMatch(t, want, fieldsIn(t, "--password=sesame a.pdf"))

	requireBuilt(t, "batch bills.xml --each /*/bill --layout bill.klt --merge -o all.pdf")
	merged := fieldsIn(t, "all.pdf")
	require.Len(t, merged, 4)
	assert.Regexp(t, `^1 record1\.sum /Tx 0 u:\d\.50`, merged[0])
	assert.Regexp(t, `^2 record2\.sum /Tx 0 u:\d\.50`, merged[2])

	requireBuilt(t, "build a.xml --pdf x-4 --output-profile /usr/share/color/icc/ghostscript/default_cmyk.icc")
	assert.Empty(t, fieldsIn(t, "a.pdf"))
	assert.Contains(t, outputOf(t, "pdftotext a.pdf -"), "Łódź")
}

func TestAFormMayBeFilledInThoughItMayNotBeEdited(t *testing.T) {
	workIn(t, map[string]string{"a.xml": "<a/>", "a.klt": `rule("a") {
		encrypt({ ownerPassword: "keel", edit: false });
		return field({ name: "name" });
	};`})
	requireBuilt(t, "build a.xml --layout a.klt")
	permissions := outputOf(t, "qpdf --show-encryption a.pdf")
	assert.Contains(t, permissions, "modify forms: allowed")
	assert.Contains(t, permissions, "modify other: not allowed")
}

// verdictOn returns what pdfsig says with the certificates in the folder trust. Its exit code is no part of that.
// The certificates name no responder, so it asks none.
func verdictOn(t *testing.T, arguments ...string) string {
	t.Helper()
	arguments = append([]string{"-nssdir", "sql:trust"}, arguments...)
	output, err := exec.CommandContext(t.Context(), "pdfsig", arguments...).CombinedOutput()
	require.Contains(t, string(output), "Digital Signature Info", "pdfsig (from poppler-utils): %v", err)
	return string(output)
}

func TestPdfsigAcceptsSignaturesAndRejectsAChangedByte(t *testing.T) {
	for name, key := range map[string]crypto.Signer{"RSA": signtest.RSA(t), "ECDSA": signtest.ECDSA(t, elliptic.P384())} {
		t.Run(name, func(t *testing.T) {
			workIn(t, map[string]string{
				"plain.xml": plainDocument, "form.xml": everyField, "open.txt": "sesame",
				"bills.xml": bills(70), "bill.klt": signedBill,
			})
			identity := signtest.New(t, key)
			identity.Save(t, ".")
			write(t, "root.der", string(identity.Root().Raw))
			require.NoError(t, os.Mkdir("trust", 0o700))
			outputOf(t, "certutil -N -d sql:trust --empty-password")
			outputOf(t, "certutil -A -d sql:trust -n root -t C,C,C -i root.der")

			const batch = "batch bills.xml --each /*/bill --layout bill.klt "
			requireBuilt(t, "build plain.xml form.xml"+signing)
			requireBuilt(t, "build form.xml --password-file open.txt -o locked.pdf"+signing)
			requireBuilt(t, batch+"-o {@id}.pdf"+signing)
			requireBuilt(t, batch+"--merge -o merged.pdf"+signing)
			for _, file := range []string{"plain.pdf", "form.pdf", "locked.pdf", "b7.pdf", "merged.pdf"} {
				verdict := verdictOn(t, "-upw", "sesame", file)
				assert.Equal(t, 1, strings.Count(verdict, "Signature is Valid."), verdict)
				for _, want := range []string{"ETSI.CAdES.detached", "Total document signed", "Certificate is Trusted."} {
					assert.Contains(t, verdict, want, file)
				}
				assert.NotContains(t, verdict, "1970", "the time can be read")

				changed := []byte(contentOf(t, file))
				changed[len("%PDF-1.7\n%")]++
				write(t, "changed.pdf", string(changed))
				assert.Contains(t, verdictOn(t, "-upw", "sesame", "changed.pdf"), "Digest Mismatch.", file)
			}
			assert.Regexp(t, `Digitally signed by\s+Harbour Office\s+20\d\d-`, outputOf(t, "pdftotext form.pdf -"))
		})
	}
}

func TestVeraPDFPassesSignedForms(t *testing.T) {
	example, err := filepath.Abs("../../examples/form/berth.xml")
	require.NoError(t, err)
	workWithKey(t, map[string]string{
		"plain.xml": "<document><title>Plain</title></document>", "form.xml": everyField,
		"bills.xml": bills(3), "bill.klt": signedBill,
		"page.html": `<!doctype html><html lang=en><title>Page</title><style>p { color: navy }</style>
			<p><label>Name <input name=n></label><input type=checkbox><select multiple><option selected>A</select>`,
	})
	for i, line := range []string{
		"build " + example, "build plain.xml", "build form.xml", "build page.html --set form-fields=yes",
		"batch bills.xml --each /*/bill --layout bill.klt --merge",
	} {
		requireBuilt(t, fmt.Sprintf("%s --pdf a-2b,ua-1 -o out/%d.pdf%s", line, i, signing))
	}
	requireBuilt(t, "build form.xml --pdf a-3b,ua-1 -o out/unsigned.pdf")
	report, err := exec.CommandContext(t.Context(), "verapdf", "--format", "text", "--verbose", "--recurse", "out").Output()
	require.NoError(t, err, "verapdf: %s", report)
	assert.Equal(t, 12, strings.Count(string(report), "PASS "), "%s", report)
}
