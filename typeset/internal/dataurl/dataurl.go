// Package dataurl reads the addresses that hold a file, such as data:image/png;base64,iVBO.
package dataurl

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"github.com/kitty-typeset/kitty/internal/confine"
)

const scheme = "data:"

// Is reports whether an address holds its file.
func Is(address string) bool {
	address = strings.TrimSpace(address)
	return strings.EqualFold(address[:min(len(address), len(scheme))], scheme)
}

// Decode returns the file. Its declared type is passed over, since a picture's bytes say what it is.
func Decode(address string) ([]byte, error) {
	kind, text, ok := strings.Cut(address, ",")
	if !ok {
		return nil, errors.New("the data URL has no comma")
	}
	text = confine.Unescape(text)
	if !strings.EqualFold(strings.TrimSpace(kind[strings.LastIndex(kind, ";")+1:]), "base64") {
		return []byte(text), nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("the data URL is damaged: %w", err)
	}
	return data, nil
}
