package server

import (
	"bytes"
	"context"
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
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// refusal is an answer other than a PDF.
type refusal struct {
	status   int
	problems []batch.Problem
}

func refuse(status int, format string, args ...any) *refusal {
	return &refusal{status, batch.Problems(fmt.Errorf(format, args...))}
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Cache-Control", "no-store")
	if r.URL.Path == "/health" && (r.Method == http.MethodGet || r.Method == http.MethodHead) {
		fmt.Fprintln(w, "ok")
		return
	}
	refused := s.authorize(r)
	if refused == nil {
		refused = s.answer(w, r)
	}
	if refused != nil {
		refused.send(w, r)
	}
}

func (s *Server) authorize(r *http.Request) *refusal {
	if s.options.Token == "" {
		// A web page can make a name of its own lead to loopback, but not hide that name.
		if host := (&url.URL{Host: r.Host}).Hostname(); !strings.EqualFold(host, "localhost") && !net.ParseIP(host).IsLoopback() {
			return refuse(http.StatusForbidden, "without a token, the server answers only as localhost")
		}
		return nil
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given, wanted := sha256.Sum256([]byte(strings.TrimSpace(token))), sha256.Sum256([]byte(s.options.Token))
	if !strings.EqualFold(scheme, "Bearer") || subtle.ConstantTimeCompare(given[:], wanted[:]) == 0 {
		return refuse(http.StatusUnauthorized, "send the server's token as Authorization: Bearer TOKEN")
	}
	return nil
}

func (s *Server) answer(w http.ResponseWriter, r *http.Request) *refusal {
	t := s.templates[strings.TrimPrefix(r.URL.Path, "/")]
	if t == nil {
		return refuse(http.StatusNotFound, "there is no such template; post a record to /%s", strings.Join(s.Names(), " or /"))
	}
	if r.Method != http.MethodPost {
		return refuse(http.StatusMethodNotAllowed, "post a record to get its PDF")
	}
	select {
	case s.admitted <- struct{}{}:
		defer func() { <-s.admitted }()
	default:
		return refuse(http.StatusServiceUnavailable, "too many requests are waiting")
	}
	input, refused := s.read(w, r, t)
	if refused != nil {
		return refused
	}
	setter, refused := t.withParams(r.URL.RawQuery)
	if refused != nil {
		return refused
	}
	result, refused := s.set(r.Context(), setter, input)
	if refused != nil {
		refused.problems = t.withoutFolder(refused.problems)
		return refused
	}
	for _, warning := range t.withoutFolder(result.Warnings) {
		line, _, _ := strings.Cut(warning.Text, "\n")
		w.Header().Add("Kitty-Warning", fmt.Sprintf("%+.160q", line))
	}
	w.Header().Set("Kitty-Pages", strconv.Itoa(result.Pages))
	w.Header().Set("Content-Type", "application/pdf")
	w.Header().Set("Content-Length", strconv.Itoa(len(result.PDF)))
	_, _ = w.Write(result.PDF) // The client has gone.
	return nil
}

func (s *Server) read(w http.ResponseWriter, r *http.Request, t *template) (xmlsrc.Input, *refusal) {
	mediaType, details, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	input := xmlsrc.Input{Encoding: details["charset"], Options: xmlsrc.Options{ReadFile: t.readFile, MemoryLimit: t.Options.Limits.Memory}}
	// The types that a web page may post without asking are none of these.
	if input.Format.Set(mediaType[strings.LastIndexAny(mediaType, "/+")+1:]) != nil {
		return input, refuse(http.StatusUnsupportedMediaType, "send Content-Type: application/xml, application/json or text/csv")
	}
	var body []byte
	err := error(&http.MaxBytesError{})
	if r.ContentLength <= s.options.BodyLimit {
		body, err = io.ReadAll(http.MaxBytesReader(w, r.Body, s.options.BodyLimit))
	}
	switch _, isTooLarge := errors.AsType[*http.MaxBytesError](err); {
	case isTooLarge:
		return input, refuse(http.StatusRequestEntityTooLarge, "the record is larger than the limit of %d bytes", s.options.BodyLimit)
	case errors.Is(err, os.ErrDeadlineExceeded):
		return input, refuse(http.StatusRequestTimeout, "the record did not arrive within %s", s.options.Timeout)
	case err != nil:
		return input, refuse(http.StatusBadRequest, "the record was cut short")
	}
	input.Name = filepath.Join(t.start, "request")
	input.Open = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	return input, nil
}

// withParams adds a query's parameters to the server's own, which it cannot change.
func (t *template) withParams(query string) (*batch.Setter, *refusal) {
	values, err := url.ParseQuery(query)
	if err != nil {
		return nil, refuse(http.StatusBadRequest, "the query is malformed: %w", err)
	}
	setup := *t.Setup
	setup.Params = map[string]string{}
	for key, given := range values {
		if _, isFixed := t.Params[key]; isFixed || len(given) > 1 {
			return nil, refuse(http.StatusBadRequest, "the parameter %q is already set", key)
		}
		setup.Params[key] = given[0]
		setup.InputParams = append(setup.InputParams, key)
	}
	maps.Copy(setup.Params, t.Params)
	return &batch.Setter{Setup: &setup, Template: t.Template}, nil
}

func (s *Server) set(ctx context.Context, setter *batch.Setter, input xmlsrc.Input) (result batch.Result, _ *refusal) {
	ctx, cancel := context.WithTimeout(ctx, s.options.Timeout)
	defer cancel()
	select {
	case s.working <- struct{}{}:
		defer func() { <-s.working }()
	case <-ctx.Done():
		return result, refuse(http.StatusServiceUnavailable, "the server was busy for %s", s.options.Timeout)
	}
	record, err := batch.OnlyRecord(ctx, input)
	if err != nil {
		return result, &refusal{http.StatusBadRequest, setter.ProblemsInReading(ctx, nil, err)}
	}
	result = setter.Set(ctx, record, new(bytes.Buffer))
	result.Warnings = append(setter.ProblemsInReading(ctx, record, record.Document().Warnings()), result.Warnings...)
	switch {
	case len(result.Errors) == 0:
		return result, nil
	case ctx.Err() != nil:
		return result, refuse(http.StatusUnprocessableEntity, "the record was not set within the limit of %s", s.options.Timeout)
	}
	return result, &refusal{http.StatusUnprocessableEntity, result.Errors}
}

func (f *refusal) send(w http.ResponseWriter, r *http.Request) {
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
