package markdown

import (
	"bytes"
	"cmp"
	"image"
	_ "image/jpeg" // for DecodeConfig
	_ "image/png"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
)

// imageOptions returns what KiTTy writes in place of an image's description, or nil if this is a description.
func imageOptions(description string) options {
	key, _, isPair := strings.Cut(description, "=")
	if !isPair {
		return nil
	}
	switch key {
	case "scale", "float", "caption", "label", "box", "padding", "offsetY":
		return optionsIn(unescape(description))
	}
	return nil
}

// isForDarkScreens reports whether a node is the twin that GitHub or MkDocs shows on a dark page in place of a picture,
// or a link with nothing else in it. Paper is light.
func (n *node) isForDarkScreens() bool {
	switch n.name {
	case "img":
		return hasDarkFragment(n.get("src"))
	case "a":
		if hasDarkFragment(n.get("href")) {
			return true
		}
		hasTwin := false
		for _, child := range n.children {
			if child.isBlank() {
				continue
			}
			if child.name != "img" || !child.isForDarkScreens() {
				return false
			}
			hasTwin = true
		}
		return hasTwin
	}
	return false
}

func hasDarkFragment(address string) bool {
	return strings.HasSuffix(address, "#gh-dark-mode-only") || strings.HasSuffix(address, "#only-dark")
}

// setSource gives an <img> its file, and the page that a fragment such as #page=2 names in a PDF.
func (r *reader) setSource(img *node, address string, pos diag.Pos) {
	if hasDarkFragment(address) {
		img.setAt("src", address, pos)
		return
	}
	img.setAt("src", r.imagePath(address), pos)
	if isWebAddress(address) {
		// Nothing is fetched, so this is printed for a picture that has no description.
		img.setAt("data-file-name", fileNameIn(address), pos)
	}
	if _, parameters, ok := strings.Cut(strings.ToLower(address), ".pdf#page="); ok {
		page, _, _ := strings.Cut(parameters, "&")
		img.setAt("page", page, pos)
	}
}

func isWebAddress(address string) bool {
	return strings.HasPrefix(address, "http://") || strings.HasPrefix(address, "https://") ||
		strings.HasPrefix(address, "//")
}

// fileNameIn returns the last part of an address's path, without its escapes if those spell printable text.
func fileNameIn(address string) string {
	if end := strings.IndexAny(address, "?#"); end >= 0 {
		address = address[:end]
	}
	name := path.Base(address)
	plain := confine.Unescape(name)
	if !utf8.ValidString(plain) || strings.ContainsFunc(plain, unicode.IsControl) {
		return name
	}
	return plain
}

// imagePath returns the file that an address means, as a path from the present file. A web address stays as it is.
func (r *reader) imagePath(address string) string {
	if _, err := confine.Resolve("", address); err != nil {
		return address
	}
	address, _, _ = strings.Cut(address, "?")
	if withoutFragment, _, hasFragment := strings.Cut(address, "#"); hasFragment {
		// A name such as C#.png should be escaped, but seldom is.
		whole, _ := confine.Resolve(r.source.Name, confine.Unescape(address))
		if !r.canRead(whole) {
			address = withoutFragment
		}
	}
	address = confine.Unescape(address)

	first, _ := confine.Resolve(r.source.Name, address)
	second, _ := confine.Resolve(r.secondBase(address), strings.TrimLeft(address, "/"))
	if second == first || r.canRead(first) || !r.canRead(second) {
		return address
	}
	relative, err := filepath.Rel(filepath.Dir(r.source.Name), second)
	if err != nil {
		return address
	}
	return filepath.ToSlash(relative)
}

// secondBase returns the file from which an address is tried if it leads to nothing from the present one.
func (r *reader) secondBase(address string) string {
	switch {
	case r.book == nil:
		// KiTTy starts at the main file in an included one, and a README means its folder by a leading slash.
		return r.reading[0]
	case strings.HasPrefix(address, "/"):
		return filepath.Join(r.book.folder, "index.md")
	}
	// MkDocs makes a folder of each page, and the addresses in HTML start there.
	return filepath.Join(strings.TrimSuffix(r.source.Name, filepath.Ext(r.source.Name)), "index.md")
}

func (r *reader) canRead(path string) bool {
	_, err := r.ReadFile(path)
	return err == nil
}

func (r *reader) image(n *ast.Image) {
	description := r.plainText(n)
	given := imageOptions(description)
	if given != nil {
		description = given["caption"]
	}
	img := r.picture(unescape(string(n.Destination)), unescape(description), given, r.at(n.Pos()))
	img.set("data-caption", unescape(string(n.Title)))
	if given["float"] != "" {
		img = r.asFigure(img)
	}
	r.add(img)
}

// picture keeps the options as attributes, since it is not known yet whether the image stands alone.
func (r *reader) picture(address, description string, given options, pos diag.Pos) *node {
	img := element("img", pos)
	r.setSource(img, address, pos)
	img.set("alt", description)
	for _, name := range []string{"scale", "float", "caption", "label", "box"} {
		img.set("data-"+name, given[name])
	}
	img.set("data-padding", asLength(given["padding"]))
	img.set("data-offsetY", asLength(given["offsetY"]))
	scale, _ := strconv.ParseFloat(given["scale"], 64)
	if scale > 0 {
		img.set("width", r.scaledWidth(img.get("src"), scale))
	} else if r.isKiTTy && (given != nil || description == "") {
		// Within a line, KiTTy makes a picture as tall as the line.
		img.set("height", "1.3em")
	}
	return img
}

// scaledWidth counts a pixel as a point, as KiTTy does within a line. A file's faults show when it is printed.
func (r *reader) scaledWidth(address string, scale float64) string {
	path, err := confine.Resolve(r.source.Name, address)
	if err != nil {
		return ""
	}
	pixels, isKnown := r.pixelWidths[path]
	if !isKnown {
		data, _ := r.ReadFile(path)
		size, _, _ := image.DecodeConfig(bytes.NewReader(data))
		pixels = size.Width
		r.pixelWidths[path] = pixels
	}
	if pixels == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(pixels)*scale, 'f', 2, 64) + "pt"
}

// asFigure sets an image apart from the text. The figure takes over its options, but for its box and padding.
func (r *reader) asFigure(img *node) *node {
	scale := img.remove("data-scale")
	side := img.remove("data-float")
	caption := img.remove("data-caption")
	label := img.remove("data-label")
	if r.isKiTTy {
		for _, onlyWithinLine := range []string{"data-offsetY", "width", "height"} {
			img.remove(onlyWithinLine)
		}
	}
	// An image that is written KiTTy's way, with no description of its own, fills the measure.
	if r.isKiTTy && img.get("alt") == caption {
		scale = cmp.Or(scale, "1")
	}
	figure := element("figure", img.pos, "float", side, "id", img.remove("id")).add(img)
	if scale != "" {
		r.scaleFigure(figure, scale)
	}
	if caption != "" {
		figure.add(element("caption", img.pos).addText(caption))
	}
	r.labels.add(label, figure)
	return figure
}

// scaleFigure gives a figure a share of the measure as its width.
func (r *reader) scaleFigure(figure *node, scale string) {
	const widestFloat = 0.7
	share, err := strconv.ParseFloat(scale, 64)
	// The test is written so that NaN fails it.
	if err != nil || !(share > 0) {
		r.warn(figure.pos, "scale is a number from 0 to 1, not %.40q", scale)
		share = 1
	}
	if figure.get("float") != "" {
		share = min(share, widestFloat)
	}
	figure.set("width", strconv.FormatFloat(100*min(share, 1), 'f', -1, 32)+"%")
}
