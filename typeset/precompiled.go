package typeset

import (
	_ "embed"
	"sync"

	"github.com/kitty-typeset/kitty/script"
)

//go:generate go test -tags generated -run TestTheArchiveOfStylesIsCurrent . -renew

// stylesArchive has the built-in styles and Kilite's library as bytecode, since compiling them would be a third of a
// short document's time. Whatever has changed since it was made is compiled as usual.
//
//go:embed styles.bin
var stylesArchive string

// Precompiled returns those styles and that library, for [script.Options]. Any script starts sooner with it.
func Precompiled() *script.Archive { return precompiledStyles() }

var precompiledStyles = sync.OnceValue(func() *script.Archive { return script.OpenArchive(stylesArchive) })
