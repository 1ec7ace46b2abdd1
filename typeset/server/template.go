package server

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/internal/access"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
)

// template is one layout that is served.
type template struct {
	*batch.Setter
	// folder is the layout's, and start the one where the paths in a request start. Both are absolute.
	folder, start string
	// readFile reads the entities of a request.
	readFile func(path string) ([]byte, error)
}

func compileAll(paths []string, setup batch.Setup) (map[string]*template, error) {
	templates := map[string]*template{}
	if len(paths) == 0 {
		var err error
		templates[""], err = compile("", setup)
		return templates, err
	}
	for _, path := range paths {
		layouts, err := layoutsAt(path)
		if err != nil {
			return nil, err
		}
		for _, layout := range layouts {
			compiled, err := compile(layout, setup)
			if errors.Is(err, typeset.ErrNoFields) && layout != path {
				continue // It is a page that only happens to lie in the folder.
			}
			if err != nil {
				return nil, err
			}
			name := nameOf(layout)
			if other := templates[name]; other != nil {
				return nil, fmt.Errorf("%s and %s would both be served as /%s", other.Layout, layout, name)
			}
			templates[name] = compiled
		}
	}
	if len(templates) == 0 {
		return nil, fmt.Errorf("the folder %s has no layouts", paths[0])
	}
	return templates, nil
}

func nameOf(layout string) string {
	return strings.TrimSuffix(filepath.Base(layout), filepath.Ext(layout))
}

// layoutsAt returns the layouts directly in a folder, or the path itself if it is not a folder.
func layoutsAt(path string) (layouts []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // compiling says what is wrong with it
	}
	entries, err := os.ReadDir(path)
	var pages []string
	scriptNames := map[string]bool{}
	for _, entry := range entries {
		file := filepath.Join(path, entry.Name())
		switch extension := strings.ToLower(filepath.Ext(file)); {
		case entry.Name()[0] == '.':
		case extension == ".klt" || extension == ".kx":
			layouts = append(layouts, file)
			scriptNames[nameOf(file)] = true
		case htmltemplate.IsFile(file):
			pages = append(pages, file)
		}
	}
	for _, page := range pages {
		// A script of the same name is there to fill it.
		if !scriptNames[nameOf(page)] {
			layouts = append(layouts, page)
		}
	}
	if err == nil && layouts == nil {
		err = fmt.Errorf("the folder %s has no layouts", path)
	}
	return layouts, err
}

// compile confines a layout to its own folder and the root, and its requests to the root alone.
// The layout is empty for the built-in styles, which have no folder.
func compile(layout string, setup batch.Setup) (t *template, err error) {
	setup.Layout = confine.Absolute(layout)
	setup.Options.BuiltinOnly = true
	folder := filepath.Dir(setup.Layout)
	own := confine.New(folder)
	if layout == "" {
		folder = confine.Absolute(cmp.Or(setup.Options.Root, "."))
		own = confine.New()
	}
	t = &template{folder: folder, start: folder, readFile: access.ForData.ReadFile}
	setup.Roots = map[string]string{} // No request is a file that the operator named.
	setup.Options.Root = confine.Absolute(setup.Options.Root)
	root := setup.Options.Root
	own = own.With(setup.Options.SheetFolders()...)
	setup.Options.Fetch = discreet(own, "the template's folder")
	if root != "" {
		if info, err := os.Stat(root); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("there is no folder %s", root)
		}
		if !confine.IsWithin(root, folder) && !confine.IsWithin(folder, root) {
			t.start = root
		}
		belowRoot := discreet(confine.New(root), "the server's --root")
		t.readFile = confine.New().From(belowRoot).ReadFile
		setup.Options.Fetch = discreet(own.With(root), "the template's folder and the server's --root")
		setup.Options.FetchBelow = func(_, path string) (string, error) { return belowRoot(path) }
	}
	t.Setter, err = setup.Compile()
	return t, err
}

// discreet allows what files does, but with a refusal that names none of the server's folders.
func discreet(files *confine.Files, where string) func(path string) (string, error) {
	return func(path string) (string, error) {
		file, err := files.Open(path)
		if _, isOutside := errors.AsType[*confine.OutsideError](err); isOutside {
			return "", fmt.Errorf("%s is outside %s", filepath.Base(path), where)
		}
		if err != nil {
			return "", err
		}
		return path, file.Close()
	}
}

// withoutFolder keeps the server's paths out of what a client is told.
func (t *template) withoutFolder(problems []batch.Problem) []batch.Problem {
	const separator = string(filepath.Separator)
	replacements := []string{t.folder + separator, ""}
	relative := ""
	for folder := t.start; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		replacements = append(replacements, folder+separator, relative)
		relative += ".." + separator
	}
	local := strings.NewReplacer(replacements...)
	for i, p := range problems {
		p.File = local.Replace(p.File)
		p.Message = local.Replace(p.Message)
		p.Fix = local.Replace(p.Fix)
		p.Text = local.Replace(p.Text)
		problems[i] = p
	}
	return problems
}
