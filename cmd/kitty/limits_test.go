//go:build unix

package main

import (
	"net/http"
	"strings"
	"syscall"
	"testing"

	natsserver "github.com/nats-io/nats-server/v2/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const noteLayout = `
	rule("note") { => paragraph(apply()) };
	rule("big") { => "a b c " * 2000000 };
	rule("begun") { &(n) System.println("begun"); };`

// costly has records that each need far more than 16 MB, in another stage.
var costly = map[string]string{
	"entities": `<!DOCTYPE note [<!ENTITY e "` + strings.Repeat("a b ", 200_000) + `">]><note>` + strings.Repeat("&e;", 10) + "</note>",
	"elements": "<note>" + strings.Repeat("<a/>", 400_000) + "</note>",
	"words":    "<note>" + strings.Repeat("a b ", 100_000) + "</note>",
	"script":   "<note><big/></note>",
}

const overTheLimit = "needs more memory than the limit of 16 MB"

func workAmongCostlyRecords(t *testing.T) {
	t.Helper()
	files := map[string]string{"note.klt": noteLayout, "inbox/plain.xml": "<note>Rope</note>"}
	for name, record := range costly {
		files["inbox/"+name+".xml"] = record
	}
	workIn(t, files)
}

func TestACostlyDocumentIsRefused(t *testing.T) {
	workAmongCostlyRecords(t)
	for name := range costly {
		got := kitty(t, "build inbox/"+name+".xml --layout note.klt --memory-limit 16", "")
		assert.Equal(t, 1, got.code, name)
		assert.Contains(t, got.stderr, overTheLimit, name)
	}
}

func TestACostlyRecordFailsAlone(t *testing.T) {
	workAmongCostlyRecords(t)
	export := "<all><note>Rope</note>" + costly["elements"] + costly["words"] + "<note>Tar</note></all>"
	write(t, "export.xml", export)
	nats := startNATS(t, natsserver.Options{JetStream: true})
	start(t, t.TempDir(), "", "worker"+nats)
	for _, way := range []string{"", nats} {
		for inputs, summary := range map[string]string{
			"inbox":                       "5 records: 1 written",
			"export.xml --each /all/note": "4 records: 2 written",
		} {
			got := kitty(t, "batch "+inputs+" --layout note.klt --memory-limit 16 -o out/{$number}.pdf --report r.jsonl"+way, "")
			assert.Contains(t, got.stderr, summary)
			for _, outcome := range reportIn(t, "r.jsonl") {
				for _, problem := range outcome.Errors {
					assert.Contains(t, problem.Message, overTheLimit)
				}
			}
		}
	}
}

func TestACostlyRequestIsRefusedAndTheServerGoesOn(t *testing.T) {
	workAmongCostlyRecords(t)
	url := serveInProcess(t, "note.klt --memory-limit 16")
	for name, record := range costly {
		status, answer := postXML(t, url, record)
		assert.Equal(t, http.StatusUnprocessableEntity, status, name)
		assert.Contains(t, answer, overTheLimit, name)
	}
	status, _ := postXML(t, url, "<note>Rope</note>")
	assert.Equal(t, http.StatusOK, status)
}

// longNote takes seconds to break into lines.
var longNote = "<note><begun/>" + strings.Repeat("a b ", 1_000_000) + "</note>"

func TestATimeoutDuringLineBreakingIsAnswered(t *testing.T) {
	workIn(t, map[string]string{"note.klt": noteLayout})
	status, answer := postXML(t, serveInProcess(t, "note.klt --time-limit 100ms --memory-limit 4000"), longNote)
	assert.Equal(t, http.StatusUnprocessableEntity, status)
	assert.Contains(t, answer, "time limit of 100ms")
}

func TestASignalStopsLineBreaking(t *testing.T) {
	workIn(t, map[string]string{"note.klt": noteLayout, "long.xml": longNote})
	batch := start(t, ".", "", "batch long.xml --layout note.klt -o out/{$number}.pdf")
	batch.await(t, "begun")
	require.NoError(t, batch.Process.Signal(syscall.SIGTERM))
	batch.await(t, "interrupted")
	require.EqualError(t, batch.Wait(), "exit status 1")
	assert.NoFileExists(t, "out/1.pdf")
}
