package style

// Count returns how many different styles have been computed.
func (s *Sheet) Count() int { return len(s.equal) }
