package typeset_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset"
)

// chartLabel is a run of text with the corners of its ink.
type chartLabel struct {
	text    string
	corners [4]display.Point
}

// chartPicture is the first picture on a page, in its own coordinates.
type chartPicture struct {
	alt    string
	labels []chartLabel
	shapes []*display.Shape
}

func (r result) chart() (c chartPicture) {
	list := r.list(0)
	var transforms []display.Matrix
	for _, op := range list.Ops {
		switch {
		case op.Kind == display.OpBegin && len(transforms) == 0:
			c.alt, transforms = list.TagAt(op.Tag).Element.Alt, append(transforms, display.Identity())
		case len(transforms) == 0:
		case op.Kind == display.OpBegin:
			transforms = append(transforms, list.Groups[op.Index].Transform.Then(transforms[len(transforms)-1]))
		case op.Kind == display.OpEnd:
			if transforms = transforms[:len(transforms)-1]; len(transforms) == 0 {
				return c
			}
		case op.Kind == display.OpShape:
			c.shapes = append(c.shapes, list.Shapes[op.Index])
		case op.Kind == display.OpRun:
			run := &list.Runs[op.Index]
			last := list.GlyphsOf(run)[len(list.GlyphsOf(run))-1]
			width, top, bottom := display.Pt(float64(last.X)+advance(run, last)), -0.7*run.Size, 0.2*run.Size
			label := chartLabel{text: string(list.TextOf(run))}
			for i, corner := range [...]display.Point{{Y: top}, {X: width, Y: top}, {X: width, Y: bottom}, {Y: bottom}} {
				label.corners[i] = transforms[len(transforms)-1].Apply(display.Point{X: run.Origin.X + corner.X, Y: run.Origin.Y + corner.Y})
			}
			c.labels = append(c.labels, label)
		}
	}
	return c
}

func (c chartPicture) text() string {
	var texts []string
	for _, label := range c.labels {
		texts = append(texts, label.text)
	}
	return strings.Join(texts, " | ")
}

// filled returns the bounds of the shapes that have one of the first two default colours.
func (c chartPicture) filled() (bounds []display.Rect) {
	for _, shape := range c.shapes {
		if color := shape.Fill.Color; shape.Fill.Opacity > 0 && (color == display.Color{G: 0x72, B: 0xb2} || color == display.Color{R: 0xe6, G: 0x9f}) {
			bounds = append(bounds, shape.Path.Bounds())
		}
	}
	return bounds
}

func chartOf(t *testing.T, xml string) chartPicture {
	t.Helper()
	return set(t, "<document>"+xml+"</document>").chart()
}

func TestChartLabels(t *testing.T) {
	for name, c := range map[string]struct{ xml, want string }{
		"bars start at zero":    {`<chart labels="a,b"><series>92 97</series></chart>`, "0 | 20 | 40 | 60 | 80 | 100 | a | b"},
		"lines need not":        {`<chart type="LINE" labels="a,b"><series>92 97</series></chart>`, "92 | 93 | 94 | 95 | 96 | 97 | a | b"},
		"counts stay whole":     {`<chart labels="a"><series>2</series></chart>`, "0 | 1 | 2 | a"},
		"all zero":              {`<chart labels="a"><series>0</series></chart>`, "0 | 1 | a"},
		"fractions are exact":   {`<chart labels="a"><series>0.3</series></chart>`, "0.00 | 0.05 | 0.10 | 0.15 | 0.20 | 0.25 | 0.30 | a"},
		"German":                {`<chart lang="de" labels="a,b" step="1500"><series>-1200 2999.5</series></chart>`, "−1.500 | 0 | 1.500 | 3.000 | a | b"},
		"German data":           {`<chart type="pie" source-lang="de" show-values="yes" labels="a"><series>1.234,5</series></chart>`, "a 1,234.5"},
		"money":                 {`<chart currency="GBP" labels="a"><series>2</series></chart>`, "£0 | £1 | £2 | a"},
		"logarithms":            {`<chart scale="log" labels="a,b"><series>2 900</series></chart>`, "1 | 10 | 100 | 1,000 | a | b"},
		"huge":                  {`<chart labels="a" step="1e20"><series>2e20</series></chart>`, "0 | 1e20 | 2e20 | a"},
		"shares":                {`<chart type="pie" labels="a,b,c"><series>1,3,-</series></chart>`, "a 25% | b 75% | c –"},
		"years":                 {`<chart type="scatter"><series>2020,1 2022,2</series></chart>`, "1 | 2 | 2020 | 2021 | 2022"},
		"some columns":          {`<chart type="pie" columns="k, V"><tr><th>V</th><th>Note</th><th>K</th></tr><tr><td>1</td><td>x</td><td>a</td></tr></chart>`, "V | a 100%"},
		"text is never run":     {`<chart type="pie" labels="%{1 + 1}"><series>1</series></chart>`, "%{1 + 1} 100%"},
		"titles and the legend": {`<chart x-title="X" y-title="Y" labels="a"><title>T</title><series name="S">1</series></chart>`, "T | S | 0 | 1 | a | Y | X"},
	} {
		t.Run(name, func(t *testing.T) { assert.Equal(t, c.want, chartOf(t, c.xml).text()) })
	}
}

