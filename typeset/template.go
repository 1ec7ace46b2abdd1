// Package typeset turns XML into PDF. [Compile] a layout script into a [Template] once, or let each document name
// its own with [ByDocument], then [Template.Render] from any number of goroutines.
//
// It joins the stages together and holds the built-in styles. It knows nothing of terminals or flags,
// and never tunes the collector.
package typeset

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

type (
	// Diagnostic is one fault in a document or a layout. Its Render method gives the form for a terminal.
	Diagnostic = diag.Diagnostic
	// DiagnosticRecord is a diagnostic as plain data, for JSON.
	DiagnosticRecord = diag.Record
	// Diagnostics is the type of every error that this package returns.
	Diagnostics = diag.List
	// Compiled is a function of a layout that runs as native code.
	Compiled = bind.Compiled
)

// Options hold for all the documents of a template.
type Options struct {
	// Root is the folder below which every input may read. If it is empty, a document in a file may read below
	// its [DefaultRoot], and a document in memory, an e-invoice and a job that IsData read no file.
	Root string
	// FS, if it is set, holds the layout with all that it imports and names, and the FontDirs and the CSS.
	// Their paths are then its names. Documents and Root stay on disk.
	FS fs.FS
	// LayoutDirs are where the layout's own paths may lead, besides the root, the layout's folder and FontDirs.
	LayoutDirs []string
	// FontDirs are searched for font families before the bundled fonts and the system's.
	FontDirs []string
	// CSS are the paths of style sheets, which come after a document's own and a layout's. What they name may lie
	// below their own [DefaultRoot], or wherever the layout's own paths may lead.
	CSS []string
	// BuiltinOnly has [ByDocument] pass over the layout that a document names.
	BuiltinOnly bool
	// NoSystemFonts makes the result independent of the fonts that are installed.
	NoSystemFonts bool
	Engine        script.Engine
	Limits        Limits
	PDF           PDF
	// Signer, unless it is nil, signs every PDF.
	Signer *Signer
	// Fetch, if it is set, supplies every file that is read, fonts aside: it returns the path of a local copy,
	// and takes over from Root in deciding what is allowed.
	Fetch func(path string) (local string, err error)
	// FetchBelow, if it is set, takes the place of Fetch for the paths in an input, which must lie below a root.
	FetchBelow func(root, path string) (local string, err error)
	// Open, if it is set, takes the place of Fetch and of the disk for the layout, the style sheets, and the files that
	// their own paths lead to. It decides which of those are allowed.
	Open func(path string) (fs.File, error)
	// Observe, if it is set, hears from any goroutine of each file that a document or a layout is about to read or
	// is expected to, even a missing one.
	Observe func(path string)
}

// Template is a compiled layout with its fonts and images. It is safe for concurrent use. Documents share its
// native code and its caches, but never a script's variables.
type Template struct {
	options Options
	shared  *bind.Shared
	// layoutFolder is "" unless the layout is a file that the caller named.
	layoutFolder string
	// files is what the layout may read whatever the document.
	files *confine.Files
	// filesByRoot has the results of filesBelow for records.
	filesByRoot memo.Map[string, [2]*confine.Files]
	// program is nil if each document chooses its own.
	program      *bind.Program
	passwordFrom *xpath.Expr

	// mu guards chosen, which has the layouts that documents have asked for.
	mu     sync.Mutex
	chosen map[choice]compiler

	// warmingUp is what other cores do ahead for all jobs, and firstDocument is what they do for the first.
	warmingUp     prefetch.Group
	firstDocument sync.Once
}

// Compile compiles the layout in a file: a script with all that it imports or, by its extension, a template of HTML.
func Compile(path string, options Options) (*Template, error) {
	path = options.mounted(path)
	return compileWith(options, filepath.Dir(path), func(t *Template) (*bind.Program, error) {
		return t.compileFile(path, t.namedFiles().ReadFile, t.files)
	})
}

// CompileString compiles a layout that is in memory. The name is for diagnostics, tells a template of HTML, and places
// the layout for its imports and assets, which must lie below Options.Root or in Options.FS.
func CompileString(name, text string, options Options) (*Template, error) {
	name = options.mounted(name)
	return compileWith(options, "", func(t *Template) (*bind.Program, error) {
		if htmltemplate.IsFile(name) {
			return t.compilePage(name, []byte(text))
		}
		return t.compile(diag.NewSource(name, text), t.files, 0)
	})
}

