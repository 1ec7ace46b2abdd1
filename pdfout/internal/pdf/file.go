package pdf

import (
	"crypto/cipher"
	"crypto/sha256"
	"encoding/hex"
	"hash"
	"io"
	"math/bits"
	"slices"
	"sync"
)

const (
	// objectsPerStream bounds what a reader must inflate to reach one object.
	objectsPerStream = 200
	// flushSize gathers small writes, so that a short document is one call of the writer.
	flushSize = 64 << 10
)

// File streams objects to a writer. After a write fails nothing more is written, and Err tells why.
type File struct {
	writer  io.Writer
	effort  Effort
	err     error
	out     Buffer
	flushed int
	// digest is the SHA-256 of all that has been flushed, which a signature relies on.
	digest hash.Hash

	locations crossReference
	copied    map[Origin]Ref
	// intentComponents is how many the colours of the output intent have, or 0 if there is none.
	intentComponents int
	// cipher is nil, and security 0, unless the file is encrypted.
	cipher   cipher.Block
	security Ref

	// The object stream being filled.
	packRef             Ref
	packCount           int
	packIndex, packBody Buffer
	// packing are the object streams that other goroutines compress, the oldest first.
	packing []*pack
	// spare is one that has been written.
	spare *pack
}

// pack is an object stream that is full.
type pack struct {
	ref          Ref
	entries      Buffer
	data, packed []byte
	done         sync.WaitGroup
}

// closedFiles holds only scratch memory, for the next document.
var closedFiles = sync.Pool{New: func() any { return new(File) }}

// NewFile starts a file of a version such as "1.7".
func NewFile(writer io.Writer, effort Effort, version string) *File {
	f := closedFiles.Get().(*File)
	f.writer = writer
	f.effort = effort
	f.digest = sha256.New()
	f.locations.recent = append(f.locations.recent, location{kind: free, index: 0xFFFF})
	// The second line tells programs that the file is not text.
	f.out.Bytes = append(f.out.Bytes, "%PDF-"+version+"\n%\xe2\xe3\xcf\xd3\n"...)
	return f
}

// Err returns the first error of the writer.
func (f *File) Err() error { return f.err }

// Expect makes room for about so many more objects.
func (f *File) Expect(objects int) {
	f.locations.recent = slices.Grow(f.locations.recent, objects+objects/8)
}

// Reserve numbers an object that is yet to be written.
func (f *File) Reserve() Ref {
	f.locations.recent = append(f.locations.recent, location{})
	return Ref(f.locations.count() - 1)
}

// Object writes an object that is not a stream.
func (f *File) Object(ref Ref, value *Buffer) {
	if f.packCount == 0 {
		f.packRef = f.Reserve()
	}
	f.locations.set(ref, location{inObjectStream, uint16(f.packCount), int(f.packRef)})
	f.packIndex.Int(int(ref)).Int(len(f.packBody.Bytes))
	f.packBody.Append(value.Bytes).Raw("\n")
	f.packCount++
	if f.packCount == objectsPerStream {
		f.endObjectStream(false)
	}
}

// endObjectStream lets a fixed number wait to be written, so that their order does not depend on the schedule.
func (f *File) endObjectStream(isLast bool) {
	const mostWaiting = 32
	if len(f.packing) == mostWaiting || len(f.packing) > 0 && f.effort == Quick {
		f.writePack()
	}
	p := f.spare
	f.spare = nil
	if p == nil {
		p = new(pack)
	}
	f.packIndex.Raw("\n")
	p.ref = f.packRef
	p.entries.Reset().Raw("/Type/ObjStm/N").Int(f.packCount).Raw("/First").Int(len(f.packIndex.Bytes))
	p.data = append(p.data[:0], f.packIndex.Bytes...)
	p.data = append(p.data, f.packBody.Bytes...)
	// Dictionaries are so alike that more effort gains little.
	deflate := func() { p.packed = Quick.Deflate(p.packed[:0], p.data) }
	if isLast || f.effort == Quick {
		deflate()
	} else {
		p.done.Go(deflate)
	}
	f.packing = append(f.packing, p)
	f.packCount = 0
	f.packIndex.Reset()
	f.packBody.Reset()
}

