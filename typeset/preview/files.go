package preview

import (
	"context"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/typeset/internal/filestate"
)

// Files are polled, and looking at a document's files takes microseconds.
const (
	shortestPause = 25 * time.Millisecond
	// restFactor keeps the polling of very many files to a small share of one core.
	restFactor = 50
	// settleTime lets an editor finish saving.
	settleTime = 5 * time.Millisecond
	// fontsEvery is how many looks go by between those into the font folders.
	fontsEvery = 8
)

// watched is the files that builds have asked for, each as it was before it was read.
type watched struct {
	fontDirs []string
	fonts    filestate.Snapshot

	mu    sync.Mutex
	files filestate.Snapshot
}

func newWatched(fontDirs []string) *watched {
	return &watched{fontDirs: fontDirs, fonts: filestate.FontsIn(fontDirs), files: filestate.Snapshot{}}
}

// add may be called from any goroutine.
func (w *watched) add(path string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if _, isKnown := w.files[path]; !isKnown {
		w.files[path] = filestate.Of(path)
	}
}

// look adds to changed what is no longer as it was, and reports whether there was any.
func (w *watched) look(changed map[string]bool, atFonts bool) (found bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for path, before := range w.files {
		if now := filestate.Of(path); !filestate.IsSame(before, now) {
			w.files[path] = now
			changed[path] = true
			found = true
		}
	}
	if atFonts {
		if now := filestate.FontsIn(w.fontDirs); !w.fonts.Equal(now) {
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
