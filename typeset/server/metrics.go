package server

import (
	"fmt"
	"net/http"
	"strings"

	"github.com/VictoriaMetrics/metrics"
)

// meters are what /metrics shows. Their labels come from the layouts' names and the statuses, so no client can
// make more of them.
type meters struct{ set *metrics.Set }

func newMeters(s *Server) meters {
	m := meters{metrics.NewSet()}
	gauge := func(name string, read func() int) {
		m.set.NewGauge(name, func() float64 { return float64(read()) })
	}
	gauge("kitty_workers", func() int { return cap(s.working) })
	gauge("kitty_requests_working", func() int { return len(s.working) + len(s.express) })
	gauge("kitty_requests_waiting", func() int { return max(0, len(s.admitted)-len(s.working)-len(s.express)) })
	gauge("kitty_layouts", func() int { return len(s.catalogue.templates()) })
	gauge("kitty_layouts_broken", func() int { return int(s.catalogue.broken.Load()) })
	// An alert on the rise of a counter needs to have seen it at zero.
	m.set.NewCounter(reloadsDone)
	m.set.NewCounter(reloadsFailed)
	return m
}

const (
	reloadsDone   = `kitty_reloads_total{result="done"}`
	reloadsFailed = `kitty_reloads_total{result="failed"}`
)

func (m meters) countReload(fault error) {
	name := reloadsDone
	if fault != nil {
		name = reloadsFailed
	}
	m.set.GetOrCreateCounter(name).Inc()
}

func (m meters) count(e *exchange) {
	label := templateLabel(e.template)
	m.set.GetOrCreateCounter(fmt.Sprintf(`kitty_requests_total{%s,status="%d"}`, label, e.status)).Inc()
	if e.template == "" {
		return
	}
	m.set.GetOrCreatePrometheusHistogram("kitty_request_duration_seconds{" + label + "}").UpdateDuration(e.began)
	m.set.GetOrCreateCounter("kitty_pages_total{" + label + "}").Add(e.pages)
	m.set.GetOrCreateCounter("kitty_pdf_bytes_total{" + label + "}").Add(e.bytesOfPDF)
	m.set.GetOrCreateCounter("kitty_warnings_total{" + label + "}").Add(e.warnings)
}

// templateLabel replaces the characters of a file's name that would end a label.
func templateLabel(name string) string {
	plain := strings.Map(func(c rune) rune {
		if c == '"' || c == '\\' || c < ' ' {
			return '_'
		}
		return c
	}, name)
	return `template="` + plain + `"`
}

func (m meters) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "text/plain; version=0.0.4; charset=utf-8")
	m.set.WritePrometheus(w)
	metrics.WriteProcessMetrics(w)
}
