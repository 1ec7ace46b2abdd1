package batch

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset"
	"github.com/kitty-typeset/kitty/typeset/internal/access"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// allowFiles decides what each input may read, given the paths that the operator named.
func (j *Job) allowFiles(paths []string) {
	j.Roots = map[string]string{}
	// A shell pattern may name thousands of files in one folder, whose checkout need be sought only once.
	rootOfFolder := map[string]string{}
	for _, path := range paths {
		folder := "."
		info, err := os.Stat(path)
		isOnDisk := path != "-" && err == nil
		isFile := isOnDisk && info.Mode().IsRegular()
		if isFile {
			folder = filepath.Dir(path)
		} else if isOnDisk && info.IsDir() {
			folder = path
		}
		if rootOfFolder[folder] == "" {
			rootOfFolder[folder] = confine.Absolute(access.FolderRoot(folder))
		}
		root := rootOfFolder[folder]
		if isFile {
			j.Roots[confine.Absolute(path)] = root
			j.Roots[path] = root
		}
		if j.Options.Root == "" && !slices.Contains(j.Options.LayoutDirs, root) {
			j.Options.LayoutDirs = append(j.Options.LayoutDirs, root)
		}
	}
	for i := range j.Inputs {
		j.Inputs[i].ReadFile = j.readerFor(j.Inputs[i])
	}
}

// readerFor returns what reads the entities and inclusions of an input.
func (j *Job) readerFor(input xmlsrc.Input) func(path string) ([]byte, error) {
	limit := j.Options.Limits.OrDefault().Memory
	if j.Options.Root != "" {
		return confine.New(j.Options.Root).AtMost(limit).ReadFile
	}
	root := j.Roots[confine.Absolute(input.Name)]
	if root == "" {
		return access.ForData.ReadFile
	}
	return access.UnlessInvoice(input, confine.New(root).AtMost(limit).ReadFile)
}

// setRoot tells a job what the input of its record may read.
func (s *Setup) setRoot(job *typeset.Job) {
	if s.Roots == nil {
		return
	}
	// The name as it was given comes first, since making it absolute asks the system for the working directory.
	name := job.Node.Document().Name()
	job.Root = s.Roots[name]
	if job.Root == "" {
		job.Root = s.Roots[confine.Absolute(name)]
	}
	job.IsData = job.Root == ""
}

// OpenBelow opens a file that an input asks for, if root is one that this setup gives to an input.
func (s *Setup) OpenBelow(root, path string) (*os.File, error) {
	isGiven := root == confine.Absolute(s.Options.Root) || slices.Contains(s.Options.LayoutDirs, root)
	if root == "" || !isGiven {
		return access.ForData.Open(path)
	}
	return confine.New(root).Open(path)
}
