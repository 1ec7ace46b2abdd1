package pdfout

import (
	"encoding/binary"
	"math"
	"slices"
	"sync"
)

// sRGB returns a profile of version 2 with the primaries and the curve of IEC 61966-2.1, adapted to D50.
var sRGB = sync.OnceValue(func() profile {
	const name = "sRGB IEC61966-2.1"
	// The description ends with a zero, and is followed by its empty forms in Unicode and in Apple's script codes.
	const afterName = 1 + 8 + 3 + 67
	white := xyzTag(0xf6d6, 0x10000, 0xd32d)
	table, body := packTags([]profileTag{
		{[]string{"desc"}, slices.Concat(newTag("desc", len(name)+1), []byte(name), make([]byte, afterName))},
		{[]string{"cprt"}, append(newTag("text"), "No copyright\x00"...)},
		{[]string{"wtpt"}, white},
		{[]string{"rXYZ"}, xyzTag(0x6fa2, 0x38f5, 0x0390)},
		{[]string{"gXYZ"}, xyzTag(0x6299, 0xb785, 0x18da)},
		{[]string{"bXYZ"}, xyzTag(0x24a0, 0x0f84, 0xb6cf)},
		{[]string{"rTRC", "gTRC", "bTRC"}, sRGBCurve()},
	})
	header := make([]byte, profileHeaderSize)
	binary.BigEndian.PutUint32(header, uint32(len(header)+len(table)+len(body)))
	copy(header[profileVersionAt:], []byte{2, 0x10})
	copy(header[profileClassAt:], "mntr")
	copy(header[profileSpaceAt:], "RGB ")
	copy(header[profileConnectionAt:], "XYZ ")
	copy(header[profileDateAt:], []byte{2000 >> 8, 2000 & 0xFF, 0, 1, 0, 1})
	copy(header[profileSignatureAt:], "acsp")
	copy(header[profileWhiteAt:], white[len(newTag("XYZ ")):])
	return profile{data: slices.Concat(header, table, body), name: name, components: 3}
})

// profileTag is data that one or more entries of a profile's table point to.
type profileTag struct {
	names []string
	data  []byte
}

func appendNumbers(data []byte, numbers ...int) []byte {
	for _, number := range numbers {
		data = binary.BigEndian.AppendUint32(data, uint32(number))
	}
	return data
}

// newTag starts one with its type, the four reserved bytes that follow that, and some numbers.
func newTag(kind string, numbers ...int) []byte {
	return appendNumbers([]byte(kind+"\x00\x00\x00\x00"), numbers...)
}

// xyzTag takes a colour in 65,536ths.
func xyzTag(x, y, z int) []byte { return newTag("XYZ ", x, y, z) }

// sRGBCurve returns the light that each level stands for.
func sRGBCurve() []byte {
	const steps = 256
	curve := newTag("curv", steps)
	for i := range steps {
		level := float64(i) / (steps - 1)
		light := level / 12.92
		if level > 0.04045 {
			light = math.Pow((level+0.055)/1.055, 2.4)
		}
		curve = binary.BigEndian.AppendUint16(curve, uint16(math.Round(light*math.MaxUint16)))
	}
	return curve
}

// packTags returns what follows a profile's header.
func packTags(tags []profileTag) (table, body []byte) {
	count := 0
	for _, tag := range tags {
		count += len(tag.names)
	}
	table = appendNumbers(nil, count)
	bodyAt := profileTableAt + count*profileEntrySize
	for _, tag := range tags {
		for _, name := range tag.names {
			table = append(table, name...)
			table = appendNumbers(table, bodyAt+len(body), len(tag.data))
		}
		body = append(body, tag.data...)
		for len(body)%4 != 0 {
			body = append(body, 0)
		}
	}
	return table, body
}
