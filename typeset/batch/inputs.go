package batch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Input is a file of records, with its format.
type Input = xmlsrc.Input

// Open gives the job an input like model for each path. A folder stands for the data files directly in it, and "-" for stdin.
// What can be read only once is copied to a temporary file, which release removes. If the job has no root, the first path gives it one.
func (j *Job) Open(ctx context.Context, paths []string, stdin io.Reader, model Input) (release func(), err error) {
	if j.Options.Root == "" && len(paths) > 0 {
		j.Options.Root = typeset.DefaultRoot(paths[0])
	}
	model.ReadFile = confine.New(j.Options.Root).ReadFile
	list := &inputList{model: model}
	for _, path := range paths {
		if err := list.add(ctx, path, stdin); err != nil {
			list.release()
			return nil, err
		}
	}
	j.Inputs = list.inputs
	return list.release, nil
}

type inputList struct {
	model  xmlsrc.Input
	inputs []xmlsrc.Input
	copies []*os.File
}

func (l *inputList) add(ctx context.Context, path string, stdin io.Reader) error {
	if path == "-" {
		return l.addCopy(ctx, "stdin", stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return confine.PathError("cannot read", filepath.Clean(path), err)
	}
	defer file.Close()
	switch info, err := file.Stat(); {
	case err != nil:
		return err
	case info.IsDir():
		return l.addFolder(path)
	case !info.Mode().IsRegular():
		return l.addCopy(ctx, path, file)
	}
	l.addFile(path)
	return nil
}

func (l *inputList) addFile(path string) {
	l.addInput(path, func() (io.ReadCloser, error) { return os.Open(path) })
}

func (l *inputList) addInput(name string, open func() (io.ReadCloser, error)) {
	input := l.model
	input.Name, input.Open = name, open
	l.inputs = append(l.inputs, input)
}

func (l *inputList) addFolder(path string) error {
	entries, err := os.ReadDir(path)
	before := len(l.inputs)
	for _, entry := range entries {
		var format xmlsrc.Format
		name := entry.Name()
		if !entry.IsDir() && name[0] != '.' && format.Set(strings.TrimPrefix(filepath.Ext(name), ".")) == nil {
			l.addFile(filepath.Join(path, name))
		}
	}
	if err == nil && len(l.inputs) == before {
		err = fmt.Errorf("the folder %s has no XML, CSV or JSON files", path)
	}
	return err
}

func (l *inputList) addCopy(ctx context.Context, name string, from io.Reader) error {
	file, err := os.CreateTemp("", "kitty-input-")
	if err != nil {
		return err
	}
	l.copies = append(l.copies, file)
	_ = os.Remove(file.Name()) // Where an open file can be removed, not even a kill leaves the data behind.
	size, err := io.Copy(file, interruptible{io.NopCloser(from), ctx})
	l.addInput(name, func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, size)), nil })
	return err
}

func (l *inputList) release() {
	for _, file := range l.copies {
		_ = errors.Join(file.Close(), os.Remove(file.Name()))
	}
}
