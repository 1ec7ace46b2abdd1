package tex

import (
	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// Go evaluates the fields of a literal in the order in which they are written. The commands here count on that
// wherever they read several arguments in one literal.

func (all commandTable) addStructures() {
	all.addFractions()
	all.addDelimiters()
	all.addClasses()
	all.addOperators()
	all.addStacks()
	all.addLinks()
	all.parses(names{"sqrt"}, func(p *parser, t token) formula.Node {
		return &formula.Radical{Degree: p.option(t), Body: p.argument(t)}
	})
	all.parses(names{"begingroup"}, func(p *parser, t token) formula.Node {
		return p.group(t, token{name: "endgroup"})
	})
	all.parses(names{"not"}, (*parser).not)
	all.parses(names{"mathchoice"}, func(p *parser, t token) formula.Node {
		return &formula.Choice{p.argument(t), p.argument(t), p.argument(t), p.argument(t)}
	})
}

func (all commandTable) addFractions() {
	add := func(prefix string, style formula.Style) {
		fraction := fractionForm{style: style}
		binomial := fractionForm{left: "(", right: ")", bar: new(formula.Length), style: style}
		all.parses(names{prefix + "frac"}, fraction.parse)
		all.parses(names{prefix + "binom"}, binomial.parse)
	}
	add("", formula.Inherited)
	add("d", formula.DisplayStyle)
	add("t", formula.TextStyle)
	all.parses(names{"cfrac"}, func(p *parser, t token) formula.Node {
		p.rawOption() // It would put the numerator to one side, and is ignored.
		strut := &formula.Padded{
			Height: &formula.Extent{Plus: formula.Length{Em: 0.85}},
			Depth:  &formula.Extent{Plus: formula.Length{Em: 0.35}},
		}
		numerator := formula.Row{strut, p.argument(t)}
		fraction := fractionForm{style: formula.DisplayStyle}.of(numerator, p.argument(t))
		return formula.Row{fraction, &formula.Space{Width: formula.Length{Em: -0.12}}}
	})
	all.parses(names{"genfrac"}, (*parser).genfrac)
}

func (all commandTable) addDelimiters() {
	all.parses(names{"left"}, (*parser).left)
	const smallest, step = 1.15, 0.58 // in ems
	for i, size := range [...]string{"big", "Big", "bigg", "Bigg"} {
		height := smallest + step*float32(i)
		add := func(suffix string, class formula.Class) {
			all.parses(names{size + suffix}, func(p *parser, t token) formula.Node { return p.sized(t, height, class) })
		}
		add("", formula.Ordinary)
		add("l", formula.Opening)
		add("r", formula.Closing)
		add("m", formula.Relation)
	}
}

// classCommands has the command that gives its argument each class.
var classCommands = [...]string{
	formula.Ordinary:    "mathord",
	formula.Operator:    "mathop",
	formula.Binary:      "mathbin",
	formula.Relation:    "mathrel",
	formula.Opening:     "mathopen",
	formula.Closing:     "mathclose",
	formula.Punctuation: "mathpunct",
	formula.Inner:       "mathinner",
}

func (all commandTable) addClasses() {
	for class, name := range classCommands {
		all.parses(names{name}, func(p *parser, t token) formula.Node {
			atom := &formula.Atom{Class: formula.Class(class), Body: p.argument(t)}
			if atom.Class == formula.Operator {
				p.limits = formula.StackedInDisplay
			}
			return atom
		})
	}
}

// addStacks adds the commands that put scripts round a base.
func (all commandTable) addStacks() {

	all.parses(names{"overset", "underset", "stackrel"}, func(p *parser, t token) formula.Node {
		script := p.argument(t)
		stack := &formula.Scripts{Base: p.argument(t), Sup: script, Limits: formula.Stacked}
		class := formula.ClassOfNode(stack.Base)
		switch t.name {
		case "underset":
			stack.Sub = script
			stack.Sup = nil
		case "stackrel":
			class = formula.Relation
		}
		return &formula.Atom{Class: class, Body: stack}
	})
	all.parses(names{"prescript"}, func(p *parser, t token) formula.Node {
		return &formula.Scripts{PreSup: p.argument(t), PreSub: p.argument(t), Base: p.argument(t)}
	})
	all.parses(names{"sideset"}, func(p *parser, t token) formula.Node {
		before, _ := p.argument(t).(*formula.Scripts)
		after, _ := p.argument(t).(*formula.Scripts)
		sides := &formula.Scripts{Base: p.argument(t)}
		if before != nil {
			sides.PreSub = before.Sub
			sides.PreSup = before.Sup
		}
		if after != nil {
			sides.Sub = after.Sub
			sides.Sup = after.Sup
		}
		p.limits = formula.StackedInDisplay
		return sides
	})
	for _, entry := range wideArrows {
		arrow := &formula.Symbol{Text: entry.text, Class: formula.Relation, Wide: true}
		all.parses(names{entry.name}, func(p *parser, t token) formula.Node {
			return &formula.Scripts{Base: arrow, Sub: p.option(t), Sup: p.argument(t), Limits: formula.Stacked}
		})
	}
}

func (all commandTable) addLinks() {

	all.parses(names{"ref"}, func(p *parser, t token) formula.Node {
		return p.link(formula.Link{Label: p.word(t), Offset: int(t.at)})
	})
	all.parses(names{"href"}, func(p *parser, t token) formula.Node {
		return p.link(formula.Link{URL: p.address(t), Body: p.argument(t), Offset: int(t.at)})
	})
	all.parses(names{"url"}, func(p *parser, t token) formula.Node {
		address := p.address(t)
		body := &formula.Text{Text: address, Look: formula.Look{Family: "monospace"}}
		return p.link(formula.Link{URL: address, Body: body, Offset: int(t.at)})
	})
}

func (all commandTable) addOperators() {
	addFunctions := func(list names, limits formula.Limits) {
		all.parses(list, func(p *parser, t token) formula.Node {
			p.limits = limits
			return p.symbol(&formula.Symbol{Text: t.name, Class: formula.Operator})
		})
	}
	addFunctions(formula.Functions, formula.Beside)
	addFunctions(formula.FunctionsWithLimits, formula.StackedInDisplay)
	all.parses(names{"operatorname", "operatornamewithlimits"}, func(p *parser, t token) formula.Node {
		hasLimits := p.acceptNonSpace('*') || t.name != "operatorname"
		body := p.argumentIn(font{hasAlphabet: true, isName: true, isBold: p.font.isBold}, t)
		if hasLimits {
			p.limits = formula.StackedInDisplay
		}
		return &formula.Atom{Class: formula.Operator, Body: body}
	})
}

// spaces has the width of each in math units, of which 18 make an em.
var spaces = [...]struct {
	name  string
	units float32
}{
	{",", 3}, {"thinspace", 3},
	{":", 4}, {">", 4}, {"medspace", 4},
	{";", 5}, {"thickspace", 5},
	{"!", -3}, {"negthinspace", -3}, {"negmedspace", -4}, {"negthickspace", -5},
	{"enspace", 9}, {"enskip", 9}, {"quad", 18}, {"qquad", 36},
	{"hfill", 0}, {"hfil", 0},
}

func (all commandTable) addSpaces() {
	for _, space := range spaces {
		all.gives(names{space.name}, &formula.Space{Width: formula.Mu(space.units)})
	}
	all.parses(names{" ", "space", "nobreakspace"}, (*parser).wordSpace)
	all.parses(names{"kern", "mkern", "hskip", "mskip", "hspace", "mspace"}, func(p *parser, t token) formula.Node {
		p.acceptNonSpace('*')
		return &formula.Space{Width: p.length(t)}
	})
	all.gives(names{"allowbreak"}, &formula.Break{})
	all.gives(names{"nobreak"}, &formula.Break{Cost: formula.Never})
}

func (all commandTable) addBoxes() {
	none := new(formula.Extent)
	all.wraps(names{"phantom"}, func(body formula.Node) formula.Node {
		return &formula.Atom{Class: formula.ClassOfNode(body), Body: &formula.Padded{Body: body, Hidden: true}}
	})
	pads := func(name string, form formula.Padded) {
		all.wraps(names{name}, func(body formula.Node) formula.Node {
			padded := form
			padded.Body = body
			return &padded
		})
	}
	pads("hphantom", formula.Padded{Hidden: true, Height: none, Depth: none})
	pads("vphantom", formula.Padded{Hidden: true, Width: none})
	pads("mathrlap", formula.Padded{Width: none})
	pads("mathclap", formula.Padded{Width: none, Shift: formula.Extent{Times: -0.5}})
	pads("mathllap", formula.Padded{Width: none, Shift: formula.Extent{Times: -1}})
	all.parses(names{"smash"}, func(p *parser, t token) formula.Node {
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
	all.parses(names{"raisebox"}, func(p *parser, t token) formula.Node {
		return &formula.Padded{Raise: p.length(t), Body: p.textArgument(t, nil)}
	})
	all.parses(names{"raise", "lower"}, func(p *parser, t token) formula.Node {
		by := p.length(t)
		if t.name == "lower" {
			by = formula.Length{Pt: -by.Pt, Em: -by.Em}
		}
		return &formula.Padded{Raise: by, Body: p.argument(t)}
	})
	all.wraps(names{"vcenter"}, func(body formula.Node) formula.Node {
		return &formula.Table{Rows: []formula.TableRow{{Cells: []formula.Cell{{Body: body}}}}}
	})
	all.parses(names{"rule"}, func(p *parser, t token) formula.Node {
		var raise formula.Length
		if text := p.optionalWord(t); text != "" {
			raise = p.lengthOf(text, t)
		}
		return &formula.Padded{Raise: raise, Body: &formula.Rule{Width: p.length(t), Height: p.length(t)}}
	})

	encloses := func(name string, lines formula.Lines) {
		all.wraps(names{name}, func(body formula.Node) formula.Node {
			return &formula.Enclosed{Body: body, Lines: lines}
		})
	}
	encloses("cancel", formula.RisingStrike)
	encloses("bcancel", formula.FallingStrike)
	encloses("xcancel", formula.RisingStrike|formula.FallingStrike)
	encloses("sout", formula.LevelStrike)
	encloses("angl", formula.TopLine|formula.RightLine)
	encloses("phase", formula.Phasor)
	all.parses(names{"fbox"}, func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Body: p.textArgument(t, nil), Lines: formula.Frame}
	})
	all.parses(names{"textcircled"}, func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Body: p.textArgument(t, nil), Lines: formula.Circle}
	})
	all.parses(names{"colorbox"}, func(p *parser, t token) formula.Node {
		return &formula.Enclosed{Fill: p.color(t), Body: p.textArgument(t, nil)}
	})
	all.parses(names{"fcolorbox"}, func(p *parser, t token) formula.Node {
		return &formula.Enclosed{
			Stroke: p.color(t), Fill: p.color(t), Body: p.textArgument(t, nil), Lines: formula.Frame,
		}
	})
}
