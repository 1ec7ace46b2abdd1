package workbook

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// All that is read of a workbook may unpack to freeSize, and beyond that to mostExpansion times the size of the file.
// Real sheets unpack to between 5 and 30 times their size, and a zip bomb to 1,000 times.
const (
	freeSize      = 16 << 20
	mostExpansion = 200
)

// bytesPerEntry is about what is kept of a member, a sheet, a style or a merged range, besides its text.
const bytesPerEntry = 200

// archive is the ZIP file that a workbook is.
type archive struct {
	name   string
	ctx    context.Context
	memory *budget.Memory
	// parts are by their names in lower case.
	parts map[string]*zip.File
	// allowance is how many more bytes may be unpacked, and counted has the parts that were taken from it.
	allowance uint64
	counted   map[*zip.File]bool
}

const saveAsWorkbook = "save it as an Excel workbook (.xlsx)"

// open holds the packed file in memory, since a ZIP file is read from its end.
func (a *archive) open(from io.Reader) error {
	data, err := io.ReadAll(io.TeeReader(from, a.memory.Buffer(io.Discard)))
	if err != nil {
		return err
	}
	if err := checkSignature(data); err != nil {
		return err
	}
	if err := a.memory.Spend(int64(bytes.Count(data, []byte("PK\x01\x02"))) * bytesPerEntry); err != nil {
		return err
	}
	reader, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return fmt.Errorf("the workbook is damaged or cut short: %w", err)
	}
	a.allowance = freeSize + mostExpansion*uint64(len(data))
	a.counted = map[*zip.File]bool{}
	a.parts = map[string]*zip.File{}
	for _, part := range reader.File {
		a.parts[partKey(part.Name)] = part
	}
	switch {
	case a.parts["xl/workbook.bin"] != nil:
		return errors.New("it is a binary workbook (.xlsb); " + saveAsWorkbook)
	case a.parts["content.xml"] != nil && a.parts["mimetype"] != nil:
		return errors.New("it is an OpenDocument file, such as .ods; " + saveAsWorkbook)
	}
	return nil
}

func partKey(name string) string {
	return strings.ToLower(strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "/"))
}

// checkSignature names the kinds of file that are taken for workbooks.
func checkSignature(data []byte) error {
	const compoundFile = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	// This is the name of a stream in such a file, in UTF-16.
	encryptedPackage := strings.Join(strings.Split("EncryptedPackage", ""), "\x00")
	switch {
	case bytes.HasPrefix(data, []byte("PK")):
		return nil
	case len(data) == 0:
		return errors.New("the file is empty")
	case !bytes.HasPrefix(data, []byte(compoundFile)):
		return errors.New("it is not an Excel workbook, and may be CSV or HTML under another name; " + saveAsWorkbook)
	case bytes.Contains(data, []byte(encryptedPackage)):
		return errors.New("the workbook is encrypted; save a copy without its password")
	}
	return errors.New("it is in the format of Excel 97-2003 (.xls); " + saveAsWorkbook)
}

// fault names the file in an error that has no position.
func (a *archive) fault(err error) error { return diag.Errorf(diag.Pos{}, "%s: %w", a.name, err) }

// rowStart returns a position whose line is the number of a row, and has a text to quote in messages.
func (a *archive) rowStart(number int, text string) diag.Pos {
	return diag.NewExcerpt(a.name, text, number, 1).At(0)
}

// element is a tag in a part. Names have no prefix, since the two editions of the standard differ only in namespaces.
type element struct {
	name, parent string
	attributes   []scan.Attribute
	// isReading is set within the readings that Japanese Excel keeps beside a text, and does not show.
	isReading bool
}

// attribute returns a text that holds on to much of the part, unless it is cloned.
func (e element) attribute(name string) string {
	for _, a := range e.attributes {
		if a.Name == name {
			return a.Value
		}
	}
	return ""
}

func (e element) isSet(name string) bool {
	value := e.attribute(name)
	return value == "1" || value == "true"
}

func localName(name string) string { return name[strings.IndexByte(name, ':')+1:] }

// visitor has what to call for the contents of a part. Any may be nil.
type visitor struct {
	start, end func(element) error
	text       func(within element, text string) error
}

// errEnough ends a walk early.
var errEnough = errors.New("enough has been read")

// walk reads a part as a stream.
func (a *archive) walk(name string, v visitor) error {
	part := a.parts[partKey(name)]
	switch {
	case part == nil:
		return fmt.Errorf("it is not a whole Excel workbook: it lacks %.80s", name)
	case a.counted[part]:
	case part.UncompressedSize64 > a.allowance:
		// Package zip refuses a part that outgrows the size which it declares.
		const format = "it is taken for a zip bomb: %.80s unpacks to %d MB, which is over %d times the size of the file"
		return fmt.Errorf(format, name, part.UncompressedSize64>>20, mostExpansion)
	default:
		a.allowance -= part.UncompressedSize64
		a.counted[part] = true
	}
	file, err := part.Open()
	if err != nil {
		return fmt.Errorf("the workbook is damaged: %.80s: %w", name, err)
	}
	defer file.Close()
	const largestToken = 16 << 20
	scanner := scan.Stream(name, file, "", nil)
	scanner.Limit(a.ctx, largestToken)
	w := walker{visitor: v, ctx: a.ctx, open: []element{{}}}
	err = scanner.Run(w.take)
	switch {
	case errors.Is(w.err, errEnough):
		return nil
	case w.err != nil:
		return w.err
	case a.ctx.Err() != nil:
		return context.Cause(a.ctx)
	case err != nil:
		return fmt.Errorf("the workbook is damaged: %s", err.Error()) // A position in the part would mean nothing.
	}
	return nil
}

type walker struct {
	visitor
	ctx    context.Context
	open   []element
	tokens int
	err    error
}

func (w *walker) take(t *scan.Token) error {
	const tokensPerLook = 1024
	w.tokens++
	if w.tokens%tokensPerLook == 0 && w.ctx.Err() != nil {
		return context.Cause(w.ctx)
	}
	innermost := w.open[len(w.open)-1]
	switch t.Kind {
	case scan.StartTag:
		e := element{name: localName(t.Name), parent: innermost.name}
		e.isReading = innermost.isReading || e.name == "rPh"
		w.open = append(w.open, e)
		e.attributes = t.Attributes
		if w.start != nil {
			w.err = w.start(e)
		}
	case scan.EndTag:
		w.open = w.open[:len(w.open)-1]
		if w.end != nil {
			w.err = w.end(innermost)
		}
	case scan.Text:
		if w.text != nil {
			w.err = w.text(innermost, t.Text)
		}
	}
	return w.err
}
