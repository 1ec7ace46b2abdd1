package cascade

import (
	"slices"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/internal/css"
)

// Cascade turns the CSS that matches the elements of one document into looks.
type Cascade struct {
	Looks     *Looks
	Viewport  css.Viewport
	Variables css.Substitution
	// IsOverLayout says that a layout gives the document its look, and that CSS only adds to it.
	// There are then no default displays, and ems are left for layout, since rules may set sizes.
	IsOverLayout bool
	IsQuirky     bool
	// Faces, unless it is nil, gives those that the document has declared.
	Faces func() *fonts.Declared
	// Unsupported is told of each declaration that would have counted, but is not applied.
	Unsupported func(d Candidate, isUnknown bool)
}

// Element is all that its style depends on.
type Element struct {
	// Parent is nil for the root.
	Parent  *Computed
	Matched []Matched
	// Styled is the look that a layout's styles give it. It wins over CSS that is not important.
	Styled *Look
	// NeedsContent is for ::before and ::after, which have no style unless they have content.
	NeedsContent bool
}

// refusal is a declaration that is not applied.
type refusal struct {
	Candidate
	isUnknown bool
}

// run runs the cascade for an element.
func (c *Cascade) run(e Element) *Computed {
	parent := e.Parent
	if parent == nil {
		parent = initialComputed()
	}
	style := *parent
	style.parent = e.Parent
	style.isShared = false
	style.values = map[*Property]*computedValue{}
	work := computing{Computed: &style, parent: parent, viewport: c.Viewport, keepsEms: c.IsOverLayout}
	work.looks = c.Looks
	work.selectFont = c.selectFont

	candidates := Ranked(e.Matched)
	if e.NeedsContent && !slices.ContainsFunc(candidates, func(d Candidate) bool { return d.Name == "content" }) {
		return nil
	}
	style.variables = c.variablesOf(candidates, parent.variables)
	vote, refusals := c.elect(candidates, &style)
	vote.spellOutBounds()
	work.decideAll(vote, e.Styled)
	if content := css.Lower(style.Value("content")); e.NeedsContent && (content == "normal" || content == "none") {
		c.report(slices.DeleteFunc(refusals, func(r refusal) bool { return r.Name != "content" }))
		return nil
	}
	style.Look = c.lookOf(work.declarations(vote), e.Styled)
	if style.Display() != Contents {
		style.holdsItems = style.Look != nil && style.Look.Box.IsContainer()
	}
	if style.Display() != Hidden {
		c.report(refusals)
	}
	return &style
}

func (c *Cascade) report(refusals []refusal) {
	for _, r := range refusals {
		if r.From.Origin == AuthorOrigin && wouldShow(r) {
			c.Unsupported(r.Candidate, r.isUnknown)
		}
	}
}

func (c *Cascade) declaredFaces() *fonts.Declared {
	if c.Faces == nil {
		return nil
	}
	return c.Faces()
}

func (c *Cascade) selectFont(query fonts.Query) *fonts.Font {
	query.Declared = c.declaredFaces()
	font, err := c.Looks.Fonts.Select(query)
	if err != nil {
		return nil // Layout reports a font that is missing, if any text is set in it.
	}
	return font
}

func (c *Cascade) variablesOf(candidates []Candidate, inherited *css.Variables) *css.Variables {
	declared := map[string]string{}
	for _, d := range slices.Backward(candidates) {
		if css.IsCustomProperty(d.Name) {
			declared[d.Name] = d.Value
		}
	}
	return c.Variables.Declare(inherited, declared)
}

// readingOf substitutes a declaration's variables. If it is wrong after that, it still wins, and unsets its property.
func (c *Cascade) readingOf(d Candidate, variables *css.Variables) (r *reading, isRefused bool) {
	key := readingKey{name: d.Name, value: d.Value, isQuirky: c.IsQuirky}
	if !css.HasReference(d.Value) {
		r = c.Looks.read(key)
		return r, r.settings == nil
	}
	key.value, _ = c.Variables.Apply(variables, d.Value)
	if r = c.Looks.read(key); r.settings != nil {
		return r, false
	}
	// A variable that is empty or is not set is how frameworks leave a property alone.
	isRefused = key.value != ""
	key.value = "unset"
	return c.Looks.read(key), isRefused
}

