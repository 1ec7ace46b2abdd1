package styled

import (
	"errors"
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
)

// The limits of @import. Files that each import the next twice would otherwise make exponentially many uses.
const (
	deepestImport = 16
	mostSheets    = 1000
)

const (
	// sheetGrowth is about how many copies of a sheet's text there are. The parser counts what it makes of that.
	sheetGrowth = 4
	// mediaGrowth is the most bytes that the tokens of a media attribute take for each byte of its text.
	mediaGrowth = 256
)

// use is a sheet at one place in a document's cascade.
type use struct {
	sheet  *css.Sheet
	origin cascade.Origin
	// embedding places the sheet's positions, and atRules are the sheet's with their positions placed.
	embedding *embedding
	atRules   []css.AtRule
	// scopes has the state of each of the sheet's, and outside that of the rules which are in none.
	scopes  []scopeState
	outside scopeState
	resolve func(address string) string
	// isPublishers marks a sheet that a file of a book brings.
	isPublishers bool
}

type scopeState struct {
	holds bool
	layer *layer
}

func (u *use) stateOf(scope *css.Scope) scopeState {
	if scope == nil {
		return u.outside
	}
	return u.scopes[scope.Index]
}

// layer is a cascade layer. The root is for the rules that are in none.
type layer struct {
	named    map[string]*layer
	children []*layer
	// rank is greater for a layer that wins.
	rank int
}

// child returns the layer of a name within this one. Each without a name is a new one.
func (l *layer) child(name string) *layer {
	if known := l.named[name]; known != nil && name != "" {
		return known
	}
	if l.named == nil {
		l.named = map[string]*layer{}
	}
	l.named[name] = new(layer)
	l.children = append(l.children, l.named[name])
	return l.named[name]
}

// number ranks the children in the order of their first mention, and the layer itself above them.
// It returns the next free rank.
func (l *layer) number(next int) int {
	for _, child := range l.children {
		next = child.number(next)
	}
	l.rank = next
	return next + 1
}

// loader finds the sheets that hold for a document.
type loader struct {
	page    *Page
	sources []source
	// known has what has been read. It is nil for a file that could not be.
	known map[sheetKey]*css.Sheet

	uses []*use
	// importers has the paths of the sheets whose imports are being read.
	importers []string
	count     int
}

type sheetKey struct {
	path   string
	author assets.Author
}

// place is where a sheet comes from, and where it goes in the cascade.
type place struct {
	// path is what the addresses in it start from.
	path   string
	author assets.Author
	origin cascade.Origin
	layer  *layer
	// embedding is nil for a file.
	embedding *embedding
}

func newLoader(p *Page) *loader {
	l := &loader{page: p, known: map[sheetKey]*css.Sheet{}}
	doc := p.config.Top.Document()
	switch {
	case p.config.IgnoresOwn:
	case p.IsOverLayout():
		l.sources = instructionSources(doc)
	default:
		l.sources = sourcesOf(doc)
	}
	return l
}

// gather returns the sheets that hold for print.
func (l *loader) gather() []*use {
	config := &l.page.config
	for _, file := range config.Defaults {
		sheet := l.compileFile(sheetFile{path: file.Name, bytes: file.Text})
		l.add(sheet, place{origin: cascade.DefaultOrigin, layer: new(layer)})
	}
	top := new(layer)
	if !config.IgnoresOwn && IsBook(config.Top.Document()) {
		// The publisher's sheets are a layer below the operator's, which so win whatever their selectors.
		l.gatherChapters(top.child(""))
	}
	l.addSources(l.sources, top)
	for _, path := range config.LayoutSheets {
		l.addNamed(place{path: path, author: config.Assets.AuthorOf(path), origin: cascade.AuthorOrigin, layer: top})
	}
	for _, path := range config.Sheets {
		l.addNamed(place{path: path, author: assets.ByNamedSheet, origin: cascade.AuthorOrigin, layer: top})
	}
	top.number(0)
	return l.uses
}

// addSources adds those of a document's own sheets that are for print.
func (l *loader) addSources(sources []source, top *layer) {
	for _, s := range sources {
		if !l.page.hold(mediaGrowth * len(s.media)) {
			return
		}
		if !css.ParseMedia(css.Tokens(s.media)).Hold(css.UsualViewport) {
			continue
		}
		in := place{path: s.node.Pos().File(), origin: cascade.AuthorOrigin, layer: top}
		in.author = l.page.config.Assets.AuthorOfSheet(s.node)
		if in.path == "" {
			in.path = l.page.config.Top.Document().Name()
		}
		if s.address == "" {
			in.embedding = embeddingOf(s.node)
			l.add(l.compileEmbedded(in.embedding, in.author == assets.ByLayout), in)
		} else {
			l.addFile(s.address, s.charset, s.node.Pos(), in)
		}
	}
}

// addNamed adds one of the operator's sheets, without which the job cannot be done.
func (l *loader) addNamed(at place) {
	config := &l.page.config
	key := sheetKey{path: at.path, author: at.author}
	if l.known[key] == nil {
		file, err := config.Cache.read(at.path, [2]string{}, func(buffer []byte) ([]byte, error) {
			if at.author == assets.ByNamedSheet {
				return config.Assets.ReadNamed(buffer, at.path)
			}
			return config.Assets.ReadSheet(buffer, at.path, at.author)
		})
		if err != nil {
			l.page.err = diag.Errorf(diag.Pos{}, "style sheet: %w", err)
			return
		}
		l.known[key] = l.compileFile(file)
	}
	l.add(l.known[key], at)
}

