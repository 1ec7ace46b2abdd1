//go:build (!amd64 && !arm64) || go1.28

package native

func trampoline(*runner) { panic(Unavailable()) }
