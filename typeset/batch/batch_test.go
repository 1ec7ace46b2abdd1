package batch_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/typeset/batch"
)

const billLayout = `rule("bill") { &(n)
	if (n.attr("bad")) error("a bad bill", n);
	if (n.attr("odd")) warn("an odd bill", n);
	return ["Bill ", n.attr("id"), " ", apply()];
};`

func write(t *testing.T, path, text string) {
	t.Helper()
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// workIn makes an empty folder the working one, with bill.klt and more files in it.
func workIn(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "bill.klt", billLayout)
	for path, text := range files {
		write(t, path, text)
	}
}

// namesIn lists what is below a folder, but for the journal.
func namesIn(t *testing.T, folder string) (names []string) {
	t.Helper()
	require.NoError(t, fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && path != ".kitty-journal" {
			names = append(names, path)
		}
		return err
	}))
	return names
}

func bills(count int) string {
	var text strings.Builder
	for id := range count {
		fmt.Fprintf(&text, "<bill id=\"b%d\"/>\n", id)
	}
	return "<bills>\n" + text.String() + "</bills>"
}

// trial is a batch of bills that keeps its outcomes.
type trial struct {
	batch.Job
	pattern  string
	resume   bool
	outcomes []batch.Outcome
}

func newTrial() *trial {
	r := &trial{pattern: "out/{@id}.pdf"}
	r.Layout = "bill.klt"
	r.Each = "/bills/bill"
	r.Options.NoSystemFonts = true
	r.Observe = func(outcome *batch.Outcome, _ batch.Summary) error {
		r.outcomes = append(r.outcomes, *outcome)
		return nil
	}
	return r
}

func (r *trial) try(ctx context.Context, paths ...string) (batch.Summary, error) {
	r.outcomes = nil
	names, err := batch.ParseNames(r.pattern)
	if err != nil {
		return batch.Summary{}, err
	}
	release, err := r.Open(ctx, paths, nil, batch.Input{})
	if err != nil {
		return batch.Summary{}, err
	}
	defer release()
	return r.WriteFiles(ctx, batch.Files{Names: names, Resume: r.resume})
}

// run returns the status of each outcome, between spaces.
func (r *trial) run(t *testing.T, paths ...string) string {
	t.Helper()
	_, err := r.try(t.Context(), paths...)
	require.NoError(t, err)
	var statuses []string
	for _, outcome := range r.outcomes {
		statuses = append(statuses, string(outcome.Status))
	}
	return strings.Join(statuses, " ")
}

func TestElementsThatAFilterPassesOverAreNotCounted(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(50_000)})
	r := newTrial()
	r.Each = "/bills/bill[position() <= 2]"
	summary, err := r.try(t.Context(), "bills.xml")
	require.NoError(t, err)
	assert.Equal(t, batch.Summary{Total: 2, Written: 2, Pages: 2}, summary)
}

func TestOutcomesComeInOrderAndAddUpToTheSummary(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": strings.Replace(bills(200), `"b7"`, `"b7" bad="1"`, 1)})
	r := newTrial()
	r.Workers = 5
	summary, err := r.try(t.Context(), "bills.xml")
	require.NoError(t, err)
	assert.Equal(t, batch.Summary{Total: 200, Written: 199, Failed: 1, Pages: 199}, summary)
	require.Len(t, r.outcomes, 200)
	for i, outcome := range r.outcomes {
		assert.Equal(t, i+1, outcome.Number)
		assert.Equal(t, i == 7, outcome.Status == batch.Failed)
	}
	assert.Len(t, namesIn(t, "out"), 199)
}

func TestLargeAndSmallPDFsAreWrittenWhole(t *testing.T) {
	noise := make([]byte, 300<<10)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	const layout = `rule("bill") { &(n)
		if (n.attr("large")) attach({ src: "noise.bin" });
		return "Bill";
	};`
	data := strings.ReplaceAll(bills(30), `7"`, `7" large="1"`)
	workIn(t, map[string]string{"bills.xml": data, "bill.klt": layout, "noise.bin": string(noise)})
	r := newTrial()
	r.Workers = 3
	assert.NotContains(t, r.run(t, "bills.xml"), "failed")
	small, large := read(t, "out/b0.pdf"), read(t, "out/b7.pdf")
	assert.Greater(t, len(large), len(noise))
	for id := range 30 {
		want := small
		if id%10 == 7 {
			want = large
		}
		assert.Equal(t, sha256.Sum256([]byte(want)), sha256.Sum256([]byte(read(t, fmt.Sprintf("out/b%d.pdf", id)))), id)
	}
}

