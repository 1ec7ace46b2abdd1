package images

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"slices"

	"github.com/kitty-typeset/kitty/internal/images/jpegfile"
)

const exifPrefix = "Exif\x00\x00"

func (f *File) readJPEG(data []byte) error {
	file, err := jpegfile.Parse(data)
	if err != nil {
		return err
	}
	f.Size = image.Pt(file.Width, file.Height)
	f.Model = Model(file.Channels())
	f.IsPlain = file.IsOrdinary()
	f.decoder = decoder{decode: file.Decode, bytes: file.DecodingBytes, isIntact: file.IsIntact}

	var profileParts [][]byte
	for s := range jpegfile.Segments(data) {
		switch s.Marker {
		case jpegfile.JFIFMarker:
			f.readJFIF(s.Body)
		case jpegfile.EXIFMarker:
			if exif, isEXIF := bytes.CutPrefix(s.Body, []byte(exifPrefix)); isEXIF {
				f.readEXIF(exif)
			}
		case jpegfile.ProfileMarker:
			if part, isProfile := bytes.CutPrefix(s.Body, []byte("ICC_PROFILE\x00")); isProfile && len(part) >= 2 {
				profileParts = append(profileParts, part)
			}
		}
	}
	f.profile, f.profileFault = joinProfile(profileParts)
	return nil
}

func (f *File) readJFIF(body []byte) {
	const unitAt, xAt, yAt, inInches, inCentimetres = 7, 8, 10, 1, 2
	if len(body) < yAt+2 || !bytes.HasPrefix(body, []byte("JFIF\x00")) {
		return
	}
	x, y := int(binary.BigEndian.Uint16(body[xAt:])), int(binary.BigEndian.Uint16(body[yAt:]))
	switch body[unitAt] {
	case inInches:
		f.setDensity(x, y, inch)
	case inCentimetres:
		f.setDensity(x, y, centimetre)
	}
}

// joinProfile takes parts that each begin with their number, from 1, and the number of them all.
func joinProfile(parts [][]byte) (profile []byte, err error) {
	slices.SortStableFunc(parts, func(a, b []byte) int { return int(a[0]) - int(b[0]) })
	// Editors may leave a second copy.
	parts = slices.CompactFunc(parts, func(a, b []byte) bool { return a[0] == b[0] })
	for i, part := range parts {
		if int(part[0]) != i+1 || int(part[1]) != len(parts) {
			return nil, errors.New("a part of it is missing")
		}
		profile = append(profile, part[2:]...)
	}
	return profile, nil
}
