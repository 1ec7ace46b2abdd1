package replace

import "io"

// Bytes is File for content that is at hand.
func Bytes(path string, inputs []string, data []byte) error {
	return File(path, inputs, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}