func (f *File) writePack() {
	p := f.packing[0]
	p.done.Wait()
	f.packing = f.packing[1:]
	f.Deflated(p.ref, &p.entries, p.packed)
	f.spare = p
}

func (f *File) writeAllPacks() {
	if f.packCount > 0 {
		f.endObjectStream(true)
	}
	for len(f.packing) > 0 {
		f.writePack()
	}
}

// Deflated writes a stream that [Effort.Deflate] has packed, with the given entries in its dictionary.
func (f *File) Deflated(ref Ref, entries *Buffer, packed []byte) {
	f.Stream(ref, entries.Raw("/Filter/FlateDecode"), packed)
}

// Stream writes a stream as it is, with the given entries in its dictionary.
func (f *File) Stream(ref Ref, entries *Buffer, data []byte) {
	if f.cipher != nil {
		data = f.encrypted(data)
	}
	f.locations.set(ref, location{kind: inFile, where: f.offset()})
	f.out.Int(int(ref)).Raw("0 obj\n<<")
	f.out.Append(entries.Bytes)
	f.out.Raw("/Length").Int(len(data)).Raw(">>\nstream\n")
	if len(f.out.Bytes)+len(data) < flushSize {
		f.out.Bytes = append(f.out.Bytes, data...)
	} else {
		f.flush()
		f.write(data)
	}
	f.out.Raw("\nendstream\nendobj\n")
}

func (f *File) offset() int { return f.flushed + len(f.out.Bytes) }

// Digest returns one of all the streams so far.
func (f *File) Digest() []byte {
	f.flush()
	return f.digest.Sum(nil)
}

func (f *File) flush() {
	f.write(f.out.Bytes)
	f.out.Reset()
}

func (f *File) write(data []byte) {
	f.flushed += len(data)
	if f.err == nil {
		f.digest.Write(data)
		_, f.err = f.writer.Write(data)
	}
}

// Close ends the file, whose identifier is a digest of its bytes. It does not close the writer.
// The file must not be used again.
func (f *File) Close(catalog, info Ref) error {
	f.writeAllPacks()

	ref := f.Reserve()
	start := f.offset()
	f.locations.set(ref, location{kind: inFile, where: start})
	// A row has a byte for its kind, as many as the largest offset or number needs, and two for an index.
	width := (bits.Len(uint(max(start, f.locations.count()))) + 7) / 8
	f.digest.Write(f.out.Bytes)
	id := "<" + hex.EncodeToString(f.digest.Sum(nil)[:16]) + ">"
	var entries Buffer
	entries.Raw("/Type/XRef/Size").Int(f.locations.count()).Raw("/W[1").Int(width).Raw("2]")
	entries.Raw("/Root").Ref(catalog).Raw("/Info").Ref(info)
	f.cipher = nil // The cross-reference is never encrypted.
	if f.security != 0 {
		entries.Raw("/Encrypt").Ref(f.security)
	}
	entries.Raw("/ID[" + id + id + "]/DecodeParms<</Predictor 12/Columns").Int(width + 3).Raw(">>")
	f.Deflated(ref, &entries, f.locations.deflated(f.effort, width))
	f.out.Raw("startxref\n").Int(start).Raw("\n%%EOF\n")
	if f.err == nil {
		_, f.err = f.writer.Write(f.out.Bytes) // Nothing needs the digest any more.
	}
	f.out.Reset()
	err := f.err
	empty := crossReference{recent: f.locations.recent[:0]}
	*f = File{out: f.out, locations: empty, packIndex: f.packIndex, packBody: f.packBody, spare: f.spare}
	closedFiles.Put(f)
	return err
}
