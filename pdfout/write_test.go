package pdfout_test

import (
	"bytes"
	"compress/zlib"
	"context"
	"errors"
	"io"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/pdfout"
)

// streams returns every stream of a file, inflated.
func streams(t *testing.T, file []byte) (all []string) {
	for _, at := range regexp.MustCompile(`(/FlateDecode)?/Length (\d+)>>\nstream\n`).FindAllSubmatchIndex(file, -1) {
		length, err := strconv.Atoi(string(file[at[4]:at[5]]))
		require.NoError(t, err)
		data := file[at[1]:][:length]
		if at[2] >= 0 {
			inflater, err := zlib.NewReader(bytes.NewReader(data))
			require.NoError(t, err)
			data, err = io.ReadAll(inflater)
			require.NoError(t, err)
		}
		all = append(all, string(data))
	}
	return all
}

func plain(t *testing.T, document *display.Document) string {
	return strings.Join(streams(t, write(t, document)), "\n")
}

// contentOf returns the first page's operators, with the two bytes of each glyph's code as a letter.
func contentOf(t *testing.T, paint ...painter) string {
	return regexp.MustCompile("\x00[\x00-\x0c]").ReplaceAllStringFunc(streams(t, write(t, documentOf(pageOf(paint...))))[0], func(code string) string {
		return string("?_abcdefghijk"[code[1]])
	})
}

func fill(x, y, width, height display.Pt, color display.Color) painter {
	return func(list *display.List) {
		list.AddFill(display.Fill{Rect: display.Rect{X: x, Y: y, Width: width, Height: height}, Color: color})
	}
}

func TestContentSetsNothingTwice(t *testing.T) {
	serif, red := bundled(t, "serif"), display.Color{R: 255}
	assert.Equal(t, `BT
/F0 10 Tf
50 782 Td[(a)100(bc)-65(d)]TJ
0 -12 Td[(dd)]TJ
/F1 10 Tf
[(a)]TJ
ET
1 0 0 rg
10 821.6 100 .4 re f
10 811 5 1 re f
.502 g
0 0 595 842 re f
`, contentOf(t, line(t, serif, 60, 0.3, "AV n"), line(t, serif, 72, 0.3, "nn☃"),
		fill(10, 20, 100, 0.4, red), fill(10, 30, 5, 1, red), fill(1, 1, 0, 9, red), fill(0, 0, 595, 842, display.Color{R: 128, G: 128, B: 128})))
}

func TestAClusterOfSeveralGlyphsCarriesItsText(t *testing.T) {
	assert.Contains(t, contentOf(t, line(t, bundled(t, "serif"), 60, 0.3, "Q\u0301")),
		"/Span<</ActualText(\xfe\xff\x00Q\x03\x01)>>BDC\n50 782 Td[(a)138(b)-138(_)]TJ\nEMC")
}

func TestOneGlyphHasACodeForEachText(t *testing.T) {
	assert.Contains(t, plain(t, documentOf(pageOf(line(t, bundled(t, "DejaVu Sans"), 60, 0.3, "fi\ufb01fi")))),
		"<0002><00660069>\n<0003><FB01>\nendbfchar")
}

func TestAFaceGoesOnInAnotherFontWhenItsCodesRunOut(t *testing.T) {
	word, err := bundled(t, "serif").Shape("l")
	require.NoError(t, err)
	page := pageOf(func(list *display.List) {
		for i := range int32(70_000) {
			text := strconv.Itoa(int(i))
			list.Glyphs = append(list.Glyphs, display.Glyph{ID: uint16(word.Runs[0].Glyphs[0].ID), TextLen: uint16(len(text))})
			list.Text = append(list.Text, text...)
			end := int32(len(list.Text))
			list.AddRun(display.Run{Face: word.Runs[0].Face, Size: 9, Glyphs: display.Span{Start: i, End: i + 1}, Text: display.Span{Start: end - int32(len(text)), End: end}})
		}
	})
	assert.Equal(t, 2, strings.Count(plain(t, documentOf(page)), "/Subtype/Type0"))
}

func TestBytesDoNotDependOnTheSchedule(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	document := book(t, bundled(t, "serif"), 230, 4)
	document.Pages[100] = pageOf(line(t, bundled(t, "monospace"), 60, 0.6, prose))
	want := write(t, document)
	runtime.GOMAXPROCS(8)
	var group sync.WaitGroup
	var got [6]bytes.Buffer
	var errs [6]error
	for i := range got {
		group.Go(func() { errs[i] = pdfout.Write(t.Context(), &got[i], document, pdfout.Options{}) })
	}
	group.Wait()
	for i := range got {
		require.NoError(t, errs[i])
		assert.True(t, bytes.Equal(want, got[i].Bytes()))
	}
}

