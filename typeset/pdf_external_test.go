//go:build external

package typeset_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/pdfout"
	"github.com/kitty-typeset/kitty/typeset"
)

func savedAs(t *testing.T, folder, name string, pdf typeset.PDF, xml string) string {
	t.Helper()
	data, err := renderAs(t, pdf, "", xml)
	require.NoError(t, err)
	path := filepath.Join(folder, name)
	require.NoError(t, os.WriteFile(path, data, 0o600))
	return path
}

// requireValid has veraPDF check each file in a folder against every standard that the file claims.
func requireValid(t *testing.T, folder string, passes map[string]int) {
	t.Helper()
	report, err := exec.CommandContext(t.Context(), "verapdf", "--format", "text", "--verbose", "--recurse", folder).Output()
	require.NoError(t, err, "verapdf: %s", report)
	for flavour, count := range passes {
		assert.Equal(t, count, strings.Count(string(report), ".pdf "+flavour+"\n"), "%s", report)
	}
	assert.NotContains(t, string(report), "FAIL")
}

const colourful = `<document><title>Inks ) ( \ &lt; é 鯨</title><p color="cmyk(0%, 100%, 80%, 20%)">Red</p><p color="#369">Blue <img src="a.png" alt="A square"/></p>
	<p color="spot(Reflex Blue, 100%, 80%, 0%, 0%, 50%)">Spot</p><svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><title>Haze</title>
	<circle r="9" fill="red" opacity=".5"/></svg></document>`

// forPress takes its profile from the Debian package libgs-common.
func forPress(t *testing.T, standards pdfout.Standards) typeset.PDF {
	t.Helper()
	data, err := os.ReadFile("/usr/share/color/icc/ghostscript/default_cmyk.icc")
	require.NoError(t, err)
	return typeset.PDF{Options: pdfout.Options{Standards: standards, Profile: data, Date: time.Unix(1e9, 0).UTC()}}
}

func TestVeraPDFPassesTheExamples(t *testing.T) {
	t.Parallel()
	folder, both := t.TempDir(), conforming(pdfout.A2b|pdfout.UA1)
	template, err := typeset.ByDocument(typeset.Options{NoSystemFonts: true, PDF: both})
	require.NoError(t, err)
	paths := examples(t)
	for _, path := range paths {
		_, err := template.RenderFile(t.Context(), filepath.Join(folder, filepath.Base(path)+".pdf"), typeset.Job{Path: path, Strict: true})
		require.NoError(t, err)
	}
	savedAs(t, folder, "inked.pdf", both, colourful)
	savedAs(t, folder, "press.pdf", forPress(t, both.Standards|pdfout.X4), colourful)
	savedAs(t, folder, "decorated.pdf", both, decorated)
	savedAs(t, folder, "cii.pdf", conforming(pdfout.A3b|pdfout.UA1), ciiTwin)
	requireValid(t, folder, map[string]int{"2b": len(paths) + 3, "3b": 1, "ua1": len(paths) + 4})
}

func TestFacturXGivesBackItsInvoice(t *testing.T) {
	folder, invoice := t.TempDir(), "\ufeff<?xml version='1.0'?>\r\n"+strings.ReplaceAll(ciiTwin, "\n", "\r\n")+"<!-- end -->"
	pdf := savedAs(t, folder, "cii.pdf", conforming(pdfout.A3b), invoice)
	outputOf(t, "pdfdetach", "-saveall", "-o", folder, pdf)
	attached, err := os.ReadFile(filepath.Join(folder, "factur-x.xml"))
	require.NoError(t, err)
	assert.Equal(t, invoice, string(attached))
	assert.Contains(t, outputOf(t, "pdfinfo", "-meta", pdf), "<fx:ConformanceLevel>EN 16931</fx:ConformanceLevel>")
	assert.Contains(t, outputOf(t, "qpdf", "--qdf", "--object-streams=disable", pdf, "-"), "/ModDate (D:20260302")
}

func TestAnEncryptedFileOpensWithItsPasswordOnly(t *testing.T) {
	pdf := savedAs(t, t.TempDir(), "a.pdf", typeset.PDF{PasswordFrom: "title"}, "<document><title>pässwörd</title><p>Hidden</p></document>")
	for _, wrong := range []string{"", "password"} {
		said, err := exec.CommandContext(t.Context(), "qpdf", "--check", "--password="+wrong, pdf).CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(said), "invalid password")
	}
	said := outputOf(t, "qpdf", "--check", "--password=pässwörd", pdf)
	assert.Contains(t, said, "AESv3")
	assert.Contains(t, said, "No syntax or stream encoding errors")
	assert.Contains(t, outputOf(t, "pdftotext", "-upw", "pässwörd", pdf, "-"), "Hidden")
}

func TestPDFXHasWhatThePressLooksFor(t *testing.T) {
	pdf := savedAs(t, t.TempDir(), "x.pdf", forPress(t, pdfout.X4), strings.Replace(colourful, "<document", `<document paper="100pt 200pt" margin="9pt" size="5pt" bleed="9pt" crop-marks="yes"`, 1))
	info := strings.Join(strings.Fields(outputOf(t, "pdfinfo", "-box", pdf)), " ")
	for _, want := range []string{"PDF subtype: PDF/X-4", "PDF version: 1.6", `Title: Inks ) ( \ < é 鯨`, "Encrypted: no"} {
		assert.Contains(t, info, want)
	}
	assert.Contains(t, info, "BleedBox: -9.00 -9.00 109.00 209.00 TrimBox: 0.00 0.00 100.00 200.00")
	objects := []byte(outputOf(t, "qpdf", "--qdf", "--object-streams=disable", pdf, "-"))
	for _, want := range []string{"/GTS_PDFX", "/DestOutputProfile", "/DefaultRGB", "/Reflex#20Blue", "/Trapped /False", "xmpMM:DocumentID", "xmpMM:VersionID", "xmpMM:RenditionClass"} {
		assert.True(t, bytes.Contains(objects, []byte(want)), want)
	}
}
