package bind

import (
	"cmp"
	"math"
	"slices"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/script"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl"
	"github.com/kitty-typeset/kitty/typeset/internal/notation/csl/rich"
	"github.com/kitty-typeset/kitty/typeset/internal/props"
	"github.com/kitty-typeset/kitty/typeset/internal/report"
	"github.com/kitty-typeset/kitty/typeset/internal/works"
	"github.com/kitty-typeset/kitty/xmlsrc"
)

func citationAPI() []*script.Function {
	return []*script.Function{
		function("readBibliography(properties: object)", readBibliography),
		function("nodeKey(node: XmlNode)", nodeKey),
	}
}

// nodeKey numbers the nodes that it is asked about, so that a script can keep something for each.
func nodeKey(r *Run, args []script.Value) (script.Value, error) {
	const bytesPerKey = 32
	n := script.AsNode(args[0])
	key, isKnown := r.nodeKeys[n]
	if isKnown {
		return script.Int(key), nil
	}
	if r.nodeKeys == nil {
		r.nodeKeys = map[*xmlsrc.Node]int{}
	}
	key = len(r.nodeKeys)
	r.nodeKeys[n] = key
	return script.Int(key), r.memory.Hold(bytesPerKey)
}

type formatSettings struct {
	uncited []string
	order   csl.Order
}

var formatFields = props.Fields[formatSettings]{
	{Name: "nocite", Set: func(f *formatSettings, v *props.Value) { f.uncited = v.Texts() }},
	{Name: "sort", Set: func(f *formatSettings, v *props.Value) {
		f.order = props.Choice[csl.Order](v, "style", "listed", "author", "cited")
	}},
}

type citationSettings struct {
	csl.Citation
	cites script.Value
}

var citationFields = props.Fields[citationSettings]{
	{Name: "cites", Set: func(c *citationSettings, v *props.Value) { c.cites = listIn(v) }},
	{Name: "note", Set: func(c *citationSettings, v *props.Value) { c.Note = v.Int(0, math.MaxInt32) }},
	{Name: "keepsOrder", Set: func(c *citationSettings, v *props.Value) { c.KeepsOrder = v.Bool() }},
	{Name: "followsWords", Set: func(c *citationSettings, v *props.Value) { c.FollowsWords = v.Bool() }},
	{Name: "precedesWords", Set: func(c *citationSettings, v *props.Value) { c.PrecedesWords = v.Bool() }},
	{Name: "form", Set: func(c *citationSettings, v *props.Value) {
		c.Form = props.Choice[csl.Form](v, "parenthetical", "text", "author")
	}},
}

type citeSettings struct {
	key           string
	prefix, place script.Value
	hidesAuthor   bool
	at            *xmlsrc.Node
}

var citeFields = props.Fields[citeSettings]{
	{Name: "key", Set: func(c *citeSettings, v *props.Value) { c.key = v.Text() }},
	{Name: "prefix", Set: func(c *citeSettings, v *props.Value) { c.prefix = v.Raw }},
	{Name: "place", Set: func(c *citeSettings, v *props.Value) { c.place = v.Raw }},
	{Name: "hidesAuthor", Set: func(c *citeSettings, v *props.Value) { c.hidesAuthor = v.Bool() }},
	{Name: "at", Set: func(c *citeSettings, v *props.Value) { c.at = script.AsNode(v.Raw) }},
}

// citing gathers the job for one call of format.
type citing struct {
	*bibliography
	r     *Run
	job   csl.Job
	items map[*works.Work]*csl.Item
	// unknown has, by the index of its citation, each key that no work has.
	unknown map[int][]string
}

func formatCitations(r *Run, args []script.Value) (script.Value, error) {
	b, _ := script.HostData[*bibliography](args[0])
	var settings formatSettings
	if err := formatFields.Read(&settings, args[2].Object()); err != nil {
		return script.Value{}, err
	}
	c := citing{bibliography: b, r: r, items: map[*works.Work]*csl.Item{}, unknown: map[int][]string{}}
	for _, citation := range membersOf(args[1]) {
		if err := c.addCitation(citation); err != nil {
			return script.Value{}, err
		}
	}
	if err := c.listWorks(settings.uncited); err != nil {
		return script.Value{}, err
	}
	c.job.Style = b.style
	c.job.Language = b.language
	c.job.Order = settings.order
	c.job.Room = r.memory.Room()
	result, err := csl.Format(c.job)
	if err != nil {
		return script.Value{}, diag.Errorf(r.cursor.Pos(), "%w", err)
	}
	if err := r.script.Reserve(int(result.Bytes)); err != nil {
		return script.Value{}, err
	}
	return c.resultValue(result)
}

