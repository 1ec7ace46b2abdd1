package pdfout

import (
	"cmp"
	"errors"
	"hash/crc32"
	"slices"
	"strings"
	"sync"

	"github.com/kitty-typeset/kitty/fonts"
	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// embedding is a font's subset, ready to be written.
type embedding struct {
	// program and toUnicode are compressed.
	program, toUnicode []byte
	programSize        int
	cff                bool
	name               string
}

// startEmbedding has other processors prepare the fonts that the pages use. It returns a function for each, which
// waits for the result.
func (w *writer) startEmbedding() (embeddings []func() (embedding, error)) {
	for _, font := range w.resources.fonts {
		// In a short document, waking another thread would take longer.
		if w.effort == pdf.Quick {
			embeddings = append(embeddings, font.embedOrRepeat)
			continue
		}
		embed := sync.OnceValues(func() (embedding, error) { return font.embed(w.effort) })
		embeddings = append(embeddings, embed)
		go func() { _, _ = embed() }()
	}
	return embeddings
}

func (w *writer) writeFonts(embeddings []func() (embedding, error)) error {
	used := w.resources.fonts
	ready, errs := make([]embedding, len(used)), make([]error, len(used))
	for i, embed := range embeddings {
		ready[i], errs[i] = embed()
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	for i, font := range used {
		w.writeFont(font, ready[i])
		font.release()
	}
	return nil
}

// embed returns an embedding in the font's scratch memory.
func (f *font) embed(effort pdf.Effort) (embedding, error) {
	program := &f.subset
	if err := f.face.SubsetInto(program, f.glyphs); err != nil {
		return embedding{}, err
	}
	appendToUnicode(f.cmap.Reset(), f.texts)
	f.packedSubset = effort.Deflate(f.packedSubset[:0], program.Data)
	f.packedCMap = effort.Deflate(f.packedCMap[:0], f.cmap.Bytes)
	return embedding{
		program:     f.packedSubset,
		toUnicode:   f.packedCMap,
		programSize: len(program.Data),
		cff:         program.CFF,
		name:        subsetTag(program.Data) + "+" + strings.ReplaceAll(f.face.Name, "\x00", ""),
	}, nil
}

// subsetTag returns the six letters that tell subsets of one face apart, also when files are merged.
func subsetTag(program []byte) string {
	var tag [6]byte
	sum := crc32.ChecksumIEEE(program)
	for i := range tag {
		tag[i] = byte('A' + sum%26)
		sum /= 26
	}
	return string(tag[:])
}

// thousandths converts to the units of a font's widths and of the adjustments between glyphs.
func thousandths(length fonts.Em) float64 { return float64(length) * 1000 }

func (w *writer) writeFont(f *font, e embedding) {
	program, toUnicode := w.file.Reserve(), w.file.Reserve()
	fileKey, subtype := "/FontFile2", "/CIDFontType2/CIDToGIDMap/Identity"
	entries := w.scratch.Reset()
	if e.cff {
		fileKey, subtype = "/FontFile3", "/CIDFontType0"
		entries.Raw("/Subtype/CIDFontType0C")
	} else {
		entries.Raw("/Length1").Int(e.programSize)
	}
	w.file.Deflated(program, entries, e.program)
	w.file.Deflated(toUnicode, w.scratch.Reset(), e.toUnicode)

	b := w.scratch.Reset().Raw("<</Type/FontDescriptor/FontName").Name(e.name).Raw(fileKey).Ref(program)
	appendMetrics(b, &f.face.Metrics, symbolic)
	descriptor := w.add(b.Raw(">>"))

	b.Reset().Raw("<</Type/Font/Subtype").Raw(subtype).Raw("/BaseFont").Name(e.name)
	b.Raw("/FontDescriptor").Ref(descriptor)
	b.Raw("/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>/W[0[")
	for _, advance := range f.advances {
		b.Numbers(thousandths(advance))
	}
	descendant := w.add(b.Raw("]]>>"))

	encoding := "/Identity-H"
	if f.vertical {
		encoding = "/Identity-V"
	}
	b.Reset().Raw("<</Type/Font/Subtype/Type0/Encoding").Raw(encoding).Raw("/BaseFont").Name(e.name)
	b.Raw("/DescendantFonts[").Ref(descendant).Raw("]/ToUnicode").Ref(toUnicode).Raw(">>")
	w.file.Object(f.ref, b)
}

// A font's flags have one of these. Only a nonsymbolic font is read by a standard encoding.
const symbolic, nonsymbolic = 1 << 2, 1 << 5

func appendMetrics(descriptor *pdf.Buffer, m *fonts.Metrics, flags int) {
	const fixedPitch, italic = 1 << 0, 1 << 6
	if m.FixedPitch {
		flags |= fixedPitch
	}
	if m.Italic {
		flags |= italic
	}
	descriptor.Raw("/Flags").Int(flags).Raw("/ItalicAngle").Numbers(float64(m.ItalicAngle))
	descriptor.Raw("/FontBBox[").Numbers(thousandths(m.Bounds.Left), thousandths(m.Bounds.Bottom))
	descriptor.Numbers(thousandths(m.Bounds.Right), thousandths(m.Bounds.Top))
	descriptor.Raw("]/Ascent").Numbers(thousandths(m.Ascent)).Raw("/Descent").Numbers(-thousandths(m.Descent))
	// The stem's width is required, but serves only to imitate a font that is not embedded.
	descriptor.Raw("/CapHeight").Numbers(thousandths(m.CapHeight)).Raw("/StemV").Int(int(m.Weight) / 5)
}

// appendToUnicode appends the CMap from codes to their texts. Code 0 is never shown.
func appendToUnicode(cmap *pdf.Buffer, texts []string) {
	// These keep within the format's limits. Only a character trailed by invisible ones makes so long a text.
	const entriesPerBlock, longestText = 100, 128
	cmap.Bytes = slices.Grow(cmap.Bytes, 400+13*len(texts))
	cmap.Raw("/CIDInit/ProcSet findresource begin 12 dict begin begincmap\n" +
		"/CIDSystemInfo<</Registry(Adobe)/Ordering(UCS)/Supplement 0>>def\n" +
		"/CMapName/Adobe-Identity-UCS def/CMapType 2 def\n1 begincodespacerange\n<0000><FFFF>\nendcodespacerange\n")
	code := uint16(1)
	for block := range slices.Chunk(texts[1:], entriesPerBlock) {
		cmap.Int(len(block)).Raw("beginbfchar\n")
		for _, text := range block {
			if len(text) > longestText {
				text = strings.ToValidUTF8(text[:longestText], "")
			}
			// A glyph that its cluster has no character left for must still map to something.
			cmap.Code(code).UTF16(cmp.Or(text, "\u200b")).Raw("\n")
			code++
		}
		cmap.Raw("endbfchar\n")
	}
	cmap.Raw("endcmap CMapName currentdict/CMap defineresource pop end end\n")
}
