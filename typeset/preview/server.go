package preview

import (
	"archive/zip"
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"
)

//go:generate go run ./pack

// A browser's own viewer does not tell a page where the reader is, so pdf.js draws the PDF.
//
//go:embed pdfjs.zip
var pdfjs []byte

//go:embed page
var page embed.FS

// Listen opens a port that only this machine can reach. Port 0 is any that is free.
func Listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
}

// Serve answers browsers until the context ends.
func (v *Viewer) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{Handler: v, ReadHeaderTimeout: time.Minute}
	stop := context.AfterFunc(ctx, func() { _ = server.Close() })
	defer stop()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (v *Viewer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site's name can be made to lead here, and its scripts could then read the document.
	host := (&url.URL{Host: r.Host}).Hostname()
	if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
		http.Error(w, "the preview answers only as localhost or 127.0.0.1", http.StatusForbidden)
		return
	}
	header := w.Header()
	header.Set("Content-Security-Policy",
		"default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	v.routes.ServeHTTP(w, r)
}

// newRoutes has as a POST whatever acts, which the pages of other sites are refused.
func (v *Viewer) newRoutes() http.Handler {
	routes := http.NewServeMux()
	routes.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		send(w, r, "index.html", asset("index.html"))
	})
	routes.HandleFunc("GET /{name}", func(w http.ResponseWriter, r *http.Request) {
		send(w, r, r.PathValue("name"), asset(r.PathValue("name")))
	})
	routes.HandleFunc("GET /document.pdf", v.sendPDF)
	routes.HandleFunc("GET /events", v.sendEvents)
	routes.Handle("GET /source", question(v.sourceOfPoint))
	routes.Handle("GET /page", question(v.pageOfLine))
	routes.Handle("POST /show", question(v.showLine))
	routes.HandleFunc("POST /edit", v.edit)
	return http.NewCrossOriginProtection().Handler(routes)
}

// asset returns a file of the page or of pdf.js, or nil.
func asset(name string) []byte {
	data, err := page.ReadFile("page/" + name)
	if err != nil {
		if archive, err := zip.NewReader(bytes.NewReader(pdfjs), int64(len(pdfjs))); err == nil {
			data, _ = fs.ReadFile(archive, name)
		}
	}
	return data
}

func send(w http.ResponseWriter, r *http.Request, name string, data []byte) {
	if data == nil {
		http.NotFound(w, r)
		return
	}
	if path.Ext(name) == ".mjs" {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8") // Windows' registry may say otherwise
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// sendPDF names the version, which may be newer than the one that the browser was told of.
func (v *Viewer) sendPDF(w http.ResponseWriter, r *http.Request) {
	now := v.current()
	w.Header().Set("Kitty-Version", now.status.Version)
	send(w, r, "document.pdf", now.pdf)
}

// sendEvents sends the status now and whenever it changes, as server-sent events. The beats between them let a browser
// tell a kitty that has nothing to say from one that has been suspended.
func (v *Viewer) sendEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	beats := time.NewTicker(time.Second)
	defer beats.Stop()
	var now state
	sendStatus := func() {
		now = v.current()
		data, _ := json.Marshal(now.status) // it has only strings and finite numbers
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
	}
	sendStatus()
	for http.NewResponseController(w).Flush() == nil {
		select {
		case <-now.outdated:
			sendStatus()
		case <-beats.C:
			fmt.Fprint(w, "event: beat\ndata:\n\n")
		case <-r.Context().Done():
			return
		}
	}
}