// elect finds the declaration that decides each longhand, and the style's direction, on which that depends.
func (c *Cascade) elect(candidates []Candidate, style *Computed) (*election, []refusal) {
	for _, d := range candidates {
		if d.Name != "direction" {
			continue
		}
		if r, _ := c.readingOf(d, style.variables); r.settings != nil {
			if s := r.settings[0]; s.keyword == "" || s.keyword == "initial" {
				style.isRightToLeft = s.keyword == "" && s.value[0].Is("rtl")
			}
			break
		}
	}
	isTurned := c.settleWriting(candidates, style)
	vote := &election{decided: map[*Property]bool{}, reverted: map[*Property]winner{}}
	var refusals []refusal
	seen := map[string]bool{}
	for _, d := range candidates {
		if css.IsCustomProperty(d.Name) {
			continue
		}
		r, isRefused := c.readingOf(d, style.variables)
		if isRefused && !seen[d.Name] {
			refusals = append(refusals, refusal{d, r.isUnknown})
		}
		seen[d.Name] = true
		for _, s := range slices.Backward(r.settings) {
			if isTurned {
				s = s.turned()
			}
			vote.offer(d, s, style.isRightToLeft)
		}
	}
	return vote, refusals
}

// decideAll computes the winners' values, starting with those that others are relative to.
func (c *computing) decideAll(vote *election, styled *Look) {
	early := [...]*Property{Find("font"), Find("size"), Find("color"), Find("weight"), Find("slant"), Find("leading")}
	for _, p := range early {
		w := vote.winnerOf(p)
		if w != nil {
			c.decide(w)
		}
		switch p.Name {
		case "size":
			c.settleSize(w, styled)
		case "color":
			c.settleColor(styled)
		}
	}
	for i := range vote.winners {
		if w := &vote.winners[i]; !slices.Contains(early[:], w.property) {
			c.decide(w)
		}
	}
}

// decide gives a winner's longhands their computed value, or none where the absence of one has the same effect.
func (c *computing) decide(w *winner) {
	p := w.property
	value := w.value
	result := computedValue{property: p, isImportant: w.IsImportant}
	switch inherited := c.parent.values[p]; {
	case w.keyword == "":
	case w.keyword != "initial" && p.IsInherited():
		// Layout does the inheriting, unless a weaker shorthand has to be undone. The root inherits CSS's initial
		// values, which are not all the engine's.
		isRoot := c.parent.parent == nil
		if !w.isUnderShorthand && !isRoot || c.keepsEms {
			return
		}
		value = css.Tokens(c.parent.valueOf(p))
	case w.keyword == "inherit" && inherited != nil && inherited.specified == nil:
		result.property = inherited.property
		result.text = inherited.text
		c.values[p] = &result
		return
	case w.keyword == "inherit" && inherited != nil:
		result.property = inherited.property
		value = inherited.specified
	default:
		value = css.Tokens(p.Initial)
	}
	if len(value) == 0 {
		return
	}
	var ok bool
	if result.text, ok = c.compute(result.property, value, w.From.Resolve); !ok {
		return
	}
	if usesCurrentColor(value) {
		result.specified = value
	}
	for _, longhand := range w.longhands {
		c.values[longhand] = &result
	}
}

// settleSize sets the font size. Browsers have a smaller default for monospace, so a size that derives from the
// default changes with the family.
func (c *computing) settleSize(w *winner, styled *Look) {
	const monospaceShare = 13.0 / 16
	size := Find("size")
	medium := float64(css.MediumSize)
	if c.isMonospace() {
		medium *= monospaceShare
	}
	own := c.values[size]
	if own != nil {
		length, _ := css.ParseLength(own.text)
		c.FontSize = float64(length.Resolve(display.Pt(c.parent.FontSize), display.Pt(c.parent.FontSize)))
		switch {
		case w.keyword == "" && isScaled(w.value) && c.parent.FontSize > 0:
			c.mediumSizes *= c.FontSize / c.parent.FontSize
		case w.keyword != "" || w.value[0].Kind == css.Ident:
			c.mediumSizes = c.FontSize / medium
		default:
			c.mediumSizes = 0
		}
	}
	if c.mediumSizes != 0 && !c.keepsEms {
		c.FontSize = min(c.mediumSizes*medium, largestSize)
		if own != nil {
			own.text = points(c.FontSize)
		} else if c.FontSize != c.parent.FontSize || c.rootSize == 0 {
			c.values[size] = &computedValue{property: size, text: points(c.FontSize)}
		}
	}
	if style, _ := styled.Parts(); style != nil && style.Size.IsSet && (own == nil || !own.isImportant) {
		inherited := display.Pt(c.parent.FontSize)
		c.FontSize = float64(style.Size.Value.Resolve(inherited, inherited))
		c.mediumSizes = 0
	}
	if c.rootSize == 0 {
		c.rootSize = c.FontSize
	}
}

func (c *computing) settleColor(styled *Look) {
	own := c.values[Find("color")]
	if own != nil {
		c.color = own.text
	}
	for _, d := range styled.Declarations() {
		if d.Name == "color" && !c.keepsEms && (own == nil || !own.isImportant) {
			c.color = css.ComputedColor(d.Value.asText())
		}
	}
}

