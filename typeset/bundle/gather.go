package bundle

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset"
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
	scripts, asScript := scriptFiles(main)
	if g.IsLayout = asScript != nil; g.IsLayout {
		var asLayout error
		if scripts, asLayout = layoutFiles(main, options); asLayout != nil {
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
		g.allowed = confine.New(cmp.Or(options.Root, typeset.DefaultRoot(main)), filepath.Dir(main)).With(options.FontDirs...)
		sources, err := readSources(scripts)
		if err != nil {
			return nil, err
		}
		fonts = fontsOf(sources, options, flags)
		for _, source := range sources {
			g.addAssets(source)
		}
	}
	if err := g.name(); err != nil {
		return nil, err
	}
	g.Main, g.Members = g.Members[0].Name, append(g.Members, fonts...)
	for i, flag := range g.Flags {
		if flag.IsFile {
			g.Flags[i].Value = "flags/" + flag.Name
			g.Members = append(g.Members, Member{g.Flags[i].Value, flag.Value})
		}
	}
	return &g.Contents, nil
}

// likelier chooses between the faults of a program as a script and as a layout. Taken for the wrong one, it lacks more names.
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
}

func (g *gathering) add(path string) (isNew bool) {
	absolute, _ := filepath.Abs(path)
	if isNew = !g.seen[absolute]; isNew {
		g.seen[absolute], g.Members = true, append(g.Members, Member{Name: absolute, Path: path})
	}
	return isNew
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
	for i := 0; err == nil && i < len(children); i++ {
		if name := children[i].Name(); name[0] != '.' {
			err = g.addAll(filepath.Join(path, name), depth+1)
		}
	}
	return err
}

// name names the members by their paths from the nearest folder that holds them all.
func (g *gathering) name() error {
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
