//go:build !amd64 && !arm64

package native

import "github.com/kitty-typeset/kitty/script/internal/native/asm"

const isSupportedTarget = false

func processor() *asm.Processor { return nil }
