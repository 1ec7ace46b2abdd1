package xmlsrc_test

import (
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/beevik/etree"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

var (
	prose = "<book>" + strings.Repeat("<p>"+strings.Repeat("It was a calm day, and the boats lay still. ", 8)+
		"<em>Nothing</em> stirred &amp; no one spoke — not yet.</p>\n", 2500) + "</book>"
	records = "<export>" + numbered(`<line id="l%d" price="%d.50"><name>Widget</name><quantity>3</quantity></line>`+"\n", 12000) + "</export>"
)

func BenchmarkParse(b *testing.B) {
	for _, c := range [][2]string{
		{"prose", prose},
		{"records", records},
		{"small", `<invoice id="1"><customer>Ann</customer>` + strings.Repeat(`<line price="1" quantity="2">Widget</line>`, 10) + "</invoice>"},
		{"attributes", "<a" + numbered(` a%d="%d"`, 1e5) + "/>"},
		{"namespaces", "<a" + numbered(` xmlns:p%d="%d"`, 5e4) + ">" + numbered("<p%[1]d:b/>", 5e4) + "</a>"},
		{"deep", "<a>" + strings.Repeat(nested(xmlsrc.MaxDepth-1), 50) + "</a>"},
		{"references", "<a>" + strings.Repeat("caf&eacute; ", 1e5) + "</a>"},
	} {
		b.Run(c[0], func(b *testing.B) {
			data := []byte(c[1])
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := xmlsrc.Parse("d.xml", data, xmlsrc.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkEtreeReader(b *testing.B) {
	for _, c := range [][2]string{{"prose", prose}, {"records", records}} {
		b.Run(c[0], func(b *testing.B) {
			b.SetBytes(int64(len(c[1])))
			for b.Loop() {
				require.NoError(b, etree.NewDocument().ReadFromString(c[1]))
			}
		})
	}
}

func TestSizeIsNearTheHeapTaken(t *testing.T) {
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for _, source := range []string{prose, records} {
		before := heap()
		doc := parse(t, source)
		assert.InEpsilon(t, heap()-before, doc.Size(), 0.25)
	}
}

func BenchmarkReverseChildren(b *testing.B) {
	for _, count := range []int{10_000, 100_000} {
		r := parse(b, "<r><a/>"+strings.Repeat("<b/>", count)+"</r>").Element()
		b.Run(strconv.Itoa(count), func(b *testing.B) {
			for b.Loop() {
				for child := range r.Children() {
					if err := r.FirstChild().InsertBefore(child); err != nil {
						b.Fatal(err)
					}
				}
			}
		})
	}
}
