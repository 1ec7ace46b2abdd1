// Package assets loads the pictures and data that a layout asks for, and decides on whose behalf each is read.
// It knows nothing of scripts or of rules.
//
// A [Cache] holds decoded pictures for all the documents of a template. A [Loader] serves one document: it resolves
// references, decides from their [Provenance] which files each may reach, and counts what it loads toward the job's
// memory.
package assets

import (
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/svg"
	"github.com/kitty-typeset/kitty/typeset/internal/prefetch"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Place says where in the document a reference is being used.
type Place interface {
	// Node returns the one that is being processed, or nil.
	Node() *xmlsrc.Node
	Pos() diag.Pos
	// AttributeWith returns the attribute nearby that has some text, or nil.
	AttributeWith(text string) *xmlsrc.Node
}

// Memory is the job's account of it.
type Memory interface {
	// Hold counts bytes that are kept until the job ends, unless they are too many.
	Hold(bytes int) error
	// Count is Hold for a few bytes, which are never refused.
	Count(bytes int)
	// Room returns what loading one more file may take.
	Room() budget.Room
}

// Config is what a loader works with.
type Config struct {
	Cache      *Cache
	Provenance Provenance
	Place      Place
	Memory     Memory
	// Log takes what is wrong within a picture that can still be shown.
	Log      *report.Log
	Prefetch *prefetch.Group
}

// Loader loads the files of one document. It belongs to one goroutine.
type Loader struct {
	// Inputs are the files that have been read or looked for.
	Inputs []string

	config Config
	// operatorPaths are those that Beside gave, and those of the files that the layout has loaded by its own paths.
	operatorPaths map[string]bool
	// namedSheetPaths are those that the job's own style sheets refer to.
	namedSheetPaths map[string]bool
	// dataPaths are those that DataPath gave.
	dataPaths map[string]bool
	// confined has the sources of the HTML that fields hold.
	confined   map[*diag.Source]bool
	images     map[imageKey]*imageFile
	inlineSVGs map[inlineSVG]*svg.Picture
	// prefetched has, by path, the pictures that other cores have started on.
	prefetched map[string]imageLoader
	fonts      ownFonts
}

// NewLoader returns one that has loaded nothing.
func NewLoader(config Config) *Loader { return &Loader{config: config} }

// resolve finds a path from the file of the element being processed.
func (l *Loader) resolve(reference string) (string, error) {
	from := l.config.Provenance.Document.Name()
	if n := l.config.Place.Node(); n != nil && n.Pos().IsValid() {
		from = n.Pos().File()
	}
	return confine.Resolve(from, reference)
}

// ReadFile reads a file for a script, and returns it with its path.
func (l *Loader) ReadFile(reference string) (path string, data []byte, err error) {
	path, err = l.resolve(reference)
	if err != nil {
		return "", nil, err
	}
	if l.isOperators(reference) {
		l.noteOperators(path)
	}
	l.Inputs = append(l.Inputs, path)
	data, err = l.filesFor(reference).ReadFile(path)
	return path, data, err
}
