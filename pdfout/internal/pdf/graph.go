package pdf

// Graph is a finished object with the objects that it refers to, such as an image with its mask.
// It belongs to no file, and can be copied into many.
type Graph struct {
	// Entries is a stream's dictionary without /Length, or the whole of a plain object.
	Entries []Token
	Data    []byte
	Plain   bool
	// Origin is set on colour spaces and on objects from another PDF, which may be shared and may form cycles.
	Origin Origin
}

// Origin is an object's number in the file with a digest.
type Origin struct {
	Digest [32]byte
	Number int
}

// Token is syntax, a reference, or the one followed by the other.
type Token struct {
	Syntax string
	Target *Graph
	// DefaultFor, if not 0, marks a token that says what device colours of so many components mean. It is written
	// only in a file whose output intent is for another kind of colour, and so does not say that itself.
	// Any other file gets the syntax Otherwise, which may be empty.
	DefaultFor int
	Otherwise  string
}

// Copy writes a graph into the file and returns its root. What has an Origin is written once.
func (f *File) Copy(graph *Graph) Ref {
	if ref, ok := f.copied[graph.Origin]; ok {
		return ref
	}
	ref := f.Reserve()
	if graph.Origin != (Origin{}) {
		if f.copied == nil {
			f.copied = map[Origin]Ref{}
		}
		f.copied[graph.Origin] = ref
	}
	var entries Buffer
	for _, token := range graph.Entries {
		if token.DefaultFor != 0 && (f.intentComponents == 0 || f.intentComponents == token.DefaultFor) {
			token = Token{Syntax: token.Otherwise}
		}
		if token.Syntax != "" {
			entries.Raw(token.Syntax)
		}
		if token.Target != nil {
			entries.Ref(f.Copy(token.Target))
		}
	}
	if graph.Plain {
		f.Object(ref, &entries)
	} else {
		f.Stream(ref, &entries, graph.Data)
	}
	return ref
}

// Image is an XObject that paints the unit square.
type Image struct {
	Graph *Graph
	// Digest is equal for images from equal files.
	Digest [32]byte
	// Upright is the matrix that turns the square the right way up.
	Upright [6]float64
	// IsForeign is true of a page of another PDF, and Claims is that file's XMP.
	IsForeign bool
	Claims    string
}

// Bytes is the size of all the streams of a graph without cycles.
func (g *Graph) Bytes() int {
	size := len(g.Data)
	for _, token := range g.Entries {
		if token.Target != nil {
			size += token.Target.Bytes()
		}
	}
	return size
}
