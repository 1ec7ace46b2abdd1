package bind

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

// imagesAhead has other cores prepare the pictures that a document is likely to show next. A wrong guess changes
// no result.
type imagesAhead struct {
	byPath  map[string]imageLoader
	loading sync.WaitGroup
}

// These bound the memory of pixels that are being decoded. A larger picture waits for its turn.
const mostImagesAhead, mostPixelsAhead = 6, 25_000_000

// loadImageFile takes up a picture that was started ahead, if there is one.
func (r *Run) loadImageFile(files *confine.Files, path string) (*imageFile, error) {
	if load, ok := r.imagesAhead.byPath[path]; ok && files == r.job.Files.Input {
		return load()
	}
	return r.program.loadImage(files, path, r.roomForPicture())
}

// guessNextImages expects the next elements of the current one's name to make their references from the same attribute.
func (r *Run) guessNextImages(reference string) {
	n, cores := r.at.node, runtime.GOMAXPROCS(0)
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
	for _, next := range alike[at+1 : min(at+1+min(cores+1, mostImagesAhead), len(alike))] {
		for attribute := range next.Attributes() {
			if attribute.Name() != origin.Name() {
				continue
			}
			if path, err := confine.Resolve(next.Pos().File(), before+attribute.Text()+after); err == nil {
				r.startImage(path)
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

func (r *Run) startImage(path string) {
	a, shared, files := &r.imagesAhead, r.program.Shared, r.job.Files.Input
	if a.byPath[path] != nil || r.images[imageKey{address: path, files: files}] != nil {
		return
	}
	if a.byPath == nil {
		a.byPath = map[string]imageLoader{}
	}
	room := r.roomForPicture()
	load := sync.OnceValues(func() (*imageFile, error) { return shared.loadImage(files, path, room) })
	a.byPath[path] = load
	a.loading.Go(func() {
		defer func() { _ = recover() }() // A fault shows again if the picture is wanted.
		if data, err := files.ReadFile(path); err == nil && raster.HasAtMost(data, mostPixelsAhead) {
			_, _ = load()
		}
	})
}
