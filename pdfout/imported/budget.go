package imported

import "github.com/kitty-typeset/kitty/internal/budget"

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

// peakFactor is how many times over some bytes may be held while their buffer grows and is copied.
const peakFactor = 3

// allowance is the bytes that reading a file may take.
type allowance struct {
	limit, spent int
	// room is that of the document for which the current step is taken. It began when spentBefore had been spent.
	room        budget.Room
	spentBefore int
	// nextCheck is the spending at which the room is next asked whether its document still waits.
	nextCheck int
}

func allowanceFor(fileSize int) *allowance {
	return &allowance{limit: int(min(leastAllowance+allowancePerByte*int64(fileSize), MaxDecoded))}
}

// begin starts a step for some document.
func (a *allowance) begin(room budget.Room) {
	a.room = room
	a.spentBefore = a.spent
	a.nextCheck = 0
}

// taken returns what the current step has spent.
func (a *allowance) taken() int { return a.spent - a.spentBefore }

// left returns the most that can be spent.
func (a *allowance) left() int {
	left := a.limit - a.spent
	if a.room.Bytes != 0 {
		left = int(min(int64(left), a.room.Bytes/peakFactor-int64(a.taken())))
	}
	return left
}

func (a *allowance) spend(bytes int) {
	const checkInterval = 1 << 16
	if bytes > a.limit-a.spent {
		a.spent = a.limit
		refuse("the PDF unpacks to more than the limit of %d MB for a file of its size", a.limit>>20)
	}
	isTooMuch := bytes > a.left()
	a.spent += bytes
	if !isTooMuch && a.spent < a.nextCheck {
		return
	}
	a.nextCheck = a.spent + checkInterval
	if err := a.room.Admit(peakFactor * int64(a.taken())); err != nil {
		a.spent = a.spentBefore // The next document may have more room, and must not find the allowance used up.
		panic(refusal{err})
	}
}
