package server

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/batch"
	"github.com/kitty-typeset/kitty/typeset/bundle"
	"github.com/kitty-typeset/kitty/typeset/internal/access"
)

// template is one layout that is served.
type template struct {
	*batch.Setter
	// folder is the layout's, and start the one where the paths in a request start. Both are absolute.
	folder, start string
	// readFile reads the entities of a request.
	readFile func(path string) ([]byte, error)
	// files has the layout's own, as they were when it was compiled.
	files *keptFiles
	// missing are the files that the layout names, and that were not there.
	missing []string
	// fault is why the template cannot be served, or nil.
	fault error
}

// compile confines a layout to its own folder and the root, and its requests to the root alone.
// The layout is empty for the built-in styles, which have no folder. The result may have a fault.
func compile(layout string, setup batch.Setup) *template {
	setup.Layout = confine.Absolute(layout)
	setup.Options.BuiltinOnly = true
	setup.Options.Root = confine.Absolute(setup.Options.Root)
	setup.Roots = map[string]string{} // No request is a file that the operator named.
	root := setup.Options.Root

	t := &template{readFile: access.ForData.ReadFile}
	own := confine.New(setup.Options.SheetFolders()...)
	if layout == "" {
		t.folder = confine.Absolute(cmp.Or(root, "."))
	} else {
		t.folder = filepath.Dir(setup.Layout)
		// Kubernetes mounts each file of a folder as a link into a hidden one.
		own = own.With(t.folder, filepath.Dir(confine.RealPath(setup.Layout)))
	}
	t.start = t.folder
	t.files = newKeptFiles(discreet(own, "the template's folder"))
	if root != "" {
		if !confine.IsWithin(root, t.folder) && !confine.IsWithin(t.folder, root) {
			t.start = root
		}
		t.files = newKeptFiles(discreet(own.With(root), "the template's folder and the server's --root"))
		belowRoot := checking(discreet(confine.New(root), "the server's --root"))
		t.readFile = confine.New().From(belowRoot).ReadFile
		setup.Options.FetchBelow = func(_, path string) (string, error) { return belowRoot(path) }
	}
	setup.Options.Open = t.files.open
	t.Setter, t.fault = setup.Compile()
	if t.fault == nil {
		t.keepAssets()
	}
	t.files.finishLoading()
	return t
}

// requestName is the file that a request is taken to be, which decides where its paths start.
func (t *template) requestName() string { return filepath.Join(t.start, "request") }

// keepAssets reads what the layout names now, so that it stays with this version of the layout.
func (t *template) keepAssets() {
	var scripts []string
	if t.Layout != "" {
		scripts = append(scripts, t.Layout)
	}
	for _, path := range t.files.found() {
		if path != t.Layout && isScript(path) {
			scripts = append(scripts, path)
		}
	}
	t.missing = bundle.OpenAssets(scripts, t.Options.CSS, t.files.openWhileRoom)
}

// discreet opens what files allows, but with a refusal that names none of the server's folders.
func discreet(files *confine.Files, where string) func(path string) (*os.File, error) {
	return func(path string) (*os.File, error) {
		file, err := files.Open(path)
		if _, isOutside := errors.AsType[*confine.OutsideError](err); isOutside {
			return nil, fmt.Errorf("%s is outside %s", filepath.Base(path), where)
		}
		return file, err
	}
}

// checking returns a function that gives back each path which can be opened.
func checking(open func(path string) (*os.File, error)) func(path string) (string, error) {
	return func(path string) (string, error) {
		file, err := open(path)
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
