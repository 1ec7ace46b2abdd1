package preview

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"embed"
	"encoding/hex"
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
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

//go:generate go run ./pack

// A browser's own viewer does not tell a page where the reader is, so pdf.js draws the PDF.
//
//go:embed pdfjs.zip
var pdfjs []byte

//go:embed page
var page embed.FS

// Viewer serves the last good PDF, and tells browsers of each build. It is safe for concurrent use.
type Viewer struct {
	mu     sync.Mutex
	status status
	pdf    []byte
	// outdated is closed when there is a newer status.
	outdated chan struct{}
}

// status is what a browser is told.
type status struct {
	Name string `json:"name"`
	// Version names the bytes of the last good PDF, and is empty before there is one.
	Version  string   `json:"version"`
	Errors   []string `json:"errors,omitzero"`
	Warnings []string `json:"warnings,omitzero"`
}

// NewViewer returns a viewer that has no pages yet of the document with a name.
func NewViewer(name string) *Viewer {
	return &Viewer{status: status{Name: name}, outdated: make(chan struct{})}
}

// Show passes a build to the browsers. If it has no PDF, the pages stay.
func (v *Viewer) Show(build Build) {
	v.mu.Lock()
	defer v.mu.Unlock()
	if build.PDF != nil {
		digest := sha256.Sum256(build.PDF)
		v.pdf = build.PDF
		v.status.Version = hex.EncodeToString(digest[:])
	}
	v.status.Errors = rendered(build.Errors)
	v.status.Warnings = rendered(build.Warnings)
	close(v.outdated)
	v.outdated = make(chan struct{})
}

func rendered(all typeset.Diagnostics) (texts []string) {
	for _, problem := range batch.ProblemsOf(all) {
		texts = append(texts, problem.Text)
	}
	return texts
}

func (v *Viewer) current() (status, []byte, <-chan struct{}) {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.status, v.pdf, v.outdated
}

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
	header.Set("Content-Security-Policy", "default-src 'self' blob: data:; script-src 'self' 'wasm-unsafe-eval'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cache-Control", "no-store")
	switch name := strings.TrimPrefix(r.URL.Path, "/"); {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "the preview can only be read", http.StatusMethodNotAllowed)
	case name == "events":
		v.sendEvents(w, r)
	case name == "document.pdf":
		_, pdf, _ := v.current()
		send(w, r, name, pdf)
	case name == "":
		send(w, r, "index.html", asset("index.html"))
	default:
		send(w, r, name, asset(name))
	}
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

// sendEvents sends the status now and after each build, as server-sent events.
func (v *Viewer) sendEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		status, _, outdated := v.current()
		data, _ := json.Marshal(status) // it has only strings
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", data)
		if http.NewResponseController(w).Flush() != nil {
			return
		}
		select {
		case <-outdated:
		case <-r.Context().Done():
			return
		}
	}
}
