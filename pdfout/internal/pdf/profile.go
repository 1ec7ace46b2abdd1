package pdf

import (
	"crypto/sha256"
	"strconv"
)

// ProfileSpace returns the colour space of an ICC profile with some components. A file holds it once, however many
// graphs use it.
func ProfileSpace(profile []byte, components int) *Graph {
	stream := &Graph{
		Entries: []Token{{Syntax: "/N " + strconv.Itoa(components) + "/Filter/FlateDecode"}},
		Data:    Thorough.Deflate(nil, profile),
	}
	return &Graph{
		Plain:   true,
		Entries: []Token{{Syntax: "[/ICCBased"}, {Target: stream}, {Syntax: "]"}},
		Origin:  originOfProfile(profile),
	}
}

func originOfProfile(profile []byte) Origin { return Origin{Digest: sha256.Sum256(profile)} }

// SetOutputIntent tells the file the profile of the device that it is for, before any graph is copied.
func (f *File) SetOutputIntent(profile []byte, components int) {
	const inks = 4
	f.intentComponents = components
	if components == inks {
		// PDF/X wants inks that are already those of the press to be given as they are, so that nothing converts them.
		f.Copy(&Graph{Plain: true, Entries: []Token{{Syntax: "/DeviceCMYK"}}, Origin: originOfProfile(profile)})
	}
}
