package images

import (
	"image"

	"github.com/kitty-typeset/kitty/internal/images/tifffile"
)

func (f *File) readTIFF(data []byte) error {
	file, err := tifffile.Parse(data)
	if err != nil {
		return err
	}
	f.Size = image.Pt(file.Width, file.Height)
	f.Model = Model(file.Channels())
	f.profile = file.Bytes(tifffile.ICCProfile)
	f.readPlacement(file.Directory)
	f.decoder.bytes = file.DecodingBytes
	f.decoder.decode = func() (image.Image, error) {
		picture, opacity, err := file.Decode()
		if inks, isInked := picture.(*image.CMYK); isInked && opacity != nil {
			return &MaskedCMYK{Inks: inks, Opacity: opacity}, nil
		}
		return picture, err
	}
	return nil
}
