package bibtex

import (
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
)

// commandTable has the commands of TeX that are known outside formulas.
type commandTable struct {
	symbols map[string]string
	accents map[string]accent
	// formats take an argument, and declarations hold to the end of their group.
	formats, declarations map[string]rich.Mark
	specials              map[string]func(*texReader)
}

var (
	commandsOnce sync.Once
	allCommands  commandTable
)

// commands is no sync.OnceValue, since the specials refer back to it, and Go would see a cycle of initialisation.
func commands() *commandTable {
	commandsOnce.Do(func() {
		allCommands = commandTable{symbols(), accents(), formats(), declarations(), specials()}
	})
	return &allCommands
}

func isKnown(name string) bool {
	table := commands()
	_, isSymbol := table.symbols[name]
	_, isAccent := table.accents[name]
	_, isDeclaration := table.declarations[name]
	return isSymbol || isAccent || isDeclaration || takesText(name) || table.specials[name] != nil
}

// takesText reports whether the command that begins a text is one such as \textit.
func takesText(text string) bool {
	name, _ := cutCommand(text)
	_, isFormat := commands().formats[name]
	return isFormat
}

func symbols() map[string]string {
	all := map[string]string{
		"&": "&", "%": "%", "$": "$", "#": "#", "_": "_", "{": "{", "}": "}", "": `\`,
		" ": " ", "\n": " ", "\t": " ", `\`: " ", ",": "\u202f", ";": " ", ":": " ", "space": " ", "quad": " ",
		"newline": " ", "par": " ", "newblock": " ", "thinspace": "\u202f", "nobreakspace": "\u00a0", "-": "\u00ad",
		"/": "", "@": "", "!": "", "relax": "", "protect": "", "xspace": "", "unskip": "", "ignorespaces": "",
		"allowbreak": "", "nobreak": "", "break": "", "linebreak": "", "small": "", "footnotesize": "", "sf": "",
		"sffamily": "", "rmfamily": "", "normalsize": "", "scriptsize": "", "large": "", "isdot": "",

		"aa": "å", "AA": "Å", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "o": "ø", "O": "Ø", "ss": "ß", "SS": "ẞ",
		"l": "ł", "L": "Ł", "i": "ı", "j": "ȷ", "dh": "ð", "DH": "Ð", "dj": "đ", "DJ": "Đ", "th": "þ", "TH": "Þ",
		"ng": "ŋ", "NG": "Ŋ", "cprime": "ʹ",

		"TeX": "TeX", "LaTeX": "LaTeX", "LaTeXe": "LaTeX2ε", "BibTeX": "BibTeX", "XeTeX": "XeTeX", "LuaTeX": "LuaTeX",
		"ConTeXt": "ConTeXt", "METAFONT": "METAFONT", "MF": "METAFONT",

		"S": "§", "P": "¶", "dag": "†", "ddag": "‡", "copyright": "©", "pounds": "£", "euro": "€", "dots": "…",
		"ldots": "…", "slash": "/", "hyphen": "-", "lq": "‘", "rq": "’", "glqq": "„", "grqq": "“", "glq": "‚",
		"grq": "‘", "flqq": "«", "frqq": "»", "guillemotleft": "«", "guillemotright": "»", "guillemetleft": "«",
		"guillemetright": "»", "quotedblbase": "„", "ndash": "–", "mdash": "—", "bibrangedash": "–",
		"addcomma": ",", "adddot": ".", "addperiod": ".", "addcolon": ":", "addsemicolon": ";", "addspace": " ",
		"adddotspace": ". ", "addnbspace": "\u00a0", "addabbrvspace": " ",

		"textendash": "–", "textemdash": "—", "textellipsis": "…", "textquoteleft": "‘", "textquoteright": "’",
		"textquotedblleft": "“", "textquotedblright": "”", "textquotesingle": "'", "textquotedbl": `"`,
		"textexclamdown": "¡", "textquestiondown": "¿", "textbackslash": `\`, "textasciitilde": "~",
		"textasciicircum": "^", "textasciigrave": "`", "textasciiacute": "´", "textunderscore": "_", "textbar": "|",
		"textless": "<", "textgreater": ">", "textbraceleft": "{", "textbraceright": "}", "textdollar": "$",
		"textsection": "§", "textparagraph": "¶", "textdagger": "†", "textdaggerdbl": "‡", "textbullet": "•",
		"textperiodcentered": "·", "textcopyright": "©", "textregistered": "®", "texttrademark": "™",
		"textdegree": "°", "textcelsius": "℃", "textpm": "±", "texttimes": "×", "textdiv": "÷", "textminus": "−",
		"textmu": "µ", "texteuro": "€", "textsterling": "£", "textyen": "¥", "textcent": "¢", "textnumero": "№",
		"textonehalf": "½", "textonequarter": "¼", "textthreequarters": "¾", "textperthousand": "‰",
		"textordfeminine": "ª", "textordmasculine": "º", "textrightarrow": "→", "textleftarrow": "←",
		"textasteriskcentered": "∗", "textprime": "′", "textthinspace": "\u202f",
	}
	// Exporters write Greek letters as \textalpha, and people as \alpha with no dollars.
	greek := []string{
		"alpha", "beta", "gamma", "delta", "epsilon", "zeta", "eta", "theta", "iota", "kappa", "lambda", "mu", "nu",
		"xi", "omicron", "pi", "rho", "varsigma", "sigma", "tau", "upsilon", "phi", "chi", "psi", "omega",
	}
	for i, name := range greek {
		small := string('α' + rune(i))
		capitalized := strings.ToUpper(name[:1]) + name[1:]
		for _, prefix := range []string{"", "text"} {
			all[prefix+name] = small
			all[prefix+capitalized] = strings.ToUpper(small)
		}
	}
	return all
}

