package csvscan_test

import (
	"encoding/csv"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/internal/csvscan"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/internal/textstream"
)

func open(from io.Reader, options csvscan.Options) (*csvscan.Reader, error) {
	in, err := textstream.New("in.csv", from, textstream.Options{})
	if err != nil {
		return nil, err
	}
	return csvscan.NewReader(in, options)
}

// read gives the header as the first row, and a comment as a row of one cell.
func read(text string, options csvscan.Options) (rows [][]string, err error) {
	r, err := open(strings.NewReader(text), options)
	if err != nil {
		return nil, err
	}
	if r.Columns() != nil {
		rows = append(rows, r.Columns())
	}
	for {
		row, err := r.Next()
		if errors.Is(err, io.EOF) {
			return rows, nil
		} else if err != nil {
			return rows, err
		}
		var cells []string
		for _, cell := range row.Cells {
			cells = append(cells, cell.Text)
		}
		if cells == nil {
			cells = []string{row.Comment}
		}
		rows = append(rows, cells)
	}
}

func TestAsPeopleSaveIt(t *testing.T) {
	want := [][]string{{"item", "price"}, {"Käse, alt", "1,50"}, {`5" disk`, "2"}, {"two\nlines", ""}}
	for name, text := range map[string]string{
		"clean":               "item,price\n\"Käse, alt\",\"1,50\"\n\"5\"\" disk\",2\n\"two\nlines\",\n",
		"mark and CRLF":       "\uFEFFitem,price\r\n\"Käse, alt\",\"1,50\"\r\n5\" disk,2\r\n\"two\r\nlines\",",
		"semicolons and CR":   "item;price\rKäse, alt;1,50\r5\" disk;2\r\"two\rlines\";\r",
		"tabs":                "item\tprice\nKäse, alt\t1,50\n5\" disk\t2\n\"two\nlines\"\t\n",
		"bars":                "item|price\nKäse, alt|1,50\n5\" disk|2\n\"two\nlines\"|\n",
		"named separator":     "sep=:\nitem:price\nKäse, alt:1,50\n5\" disk:2\n\"two\nlines\":\n",
		"empty rows":          "\n;\nitem;price\n\nKäse, alt;1,50\n\"\";\"\"\n5\" disk;2\n \n\"two\nlines\";\n;\n",
		"spaces near quotes":  "item , price\n\"Käse, alt\" , \"1,50\"\n5\" disk,2\n\"two\nlines\",\n",
		"spaces after commas": "item, price\n\"Käse, alt\", \"1,50\"\n5\" disk, 2\n\"two\nlines\", \n",
		"ragged empty cells":  "item;price\nKäse, alt;1,50;;\n5\" disk;2\n\"two\nlines\";\n",
	} {
		rows, err := read(text, csvscan.Options{Header: true})
		require.NoError(t, err, name)
		assert.Equal(t, want, rows, name)
	}
}

func TestOptions(t *testing.T) {
	for _, c := range []struct {
		text    string
		options csvscan.Options
		want    [][]string
	}{
		{"", csvscan.Options{Header: true, Skip: 1 << 30}, nil},
		{"Sales \"2024\n\na;b\n1;2", csvscan.Options{Skip: 1}, [][]string{{"a", "b"}, {"1", "2"}}},
		{"a,b\n1, 2\n", csvscan.Options{Header: true}, [][]string{{"a", "b"}, {"1", " 2"}}},
		{"#1,x\n", csvscan.Options{}, [][]string{{"#1", "x"}}},
		{"#1,x\ny", csvscan.Options{Comments: true}, [][]string{{"#1,x"}, {"y"}}},
		{"a,b\n\n1,2\n", csvscan.Options{Header: true, EmptyRows: true}, [][]string{{"a", "b"}, {"", ""}, {"1", "2"}}},
		{"a;b,c\n", csvscan.Options{Separator: ";"}, [][]string{{"a", "b,c"}}},
		{"note\nx; y\nz\n\"\"\n", csvscan.Options{}, [][]string{{"note"}, {"x; y"}, {"z"}, {""}}},
	} {
		rows, err := read(c.text, c.options)
		require.NoError(t, err, c.text)
		assert.Equal(t, c.want, rows, c.text)
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"a,b\n1,\"2\n3,4\n":           "in.csv:2:3: the quote that begins this cell is never closed",
		"a,b\n1,\"2\n3,\"4\"\n":       "in.csv:2:3: the quote that begins this cell is not closed: the next, on line 3, does not end a cell",
		"a,b\n1,\"2\"x\n":             `in.csv:2:6: expected ',' or the end of the row after the cell that a quote begins on line 2`,
		"a,b;c\n1,2;3\n":              "in.csv:1:1: either ',' or ';' could separate the cells",
		"a,b,a\n":                     `in.csv:1:5: the header has two columns named "a"`,
		"a,b\n1\n":                    "in.csv:2:1: the row has only 1 of the header's 2 cells",
		"Sales,\na,b\n1,2\n":          `in.csv:2:3: the header has no name for cell 2, "b"`,
		"a,b\n1,K\xE4se\n":            "in.csv:2:4: the text is not UTF-8",
		strings.Repeat("x,", 100_000): "in.csv:1:1: a row cannot have more than 65536 cells",
	} {
		_, err := read(text, csvscan.Options{Header: true})
		require.EqualError(t, err, want)
	}
}

