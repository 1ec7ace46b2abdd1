package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
)

// Contents is what goes into an executable.
type Contents struct {
	Manifest
	Members []Member
	// Warnings are for what the program may read and will not find.
	Warnings typeset.Diagnostics
}

// Member is a file with its name in the bundle.
type Member struct{ Name, Path string }

// Gather compiles a script or a layout, and finds the files that it needs. It is a layout if it uses a layout's functions
// or styles. The options are for a layout, and included names more files and folders.
func Gather(main string, options typeset.Options, included []string, flags []Flag) (*Contents, error) {
	g := gathering{seen: map[string]bool{}, hasIncluded: len(included) > 0}
	g.Flags = slices.Clone(flags)
	// What does not compile as a script is tried as a layout.
	scripts, asScript := scriptFiles(main)
	g.IsLayout = asScript != nil || htmltemplate.IsFile(main)
	if g.IsLayout {
		var asLayout error
		scripts, asLayout = layoutFiles(main, options)
		if asLayout != nil && htmltemplate.IsFile(main) {
			return nil, asLayout
		}
		if asLayout != nil {
			return nil, likelier(diag.AsList(asScript), diag.AsList(asLayout))
		}
	}
	for _, path := range scripts {
		g.add(path)
	}
	g.allowed = confine.Unconfined()
	for _, path := range included {
		if err := g.addAll(path, 0); err != nil {
			return nil, err
		}
	}
	var fonts []Member
	if g.IsLayout {
		root := cmp.Or(options.Root, typeset.DefaultRoot(main))
		g.allowed = confine.New(root, filepath.Dir(main)).With(options.FontDirs...)
		sources, err := g.addNamedByLayout(scripts)
		if err != nil {
			return nil, err
		}
		g.allowed = g.allowed.With(options.SheetFolders()...)
		for _, sheet := range options.CSS {
			if err := g.addFile(sheet); err != nil {
				return nil, err
			}
		}
		fonts = fontsOf(sources, g.families, options, flags)
	}
	if err := g.nameMembers(); err != nil {
		return nil, err
	}
	g.Main = g.Members[0].Name
	g.Members = append(g.Members, fonts...)
	for i, flag := range g.Flags {
		isSheet := func(m Member) bool { return confine.Absolute(m.Path) == confine.Absolute(flag.Value) }
		if at := slices.IndexFunc(g.Members, isSheet); flag.Name == "css" && at >= 0 {
			g.Flags[i].Value = g.Members[at].Name // It stays beside the files that it names.
		} else if flag.IsFile {
			g.Flags[i].Value = "flags/" + flag.Name
			g.Members = append(g.Members, Member{g.Flags[i].Value, flag.Value})
		}
	}
	return &g.Contents, nil
}

// likelier chooses between the faults of a program as a script and as a layout.
// Taken for the wrong one, it lacks more names.
func likelier(asScript, asLayout diag.List) diag.List {
	if len(asScript) < len(asLayout) {
		return asScript
	}
	return asLayout
}

// scriptFiles returns a script and then its imports.
func scriptFiles(main string) ([]string, error) {
	sources, err := readSources([]string{main})
	if err != nil {
		return nil, err
	}
	program, err := script.Compile(sources[0], script.Options{System: true, Import: script.FileImporter(os.ReadFile)})
	if err != nil {
		return nil, err
	}
	paths := []string{main}
	for _, source := range program.Sources() {
		paths = append(paths, source.Name)
	}
	return paths, nil
}

// layoutFiles returns a layout and then its imports.
func layoutFiles(main string, options typeset.Options) (paths []string, err error) {
	options.CSS = nil
	options.Observe = func(path string) {
		if _, err := os.Stat(path); err == nil && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	_, err = typeset.Compile(main, options)
	return paths, err
}

func readSources(paths []string) (sources []*diag.Source, err error) {
	for _, path := range paths {
		source, err := script.ReadSource(confine.Unconfined().ReadFile, path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

type gathering struct {
	Contents
	// allowed keeps someone else's layout from carrying off a file that it could not read.
	allowed     *confine.Files
	seen        map[string]bool
	hasIncluded bool
	// families are the lists of them in the style sheets.
	families []string
	// missing are the files that a script or a template names, and that are not there.
	missing []string
}

// OpenAssets finds the files that a layout names, as [Gather] does, and reads each through open. It takes the paths
// of the layout and then its imports, and those of the style sheets. It returns the files that are missing, but for
// those that only a style sheet names, whose rules may never apply.
func OpenAssets(layout, sheets []string, open func(path string) (fs.File, error)) (missing []string) {
	g := gathering{seen: map[string]bool{}, allowed: confine.New().SuppliedBy(open)}
	// What cannot be read is reported when a record needs it.
	if len(layout) > 0 {
		_, _ = g.addNamedByLayout(layout)
	}
	for _, sheet := range sheets {
		_ = g.addFile(sheet)
	}
	return g.missing
}

// warnOfLeftOut takes the error of a file that is named at some position, and cannot be added.
func (g *gathering) warnOfLeftOut(pos diag.Pos, what string, err error) {
	g.Warnings = append(g.Warnings, diag.Warningf(pos, "this %s is not in the executable: %v", what, err))
	fault, hasPath := errors.AsType[*fs.PathError](err)
	isInSheet := strings.EqualFold(filepath.Ext(pos.File()), ".css")
	if hasPath && errors.Is(err, fs.ErrNotExist) && !isInSheet {
		g.missing = append(g.missing, fault.Path)
	}
}

// addNamedByLayout adds the files that a layout's scripts or its template name, and returns the scripts.
func (g *gathering) addNamedByLayout(paths []string) ([]*diag.Source, error) {
	if htmltemplate.IsFile(paths[0]) {
		data, err := confine.Unconfined().ReadFile(paths[0])
		g.addNamedByTemplate(paths[0], data)
		return nil, err
	}
	sources, err := readSources(paths)
	for _, source := range sources {
		g.addAssets(source)
	}
	return sources, err
}

// add adds a file once. Its name is its absolute path until nameMembers has run.
func (g *gathering) add(path string) (isNew bool) {
	absolute, _ := filepath.Abs(path)
	if g.seen[absolute] {
		return false
	}
	g.seen[absolute] = true
	g.Members = append(g.Members, Member{Name: absolute, Path: path})
	return true
}

// addAll adds a file, or those in a folder that are not hidden.
func (g *gathering) addAll(path string, depth int) error {
	const deepest = 32
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return g.addFile(path)
	}
	if depth == deepest {
		return fmt.Errorf("%s lies more than %d folders deep", path, deepest)
	}
	children, err := os.ReadDir(path)
	if err != nil {
		return err
	}
	for _, child := range children {
		if child.Name()[0] == '.' {
			continue
		}
		if err := g.addAll(filepath.Join(path, child.Name()), depth+1); err != nil {
			return err
		}
	}
	return nil
}

// nameMembers names the members by their paths from the nearest folder that holds them all.
func (g *gathering) nameMembers() error {
	top := filepath.Dir(g.Members[0].Name)
	for _, member := range g.Members {
		for {
			below, err := filepath.Rel(top, member.Name)
			if err != nil {
				return errors.New(member.Path + " is on another drive than the program")
			}
			if filepath.IsLocal(below) {
				break
			}
			top = filepath.Dir(top)
		}
	}
	for i, member := range g.Members {
		below, _ := filepath.Rel(top, member.Name)
		if g.IsLayout {
			below = filepath.Join("layout", below)
		}
		g.Members[i].Name = filepath.ToSlash(below)
	}
	return nil
}
