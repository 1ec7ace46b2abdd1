package preview

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/fonts"
)

// Files are polled. The system's notifications miss network and container mounts, the targets of links, and files
// in folders that do not exist yet, and looking at a document's files takes microseconds.
const (
	shortestPause = 25 * time.Millisecond
	// restFactor keeps the polling of very many files to a small share of one core.
	restFactor = 50
	// settleTime lets an editor finish saving.
	settleTime = 5 * time.Millisecond
	// fontsEvery is how many looks go by between those into the font folders.
	fontsEvery = 8
)

// snapshot has nil for a file that is missing.
type snapshot map[string]fs.FileInfo

func stat(path string) fs.FileInfo {
	info, _ := os.Stat(path)
	return info
}

func isSame(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a == b
	}
	return os.SameFile(a, b) && a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) && a.Mode() == b.Mode()
}

// watched is the files that builds have asked for, each as it was before it was read.
type watched struct {
	fontDirs []string
	fonts    snapshot

	mu    sync.Mutex
	files snapshot
}

func newWatched(fontDirs []string) *watched {
	return &watched{fontDirs: fontDirs, fonts: fontsIn(fontDirs), files: snapshot{}}
}

// add may be called from any goroutine.
func (w *watched) add(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, isKnown := w.files[path]; !isKnown {
		w.files[path] = stat(path)
	}
}

// look adds to changed what is no longer as it was, and reports whether there was any.
func (w *watched) look(changed map[string]bool, atFonts bool) (found bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, before := range w.files {
		if now := stat(path); !isSame(before, now) {
			w.files[path] = now
			changed[path] = true
			found = true
		}
	}
	if atFonts {
		if now := fontsIn(w.fontDirs); !maps.EqualFunc(w.fonts, now, isSame) {
			w.fonts = now
			changed[w.fontDirs[0]] = true // Any of the folders will do to have the template compiled again.
			found = true
		}
	}
	return found
}

// await returns the files that have changed, once they have stopped changing, or none when the context ends.
func (w *watched) await(ctx context.Context) map[string]bool {
	changed := map[string]bool{}
	for round := 1; ; round++ {
		started := time.Now()
		found := w.look(changed, round%fontsEvery == 0 || len(changed) > 0)
		pause := max(shortestPause, restFactor*time.Since(started))
		if found {
			pause = settleTime
		} else if len(changed) > 0 {
			return changed
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(min(pause, time.Second)):
		}
	}
}

// fontsIn has nil for each of the folders that is missing. Other files are left out, since the PDF may be among them.
func fontsIn(dirs []string) snapshot {
	found := snapshot{}
	visited := map[string]bool{} // Links may lead in a circle.
	var visit func(dir string)
	visit = func(dir string) {
		target, _ := filepath.EvalSymlinks(dir)
		children, err := os.ReadDir(dir)
		if err != nil {
			found[dir] = nil
		}
		if visited[target] {
			return
		}
		visited[target] = true
		for _, child := range children {
			switch path := filepath.Join(dir, child.Name()); {
			case strings.HasPrefix(child.Name(), "."):
			case fonts.IsFontName(path):
				found[path] = stat(path)
			case !child.Type().IsRegular():
				if info := stat(path); info != nil && info.IsDir() {
					visit(path)
				}
			}
		}
	}
	for _, dir := range dirs {
		visit(dir)
	}
	return found
}
