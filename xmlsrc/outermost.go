package xmlsrc

import "github.com/kitty-typeset/kitty/xmlsrc/internal/scan"

// Outermost returns the input's outermost element with its attributes but nothing inside it, or nil if the input is
// faulty before that. It reads no further, and no other file.
func (in Input) Outermost() *Node {
	in.ReadFile = nil
	b := in.newBuilder(nil)
	// A fault shows again when the whole input is read.
	_, _ = in.scan(func(t *scan.Token) error {
		if t.Kind != scan.StartTag {
			return nil
		}
		if err := b.add(t); err != nil {
			return err
		}
		return errEnough
	})
	return b.whole().Element()
}