func TestBarsAreInProportion(t *testing.T) {
	const data = `labels="a,b,c"><series>10 -5 -</series><series>20 -10 5</series></chart>`
	bars := chartOf(t, `<chart `+data).filled()
	require.Len(t, bars, 5)
	unit, zero := float64(bars[0].Height)/10, float64(bars[0].Y+bars[0].Height)
	assert.InDelta(t, 20*unit, float64(bars[2].Height), 0.01)
	assert.InDelta(t, zero, float64(bars[1].Y), 0.01, "a negative bar hangs from the axis")
	assert.Greater(t, bars[2].X, bars[0].X+bars[0].Width)

	bars = chartOf(t, `<chart stacked="yes" `+data).filled()
	assert.InDelta(t, float64(bars[0].Y), float64(bars[2].Y+bars[2].Height), 0.01)
	assert.InDelta(t, float64(bars[1].Y+bars[1].Height), float64(bars[3].Y), 0.01)

	bars = chartOf(t, `<chart stacked="percent" horizontal="yes" `+data).filled()
	assert.InDelta(t, float64(bars[4].Width), float64(bars[0].Width+bars[2].Width), 0.01)
}

func TestEveryFormOfDataGivesTheSameChart(t *testing.T) {
	want := chartOf(t, `<chart labels="a, b"><series name="S">1.5 -</series><series name="T">3 4</series></chart>`)
	assert.Equal(t, "Bar chart. S – a: 1.5. T – a: 3; b: 4.", want.alt)
	const config = `{ type: 'bar', /* note */ data: { labels: ["a", '\u0062'], datasets: [{ label: "S", data: [1.5] }, { "label": "T", data: [3, 4,], }] } }`
	for name, data := range map[string]string{
		"values":        `<series name="S"><value label="a">1.5</value></series><series name="T"><value label="b">4</value><value label="a">3</value></series>`,
		"labels":        `<label>a</label><label>b</label><series name="S">1.5; n/a</series><series name="T">3, 4</series>`,
		"rows":          `<table><thead><tr><th/><th>S</th><th>T</th></tr></thead><tr><td>a</td><td>1.5</td><td>3</td></tr><tr><td>b</td><td/><td>4</td></tr></table>`,
		"configuration": config,
		"objects":       `{ data: { datasets: [{ label: "S", data: [{ x: "a", y: 1.5 }] }, { label: "T", data: [{ x: "b", y: 4 }, { x: "a", y: 3 }] }] } }`,
	} {
		assert.Equal(t, want, chartOf(t, "<chart>"+data+"</chart>"), name)
	}
	for name, call := range map[string]string{
		"script": `chart({ labels: ["a", "b"], series: [{ name: "S", values: [Decimal("1.5"), null] }, { name: "T", values: [3, "4"] }] })`,
		"text":   "chartFromConfig(%-(" + config + "))",
		"object": "chartFromConfig(" + config + ")",
	} {
		assert.Equal(t, want, setWith(t, `using kitty.article; using kitty.charts; rule("mine") { => `+call+` };`, "<document><mine/></document>").chart(), name)
	}
	folder := folderOf(t, map[string]string{"data.csv": "\ufeff;S;T\r\na;1.5;3\r\nb;;4\r\n"})
	template, err := typeset.ByDocument(typeset.Options{Root: folder, NoSystemFonts: true})
	require.NoError(t, err)
	pages, _, err := template.Pages(t.Context(), typeset.Job{Path: filepath.Join(folder, "doc.xml"), XML: []byte(`<document><chart src="data.csv"/></document>`)})
	require.NoError(t, err)
	assert.Equal(t, want, result{Document: pages}.chart())
}

