// Package svg reads SVG's notation for paths and transforms.
package svg