func TestABatchThatIsStoppedAccountsForEveryPDF(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(500)})
	r := newTrial()
	r.Workers = 2
	enough := errors.New("enough")
	r.Observe = func(outcome *batch.Outcome, _ batch.Summary) error {
		if outcome.Number == 10 {
			return enough
		}
		return nil
	}
	summary, err := r.try(t.Context(), "bills.xml")
	require.ErrorIs(t, err, enough)
	assert.Less(t, summary.Written, 500)
	assert.Len(t, namesIn(t, "out"), summary.Written)
}

func TestBatchesWithTheSameNamesDoNotClash(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(150)})
	var batches sync.WaitGroup
	for range 3 {
		batches.Go(func() {
			r := newTrial()
			summary, err := r.try(t.Context(), "bills.xml")
			if assert.NoError(t, err) {
				isWritten := func(outcome batch.Outcome) bool { return outcome.Status == batch.Written }
				assert.Empty(t, slices.DeleteFunc(r.outcomes, isWritten))
				assert.Equal(t, 150, summary.Written)
			}
		})
	}
	batches.Wait()
	assert.Len(t, namesIn(t, "out"), 150)
}

func TestEveryFileInAFolderIsSetOrNamed(t *testing.T) {
	const one = `<bills><bill id="x"/></bills>`
	workIn(t, map[string]string{
		"in/a.xml": one, "in/B.XML": one, "in/c.ubl": one, "in/plain": one, "in/.d.xml": one,
		"in/sub/deep/e.xml": one, "in/late/f.xml": one, "in/folder.xml/g.xml": one, "in/.git/config": "",
	})
	r := newTrial()
	r.pattern = "out/{$file}.pdf"
	summary, err := r.try(t.Context(), "in", "in/late")
	require.NoError(t, err)
	assert.Equal(t, batch.Summary{Total: 3, Written: 3, Pages: 3, Skipped: 6}, summary)
	assert.Equal(t, []string{"B.pdf", "a.pdf", "f.pdf"}, namesIn(t, "out"))
	var skipped []string
	for _, outcome := range r.outcomes[3:] {
		assert.Equal(t, batch.Skipped, outcome.Status)
		assert.NotEmpty(t, outcome.Reason)
		skipped = append(skipped, filepath.ToSlash(outcome.Input))
	}
	want := []string{"in/.d.xml", "in/.git", "in/c.ubl", "in/folder.xml/g.xml", "in/plain", "in/sub/deep/e.xml"}
	assert.Equal(t, want, skipped)

	assert.Equal(t, "failed skipped", r.run(t, "in/sub"), "a folder with no data of its own")
}

const xinclude = ` xmlns:xi="http://www.w3.org/2001/XInclude"`

func TestInclusionsGiveWhatTheWholeTextWould(t *testing.T) {
	workIn(t, map[string]string{
		"plain.xml":       `<bills><bill id="a"><terms>Thirty days</terms></bill><bill id="b">Oars</bill></bills>`,
		"parts/terms.xml": `<terms>Thirty days</terms>`,
		"parts/b.xml":     `<bill id="b"><xi:include` + xinclude + ` href="b.txt" parse="text"/></bill>`,
		"parts/b.txt":     "Oars",
		"bills.xml": `<bills` + xinclude + `><bill id="a" xml:base="parts/"><xi:include href="terms.xml"/></bill>` +
			`<xi:include href="parts/b.xml"/></bills>`,
	})
	r := newTrial()
	require.Equal(t, "written written", r.run(t, "plain.xml"))
	want := read(t, "out/a.pdf") + read(t, "out/b.pdf")
	require.Equal(t, "written written", r.run(t, "bills.xml"))
	assert.Equal(t, want, read(t, "out/a.pdf")+read(t, "out/b.pdf"))

	r.resume = true
	assert.Equal(t, "kept kept", r.run(t, "bills.xml"))
	write(t, "parts/terms.xml", `<terms>Ten days</terms>`)
	assert.Equal(t, "written written", r.run(t, "bills.xml"))
}

