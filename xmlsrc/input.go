package xmlsrc

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/convert"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
	"github.com/kitty-typeset/kitty/xmlsrc/workbook"
)

// Format is a kind of file that can be read as a DOM. It is a flag.Value.
type Format string

// The formats. TSV is CSV that is known to be separated by tabs. A page of HTML is read by package assemble.
const (
	XML       Format = "xml"
	HTML      Format = "html"
	CSV       Format = "csv"
	TSV       Format = "tsv"
	XLSX      Format = "xlsx"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
)

func (f *Format) String() string { return string(*f) }

// Type names the flag's value in help.
func (f *Format) Type() string { return "format" }

// Set takes a format's name, which is also its usual extension.
func (f *Format) Set(name string) error {
	format := Format(strings.ToLower(name))
	switch format {
	case "ndjson":
		format = JSONLines
	case "htm":
		format = HTML
	case "xhtml":
		format = XML
	case "xlsm", "vnd.openxmlformats-officedocument.spreadsheetml.sheet":
		format = XLSX
	case "xls", "xlsb", "ods":
		format = XLSX // Its reader tells what these are, and how to save them.
	}
	if !slices.Contains([]Format{XML, HTML, CSV, TSV, XLSX, JSON, JSONLines}, format) {
		return errors.New("the formats are xml, html, csv, tsv, xlsx, json and jsonl")
	}
	*f = format
	return nil
}

// DefaultMemoryLimit is the most bytes that the nodes of an Input, or of one streamed record, may take.
const DefaultMemoryLimit = 4 << 30

// Input is a file of records in any format.
type Input struct {
	// Name appears in positions.
	Name string
	// Open gives the bytes from the start. It may be called several times.
	Open func() (io.ReadCloser, error)
	// Format, if it is empty, is that of the name's extension, or else XML.
	Format Format
	// Encoding is a label such as windows-1252, for a file without a byte order mark.
	Encoding string
	// Separator is CSV's, if it is not to be found from the first rows, and Skip is the lines above its header.
	Separator string
	Skip      int
	// Sheet is the name of one in a workbook, or its number from 1. Skip applies to its rows too.
	Sheet string
	Options
}

func (in *Input) format() Format {
	format := cmp.Or(in.Format, XML)
	if in.Format == "" {
		_ = format.Set(strings.TrimPrefix(filepath.Ext(in.Name), ".")) // An unknown extension leaves it XML.
	}
	return format
}

// IsHTML reports whether the input is a page, which Read and Survey do not take.
func (in *Input) IsHTML() bool { return in.format() == HTML }

// scan gives emit the input's tokens, and returns the warnings.
func (in *Input) scan(emit func(*scan.Token) error) (warnings diag.List, err error) {
	file, err := in.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	from := convert.From{Name: in.Name, Reader: file, Encoding: in.Encoding}
	switch in.format() {
	case CSV:
		return nil, from.CSV(in.Separator, in.Skip, emit)
	case TSV:
		return nil, from.CSV(cmp.Or(in.Separator, "\t"), in.Skip, emit)
	case XLSX:
		limit := cmp.Or(in.MemoryLimit, DefaultMemoryLimit)
		return from.Workbook(workbook.Options{Sheet: in.Sheet, Skip: in.Skip, Context: in.Context, MemoryLimit: limit}, emit)
	case JSON:
		return nil, from.JSON(emit)
	case JSONLines:
		return nil, from.JSONLines(emit)
	case XML:
		scanner := scan.Stream(in.Name, file, in.Encoding, in.ReadFile)
		scanner.Limit(in.Context, in.MemoryLimit)
		err = scanner.Run(emit)
		return scanner.Warnings(), err
	}
	return nil, fmt.Errorf("%q is not a format", in.Format)
}

func (in *Input) newBuilder(parent *Node) *partBuilder {
	options := in.Options
	options.MemoryLimit = cmp.Or(options.MemoryLimit, DefaultMemoryLimit)
	return newPartBuilder(in.Name, parent, options)
}

// Read reads the whole input. The rows of CSV or JSON Lines that could not be read are left out, and are in lost.
func (in *Input) Read() (doc *Document, lost diag.List, err error) {
	b := in.newBuilder(nil)
	warnings, err := in.scan(func(t *scan.Token) error {
		if t.Kind == scan.Lost {
			const bytesPerFault = 2 << 10
			lost = append(lost, t.Fault)
			b.doc.bytes += bytesPerFault
			return b.admit(0, t.Fault.Pos)
		}
		return b.add(t)
	})
	if err != nil {
		return nil, nil, err
	}
	doc = b.whole()
	doc.warnings = append(warnings, doc.warnings...)
	if in.format() == XML {
		doc.original = in.bytes
	}
	return doc, lost, nil
}

func (in *Input) bytes() ([]byte, error) {
	file, err := in.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// ChildSpelling returns the name that the node's children have for local. That differs only in a row of CSV,
// whose columns are found whatever their letter case.
func (n *Node) ChildSpelling(local string) string {
	if !n.isRow || n.first.SeekElement(local, false) != nil {
		return local
	}
	for cell := range n.Children() {
		if strings.EqualFold(cell.LocalName(), local) {
			return cell.LocalName()
		}
	}
	return local
}

// errEnough ends a scan early.
var errEnough = errors.New("enough has been read")

// UsualRecords returns the XPath of the records that the format has by itself:
// the rows of CSV, a workbook and JSON Lines, the members of a JSON array, or else the outermost element.
func (in *Input) UsualRecords() string {
	outermost := convert.List
	switch in.format() {
	case XML, HTML:
		outermost = ""
	case JSON:
		// A fault shows again when the records are read.
		_, _ = in.scan(func(t *scan.Token) error {
			outermost = t.Name
			return errEnough
		})
	}
	if outermost == convert.List {
		return "/" + convert.List + "/" + convert.Record
	}
	return "/*"
}
