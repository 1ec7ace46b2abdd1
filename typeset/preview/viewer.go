package preview

import (
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"slices"
	"sync"

	"github.com/kitty-typeset/kitty/typeset"
)

// Viewer serves the last good PDF, and tells browsers of each build. It is safe for concurrent use.
type Viewer struct {
	// Editor, if it is set before the viewer serves, opens the source of what the reader clicks.
	Editor *Editor

	routes http.Handler
	mu     sync.Mutex
	state  state
}

// state is all that a viewer knows at one time. What it points to does not change.
type state struct {
	status status
	// pdf and sources are those of the last good build, or nil.
	pdf     []byte
	sources *typeset.SourceMap
	// files names those that the pages or the faults lead to, which are all that the editor may be asked to open.
	files []string
	// outdated is closed when there is a newer state.
	outdated chan struct{}
}

// status is what a browser is told.
type status struct {
	Name       string `json:"name"`
	IsBuilding bool   `json:"isBuilding,omitzero"`
	CanEdit    bool   `json:"canEdit,omitzero"`
	// Version names the bytes of the last good PDF, and is empty before there is one.
	Version    string `json:"version"`
	IsVertical bool   `json:"isVertical,omitzero"`
	// Change is the first place at which that PDF's sources differ from those of the one before.
	Change *spot `json:"change,omitzero"`

	Errors   problems `json:"errors,omitzero"`
	Warnings problems `json:"warnings,omitzero"`
	// Unwritten says why the PDF's file could not be written.
	Unwritten string `json:"unwritten,omitzero"`

	// Sought is the place that an editor last asked to have shown, and Seeks counts such requests.
	Sought *spot `json:"sought,omitzero"`
	Seeks  int   `json:"seeks,omitzero"`
}

// NewViewer returns a viewer that has no pages yet of the document with a name.
func NewViewer(name string) *Viewer {
	v := &Viewer{state: state{status: status{Name: name, IsBuilding: true}, outdated: make(chan struct{})}}
	v.routes = v.newRoutes()
	return v
}

// Begin tells the browsers that their pages are out of date, until the next call of Show.
func (v *Viewer) Begin() {
	v.update(func(s *state) { s.status.IsBuilding = true })
}

// Show passes a build to the browsers. If it has no PDF, the pages stay.
func (v *Viewer) Show(build Build) {
	v.update(func(s *state) {
		if build.PDF != nil {
			s.takePages(build)
		}
		s.status.IsBuilding = false
		s.status.CanEdit = v.Editor != nil
		s.status.Errors = problemsOf(build.Errors, build.SourceMap)
		s.status.Warnings = problemsOf(build.Warnings, build.SourceMap)
		s.status.Unwritten = ""
		if build.Unwritten != nil {
			s.status.Unwritten = build.Unwritten.Error()
		}
		s.files = filesOf(s.sources, slices.Concat(build.Errors, build.Warnings))
	})
}

func (s *state) takePages(build Build) {
	digest := sha256.Sum256(build.PDF)
	s.pdf = build.PDF
	s.status.Version = hex.EncodeToString(digest[:])
	s.status.IsVertical = build.SourceMap != nil && build.SourceMap.IsVertical()
	s.status.Change = nil
	if s.sources != nil && build.SourceMap != nil {
		if change, isFound := build.SourceMap.FirstChange(s.sources); isFound {
			s.status.Change = spotOf(change)
		}
	}
	s.sources = build.SourceMap
}

func (v *Viewer) update(change func(*state)) {
	v.mu.Lock()
	defer v.mu.Unlock()
	change(&v.state)
	close(v.state.outdated)
	v.state.outdated = make(chan struct{})
}

func (v *Viewer) current() state {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.state
}
