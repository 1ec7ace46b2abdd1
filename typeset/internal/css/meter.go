package css

// What the parser's results take, in round figures.
const (
	tokenSize       = 32
	stepSize        = 192
	testSize        = 128
	ruleSize        = 112
	declarationSize = 96
	// heldTokenSize is for each token of the longest rule. They are all held at once, in lists that grow and are
	// copied, and again when a value is read.
	heldTokenSize = 256
)

// meter tells a parser's owner of the memory that it is about to take, a portion at a time.
// The zero meter allows everything.
type meter struct {
	allow     func(bytes int) bool
	unpaid    int
	isStopped bool
	// held counts the tokens of the present rule, and mostHeld those of the longest.
	held, mostHeld int
}

// spend reports whether the work may go on.
func (m *meter) spend(bytes int) bool {
	const portion = 256 << 10
	m.unpaid += bytes
	if m.unpaid >= portion {
		m.settle()
	}
	return !m.isStopped
}

// spendToken is spend for one more token of the present rule.
func (m *meter) spendToken() bool {
	m.held++
	if m.held <= m.mostHeld {
		return m.spend(tokenSize)
	}
	m.mostHeld = m.held
	return m.spend(tokenSize + heldTokenSize)
}

// settle tells the owner of all that it does not know of yet.
func (m *meter) settle() {
	if m.allow != nil && !m.isStopped {
		m.isStopped = !m.allow(m.unpaid)
	}
	m.unpaid = 0
}
