package css

import "slices"

// PageTraits is what the selectors of @page can ask of a page.
type PageTraits struct {
	Name string
	// Number counts the document's pages from 1, and InSeries those since the name last began.
	Number, InSeries int
	IsLeft, IsRecto  bool
	IsBlank          bool
}

// PageSelector is one of those that follow @page.
type PageSelector struct {
	Specificity int
	// AsksSide says that it tells the two pages of a spread apart.
	AsksSide bool

	name  string
	tests []func(PageTraits) bool
}

// The parts of a page selector's specificity.
const (
	pageSideWeight  = 1
	pageClassWeight = 1 << 10
	pageNameWeight  = 1 << 20
)

// Matches reports whether the selector is for a page.
func (s *PageSelector) Matches(page PageTraits) bool {
	fails := func(test func(PageTraits) bool) bool { return !test(page) }
	return (s.name == "" || s.name == page.Name) && !slices.ContainsFunc(s.tests, fails)
}

// ParsePageSelectors reads the prelude of an @page. An empty one is for every page.
func ParsePageSelectors(text string) (selectors []PageSelector, ok bool) {
	all := Trim(Tokens(text))
	if len(all) == 0 {
		return []PageSelector{{}}, true
	}
	for _, tokens := range SplitAtCommas(all) {
		var s PageSelector
		tokens = Solid(tokens)
		if len(tokens) == 0 {
			return nil, false
		}
		if tokens[0].Kind == Ident {
			s.name = tokens[0].Text
			s.Specificity = pageNameWeight
			tokens = tokens[1:]
		}
		for pair := range slices.Chunk(tokens, 2) {
			if len(pair) < 2 || !pair[0].IsDelim(":") || !s.addClass(pair[1]) {
				return nil, false
			}
		}
		selectors = append(selectors, s)
	}
	return selectors, true
}

func (s *PageSelector) addClass(t Token) bool {
	require := func(weight int, test func(PageTraits) bool) {
		s.Specificity += weight
		s.AsksSide = s.AsksSide || weight == pageSideWeight
		s.tests = append(s.tests, test)
	}
	switch word := t.Word(); {
	case word == "left" || word == "right":
		require(pageSideWeight, func(page PageTraits) bool { return page.IsLeft == (word == "left") })
	case word == "recto" || word == "verso":
		require(pageSideWeight, func(page PageTraits) bool { return page.IsRecto == (word == "recto") })
	case word == "blank":
		require(pageClassWeight, func(page PageTraits) bool { return page.IsBlank })
	case word == "first" && s.name != "":
		// The standard would have it match only the document's first page, but authors mean that of each chapter.
		require(pageClassWeight, func(page PageTraits) bool { return page.InSeries == 1 })
	case word == "first":
		require(pageClassWeight, func(page PageTraits) bool { return page.Number == 1 })
	case t.Calls("nth"):
		test, ok := readPagePlace(Trim(t.Children))
		require(pageClassWeight, test)
		return ok
	default:
		return false
	}
	return true
}

// readPagePlace reads a formula such as 2n+1, which may be followed by "of" and a name.
func readPagePlace(arguments []Token) (test func(PageTraits) bool, ok bool) {
	var p place
	of := slices.IndexFunc(arguments, func(t Token) bool { return t.Is("of") })
	if of < 0 {
		p.period, p.first, ok = readFormula(arguments)
		return func(page PageTraits) bool { return p.includes(page.Number) }, ok
	}
	name := Trim(arguments[of+1:])
	if len(name) != 1 || name[0].Kind != Ident {
		return nil, false
	}
	p.period, p.first, ok = readFormula(Trim(arguments[:of]))
	return func(page PageTraits) bool { return page.Name == name[0].Text && p.includes(page.InSeries) }, ok
}