func TestAFailedInclusionSpoilsTheRecordsThatCouldSeeIt(t *testing.T) {
	const missing = `<xi:include href="none.xml"/>`
	workIn(t, map[string]string{
		"inside.xml":  `<bills` + xinclude + `><bill id="a">` + missing + `</bill><bill id="b"/></bills>`,
		"outside.xml": `<bills` + xinclude + `>` + missing + `<bill id="a"/><bill id="b"/></bills>`,
		"only.xml":    `<bills` + xinclude + `>` + missing + `</bills>`,
	})
	r := newTrial()
	for path, want := range map[string]string{
		"inside.xml": "failed written", "outside.xml": "failed failed", "only.xml": "failed",
	} {
		require.Equal(t, want, r.run(t, path), path)
		assert.Contains(t, r.outcomes[0].Errors[0].Message, "none.xml", path)
	}
}

func TestResumingNoticesAFileThatHasAppeared(t *testing.T) {
	var picture bytes.Buffer
	require.NoError(t, png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))))
	for question, files := range map[string]map[string]string{
		`imageSize("logo.png")`:   {},
		`File.exists("logo.png")`: {},
		`imageSize("./logo.png")`: {"logo.png": "damaged"},
	} {
		workIn(t, files)
		write(t, "bills.xml", bills(2))
		write(t, "bill.klt", `rule("bill") { => `+question+` ? "with" : "without" };`)
		r := newTrial()
		r.resume = true
		require.Equal(t, "written written", r.run(t, "bills.xml"), question)
		require.Equal(t, "kept kept", r.run(t, "bills.xml"), question)
		write(t, "logo.png", picture.String())
		assert.Equal(t, "written written", r.run(t, "bills.xml"), question)
	}
}

func TestResumingNoticesAnOptionalImportThatHasAppeared(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": bills(1), "bill.klt": "using? local;" + billLayout})
	r := newTrial()
	r.resume = true
	require.Equal(t, "written", r.run(t, "bills.xml"))
	require.Equal(t, "kept", r.run(t, "bills.xml"))
	write(t, "local.klt", `style("/", { size: 8 });`)
	assert.Equal(t, "written", r.run(t, "bills.xml"))
}

func TestAKeptRecordKeepsItsWarningsWhereverItMoves(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": "<bills>\n" + `<bill id="a" odd="1"/><bill id="b"/></bills>`})
	r := newTrial()
	r.resume = true
	require.Equal(t, "written written", r.run(t, "bills.xml"))
	write(t, "bills.xml", "<bills>\n"+`<bill id="b"/>`+"\n\n  "+`<bill id="a" odd="1"/></bills>`)
	for range 2 {
		require.Equal(t, "kept kept", r.run(t, "bills.xml"))
		assert.Empty(t, r.outcomes[0].Warnings)
		assert.Equal(t, []batch.Problem{{
			File: "bills.xml", Line: 4, Column: 3, Message: "an odd bill", Text: "bills.xml:4:3: warning: an odd bill\n",
		}}, r.outcomes[1].Warnings)
	}
}

func TestTheEarlierPDFOfAFailedRecordIsMovedAside(t *testing.T) {
	workIn(t, map[string]string{
		"good.xml":     `<bills><bill id="a"/><bill id="b"/></bills>`,
		"bad.xml":      `<bills><bill id="a" bad="1"/><bill id="b"/><bill id="b" bad="1"/></bills>`,
		"included.xml": `<bills` + xinclude + `><bill id="a"><xi:include href="none.xml"/></bill></bills>`,
	})
	r := newTrial()
	r.run(t, "good.xml")
	earlier := read(t, "out/a.pdf")
	require.Equal(t, "failed written failed", r.run(t, "bad.xml"))
	assert.Equal(t, filepath.Join("out", "a.pdf.old"), r.outcomes[0].MovedTo)
	assert.Equal(t, earlier, read(t, "out/a.pdf.old"))
	assert.Equal(t, []string{"a.pdf.old", "b.pdf"}, namesIn(t, "out"), "b.pdf is the second record's, not the third's")

	r.resume = true
	require.Equal(t, "written kept", r.run(t, "good.xml"))
	require.Equal(t, "failed", r.run(t, "included.xml"))
	assert.Equal(t, []string{"a.pdf.old", "a.pdf.old2", "b.pdf"}, namesIn(t, "out"))
}

