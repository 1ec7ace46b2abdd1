package xmlsrc

import (
	"maps"
	"slices"
	"strings"

	"github.com/kitty-typeset/kitty/internal/diag"
	"github.com/kitty-typeset/kitty/xmlsrc/internal/scan"
)

// Path leads from the root to the records by the names of elements. A name may be *, and one without a prefix
// matches in every namespace.
type Path []string

// PlainPath reads an XPath such as /export/invoice. It reports false for any whose records cannot be streamed.
func PlainPath(expression string) (Path, bool) {
	path := Path(strings.Split(strings.TrimPrefix(strings.TrimSpace(expression), "/"), "/"))
	return path, len(path) > 1 && !slices.ContainsFunc(path, func(step string) bool {
		_, _, isSound := splitName(step)
		return step != anyName && (!scan.IsName(step) || !isSound)
	})
}

func localPart(qualified string) string {
	if strings.IndexByte(qualified, ':') < 0 {
		return qualified
	}
	_, local, _ := splitName(qualified)
	return local
}

// pathWalk follows a scan along a path.
type pathWalk struct {
	path Path
	// depth counts the open elements, and onPath the outer ones of them that the path names.
	depth, onPath int
}

// enter takes a start tag, and reports whether it is on the path.
func (w *pathWalk) enter(name string) bool {
	w.depth++
	if w.depth != w.onPath+1 || w.inRecord() {
		return false
	}
	if step := w.path[w.onPath]; step != anyName && step != name && step != localPart(name) {
		return false
	}
	w.onPath++
	return true
}

// leave takes an end tag, and reports whether it was on the path.
func (w *pathWalk) leave() bool {
	w.depth--
	if w.depth >= w.onPath {
		return false
	}
	w.onPath--
	return true
}

func (w *pathWalk) inRecord() bool { return w.onPath == len(w.path) }

// Survey is what a first pass has found out about an input: enough to tell, while its records stream,
// an element that is absent from one that is out of sight.
type Survey struct {
	// Count is the number of records, the faulty among them.
	Count    int
	Warnings diag.List
	// Outermost is the name of the outermost element.
	Outermost string
	// NeedsAssembly is set if the input seems to use XInclude or xml:base, which only a whole document can be given.
	NeedsAssembly bool

	input *Input
	path  Path
	// levels is indexed by depth: the root, and then each step of the path.
	levels []level
}

// level describes the elements at one step of the path.
type level struct {
	missing
	// startsPart is set for records, and for elements of which one parent has several.
	startsPart bool
}

// surveyor is the state of the first pass.
type surveyor struct {
	pathWalk
	*Survey
	// hasPassed says for each open element on the path that a child on the path has begun.
	hasPassed []bool
	names     []nameSet // of the elements on the path
	// deepest has for each name the most steps of the path that had been begun when it was seen.
	deepest map[string]int
	// begun is the most steps of the path that have been begun so far.
	begun int
	// hasIncludeNamespace says that XInclude's namespace was declared somewhere. A survey resolves no prefixes.
	hasIncludeNamespace bool
}

// Survey reads the input once and keeps none of it. A fault is left for [Survey.Records] to meet.
func (in *Input) Survey(path Path) *Survey {
	s := surveyor{
		pathWalk:  pathWalk{path: path},
		Survey:    &Survey{input: in, path: path, levels: make([]level, len(path)+1)},
		hasPassed: make([]bool, len(path)+1), deepest: map[string]int{},
	}
	for i := range s.levels {
		s.levels[i].children = nameSet{}
		s.names = append(s.names, nameSet{})
	}
	var err error
	s.Warnings, err = in.scan(s.take)
	s.conclude(err != nil)
	return s.Survey
}

func (s *surveyor) take(t *scan.Token) error {
	switch t.Kind {
	case scan.StartTag:
		s.start(t.Name)
		s.noteAssembly(t)
		for i := range t.Attributes {
			s.see(attributeMark, localPart(t.Attributes[i].Name))
		}
	case scan.Blank:
		s.see(blankMark, t.Name)
	case scan.EndTag:
		s.leave()
	case scan.Text:
		if s.depth == s.onPath && s.hasPassed[s.depth] && strings.Trim(t.Text, scan.Space) != "" {
			s.levels[s.depth].children.add(textName)
		}
	case scan.Lost:
		s.Count++
	}
	return nil
}

func (s *surveyor) noteAssembly(tag *scan.Token) {
	for i := range tag.Attributes {
		attribute := &tag.Attributes[i]
		if attribute.Name == "xml:base" {
			s.NeedsAssembly = true
		}
		if strings.HasPrefix(attribute.Name, "xmlns") && strings.HasSuffix(attribute.Value, "/XInclude") {
			s.hasIncludeNamespace = true
		}
	}
	if s.hasIncludeNamespace && localPart(tag.Name) == "include" {
		s.NeedsAssembly = true
	}
}

func (s *surveyor) start(name string) {
	if s.depth == 0 {
		s.Outermost = strings.Clone(name)
	}
	parent := s.depth
	local := localPart(name)
	// An element is late if it follows a sibling that is on the path. No record will have it in sight.
	isLate := parent == s.onPath && s.hasPassed[parent]
	switch {
	case s.enter(name):
		s.hasPassed[parent] = true
		s.hasPassed[s.depth] = false
		s.begun = max(s.begun, s.depth)
		if isLate {
			s.levels[s.depth].startsPart = true
		}
		s.names[s.depth].add(local)
		if s.inRecord() {
			s.Count++
		}
	case isLate:
		s.levels[parent].children.add(local)
	}
	s.see("", local)
}

// see notes a name, after the mark of its kind.
func (s *surveyor) see(mark, local string) {
	if len(s.deepest) >= mostNames {
		mark = ""
		local = anyName
	}
	if s.deepest[mark+local] < s.begun {
		s.deepest[strings.Clone(mark+local)] = s.begun
	}
}

// add keeps a copy of the name, which would otherwise hold the scanner's whole window in memory.
func (s nameSet) add(local string) {
	switch {
	case s[local]:
	case len(s) >= mostNames:
		s[anyName] = true
	default:
		s[strings.Clone(local)] = true
	}
}

// conclude works out what is missing at each level, now that all the names have been seen.
func (s *surveyor) conclude(isUnsure bool) {
	s.levels[len(s.levels)-1].startsPart = true
	firstPart := slices.IndexFunc(s.levels, func(l level) bool { return l.startsPart })
	descendants := nameSet{}
	for local, begun := range s.deepest {
		if begun >= firstPart {
			descendants[local] = true
		}
	}
	for i := range len(s.levels) - 1 {
		s.levels[i].descendants = descendants
		s.levels[i].isUnsure = isUnsure
		if s.levels[i+1].startsPart {
			maps.Copy(s.levels[i].children, s.names[i+1])
		}
	}
}
