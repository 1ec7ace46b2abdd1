package batch_test

import (
	"bytes"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/typeset/batch"
)

// markedLayout gives a bill as many pages as it asks for, and marks each with its place.
// A bill with fatal fails only on the sheet with that number.
const markedLayout = `function mark(p) {
	if (documentElement().attr("fatal") == "%{p.runSheet}") throw RuntimeException("not here");
	return "[%{recordNumber()}:%{p.sheet}/%{p.sheets}:%{p.runSheet}:%{p.front ? 'f' : 'b'}]";
}
page({ paper: "60mm 40mm", margin: "12mm 2mm", footer: mark });
rule("bill") { &(n)
	if (n.attr("bad")) error("a bad bill", n);
	if (n.attr("odd")) warn("an odd bill", n);
	var made = ["Bill"];
	for (var i = 1; i < n.attr("pages").toInt(); i++) made.push([pageBreak(), "More"]);
	return made;
};`

// billsOf returns a bill for each count of pages, which may be followed by more attributes.
func billsOf(pages ...string) string {
	var text strings.Builder
	for _, given := range pages {
		count, more, _ := strings.Cut(given, " ")
		fmt.Fprintf(&text, "<bill pages=%q %s/>\n", count, more)
	}
	return "<bills>\n" + text.String() + "</bills>"
}

// shuffler is a farm that finishes its tasks in any order, and keeps the marks from the last try at each record.
type shuffler struct {
	mu    sync.Mutex
	marks map[int]string
	tries int
}

func (*shuffler) Window() int { return 16 }

func (s *shuffler) Work(ctx context.Context, setter *batch.Setter, tasks <-chan *batch.Task) error {
	s.marks = map[int]string{}
	s.tries = 0
	var running sync.WaitGroup
	for t := range tasks {
		running.Go(func() {
			pages, result := setter.SetPages(ctx, t.Record, t.Place)
			s.mu.Lock()
			s.marks[t.Place.RecordsBefore+1] = marksOn(pages)
			s.tries++
			s.mu.Unlock()
			t.FinishPages(pages, result)
		})
	}
	running.Wait()
	return nil
}

func marksOn(document *display.Document) (marks string) {
	for i := 0; document != nil && i < len(document.Pages); i++ {
		var list display.List
		document.Pages[i].Content.Paint(&list)
		_, mark, _ := strings.Cut(string(list.Text), "[")
		marks += "[" + mark
	}
	return marks
}

func (r *trial) merge(t *testing.T, run batch.Run) (batch.Summary, error) {
	t.Helper()
	r.outcomes = nil
	release, err := r.Open(t.Context(), []string{"bills.xml"}, nil, batch.Input{})
	require.NoError(t, err)
	defer release()
	return r.WriteRun(t.Context(), run)
}

// statusesOf runs a merge, and returns the first letter of each outcome's status.
func (r *trial) statusesOf(t *testing.T, run batch.Run) (letters string) {
	t.Helper()
	_, err := r.merge(t, run)
	require.NoError(t, err)
	for _, outcome := range r.outcomes {
		letters += string(outcome.Status[0])
	}
	return letters
}

func TestADuplexRunNumbersItsSheetsWithoutGaps(t *testing.T) {
	bills := billsOf("3", `2 bad="1"`, "1", `1 fatal="4"`, `2 fatal="1"`)
	workIn(t, map[string]string{"bill.klt": markedLayout, "bills.xml": bills})
	r, farm := newTrial(), new(shuffler)
	summary, err := r.merge(t, batch.Run{Path: "all.pdf", Duplex: true, Farm: farm})
	require.NoError(t, err)
	assert.Equal(t, batch.Summary{Total: 5, Written: 3, Failed: 2, Pages: 8}, summary)
	assert.Equal(t, map[int]string{
		1: "[1:1/2:1:f][1:1/2:1:b][1:2/2:2:f]", 2: "", 3: "[3:1/1:3:f]", 4: "", 5: "[5:1/1:4:f][5:1/1:4:b]",
	}, farm.marks)
	last := r.outcomes[4]
	assert.Equal(t, []int{7, 4, 1}, []int{last.FirstPage, last.FirstSheet, last.Sheets})
}

