package specialize

import "github.com/kitty-typeset/kitty/script/internal/native/ir"

// unshared has, by offset, the words of each new block that nothing but the code being built can reach.
// No call and no other store can change them, so reading one needs no load. A block that is never read or
// shared is in the end not even allocated.
type unshared map[*ir.Node]map[int]*ir.Node

// share notes that a word may be seen from elsewhere, and so may all that it leads to.
func (u unshared) share(word *ir.Node) {
	block, _ := word.BlockOffset()
	words := u[block]
	delete(u, block)
	for _, inner := range words {
		u.share(inner)
	}
}

// readUnshared returns the word at an address in an unshared block.
func (b *builder) readUnshared(a address, rep ir.Rep) (word *ir.Node, ok bool) {
	words, ok := b.unshared[a.base]
	switch {
	case !ok || a.index != nil:
		b.unshared.share(a.base)
		return nil, false
	case words[a.offset] == nil:
		return b.literal(rep, 0), true
	}
	return b.reinterpret(words[a.offset], rep), true
}

// isUnshared reports whether a store to an address leaves its block unshared. One on a branch does not,
// since the word would then depend on the way taken.
func (b *builder) isUnshared(a address) bool {
	return b.unshared[a.base] != nil && a.index == nil && a.base.Block == b.block
}

func (b *builder) noteStore(a address, word *ir.Node) {
	if b.isUnshared(a) {
		b.unshared[a.base][a.offset] = word
	} else {
		b.unshared.share(a.base)
		b.unshared.share(word)
	}
}
