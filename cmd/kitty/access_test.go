//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	secretText = "SALARY-98765"
	squareSVG  = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>`
	// officeLayout is the operator's. It shows its own pictures in each way that a layout can, and whatever a record names.
	officeLayout = `
		const LOGO = "logo.svg";
		rule("note") { &(n) => paragraph(image(asset(LOGO)), image(asset("flags/" + (n.attr("flag") ?? "jp") + ".svg")), apply()) };
		rule("img") { &(n) => image(n.attr("src")) };
		rule("svg") { &(n) => svg(n) };
		rule("file") { &(n) => File.load(n.attr("src")) };
		rule("enclosure") { &(n) attach({ src: n.attr("src") }); };`
)

// prying are records in the folder "inbox" that each ask for a private file in another way.
var prying = map[string]string{
	"entity":    `<!DOCTYPE note [<!ENTITY x SYSTEM "../private/pay.txt">]><note>&x;</note>`,
	"parameter": `<!DOCTYPE note [<!ENTITY % x SYSTEM "../private/pay.ent"> %x;]><note>&pay;</note>`,
	"picture":   `<note><img src="../private/scan.svg"/></note>`,
	"inside-svg": `<note><svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">` +
		`<image href="../private/scan.svg" width="9" height="9"/></svg></note>`,
	"loaded":   `<note><file src="../private/pay.txt"/></note>`,
	"attached": `<note><enclosure src="../private/pay.txt"/></note>`,
	"asset":    `<note flag="../private/scan"/>`,
}

// workInOffice makes a checkout with the operator's layout at its top, an inbox, and private files.
func workInOffice(t *testing.T, inbox map[string]string) {
	t.Helper()
	files := map[string]string{
		".git/HEAD": "ref", "office.klt": officeLayout, "logo.svg": squareSVG, "flags/jp.svg": squareSVG,
		"private/pay.txt": secretText, "private/scan.svg": squareSVG, "private/pay.ent": `<!ENTITY pay "` + secretText + `">`,
	}
	for name, text := range inbox {
		files["inbox/"+name+".xml"] = text
	}
	workIn(t, files)
}

func assertRefused(t *testing.T, got outcome, why, what string) {
	t.Helper()
	assert.Equal(t, 1, got.code, what)
	assert.Contains(t, got.stderr, why, what)
	assert.Contains(t, got.stderr, "--root", what)
	assert.NotContains(t, got.stderr+got.stdout, secretText, what)
}

func TestFilesFoundInAFolderReadNothing(t *testing.T) {
	workInOffice(t, prying)
	write(t, "inbox/plain.xml", "<note>Rope</note>")
	nats := startNATS(t, natsserver.Options{JetStream: true})
	start(t, t.TempDir(), "", "worker"+nats)
	const line = "batch inbox --layout office.klt -o out/{$file}.pdf --report report.jsonl"
	for _, way := range []string{"", nats} {
		for root, why := range map[string]string{"": "brings only data", "--root inbox": "outside the folders"} {
			assertRefused(t, kitty(t, line+" "+root+way, ""), why, root+way)
			for _, outcome := range reportIn(t, "report.jsonl") {
				if filepath.Base(outcome.Input) == "plain.xml" {
					assert.Empty(t, outcome.Errors)
					continue
				}
				require.NotEmpty(t, outcome.Errors, outcome.Input)
				assert.Contains(t, outcome.Errors[0].Message, why, outcome.Input)
			}
		}
		trusted := kitty(t, line+" --root ."+way, "")
		assert.Zero(t, trusted.code, trusted.stderr)
		require.NoError(t, os.RemoveAll("out"))
	}
}

func TestStdinReadsNothing(t *testing.T) {
	workInOffice(t, nil)
	for _, line := range []string{"build - -o out.pdf", "batch - -o out{$number}.pdf"} {
		line += " --layout office.klt"
		assert.Zero(t, kitty(t, line, "<note>Rope</note>").code)
		for name, record := range prying {
			record = strings.ReplaceAll(record, `"../private/pay`, `"private/pay`)
			record = strings.ReplaceAll(record, `="../private/scan.svg`, `="private/scan.svg`)
			assertRefused(t, kitty(t, line, record), "brings only data", name)
			assert.Zero(t, kitty(t, line+" --root .", record).code, name)
		}
	}
}

// serveInProcess starts kitty serve, and returns the URL of its one layout.
func serveInProcess(t *testing.T, line string) string {
	t.Helper()
	announced := start(t, ".", "", "serve --listen 127.0.0.1:0 "+line).await(t, "serving ")
	name, address, _ := strings.Cut(strings.TrimPrefix(announced, "kitty: serving "), " on ")
	return "http://" + address + name
}

