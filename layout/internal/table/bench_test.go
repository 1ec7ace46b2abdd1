package table_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/kitty-typeset/kitty/layout"
	"github.com/kitty-typeset/kitty/layout/content"
	. "github.com/kitty-typeset/kitty/layout/internal/layouttest"
)

func ledger(table content.Table, count int) *content.Table {
	random := rand.New(rand.NewPCG(1, 1))
	table.Columns = []content.Column{{}, {}, {Fraction: 1}, {Style: flushRight}}
	rows := Nodes(Header(R("No.", "Date", "Description", "Amount")))
	for i := range count {
		date := fmt.Sprintf("2026-%02d-%02d", 1+random.IntN(12), 1+random.IntN(28))
		amount := fmt.Sprintf("%d,%03d.%02d", 1+random.IntN(99), random.IntN(1000), random.IntN(100))
		rows = append(rows, R(fmt.Sprint(i+1), date, prose[:10+random.IntN(len(prose)-10)], amount))
	}
	return Table(table, rows)
}

func BenchmarkLayout(b *testing.B) {
	var nest content.Node = Lines("w", 500)
	for range 20 {
		nest = Plain(Header(R("h")), R(nest))
	}
	for _, c := range []struct {
		name string
		body content.Node
	}{
		{"ledger", ledger(content.Table{}, 10_000)},
		{"carried", ledger(content.Table{Carry: carry(3)}, 10_000)},
		{"invoice", ledger(content.Table{Carry: carry(3)}, 10)},
		{"staggered", staggered(5000, 3)},
		{"wide", Table(content.Table{Stub: content.Set(1)}, wide(900))},
		{"nested", nest},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			doc := Document(Paper(70, 60), c.body)
			for b.Loop() {
				_, _, err := Engine().Layout(b.Context(), doc, layout.Options{})
				require.NoError(b, err)
			}
		})
	}
}
