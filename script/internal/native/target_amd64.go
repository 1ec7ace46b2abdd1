package native

import (
	"github.com/kitty-typeset/kitty/script/internal/native/amd64"
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
)

const isSupportedTarget = hasCodeMemory

func processor() *asm.Processor { return amd64.Processor() }
