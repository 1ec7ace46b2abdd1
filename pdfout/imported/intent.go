package imported

import "github.com/kitty-typeset/kitty/pdfout/internal/pdf"

// outputIntent is the profile that says what the device colours of a file mean. It is in the catalog, which is not
// copied. In a file that is meant for another kind of device those colours would mean nothing, and no standard
// allows that. So such a file gets the profile wherever an object names the device's space, and as the default
// space of all resources, for the operators that imply it.
type outputIntent struct {
	profile    reference
	components int
	// device is the name of the device's space, and defaultKey that of its default among resources.
	device, defaultKey name
}

func (*outputIntent) isValue() {}

// readOutputIntent returns nil if the file has none that matters. Grey is allowed under any intent.
func (r *reader) readOutputIntent(catalog dictionary) *outputIntent {
	for _, intent := range r.list(catalog["OutputIntents"]) {
		ref, _ := r.dictionary(intent)["DestOutputProfile"].(reference)
		profile, _ := r.resolve(ref).(stream)
		switch r.integer(profile.dictionary["N"], 0) {
		case 3:
			return &outputIntent{profile: ref, components: 3, device: "DeviceRGB", defaultKey: "DefaultRGB"}
		case 4:
			return &outputIntent{profile: ref, components: 4, device: "DeviceCMYK", defaultKey: "DefaultCMYK"}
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
	if spaces[r.intent.defaultKey] == nil {
		spaces[r.intent.defaultKey] = r.intent
	}
}

func (c *copier) spaceOf(intent *outputIntent) *pdf.Graph {
	return &pdf.Graph{
		Plain:   true,
		Entries: []pdf.Token{{Syntax: "[/ICCBased", Target: c.graph(intent.profile)}, {Syntax: "]"}},
		Origin:  pdf.Origin{Digest: c.digest, Number: int(intentReference)},
	}
}
