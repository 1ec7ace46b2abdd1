package batch

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"os"
	"slices"

	"github.com/kitty-typeset/kitty/xmlsrc"
)

type digest = [sha256.Size]byte

// digest identifies what decides every PDF of a batch. The files that a layout reads are counted for each record.
func (s *Setup) digest() digest {
	hash := sha256.New()
	fmt.Fprintf(hash, "%q %q %q %t %t %t\n", Version(), s.Layout, s.Params, s.Strict, s.Draft, s.Options.NoSystemFonts)
	fmt.Fprintf(hash, "%#v\n", s.Options.PDF)
	if signer := s.Options.Signer; signer != nil {
		fmt.Fprintf(hash, "signed %x\n", signer.Certificates())
	}
	for _, sheet := range s.Options.CSS {
		fmt.Fprintf(hash, "css %q\n", sheet) // Its text is among the files that each record reads.
	}
	for _, path := range slices.Concat(s.FontFiles()...) {
		if info, err := os.Stat(path); err == nil {
			fmt.Fprintf(hash, "%q %d %d\n", path, info.Size(), info.ModTime().UnixNano())
		}
	}
	return digest(hash.Sum(nil))
}

// recordDigests identifies all that a record can see: its own document, and those above it.
// It remembers the last record's, since the next shares all of them but at most its own.
type recordDigests struct{ levels []documentDigest }

type documentDigest struct {
	document *xmlsrc.Document
	digest   digest
}

func (r *recordDigests) of(record *xmlsrc.Node) digest {
	all := binary.AppendUvarint(make([]byte, 0, 4*sha256.Size), uint64(record.Index()))
	level := 0
	for doc := record.Document(); doc != nil; doc = doc.Above() {
		if level == len(r.levels) {
			r.levels = append(r.levels, documentDigest{})
		}
		if r.levels[level].document != doc {
			r.levels[level] = documentDigest{doc, doc.Digest()}
		}
		all = append(all, r.levels[level].digest[:]...)
		level++
	}
	return sha256.Sum256(all)
}