func accents() map[string]accent {
	return map[string]accent{
		"`": {"\u0300", "`"}, "'": {"\u0301", "´"}, "^": {"\u0302", "^"}, "~": {"\u0303", "~"}, "=": {"\u0304", "¯"},
		"u": {"\u0306", "˘"}, ".": {"\u0307", "˙"}, `"`: {"\u0308", "¨"}, "h": {"\u0309", ""}, "r": {"\u030a", "˚"},
		"H": {"\u030b", "˝"}, "v": {"\u030c", "ˇ"}, "d": {"\u0323", "."}, "c": {"\u0327", "¸"}, "k": {"\u0328", "˛"},
		"b": {"\u0331", "_"}, "t": {"\u0361", ""}, "textcommabelow": {"\u0326", ","},
	}
}

func formats() map[string]rich.Mark {
	return map[string]rich.Mark{
		"emph": rich.Italic, "textit": rich.Italic, "mkbibemph": rich.Italic, "mkbibitalic": rich.Italic,
		"textsl": rich.Italic, "textup": rich.Upright, "textbf": rich.Bold, "mkbibbold": rich.Bold,
		"textmd": rich.Regular, "textsc": rich.SmallCaps, "texttt": rich.Code, "underline": rich.Underline,
		"textsuperscript": rich.Superscript, "mkbibsuperscript": rich.Superscript, "textsubscript": rich.Subscript,
		"enquote": rich.Quoted, "mkbibquote": rich.Quoted, "textnormal": rich.Plain,
		"textrm": rich.KeepCase, "textsf": rich.KeepCase, "text": rich.KeepCase, "mbox": rich.KeepCase,
		"hbox": rich.KeepCase, "NoCaseChange": rich.KeepCase, "mathrm": rich.KeepCase, "acro": rich.KeepCase,
	}
}

func declarations() map[string]rich.Mark {
	return map[string]rich.Mark{
		"em": rich.Italic, "it": rich.Italic, "itshape": rich.Italic, "sl": rich.Italic, "slshape": rich.Italic,
		"bf": rich.Bold, "bfseries": rich.Bold, "sc": rich.SmallCaps, "scshape": rich.SmallCaps, "tt": rich.Code,
		"ttfamily": rich.Code, "rm": rich.Upright, "upshape": rich.Upright, "normalfont": rich.Plain,
	}
}

func specials() map[string]func(*texReader) {
	skip := func(r *texReader) { r.rawArgument() }
	address := func(r *texReader) rich.Text { return rich.OfKind(rich.Verbatim, verbatim(r.rawArgument().text)) }
	inCase := func(to rich.Case) func(*texReader) {
		return func(r *texReader) { r.out.Add(r.argument().InCase(to, "").Marked(rich.KeepCase)) }
	}
	second := func(r *texReader) {
		r.rawArgument()
		r.out.Add(r.argument())
	}
	return map[string]func(*texReader){
		"noopsort": skip, "noop": skip, "index": skip, "hspace": skip, "vphantom": skip, "hyphenation": skip,
		"foreignlanguage": second, "textcolor": second,
		"MakeUppercase": inCase(rich.Upper), "uppercase": inCase(rich.Upper), "MakeLowercase": inCase(rich.Lower),
		"lowercase": inCase(rich.Lower), "autocap": inCase(rich.AsWritten),
		"ensuremath":    func(r *texReader) { r.addMath(r.rawArgument()) },
		"mkbibparens":   func(r *texReader) { r.out.Add(r.argument().Between("(", ")")) },
		"mkbibbrackets": func(r *texReader) { r.out.Add(r.argument().Between("[", "]")) },
		"path":          func(r *texReader) { r.out.Add(address(r)) },
		"nolinkurl":     func(r *texReader) { r.out.Add(address(r)) },
		"texorpdfstring": func(r *texReader) {
			r.out.Add(r.argument())
			r.rawArgument()
		},
		"url": func(r *texReader) {
			text := address(r)
			r.out.Add(text.AsLink(text.String()))
		},
		"doi": func(r *texReader) {
			target := "https://doi.org/" + address(r).String()
			r.out.Add(rich.OfKind(rich.Verbatim, target).AsLink(target))
		},
		"href": func(r *texReader) {
			target := address(r).String()
			r.out.Add(r.argument().AsLink(target))
		},
	}
}
