package preview

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/layout/display"
	"github.com/kitty-typeset/kitty/layout/sourcemap"
	"github.com/kitty-typeset/kitty/typeset"
)

// place is one in a source, with its page. Either may be unknown.
type place struct {
	File   string `json:"file,omitzero"`
	Line   int    `json:"line,omitzero"`
	Column int    `json:"column,omitzero"`
	// Page counts from 1, and Label is the number that is printed.
	Page  int    `json:"page,omitzero"`
	Label string `json:"label,omitzero"`
}

// spot is a word or a picture.
type spot struct {
	place
	// Box is its left, bottom, right and top, in the coordinates of the PDF.
	Box [4]display.Pt `json:"box"`
}

func placeOf(pos diag.Pos) place {
	line, column := pos.LineColumn()
	return place{File: pos.File(), Line: line, Column: column}
}

func spotOf(found sourcemap.Spot) *spot {
	s := &spot{place: placeOf(found.Source)}
	s.Page = found.Page.Number
	s.Label = found.Page.Label
	bounds := found.Bounds
	top := found.Page.Height - bounds.Y
	s.Box = [4]display.Pt{bounds.X, top - bounds.Height, bounds.X + bounds.Width, top}
	return s
}

// question is a request whose answer is a spot, or else a sentence that says why there is none.
type question func(*http.Request) (*spot, error)

func (q question) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	answer, err := q(r)
	if err != nil {
		http.Error(w, err.Error(), http.StatusNotFound)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(answer) // The browser may have gone.
}

var errNoPages = errors.New("there are no pages yet")

// number returns a parameter of a request, or 0 if that is missing or is no whole number.
func number(r *http.Request, name string) int {
	n, err := strconv.Atoi(r.FormValue(name))
	if err != nil {
		return 0
	}
	return n
}

// sourceOfPoint takes a page, and x and y in whole points of the PDF.
func (v *Viewer) sourceOfPoint(r *http.Request) (*spot, error) {
	sources := v.current().sources
	if sources == nil {
		return nil, errNoPages
	}
	page, _ := sources.Page(number(r, "page"))
	at := display.Point{X: display.Pt(number(r, "x")), Y: page.Height - display.Pt(number(r, "y"))}
	found, isFound := sources.At(page.Number, at)
	if !isFound {
		return nil, nil // A click on the bare paper is no mistake.
	}
	return spotOf(found), nil
}

// pageOfLine takes a line, and perhaps a file, a column and the page to keep to.
func (v *Viewer) pageOfLine(r *http.Request) (*spot, error) {
	now := v.current()
	if now.sources == nil {
		return nil, errNoPages
	}
	file, err := fileNamed(now.sources, cmp.Or(r.FormValue("file"), now.status.Name))
	if err != nil {
		return nil, err
	}
	pos, hasLine := now.sources.Pos(file, number(r, "line"), number(r, "column"))
	if !hasLine {
		return nil, fmt.Errorf("%s has no line %s", file, r.FormValue("line"))
	}
	found, _ := now.sources.Find(pos)
	if page := number(r, "page"); page > 0 && page != found.Page.Number {
		var isFound bool
		if found, isFound = now.sources.FindOn(page, pos); !isFound {
			return nil, fmt.Errorf("page %d shows nothing of %s", page, file)
		}
	}
	return spotOf(found), nil
}

// showLine is pageOfLine for an editor, and takes every browser there.
func (v *Viewer) showLine(r *http.Request) (*spot, error) {
	sought, err := v.pageOfLine(r)
	if err != nil {
		return nil, err
	}
	v.update(func(s *state) {
		s.status.Sought = sought
		s.status.Seeks++
	})
	return sought, nil
}

// fileNamed takes a path, or as much of the end of one as tells it from the others.
func fileNamed(sources *typeset.SourceMap, name string) (string, error) {
	wanted, _ := filepath.Abs(name)
	ending := string(filepath.Separator) + filepath.Clean(name)
	var alike []string
	for _, file := range sources.Files() {
		path, _ := filepath.Abs(file)
		if path == wanted {
			return file, nil
		}
		if strings.HasSuffix(path, ending) {
			alike = append(alike, file)
		}
	}
	switch len(alike) {
	case 0:
		return "", fmt.Errorf("the pages show nothing of %s", name)
	case 1:
		return alike[0], nil
	default:
		return "", fmt.Errorf("%s may be %s or %s", name, alike[0], alike[1])
	}
}
