package typeset

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/access"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// takeRecord gives a job whose record is JSON or a Go value the bytes to read.
func (j *Job) takeRecord() error {
	if j.JSON == nil && j.Value == nil {
		return nil
	}
	if j.XML != nil || j.Node != nil || len(j.Join) > 0 || j.JSON != nil && j.Value != nil {
		return errors.New("a job with JSON or a Value can have no other document")
	}
	if j.Value != nil {
		var text bytes.Buffer
		encoder := json.NewEncoder(&text)
		// A message shows the line of a fault, which is then one field, spelt as the caller knows it.
		encoder.SetIndent("", " ")
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(j.Value); err != nil {
			return fmt.Errorf("the job's Value: %w", err)
		}
		j.JSON = text.Bytes()
	}
	j.XML = j.JSON
	j.Path = cmp.Or(j.Path, "record.json")
	return nil
}

// recordFormat returns that of a file of CSV, Excel or JSON, or "". A file whose name tells nothing is JSON if it starts so.
func (r *rendering) recordFormat(file assemble.File) xmlsrc.Format {
	if r.job.JSON != nil {
		return xmlsrc.JSON
	}
	var format xmlsrc.Format
	extension := filepath.Ext(r.job.Path)
	if extension == "" {
		start := bytes.TrimLeft(file.Data, "\uFEFF \t\r\n")
		if bytes.HasPrefix(start, []byte("{")) || bytes.HasPrefix(start, []byte("[")) {
			return xmlsrc.JSON
		}
		return ""
	}
	if format.Set(extension[1:]) != nil || format == xmlsrc.XML || format == xmlsrc.HTML {
		return ""
	}
	return format
}

// readRecord returns the only record of a file of CSV, Excel or JSON, as a batch would see it.
func (r *rendering) readRecord(ctx context.Context, file assemble.File, format xmlsrc.Format) (*xmlsrc.Node, error) {
	input := access.InMemory(file.Path, file.Data)
	input.Format = format
	input.Encoding = r.job.Encoding
	input.Sheet = r.job.Sheet
	input.Context = ctx
	input.MemoryLimit = r.limits.Memory
	doc, lost, err := input.Read()
	if err != nil {
		return nil, err
	}
	if len(lost) > 0 {
		return nil, lost
	}
	r.found = append(r.found, doc.Warnings()...)
	if input.UsualRecords() == "/*" {
		return doc.Root(), nil
	}
	var records []*xmlsrc.Node
	for n := range doc.Element().Children() {
		if n.Kind() == xmlsrc.ElementNode {
			records = append(records, n)
		}
	}
	if len(records) != 1 {
		return nil, diag.Errorf(diag.Pos{}, "%s has %d records, and one document is made of one", file.Path, len(records)).
			WithHint("kitty batch makes a PDF of each, or with --merge one of all")
	}
	return records[0], nil
}
