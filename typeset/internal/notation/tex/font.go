package tex

import "github.com/kitty-typeset/kitty/layout/content/formula"

// These change the look of text.
func plainLook(l *formula.Look)     { *l = formula.Look{Bold: formula.Off, Italic: formula.Off} }
func boldLook(l *formula.Look)      { l.Bold = formula.On }
func italicLook(l *formula.Look)    { l.Italic = formula.On }
func sansLook(l *formula.Look)      { l.Family = "sans-serif" }
func monospaceLook(l *formula.Look) { l.Family = "monospace" }

// emphasisLook is italic, but upright within italic.
func emphasisLook(l *formula.Look) {
	if l.Italic == formula.On {
		l.Italic = formula.Off
	} else {
		l.Italic = formula.On
	}
}

// alphabets has for each the commands that take an argument, such as \mathbf.
var alphabets = [...]struct {
	commands names
	alphabet formula.Alphabet
	// switchName is the command, such as \bf, that holds to the end of its group. It may be empty.
	switchName string
	// inText is what the switch does to text. It may be nil.
	inText func(*formula.Look)
}{
	{names{"mathrm", "mathup", "symup"}, formula.Upright, "rm", plainLook},
	{names{"mathbf", "bold", "symbf"}, formula.Bold, "bf", boldLook},
	{names{"mathit", "symit"}, formula.Italic, "it", italicLook},
	{names{"mathsf", "symsf"}, formula.Sans, "sf", sansLook},
	{names{"mathtt"}, formula.Monospace, "tt", monospaceLook},
	{names{"mathcal"}, formula.Script, "cal", nil},
	{names{"mathscr"}, formula.Roundhand, "", nil},
	{names{"mathbb", "Bbb", "mathbbm", "mathds"}, formula.DoubleStruck, "", nil},
	{names{"mathfrak", "frak"}, formula.Fraktur, "", nil},
	{names{"mathsfit"}, formula.SansItalic, "", nil},
	{names{"mathbfit"}, formula.BoldItalic, "", nil},
}

func (all commandTable) addAlphabets() {
	for _, a := range alphabets {
		all.parses(a.commands, func(p *parser, t token) formula.Node {
			inner := font{alphabet: a.alphabet, hasAlphabet: true, isBold: p.font.isBold, text: p.font.text}
			return p.ordinary(p.argumentIn(inner, t))
		})
		if a.switchName == "" {
			continue
		}
		all.declares(names{a.switchName}, func(p *parser, _ token) {
			p.font.alphabet = a.alphabet
			p.font.hasAlphabet = true
			if p.font.isText && a.inText != nil {
				a.inText(&p.font.text.Look)
			}
		})
	}
	all.parses(names{"mathnormal", "ensuremath"}, func(p *parser, t token) formula.Node {
		return p.argumentIn(font{text: p.font.text}, t)
	})
	all.parses(names{"boldsymbol", "bm", "pmb"}, func(p *parser, t token) formula.Node {
		bold := p.font
		bold.isBold = true
		body := p.argumentIn(bold, t)
		return &formula.Atom{Class: formula.ClassOfNode(body), Body: body}
	})
	all.declares(names{"boldmath", "unboldmath"}, func(p *parser, t token) { p.font.isBold = t.name == "boldmath" })
}

func (all commandTable) addTextFonts() {
	// Each look has commands that take an argument, and a switch that holds to the end of its group.
	add := func(commands names, switchName string, change func(*formula.Look)) {
		all.parses(commands, func(p *parser, t token) formula.Node { return p.textArgument(t, change) })
		all.declares(names{switchName}, func(p *parser, _ token) { change(&p.font.text.Look) })
	}
	add(names{"textrm"}, "rmfamily", func(l *formula.Look) { l.Family = "" })
	add(names{"textsf"}, "sffamily", sansLook)
	add(names{"texttt"}, "ttfamily", monospaceLook)
	add(names{"textnormal"}, "normalfont", plainLook)
	add(names{"textbf"}, "bfseries", boldLook)
	add(names{"textmd"}, "mdseries", func(l *formula.Look) { l.Bold = formula.Off })
	add(names{"textit", "textsl"}, "itshape", italicLook)
	add(names{"textup"}, "upshape", func(l *formula.Look) { l.Italic = formula.Off })
	add(names{"textsc"}, "scshape", func(l *formula.Look) { l.IsSmallCaps = true })
	add(names{"emph"}, "em", emphasisLook)

	all.parses(names{"text"}, func(p *parser, t token) formula.Node { return p.textArgument(t, nil) })
	// Unlike \text, these do not shrink in a script.
	all.parses(names{"mbox", "hbox"}, func(p *parser, t token) formula.Node {
		return &formula.Atom{Body: &formula.Styled{Style: formula.TextStyle, Body: p.textArgument(t, nil)}}
	})
	all.parses(names{"verb"}, (*parser).verb)
	all.parses(names{"char"}, (*parser).charCode)
	all.parses(names{"("}, func(p *parser, t token) formula.Node { return p.mathInText(t, token{name: ")"}) })
}

// switches set the style or the size of the rest of their group.
var switches = [...]struct {
	name  string
	style formula.Style
	scale float32
}{
	{name: "displaystyle", style: formula.DisplayStyle},
	{name: "textstyle", style: formula.TextStyle},
	{name: "scriptstyle", style: formula.ScriptStyle},
	{name: "scriptscriptstyle", style: formula.ScriptScriptStyle},
	{name: "tiny", scale: 0.5},
	{name: "sixptsize", scale: 0.6},
	{name: "scriptsize", scale: 0.7},
	{name: "footnotesize", scale: 0.8},
	{name: "small", scale: 0.9},
	{name: "normalsize", scale: 1},
	{name: "large", scale: 1.2},
	{name: "Large", scale: 1.44},
	{name: "LARGE", scale: 1.728},
	{name: "huge", scale: 2.074},
	{name: "Huge", scale: 2.488},
}

func (all commandTable) addSwitches() {
	for _, s := range switches {
		all.parses(names{s.name}, func(p *parser, t token) formula.Node {
			return &formula.Styled{Style: s.style, Scale: s.scale, Body: p.rest(t)}
		})
	}
	all.parses(names{"color"}, func(p *parser, t token) formula.Node {
		return &formula.Styled{Color: p.color(t), Body: p.rest(t)}
	})
	all.parses(names{"textcolor", "mathcolor"}, func(p *parser, t token) formula.Node {
		return &formula.Styled{Color: p.color(t), Body: p.argument(t)}
	})
}
