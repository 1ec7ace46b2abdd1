package batch

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/typeset/internal/htmltemplate"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// addFolder adds the data files directly in a folder, and notes every other file in or below it as skipped.
func (l *inputList) addFolder(ctx context.Context, folder string) error {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return confine.PathError("cannot read", filepath.Clean(folder), err)
	}
	inputsBefore := len(l.inputs)
	// A layout is for the data. A page that lies beside that is a template, a cover note or the like.
	skipsPages := l.hasLayout && slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		return !isPage(entry.Name()) && l.reasonToSkip(filepath.Join(folder, entry.Name()), entry) == ""
	})
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if entry.IsDir() {
			l.skipSubfolder(ctx, path)
			continue
		}
		if reason := l.reasonToSkip(path, entry); reason != "" {
			l.skip(path, reason)
			continue
		}
		if skipsPages && isPage(path) {
			l.skip(path, "it is a page of HTML among files of data")
			continue
		}
		input := l.model
		input.Name = path
		l.addFile(input)
	}
	if len(l.inputs) == inputsBefore {
		noData := fmt.Errorf("the folder %s has no XML, HTML, CSV, Excel or JSON files", folder)
		if len(entries) == 0 {
			return noData
		}
		// The folder fails as a file would, so that the batch goes on to say what it did hold.
		l.inputs = append(l.inputs, Input{Name: folder, Open: func() (io.ReadCloser, error) { return nil, noData }})
	}
	return context.Cause(ctx)
}

func (l *inputList) skip(path, reason string) {
	l.skipped = append(l.skipped, Outcome{Status: Skipped, Input: path, Reason: reason})
}

// skipSubfolder notes each file below a folder. Those are not set, since an inbox often holds its own archive.
func (l *inputList) skipSubfolder(ctx context.Context, subfolder string) {
	// The only error is the context's, which the caller returns.
	_ = filepath.WalkDir(subfolder, func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			l.skip(path, "it is a subfolder that cannot be read")
		case !entry.IsDir():
			l.skip(path, "it is in a subfolder")
		case isHidden(path):
			// One such as .git has thousands of files, and none is anybody's data.
			l.skip(path, "it is a hidden folder")
			return fs.SkipDir
		}
		return ctx.Err()
	})
}

// reasonToSkip returns "" for a file of data.
func (l *inputList) reasonToSkip(path string, entry fs.DirEntry) string {
	if isHidden(path) {
		return "it is hidden"
	}
	if strings.HasPrefix(entry.Name(), "~$") {
		return "it is the lock that Excel keeps beside an open workbook"
	}
	kind := entry.Type()
	isLink := kind&fs.ModeSymlink != 0
	if isLink {
		target, err := os.Stat(path)
		if err != nil {
			return "it is a link that leads nowhere"
		}
		kind = target.Mode()
	}
	var format xmlsrc.Format
	switch {
	case kind.IsDir():
		return "it is a link to a folder"
	case !kind.IsRegular():
		return "it is not a regular file" // Opening a pipe could wait for ever.
	case format.Set(strings.TrimPrefix(filepath.Ext(path), ".")) != nil:
		return "its extension is not xml, html, csv, tsv, xlsx, json or jsonl"
	case isLink && !l.mayFollow(path):
		return "it is a link to a file that is hidden or outside the folder"
	}
	return ""
}

// mayFollow reports whether a link leads to a file in its own folder, or below the root that the operator named.
// Whoever fills the folder, by an archive for one, could otherwise have any file on the machine printed.
func (l *inputList) mayFollow(link string) bool {
	target, err := filepath.EvalSymlinks(confine.Absolute(link))
	if err != nil {
		return false
	}
	return isVisibleBelow(filepath.Dir(link), target) || l.namedRoot != "" && isVisibleBelow(l.namedRoot, target)
}

// isVisibleBelow reports whether the way from a folder to a real path leads down, and through nothing that is hidden.
func isVisibleBelow(folder, realPath string) bool {
	realFolder, err := filepath.EvalSymlinks(confine.Absolute(folder))
	if err != nil {
		return false
	}
	way, err := filepath.Rel(realFolder, realPath)
	if err != nil {
		return false
	}
	for step := range strings.SplitSeq(way, string(filepath.Separator)) {
		if isHidden(step) { // So is "..".
			return false
		}
	}
	return true
}

func isHidden(path string) bool { return strings.HasPrefix(filepath.Base(path), ".") }

func isPage(path string) bool { return htmltemplate.IsFile(path) }
