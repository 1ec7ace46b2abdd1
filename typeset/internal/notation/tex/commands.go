package tex

import (
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

type parseFunc func(*parser, token) formula.Node

// command is a built-in meaning. One of its fields is set.
type command struct {
	symbol *formula.Symbol
	// macro is text in which #1 to #9 stand for arguments.
	macro string
	// expand replaces the command with other tokens.
	expand func(*parser, token)
	// declare prints nothing.
	declare func(*parser, token)
	parse   parseFunc
}

func (c *command) isMacro() bool { return c != nil && c.macro != "" }

// commandTable is the built-in commands by name.
type commandTable map[string]*command

// tables are filled for the first formula, and do not change after.
var tables struct {
	once     sync.Once
	commands commandTable
	ascii    [128]formula.Symbol
}

func builtIn() commandTable {
	tables.once.Do(func() {
		const about = 1300
		all := make(commandTable, about)
		for c := range tables.ascii {
			tables.ascii[c] = formula.SymbolOf(rune(c))
		}
		all.addSymbols()
		all.addDefinitions()
		all.addFonts()
		all.addStructures()
		all.addAccents()
		all.addSpaces()
		all.addBoxes()
		addEnvironments(all.parses)
		tables.commands = all
	})
	return tables.commands
}

// add gives one meaning to names between commas.
func (all commandTable) add(names string, c command) {
	if names == "," {
		all[names] = &c
		return
	}
	for name := range strings.SplitSeq(names, ",") {
		all[name] = &c
	}
}

func (all commandTable) parses(names string, parse parseFunc) { all.add(names, command{parse: parse}) }

// gives is for a command without arguments.
func (all commandTable) gives(names string, node formula.Node) {
	all.parses(names, func(*parser, token) formula.Node { return node })
}

// wraps is for a command with one argument.
func (all commandTable) wraps(names string, wrap func(body formula.Node) formula.Node) {
	all.parses(names, func(p *parser, t token) formula.Node { return wrap(p.argument(t)) })
}

func (all commandTable) addDefinitions() {
	declares := func(names string, declare func(*parser, token)) { all.add(names, command{declare: declare}) }
	declares("def,gdef,edef,xdef", (*parser).def)
	declares("let,futurelet", (*parser).let)
	declares("newcommand,renewcommand,providecommand,DeclareRobustCommand", (*parser).newCommand)
	declares("newenvironment,renewenvironment", (*parser).newEnvironment)
	declares("DeclareMathOperator", (*parser).declareOperator)
	declares("definecolor", (*parser).defineColor)
	declares("global", func(p *parser, _ token) { p.isGlobal = true })
	declares("tag", (*parser).tag)
	declares("label", (*parser).label)
	declares("notag,nonumber", func(p *parser, _ token) { p.line.IsUnnumbered = true })
	declares("relax,long,protect,makeatletter,makeatother,allowdisplaybreaks,displaybreak,/,-,@", func(*parser, token) {})
	declares("limits,nolimits,displaylimits", func(p *parser, t token) { p.fail(t, "", "%s must follow an operator", t) })
	declares("hline,hdashline,multicolumn", func(p *parser, t token) { p.fail(t, "", "%s is not at the start of a row or a cell", t) })

	expands := func(names string, expand func(*parser, token)) { all.add(names, command{expand: expand}) }
	expands("begin,end", (*parser).boundary)
	expands("expandafter", (*parser).expandAfter)
	expands("noexpand", func(*parser, token) {})
	expands("dots", (*parser).dots)
	expands("@ifnextchar", (*parser).ifNextChar)
	expands("@ifstar", func(p *parser, t token) { p.either(t, func() bool { return p.acceptSolid('*') }) })
	expands("TextOrMath", func(p *parser, t token) { p.either(t, func() bool { return p.font.isText }) })
	expands("@firstoftwo,@secondoftwo", func(p *parser, t token) { p.either(t, func() bool { return t.name == "@firstoftwo" }) })
	expands("bgroup", func(p *parser, t token) { p.putBack(token{char: '{', at: t.at}) })
	expands("egroup", func(p *parser, t token) { p.putBack(token{char: '}', at: t.at}) })
	expands("Braket", func(p *parser, t token) {
		p.barred(t, `\left\langle`, `\,\middle|\,`, `\,\middle\|\,`, `\right\rangle`, -1)
	})
	expands("Set", func(p *parser, t token) { p.barred(t, `\left\{\:`, `\;\middle|\;`, `\;\middle\|\;`, `\:\right\}`, 1) })
	expands("set", func(p *parser, t token) { p.barred(t, `\{\,`, `\mid`, `\parallel`, `\,\}`, 1) })
	for line := range strings.Lines(macros) {
		if names, text, ok := strings.Cut(strings.TrimSpace(line), " "); ok {
			all.add(names, command{macro: text})
		}
	}
}

func (all commandTable) addFonts() {
	for _, a := range [...]struct {
		commands, switches string
		alphabet           formula.Alphabet
		change             func(*formula.Look)
	}{
		{"mathrm,mathup,symup", "rm", formula.Upright, func(l *formula.Look) { *l = formula.Look{Bold: formula.Off, Italic: formula.Off} }},
		{"mathbf,bold,symbf", "bf", formula.Bold, func(l *formula.Look) { l.Bold = formula.On }},
		{"mathit,symit", "it", formula.Italic, func(l *formula.Look) { l.Italic = formula.On }},
		{"mathsf,symsf", "sf", formula.Sans, func(l *formula.Look) { l.Family = "sans-serif" }},
		{"mathtt", "tt", formula.Monospace, func(l *formula.Look) { l.Family = "monospace" }},
		{"mathcal", "cal", formula.Script, nil},
		{"mathscr", "", formula.Roundhand, nil},
		{"mathbb,Bbb,mathbbm,mathds", "", formula.DoubleStruck, nil},
		{"mathfrak,frak", "", formula.Fraktur, nil},
		{"mathsfit", "", formula.SansItalic, nil},
		{"mathbfit", "", formula.BoldItalic, nil},
	} {
		all.parses(a.commands, func(p *parser, t token) formula.Node {
			return p.ordinary(p.argumentIn(font{alphabet: a.alphabet, hasAlphabet: true, isBold: p.font.isBold, text: p.font.text}, t))
		})
		if a.switches != "" {
			all.add(a.switches, command{declare: func(p *parser, _ token) {
				if p.font.alphabet, p.font.hasAlphabet = a.alphabet, true; p.font.isText && a.change != nil {
					a.change(&p.font.text.Look)
				}
			}})
		}
	}
	all.parses("mathnormal,ensuremath", func(p *parser, t token) formula.Node { return p.argumentIn(font{text: p.font.text}, t) })
	all.parses("boldsymbol,bm,pmb", func(p *parser, t token) formula.Node {
		f := p.font
		f.isBold = true
		body := p.argumentIn(f, t)
		return &formula.Atom{Class: formula.ClassOfNode(body), Body: body}
	})
	all.add("boldmath,unboldmath", command{declare: func(p *parser, t token) { p.font.isBold = t.name == "boldmath" }})

	texts := func(names, switches string, change func(*formula.Look)) {
		all.parses(names, func(p *parser, t token) formula.Node { return p.textArgument(t, change) })
		if switches != "" {
			all.add(switches, command{declare: func(p *parser, _ token) { change(&p.font.text.Look) }})
		}
	}
	texts("text", "", nil)
	all.parses("mbox,hbox", func(p *parser, t token) formula.Node { return inStyle(formula.TextStyle, p.textArgument(t, nil)) })
	texts("textrm", "rmfamily", func(l *formula.Look) { l.Family = "" })
	texts("textsf", "sffamily", func(l *formula.Look) { l.Family = "sans-serif" })
	texts("texttt", "ttfamily", func(l *formula.Look) { l.Family = "monospace" })
	texts("textnormal", "normalfont", func(l *formula.Look) { *l = formula.Look{Bold: formula.Off, Italic: formula.Off} })
	texts("textbf", "bfseries", func(l *formula.Look) { l.Bold = formula.On })
	texts("textmd", "mdseries", func(l *formula.Look) { l.Bold = formula.Off })
	texts("textit,textsl", "itshape", func(l *formula.Look) { l.Italic = formula.On })
	texts("textup", "upshape", func(l *formula.Look) { l.Italic = formula.Off })
	texts("textsc", "scshape", func(l *formula.Look) { l.IsSmallCaps = true })
	texts("emph", "em", func(l *formula.Look) {
		if l.Italic++; l.Italic > formula.Off {
			l.Italic = formula.On
		}
	})
	all.parses("verb", (*parser).verb)
	all.parses("char", (*parser).charCode)
	all.parses("(", func(p *parser, t token) formula.Node { return p.mathInText(t, token{name: ")"}) })

	switches := func(name string, styled formula.Styled) {
		all.parses(name, func(p *parser, t token) formula.Node {
			return &formula.Styled{Style: styled.Style, Scale: styled.Scale, Body: p.rest(t)}
		})
	}
	for i, name := range strings.Fields("displaystyle textstyle scriptstyle scriptscriptstyle") {
		switches(name, formula.Styled{Style: formula.DisplayStyle + formula.Style(i)})
	}
	for i, name := range strings.Fields("tiny sixptsize scriptsize footnotesize small normalsize large Large LARGE huge Huge") {
		switches(name, formula.Styled{Scale: [...]float32{0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.2, 1.44, 1.728, 2.074, 2.488}[i]})
	}
	all.parses("color", func(p *parser, t token) formula.Node { return &formula.Styled{Color: p.color(t), Body: p.rest(t)} })
	all.parses("textcolor,mathcolor", func(p *parser, t token) formula.Node {
		return &formula.Styled{Color: p.color(t), Body: p.argument(t)}
	})
}

func inStyle(style formula.Style, body formula.Node) formula.Node {
	return &formula.Atom{Body: &formula.Styled{Style: style, Body: body}}
}