func TestKiTTysOptionsMakeAFigure(t *testing.T) {
	r := set(t, `<document><chart>{ width: 480, height: 300, scale: 0.5, fontSize: 16, label: "sales", caption: "Sales", float: { right: true },
		options: { type: "horizontalBar", data: { labels: [["two", "lines"]], datasets: [{ label: "S", data: [1] }] },
		options: { responsive: true, legend: { display: false }, scales: { xAxes: [{ ticks: { max: 2, stepSize: 1 } }] } } } }</chart>
		<p>See <ref to="sales"/>.</p></document>`)
	assert.Equal(t, "two | lines | 0 | 1 | 2", r.chart().text())
	assert.Greater(t, r.find(t, "Figure 1 Sales").left, r.find(t, "See Figure 1").right)
}

func TestBadChartDataIsReportedAtItsPlace(t *testing.T) {
	// Each fault is at the ^.
	for xml, want := range map[string]string{
		`<chart><series>1 ^2x 3</series></chart>`:                                      `expected a number, or - for a missing one, not "2x"`,
		`<chart><series>1 ^1e999</series></chart>`:                                     "from 1e-100 to 1e100",
		`<chart labels="a,b">^<series>1</series></chart>`:                              "1 values for 2 labels",
		`<chart type="pie"><series>1 ^-2</series></chart>`:                             "cannot show a negative value",
		`<chart scale="log"><series>^0 2</series></chart>`:                             "only values above zero",
		`<chart ^type="pye"><series>1</series></chart>`:                                "expected bar, line, area, scatter, pie, doughnut, radar or polar",
		`<chart min="2" ^max="1"><series>1</series></chart>`:                           "above the minimum",
		`<chart><series ^color="bleu">1</series></chart>`:                              "expected a colour",
		`<chart><series ^nme="a">1</series></chart>`:                                   `has no attribute "nme"`,
		`<chart><series>1</series>^<p>lost</p></chart>`:                                "<p> does not belong",
		`<chart type="scatter"><series>1,2 ^3</series></chart>`:                        "expected a point",
		`<chart><tr><th/><th>S</th></tr><tr><td>a</td>^<td>x</td></tr></chart>`:        "expected a number",
		`<chart><tr><th/><th>S</th></tr>^<tr><td>a</td></tr></chart>`:                  "row 2 has 1 cells",
		`<chart ^src="absent.csv"/>`:                                                   "absent.csv",
		`^<chart/>`:                                                                    "no values to show",
		`^<chart height="12pt" title="T"><series>1</series></chart>`:                   "labels do not fit",
		`<chart>{ data: { labels: ["&amp;"], datasets: [{ data: [^"x"] }] } }</chart>`: "expected a number",
		`<chart>{ data: ^System.println("run") }</chart>`:                              "a configuration is never run",
		`<chart>{ type: "bar" ^data: {} }</chart>`:                                     "expected , or }",
		`<chart>{ type: "bar", ^type: "pie" }</chart>`:                                 "given twice",
		`<chart>{ type: ^"bar }</chart>`:                                               "a string that is not closed",
		`<chart>{ data: { datasets: ^5 } }</chart>`:                                    "expected a list",
		`<chart>{ a: ` + strings.Repeat("[", 40) + `^[[[</chart>`:                      "nested more deeply",
		`<chart>{ data: { datasets: [{ data: [1], stepped: ^true }] } }</chart>`:       "data.datasets.0.stepped is not supported",
	} {
		xml = "<document>" + xml + "</document>"
		_, err := trySetting(t, "", strings.Replace(xml, "^", "", 1), typeset.Job{Strict: true})
		if assert.ErrorContains(t, err, want, xml) {
			assert.ErrorContains(t, err, fmt.Sprintf("doc.xml:1:%d:", strings.Index(xml, "^")+1), xml)
		}
	}
}

// meets looks for a side of either label that separates the two.
func (a chartLabel) meets(b chartLabel) bool {
	for _, side := range [...][2]display.Point{{a.corners[0], a.corners[1]}, {a.corners[1], a.corners[2]}, {b.corners[0], b.corners[1]}, {b.corners[1], b.corners[2]}} {
		dx, dy := float64(side[1].X-side[0].X), float64(side[1].Y-side[0].Y)
		reach := func(l chartLabel) (float64, float64) {
			var along []float64
			for _, p := range l.corners {
				along = append(along, (float64(p.X)*dx+float64(p.Y)*dy)/math.Hypot(dx, dy))
			}
			return slices.Min(along), slices.Max(along)
		}
		aFrom, aTo := reach(a)
		if bFrom, bTo := reach(b); aTo <= bFrom+0.05 || bTo <= aFrom+0.05 {
			return false
		}
	}
	return true
}

