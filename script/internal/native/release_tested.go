//go:build !go1.28

package native

const isSupportedRelease = true
