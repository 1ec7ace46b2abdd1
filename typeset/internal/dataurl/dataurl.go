// Package dataurl reads the addresses that hold a file, such as data:image/png;base64,iVBO.
package dataurl

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"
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
	data := unescaped(text)
	if !strings.EqualFold(strings.TrimSpace(kind[strings.LastIndex(kind, ";")+1:]), "base64") {
		return data, nil
	}
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(string(data)), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("the data URL is damaged: %w", err)
	}
	return data, nil
}

// unescaped keeps a % that begins no escape, as in width='100%', for which net/url would refuse the whole.
func unescaped(text string) []byte {
	data := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c := text[i]
		if c == '%' && i+2 < len(text) {
			if code, err := strconv.ParseUint(text[i+1:i+3], 16, 8); err == nil {
				c, i = byte(code), i+2
			}
		}
		data = append(data, c)
	}
	return data
}
