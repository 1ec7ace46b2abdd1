package server

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

type template struct {
	*batch.Setter
	// folder is absolute.
	folder string
}

func compileAll(paths []string, setup batch.Setup) (map[string]*template, error) {
	templates := map[string]*template{}
	for _, path := range paths {
		layouts, err := layoutsAt(path)
		if err != nil {
			return nil, err
		}
		for _, layout := range layouts {
			name := strings.TrimSuffix(filepath.Base(layout), filepath.Ext(layout))
			if other := templates[name]; other != nil {
				return nil, fmt.Errorf("%s and %s would both be served as /%s", other.Layout, layout, name)
			}
			if templates[name], err = compile(layout, setup); err != nil {
				return nil, err
			}
		}
	}
	return templates, nil
}

func layoutsAt(path string) (layouts []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, nil // compiling says what is wrong with it
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if extension := strings.ToLower(filepath.Ext(entry.Name())); entry.Name()[0] != '.' && (extension == ".klt" || extension == ".kx") {
			layouts = append(layouts, filepath.Join(path, entry.Name()))
		}
	}
	if err == nil && layouts == nil {
		err = fmt.Errorf("the folder %s has no layouts", path)
	}
	return layouts, err
}

func compile(layout string, setup batch.Setup) (t *template, err error) {
	if setup.Layout, err = filepath.Abs(layout); err != nil {
		return nil, err
	}
	t = &template{folder: filepath.Dir(setup.Layout)}
	files := confine.New(t.folder)
	// Unlike a root, this leaves out the font folders, and its refusal names none of the server's.
	setup.Options.Root, setup.Options.Fetch = "", func(path string) (string, error) {
		file, err := files.Open(path)
		if _, isOutside := errors.AsType[*confine.OutsideError](err); isOutside {
			return "", fmt.Errorf("%s is outside the template's folder", filepath.Base(path))
		} else if err != nil {
			return "", err
		}
		return path, file.Close()
	}
	t.Setter, err = setup.Compile()
	return t, err
}

// withoutFolder keeps the server's paths out of what a client is told.
func (t *template) withoutFolder(problems []batch.Problem) []batch.Problem {
	local := strings.NewReplacer(t.folder+string(filepath.Separator), "")
	for i, p := range problems {
		p.File, p.Message, p.Fix, p.Text = local.Replace(p.File), local.Replace(p.Message), local.Replace(p.Fix), local.Replace(p.Text)
		problems[i] = p
	}
	return problems
}
