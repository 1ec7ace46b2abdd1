package markdown

import (
	"bytes"
	"cmp"
	"image"
	_ "image/jpeg" // for DecodeConfig
	_ "image/png"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark/ast"

	"github.com/kitty-typeset/kitty/internal/confine"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

// imageOptions returns what KiTTy writes in place of an image's description, or nil if this is a description.
func imageOptions(description string) options {
	key, _, isPair := strings.Cut(description, "=")
	if !isPair || !isAmong(key, "scale float caption label box padding offsetY") {
		return nil
	}
	return optionsIn(unescape(description))
}

// imagePath unescapes a path. The main file's folder is tried second, since KiTTy starts there in an included file,
// and a README means it by a leading slash.
func (r *reader) imagePath(address string) string {
	if _, err := confine.Resolve("", address); err != nil {
		return address
	}
	address, _, _ = strings.Cut(address, "?")
	address = confine.Unescape(address)
	own, _ := confine.Resolve(r.source.Name, address)
	if main, _ := confine.Resolve(r.reading[0], strings.TrimLeft(address, "/")); main != own {
		if !r.canRead(own) && r.canRead(main) {
			if path, err := filepath.Rel(filepath.Dir(r.source.Name), main); err == nil {
				return filepath.ToSlash(path)
			}
		}
	}
	return address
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
	img := element("img", pos, "src", r.imagePath(address), "alt", description)
	for name := range strings.FieldsSeq("scale float caption label box") {
		img.set("data-"+name, given[name])
	}
	img.set("data-padding", length(given["padding"]))
	img.set("data-offsetY", length(given["offsetY"]))
	if scale, _ := strconv.ParseFloat(given["scale"], 64); scale > 0 {
		img.set("width", r.scaledWidth(img.get("src"), scale))
	} else if r.isKiTTy && (given != nil || description == "") {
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
		pixels, r.pixelWidths[path] = size.Width, size.Width
	}
	if pixels == 0 {
		return ""
	}
	return strconv.FormatFloat(float64(pixels)*scale, 'f', 2, 64) + "pt"
}

// asFigure sets an image apart from the text.
func (r *reader) asFigure(img *node) *node {
	given := options{}
	img.attributes = slices.DeleteFunc(img.attributes, func(a xmlsrc.Attribute) bool {
		name, isOption := strings.CutPrefix(a.Name, "data-")
		given[name] = a.Value
		return isOption && name != "box" && name != "padding" || name == "width" || name == "height"
	})
	if r.isKiTTy && img.get("alt") == given["caption"] {
		given["scale"] = cmp.Or(given["scale"], "1")
	}
	const widestFloat = 0.7
	figure := element("figure", img.pos, "float", given["float"]).add(img)
	if text := given["scale"]; text != "" {
		scale, err := strconv.ParseFloat(text, 64)
		if err != nil || !(scale > 0) {
			r.warn(img.pos, "scale is a number from 0 to 1, not %.40q", text)
			scale = 1
		}
		if given["float"] != "" {
			scale = min(scale, widestFloat)
		}
		figure.set("width", strconv.FormatFloat(100*min(scale, 1), 'f', -1, 32)+"%")
	}
	if given["caption"] != "" {
		figure.add(element("caption", img.pos).addText(given["caption"]))
	}
	r.labels.add(given["label"], figure)
	return figure
}

// fenced converts a block between fences, whose first line may say language:option=value,option=value.
func (r *reader) fenced(n *ast.FencedCodeBlock) {
	var language, rest string
	pos := r.at(n.Pos())
	if n.Info != nil {
		language, rest, _ = strings.Cut(unescape(string(n.Info.Segment.Value(r.bytes))), ":")
		language, _, _ = strings.Cut(strings.ReplaceAll(strings.Trim(language, "{.} "), ",", " "), " ")
	}
	switch given := optionsIn(rest); strings.ToLower(language) {
	case "math":
		r.equation(r.withLines(element("math", pos, "display", "block"), n), given["label"])
	case "chart":
		r.add(r.withLines(element("chart", pos), n))
	default:
		if slices.Contains(strings.Split(rest, ","), "lineNumber") {
			given["lineNumber"] = "true"
		}
		r.add(r.withLines(element("pre", pos, "lang", language, "numbers", lookUp(given["lineNumber"], "true=yes false=no"),
			"data-box", given["box"], "color", color(given["color"]), "fill", color(given["bgcolor"])), n))
	}
}

// equation numbers a formula that has a label. Labels such as A(0.2)/B(0.6) number the lines at those depths.
func (r *reader) equation(math *node, label string) {
	r.add(math)
	labels := strings.Split(label, "/")
	if len(labels) == 1 {
		name, _, _ := strings.Cut(label, "(")
		r.labels.add(name, math)
		return
	}
	var source strings.Builder
	for _, line := range math.children {
		source.WriteString(line.text)
	}
	body := strings.TrimSpace(source.String())
	environment := "gather"
	if inner, ok := strings.CutPrefix(body, `\begin{aligned}`); ok && strings.HasSuffix(inner, `\end{aligned}`) {
		environment, body = "align", strings.TrimSuffix(inner, `\end{aligned}`)
	}
	rows := rowsOf(body)
	tags, next := slices.Repeat([]string{`\notag`}, len(rows)), 0
	for i, label := range labels {
		name, depth, _ := strings.Cut(strings.TrimSuffix(label, ")"), "(")
		row := next
		if fraction, err := strconv.ParseFloat(depth, 64); err == nil && fraction >= 0 && fraction <= 1 {
			row = max(next, min(int(fraction*float64(len(rows))), len(rows)-len(labels)+i))
		}
		if row >= len(rows) {
			r.warn(math.pos, "the formula has no line left for the label %.60q", name)
			break
		}
		anchor := element("math", math.pos)
		r.labels.add(name, anchor)
		tags[row], next = `\label{`+anchor.get("id")+`}`, row+1
	}
	for i := range rows {
		rows[i] += tags[i]
	}
	math.children = nil
	math.addText(`\begin{` + environment + `}` + strings.Join(rows, `\\`) + `\end{` + environment + `}`)
}

// rowsOf parts TeX at the line ends that are outside groups and environments.
func rowsOf(tex string) (rows []string) {
	start, depth := 0, 0
	for i := 0; i < len(tex); i++ {
		switch rest := tex[i:]; {
		case rest[0] == '{', strings.HasPrefix(rest, `\begin`):
			depth++
		case rest[0] == '}', strings.HasPrefix(rest, `\end`):
			depth--
		case strings.HasPrefix(rest, `\\`) && depth == 0:
			rows, start = append(rows, tex[start:i]), i+2
			i++
		case rest[0] == '\\':
			i++
		}
	}
	if strings.TrimSpace(tex[start:]) != "" {
		rows = append(rows, tex[start:])
	}
	return rows
}
