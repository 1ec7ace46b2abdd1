package bind

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

type imageSettings struct {
	content.Image
	src string
}

var imageFields = props.Fields[imageSettings]{
	{Name: "src", Set: func(i *imageSettings, v *props.Value) { i.src = v.Text() }},
	{Name: "alt", Set: func(i *imageSettings, v *props.Value) { i.Alt = v.Text() }},
	{Name: "width", Set: func(i *imageSettings, v *props.Value) { i.Width = v.Size() }},
	{Name: "height", Set: func(i *imageSettings, v *props.Value) { i.Height = v.Size() }},
	{Name: "valign", Set: func(i *imageSettings, v *props.Value) { i.VAlign = v.VAlign() }},
}

func (r *Run) image(args []script.Value) (script.Value, error) {
	settings := imageSettings{Image: content.Image{Meta: r.meta(content.RoleFigure)}, src: args[0].Str()}
	if err := imageFields.Read(&settings, args[0].Object()); err != nil {
		return script.Value{}, err
	}
	if settings.src == "" {
		return r.placeholder(diag.Errorf(settings.Pos, "the image has no src"), "no image")
	}
	var err error
	if settings.Source, err = r.loadImage(settings.src); err != nil {
		d := diag.Errorf(settings.Pos, "image: %w", err)
		if origin := r.attributeWith(settings.src); origin != nil {
			d.Pos = origin.Pos()
		} else if caller := r.c.Caller(); errors.Is(err, fs.ErrNotExist) && !isBuiltin(caller) {
			d.WithNote(caller, "asked for here").WithHint("a path starts at the document; asset(path) starts at the layout")
		}
		return r.placeholder(d, filepath.Base(settings.src))
	}
	return r.content(&settings.Image)
}

// placeholder reports content that cannot be printed, and stands in for it in a draft.
func (r *Run) placeholder(d *diag.Diagnostic, text string) (script.Value, error) {
	r.report(d)
	look := props.Literal("border", "0.8pt red", "padding", "0.3em", "color", "red", "font", "sans-serif", "size", "8pt")
	meta := r.meta(content.RoleNone)
	label := &content.Text{Meta: meta, Text: fmt.Sprintf("%.80s", text)}
	return r.content(&content.InlineBox{Meta: meta, Style: look.Style, Box: look.Box, Children: []content.Node{label}})
}

// resolve finds a path from the file of the element being processed.
func (r *Run) resolve(reference string) (string, error) {
	from := r.job.Top.Document().Name()
	if n := r.at.node; n != nil && n.Pos().IsValid() {
		from = n.Pos().File()
	}
	return confine.Resolve(from, reference)
}

func (r *Run) readFile(reference string) (path string, data []byte, err error) {
	if path, err = r.resolve(reference); err != nil {
		return "", nil, err
	}
	r.Inputs = append(r.Inputs, path)
	data, err = r.job.Files.ReadFile(path)
	return path, data, err
}

func (r *Run) loadImage(reference string) (display.Image, error) {
	path, err := r.resolve(reference)
	if err != nil {
		return nil, err
	}
	if loaded, ok := r.images[path]; ok {
		return loaded, nil
	}
	loaded, err := r.program.images.load(r.job.Files, path)
	if err == nil {
		err = r.c.Reserve(loaded.Bytes())
	}
	if err != nil {
		return nil, err
	}
	r.imageBytes += loaded.Bytes()
	if r.images == nil {
		r.images = map[string]display.Image{}
	}
	r.images[path] = loaded
	r.Inputs = append(r.Inputs, path)
	return loaded, nil
}

// imageCache prepares an image once for all the documents that show it.
type imageCache struct {
	mu      sync.Mutex
	entries map[imageFile]func() (*raster.Image, error)
	size    int64
}

// imageFile is one version of a file.
type imageFile struct {
	path     string
	size     int64
	modified time.Time
}

// imageCacheSize is in bytes of files. Past it the cache starts again, so a picture for each record does not add up.
const imageCacheSize = 64 << 20

func (c *imageCache) load(files *confine.Files, path string) (*raster.Image, error) {
	// Each document opens the file for itself, since it may be allowed less than the last.
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	key, err := identify(file, path)
	if err = errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	c.mu.Lock()
	load, ok := c.entries[key]
	if !ok {
		load = sync.OnceValues(func() (*raster.Image, error) { return readImage(files, path) })
		if c.size += key.size; c.entries == nil || c.size > imageCacheSize {
			c.entries, c.size = map[imageFile]func() (*raster.Image, error){}, key.size
		}
		c.entries[key] = load
	}
	c.mu.Unlock()
	return load()
}

func identify(file *os.File, path string) (imageFile, error) {
	info, err := file.Stat()
	if err != nil {
		return imageFile{}, err
	}
	path, err = filepath.Abs(path)
	return imageFile{path, info.Size(), info.ModTime()}, err
}

func readImage(files *confine.Files, path string) (*raster.Image, error) {
	data, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	loaded, err := raster.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return loaded, nil
}
