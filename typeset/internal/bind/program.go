// Package bind is the API of layout scripts: it runs their rules over a DOM and gives the content that they
// make. It knows nothing of PDF, of what any element looks like, or of how a layout is chosen.
package bind

import (
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/rules"
	"github.com/kitty-typeset/kitty/xmlsrc/xpath"
)

// Shared is what every layout and document of a template can use at once.
type Shared struct {
	Fonts  *fonts.Library
	Layout *layout.Engine

	looks    props.Looks
	images   imageCache
	palettes memo.Map[string, *palette]
}

// NewShared returns empty caches over a font library.
func NewShared(library *fonts.Library) *Shared {
	return &Shared{Fonts: library, Layout: layout.NewEngine(library), looks: props.Looks{Fonts: library}}
}

// Program is a compiled layout. Any number of goroutines may run it at once.
type Program struct {
	*Shared
	// MissingImports are the files that were looked for in vain, as by "using?". Making one changes the layout.
	MissingImports []string

	code *script.Program
	// sources has imports before their importers, so that an index is a precedence.
	sources    []*diag.Source
	mayEncrypt bool

	// literals gives the strings that the layout's author wrote. Those of the built-in styles are not among them.
	literals func() map[string]bool
	// knownNames gives the names of fields that those strings have.
	knownNames func() map[string]bool

	plainScope    *scope
	rules, styles rules.Cache
	// patternOf names each rule's function, for statistics and stack traces.
	patternOf memo.Map[functionName, string]
}

type functionName struct {
	source *diag.Source
	name   string
}

// Compile compiles a layout, with the API among its built-in names.
func Compile(shared *Shared, source *diag.Source, options script.Options) (*Program, error) {
	options.Builtins = api()
	options.Strict = isStrict
	code, err := script.Compile(source, options)
	if err != nil {
		return nil, err
	}
	literals := sync.OnceValue(func() map[string]bool {
		return code.Literals(func(source *diag.Source) bool { return !isBuiltin(source.At(0)) })
	})
	program := &Program{Shared: shared, code: code, sources: code.Sources(), literals: literals}
	program.mayEncrypt = namesEncrypt(program.sources)
	program.knownNames = sync.OnceValue(func() map[string]bool { return namesIn(literals()) })
	program.plainScope = newScope(nil, &xpath.Strict{IsKnown: program.isKnownName})
	return program, nil
}

// isStrict leaves out the built-in styles. They ask for all that a vocabulary allows, of which a document has little,
// so a name that they miss is no slip.
func isStrict(source *diag.Source) bool { return !isBuiltin(source.At(0)) }

func (p *Program) isKnownName(name string) bool { return p.knownNames()[name] }

// Files returns the paths of the layout and of all that it imports, the built-in styles aside.
func (p *Program) Files() []string {
	var paths []string
	for _, source := range p.sources {
		if !isBuiltin(source.At(0)) {
			paths = append(paths, source.Name)
		}
	}
	return paths
}

// Compiled is a function that runs as native code.
type Compiled struct {
	script.Report
	// Rule is the pattern, if the function is a rule.
	Rule string
}

// Compiled lists the layout's functions that have been compiled to native code.
func (p *Program) Compiled() []Compiled {
	var all []Compiled
	for _, report := range p.code.Compiled() {
		if !report.Internal {
			pattern, _ := p.patternOf.Load(functionName{report.Pos.Source, report.Name})
			all = append(all, Compiled{report, pattern})
		}
	}
	return all
}

var api = sync.OnceValue(func() []script.Builtin {
	var builtins []script.Builtin
	for _, f := range slices.Concat(ruleAPI(), documentAPI(), fileAPI(), inlineAPI(), rubyAPI(), blockAPI(), tableAPI(), pageAPI(), referenceAPI(), measureAPI(), graphicsAPI()) {
		builtins = append(builtins, script.Builtin{Name: f.Name(), Value: f.Value()})
	}
	return builtins
})

// function makes a function of the API from a method of the run that calls it.
func function(signature string, call func(*Run, []script.Value) (script.Value, error)) *script.Function {
	return script.NewFunction(signature, func(c *script.Context, args []script.Value) (script.Value, error) {
		r := script.Attached[Run](c)
		v, err := call(r, args)
		if err != nil {
			return v, r.exception(err)
		}
		return v, nil
	})
}
