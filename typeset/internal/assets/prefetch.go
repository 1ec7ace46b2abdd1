package assets

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// These bound the memory of pixels that are being decoded. A larger picture waits for its turn.
const mostImagesAhead, mostPixelsAhead = 6, 25_000_000

// loadImageFile takes up a picture that was started ahead, if there is one.
func (l *Loader) loadImageFile(files *confine.Files, path string) (*imageFile, error) {
	if load, ok := l.prefetched[path]; ok && files == l.config.Provenance.Files.Input {
		return load()
	}
	return l.config.Cache.loadImage(files, path, l.config.Memory.Room())
}

// guessNextImages expects the next elements of the current one's name to make their references from the same attribute.
func (l *Loader) guessNextImages(reference string) {
	n := l.config.Place.Node()
	cores := runtime.GOMAXPROCS(0)
	origin := attributeNaming(n, reference)
	if origin == nil || cores == 1 {
		return
	}
	before, after, _ := strings.Cut(reference, origin.Text())
	alike, _ := n.Document().ElementsNamed(n.LocalName())
	at, isListed := slices.BinarySearchFunc(alike, n, xmlsrc.Compare)
	if !isListed {
		return
	}
	following := alike[at+1:]
	for _, next := range following[:min(cores+1, mostImagesAhead, len(following))] {
		for attribute := range next.Attributes() {
			if attribute.Name() != origin.Name() {
				continue
			}
			if path, err := confine.Resolve(next.Pos().File(), before+attribute.Text()+after); err == nil {
				l.prefetchImage(path)
			}
		}
	}
}

// attributeNaming returns the one that a reference was made of, perhaps with a folder and an extension added, or nil.
func attributeNaming(n *xmlsrc.Node, reference string) *xmlsrc.Node {
	stem := strings.TrimSuffix(filepath.Base(reference), filepath.Ext(reference))
	if n == nil || stem == "" {
		return nil
	}
	var longest *xmlsrc.Node
	for attribute := range n.Attributes() {
		text := attribute.Text()
		isPart := strings.Contains(reference, text) && strings.Contains(text, stem)
		if isPart && (longest == nil || len(text) > len(longest.Text())) {
			longest = attribute
		}
	}
	return longest
}

// prefetchImage has another core prepare a picture. It reads as the input may, which is the least that anyone may.
func (l *Loader) prefetchImage(path string) {
	files := l.config.Provenance.Files.Input
	if l.prefetched[path] != nil || l.images[imageKey{address: path, files: files}] != nil {
		return
	}
	if l.prefetched == nil {
		l.prefetched = map[string]imageLoader{}
	}
	cache := l.config.Cache
	room := l.config.Memory.Room()
	load := sync.OnceValues(func() (*imageFile, error) { return cache.loadImage(files, path, room) })
	l.prefetched[path] = load
	l.config.Prefetch.Go(func() {
		data, err := files.ReadFile(path)
		if err == nil && raster.HasAtMost(data, mostPixelsAhead) {
			_, _ = load() // An error shows again if the picture is wanted.
		}
	})
}