func (c *citing) addCitation(v script.Value) error {
	const hint = `write { cites: [{ key: "doe99" }] }`
	if v.Kind() != script.KindObject {
		return report.Misuse(hint, "a citation is an object, not %s", v.TypeName())
	}
	var settings citationSettings
	if err := citationFields.Read(&settings, v.Object()); err != nil {
		return err
	}
	for _, member := range membersOf(settings.cites) {
		if member.Kind() != script.KindObject {
			return report.Misuse(hint, "a cite is an object, not %s", member.TypeName())
		}
		cite, err := c.cite(member.Object())
		if err != nil {
			return err
		}
		if cite.Item != nil {
			settings.Cites = append(settings.Cites, cite)
		}
	}
	c.job.Citations = append(c.job.Citations, settings.Citation)
	return nil
}

// cite returns one without an item if its key is unknown.
func (c *citing) cite(o *script.Object) (cite csl.Cite, err error) {
	var settings citeSettings
	if err := citeFields.Read(&settings, o); err != nil {
		return cite, err
	}
	pos := c.r.cursor.Pos()
	if settings.at != nil {
		pos = cmp.Or(settings.at.Pos(), pos)
	}
	work := c.find(settings.key, pos)
	if work == nil {
		index := len(c.job.Citations)
		c.unknown[index] = append(c.unknown[index], settings.key)
		return cite, nil
	}
	if cite.Item, err = c.item(work); err != nil {
		return cite, err
	}
	cite.HidesAuthor = settings.hidesAuthor
	prefix, err := richText(c.r, settings.prefix)
	if err != nil {
		return cite, err
	}
	cite.Prefix = csl.AsPrefix(prefix)
	place, err := richText(c.r, settings.place)
	if cite.Place = place.TrimSpace(); len(cite.Place) == 0 {
		cite.Place = nil
	}
	return cite, err
}

// find reports a key that no work has.
func (c *citing) find(key string, pos diag.Pos) *works.Work {
	// Each suggestion takes a search through all the keys.
	const mostSuggestions = 50
	work := c.library.Find(key)
	if work == nil {
		fault := diag.Errorf(pos, "no work in the bibliography has the key %.100q", key)
		if len(c.r.log.Diagnostics) < mostSuggestions {
			fault.Hint = c.library.Suggest(key)
		}
		c.r.log.Add(fault)
	}
	return work
}

// item reads a work once. One with a fault is reported, and stands in as an item with only its key for a title.
func (c *citing) item(work *works.Work) (*csl.Item, error) {
	if item := c.items[work]; item != nil {
		return item, nil
	}
	if work.Repeat.IsValid() {
		c.r.log.Add(diag.Warningf(work.Repeat, "an earlier work has the key %q too, and is used", work.Key).
			WithNote(work.Pos, "it is here"))
	}
	item, err := c.library.Item(work, c.language)
	if err != nil {
		for _, fault := range diag.AsList(err) {
			c.r.log.Add(fault)
		}
		item = csl.NewItem(work.Key, work.Pos)
		item.Set("title", rich.Of(work.Key))
	}
	c.items[work] = item
	return item, c.r.memory.Hold(item.Size())
}

// listWorks gives the job the works that are cited, those that are named besides, and the script's own.
func (c *citing) listWorks(uncited []string) error {
	listsAll := slices.Contains(uncited, "*")
	isNamed := map[*works.Work]bool{}
	for _, key := range uncited {
		if key != "*" {
			isNamed[c.find(key, c.r.cursor.Pos())] = true
		}
	}
	for work := range c.library.All() {
		if !listsAll && !work.IsOwn && !isNamed[work] && c.items[work] == nil {
			continue
		}
		item, err := c.item(work)
		if err != nil {
			return err
		}
		c.job.Items = append(c.job.Items, item)
	}
	return nil
}
