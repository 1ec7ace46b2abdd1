package confine

// WithLimit returns a copy that refuses files of more than size bytes.
func (f *Files) WithLimit(size int64) *Files {
	limited := *f
	limited.limit = size
	return &limited
}