func randomChart(random *rand.Rand, width, height int) string {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	words := func() string {
		all := strings.Fields(sentence)
		return strings.Join(all[random.IntN(len(all)-3):][:1+random.IntN(3)], " ")
	}
	kind, count := pick("bar", "bar", "bar", "line", "area", "scatter", "pie", "doughnut", "radar", "polar"), 1+random.IntN(1+random.IntN(30))
	hasAxes := !slices.Contains([]string{"pie", "doughnut", "radar", "polar"}, kind)
	var xml strings.Builder
	fmt.Fprintf(&xml, `<chart width="%dpt" height="%dpt" type=%q title=%q legend=%q show-values=%q`,
		width, height, kind, pick("", words()), pick("auto", "auto", "left", "right", "bottom"), pick("yes", "no"))
	isHorizontal := hasAxes && random.IntN(3) == 0
	if hasAxes {
		fmt.Fprintf(&xml, ` x-title=%q y-title=%q stacked=%q horizontal="%t"`, pick("", words()), pick("", words()), pick("no", "no", "yes", "percent"), isHorizontal)
	}
	xml.WriteString(">")
	for range count {
		fmt.Fprintf(&xml, "<label>%s</label>", words())
	}
	magnitude := math.Pow10(random.IntN(12) - 4)
	for range 1 + random.IntN(3) {
		side := "left"
		if hasAxes && !isHorizontal {
			side = pick("left", "left", "right")
		}
		fmt.Fprintf(&xml, `<series name=%q axis=%q>`, words(), side)
		for i := range count {
			value := random.Float64() * magnitude
			switch {
			case i > 0 && random.IntN(10) == 0:
				xml.WriteString("- ")
			case hasAxes && random.IntN(5) == 0:
				fmt.Fprintf(&xml, "%.3g ", -value)
			default:
				fmt.Fprintf(&xml, "%.3g ", value)
			}
		}
		xml.WriteString("</series>")
	}
	return xml.String() + "</chart>"
}

func TestChartLabelsNeverMeetOrLeaveTheChart(t *testing.T) {
	const charts = 150
	refused := 0
	for seed := range uint64(charts) {
		random := rand.New(rand.NewPCG(seed, 0))
		width, height := 200+random.IntN(180), 130+random.IntN(170)
		xml := randomChart(random, width, height)
		r, err := trySetting(t, "", "<document>"+xml+"</document>", typeset.Job{Strict: true})
		if err != nil {
			require.ErrorContains(t, err, "labels do not fit", xml)
			refused++
			continue
		}
		labels := r.chart().labels
		require.NotEmpty(t, labels)
		for i, a := range labels {
			for _, p := range a.corners {
				require.True(t, p.X >= 0 && p.Y >= 0 && p.X <= display.Pt(width) && p.Y <= display.Pt(height), "%q is cut in %s", a.text, xml)
			}
			for _, b := range labels[:i] {
				require.False(t, a.meets(b), "%q meets %q in %s", a.text, b.text, xml)
			}
		}
	}
	assert.Less(t, refused, charts/10)
}

// FuzzChartConfiguration requires that any fault be one that the chart's own checks have found.
func FuzzChartConfiguration(f *testing.F) {
	f.Add(`{ type: "line", data: { labels: ['a', ["b"]], datasets: [{ label: "\u00e9", data: [1, null], fill: true, tension: 0.4, borderColor: "red" }] } }`)
	f.Add(`{ type: "bubble", data: { datasets: [{ data: [{ x: 1, y: 2, r: 3 }] }] }, options: { scales: { y: { min: 0, max: 5 }, x: { min: 0 } } } }`)
	f.Add(`{ width: 4, height: 3, caption: "C", options: { type: "pie", data: { datasets: [{ data: [1, 2], backgroundColor: ["red"] }] } } } // end`)
	f.Fuzz(func(t *testing.T, config string) {
		_, err := trySetting(t, "", "<document><chart><![CDATA["+config+"]]></chart></document>", typeset.Job{})
		if err != nil {
			assert.NotContains(t, err.Error(), "Exception")
		}
	})
}
