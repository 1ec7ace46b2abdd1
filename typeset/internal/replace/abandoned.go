package replace

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"time"
)

// clearAbandoned removes the claims of dead runs from a folder, with their temporary files.
// It only tidies, so what cannot be read or removed is left without a word.
func clearAbandoned(folder string) {
	if largeFolders.wasListedLately(folder) {
		return
	}
	names := namesIn(os.Open(folder))
	largeFolders.note(folder, len(names))
	for _, name := range names {
		if isClaim(name) {
			clearIfAbandoned(folder, name)
		}
	}
}

func namesIn(folder *os.File, err error) []string {
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(0)
	return names
}

func isClaim(name string) bool {
	rest, hasPrefix := strings.CutPrefix(name, namePrefix)
	id, hasSuffix := strings.CutSuffix(rest, nameSuffix)
	const idLength = 16
	return hasPrefix && hasSuffix && len(id) >= idLength && strings.Trim(id, "0123456789abcdef") == ""
}

func clearIfAbandoned(folder, name string) {
	// The folder may be one that others write to, so no link in it and no line of a claim may lead out of it.
	root, err := os.OpenRoot(folder)
	if err != nil {
		return
	}
	defer root.Close()
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return
	}
	claim, err := root.OpenFile(name, os.O_RDWR, 0)
	if err != nil {
		return
	}
	isAbandoned := lock(claim) == nil
	if isAbandoned {
		prefix := strings.TrimSuffix(name, nameSuffix) + "-"
		for subfolder := range subfoldersOf(claim) {
			removeTemporaries(root, subfolder, prefix)
		}
	}
	_ = claim.Close()
	if isAbandoned {
		_ = root.Remove(name)
	}
}

// subfoldersOf returns the set of the folders in which a claim has given names.
func subfoldersOf(claim io.Reader) map[string]bool {
	subfolders := map[string]bool{".": true}
	lines := bufio.NewScanner(claim)
	for lines.Scan() {
		if subfolder, err := strconv.Unquote(lines.Text()); err == nil {
			subfolders[subfolder] = true
		}
	}
	return subfolders
}

func removeTemporaries(root *os.Root, subfolder, prefix string) {
	if info, err := root.Stat(subfolder); err != nil || !info.IsDir() {
		return
	}
	for _, name := range namesIn(root.Open(subfolder)) {
		if strings.HasPrefix(name, prefix) && strings.HasSuffix(name, nameSuffix) {
			_ = root.RemoveAll(filepath.Join(subfolder, name))
		}
	}
}

// largeFolders keeps a program that writes many files into one folder from listing them all again for each.
var largeFolders listings

// listings remembers the large folders that were listed in the last minute.
type listings struct {
	mu     sync.Mutex
	since  time.Time
	listed map[string]bool
}

func (l *listings) wasListedLately(folder string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.since) > time.Minute {
		l.since = time.Now()
		l.listed = map[string]bool{}
	}
	return l.listed[folder]
}

func (l *listings) note(folder string, entries int) {
	const large = 1000
	if entries < large {
		return
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.listed[folder] = true
}
