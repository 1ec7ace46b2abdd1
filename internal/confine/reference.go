package confine

import (
	"errors"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

// ErrURL matches the refusal of a reference that is an address and not a path.
var ErrURL = errors.New("a URL or network address, which is never fetched")

// longestPath is more than any system opens.
const longestPath = 4096

// Resolve returns the path that a reference means in the file named from. It refuses URLs.
func Resolve(from, reference string) (string, error) {
	if err := refuseURL(reference); err != nil {
		return "", err
	}
	path := filepath.FromSlash(reference)
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	return filepath.Join(filepath.Dir(from), path), nil
}

// ResolveURI is Resolve for a reference with escapes such as %20.
// Documents written on Windows part its folders with backslashes.
func ResolveURI(from, reference string) (string, error) {
	return Resolve(from, strings.ReplaceAll(Unescape(reference), `\`, "/"))
}

// Unescape resolves the escapes of a URI. As browsers do, and net/url does not, it keeps a % that begins none.
func Unescape(text string) string {
	if !strings.Contains(text, "%") {
		return text
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c = byte(code)
				i += 2
			}
		}
		plain.WriteByte(c)
	}
	return plain.String()
}

// Absolute returns a path from the top. It keeps one that is empty, and any if there is no working directory.
func Absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil && path != "" {
		return whole
	}
	return path
}

func refuseURL(reference string) error {
	switch {
	case isURL(reference):
		return fmt.Errorf("%.200q is %w; save it as a local file and give its path", reference, ErrURL)
	case len(reference) > longestPath:
		return fmt.Errorf("the path %.60q... is longer than the limit of %d bytes", reference, longestPath)
	}
	return nil
}

// isURL lets a drive letter or a colon in a file's name pass.
func isURL(reference string) bool {
	reference = strings.ReplaceAll(reference, `\`, "/")
	if strings.HasPrefix(reference, "//") {
		return true
	}
	scheme, rest, found := strings.Cut(reference, ":")
	if !found || len(scheme) < 2 || strings.Contains(scheme, "/") {
		return false
	}
	switch strings.ToLower(scheme) {
	case "data", "file", "http", "https", "mailto", "urn":
		return true
	}
	return strings.HasPrefix(rest, "//")
}
