package tex

import "github.com/kitty-typeset/kitty/layout/content/formula"

func (all commandTable) addAccents() {
	add := func(entries []entry, form formula.Accent, hasLimits bool) {
		for _, e := range entries {
			all.parses(names{e.name}, func(p *parser, t token) formula.Node {
				accent := form
				accent.Char = firstRune(e.text)
				accent.Base = p.argument(t)
				if !hasLimits {
					return &accent
				}
				p.limits = formula.Stacked
				return &formula.Atom{Class: formula.Inner, Body: &accent}
			})
		}
	}
	add(narrowAccents, formula.Accent{}, false)
	add(wideAccents, formula.Accent{Wide: true}, false)
	add(wideAccentsUnder, formula.Accent{Wide: true, Under: true}, false)
	add(braces, formula.Accent{Wide: true}, true)
	add(bracesUnder, formula.Accent{Wide: true, Under: true}, true)
	for _, e := range textAccents {
		all.parses(names{e.name}, func(p *parser, t token) formula.Node { return p.textAccent(t, firstRune(e.text)) })
	}
}

// narrowAccents keep their size.
var narrowAccents = []entry{
	{"grave", "\u0300"}, {"acute", "\u0301"}, {"hat", "\u0302"}, {"tilde", "\u0303"}, {"bar", "\u0304"},
	{"breve", "\u0306"}, {"dot", "\u0307"}, {"ddot", "\u0308"}, {"mathring", "\u030a"}, {"check", "\u030c"},
	{"vec", "\u20d7"}, {"dddot", "\u20db"}, {"ddddot", "\u20dc"},
}

// wideAccents grow to the width of their base.
var wideAccents = []entry{
	{"widehat", "\u0302"}, {"widetilde", "\u0303"}, {"widecheck", "\u030c"}, {"overline", "‾"},
	{"overleftarrow", "\u20d6"}, {"overrightarrow", "\u20d7"}, {"overleftrightarrow", "\u20e1"},
	{"overleftharpoon", "\u20d0"}, {"overrightharpoon", "\u20d1"}, {"Overrightarrow", "⇒"},
	{"overgroup", "⏜"}, {"overparen", "⏜"}, {"wideparen", "⏜"}, {"overlinesegment", "⎴"},
}

var wideAccentsUnder = []entry{
	{"utilde", "\u0330"}, {"underline", "‾"}, {"underbar", "‾"}, {"underleftarrow", "\u20ee"},
	{"underrightarrow", "\u20ef"}, {"underleftrightarrow", "↔"}, {"undergroup", "⏝"}, {"underparen", "⏝"},
	{"underlinesegment", "⎵"},
}

// braces have their scripts over and under them.
var braces = []entry{
	{"overbrace", "⏞"}, {"overbracket", "⎴"},
}

var bracesUnder = []entry{
	{"underbrace", "⏟"}, {"underbracket", "⎵"},
}

// textAccents, such as \'e, make one character with their letter in text.
var textAccents = []entry{
	{"`", "\u0300"}, {"'", "\u0301"}, {"^", "\u0302"}, {"~", "\u0303"}, {"=", "\u0304"}, {"u", "\u0306"},
	{".", "\u0307"}, {`"`, "\u0308"}, {"r", "\u030a"}, {"H", "\u030b"}, {"v", "\u030c"}, {"d", "\u0323"},
	{"c", "\u0327"}, {"k", "\u0328"}, {"b", "\u0331"},
}