func TestTheEarlierPDFOfAFileThatCannotBeReadIsMovedAside(t *testing.T) {
	workIn(t, map[string]string{"in/a.xml": bills(1), "in/b.xml": bills(1)})
	r := newTrial()
	r.pattern = "out/{$file}-{$number}.pdf"
	require.Equal(t, "written written", r.run(t, "in"))
	write(t, "in/b.xml", "<bills><bill")
	require.Equal(t, "written failed", r.run(t, "in"))
	assert.Equal(t, []string{"a-1.pdf", "b-2.pdf.old"}, namesIn(t, "out"))
}

func TestAnInputIsNeverMovedAside(t *testing.T) {
	workIn(t, map[string]string{"bills.xml": `<bills><bill id="bills.xml" bad="1"/><bill id="bill.klt"/></bills>`})
	r := newTrial()
	r.pattern = "{@id}"
	require.Equal(t, "failed failed", r.run(t, "bills.xml"))
	assert.Equal(t, []string{"bill.klt", "bills.xml"}, namesIn(t, "."))
}

func TestNoOutcomeAndNoJournalHasAPassword(t *testing.T) {
	const data = `<bills><bill id="a" pin="Zq1" odd="1"/><bill id="b" pin="Zq2" bad="1"/><bill id="a" pin="Zq3"/>` +
		`<bill pin="Zq4"/><bill id="Zq5" pin="Zq5"/><bill id="e" pin="Zq6" =></bills>`
	workIn(t, map[string]string{"bills.xml": data})
	r := newTrial()
	r.resume = true
	r.Options.PDF.PasswordFrom = "@pin"
	for _, want := range []string{"written failed failed failed written failed", "kept failed failed failed kept failed"} {
		require.Equal(t, want, r.run(t, "bills.xml"))
		assert.NotContains(t, fmt.Sprintf("%+v", r.outcomes), "Zq")
		assert.NotContains(t, read(t, "out/.kitty-journal"), "Zq")
	}
	assert.Equal(t, []string{"Zq5.pdf", "a.pdf"}, namesIn(t, "out"))

	write(t, "bills.xml", strings.Replace(data, "Zq1", "Zq9", 1))
	assert.Equal(t, "written failed failed failed kept failed", r.run(t, "bills.xml"), "a password has changed")
}

func TestALayoutThatEncryptsKeepsTheDataOutOfOutcomes(t *testing.T) {
	const data = `<?kitty-layout href="lock.klt"?><bills><bill id="a" pin="Zq1" odd="1"/><bill id="a" pin="Zq2"/>` +
		`<bill id="c" pin="Zq3" =></bills>`
	workIn(t, map[string]string{
		"bills.xml": data,
		"lock.klt":  `rule("bill") { &(n) warn("look", n); encrypt({ password: n.attr("pin") }); return "x"; };`,
	})
	for _, layout := range []string{"lock.klt", ""} {
		r := newTrial()
		r.Layout = layout
		require.Equal(t, "written failed failed", r.run(t, "bills.xml"))
		assert.NotContains(t, fmt.Sprintf("%+v", r.outcomes), "Zq", layout)
	}
}

func TestPatterns(t *testing.T) {
	workIn(t, map[string]string{"march.xml": `<bills><bill id=" a  b "/></bills>`})
	r := newTrial()
	for pattern, want := range map[string]string{
		"out/{$file}-{$number}.pdf":      "out/march-1.pdf",
		"out/{{{@id}}}.pdf":              "out/{a b}.pdf",
		"out/{concat('}', 'x')}/{1}.pdf": "out/}x/1.pdf",
	} {
		r.pattern = pattern
		require.Equal(t, "written", r.run(t, "march.xml"), pattern)
		assert.Equal(t, want, filepath.ToSlash(r.outcomes[0].Output))
	}
	for _, pattern := range []string{"{@id", "@id}", "{}", "one.pdf", "{@id}/../x.pdf", "{@id}/"} {
		_, err := batch.ParseNames(pattern)
		assert.Error(t, err, pattern)
	}
}
