package markdown

import (
	"path"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// settingTags are those of KiTTy's tags that print no text, besides <pagebreak> and <toc>, which any Markdown may have.
const settingTags = "param style-info context set-column font-load include code-style columnbreak clear-float appendix"

func hasDialectTag(html string) bool {
	t, length := scanTag(strings.TrimSpace(html))
	// HTML has a <param> too, which always has a name.
	isHTML := t.name == "param" && t.get("name") != ""
	return length > 0 && t.isEmpty && !isHTML && (isAmong(t.name, settingTags) || quotationMarks(t.name) != "")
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

// dialectTag acts on a tag if it is KiTTy's.
func (r *reader) dialectTag(t tag) bool {
	marks := quotationMarks(t.name)
	switch {
	case isAmong(t.name, "pagebreak toc"):
	case !r.isKiTTy || marks == "" && !isAmong(t.name, settingTags):
		return false
	}
	if t.isEnd {
		return true
	}
	switch t.name {
	case "pagebreak":
		r.add(element("pagebreak", t.pos))
	case "columnbreak":
		r.add(element("pagebreak", t.pos, "to", "column"))
	case "clear-float":
		r.add(element("div", t.pos, "clear", "yes"))
	case "toc":
		r.add(element("toc", t.pos, "depth", t.get("depth")))
		for _, list := range [][2]string{{"lof", "figures"}, {"lot", "tables"}} {
			if strings.Contains(t.get("with"), list[0]) {
				r.add(element("toc", t.pos, "of", list[1]))
			}
		}
	case "include":
		r.include(t.get("file"), t.pos)
	case "context":
		for _, a := range t.attributes {
			r.context[a.Name] = a
		}
	case "param":
		for _, a := range t.attributes {
			r.param(a)
		}
	case "font-load":
		r.loadFont(t)
	case "set-column", "appendix":
		if r.top() == r.root {
			r.add(element(t.name, t.pos, "count", t.get("value")))
		} else {
			r.warn(t.pos, "<%s> has no effect here; it needs a line of its own, outside lists and quotations", t.name)
		}
	case "style-info":
		r.styleInfo(t)
	case "code-style":
		value := t.get("value")
		if t.get("name") != "box" {
			value = color(value)
		}
		r.add(element(t.name, t.pos, "for", t.get("lang")+t.get("language"), "theme", t.get("theme"), "name", t.get("name"), "value", value))
	default:
		name := "span"
		if strings.HasPrefix(t.name, "monotype-") || marks[0] == '`' {
			name = "code"
		}
		r.add(element(name, t.pos).addText(marks))
	}
	return true
}

func (r *reader) param(a xmlsrc.Attribute) {
	switch a.Name {
	case "style":
		name, isJapanese := strings.CutPrefix(a.Value, "J")
		name, hasColumns := strings.CutSuffix(name, "_2Cols")
		if !isAmong(name, "ArticleA4 BookA4") {
			name, isJapanese, hasColumns = a.Value, false, false
		}
		r.root.setAt("data-style", name, a.Pos)
		if isJapanese {
			r.root.setAt("lang", "ja", a.Pos)
		}
		if hasColumns {
			r.root.setAt("columns", "2", a.Pos)
		}
	case "multibytefont": // Fonts are found character by character.
	case "titleSize", "subtitleSize":
		r.setData(a.Name, length(a.Value), a.Pos)
	case "backgroundImage":
		r.root.setAt("data-"+a.Name, r.imagePath(a.Value), a.Pos)
	default:
		r.setData(a.Name, a.Value, a.Pos)
	}
}

func (r *reader) styleInfo(t tag) {
	switch name, value := t.get("name"), t.get("value"); {
	case name == "hyphenationRule":
		r.root.setAt("lang", value, t.pos)
	case name == "columns":
		r.root.setAt("columns", value, t.pos)
	case strings.HasSuffix(name, "Size"), strings.HasPrefix(name, "margin."):
		r.add(element(t.name, t.pos, "name", name, "value", length(value)))
	case strings.HasSuffix(strings.ToLower(name), "color"):
		r.add(element(t.name, t.pos, "name", name, "value", color(value)))
	default:
		r.add(element(t.name, t.pos, "name", name, "value", value))
	}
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
