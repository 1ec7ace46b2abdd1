package pdfout

import (
	"crypto/rand"

	"golang.org/x/text/unicode/norm"

	"github.com/kitty-typeset/kitty/layout/display"
)

// The permissions of an encrypted file, as bits. The lowest two are reserved, and must be clear.
const (
	allPermissions int32 = ^0b11
	// mayPrint is for printing at all, and in full quality.
	mayPrint int32 = 1<<2 | 1<<11
	mayCopy  int32 = 1 << 4
	// mayEdit is for changing the content, commenting, filling in forms and rearranging the pages.
	mayEdit int32 = 1<<3 | 1<<5 | mayFill | 1<<10
	mayFill int32 = 1 << 8
)

func (w *writer) protect(p *display.Protection) {
	permissions := allPermissions
	if p.NoPrint {
		permissions &^= mayPrint
	}
	if p.NoCopy {
		permissions &^= mayCopy
	}
	if p.NoEdit {
		permissions &^= mayEdit
	}
	if p.MayFill {
		permissions |= mayFill
	}
	owner := p.OwnerPassword
	if owner == "" {
		owner = rand.Text() // An empty one would open the file with every permission.
	}
	w.file.Encrypt(preparedPassword(p.Password), preparedPassword(owner), permissions)
}

// preparedPassword returns the bytes that a viewer makes of a password as it is typed.
func preparedPassword(password string) []byte {
	const longest = 127
	prepared := norm.NFKC.Bytes([]byte(password))
	return prepared[:min(len(prepared), longest)]
}
