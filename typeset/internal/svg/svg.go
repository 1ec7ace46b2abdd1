// Package svg turns SVG into a drawing, and reads its notation for paths and transforms.
package svg
