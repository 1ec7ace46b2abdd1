package tex

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

func (all commandTable) addStructures() {
	for i, prefix := range [...]string{"", "d", "t"} {
		style := formula.Style(i)
		all.parses(prefix+"frac", fractionForm{style: style}.parse)
		all.parses(prefix+"binom", fractionForm{"(", ")", new(formula.Length), style}.parse)
	}
	all.parses("cfrac", func(p *parser, t token) formula.Node {
		p.rawOption()
		strut := &formula.Padded{Height: &formula.Extent{Plus: formula.Length{Em: 0.85}}, Depth: &formula.Extent{Plus: formula.Length{Em: 0.35}}}
		fraction := fractionForm{style: formula.DisplayStyle}.of(formula.Row{strut, p.argument(t)}, p.argument(t))
		return formula.Row{fraction, &formula.Space{Width: formula.Length{Em: -0.12}}}
	})
	all.parses("genfrac", (*parser).genfrac)
	all.parses("sqrt", func(p *parser, t token) formula.Node {
		return &formula.Radical{Degree: p.option(t), Body: p.argument(t)}
	})
	all.parses("left", (*parser).left)
	for i, size := range strings.Fields("big Big bigg Bigg") {
		for suffix, class := range map[string]formula.Class{"": formula.Ordinary, "l": formula.Opening, "r": formula.Closing, "m": formula.Relation} {
			all.parses(size+suffix, func(p *parser, t token) formula.Node { return p.sized(t, 1.15+0.58*float32(i), class) })
		}
	}
	all.parses("begingroup", func(p *parser, t token) formula.Node { return p.group(t, token{name: "endgroup"}) })
	all.parses("not", (*parser).not)
	all.parses("mathchoice", func(p *parser, t token) formula.Node {
		return &formula.Choice{p.argument(t), p.argument(t), p.argument(t), p.argument(t)}
	})
	for class, name := range strings.Fields("ord op bin rel open close punct inner") {
		all.parses("math"+name, func(p *parser, t token) formula.Node {
			atom := &formula.Atom{Class: formula.Class(class), Body: p.argument(t)}
			if atom.Class == formula.Operator {
				p.limits = formula.StackedInDisplay
			}
			return atom
		})
	}
	all.addOperators()

	all.parses("overset,underset,stackrel", func(p *parser, t token) formula.Node {
		script := p.argument(t)
		stack := &formula.Scripts{Base: p.argument(t), Sup: script, Limits: formula.Stacked}
		class := formula.ClassOfNode(stack.Base)
		switch t.name {
		case "underset":
			stack.Sub, stack.Sup = script, nil
		case "stackrel":
			class = formula.Relation
		}
		return &formula.Atom{Class: class, Body: stack}
	})
	all.parses("prescript", func(p *parser, t token) formula.Node {
		return &formula.Scripts{PreSup: p.argument(t), PreSub: p.argument(t), Base: p.argument(t)}
	})
	all.parses("sideset", func(p *parser, t token) formula.Node {
		before, _ := p.argument(t).(*formula.Scripts)
		after, _ := p.argument(t).(*formula.Scripts)
		sides := &formula.Scripts{Base: p.argument(t)}
		if before != nil {
			sides.PreSub, sides.PreSup = before.Sub, before.Sup
		}
		if after != nil {
			sides.Sub, sides.Sup = after.Sub, after.Sup
		}
		p.limits = formula.StackedInDisplay
		return sides
	})
	eachPair(wideArrows, func(names, sign string) {
		arrow := &formula.Symbol{Text: sign, Class: formula.Relation, Wide: true}
		all.parses(names, func(p *parser, t token) formula.Node {
			return &formula.Scripts{Base: arrow, Sub: p.option(t), Sup: p.argument(t), Limits: formula.Stacked}
		})
	})

	all.parses("ref", func(p *parser, t token) formula.Node {
		return p.link(formula.Link{Label: p.word(t), Offset: int(t.at)})
	})
	all.parses("href", func(p *parser, t token) formula.Node {
		return p.link(formula.Link{URL: p.address(t), Body: p.argument(t), Offset: int(t.at)})
	})
	all.parses("url", func(p *parser, t token) formula.Node {
		address := p.address(t)
		return p.link(formula.Link{URL: address, Body: &formula.Text{Text: address, Look: formula.Look{Family: "monospace"}}, Offset: int(t.at)})
	})
}

func (all commandTable) addOperators() {
	for limits, names := range [...]string{formula.Beside: formula.Functions, formula.StackedInDisplay: formula.FunctionsWithLimits} {
		for name := range strings.FieldsSeq(names) {
			all.parses(name, func(p *parser, _ token) formula.Node {
				p.limits = formula.Limits(limits)
				return p.symbol(&formula.Symbol{Text: name, Class: formula.Operator})
			})
		}
	}
	all.parses("operatorname,operatornamewithlimits", func(p *parser, t token) formula.Node {
		hasLimits := p.acceptSolid('*') || t.name != "operatorname"
		body := p.argumentIn(font{hasAlphabet: true, isName: true, isBold: p.font.isBold}, t)
		if hasLimits {
			p.limits = formula.StackedInDisplay
		}
		return &formula.Atom{Class: formula.Operator, Body: body}
	})
}

