package imported

// A small file can unpack to a thousand times its size, or make a reader visit the same bytes again and again.
// So everything that grows with what is read is counted against one allowance, before it is allocated.
const (
	// MaxDecoded is the most bytes that reading the pages and tables of one file may take. Its images and fonts
	// stay packed.
	MaxDecoded = 256 << 20
	// A file may take leastAllowance, and allowancePerByte for each of its own bytes, up to that.
	leastAllowance   = 16 << 20
	allowancePerByte = 100

	// valueCost is about the memory of a number, a name or an entry in a table.
	valueCost = 48
)

// allowance is the bytes that reading a file may take.
type allowance struct{ limit, spent int }

func allowanceFor(fileSize int) *allowance {
	return &allowance{limit: int(min(leastAllowance+allowancePerByte*int64(fileSize), MaxDecoded))}
}

func (a *allowance) left() int { return max(a.limit-a.spent, 0) }

func (a *allowance) spend(bytes int) {
	if bytes > a.left() {
		a.spent = a.limit
		refuse("the PDF unpacks to more than the limit of %d MB for a file of its size", a.limit>>20)
	}
	a.spent += bytes
}