// shortDisk takes so many bytes.
type shortDisk struct{ room int }

var errDiskFull = errors.New("disk full")

func (d *shortDisk) Write(data []byte) (int, error) {
	if d.room -= len(data); d.room < 0 {
		return 0, errDiskFull
	}
	return len(data), nil
}

func TestWriteErrorsAreReturned(t *testing.T) {
	document := book(t, bundled(t, "serif"), 150, 10)
	size := len(write(t, document))
	for _, room := range []int{0, size / 2, size - 1} {
		require.ErrorIs(t, pdfout.Write(t.Context(), &shortDisk{room}, document, pdfout.Options{}), errDiskFull)
	}
}

func TestCancellingStopsThePainting(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var painted atomic.Int32
	document := documentOf()
	for range 10_000 {
		document.Pages = append(document.Pages, pageOf(func(*display.List) { painted.Add(1); cancel() }))
	}
	require.ErrorIs(t, pdfout.Write(ctx, io.Discard, document, pdfout.Options{}), context.Canceled)
	assert.Less(t, int(painted.Load()), len(document.Pages)/2)
}

type foreignImage struct{}

func (foreignImage) Size() (width, height display.Pt) { return 1, 1 }

func TestWhatCannotBeWrittenIsAnError(t *testing.T) {
	for want, document := range map[string]*display.Document{
		"at least one page":                   {},
		`page 1: a link leads to "nowhere"`:   documentOf(pageOf(func(l *display.List) { l.Links = append(l.Links, display.Link{Destination: "nowhere"}) })),
		"cannot hold an image":                documentOf(pageOf(func(l *display.List) { l.AddPicture(display.Picture{Image: foreignImage{}}) })),
		"page 2: internal error: oops":        documentOf(pageOf(), pageOf(func(*display.List) { panic("oops") }), pageOf()),
		`bookmark "Far": it leads to page 10`: {Pages: []display.Page{pageOf()}, Outline: []display.Bookmark{{Title: "Far", Destination: display.Destination{Page: 9}}}},
	} {
		require.ErrorContains(t, pdfout.Write(t.Context(), io.Discard, document, pdfout.Options{}), want)
	}
}

const awkward = `a) (b\ <c> & é 鯨 𝔸`

// navigable has every kind of link, label and metadata.
func navigable(t testing.TB) *display.Document {
	document := book(t, bundled(t, "serif"), 70, 1)
	document.Pages[0] = pageOf(func(list *display.List) {
		area := display.Rect{X: 50, Y: 50, Width: 100, Height: 12}
		list.Links = append(list.Links, display.Link{Rect: area, URL: "https://example.org/a b/é?(%41"}, display.Link{Rect: area, Destination: "end)"})
	})
	for i := range document.Pages {
		document.Pages[i].Label = display.PageLabel{Number: i - 2}
	}
	document.Pages[0].Label = display.PageLabel{Numerals: display.Symbols, Number: 2}
	document.Pages[1].Label = display.PageLabel{Numerals: display.LowerRoman, Number: 2}
	document.Pages[2].Label = display.PageLabel{Numerals: display.LowerRoman, Number: 3}
	end := display.Destination{Page: 69, At: display.Point{X: 50, Y: 42}}
	document.Destinations = map[string]display.Destination{"end)": end, "begin": {}}
	document.Outline = []display.Bookmark{{Title: "One", Children: []display.Bookmark{{Title: awkward, Destination: end}}}, {Title: "Two (2", Destination: end}}
	document.Metadata = display.Metadata{
		Title: awkward, Authors: []string{"Ann", "Bo"}, Subject: "Whales", Keywords: []string{"sea", "oil"}, Language: "en-GB",
		Date: time.Date(1951, 10, 18, 9, 30, 0, 0, time.FixedZone("", -(3*60+30)*60)),
	}
	return document
}

func TestNavigationAndMetadata(t *testing.T) {
	file := plain(t, navigable(t))
	for _, want := range []string{
		`/Rect[50 780 150 792]/A<</S/URI/URI(https://example.org/a%20b/%C3%A9?\(%41)>>`,
		`/Dest(end\))`,
		`<</Names[(begin)[2 0 R/XYZ 0 842 null](end\))[72 0 R/XYZ 50 800 null]]>>`,
		"/PageLabels<</Nums[0<</P(\xfe\xff\x20\x20)>>1<</S/r/St 2>>3<</S/D/St 1>>]>>",
		`/Lang(en-GB)`,
		`/CreationDate(D:19511018093000-03'30')`,
		`<rdf:li xml:lang="x-default">a) (b\ &lt;c&gt; &amp; é 鯨 𝔸</rdf:li>`,
		`<dc:creator><rdf:Seq><rdf:li>Ann</rdf:li><rdf:li>Bo</rdf:li></rdf:Seq></dc:creator>`,
	} {
		assert.Contains(t, file, want)
	}
	assert.NotRegexp(t, "Date|PageLabels|Outlines|Dests", plain(t, documentOf(pageOf(), pageOf())))
}

