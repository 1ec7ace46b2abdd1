package bind

import (
	"github.com/kitty-typeset/kitty/internal/budget"
	"github.com/kitty-typeset/kitty/script"
)

// heldMemory is what a run keeps outside the script's heap, and that counts toward its limit all the same.
type heldMemory struct {
	script *script.Context
	// limit is 0 for none.
	limit int64
	// bytes are those of the input, pictures and attachments.
	bytes int
	// functions are those that content holds, with all that their closures do.
	functions []script.Value
}

// Hold implements assets.Memory.
func (m *heldMemory) Hold(bytes int) error {
	if err := m.script.Reserve(bytes); err != nil {
		return err
	}
	m.bytes += bytes
	return nil
}

// Count implements assets.Memory.
func (m *heldMemory) Count(bytes int) { m.bytes += bytes }

// Room implements assets.Memory.
func (m *heldMemory) Room() budget.Room {
	return budget.Room{Context: m.script.Cancellation(), Bytes: m.limit}.Less(int64(m.bytes))
}

func (m *heldMemory) measure(meter *script.Meter) {
	meter.Add(m.bytes)
	for _, f := range m.functions {
		meter.Visit(f)
	}
}
