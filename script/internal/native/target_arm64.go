package native

import (
	"github.com/kitty-typeset/kitty/script/internal/native/arm64"
	"github.com/kitty-typeset/kitty/script/internal/native/asm"
)

const isSupportedTarget = hasCodeMemory

func processor() *asm.Processor { return arm64.Processor() }
