// Package twemoji holds the pictures of Twemoji 15.0 as a font of coloured layers (COLR version 0). It is the font
// of the npm package twemoji-colr-font 15.0.3, unpacked with woff2_decompress and otherwise unchanged.
package twemoji

import _ "embed"

// Font is the TrueType file.
//
//go:embed twemoji.ttf
var Font []byte
