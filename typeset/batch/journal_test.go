package batch

import (
	"encoding/hex"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

// testdata/journal1/journal is what the first release wrote for
//
//	kitty batch bills.xml --each /bills/bill --layout bill.klt -o 'out/{@id}.pdf' --jobs 1 --no-system-fonts
//
// firstSetup is that run's [Setup.digest], which has the program's version in it.
const firstSetup = "071b27d6523f828a60929e14ee726ac77d506628825eade65d19049a37ffbfeb"

// firstPDFs are the files that it made.
var firstPDFs = fstest.MapFS{
	"a.pdf": {Data: make([]byte, 3245), ModTime: time.Unix(1798884491, 505764144)},
	"b.pdf": {Data: make([]byte, 3898), ModTime: time.Unix(1798884491, 510134478)},
	"c.pdf": {Data: make([]byte, 3294), ModTime: time.Unix(1798884491, 510597288)},
}

func recordsOf(t *testing.T, path, each string) (records []*xmlsrc.Node) {
	t.Helper()
	job := &Job{Each: each}
	release, err := job.Open(t.Context(), []string{path}, nil, Input{})
	require.NoError(t, err)
	defer release()
	for record, err := range job.sourceOf(t.Context(), job.Inputs[0]).survey.Records() {
		require.NoError(t, err)
		records = append(records, record)
	}
	return records
}

func TestAJournalOfTheFirstReleaseOpensWhole(t *testing.T) {
	t.Chdir("testdata/journal1")
	sample, err := os.ReadFile("journal")
	require.NoError(t, err)
	earlier, err := readJournal(strings.NewReader(string(sample)))
	require.NoError(t, err)
	require.Len(t, earlier, 3)
	assert.Equal(t, []string{"bill.klt", "terms.txt"}, *earlier[keyOf("b.pdf")].inputs)
	assert.Equal(t, []string{"bill.klt"}, *earlier[keyOf("c.pdf")].inputs)

	setup, err := hex.DecodeString(firstSetup)
	require.NoError(t, err)
	j := &journal{setup: digest(setup)}
	var digests recordDigests
	records := recordsOf(t, "bills.xml", "/bills/bill")
	require.Len(t, records, 3)
	for _, record := range records {
		id, _ := record.Attr("id")
		f := &file{name: id + ".pdf", record: digests.of(record)}
		pdf, err := fs.Stat(firstPDFs, f.name)
		require.NoError(t, err)
		entry := earlier[keyOf(f.name)]
		sealed, err := j.seal(f, pdf, entry, false)
		require.NoError(t, err)
		assert.Equal(t, entry.seal, sealed, f.name)
	}
}

func TestDamageToAJournalCostsOnlyItsOwnLines(t *testing.T) {
	entryFor := func(name string) string {
		key := keyOf(name)
		return hex.EncodeToString(key[:]) + strings.Repeat("00", len(seal{}))
	}
	entries, err := readJournal(strings.NewReader(strings.Join([]string{
		`["a.klt"]`, `{"encrypted":true}`, entryFor("a"), entryFor("b"),
		`{"warnings":[]}`, entryFor("cut")[:30], entryFor("c"),
		`{"warn`, `["d.klt"]`, entryFor("d"),
	}, "\n")))
	require.NoError(t, err)
	require.Len(t, entries, 4)
	assert.True(t, parseNote(entries[keyOf("a")].note).IsEncrypted)
	for _, name := range []string{"b", "c", "d"} {
		assert.Empty(t, entries[keyOf(name)].note, name)
	}
	assert.Equal(t, []string{"d.klt"}, *entries[keyOf("d")].inputs)
}
