package images

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/kovidgoyal/imaging/prism/meta/icc"
)

const (
	// MaxProfileBytes is twice the size of the largest profiles of presses.
	MaxProfileBytes = 8 << 20
	// bytesPerProfileByte is what reading a profile may take: the library copies it, and makes floats of its tables.
	bytesPerProfileByte = 20

	profileHeaderSize = 128
)

var (
	errLargeProfile     = fmt.Errorf("it is larger than the limit of %d MB", MaxProfileBytes>>20)
	errMalformedProfile = errors.New("it is cut short or malformed")
)

// profileModels has the kinds of colour by their signatures in a profile's header.
var profileModels = map[string]Model{"GRAY": Grey, "RGB ": RGB, "CMYK": CMYK} //nolint:gocritic // A signature has four bytes.

// Profile is an ICC profile, which says what colours the samples of a picture stand for.
type Profile struct {
	Data  []byte
	Model Model
	// toSRGB is nil if the colours are sRGB already.
	toSRGB *icc.Pipeline
}

// Profile returns nil if the file has none. One for another kind of colour counts as none, as it does in browsers:
// programs leave it behind when they convert a picture. An error says why the profile cannot be used.
func (f *File) Profile() (*Profile, error) {
	if f.profile == nil {
		return nil, f.profileFault
	}
	data, err := checkedProfile(f.profile)
	if err != nil {
		return nil, err
	}
	if profileModels[string(data[16:20])] != f.Model {
		return nil, nil
	}
	toSRGB, err := conversionToSRGB(data, f.Model)
	if err != nil {
		return nil, err
	}
	return &Profile{Data: data, Model: f.Model, toSRGB: toSRGB}, nil
}

// checkedProfile returns a profile without any padding that follows it. It checks each size that the library
// would allocate on trust.
func checkedProfile(data []byte) ([]byte, error) {
	const versionAt, lastVersion, entrySize, maxTags = 8, 4, 12, 100
	if len(data) < profileHeaderSize+4 || string(data[36:40]) != "acsp" {
		return nil, errMalformedProfile
	}
	size, tags := uint64(binary.BigEndian.Uint32(data)), uint64(binary.BigEndian.Uint32(data[profileHeaderSize:]))
	tableEnd := profileHeaderSize + 4 + tags*entrySize
	if size > uint64(len(data)) || tags > maxTags || tableEnd > size {
		return nil, errMalformedProfile
	}
	if size > MaxProfileBytes {
		return nil, errLargeProfile
	}
	switch class := string(data[12:16]); {
	case data[versionAt] > lastVersion:
		return nil, fmt.Errorf("it is of version %d", data[versionAt])
	case class != "scnr" && class != "mntr" && class != "prtr" && class != "spac":
		return nil, errors.New("it is not that of a device or a colour space")
	}
	for entry := data[profileHeaderSize+4 : tableEnd]; len(entry) > 0; entry = entry[entrySize:] {
		start := uint64(binary.BigEndian.Uint32(entry[4:]))
		end := start + uint64(binary.BigEndian.Uint32(entry[8:]))
		if start < tableEnd || end > size || !hasHonestSizes(data[start:end]) {
			return nil, errMalformedProfile
		}
	}
	return data[:size], nil
}

// hasHonestSizes reports whether the curves and the grid of a tag claim no more entries than it has bytes for.
func hasHonestSizes(tag []byte) bool {
	const countAt, curveHeaderSize = 8, 12
	const gridOffsetAt, precisionAt = 24, 16
	if len(tag) < curveHeaderSize {
		return true
	}
	switch string(tag[:4]) {
	case "curv":
	case "mAB ", "mBA ":
		if len(tag) < gridOffsetAt+4 {
			return false
		}
		// The library checks the grid against the tag's size, but a precision of no bytes would pass that.
		grid := uint64(binary.BigEndian.Uint32(tag[gridOffsetAt:]))
		if grid != 0 && (grid+precisionAt >= uint64(len(tag)) || tag[grid+precisionAt] == 0) {
			return false
		}
	default:
		return true
	}
	for rest := tag; ; rest = rest[4:] {
		at := bytes.Index(rest, []byte("curv"))
		if at < 0 {
			return true
		}
		rest = rest[at:]
		if len(rest) < curveHeaderSize || 2*uint64(binary.BigEndian.Uint32(rest[countAt:])) > uint64(len(rest)) {
			return false
		}
	}
}

// conversionToSRGB uses the intent that PDF viewers use for images.
func conversionToSRGB(data []byte, model Model) (pipeline *icc.Pipeline, err error) {
	defer func() {
		if recover() != nil { // The library trusts the offsets within a tag.
			pipeline, err = nil, errMalformedProfile
		}
	}()
	profile, err := icc.DecodeProfile(bytes.NewReader(data))
	if err != nil {
		return nil, errMalformedProfile
	}
	if model == RGB && profile.IsSRGB() {
		return nil, nil
	}
	const compensatesBlack, clamps, mapsGamut, optimizes = true, true, false, true
	intent := icc.RelativeColorimetricRenderingIntent
	pipeline, err = profile.CreateTransformerToSRGB(intent, compensatesBlack, int(model), clamps, mapsGamut, optimizes)
	if err != nil {
		return nil, err
	}
	// Tables that do not fit together show when they are first used.
	trial := converter{pipeline: pipeline, model: model}
	trial.compute([]byte{0xFF, 0xFF, 0xFF, 0xFF})
	return pipeline, nil
}

// ToSRGB returns a decoded picture in the colours of a screen. It takes up to 8 bytes to a pixel.
func (p *Profile) ToSRGB(picture image.Image) image.Image {
	if p.toSRGB == nil {
		return picture
	}
	samples := SamplesOf(picture)
	converted := image.NewNRGBA(picture.Bounds())
	c := converter{pipeline: p.toSRGB, model: p.Model}
	for y := range samples.Size.Y {
		from, to := samples.Colors.Row(y), converted.Pix[y*converted.Stride:]
		for x := range samples.Size.X {
			color := c.convert(from[x*samples.Colors.Pitch:][:p.Model])
			copy(to[4*x:], color[:])
			to[4*x+3] = 0xFF
			if samples.Opacity.Levels != nil {
				to[4*x+3] = samples.Opacity.Row(y)[x*samples.Opacity.Pitch]
			}
		}
	}
	return converted
}

// converter remembers recent colours, since working one out takes far longer than finding it again.
type converter struct {
	pipeline *icc.Pipeline
	model    Model
	in, out  [4]float64
	recent   []convertedColor
}

type convertedColor struct {
	samples uint32
	color   [3]byte
	isSet   bool
}

func (c *converter) convert(samples []byte) [3]byte {
	const cacheBits, goldenRatio = 16, 0x9E3779B1
	if c.recent == nil {
		c.recent = make([]convertedColor, 1<<cacheBits)
	}
	key := uint32(littleEndian(samples))
	entry := &c.recent[key*goldenRatio>>(32-cacheBits)]
	if !entry.isSet || entry.samples != key {
		*entry = convertedColor{samples: key, color: c.compute(samples), isSet: true}
	}
	return entry.color
}

func (c *converter) compute(samples []byte) (color [3]byte) {
	for i := range int(c.model) {
		c.in[i] = float64(samples[i]) / 0xFF
	}
	c.pipeline.TransformGeneral(c.out[:], c.in[:])
	for i := range color {
		color[i] = byte(min(max(c.out[i], 0), 1)*0xFF + 0.5)
	}
	return color
}