func (all commandTable) addAccents() {
	accents := func(pairs string, form formula.Accent, hasLimits bool) {
		eachPair(pairs, func(names, mark string) {
			all.parses(names, func(p *parser, t token) formula.Node {
				accent := form
				if accent.Char, accent.Base = firstRune(mark), p.argument(t); hasLimits {
					p.limits = formula.Stacked
					return &formula.Atom{Class: formula.Inner, Body: &accent}
				}
				return &accent
			})
		})
	}
	accents("grave \u0300 acute \u0301 hat \u0302 tilde \u0303 bar \u0304 breve \u0306 dot \u0307 ddot \u0308 mathring \u030a "+
		"check \u030c vec \u20d7 dddot \u20db ddddot \u20dc", formula.Accent{}, false)
	accents("widehat \u0302 widetilde \u0303 widecheck \u030c overline ‾ overleftarrow \u20d6 overrightarrow \u20d7 overleftrightarrow \u20e1 "+
		"overleftharpoon \u20d0 overrightharpoon \u20d1 Overrightarrow ⇒ overgroup,overparen,wideparen ⏜", formula.Accent{Wide: true}, false)
	accents("utilde \u0330 underline,underbar ‾ underleftarrow \u20ee underrightarrow \u20ef underleftrightarrow ↔ undergroup,underparen ⏝",
		formula.Accent{Wide: true, Under: true}, false)
	accents("overlinesegment ⎴", formula.Accent{Wide: true}, false)
	accents("underlinesegment ⎵", formula.Accent{Wide: true, Under: true}, false)
	accents("overbrace ⏞ overbracket ⎴", formula.Accent{Wide: true}, true)
	accents("underbrace ⏟ underbracket ⎵", formula.Accent{Wide: true, Under: true}, true)
	eachPair("` \u0300 ' \u0301 ^ \u0302 ~ \u0303 = \u0304 u \u0306 . \u0307 \" \u0308 r \u030a H \u030b v \u030c d \u0323 c \u0327 k \u0328 b \u0331",
		func(name, mark string) {
			all.parses(name, func(p *parser, t token) formula.Node { return p.textAccent(t, firstRune(mark)) })
		})
}

func (all commandTable) addSpaces() {
	for names, units := range map[string]float32{
		",": 3, "thinspace": 3, ":,>,medspace": 4, ";,thickspace": 5, "!,negthinspace": -3, "negmedspace": -4, "negthickspace": -5,
		"enspace,enskip": 9, "quad": 18, "qquad": 36, "hfill,hfil": 0,
	} {
		all.gives(names, &formula.Space{Width: formula.Mu(units)})
	}
	all.parses(" ,space,nobreakspace", (*parser).wordSpace)
	all.parses("kern,mkern,hskip,mskip,hspace,mspace", func(p *parser, t token) formula.Node {
		p.acceptSolid('*')
		return &formula.Space{Width: p.length(t)}
	})
	all.gives("allowbreak", &formula.Break{})
	all.gives("nobreak", &formula.Break{Cost: formula.Never})
}

func (all commandTable) addBoxes() {
	none := new(formula.Extent)
	for names, form := range map[string]formula.Padded{
		"phantom": {Hidden: true}, "hphantom": {Hidden: true, Height: none, Depth: none}, "vphantom": {Hidden: true, Width: none},
		"mathrlap": {Width: none}, "mathclap": {Width: none, Shift: formula.Extent{Times: -0.5}}, "mathllap": {Width: none, Shift: formula.Extent{Times: -1}},
	} {
		all.wraps(names, func(body formula.Node) formula.Node {
			padded := form
			if padded.Body = body; names == "phantom" {
				return &formula.Atom{Class: formula.ClassOfNode(body), Body: &padded}
			}
			return &padded
		})
	}
	all.parses("smash", func(p *parser, t token) formula.Node {
		sides := p.optionalWord(t)
		padded := &formula.Padded{Body: p.argument(t)}
		if sides != "b" {
			padded.Height = none
		}
		if sides != "t" {
			padded.Depth = none
		}
		return padded
	})
	all.parses("raisebox", func(p *parser, t token) formula.Node {
		return &formula.Padded{Raise: p.length(t), Body: p.textArgument(t, nil)}
	})
	all.parses("raise,lower", func(p *parser, t token) formula.Node {
		by := p.length(t)
		if t.name == "lower" {
			by = formula.Length{Pt: -by.Pt, Em: -by.Em}
		}
		return &formula.Padded{Raise: by, Body: p.argument(t)}
	})
	all.wraps("vcenter", func(body formula.Node) formula.Node {
		return &formula.Table{Rows: []formula.TableRow{{Cells: []formula.Cell{{Body: body}}}}}
	})
	all.parses("rule", func(p *parser, t token) formula.Node {
		var raise formula.Length
		if text := p.optionalWord(t); text != "" {
			raise = p.lengthOf(text, t)
		}
		return &formula.Padded{Raise: raise, Body: &formula.Rule{Width: p.length(t), Height: p.length(t)}}
	})

	for names, lines := range map[string]formula.Lines{
		"cancel": formula.RisingStrike, "bcancel": formula.FallingStrike, "xcancel": formula.RisingStrike | formula.FallingStrike,
		"sout": formula.LevelStrike, "angl": formula.TopLine | formula.RightLine, "phase": formula.Phasor,
	} {
		all.wraps(names, func(body formula.Node) formula.Node { return &formula.Enclosed{Body: body, Lines: lines} })
	}
	all.parses("fbox", func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Body: p.textArgument(t, nil), Lines: formula.Frame}
	})
	all.parses("textcircled", func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Body: p.textArgument(t, nil), Lines: formula.Circle}
	})
	all.parses("colorbox", func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Fill: p.color(t), Body: p.textArgument(t, nil)}
	})
	all.parses("fcolorbox", func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Stroke: p.color(t), Fill: p.color(t), Body: p.textArgument(t, nil), Lines: formula.Frame}
	})
}