func BenchmarkWrite(b *testing.B) {
	serif := bundled(b, "serif")
	for name, document := range map[string]*display.Document{"letter": book(b, serif, 1, 20), "500 pages": book(b, serif, 500, 45)} {
		b.Run(name, func(b *testing.B) {
			size := len(write(b, document))
			for b.Loop() {
				require.NoError(b, pdfout.Write(b.Context(), io.Discard, document, pdfout.Options{}))
			}
			b.ReportMetric(float64(size), "file-bytes")
		})
	}
}

func TestPlainCellsGetElementsInTheFile(t *testing.T) {
	details := &display.Details{}
	root := &display.Element{Role: display.RoleDocument, Details: details}
	table := &display.Element{Role: display.RoleTable, Parent: root, Index: 1, Details: details}
	like := []*display.Element{
		{Role: display.RoleTableHeader, HeadsRow: true, Details: details},
		{Role: display.RoleTableCell, Details: details},
		{Role: display.RoleTableCell, Details: details},
	}
	row := &display.Element{
		Role: display.RoleTableRow, Parent: table, Index: 2, Details: &display.Details{PlainCells: like},
	}
	root.Children = []*display.Element{table}
	table.Children = []*display.Element{row}
	inCell := func(slot int32) painter {
		return func(list *display.List) {
			list.Seal(display.Tag{Element: row, Slot: slot}, func() { fill(0, 0, 9, 9, display.Color{})(list) })
		}
	}
	doc := documentOf(pageOf(inCell(2), inCell(0)))
	doc.Structure = root
	doc.ElementCount = 3
	file := plain(t, doc)
	assert.Contains(t, file, "/TD<</MCID 0>>BDC")
	assert.Contains(t, file, "/TH<</MCID 1>>BDC")
	assert.Regexp(t, `<</S/TH/A<</O/Table/Scope/Row>>/P \d+ 0 R/Pg \d+ 0 R/K\[1\]>>\s`+
		`<</S/TD/P \d+ 0 R/K\[\]>>\s<</S/TD/P \d+ 0 R/Pg \d+ 0 R/K\[0\]>>\s`+
		`<</S/TR/P \d+ 0 R/K\[\d+ 0 R \d+ 0 R \d+ 0 R\]>>`, file)
}

func TestCellsOfPlainTextShareATextObject(t *testing.T) {
	details := &display.Details{}
	root := &display.Element{Role: display.RoleDocument, Details: details}
	inCell := func(paint ...painter) painter {
		cell := &display.Element{
			Role: display.RoleTableCell, Parent: root, Index: int32(len(root.Children) + 1), Details: details,
		}
		root.Children = append(root.Children, cell)
		return func(list *display.List) {
			list.Seal(display.Tag{Element: cell}, func() {
				for _, part := range paint {
					part(list)
				}
			})
		}
	}
	serif := bundled(t, "serif")
	text := func(y display.Pt) painter { return line(t, serif, y, 0.3, "n") }
	doc := documentOf(pageOf(
		inCell(text(60)), inCell(text(72)), inCell(text(84), fill(0, 0, 9, 9, display.Color{})), inCell(text(96))))
	doc.Structure = root
	doc.ElementCount = 5
	content := strings.ReplaceAll(streams(t, write(t, doc))[0], "[(\x00\x02)]TJ\n", " n ")
	assert.Equal(t, "BT /TD<</MCID 0>>BDC /F0 10 Tf 50 782 Td n EMC /TD<</MCID 1>>BDC 0 -12 Td n EMC ET "+
		"/TD<</MCID 2>>BDC BT 50 758 Td n ET 0 833 9 9 re f EMC BT /TD<</MCID 3>>BDC 50 746 Td n EMC ET ",
		strings.ReplaceAll(content, "\n", " "))
}

func TestEvenlySpreadGlyphsNeedNoAdjustments(t *testing.T) {
	spread := func(list *display.List) {
		line(t, bundled(t, "serif"), 60, 0.3, strings.Repeat("n", 16))(list)
		for i := range list.Glyphs {
			list.Glyphs[i].X += 0.2 * float32(i)
		}
		list.Glyphs[15].X++
	}
	assert.Equal(t, "BT\n/F0 10 Tf\n.2 Tc\n50 782 Td[(aaaaaaaaaaaaaaa)-100(a)]TJ\n0 Tc\nET\n", contentOf(t, spread))
}
