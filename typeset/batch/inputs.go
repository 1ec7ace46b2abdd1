package batch

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// Input is a file of records, with its format.
type Input = xmlsrc.Input

// Open gives the job an input like model for each path. "-" stands for stdin, and a folder for the data files
// directly in it; all else in the folder will be reported as [Skipped]. What can be read only once is copied to a
// temporary file, which release removes. Unless the job has a root, only files that are named may read others.
func (j *Job) Open(ctx context.Context, paths []string, stdin io.Reader, model Input) (release func(), err error) {
	list := &inputList{model: model, namedRoot: j.Options.Root, hasLayout: j.Layout != ""}
	for _, path := range paths {
		if err := list.add(ctx, path, stdin); err != nil {
			list.release()
			return nil, err
		}
	}
	j.Inputs = list.inputs
	j.skipped = list.skippedOnce()
	j.allowFiles(paths)
	return list.release, nil
}

// inputList gathers what the paths of a job stand for.
type inputList struct {
	model Input
	// namedRoot is the root that the operator gave, or "".
	namedRoot string
	hasLayout bool

	inputs  []Input
	skipped []Outcome
	copies  []*os.File
}

func (l *inputList) add(ctx context.Context, path string, stdin io.Reader) error {
	input := l.model
	if path == "-" {
		input.Name = "stdin"
		return l.addCopy(ctx, input, stdin)
	}
	input.Name = path
	file, err := os.Open(path)
	if err != nil {
		return confine.PathError("cannot read", filepath.Clean(path), err)
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return l.addFolder(ctx, path)
	case !info.Mode().IsRegular():
		return l.addCopy(ctx, input, file)
	}
	l.addFile(input)
	return nil
}

// addFile adds an input whose name is its path.
func (l *inputList) addFile(input Input) {
	input.Open = func() (io.ReadCloser, error) { return os.Open(input.Name) }
	l.inputs = append(l.inputs, input)
}

// addCopy adds an input that can be read only once, such as a pipe. Streaming reads each input twice.
func (l *inputList) addCopy(ctx context.Context, input Input, from io.Reader) error {
	file, err := os.CreateTemp("", "kitty-input-")
	if err != nil {
		return err
	}
	l.copies = append(l.copies, file)
	_ = os.Remove(file.Name()) // Where an open file can be removed, not even a kill leaves the data behind.
	size, err := io.Copy(file, interruptible{io.NopCloser(from), ctx})
	if err != nil {
		return err
	}
	input.Open = func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(file, 0, size)), nil }
	l.inputs = append(l.inputs, input)
	return nil
}

// skippedOnce leaves out what another path has brought in after all, as in "inbox inbox/late", and what was met twice.
func (l *inputList) skippedOnce() []Outcome {
	if len(l.skipped) == 0 {
		return nil
	}
	seen := map[string]bool{}
	for _, input := range l.inputs {
		seen[confine.Absolute(input.Name)] = true
	}
	return slices.DeleteFunc(l.skipped, func(skipped Outcome) bool {
		path := confine.Absolute(skipped.Input)
		wasSeen := seen[path]
		seen[path] = true
		return wasSeen
	})
}

func (l *inputList) release() {
	for _, file := range l.copies {
		_ = errors.Join(file.Close(), os.Remove(file.Name()))
	}
}
