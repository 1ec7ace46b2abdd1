package syntax

import "embed"

// Sources is this package's own code. A change in it outdates all that has been precompiled.
//
//go:embed *.go
var Sources embed.FS
