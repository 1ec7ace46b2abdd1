package server_test

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/server"
)

type logLine struct {
	Level, ID, Template, Faults, Reason string
	Status, Pages                       int
}

func TestTheLogHasEachRequestAndNothingOfItsRecord(t *testing.T) {
	var log bytes.Buffer
	s, _ := serve(t, server.Options{Logger: slog.New(slog.NewJSONHandler(&log, nil))})
	const id = "X-Request-Id: a-1"
	assert.Equal(t, "a-1", post(s, "<record>private</record>", id).Header().Get("X-Request-Id"))
	assert.Contains(t, post(s, "<record><sum>private</sum></record>", id).Body.String(), "private")
	post(s, "<record><private></record>", id)
	post(s, `<record><img src="private.klt"/></record>`, "X-Request-Id: private matter")
	ask(s, "POST /card?private=1&private=2", strings.NewReader(card), id)
	ask(s, "POST /private", strings.NewReader(card), id)
	ask(s, "GET /health", nil)
	assert.NotContains(t, log.String(), "private")

	var lines []logLine
	for text := range bytes.Lines(log.Bytes()) {
		var line logLine
		require.NoError(t, json.Unmarshal(text, &line))
		lines = append(lines, line)
	}
	require.Len(t, lines, 6)
	assert.Equal(t, logLine{Level: "INFO", ID: "a-1", Template: "/card", Status: 200, Pages: 1}, lines[0])
	assert.Regexp(t, `^card\.klt:4:\d+$`, lines[1].Faults)
	assert.Regexp(t, `^request:1:\d+$`, lines[2].Faults)
	assert.Equal(t, "the query is refused", lines[4].Reason)
	assert.Equal(t, http.StatusNotFound, lines[5].Status)
}

func TestMetricsCountRequestsAndNeedTheToken(t *testing.T) {
	s, _ := serve(t, server.Options{Token: "sesame"})
	const token = "Authorization: Bearer sesame"
	post(s, card, token)
	post(s, card, token)
	post(s, "<record>", token)
	ask(s, "POST /unknown", strings.NewReader(card), token)
	assert.Equal(t, http.StatusUnauthorized, ask(s, "GET /metrics", nil).Code)
	lines := strings.Split(ask(s, "GET /metrics", nil, token).Body.String(), "\n")
	assert.Subset(t, lines, []string{
		`kitty_requests_total{template="/card",status="200"} 2`,
		`kitty_requests_total{template="/card",status="400"} 1`,
		`kitty_requests_total{template="",status="404"} 1`,
		`kitty_request_duration_seconds_bucket{template="/card",le="+Inf"} 3`,
		`kitty_pages_total{template="/card"} 2`,
		`kitty_reloads_total{result="failed"} 0`,
		`kitty_requests_waiting 0`,
	})
}
