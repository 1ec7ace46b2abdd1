package specialize

import "github.com/kitty-typeset/kitty/script/internal/native/ir"

// unshared has, by offset, the words of each new block that nothing but the code being built can reach.
// No call and no other store can change them, so reading one needs no load. A block that is never read or
// shared is in the end not even allocated.
type unshared map[*ir.Node]map[int]fact

// share notes that a word may be seen from elsewhere, and so may all that it leads to.
func (u unshared) share(word *ir.Node) {
	block, _ := word.BlockOffset()
	words := u[block]
	delete(u, block)
	for _, inner := range words {
		u.share(inner.node)
	}
}

// readUnshared returns the word at an address in an unshared block.
func (b *builder) readUnshared(a address, rep ir.Rep) (word *ir.Node, ok bool) {
	words, ok := b.unshared[a.base]
	stored, wasStored := words[a.offset]
	switch {
	case !ok || a.index != nil || wasStored && !stored.block.Dominates(b.block):
		b.unshared.share(a.base)
		return nil, false
	case !wasStored:
		return b.literal(rep, 0), true
	}
	return b.reinterpret(stored.node, rep), true
}

// isUnshared reports whether a store to an address leaves its block unshared.
func (b *builder) isUnshared(a address) bool { return b.unshared[a.base] != nil && a.index == nil }

func (b *builder) noteStore(a address, word *ir.Node) {
	if !b.isReachable() {
		return
	}
	if !b.isUnshared(a) {
		b.unshared.share(a.base)
		b.unshared.share(word)
		return
	}
	words := b.unshared[a.base]
	// After a branch the place may hold either word, so neither stays out of sight.
	if a.base.Block != b.block {
		b.unshared.share(words[a.offset].node)
		b.unshared.share(word)
	}
	words[a.offset] = fact{word, b.block}
}
