package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"mime"
	"net"
	"net/http"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// refusal is an answer other than a PDF.
type refusal struct {
	status   int
	problems []batch.Problem
	// reason is what may be logged. It is empty if the problems are those of a record.
	reason string
}

// refuse is for the server's own words, which are logged.
func refuse(status int, format string, args ...any) *refusal {
	err := fmt.Errorf(format, args...)
	return &refusal{status: status, problems: batch.Problems(err), reason: err.Error()}
}

// refuseQuery keeps an error that quotes the query out of the log.
func refuseQuery(err error) *refusal {
	return &refusal{status: http.StatusBadRequest, problems: batch.Problems(err), reason: "the query is refused"}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	isReading := r.Method == http.MethodGet || r.Method == http.MethodHead
	if isReading && r.URL.Path == "/health" {
		fmt.Fprintln(w, "ok")
		return
	}
	refused := s.authorize(r)
	if refused == nil && isReading && r.URL.Path == "/metrics" {
		s.metrics.send(w)
		return
	}
	done := newExchange(r)
	w.Header().Set("X-Request-Id", done.id)
	if refused == nil {
		refused = s.answer(w, r, done)
	}
	if refused != nil {
		done.status = refused.status
		done.reason = refused.reason
		refused.send(w, r)
	}
	s.metrics.count(done)
	done.log(r.Context(), s.options.Logger)
}

func (s *Server) authorize(r *http.Request) *refusal {
	if s.options.Token == "" {
		// A web page can make a name of its own lead to loopback, but not hide that name.
		host := (&url.URL{Host: r.Host}).Hostname()
		if !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			return refuse(http.StatusForbidden, "without a token, the server answers only as localhost")
		}
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	// Digests are compared, so that the time taken does not tell the length of the token either.
	given := sha256.Sum256([]byte(strings.TrimSpace(token)))
	wanted := sha256.Sum256([]byte(s.options.Token))
	if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(given[:], wanted[:]) == 0 {
		return refuse(http.StatusUnauthorized, "send the server's token as Authorization: Bearer TOKEN")
	}
	return nil
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request, done *exchange) *refusal {
	name := strings.TrimPrefix(r.URL.Path, "/")
	t := s.catalogue.templates()[name]
	if t == nil {
		names := strings.Join(s.Names(), " or /")
		return refuse(http.StatusNotFound, "there is no such template; post a record to /%s", names)
	}
	done.template = "/" + name
	if r.Method != http.MethodPost {
		return refuse(http.StatusMethodNotAllowed, "post a record to get its PDF")
	}
	setup, refused := t.withParams(r.URL.RawQuery)
	if refused != nil {
		return refused
	}
	// Only a request that has arrived whole takes a place in the queue.
	connection := http.NewResponseController(w)
	upload := s.transfers.begin(func() { _ = connection.SetReadDeadline(time.Now()) })
	defer upload.end()
	posted, refused := s.read(w, r, upload)
	if refused != nil {
		return refused
	}
	done.bytesReceived = posted.size
	posted.setup = setup
	posted.input.Name = t.requestName()
	posted.input.ReadFile = t.readFile
	result, refused := s.set(r.Context(), t, posted)
	if refused != nil {
		if refused.reason == "" {
			done.faults = t.placesOf(refused.problems)
		}
		refused.problems = t.withoutFolder(refused.problems)
		return refused
	}
	done.pages = result.Pages
	done.warnings = len(result.Warnings)
	done.bytesOfPDF = len(result.PDF)
	upload.end()
	download := s.transfers.begin(func() { _ = connection.SetWriteDeadline(time.Now()) })
	defer download.end()
	for _, warning := range t.withoutFolder(result.Warnings) {
		line, _, _ := strings.Cut(warning.Text, "\n")
		w.Header().Add("Kitty-Warning", fmt.Sprintf("%+.160q", line))
	}
	w.Header().Set("Kitty-Pages", strconv.Itoa(result.Pages))
	w.Header().Set("Content-Type", "application/pdf")
	w.Header().Set("Content-Length", strconv.Itoa(len(result.PDF)))
	download.send(w, result.PDF)
	return nil
}

func (s *Server) read(w http.ResponseWriter, r *http.Request, upload *transfer) (*record, *refusal) {
	mediaType, details, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	input := xmlsrc.Input{Encoding: details["charset"]}
	// The format is the end of the type, as in application/xml or application/ubl+xml.
	// The types that a web page may post without asking name none.
	format := mediaType[strings.LastIndexAny(mediaType, "/+")+1:]
	if err := input.Format.Set(format); err != nil {
		return nil, refuse(http.StatusUnsupportedMediaType,
			"send Content-Type: application/xml, application/json, text/csv or text/html")
	}
	var chunks [][]byte
	var err error
	if r.ContentLength > s.options.BodyLimit {
		err = &http.MaxBytesError{} // There is no need to read it to find that out.
	} else {
		chunks, err = upload.receive(http.MaxBytesReader(w, r.Body, s.options.BodyLimit), r.ContentLength)
	}
	_, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	switch {
	case isTooLarge:
		return nil, refuse(http.StatusRequestEntityTooLarge,
			"the record is larger than the limit of %d bytes", s.options.BodyLimit)
	case errors.Is(err, errNoRoom):
		return nil, refuse(http.StatusServiceUnavailable, "%w", err)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return nil, refuse(http.StatusRequestTimeout, "the record did not arrive within %s", s.options.Timeout)
	case err != nil:
		return nil, refuse(http.StatusBadRequest, "the record was cut short")
	}
	input.Open = func() (io.ReadCloser, error) {
		body := net.Buffers(slices.Clone(chunks)) // Reading uses up the list.
		return io.NopCloser(&body), nil
	}
	posted := &record{input: input, isSmall: len(chunks) == 1}
	for _, chunk := range chunks {
		posted.size += len(chunk)
	}
	return posted, nil
}

// withParams adds a query's parameters to the server's own, which it cannot change.
func (t *template) withParams(query string) (*batch.Setup, *refusal) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return nil, refuseQuery(fmt.Errorf("the query is malformed: %w", err))
	}
	setup := *t.Setup
	setup.Params = map[string]string{}
	for key, given := range values {
		if _, isFixed := t.Params[key]; isFixed || len(given) > 1 {
			return nil, refuseQuery(fmt.Errorf("the parameter %q is already set", key))
		}
		setup.Params[key] = given[0]
		setup.InputParams = append(setup.InputParams, key)
	}
	maps.Copy(setup.Params, t.Params)
	return &setup, nil
}

func (f *refusal) send(w http.ResponseWriter, r *http.Request) {
	// net/http reads what is left of a body, so that the client is ready to hear the answer. One that stalls must not
	// be waited for. The error is for a writer that has no connection.
	_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(grace))
	switch f.status {
	case http.StatusUnauthorized:
		w.Header().Set("WWW-Authenticate", "Bearer")
	case http.StatusMethodNotAllowed:
		w.Header().Set("Allow", http.MethodPost)
	case http.StatusServiceUnavailable:
		w.Header().Set("Retry-After", "1")
	}
	if strings.Contains(r.Header.Get("Accept"), "json") {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(f.status)
		_ = json.NewEncoder(w).Encode(map[string][]batch.Problem{"errors": f.problems})
		return
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	w.WriteHeader(f.status)
	for _, problem := range f.problems {
		fmt.Fprint(w, problem.Text)
	}
}
