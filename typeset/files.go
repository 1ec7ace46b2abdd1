package typeset

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/access"
	"github.com/kitty-typeset/kitty/xmlsrc"
	"github.com/kitty-typeset/kitty/xmlsrc/assemble"
)

// DefaultRoot returns the folder that the document in a file may read below if Options.Root is empty: the unpacked
// EPUB or the version-controlled checkout that holds it, or else its own folder.
func DefaultRoot(path string) string { return access.DefaultRoot(path) }

// layoutFiles allows some roots and the template's own folders. It is what the operator's paths may reach.
func (t *Template) layoutFiles(roots ...string) *confine.Files {
	folders := slices.Concat(roots, []string{t.options.Root, t.layoutFolder}, t.options.LayoutDirs, t.options.FontDirs)
	folders = slices.DeleteFunc(folders, func(folder string) bool { return folder == "" })
	return t.forOperator(confine.New(folders...))
}

// namedFiles is for the files that the operator names, which may lie anywhere.
func (t *Template) namedFiles() *confine.Files {
	return t.forOperator(confine.Unconfined())
}

// forOperator has some files come from wherever the options say that the operator's do.
func (t *Template) forOperator(files *confine.Files) *confine.Files {
	files = files.From(t.options.Fetch).SuppliedBy(t.options.Open)
	return files.Mounting(mountFolder, t.options.FS).Observed(t.options.Observe)
}

// SheetFolders returns those below which the style sheets of Options.CSS may read: the default root of each.
func (o *Options) SheetFolders() (folders []string) {
	if o.FS != nil {
		return nil // They lie in no folder on disk.
	}
	for _, sheet := range o.CSS {
		folders = append(folders, DefaultRoot(sheet))
	}
	return folders
}

// sheetFiles is what the paths in the operator's style sheets may reach.
func (t *Template) sheetFiles(roots ...string) *confine.Files {
	return t.layoutFiles(slices.Concat(roots, t.options.SheetFolders())...)
}

// inputFiles allows some roots and no more. It is what the paths in an input may reach.
func (t *Template) inputFiles(roots ...string) *confine.Files {
	fetch := t.options.Fetch
	if t.options.FetchBelow != nil && len(roots) == 1 {
		fetch = func(path string) (string, error) { return t.options.FetchBelow(roots[0], path) }
	}
	return confine.New(roots...).From(fetch).Observed(t.options.Observe)
}

// allowFiles decides what the job may read, as far as that can be told before its document is parsed.
func (r *rendering) allowFiles() {
	roots := r.roots()
	if len(roots) > 0 {
		r.root = roots[0]
	}
	r.files.Operator, r.files.Input = r.filesBelow(roots)
	if len(r.options.CSS) > 0 {
		r.files.Named = r.namedFiles()
		r.files.BesideNamed = r.sheetFiles(roots...)
	}
	r.files.Root = r.root
	switch {
	case r.options.Root != "":
		// The operator has said what every input may read.
	case r.job.IsData, len(roots) == 0 && r.options.Fetch == nil:
		r.files.Input = access.ForData
	case r.job.Node == nil && slices.ContainsFunc(r.job.paths(), isZippedEPUB):
		// Joined files make one document, in which nothing tells whose a path is. So the strictest rule holds for all.
		r.files.Input = access.ForEPUB
	}
	r.files.Input = r.files.Input.AtMost(r.limits.Memory)
}

// filesBelow returns what the operator's paths and the input's may reach below some roots.
func (r *rendering) filesBelow(roots []string) (operator, input *confine.Files) {
	isRecord := r.job.Node != nil && len(roots) <= 1
	if !isRecord {
		return r.layoutFiles(roots...), r.inputFiles(roots...)
	}
	// Finding a folder's real path takes system calls, which the records of a batch need not each repeat.
	files, _ := r.filesByRoot.Get(r.root, func() ([2]*confine.Files, error) {
		return [2]*confine.Files{r.layoutFiles(roots...), r.inputFiles(roots...)}, nil
	})
	return files[0], files[1]
}

// roots returns the folder that the operator named, or else the default root of each file of the job.
func (r *rendering) roots() []string {
	if r.options.Root != "" {
		return []string{r.options.Root}
	}
	var roots []string
	switch {
	case r.job.Root != "":
		roots = append(roots, r.job.Root)
	case r.job.XML == nil && r.job.Node == nil:
		roots = append(roots, DefaultRoot(r.job.Path))
	}
	for _, path := range r.job.Join {
		roots = append(roots, DefaultRoot(path))
	}
	return roots
}

// confineInvoice takes the input's files away if it has turned out to be an e-invoice.
func (r *rendering) confineInvoice(top *xmlsrc.Node) {
	if r.options.Root == "" && (access.IsInvoice(top) || access.IsInvoice(assemble.FirstFile(top.Document()))) {
		r.files.Input = access.ForInvoice
	}
}

func isZippedEPUB(path string) bool { return strings.EqualFold(filepath.Ext(path), ".epub") }
