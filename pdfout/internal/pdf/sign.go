package pdf

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"strings"
)

// Signature is the last object of a signed file. It covers every byte of the file but those of its own value.
type Signature struct {
	Ref Ref
	// Entries is its dictionary without /ByteRange and /Contents. Its strings must come from [File.BareString].
	Entries *Buffer
	// Size is the most bytes that Sign returns.
	Size int
	// Sign returns the signature of a SHA-256 digest. If it is nil, the room is left for [SignLater].
	Sign func(digest []byte) ([]byte, error)
}

const (
	byteRangeKey = "/ByteRange"
	// byteRangeFormat has the start and the length of the bytes before the value, and of those after it.
	byteRangeFormat = "[0 %d %d %d]"
	// byteRangeWidth has room for three numbers of 13 digits.
	byteRangeWidth = 45
)

// BareString appends a string to an object that lies in no stream, and so is not encrypted along with one.
func (f *File) BareString(to *Buffer, data string) {
	if f.cipher != nil {
		data = string(f.encrypted([]byte(data)))
	}
	to.Raw("<" + hex.EncodeToString([]byte(data)) + ">")
}

// CloseSigned is Close for a file with a signature. Only the signature and the cross-reference wait in memory while
// it is made, since the digest of all before them is known.
func (f *File) CloseSigned(catalog, info Ref, s Signature) error {
	f.writeAllPacks()
	f.flush()
	cloner, canClone := f.digest.(hash.Cloner)
	if !canClone {
		return errors.New("this build of Go cannot copy the state of a digest")
	}
	digest, err := cloner.Clone()
	if err != nil {
		return err
	}

	out, start := f.writer, f.offset()
	var held bytes.Buffer
	f.writer = &held
	f.locations.set(s.Ref, location{kind: inFile, where: start})
	f.out.Int(int(s.Ref)).Raw("0 obj\n<<").Append(s.Entries.Bytes).Raw(byteRangeKey)
	rangeAt := len(f.out.Bytes)
	f.out.Append([]byte(strings.Repeat(" ", byteRangeWidth))).Raw("/Contents")
	valueAt := len(f.out.Bytes)
	f.out.Raw(blankValue(s.Size))
	valueEnd := len(f.out.Bytes)
	f.out.Raw(">>\nendobj\n")
	if err := f.Close(catalog, info); err != nil {
		return err
	}

	tail := held.Bytes()
	copy(tail[rangeAt:], fmt.Sprintf(byteRangeFormat, start+valueAt, start+valueEnd, len(tail)-valueEnd))
	if s.Sign != nil {
		if err := fillValue(tail, valueAt, valueEnd, digest, s.Sign); err != nil {
			return err
		}
	}
	_, err = out.Write(tail)
	return err
}

func blankValue(size int) string { return "<" + strings.Repeat("00", size) + ">" }

// fillValue signs the end of a file, whose earlier bytes are in the digest already.
func fillValue(tail []byte, valueAt, valueEnd int, digest hash.Hash, sign func([]byte) ([]byte, error)) error {
	digest.Write(tail[:valueAt])
	digest.Write(tail[valueEnd:])
	signature, err := sign(digest.Sum(nil))
	if err != nil {
		return err
	}
	digits := tail[valueAt+1 : valueEnd-1]
	if 2*len(signature) > len(digits) {
		return fmt.Errorf("the signature has %d bytes, but there is room for %d", len(signature), len(digits)/2)
	}
	hex.Encode(digits, signature)
	return nil
}

var errNoRoom = errors.New("the PDF has no room for a signature")

// SignLater fills the room that CloseSigned has left in a whole file.
func SignLater(file []byte, sign func(digest []byte) ([]byte, error)) error {
	keyAt := bytes.LastIndex(file, []byte(byteRangeKey))
	if keyAt < 0 {
		return errNoRoom
	}
	var valueAt, valueEnd, rest int
	_, err := fmt.Fscanf(bytes.NewReader(file[keyAt:]), byteRangeKey+byteRangeFormat, &valueAt, &valueEnd, &rest)
	if err != nil || valueAt < keyAt || valueEnd < valueAt || rest < 0 || valueEnd != len(file)-rest {
		return errNoRoom
	}
	value := string(file[valueAt:valueEnd])
	if value != blankValue(strings.Count(value, "00")) {
		return errNoRoom
	}
	return fillValue(file, valueAt, valueEnd, sha256.New(), sign)
}