func postXML(t *testing.T, url, body string) (status int, answer string) {
	t.Helper()
	response, err := http.Post(url, "application/xml", strings.NewReader(body))
	require.NoError(t, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	return response.StatusCode, string(text)
}

func TestRequestsReadNothing(t *testing.T) {
	workInOffice(t, nil)
	closed, open := serveInProcess(t, "office.klt"), serveInProcess(t, "office.klt --root .")
	status, _ := postXML(t, closed, "<note>Rope</note>")
	assert.Equal(t, http.StatusOK, status)
	for name, record := range prying {
		record = strings.ReplaceAll(record, `"../private/pay`, `"private/pay`)
		record = strings.ReplaceAll(record, `="../private/scan.svg`, `="private/scan.svg`)
		status, answer := postXML(t, closed, record)
		assert.Contains(t, []int{http.StatusBadRequest, http.StatusUnprocessableEntity}, status, name)
		assert.Contains(t, answer, "brings only data", name)
		status, answer = postXML(t, open, record)
		assert.Equal(t, http.StatusOK, status, answer)
	}
}

func TestAnEInvoiceReadsNothingAndChoosesNoLayout(t *testing.T) {
	invoice := contentOf(t, "../../examples/einvoice/ubl.xml")
	start := strings.Index(invoice, "<Invoice")
	require.NotEqual(t, -1, start)
	invoice = invoice[start:]
	withNote := func(note string) string { return strings.Replace(invoice, "</cbc:ID>", note+"</cbc:ID>", 1) }
	workInOffice(t, map[string]string{
		"plain":    invoice,
		"entity":   `<!DOCTYPE Invoice [<!ENTITY x SYSTEM "../private/pay.txt">]>` + withNote("&x;"),
		"layout":   `<?kitty-layout href="own.klt"?>` + invoice,
		"xinclude": withNote(`<include xmlns="http://www.w3.org/2001/XInclude" href="../private/pay.txt" parse="text"/>`),
	})
	write(t, "inbox/own.klt", `using kitty.ubl; attach({ src: "../private/pay.txt" });`)
	for _, command := range []string{"build", "batch"} {
		run := func(name, flags string) outcome {
			output := map[string]string{"build": " -o out.pdf", "batch": " --merge -o out.pdf"}[command]
			return kitty(t, command+" inbox/"+name+".xml"+output+flags, "")
		}
		assert.Zero(t, run("plain", " --set logo=../logo.svg").code, "the operator's logo")
		assertRefused(t, run("entity", ""), "an e-invoice brings only data", command)
		assertRefused(t, run("layout", ""), "may not choose a layout, but asks for inbox/own.klt", command)
		assert.Zero(t, run("entity", " --root .").code)
	}
	assertRefused(t, kitty(t, "build inbox/xinclude.xml", ""), "an e-invoice brings only data", "XInclude")
	assert.Zero(t, kitty(t, "build inbox/layout.xml --root .", "").code)
}

func TestAZippedEPUBReadsOnlyItself(t *testing.T) {
	workInOffice(t, nil)
	pack := func(doctype, body string) {
		var book bytes.Buffer
		archive := zip.NewWriter(&book)
		for name, text := range map[string]string{
			"META-INF/container.xml": `<container><rootfiles><rootfile full-path="content.opf"/></rootfiles></container>`,
			"content.opf": `<package xmlns="http://www.idpf.org/2007/opf"><manifest>` +
				`<item id="a" href="a.xhtml" media-type="application/xhtml+xml"/></manifest><spine><itemref idref="a"/></spine></package>`,
			"a.xhtml": doctype + `<html xmlns="http://www.w3.org/1999/xhtml"><body><p>Loomings ` + body + `</p></body></html>`,
			"own.svg": squareSVG,
		} {
			member, err := archive.Create(name)
			require.NoError(t, err)
			_, err = io.WriteString(member, text)
			require.NoError(t, err)
		}
		require.NoError(t, archive.Close())
		write(t, "book.epub", book.String())
	}
	pack("", `<img src="own.svg"/>`)
	assert.Equal(t, outcome{}, kitty(t, "build book.epub", ""))
	pack("", `<img src="../private/scan.svg"/>`)
	assertRefused(t, kitty(t, "build book.epub", ""), "reads only itself", "a picture")
	pack(`<!DOCTYPE html [<!ENTITY x SYSTEM "../private/pay.txt">]>`, "&x;")
	assertRefused(t, kitty(t, "build book.epub", ""), "reads only itself", "an entity")
}

func TestADocumentsRootIsItsFolderOrItsCheckout(t *testing.T) {
	including := func(path string) string {
		return fmt.Sprintf(`<!DOCTYPE document [<!ENTITY x SYSTEM %q>]><document><p>&x;</p></document>`, path)
	}
	workIn(t, map[string]string{
		"home/.git/HEAD": "ref", "home/pay.txt": secretText, "home/loose/up.xml": including("../pay.txt"),
		"home/loose/beside.xml": including("sub/own.txt"), "home/loose/sub/own.txt": "Rope",
		"home/work/.git/config": secretText, "home/work/.env": secretText, "home/work/common/name.txt": "Ahab",
		"home/work/.github/name.txt": "Ahab", "home/work/book/published.xml": including("../.github/name.txt"),
		"home/work/book/common.xml": including("../common/name.txt"), "home/work/book/up.xml": including("../../pay.txt"),
		"home/work/book/env.xml": including("../.env"), "home/work/book/git.xml": including("../.git/config"),
		"home/work/book/link.xml": including("link.txt"),
		"home/work/.drafts/a.xml": including("a.txt"), "home/work/.drafts/a.txt": "Rope",
	})
	require.NoError(t, os.Symlink("../.env", "home/work/book/link.txt"))
	home, err := filepath.Abs("home")
	require.NoError(t, err)
	t.Setenv("HOME", home)
	for _, working := range []string{"/", home, filepath.Join(home, "work/book")} {
		t.Chdir(working)
		for document, refusal := range map[string]string{
			"loose/beside": "", "work/book/common": "", "work/book/published": "", "work/.drafts/a": "",
			"loose/up": "--root " + home, "work/book/up": "--root " + home,
			"work/book/env": "is hidden", "work/book/git": "is hidden", "work/book/link": "is hidden",
		} {
			path := filepath.Join(home, document)
			for _, line := range []string{"build %s.xml", "batch %s.xml --merge -q -o %[1]s.pdf"} {
				got := kitty(t, fmt.Sprintf(line, path), "")
				assert.Equal(t, refusal == "", got.code == 0, "%s from %s: %s", document, working, got.stderr)
				assert.Contains(t, got.stderr, refusal)
			}
		}
	}
}