func TestTheBytesOfARunDoNotDependOnTheOrderOfWork(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var counts []string
	for range 60 {
		counts = append(counts, fmt.Sprint(1+random.IntN(4)))
	}
	workIn(t, map[string]string{"bill.klt": markedLayout, "bills.xml": billsOf(counts...)})
	r, farm := newTrial(), new(shuffler)
	var here, shuffled bytes.Buffer
	r.statusesOf(t, batch.Run{Writer: &here})
	r.statusesOf(t, batch.Run{Writer: &shuffled, Farm: farm})
	assert.True(t, bytes.Equal(here.Bytes(), shuffled.Bytes()))
	assert.LessOrEqual(t, farm.tries, 2*len(counts))
	for _, outcome := range r.outcomes {
		first := fmt.Sprintf("[%d:1/%d:%d:f]", outcome.Number, outcome.Pages, outcome.FirstPage)
		assert.True(t, strings.HasPrefix(farm.marks[outcome.Number], first), first)
	}
}

func TestASplitRunResumesFileByFile(t *testing.T) {
	workIn(t, map[string]string{"bill.klt": markedLayout, "bills.xml": billsOf("1", `1 odd="1"`, "2", "1", "1")})
	r := newTrial()
	run := batch.Run{Path: "out/run.pdf", Split: 2, Resume: true}
	assert.Equal(t, "wwwww", r.statusesOf(t, run))
	assert.Equal(t, []string{"run-0001.pdf", "run-0002.pdf", "run-0003.pdf"}, namesIn(t, "out"))
	written, second := r.outcomes, read(t, "out/run-0002.pdf")

	assert.Equal(t, "kkkkk", r.statusesOf(t, run))
	assert.Equal(t, "an odd bill", r.outcomes[1].Warnings[0].Message)
	written[3].Status = batch.Kept
	assert.Equal(t, written[3], r.outcomes[3])

	require.NoError(t, os.Remove("out/run-0002.pdf"))
	assert.Equal(t, "kkwwk", r.statusesOf(t, run))
	assert.Equal(t, second, read(t, "out/run-0002.pdf"))

	// The last file is unchanged, but the number on its sheet is not.
	write(t, "bills.xml", billsOf("1", `1 odd="1"`, "3", "1", "1"))
	assert.Equal(t, "kkwww", r.statusesOf(t, run))
	assert.Equal(t, 7, r.outcomes[4].FirstSheet)

	run.Duplex = true
	assert.Equal(t, "wwwww", r.statusesOf(t, run))

	write(t, "bills.xml", billsOf("1", `1 bad="1"`, `1 bad="1"`))
	for range 2 {
		assert.Equal(t, "wff", r.statusesOf(t, run)[:3])
		assert.Equal(t, []string{"run-0001.pdf", "run-0002.pdf.old", "run-0003.pdf.old"}, namesIn(t, "out"))
	}
}

func TestAPDFThatShowsItsRecordsNumberIsSetAgainWhenThatChanges(t *testing.T) {
	workIn(t, map[string]string{
		"bill.klt":  `rule("bill") { &(n) => n.attr("id") == "b" ? "No. %{recordNumber()}" : "Plain" };`,
		"bills.xml": `<bills><bill id="a"/><bill id="b"/><bill id="c"/></bills>`,
	})
	r := newTrial()
	r.resume = true
	assert.Equal(t, "written written written", r.run(t, "bills.xml"))
	assert.Equal(t, "kept kept kept", r.run(t, "bills.xml"))
	write(t, "bills.xml", `<bills><bill id="b"/><bill id="c"/></bills>`)
	assert.Equal(t, "written kept", r.run(t, "bills.xml"))
}

