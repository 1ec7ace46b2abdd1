//go:build !linux && !darwin

package native

import "errors"

const hasCodeMemory = false

func reserve(int) ([]byte, error) { return nil, errors.ErrUnsupported }
func makeWritable([]byte) error   { return errors.ErrUnsupported }
func makeExecutable([]byte) error { return errors.ErrUnsupported }
func release([]byte)              {}
