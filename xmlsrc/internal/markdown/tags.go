package markdown

import (
	"path"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// isSettingTag reports whether a tag is one of KiTTy's that print no text. Any Markdown may have two of them.
func isSettingTag(name string, isKiTTy bool) bool {
	switch name {
	case "pagebreak", "toc":
		return true
	case "param", "style-info", "context", "set-column", "font-load", "include", "code-style", "columnbreak",
		"clear-float", "appendix":
		return isKiTTy
	}
	return false
}

// startsWithDialectTag looks for a tag that only a document for KiTTy would have.
func startsWithDialectTag(html string) bool {
	t, length := scanTag(strings.TrimSpace(html))
	// HTML has a <param> too, which always has a name.
	isHTML := t.name == "param" && t.get("name") != ""
	if length == 0 || !t.isEmpty || isHTML || isSettingTag(t.name, false) {
		return false
	}
	return isSettingTag(t.name, true) || quotationMarks(t.name) != ""
}

// quotationMarks returns what <backq3/>, <monotype-q2/>, <lq/> and the like stand for.
func quotationMarks(name string) string {
	const most = 100
	name = strings.TrimPrefix(name, "monotype-")
	stem := strings.TrimRight(name, "0123456789")
	count, _ := strconv.Atoi(name[len(stem):])
	switch {
	case stem == "backq":
		return strings.Repeat("`", min(count, most))
	case stem == "q":
		return strings.Repeat("'", min(count, most))
	case name == "lq":
		return "‘"
	case name == "rq":
		return "’"
	}
	return ""
}

// isDialectTag reports whether a tag is KiTTy's in this document, and not HTML.
func (r *reader) isDialectTag(name string) bool {
	return isSettingTag(name, r.isKiTTy) || r.isKiTTy && quotationMarks(name) != ""
}

// dialectTag acts on a start tag of KiTTy's.
func (r *reader) dialectTag(t tag) {
	switch t.name {
	case "pagebreak":
		r.add(element("pagebreak", t.pos))
	case "columnbreak":
		r.add(element("pagebreak", t.pos, "to", "column"))
	case "clear-float":
		r.add(element("div", t.pos, "clear", "yes"))
	case "toc":
		r.contents(t)
	case "include":
		r.include(t.get("file"), t.pos)
	case "context":
		for _, a := range t.attributes {
			r.tableSettings[a.Name] = a
		}
	case "param":
		for _, a := range t.attributes {
			r.param(a)
		}
	case "font-load":
		r.loadFont(t)
	case "set-column", "appendix":
		if r.top() != r.root {
			r.warn(t.pos, "<%s> has no effect here; it needs a line of its own, outside lists and quotations", t.name)
			return
		}
		r.add(element(t.name, t.pos, "count", t.get("value")))
	case "style-info":
		r.styleInfo(t)
	case "code-style":
		r.codeStyle(t)
	default:
		marks := quotationMarks(t.name)
		name := "span"
		if strings.HasPrefix(t.name, "monotype-") || marks[0] == '`' {
			name = "code"
		}
		r.add(element(name, t.pos).addText(marks))
	}
}

func (r *reader) contents(t tag) {
	r.add(element("toc", t.pos, "depth", t.get("depth")))
	if strings.Contains(t.get("with"), "lof") {
		r.add(element("toc", t.pos, "of", "figures"))
	}
	if strings.Contains(t.get("with"), "lot") {
		r.add(element("toc", t.pos, "of", "tables"))
	}
}

func (r *reader) param(a xmlsrc.Attribute) {
	switch a.Name {
	case "style":
		r.documentStyle(a)
	case "multibytefont": // Fonts are found character by character.
	case "titleSize", "subtitleSize":
		r.setData(a.Name, asLength(a.Value), a.Pos)
	case "backgroundImage":
		r.setData(a.Name, r.imagePath(a.Value), a.Pos)
	default:
		r.setData(a.Name, a.Value, a.Pos)
	}
}

// documentStyle takes a name such as JBookA4_2Cols apart. That of a user's own style stays whole.
func (r *reader) documentStyle(a xmlsrc.Attribute) {
	name, isJapanese := strings.CutPrefix(a.Value, "J")
	name, hasColumns := strings.CutSuffix(name, "_2Cols")
	if name != "ArticleA4" && name != "BookA4" {
		r.setData("style", a.Value, a.Pos)
		return
	}
	r.setData("style", name, a.Pos)
	if isJapanese {
		r.root.setAt("lang", "ja", a.Pos)
	}
	if hasColumns {
		r.root.setAt("columns", "2", a.Pos)
	}
}

func (r *reader) styleInfo(t tag) {
	name, setting := t.get("name"), t.get("value")
	switch {
	case name == "hyphenationRule":
		r.root.setAt("lang", setting, t.pos)
		return
	case name == "columns":
		r.root.setAt("columns", setting, t.pos)
		return
	case strings.HasSuffix(name, "Size"), strings.HasPrefix(name, "margin."):
		setting = asLength(setting)
	case strings.HasSuffix(strings.ToLower(name), "color"):
		setting = color(setting)
	}
	r.add(element(t.name, t.pos, "name", name, "value", setting))
}

func (r *reader) codeStyle(t tag) {
	name, setting := t.get("name"), t.get("value")
	if name != "box" {
		setting = color(setting)
	}
	language := t.get("lang") + t.get("language")
	r.add(element(t.name, t.pos, "for", language, "theme", t.get("theme"), "name", name, "value", setting))
}

// font is what <font-load> gave a name to.
type font struct{ family, shape string }

func (r *reader) loadFont(t tag) {
	parts := strings.Split(t.get("info"), ",")
	if len(parts) < 4 {
		r.warn(t.pos, `<font-load> needs info="Name,type,shape,File.ttf"`)
		return
	}
	file := path.Base(strings.ReplaceAll(strings.TrimSpace(parts[3]), `\`, "/"))
	f := font{family: file, shape: strings.TrimSpace(parts[2])}
	if r.FontFamily != nil {
		f.family = r.FontFamily(file)
	}
	r.fonts[strings.TrimSpace(parts[0])] = f
}