// addFile adds a sheet that a document or another sheet names.
func (l *loader) addFile(address, charset string, pos diag.Pos, from place) {
	config := &l.page.config
	path, err := config.Assets.SheetAddress(from.path, address, from.author)
	switch {
	case errors.Is(err, confine.ErrURL):
		config.Log.Add(diag.Warningf(pos, "the style sheet %.200s is not fetched", address).
			WithHint("save it beside the page and name it by its path, or pass it with --css"))
		return
	case err != nil:
		l.refuse(pos, err)
		return
	case slices.Contains(l.importers, path):
		return // Browsers end a circle of imports in the same way.
	case len(l.importers) > deepestImport || l.count >= mostSheets:
		const format = "style sheets may be imported only %d deep, and %d in all"
		config.Log.AddOnce("css imports", diag.Errorf(pos, format, deepestImport, mostSheets))
		return
	}
	key := sheetKey{path: path, author: from.author}
	name := path
	read := func(buffer []byte) ([]byte, error) { return config.Assets.ReadSheet(buffer, path, from.author) }
	if dataurl.Is(path) {
		name = from.path + " (embedded style sheet)"
		read = func([]byte) ([]byte, error) { return dataurl.Decode(path) }
	}
	if _, isKnown := l.known[key]; !isKnown {
		l.known[key] = nil
		encodings := [2]string{charset, declaredEncoding(config.Top.Document())}
		file, err := config.Cache.read(name, encodings, read)
		if err != nil {
			l.refuse(pos, err)
			return
		}
		l.known[key] = l.compileFile(file)
	}
	from.path = name
	from.embedding = nil
	l.add(l.known[key], from)
}

// refuse reports a sheet that cannot be read. That is an error, unless a layout gives the document its look anyway.
func (l *loader) refuse(pos diag.Pos, err error) {
	fault := diag.Errorf(pos, "style sheet: %w", err)
	if l.page.IsOverLayout() {
		fault.Severity = diag.Warning
	} else {
		fault.Hint = "--set css=no sets the page in kitty's own design, with none of its sheets"
	}
	l.page.config.Log.Add(fault)
}

// add puts a sheet that may be nil in the cascade, after those that it imports.
func (l *loader) add(sheet *css.Sheet, at place) {
	const scopeSize = 64
	if sheet == nil || !l.page.hold(scopeSize*len(sheet.Scopes)) {
		return
	}
	l.count++
	u := &use{sheet: sheet, origin: at.origin, outside: scopeState{true, at.layer}}
	u.embedding = at.embedding
	u.atRules = at.embedding.placeAtRules(sheet.AtRules)
	u.resolve = l.page.resolver(at.path, at.author)
	u.scopes = make([]scopeState, 0, len(sheet.Scopes))
	for _, scope := range sheet.Scopes {
		state := u.stateOf(scope.Parent)
		state.holds = state.holds && scope.IsForUsualViewport
		if state.holds {
			for _, name := range scope.Layer {
				state.layer = state.layer.child(name)
			}
		}
		u.scopes = append(u.scopes, state)
		if state.holds && scope.Import != "" {
			within := at
			within.layer = state.layer
			l.importers = append(l.importers, confine.Absolute(at.path))
			l.addFile(scope.Import, "", at.embedding.place(scope.Pos), within)
			l.importers = l.importers[:len(l.importers)-1]
		}
	}
	l.uses = append(l.uses, u)
}

// resolver returns the function for the addresses in a file. One that is no path stays as it is, to be reported if
// it is ever loaded.
func (p *Page) resolver(path string, author assets.Author) func(string) string {
	return func(address string) string {
		resolved, err := p.config.Assets.SheetAddress(path, address, author)
		if err != nil {
			return address
		}
		return resolved
	}
}

func (l *loader) compile(text string, locate css.Locator) compiled {
	result := compiled{sheet: new(css.Sheet)}
	parser := css.Parser{Supports: l.page.config.Looks.SupportsCSS, OverLimit: func(at diag.Pos, limit string) {
		result.faults = append(result.faults, diag.Errorf(at, "a part of this style sheet is left out: %s", limit))
	}}
	parser.Spend = func(bytes int) bool {
		result.size += bytes
		result.isCutShort = !l.page.hold(bytes)
		return !result.isCutShort
	}
	parser.ReadSheet(result.sheet, text, locate)
	return result
}

// compileOnce takes a sheet from the cache, or else compiles it. Its memory is counted in either case.
func (l *loader) compileOnce(file sheetFile, compile func() compiled) compiled {
	// If another job was compiling the sheet and was stopped, this one starts again.
	for l.page.mayGoOn() {
		isCounted := false
		result := l.page.config.Cache.get(file, func() compiled {
			isCounted = true
			return compile()
		})
		if !result.isCutShort && (isCounted || l.page.hold(result.size)) {
			return result
		}
	}
	return compiled{isCutShort: true}
}

// accept returns nil for a sheet that was cut short. The embedding is nil for a file.
func (l *loader) accept(result compiled, in *embedding) *css.Sheet {
	if result.isCutShort {
		return nil
	}
	for _, fault := range result.faults {
		placed := *fault
		placed.Pos = in.place(fault.Pos)
		l.page.config.Log.Add(&placed)
	}
	return result.sheet
}

// compileFile returns nil if there is no memory for the sheet.
func (l *loader) compileFile(file sheetFile) *css.Sheet {
	if !l.page.hold(sheetGrowth * len(file.bytes)) {
		return nil
	}
	result := l.compileOnce(file, func() compiled {
		text := css.Decode([]byte(file.bytes), file.encodings[:]...)
		return l.compile(text, diag.NewSource(file.path, text).At)
	})
	return l.accept(result, nil)
}
