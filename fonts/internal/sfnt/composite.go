package sfnt

// Flags of a part of a composite glyph.
const (
	MoreParts      = 0x20
	PartsHaveHints = 0x100
)

// PartSize returns how many bytes a part of a composite glyph takes, given the flags that it starts with.
func PartSize(flags int) int {
	const wordArguments, oneScale, twoScales, matrix = 0x01, 0x08, 0x40, 0x80
	size := 6
	if flags&wordArguments != 0 {
		size += 2
	}
	switch {
	case flags&oneScale != 0:
		size += 2
	case flags&twoScales != 0:
		size += 4
	case flags&matrix != 0:
		size += 8
	}
	return size
}
