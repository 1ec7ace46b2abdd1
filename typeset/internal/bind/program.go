// Package bind is the API of layout scripts: the functions with which they declare rules and make content.
// A [Run] joins those to the packages that do the rest: dispatch applies the rules, cascade works out looks,
// fragment holds content, assets loads files and report gathers diagnostics.
// It knows nothing of PDF, of what any element looks like, or of how a layout is chosen.
package bind

import (
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/assets"
	"github.com/kitty-typeset/kitty/typeset/internal/cascade"
	"github.com/kitty-typeset/kitty/typeset/internal/dispatch"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/styled"
)

// Shared is what every layout and document of a template can use at once.
type Shared struct {
	Fonts  *fonts.Library
	Layout *layout.Engine

	looks     cascade.Looks
	images    assets.Cache
	sheets    styled.Cache
	templates memo.Map[templateFile, *htmltemplate.Template]
	palettes  memo.Map[string, *palette]
}

// NewShared returns empty caches over a font library.
func NewShared(library *fonts.Library) *Shared {
	return &Shared{
		Fonts:  library,
		Layout: layout.NewEngine(library),
		looks:  cascade.Looks{Fonts: library},
		images: assets.Cache{Fonts: library, MayLink: isHarmless},
	}
}

// Program is a compiled layout. Any number of goroutines may run it at once.
type Program struct {
	*Shared
	// MissingImports are the files that were looked for in vain, as by "using?". Making one changes the layout.
	MissingImports []string
	// Template is set if the layout is a page of HTML. The script is then the built-in style that fills it.
	Template *htmltemplate.Template

	code *script.Program
	// sources has imports before their importers.
	sources    []*diag.Source
	mayEncrypt bool

	// literals gives the strings that the layout's author wrote. Those of the built-in styles are not among them.
	literals func() map[string]bool
	rules    *dispatch.Layout
}

// Compile compiles a layout, with the API among its built-in names.
func Compile(shared *Shared, source *diag.Source, options script.Options) (*Program, error) {
	options.Builtins = api()
	options.Strict = dispatch.IsStrict
	code, err := script.Compile(source, options)
	if err != nil {
		return nil, err
	}
	literals := sync.OnceValue(func() map[string]bool {
		return code.Literals(func(source *diag.Source) bool { return !report.IsBuiltin(source.At(0)) })
	})
	program := &Program{Shared: shared, code: code, sources: code.Sources(), literals: literals}
	program.mayEncrypt = namesEncrypt(program.sources)
	program.rules = dispatch.NewLayout(&shared.looks, program.sources, literals)
	return program, nil
}

// isBuiltin reports whether the layout itself comes with kitty.
func (p *Program) isBuiltin() bool { return report.IsBuiltin(p.sources[len(p.sources)-1].At(0)) }

// Files returns the paths of the layout and of all that it imports, the built-in styles aside.
func (p *Program) Files() []string {
	var paths []string
	if p.Template != nil {
		paths = append(paths, p.Template.Path())
	}
	for _, source := range p.sources {
		if !report.IsBuiltin(source.At(0)) {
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
	for _, native := range p.code.Compiled() {
		if !native.Internal {
			pattern, _ := p.rules.RuleNames.Load(report.Function{Source: native.Pos.Source, Name: native.Name})
			all = append(all, Compiled{native, pattern})
		}
	}
	return all
}

// Script returns the compiled code.
func (p *Program) Script() *script.Program { return p.code }
