package pdf

// The bits of a field's Ff entry, from tables 221, 226, 228 and 230 in ISO 32000-1.
const (
	FieldReadOnly      = 1 << 0
	FieldRequired      = 1 << 1
	FieldMultiline     = 1 << 12
	FieldPassword      = 1 << 13
	FieldNoToggleToOff = 1 << 14
	FieldRadio         = 1 << 15
	FieldPushButton    = 1 << 16
	FieldCombo         = 1 << 17
	FieldMultiSelect   = 1 << 21
	FieldComb          = 1 << 24
)
