package pdfout

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf16"

	"github.com/kitty-typeset/kitty/pdfout/internal/pdf"
)

// profile is what matters here of an ICC profile.
type profile struct {
	data        []byte
	name        string
	components  int
	isOfPrinter bool
}

const profileHeader = 128

func readProfile(data []byte) (profile, error) {
	if len(data) < profileHeader+4 || string(data[36:40]) != "acsp" || int(binary.BigEndian.Uint32(data)) > len(data) {
		return profile{}, errors.New("the output profile is not an ICC profile, or is cut short")
	}
	class, space := string(data[12:16]), strings.TrimSpace(string(data[16:20]))
	p := profile{data: data, components: map[string]int{"GRAY": 1, "RGB": 3, "CMYK": 4}[space], isOfPrinter: class == "prtr"}
	if p.components == 0 || data[8] > 4 || !p.isOfPrinter && class != "mntr" {
		return p, errors.New("the output profile must be that of a press or a screen, in grey, RGB or CMYK, of version 4 or before")
	}
	p.name = cmp.Or(describeProfile(data), "Custom")
	return p, nil
}

// describeProfile returns the text of the tag desc, in the form of either version.
func describeProfile(data []byte) string {
	number := func(at int) int {
		if at < 0 || at+4 > len(data) {
			return 0
		}
		return int(binary.BigEndian.Uint32(data[at:]) & math.MaxInt32)
	}
	const entrySize, longest = 12, 200
	slice := func(at, size int) []byte { return data[min(at, len(data)):min(at+min(size, longest), len(data))] }
	for i := range min(number(profileHeader), len(data)/entrySize) {
		entry := profileHeader + 4 + i*entrySize
		if string(slice(entry, 4)) != "desc" {
			continue
		}
		at := number(entry + 4)
		if string(slice(at, 4)) != "mluc" {
			return strings.ToValidUTF8(string(bytes.TrimRight(slice(at+12, number(at+8)), "\x00")), "")
		}
		var units []uint16
		for pair := range slices.Chunk(slice(at+number(at+24), number(at+20)), 2) {
			units = append(units, uint16(pair[0])<<8|uint16(pair[len(pair)-1]))
		}
		return strings.TrimRight(string(utf16.Decode(units)), "\x00")
	}
	return ""
}

// sRGB returns a profile of version 2 with the primaries and the curve of IEC 61966-2.1, adapted to D50.
var sRGB = sync.OnceValue(func() profile {
	const name, steps = "sRGB IEC61966-2.1", 256
	words := func(data []byte, values ...int) []byte {
		for _, value := range values {
			data = binary.BigEndian.AppendUint32(data, uint32(value))
		}
		return data
	}
	xyz := func(x, y, z int) []byte { return words([]byte("XYZ "), 0, x, y, z) }
	curve := words([]byte("curv"), 0, steps)
	for i := range steps {
		light := float64(i) / (steps - 1)
		if light <= 0.04045 {
			light /= 12.92
		} else {
			light = math.Pow((light+0.055)/1.055, 2.4)
		}
		curve = binary.BigEndian.AppendUint16(curve, uint16(math.Round(light*math.MaxUint16)))
	}
	const otherForms = 1 + 8 + 3 + 67
	white := xyz(0xf6d6, 0x10000, 0xd32d)
	tags := [...]struct {
		names string
		data  []byte
	}{
		{"desc", slices.Concat(words([]byte("desc"), 0, len(name)+1), []byte(name), make([]byte, otherForms))},
		{"cprt", append(words([]byte("text"), 0), "No copyright\x00"...)},
		{"wtpt", white}, {"rXYZ", xyz(0x6fa2, 0x38f5, 0x0390)}, {"gXYZ", xyz(0x6299, 0xb785, 0x18da)}, {"bXYZ", xyz(0x24a0, 0x0f84, 0xb6cf)},
		{"rTRC gTRC bTRC", curve},
	}
	const count = 9
	table, body := words(nil, count), []byte(nil)
	for _, tag := range tags {
		for name := range strings.FieldsSeq(tag.names) {
			table = words(append(table, name...), profileHeader+4+12*count+len(body), len(tag.data))
		}
		body = append(append(body, tag.data...), make([]byte, -len(tag.data)&3)...)
	}
	header := make([]byte, profileHeader)
	copy(header, words(nil, profileHeader+len(table)+len(body), 0, 0x02100000))
	copy(header[12:], "mntrRGB XYZ \x07\xd0\x00\x01\x00\x01\x00\x00\x00\x00\x00\x00acsp")
	copy(header[68:], white[8:])
	return profile{data: slices.Concat(header, table, body), name: name, components: 3}
})

func (w *writer) writeProfile(p profile) pdf.Ref {
	ref := w.file.Reserve()
	w.file.Deflated(ref, w.scratch.Reset().Raw("/N").Int(p.components), w.effort.Deflate(nil, p.data))
	return ref
}

// inksToRGB is a PostScript function that mixes inks as [display.CMYK] does.
const inksToRGB = "{1 exch sub 4 1 roll 3{1 exch sub 3 index mul 3 1 roll}repeat 4 -1 roll pop}"

// manageColor writes the output intent, and says what colours of another kind than its own mean.
func (w *writer) manageColor() {
	if w.Standards&managed == 0 && w.Profile == nil {
		return
	}
	p := sRGB()
	if w.Profile != nil {
		p, _ = readProfile(w.Profile) // Check has read it.
	}
	ref := w.writeProfile(p)
	w.intents.Raw("/OutputIntents[")
	for _, kind := range []Standards{X4, archival} {
		if w.Standards&kind != 0 || kind == X4 && w.Standards&managed == 0 {
			w.intents.Raw("<</Type/OutputIntent/S").Name(map[Standards]string{X4: "GTS_PDFX", archival: "GTS_PDFA1"}[kind])
			w.intents.Raw("/OutputConditionIdentifier").Text(p.name).Raw("/Info").Text(p.name).Raw("/DestOutputProfile").Ref(ref).Raw(">>")
		}
	}
	w.intents.Raw("]")

	if w.Profile != nil {
		ref = w.writeProfile(sRGB())
		w.defaultSpaces.Raw("/DefaultRGB[/ICCBased").Ref(ref).Raw("]")
	}
	if p.components != 4 {
		mix := w.file.Reserve()
		w.file.Stream(mix, w.scratch.Reset().Raw("/FunctionType 4/Domain[0 1 0 1 0 1 0 1]/Range[0 1 0 1 0 1]"), []byte(inksToRGB))
		space := w.scratch.Reset().Raw("[/DeviceN[/Cyan/Magenta/Yellow/Black][/ICCBased").Ref(ref).Raw("]").Ref(mix).Raw("]")
		w.defaultSpaces.Raw("/DefaultCMYK").Ref(w.add(space))
	}
}
