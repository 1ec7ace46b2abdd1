package tex

import (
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

// names are those of commands that share a meaning, without their backslashes.
type names []string

// tables are filled for the first formula, and do not change after.
var tables struct {
	once     sync.Once
	commands commandTable
	ascii    [128]formula.Symbol
}

// builtIn returns the table of commands. A later meaning of a name replaces an earlier one.
func builtIn() commandTable {
	tables.once.Do(func() {
		const expectedCommands = 1300
		all := make(commandTable, expectedCommands)
		for c := range tables.ascii {
			tables.ascii[c] = formula.SymbolOf(rune(c))
		}
		all.addSymbols()
		all.addDefinitions()
		all.addExpansions()
		all.addMacros()
		all.addAlphabets()
		all.addTextFonts()
		all.addSwitches()
		all.addStructures()
		all.addAccents()
		all.addSpaces()
		all.addBoxes()
		all.addEnvironments()
		tables.commands = all
	})
	return tables.commands
}

func (all commandTable) add(list names, c command) {
	for _, name := range list {
		all[name] = &c
	}
}

// parses is for a command that reads its own arguments, and prints something.
func (all commandTable) parses(list names, parse parseFunc) { all.add(list, command{parse: parse}) }

// declares is for a command that prints nothing.
func (all commandTable) declares(list names, declare func(*parser, token)) {
	all.add(list, command{declare: declare})
}

// expands is for a command that is replaced with other tokens.
func (all commandTable) expands(list names, expand func(*parser, token)) {
	all.add(list, command{expand: expand})
}

// gives is for a command without arguments.
func (all commandTable) gives(list names, node formula.Node) {
	all.parses(list, func(*parser, token) formula.Node { return node })
}

// wraps is for a command with one argument.
func (all commandTable) wraps(list names, wrap func(body formula.Node) formula.Node) {
	all.parses(list, func(p *parser, t token) formula.Node { return wrap(p.argument(t)) })
}

func (all commandTable) addDefinitions() {
	all.declares(names{"def", "gdef", "edef", "xdef"}, (*parser).def)
	all.declares(names{"let", "futurelet"}, (*parser).let)
	all.declares(names{"newcommand", "renewcommand", "providecommand", "DeclareRobustCommand"}, (*parser).newCommand)
	all.declares(names{"newenvironment", "renewenvironment"}, (*parser).newEnvironment)
	all.declares(names{"DeclareMathOperator"}, (*parser).declareOperator)
	all.declares(names{"definecolor"}, (*parser).defineColor)
	all.declares(names{"global"}, func(p *parser, _ token) { p.isGlobal = true })
	all.declares(names{"tag"}, (*parser).tag)
	all.declares(names{"label"}, (*parser).label)
	all.declares(names{"notag", "nonumber"}, func(p *parser, _ token) { p.line.IsUnnumbered = true })
	// These change nothing in a formula.
	all.declares(names{
		"relax", "long", "protect", "makeatletter", "makeatother", "allowdisplaybreaks", "displaybreak", "/", "-", "@",
	}, func(*parser, token) {})
	// Where these are allowed, the code that reads an atom or a row takes them first.
	all.declares(names{"limits", "nolimits", "displaylimits"}, func(p *parser, t token) {
		p.fail(t, "", "%s must follow an operator", t)
	})
	all.declares(names{"hline", "hdashline", "multicolumn"}, func(p *parser, t token) {
		p.fail(t, "", "%s is not at the start of a row or a cell", t)
	})
}

func (all commandTable) addExpansions() {
	all.expands(names{"begin", "end"}, (*parser).boundary)
	all.expands(names{"expandafter"}, (*parser).expandAfter)
	all.expands(names{"noexpand"}, func(*parser, token) {})
	all.expands(names{"dots"}, (*parser).dots)
	all.expands(names{"@ifnextchar"}, (*parser).ifNextChar)
	all.expands(names{"@ifstar"}, func(p *parser, t token) {
		p.either(t, func() bool { return p.acceptNonSpace('*') })
	})
	all.expands(names{"TextOrMath"}, func(p *parser, t token) {
		p.either(t, func() bool { return p.font.isText })
	})
	all.expands(names{"@firstoftwo", "@secondoftwo"}, func(p *parser, t token) {
		p.either(t, func() bool { return t.name == "@firstoftwo" })
	})
	all.expands(names{"bgroup"}, func(p *parser, t token) { p.putBack(token{char: '{', at: t.at}) })
	all.expands(names{"egroup"}, func(p *parser, t token) { p.putBack(token{char: '}', at: t.at}) })
	all.expands(names{"Braket"}, func(p *parser, t token) {
		p.barred(t, `\left\langle`, `\,\middle|\,`, `\,\middle\|\,`, `\right\rangle`, everyBar)
	})
	all.expands(names{"Set"}, func(p *parser, t token) {
		p.barred(t, `\left\{\:`, `\;\middle|\;`, `\;\middle\|\;`, `\:\right\}`, 1)
	})
	all.expands(names{"set"}, func(p *parser, t token) {
		p.barred(t, `\{\,`, `\mid`, `\parallel`, `\,\}`, 1)
	})
}
