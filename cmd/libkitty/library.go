// Command libkitty is kitty as a C library, when it is built with -buildmode=c-shared. kitty.h is its interface.
// This file has all that needs no C compiler.
package main

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
)

func main() {}

// library has the open templates. A handle is never used again, so a stale one is an error and not another's template.
type library struct {
	templates  sync.Map
	lastHandle atomic.Uintptr
}

// openOptions and renderOptions have the names and the units of the command's flags.
type openOptions struct {
	Root          string        `json:"root"`
	FontPath      []string      `json:"font-path"`
	CSS           []string      `json:"css"`
	NoSystemFonts bool          `json:"no-system-fonts"`
	Engine        script.Engine `json:"engine"`
	Seconds       float64       `json:"time-limit"`
	MemoryMB      uint32        `json:"memory-limit"`
	Pages         uint32        `json:"page-limit"`
	Standards     string        `json:"pdf"`
	Untagged      bool          `json:"no-tags"`
	Profile       string        `json:"output-profile"`
	Password      string        `json:"password"`
	PasswordFrom  string        `json:"password-from"`
	// KeyFile is a pointer so that an empty name is an error, and does not lead to files that are not signed.
	KeyFile         *string `json:"sign"`
	KeyPasswordFile string  `json:"sign-password-file"`
	// Date is in the form of RFC 3339, and does what SOURCE_DATE_EPOCH does for the command.
	Date time.Time `json:"date"`
}

func (o *openOptions) typeset() (options typeset.Options, err error) {
	const mostSeconds = 1e9
	if o.Seconds < 0 || o.Seconds > mostSeconds {
		return options, fmt.Errorf("time-limit must be from 0 to %.0f seconds", mostSeconds)
	}
	options = typeset.Options{
		Root: o.Root, CSS: o.CSS, FontDirs: o.FontPath, NoSystemFonts: o.NoSystemFonts, Engine: o.Engine,
		Limits: typeset.Limits{
			Time:   time.Duration(o.Seconds * float64(time.Second)),
			Memory: int64(o.MemoryMB) << 20,
			Pages:  int(o.Pages),
		},
		PDF: typeset.PDF{Untagged: o.Untagged, Password: o.Password, PasswordFrom: o.PasswordFrom},
	}
	options.PDF.Date = o.Date
	if o.Standards != "" {
		err = options.PDF.Standards.Set(o.Standards)
	}
	if err == nil && o.Profile != "" {
		options.PDF.Profile, err = os.ReadFile(o.Profile)
	}
	if err == nil {
		options.Signer, err = o.signer()
	}
	return options, err
}

// signer returns nil if the options name no key.
func (o *openOptions) signer() (*typeset.Signer, error) {
	switch {
	case o.KeyFile == nil && o.KeyPasswordFile == "":
		return nil, nil
	case o.KeyFile == nil || *o.KeyFile == "":
		return nil, errors.New("sign needs the name of a file")
	}
	return typeset.LoadSigner(*o.KeyFile, o.KeyPasswordFile)
}

type renderOptions struct {
	Name     string            `json:"name"`
	Encoding string            `json:"encoding"`
	Sheet    string            `json:"sheet"`
	Set      map[string]string `json:"set"`
	Strict   bool              `json:"strict"`
	Draft    bool              `json:"draft"`
}

// readOptions reads one JSON object, and refuses a field that T lacks. Blank text gives the defaults.
func readOptions[T any](text string) (options T, err error) {
	if strings.TrimSpace(text) == "" {
		return options, nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	err = decoder.Decode(&options)
	if err == nil && strings.TrimSpace(text[decoder.InputOffset():]) != "" {
		err = errors.New("there is more after the object")
	}
	if err != nil {
		return options, fmt.Errorf("options: %w", err)
	}
	return options, nil
}

func (l *library) open(layout, optionsText string) (handle uintptr, err error) {
	o, err := readOptions[openOptions](optionsText)
	if err != nil {
		return 0, err
	}
	options, err := o.typeset()
	if err != nil {
		return 0, fmt.Errorf("options: %w", err)
	}
	var template *typeset.Template
	if layout == "" {
		template, err = typeset.ByDocument(options)
	} else {
		template, err = typeset.Compile(layout, options)
	}
	if err != nil {
		return 0, err
	}
	handle = l.lastHandle.Add(1)
	l.templates.Store(handle, template)
	return handle, nil
}

func (l *library) close(handle uintptr) { l.templates.Delete(handle) }

type result struct {
	pdf, fault, warnings []byte
	pages                int
}

func (l *library) render(handle uintptr, document []byte, optionsText string) result {
	template, isOpen := l.templates.Load(handle)
	if !isOpen {
		return result{fault: describe(errors.New("the template is not open"))}
	}
	o, err := readOptions[renderOptions](optionsText)
	if err != nil {
		return result{fault: describe(err)}
	}
	var pdf bytes.Buffer
	job := typeset.Job{
		XML: document, Path: o.Name, Encoding: o.Encoding, Sheet: o.Sheet,
		Params: o.Set, Strict: o.Strict, Draft: o.Draft,
	}
	report, err := template.(*typeset.Template).Render(context.Background(), &pdf, job)
	return result{pdf: pdf.Bytes(), pages: report.Pages, fault: describe(err), warnings: describe(report.Warnings)}
}

// describe gives diagnostics as the command prints them.
func describe(err error) (text []byte) {
	for _, d := range diag.AsList(err) {
		text = append(text, d.Render()...)
	}
	return text
}
