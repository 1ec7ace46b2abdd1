package pdf

// Graph is a finished stream with the streams that it refers to, such as an image with its mask.
// It belongs to no file, and can be copied into many.
type Graph struct {
	// Entries is the stream's dictionary without /Length.
	Entries []Token
	Data    []byte
}

// Token is syntax, or else a reference.
type Token struct {
	Syntax string
	Target *Graph
}

// Copy writes a graph into the file and returns its root.
func (f *File) Copy(graph *Graph) Ref {
	var entries Buffer
	for _, token := range graph.Entries {
		if token.Target != nil {
			entries.Ref(f.Copy(token.Target))
		} else {
			entries.Raw(token.Syntax)
		}
	}
	ref := f.Reserve()
	f.Stream(ref, &entries, graph.Data)
	return ref
}

// Image is an XObject that paints the unit square.
type Image struct {
	Graph *Graph
	// Digest is equal for images from equal files.
	Digest [32]byte
	// Upright is the matrix that turns the square the right way up.
	Upright [6]float64
}

// Bytes is the size of all the graph's streams.
func (g *Graph) Bytes() int {
	size := len(g.Data)
	for _, token := range g.Entries {
		if token.Target != nil {
			size += token.Target.Bytes()
		}
	}
	return size
}