func TestReadingGoesOnAfterARowOfTheWrongWidth(t *testing.T) {
	r, err := open(strings.NewReader("a,b\n1,2,3\n4,5\n"), csvscan.Options{Header: true})
	require.NoError(t, err)
	_, err = r.Next()
	require.ErrorIs(t, err, csvscan.ErrWidth)
	row, err := r.Next()
	require.NoError(t, err)
	assert.Equal(t, "in.csv:3:3", row.Cells[1].Pos.String())
}

func TestALongFileIsNeverHeldWhole(t *testing.T) {
	const rows = 50_000
	r, err := open(strings.NewReader(strings.Repeat("é,\"two\r\nlines\"\r\n", rows)), csvscan.Options{})
	require.NoError(t, err)
	var last diag.Pos
	for range rows {
		row, err := r.Next()
		require.NoError(t, err)
		last = row.Cells[1].Pos
		require.Less(t, len(last.Source.Text), 70_000)
	}
	assert.Equal(t, "in.csv:99999:3", last.String())
}

func TestReadsWhatTheStandardLibraryWrites(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"a", "鯨", ",", ";", `"`, "\n", " ", "#", "\t"}
	want := make([][]string, 20_000)
	for i := range want {
		want[i] = make([]string, 2+random.IntN(3))
		for j := range want[i] {
			for range random.IntN(6) {
				want[i][j] += pieces[random.IntN(len(pieces))]
			}
		}
	}
	want[7][1] = strings.Repeat("longer than a window\n", 20_000)
	var text strings.Builder
	require.NoError(t, csv.NewWriter(&text).WriteAll(want))
	rows, err := read(text.String(), csvscan.Options{Separator: ",", EmptyRows: true})
	require.NoError(t, err)
	assert.Equal(t, want, rows)
}

// FuzzRead checks that faults have positions, and that strict CSV reads as it does in the standard library.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{"a,b\r\n1,\"x\"\"\ny\"\n", "sep=;\n#c\n;\n5\" a; \"b\" ", "a\tb\n\"", "\xFF\xFEa\x00"} {
		f.Add(seed, true)
	}
	f.Fuzz(func(t *testing.T, text string, header bool) {
		_, err := read(text, csvscan.Options{Header: header, Comments: true})
		if fault, ok := errors.AsType[*diag.Diagnostic](err); ok {
			require.NotEmpty(t, fault.Render())
		}
		text = "first\n" + strings.Map(func(r rune) rune { return max(r, '\n') }, strings.ReplaceAll(text, "\r", "")) + "\n"
		strict := csv.NewReader(strings.NewReader(text))
		strict.FieldsPerRecord = -1
		if want, err := strict.ReadAll(); err == nil && !strings.Contains(text, "\n\n") {
			rows, err := read(text, csvscan.Options{Separator: ",", EmptyRows: true})
			require.NoError(t, err)
			require.Equal(t, want, rows)
		}
	})
}

func BenchmarkRead(b *testing.B) {
	text := strings.Repeat("10442,\"Whale oil, refined\",12,149.50,2024-03-01\n", 20_000)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		r, err := open(strings.NewReader(text), csvscan.Options{})
		for err == nil {
			_, err = r.Next()
		}
		require.ErrorIs(b, err, io.EOF)
	}
}
