package style

// Count returns how many different styles the document has.
func (s *Sheet) Count() int { return len(s.used) }