func TestATemplateKnowsItsPlace(t *testing.T) {
	workIn(t, map[string]string{
		"bill.html": `<style>@page { @bottom-left {
			content: "[" counter(record) ":" counter(sheet) "/" counter(sheets) ":" counter(run-sheet) "]" } }</style>
			<p>Bill<p data-if="record-number() = 1" style="break-before: page">More
			<p data-if="record-number() = 1" style="break-before: page">{@pages}`,
		"bills.xml": billsOf("3", "1"),
	})
	r, farm := newTrial(), new(shuffler)
	r.Layout = "bill.html"
	assert.Equal(t, "ww", r.statusesOf(t, batch.Run{Path: "all.pdf", Duplex: true, Farm: farm}))
	assert.Equal(t, map[int]string{1: "[1:1/2:1][1:1/2:1][1:2/2:2]", 2: "[2:1/1:3]"}, farm.marks)
}

func TestLabelsTakeTheNextFreePlaces(t *testing.T) {
	workIn(t, map[string]string{"bill.klt": markedLayout, "bills.xml": billsOf("1", "3", `1 bad="1"`, "1")})
	for _, c := range []struct {
		isDuplex bool
		// places has the first page and the first label of each record.
		places [][2]int
		pages  int
	}{
		{false, [][2]int{{1, 3}, {1, 4}, {}, {2, 3}}, 2},
		{true, [][2]int{{1, 3}, {1, 4}, {}, {3, 2}}, 4},
	} {
		r := newTrial()
		labels := &batch.Labels{Paper: "A4", Grid: "2x2", Start: 3}
		summary, err := r.merge(t, batch.Run{Path: "all.pdf", Labels: labels, Duplex: c.isDuplex})
		require.NoError(t, err)
		assert.Equal(t, c.pages, summary.Pages)
		for i, outcome := range r.outcomes {
			place := [2]int{outcome.FirstPage, outcome.FirstLabel}
			assert.Equal(t, c.places[i], place)
		}
	}
}

func TestARunThatCannotBeMadeSaysWhy(t *testing.T) {
	workIn(t, map[string]string{"bill.klt": markedLayout, "bills.xml": billsOf("1")})
	for message, run := range map[string]batch.Run{
		"columns, 4 of 60mm, need 240mm": {Path: "a.pdf", Labels: &batch.Labels{Paper: "A4", Grid: "4x1"}},
		"a sheet has 21":                 {Path: "a.pdf", Labels: &batch.Labels{Paper: "A4", Start: 22}},
		"a sheet has 20":                 {Path: "a.pdf", Labels: &batch.Labels{Paper: "A4 landscape", Start: 22}},
		"as in 3x7":                      {Path: "a.pdf", Labels: &batch.Labels{Paper: "A4", Grid: "3"}},
		"not a distance":                 {Path: "a.pdf", Labels: &batch.Labels{Paper: "A4", Gap: "1em"}},
		"the labels' paper":              {Path: "a.pdf", Labels: &batch.Labels{Paper: "A44"}},
		"only by {$part}":                {Path: "{@id}.pdf", Split: 2},
		"needs the name of a file":       {Writer: new(bytes.Buffer), Split: 2},
	} {
		_, err := newTrial().merge(t, run)
		require.ErrorContains(t, err, message)
		assert.NoFileExists(t, "a.pdf")
	}
}

func TestALabelOfAnotherSizeFailsAlone(t *testing.T) {
	workIn(t, map[string]string{
		"bill.klt":  `rule("bill") { &(n) page({ paper: n.attr("paper"), margin: 0 }); return "Bill"; };`,
		"bills.xml": `<bills><bill paper="A7"/><bill paper="A6"/><bill paper="A7"/></bills>`,
	})
	r := newTrial()
	assert.Equal(t, "wfw", r.statusesOf(t, batch.Run{Path: "all.pdf", Labels: &batch.Labels{Paper: "A4"}}))
	assert.Contains(t, r.outcomes[1].Errors[0].Message, "is 105mm by 148mm, but the labels before it are 74mm by 105mm")
}
