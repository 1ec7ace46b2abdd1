package server

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

// exchange is what is logged and counted of one request. It holds nothing that the record or the query says.
type exchange struct {
	id, client string
	began      time.Time
	// template is the path of the one that was asked for, or "" if there is no such.
	template                  string
	status, pages, warnings   int
	bytesReceived, bytesOfPDF int
	// faults are the places of those in the record and in the layout. Their messages quote the record.
	faults []string
	// reason is that of a refusal in the server's own words.
	reason string
}

func newExchange(r *http.Request) *exchange {
	id := r.Header.Get("X-Request-Id")
	if !isPlainID(id) {
		id = rand.Text()
	}
	return &exchange{id: id, client: r.RemoteAddr, began: time.Now(), status: http.StatusOK}
}

// isPlainID admits what proxies make, such as a UUID.
func isPlainID(id string) bool {
	const longest = 64
	isOther := func(c rune) bool {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		isDigit := '0' <= c && c <= '9'
		return !isLetter && !isDigit && c != '-' && c != '_'
	}
	return id != "" && len(id) <= longest && !strings.ContainsFunc(id, isOther)
}

// placesOf says where some problems lie. It names only the layout's scripts, since a record may choose other files.
func (t *template) placesOf(problems []batch.Problem) (places []string) {
	for _, p := range problems {
		file := "elsewhere"
		if p.File == t.requestName() || p.File == t.Layout && t.Layout != "" || isScript(p.File) && t.files.has(p.File) {
			file = filepath.Base(p.File)
		}
		places = append(places, fmt.Sprintf("%s:%d:%d", file, p.Line, p.Column))
	}
	return places
}

func (e *exchange) log(ctx context.Context, logger *slog.Logger) {
	level := slog.LevelInfo
	switch {
	case e.status >= http.StatusInternalServerError:
		level = slog.LevelError
	case e.status >= http.StatusBadRequest:
		level = slog.LevelWarn
	}
	attributes := []slog.Attr{
		slog.String("id", e.id),
		slog.String("client", e.client),
		slog.String("template", e.template),
		slog.Int("status", e.status),
		slog.Float64("seconds", time.Since(e.began).Round(time.Microsecond).Seconds()),
		slog.Int("received", e.bytesReceived),
	}
	if e.status == http.StatusOK {
		attributes = append(attributes,
			slog.Int("sent", e.bytesOfPDF), slog.Int("pages", e.pages), slog.Int("warnings", e.warnings))
	}
	if e.reason != "" {
		attributes = append(attributes, slog.String("reason", e.reason))
	}
	if len(e.faults) > 0 {
		attributes = append(attributes, slog.String("faults", strings.Join(e.faults, " ")))
	}
	logger.LogAttrs(ctx, level, "request", attributes...)
}
