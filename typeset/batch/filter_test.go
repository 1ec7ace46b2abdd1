package batch

import (
	"io"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

func inputOf(name, text string) xmlsrc.Input {
	return xmlsrc.Input{Name: name, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(text)), nil
	}}
}

// selected returns the id of each record or else its fault, and whether the records streamed.
func selected(t *testing.T, job Job, input xmlsrc.Input) (found []string, isStreamed bool) {
	t.Helper()
	s := job.sourceOf(t.Context(), input)
	var total atomic.Int64
	total.Store(int64(s.expected()))
	for record, err := range s.records(t.Context(), &total) {
		if err != nil {
			found = append(found, "fault")
			continue
		}
		id, ok := record.Attr("id")
		if !ok {
			id = record.FirstChild().Text()
		}
		found = append(found, id)
	}
	require.Len(t, found, int(total.Load()))
	return found, s.survey != nil
}

func TestPredicatesPickTheSameRecordsInAStream(t *testing.T) {
	input := inputOf("export.xml", `<export year="2026" xml:lang="de"><limit>5</limit>
		<region name="north">
			<bill id="a" due="yes"><line n="1"/><line n="9"/></bill>
			<note/>
			<bill id="b"><line n="2"/><to>Ann [x]</to></bill>
			<bill id="c" due="yes" copies="a"/>
		</region>
		<region name="south"><bill id="d"><line n="7"/></bill><bill id="e" due="yes"/></region>
		<wanted>e</wanted></export>`)
	for each, canStream := range map[string]bool{
		"[@due]":                          true,
		" [ @due = 'yes' ] ":              true,
		"[not(line)]":                     true,
		"[sum(line/@n) > 5]":              true,
		"[.//line[last()]/@n = 9]":        true,
		"[(to | line)[2]]":                true,
		"[contains(., '[x]')]":            true,
		"[2]":                             true,
		"[@due][2]":                       true,
		"[position() < 3][@due]":          true,
		"[count(line)]":                   true,
		"[../@name = 'south']":            true,
		"[ancestor::export/@year > 1]":    true,
		"[lang('de')]":                    true,
		"[@id = 'none']":                  true,
		"[last()]":                        false,
		"[../bill[3]]":                    false,
		"[contains(.., 'Ann')]":           false,
		"[../@name/../note]":              false,
		"[../@name[../note]]":             false,
		"[parent::*[note]/@name]":         false,
		"[line[@n > /export/limit]]":      false,
		"[@id = //wanted]":                false,
		"[following-sibling::bill]":       false,
		"[id(@copies)]":                   false,
		"[current()/export]":              false,
		"[@due]/line/..":                  false,
		"[@due] | /export/region/bill":    false,
		"[(../@name | line)/../../limit]": false,
	} {
		job := Job{Each: "/export/region/bill" + each}
		streamed, isStreamed := selected(t, job, input)
		assert.Equal(t, canStream, isStreamed, each)
		job.NoStream = true
		whole, _ := selected(t, job, input)
		assert.Equal(t, whole, streamed, each)
	}
}

func TestAFilteredStreamReportsARowThatCannotBeRead(t *testing.T) {
	input := inputOf("rows.csv", "name,total\na,1\nb,2,3\nc,0\nd,4\n")
	found, isStreamed := selected(t, Job{Each: "/*/*[total > 0]"}, input)
	assert.True(t, isStreamed)
	assert.Equal(t, []string{"a", "fault", "d"}, found)
}
