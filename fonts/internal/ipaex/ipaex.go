// Package ipaex holds IPAex Mincho, unchanged from Debian's fonts-ipaexfont-mincho.
package ipaex

import _ "embed"

// Mincho is the TrueType file.
//
//go:embed ipaexm.ttf
var Mincho []byte