// declarations returns the computed values in the order in which they must be applied.
func (c *computing) declarations(vote *election) []Declaration {
	var all []Declaration
	applied := map[*computedValue]bool{nil: true}
	apply := func(value *computedValue) {
		if !applied[value] && !value.property.isGenerated {
			all = append(all, Declaration{
				Name:        value.property.Name,
				Value:       Text(value.text),
				IsImportant: value.isImportant,
				CSS:         CSSContext{Color: c.color},
			})
		}
		applied[value] = true
	}
	c.settleDisplay()
	borders := c.settleBorders()
	for _, value := range borders {
		apply(value)
	}
	// A longhand that inherits from its parent's shorthand gets the whole of that, and then loses the other parts.
	for _, w := range vote.winners {
		if value := c.values[w.longhands[0]]; !applied[value] && value.property != w.property {
			apply(value)
			for _, other := range longhandsOf(value.property) {
				if c.values[other] == nil {
					apply(c.initialValue(other))
				}
			}
		}
	}
	for _, w := range slices.Backward(vote.winners) {
		if value := c.values[w.longhands[0]]; value != nil && !slices.Contains(borderLonghands(), value.property) {
			apply(value)
		}
	}
	apply(c.values[Find("size")])
	apply(c.values[Find("display")])
	return all
}

// initialValue returns nil if the property names none.
func (c *computing) initialValue(p *Property) *computedValue {
	if text, ok := c.compute(p, css.Tokens(p.Initial), nil); ok && p.Initial != "" {
		return &computedValue{property: p, text: text}
	}
	return nil
}

// settleDisplay makes a block of a box that can be nothing else where it stands.
func (c *computing) settleDisplay() {
	p := Find("display")
	value := computedValue{property: p, text: "inline"}
	if own := c.values[p]; own != nil {
		value = *own
	} else if c.keepsEms {
		c.IsListItem = false
		return
	}
	chosen := displayNamed(trimWasInline(value.text))
	position := css.Lower(c.Value("position"))
	float := css.Lower(c.Value("float"))
	isAbsolute := position == "absolute" || position == "fixed"
	isRoot := c.Computed.parent == nil
	value.text = chosen.word
	if isAbsolute || float != "" && float != "none" || isRoot || c.parent.holdsItems {
		value.text = chosen.asBlock
	}
	if isRoot && chosen.outer == Contents {
		value.text = "block"
	}
	if isAbsolute && chosen.outer.IsInlineLevel() && !c.parent.holdsItems {
		value.text += wasInline
	}
	c.IsListItem = chosen.word == "list-item"
	c.values[p] = &value
}

// settleBorders returns the values of the sides that have a style. A side without one has no width.
func (c *computing) settleBorders() (values []*computedValue) {
	for side := range slices.Chunk(borderLonghands(), len(strokeAspects)) {
		width := c.values[side[0]]
		style := c.values[side[1]]
		color := c.values[side[2]]
		if c.keepsEms && style == nil {
			values = append(values, width, color) // They change the line that the layout has given.
			continue
		}
		if style == nil {
			continue
		}
		computed := computedValue{property: side[0], text: "medium", isImportant: style.isImportant}
		if width != nil {
			computed.text = borderWidth(width.text)
			computed.isImportant = width.isImportant
		}
		if word := css.Lower(style.text); word == "none" || word == "hidden" {
			computed.text = "0"
		}
		if color == nil {
			color = &computedValue{property: side[2], text: c.color}
		}
		// Browsers draw a relief in pale grey, unless it has a colour of its own.
		isRelief := slices.Contains([]string{"inset", "outset", "groove", "ridge"}, css.Lower(style.text))
		if isRelief && (c.values[side[2]] == nil || color.specified != nil) {
			color = &computedValue{property: side[2], text: "#eee", isImportant: color.isImportant}
		}
		c.values[side[0]] = &computed
		values = append(values, &computed, style, color)
	}
	return values
}

// lookOf returns the look of some computed declarations together with that of a layout's styles.
func (c *Cascade) lookOf(declarations []Declaration, styled *Look) *Look {
	look := c.Looks.ofComputed(declarations)
	if c.IsOverLayout {
		return c.Looks.Merge(styled, look)
	}
	return c.Looks.Merge(look, styled)
}

// Substitute replaces each var() in a value by what an element has. It reports false if one is not set.
func (c *Cascade) Substitute(style *Computed, value string) (string, bool) {
	if !css.HasReference(value) {
		return value, true
	}
	return c.Variables.Apply(style.variables, value)
}
