package xmlsrc

import (
	"context"

	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// bytesPerSpelling is what each different name takes.
const bytesPerSpelling = 200

// limits stops a builder when the document is too large, or no longer wanted.
type limits struct {
	Options
	// admitted counts the tokens, so that the context need be asked only now and then.
	admitted uint
}

// sizeOf returns about how many bytes adding a token will allocate.
func (b *builder) sizeOf(t *scan.Token) int64 {
	switch {
	case t.Kind == scan.StartTag:
		return int64(len(t.Attributes)) * bytesPerNode
	case t.Kind == scan.Text && b.text != nil:
		// The pieces of a text, such as entities give, are joined in a buffer that grows by copying.
		return 3 * int64(max(b.joined.Len(), len(b.text.value()))+len(t.Text))
	}
	return 0
}

// admit refuses to go on if the document with some more bytes would be too large.
func (b *builder) admit(bytes int64, pos diag.Pos) error {
	if b.MemoryLimit != 0 && b.MemoryHeld+b.doc.Size()+bytes > b.MemoryLimit {
		return diag.Errorf(pos, "%w", budget.Exceeded(b.MemoryLimit))
	}
	const tokensPerLook = 256
	b.admitted++
	if b.admitted%tokensPerLook == 0 && b.Context != nil && b.Context.Err() != nil {
		return diag.Errorf(pos, "%w", context.Cause(b.Context))
	}
	return nil
}
