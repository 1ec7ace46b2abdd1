package confine

import (
	"errors"
	"fmt"
	"path/filepath"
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
