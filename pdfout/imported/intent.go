package imported

import "github.com/kitty-typeset/kitty/pdfout/internal/pdf"

// outputIntent is the profile that says what the device colours of a file mean. It is in the catalog, which is not
// copied. In a file that is meant for another kind of device those colours would mean nothing, and no standard
// allows that. So the resources of the page offer it as their default space, which such a file takes up.
type outputIntent struct {
	profile    reference
	components int
}

func (*outputIntent) isValue() {}

// defaultSpaceKeys has the names of default spaces by their components. Grey is allowed under any intent.
var defaultSpaceKeys = map[int]name{3: "DefaultRGB", 4: "DefaultCMYK"}

// readOutputIntent returns nil if the file has none that matters.
func (r *reader) readOutputIntent(catalog dictionary) *outputIntent {
	for _, intent := range r.list(catalog["OutputIntents"]) {
		ref, _ := r.dictionary(intent)["DestOutputProfile"].(reference)
		profile, _ := r.resolve(ref).(stream)
		if components := r.integer(profile.dictionary["N"], 0); defaultSpaceKeys[components] != "" {
			return &outputIntent{profile: ref, components: components}
		}
	}
	return nil
}

// addDefaultSpace changes some resources that are about to be copied, unless they have a default of their own.
func (r *reader) addDefaultSpace(resources dictionary) {
	if r.intent == nil || resources == nil {
		return
	}
	spaces := r.dictionary(resources["ColorSpace"])
	if spaces == nil {
		spaces = dictionary{}
		resources["ColorSpace"] = spaces
	}
	if key := defaultSpaceKeys[r.intent.components]; spaces[key] == nil {
		spaces[key] = r.intent
	}
}

func (c *copier) spaceOf(intent *outputIntent) *pdf.Graph {
	return &pdf.Graph{
		Plain:   true,
		Entries: []pdf.Token{{Syntax: "[/ICCBased", Target: c.graph(intent.profile)}, {Syntax: "]"}},
		Origin:  pdf.Origin{Digest: c.digest, Number: int(intentReference)},
	}
}
