package bind

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/content"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout/imported"
	"github.com/kitty-typeset/kitty/pdfout/raster"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/dataurl"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
)

type imageSettings struct {
	src  string
	page int
}

var imageFields = props.Fields[imageSettings]{
	{Name: "src", Set: func(i *imageSettings, v *props.Value) { i.src = v.Text() }},
	{Name: "page", Set: func(i *imageSettings, v *props.Value) { i.page = v.Int(1, 1e9) }},
}

func (r *Run) image(args []script.Value) (script.Value, error) {
	settings := imageSettings{src: args[0].Str(), page: 1}
	node, err := readPicture(r, imageFields, &settings, args[0].Object())
	if err != nil {
		return script.Value{}, err
	}
	if settings.src == "" {
		return r.placeholder(diag.Errorf(node.Pos, "the image has no src"), "no image")
	}
	err = r.loadImage(node, settings)
	if err != nil {
		if inside, ok := errors.AsType[*diag.Diagnostic](err); ok && inside.Pos.IsValid() {
			return r.placeholder(shownAt(inside, node.Pos), nameOfImage(settings.src))
		}
		d := diag.Errorf(node.Pos, "image: %w", err)
		if origin := r.attributeWith(settings.src); origin != nil {
			d.Pos = origin.Pos()
		} else if caller := r.c.Caller(); errors.Is(err, fs.ErrNotExist) && !isBuiltin(caller) {
			d.WithNote(caller, "asked for here").
				WithHint("a path starts at the document; asset(path) starts at the layout")
		}
		return r.placeholder(d, nameOfImage(settings.src))
	}
	return r.content(node)
}

// embeddedImage is the name of a picture in a data URL.
const embeddedImage = "(embedded picture)"

func nameOfImage(reference string) string {
	if dataurl.Is(reference) {
		return embeddedImage
	}
	return filepath.Base(reference)
}

// shownAt returns a copy of a fault in a picture's file, which says where the picture is.
func shownAt(fault *diag.Diagnostic, pos diag.Pos) *diag.Diagnostic {
	d := *fault
	if d.Pos.Source != pos.Source {
		d.Notes = append(slices.Clip(d.Notes), diag.Note{Pos: pos, Message: "the picture is shown here"})
	}
	return &d
}

// placeholder reports content that cannot be printed, and stands in for it in a draft.
func (r *Run) placeholder(d *diag.Diagnostic, text string) (script.Value, error) {
	r.report(d)
	look := props.Literal("border", "0.8pt red", "padding", "0.3em", "color", "red", "font", "sans-serif", "size",
		"8pt")
	meta := r.meta(display.RoleNone)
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

// openImage returns a file with its path.
func (r *Run) openImage(reference string) (*imageFile, string, error) {
	if dataurl.Is(reference) {
		return r.openEmbeddedImage(reference)
	}
	path, err := r.resolve(reference)
	if err != nil {
		return nil, "", err
	}
	files := r.filesFor(reference)
	file, err := r.imageOnce(imageKey{address: path, files: files}, func() (*imageFile, error) {
		// A file that is missing or damaged counts too, since mending it may change the pages.
		r.Inputs = append(r.Inputs, path)
		file, err := r.loadImageFile(files, path)
		if err == nil {
			r.guessNextImages(reference)
		}
		return file, err
	})
	return file, path, err
}

// openEmbeddedImage reads a data URL as if it were a file beside the document.
func (r *Run) openEmbeddedImage(address string) (*imageFile, string, error) {
	path, err := r.resolve(embeddedImage)
	if err != nil {
		return nil, "", err
	}
	file, err := r.imageOnce(imageKey{address: address, files: r.job.Files.Input}, func() (*imageFile, error) {
		data, err := dataurl.Decode(address)
		if err != nil {
			return nil, err
		}
		return r.program.decodeImage(r.job.Files.Input, path, data, r.roomForPicture())
	})
	return file, path, err
}

// imageKey is a path or a data URL with whose it is, since the input may not show what the layout may.
type imageKey struct {
	address string
	files   *confine.Files
	// page is set instead for a page of a PDF, whose memory is counted apart from its file's.
	page *imported.Page
}

func (r *Run) imageOnce(key imageKey, load func() (*imageFile, error)) (*imageFile, error) {
	if file, ok := r.images[key]; ok {
		return file, nil
	}
	file, err := load()
	if err == nil {
		err = r.hold(file)
	}
	if err != nil {
		return nil, err
	}
	if r.images == nil {
		r.images = map[imageKey]*imageFile{}
	}
	r.images[key] = file
	return file, nil
}

// hold counts a picture toward the run's memory and inputs, and reports what is wrong within it.
func (r *Run) hold(file *imageFile) error {
	if err := r.c.Reserve(file.bytes); err != nil {
		return err
	}
	r.heldBytes += file.bytes
	for _, n := range file.neighbours {
		r.Inputs = append(r.Inputs, n.path)
	}
	if file.warning != nil {
		r.report(diag.Warningf(r.pos(), "image: %v", file.warning))
	}
	if file.svg != nil {
		for _, fault := range file.svg.Faults {
			r.report(shownAt(fault, r.pos()))
		}
	}
	return nil
}

func (r *Run) loadImage(node *content.Image, settings imageSettings) error {
	file, path, err := r.openImage(settings.src)
	if errors.Is(err, fs.ErrNotExist) && strings.Contains(settings.src, "%") {
		// XHTML and its like name a file by a URI, in which a space is %20.
		file, path, err = r.openImage(confine.Unescape(settings.src))
	}
	if err != nil {
		return err
	}
	if file.pdf != nil {
		node.Source, err = r.importPage(file.pdf, settings.page, node.Pos)
	} else {
		node.Source, err = file.picture(settings.page)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if file.svg != nil {
		node.Alt = cmp.Or(node.Alt, file.svg.Title)
	}
	return nil
}

func (r *Run) pdfPageCount(args []script.Value) (script.Value, error) {
	file, _, err := r.openImage(args[0].Str())
	if err != nil {
		return script.Value{}, err
	}
	return script.Int(file.pageCount()), nil
}

// imageSize gives null for what cannot be shown, so that a layout can try another file.
func (r *Run) imageSize(args []script.Value) (script.Value, error) {
	var node content.Image
	isShown := r.loadImage(&node, imageSettings{src: args[0].Str(), page: 1}) == nil
	if !isShown {
		return script.Value{}, nil
	}
	width, height := node.Source.Size()
	var pixels script.Value
	if picture, ok := node.Source.(*raster.Image); ok {
		across, _ := picture.Pixels()
		pixels = script.Int(across)
	}
	names := []string{"width", "height", "pixels"}
	return r.c.NewRecord(names, script.Double(float64(width)), script.Double(float64(height)), pixels).Value(), nil
}
