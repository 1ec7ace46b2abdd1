package native

import (
	"fmt"
	"io"
	"strings"

	"github.com/kitty-typeset/kitty/script/internal/native/ir"
	"github.com/kitty-typeset/kitty/script/internal/native/machine"
	"github.com/kitty-typeset/kitty/script/internal/vm"
)

// Listings say where to show each compilation. Either may be nil.
type Listings struct{ IR, Assembly io.Writer }

func (b *backend) list(graph *ir.Graph, unit *machine.Unit) {
	if b.listings.IR != nil {
		fmt.Fprintf(b.listings.IR, "%s\n%s\n", heading(unit), graph.Dump())
	}
	if b.listings.Assembly != nil {
		var out strings.Builder
		for offset := 0; offset < unit.Instructions; {
			text, length := b.processor.Disassemble(unit.Text[offset:unit.Instructions], uint64(offset))
			fmt.Fprintf(&out, "%#8x  %s\n", offset, text)
			offset += length
		}
		fmt.Fprintf(b.listings.Assembly, "%s\n%s\n", heading(unit), &out)
	}
}

func heading(unit *machine.Unit) string {
	body := unit.Code.Body
	if unit.Start == vm.AtEntry {
		return fmt.Sprintf("%s, at %v", body.Name, body.Source.At(body.Offset))
	}
	return fmt.Sprintf("%s, from the loop at %v", body.Name, body.Pos(unit.Start))
}
