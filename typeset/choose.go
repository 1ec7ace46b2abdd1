package typeset

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/bind"
	"github.com/kitty-typeset/kitty/typeset/internal/memo"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

//go:embed styles
var styles embed.FS

// styleNames are the values of a document's attribute style, the default first.
var styleNames = [...]string{"article", "book", "letter", "report", "thesis"}

// builtinSource returns the script that `using kitty.<name>` means.
func builtinSource(name string) (*diag.Source, error) {
	file := strings.ReplaceAll(name, ".", "/") + ".klt"
	data, err := styles.ReadFile(path.Join("styles", file))
	if err != nil {
		return nil, fmt.Errorf("there is no built-in style %q; %s", name, suggestStyle(name))
	}
	return diag.NewSource(report.BuiltinPrefix+file, string(data)), nil
}

func suggestStyle(name string) string {
	return cmp.Or(diag.Suggest(name, slices.Values(styleNames[:])), "the styles are "+strings.Join(styleNames[:], ", "))
}

// importer serves the built-in styles as kitty.*, and other scripts from beside the one that uses them.
// An empty script stands for each unused part of kitty.base, whose own code is thus always the precompiled one.
func importer(read func(path string) ([]byte, error), unused partSet) script.Importer {
	fromFile := script.FileImporter(read)
	// Most built-in files are used by several others.
	var sources memo.Map[string, *diag.Source]
	return func(name string, from *diag.Source) (*diag.Source, error) {
		style, isBuiltin := strings.CutPrefix(name, "kitty.")
		switch {
		case !isBuiltin:
			return fromFile(name, from)
		case unused.has(style) && from.Name == report.BuiltinPrefix+"base.klt":
			return diag.NewSource(report.BuiltinPrefix+"unused.klt", ""), nil
		}
		return sources.Get(style, func() (*diag.Source, error) { return builtinSource(style) })
	}
}

// choice is a built-in style less some parts, or a layout's file with the root that it was read under.
type choice struct {
	style      string
	unused     partSet
	path, root string
}

// compiler compiles a layout at its first call, and returns the same result after that.
type compiler func() (*bind.Program, error)

// mostChoices keeps a long-lived template from holding a program for every layout that it has met.
const mostChoices = 64

// chooseProgram returns the template's layout, or the one that a document or a record of it asks for.
func (r *rendering) chooseProgram(record *xmlsrc.Node, isStyledPage bool) (*bind.Program, error) {
	t := r.Template
	if t.program != nil {
		return t.program, nil
	}
	doc := record.Document()
	instruction := doc.Instruction("kitty-layout")
	if t.options.BuiltinOnly {
		instruction = nil
	}
	if isStyledPage && instruction == nil {
		return t.compilerOf(choice{style: styledLayout})()
	}
	wanted, pos, err := choose(record, instruction, r.job.Params)
	if err != nil {
		return nil, err
	}
	if wanted.path != "" {
		if err := r.checkChoice(wanted.path, pos); err != nil {
			return nil, err
		}
		wanted.root = r.root
	} else if doc.Element().LocalName() == "document" {
		wanted.unused = unusedParts(doc)
	}
	program, err := t.compilerOf(wanted)()
	_, isInScript := errors.AsType[diag.List](err)
	if err != nil && !isInScript {
		err = diag.Errorf(pos, "layout: %w", err)
	}
	return program, err
}

// compilerOf returns the one compiler of a choice. It is called outside the lock, so that other jobs need not wait.
func (t *Template) compilerOf(wanted choice) compiler {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.chosen[wanted] == nil && len(t.chosen) > 0 {
		wanted.unused = 0 // documents of many kinds are better off sharing one program
	}
	compile, ok := t.chosen[wanted]
	if !ok {
		if len(t.chosen) == mostChoices {
			clear(t.chosen)
		}
		compile = sync.OnceValues(func() (*bind.Program, error) { return t.compileChoice(wanted) })
		t.chosen[wanted] = compile
	}
	return compile
}

// checkChoice refuses a layout that the input has no right to choose.
func (r *rendering) checkChoice(path string, pos diag.Pos) error {
	if !r.files.Input.AllowsFolders() {
		return diag.Errorf(pos, "this input may not choose a layout, but asks for %s", path).
			WithHint("name the layout yourself with --layout, or trust the input to read below a folder with --root")
	}
	// The template has compiled layouts for other documents, which may have been allowed more than this one.
	if _, err := r.files.Input.Stat(path); err != nil {
		return diag.Errorf(pos, "layout: %w", err)
	}
	return nil
}

func (t *Template) compileChoice(wanted choice) (*bind.Program, error) {
	files := t.layoutFiles(wanted.root)
	if wanted.path != "" {
		return t.compileFile(wanted.path, files.ReadFile, files)
	}
	source, err := builtinSource(wanted.style)
	if err != nil {
		return nil, err
	}
	return t.compile(source, files, wanted.unused)
}

// choose returns the layout that a document asks for, and the position that asks for it.
// The instruction is nil unless the document names one.
func choose(record, instruction *xmlsrc.Node, params map[string]string) (choice, diag.Pos, error) {
	doc := record.Document()
	if instruction != nil {
		pos := instruction.Pos()
		attributes, err := instruction.PseudoAttributes()
		if err != nil || attributes["href"] == "" {
			return choice{}, pos, diag.Errorf(pos, "the instruction names no layout").
				WithHint(`write <?kitty-layout href="layout.klt"?>`)
		}
		file, err := confine.Resolve(doc.Name(), attributes["href"])
		if err != nil {
			return choice{}, pos, diag.Errorf(pos, "layout: %w", err)
		}
		return choice{path: file}, pos, nil
	}
	top := assemble.FirstFile(doc)
	// The outermost element may be a mere wrapper round records that have a vocabulary of their own.
	if top.LocalName() != "document" && vocabularyOf(top) == "" && record.Kind() == xmlsrc.ElementNode {
		top = record
	}
	if top.LocalName() != "document" {
		if style := vocabularyOf(top); isBuiltin(style) {
			return choice{style: style}, top.Pos(), nil
		}
		err := diag.Errorf(top.Pos(), "no layout says how <%s> should look, and none is built in for it", top.Name()).
			WithHint(`pass --layout FILE.klt, or put <?kitty-layout href="FILE.klt"?> before the element`)
		return choice{}, top.Pos(), err
	}
	return chooseStyle(top, params)
}

// chooseStyle returns the built-in style of a <document>. The parameter style overrides the attribute.
func chooseStyle(top *xmlsrc.Node, params map[string]string) (choice, diag.Pos, error) {
	name := styleNames[0]
	pos := top.Pos()
	attribute := top.Attribute("style")
	if attribute != nil {
		name = attribute.Text()
		pos = attribute.Pos()
	}
	given, isGiven := params["style"]
	if isGiven {
		name = given
		pos = diag.Pos{}
	}
	style := strings.ToLower(strings.TrimSpace(name))
	switch {
	case !slices.Contains(styleNames[:], style):
		return choice{}, pos, diag.Errorf(pos, "there is no built-in style %.60q", name).WithHint(suggestStyle(name))
	case !assemble.IsMarkdown(top):
		return choice{style: style}, pos, nil
	case (style == "book" || attribute == nil && !isGiven) && readsAsTechnical(top):
		// The style "report" has chapters where the document asks to be a book.
		return choice{style: "markdown.report"}, pos, nil
	case style == styleNames[0]:
		return choice{style: "markdown"}, pos, nil
	default:
		return choice{style: "markdown." + style}, pos, nil
	}
}
