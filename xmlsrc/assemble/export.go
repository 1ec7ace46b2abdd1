package assemble

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Export is a document of many records, with all that it includes.
type Export struct {
	Document *xmlsrc.Document
	// Warnings has the document's own, and those of the files that it includes.
	Warnings diag.List
	// Failures are in the order of the document.
	Failures []Failure
}

// Failure is an inclusion that could not be made. Its element stays in the document, empty.
type Failure struct {
	Element *xmlsrc.Node
	Err     error
}

// ReadExport reads an input whole, and expands it. The rows that could not be read are left out, and are in lost.
func ReadExport(input xmlsrc.Input) (export *Export, lost diag.List, err error) {
	var doc *xmlsrc.Document
	if input.IsHTML() {
		doc, err = readPage(input)
	} else {
		doc, lost, err = input.Read()
	}
	if err != nil {
		return nil, nil, err
	}
	export, err = ExpandExport(doc, input.Options)
	return export, lost, err
}

// readPage gives the same DOM as [Read] does for a file of HTML.
func readPage(input xmlsrc.Input) (*xmlsrc.Document, error) {
	file, err := input.Open()
	if err != nil {
		return nil, err
	}
	defer file.Close()
	limit := min(cmp.Or(input.MemoryLimit, xmlsrc.DefaultMemoryLimit), xmlsrc.MaxSize)
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(data)) > limit {
		return nil, fmt.Errorf("%s: %w", input.Name, budget.Exceeded(limit))
	}
	a := &assembly{Options: Options{
		ReadFile: input.ReadFile, Encoding: input.Encoding, MemoryLimit: input.MemoryLimit, Context: input.Context,
	}}
	return a.parseHTML(File{Path: input.Name, Data: data})
}

// ExpandExport applies the inclusions and bases of a document that has been read already. Unlike [Read] it goes on
// after an inclusion that fails, which need spoil only the record that holds it. If ReadFile is nil, no file is read.
func ExpandExport(doc *xmlsrc.Document, options xmlsrc.Options) (*Export, error) {
	readFile := options.ReadFile
	if readFile == nil {
		readFile = func(string) ([]byte, error) { return nil, errors.New("this data may read no other file") }
	}
	a := &assembly{
		Options:  Options{ReadFile: readFile, MemoryLimit: options.MemoryLimit, Context: options.Context},
		loaded:   map[string]*xmlsrc.Document{},
		counted:  map[string]bool{},
		reading:  []string{filepath.Clean(doc.Name())},
		failures: map[diag.Pos]error{},
	}
	expanded, err := a.expand(doc)
	if err != nil {
		return nil, err
	}
	export := &Export{Document: expanded, Warnings: a.warnings}
	if len(a.failures) == 0 {
		return export, nil
	}
	inclusions, _ := expanded.ElementsNamed("include")
	for _, element := range inclusions {
		if err := a.failures[element.Pos()]; err != nil {
			export.Failures = append(export.Failures, Failure{element, err})
		}
	}
	return export, nil
}

// failInclusion ends the copy, or in an export leaves the element to mark the place of the failure.
func (c *copier) failInclusion(n *xmlsrc.Node, err error) {
	if c.failures == nil {
		c.out.Fail(err)
		return
	}
	// The mark is met again when its file is copied into another, and the first fault is the true one.
	if c.failures[n.Pos()] == nil {
		c.failures[n.Pos()] = err
	}
	c.out.OpenCopy(n, nil)
	c.out.Close()
}