// ByDocument returns a template that sets each document with the layout that it names in
// <?kitty-layout href="…"?>, or else with the built-in style of its root element. Each layout is compiled once.
func ByDocument(options Options) (*Template, error) {
	t := &Template{options: options, chosen: map[choice]compiler{}}
	var err error
	if t.passwordFrom, err = options.PDF.check(); err != nil {
		return nil, diag.AsList(err)
	}
	if err := options.checkFolders(); err != nil {
		return nil, diag.AsList(err)
	}
	t.options.mountPaths()
	for _, sheet := range t.options.CSS {
		if _, err := t.namedFiles().ReadFile(sheet); err != nil {
			return nil, diag.AsList(fmt.Errorf("style sheet: %w", err))
		}
	}
	library := fonts.NewLibrary(fonts.Options{FS: options.FS, Dirs: options.FontDirs, NoSystemFonts: options.NoSystemFonts})
	t.warmingUp.Go(precompiledStyles().Prepare)
	t.warmingUp.DefaultFont(library)
	t.shared = bind.NewShared(library)
	t.files = t.layoutFiles()
	return t, nil
}

func compileWith(options Options, folder string, compile func(*Template) (*bind.Program, error)) (*Template, error) {
	t, err := ByDocument(options)
	if err != nil {
		return nil, err
	}
	t.layoutFolder = folder
	t.files = t.layoutFiles()
	t.program, err = compile(t)
	if err != nil {
		return nil, diag.AsList(err)
	}
	return t, nil
}

// ErrNoFields is the fault of a page of HTML that is given as a layout, but asks nothing of a record.
var ErrNoFields = htmltemplate.ErrNoFields

// compileFile compiles a script or a template. The files are what it may import.
func (t *Template) compileFile(
	path string, read func(path string) ([]byte, error), files *confine.Files,
) (*bind.Program, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	if htmltemplate.IsFile(path) {
		return t.compilePage(path, data)
	}
	source, err := script.DecodeSource(path, data)
	if err != nil {
		return nil, err
	}
	return t.compile(source, files, 0)
}

// compilePage makes a layout of a template and the built-in style that fills it.
func (t *Template) compilePage(path string, data []byte) (*bind.Program, error) {
	page, err := htmltemplate.Compile(path, data)
	if err != nil {
		return nil, diag.AsList(err)
	}
	if err := page.CheckFields(); err != nil {
		return nil, diag.AsList(err)
	}
	source, err := builtinSource("template")
	if err != nil {
		return nil, err
	}
	program, err := t.compile(source, t.files, 0)
	if err != nil {
		return nil, err
	}
	program.Template = page
	return program, nil
}

func (t *Template) compile(source *diag.Source, files *confine.Files, unused partSet) (*bind.Program, error) {
	var missing []string
	read := func(path string) ([]byte, error) {
		data, err := files.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			missing = append(missing, path)
		}
		return data, err
	}
	options := script.Options{Engine: t.options.Engine, Patient: true, Import: importer(read, unused)}
	options.Archive = precompiledStyles()
	program, err := bind.Compile(t.shared, source, options)
	if err != nil {
		return nil, err
	}
	program.MissingImports = missing
	return program, nil
}

// Open opens a file if the layout or the style sheets may read it for a document in memory.
func (t *Template) Open(path string) (*os.File, error) {
	if len(t.options.CSS) > 0 {
		return t.sheetFiles().Open(path)
	}
	return t.files.Open(path)
}

// Compiled lists the functions of the template's layouts that have been compiled to native code so far.
func (t *Template) Compiled() []Compiled {
	if t.program != nil {
		return t.program.Compiled()
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	var all []Compiled
	for _, compile := range t.chosen {
		if program, err := compile(); err == nil {
			all = append(all, program.Compiled()...)
		}
	}
	slices.SortStableFunc(all, func(a, b Compiled) int {
		return cmp.Or(cmp.Compare(a.Pos.File(), b.Pos.File()), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
	return all
}
