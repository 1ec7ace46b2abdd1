package batch

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/replace"
)

// Report is a file with an [Outcome] on each line, in JSON. A nil Report discards them.
type Report struct {
	file    *os.File
	buffer  *bufio.Writer
	encoder *json.Encoder
}

// CreateReport starts a report, unless it would replace the job's data, layout or output. For no path it returns nil.
func (j *Job) CreateReport(path, output string) (*Report, error) {
	if path == "" {
		return nil, nil
	}
	if filepath.Clean(path) == filepath.Clean(output) {
		return nil, cannotWrite(path, errors.New("it is the output too"))
	}
	old, err := os.Stat(path)
	if err == nil && (replace.IsAmong(old, append(j.inputNames(), j.Layout)) || confine.IsWithheld(old)) {
		return nil, cannotWrite(path, errIsInput)
	}
	_ = os.MkdirAll(filepath.Dir(path), 0o777) // Create reports what is wrong.
	file, err := os.Create(path)
	if err != nil {
		return nil, cannotWrite(path, err)
	}
	r := &Report{file: file, buffer: bufio.NewWriter(namedWriter{file, path})}
	r.encoder = json.NewEncoder(r.buffer)
	r.encoder.SetEscapeHTML(false)
	return r, nil
}

// Add writes a line. That of a failed record reaches the file at once.
func (r *Report) Add(outcome *Outcome) error {
	if r == nil {
		return nil
	}
	if err := r.encoder.Encode(outcome); err != nil {
		return err
	}
	if outcome.Status == Failed {
		return r.buffer.Flush()
	}
	return nil
}

// Close completes the file.
func (r *Report) Close() error {
	if r == nil {
		return nil
	}
	return errors.Join(r.buffer.Flush(), r.file.Close())
}
