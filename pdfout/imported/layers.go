package imported

import (
	"bytes"
	"maps"
	"slices"
)

// A PDF's layers are switched on and off in its catalog, which is not copied. So what a viewer hides when it
// opens the file is taken out of the page, and what it shows ceases to be a layer.

// layers is the state in which a file opens.
type layers struct {
	// isOn has the groups that the file names, and areOthersOn is for the rest.
	isOn        map[reference]bool
	areOthersOn bool
}

// readLayers returns nil for a file that has none.
func (r *reader) readLayers(catalog dictionary) *layers {
	properties := r.dictionary(catalog["OCProperties"])
	if properties == nil {
		return nil
	}
	config := r.dictionary(properties["D"])
	l := &layers{isOn: map[reference]bool{}, areOthersOn: r.name(config["BaseState"]) != "OFF"}
	set := func(group value, isOn bool) {
		if ref, isReference := group.(reference); isReference {
			l.isOn[ref] = isOn
		}
	}
	for _, group := range r.list(config["ON"]) {
		set(group, true)
	}
	for _, group := range r.list(config["OFF"]) {
		set(group, false)
	}
	// A group may have a state of its own for the screen, as a watermark that is only to be printed has.
	for _, v := range r.list(config["AS"]) {
		rule := r.dictionary(v)
		if r.name(rule["Event"]) != "View" {
			continue
		}
		for _, group := range r.list(rule["OCGs"]) {
			usage := r.dictionary(r.dictionary(group)["Usage"])
			if state := r.name(r.dictionary(usage["View"])["ViewState"]); state != "" {
				set(group, state == "ON")
			}
		}
	}
	return l
}

// isShown takes a group, a dictionary of membership in some, an expression about some, or nil.
func (r *reader) isShown(condition value) bool {
	if r.layers == nil {
		return true
	}
	defer r.descend()()
	switch resolved := r.resolve(condition).(type) {
	case array:
		return r.holds(r.list(resolved))
	case dictionary:
		if r.name(resolved["Type"]) == "OCMD" {
			return r.isMemberShown(resolved)
		}
		ref, _ := condition.(reference)
		if isOn, isNamed := r.layers.isOn[ref]; isNamed {
			return isOn
		}
		return r.layers.areOthersOn
	}
	return true
}

func (r *reader) isHidden(condition value) bool { return !r.isShown(condition) }

// holds evaluates an array of And, Or or Not and its operands.
func (r *reader) holds(expression array) bool {
	if len(expression) < 2 {
		return true
	}
	operands := expression[1:]
	switch r.name(expression[0]) {
	case "Not":
		return r.isHidden(operands[0])
	case "Or":
		return slices.ContainsFunc(operands, r.isShown)
	}
	return !slices.ContainsFunc(operands, r.isHidden)
}

func (r *reader) isMemberShown(membership dictionary) bool {
	if membership["VE"] != nil {
		return r.isShown(membership["VE"])
	}
	groups := slices.Clone(r.list(membership["OCGs"]))
	groups = slices.DeleteFunc(groups, func(v value) bool { return r.resolve(v) == nil })
	if len(groups) == 0 {
		return true
	}
	switch r.name(membership["P"]) {
	case "AllOn":
		return !slices.ContainsFunc(groups, r.isHidden)
	case "AnyOff":
		return slices.ContainsFunc(groups, r.isHidden)
	case "AllOff":
		return !slices.ContainsFunc(groups, r.isShown)
	}
	return slices.ContainsFunc(groups, r.isShown)
}

// flattener takes the hidden layers out of one content stream. Only their painting goes: the colours, clips and
// positions that they set still apply to what follows.
type flattener struct {
	*reader
	content    []byte
	properties dictionary
	edits      []edit

	// depth counts the open marked content, and hiddenFrom is the depth of the outermost that is hidden, or 0.
	depth, hiddenFrom int
	// unshown has the edits that have taken text out since the text's position was last set.
	unshown []int
	// renderingMode is the operator that gives text its current mode, and savedModes has those of the saved states.
	renderingMode string
	savedModes    []string
	// isPainted says, of each XObject that is named, whether it is ever shown.
	isPainted map[name]bool
}

// edit replaces an operation.
type edit struct {
	operation
	replacement string
	// invisibly is the other replacement for hidden text, which moves the position as the text did.
	invisibly string
}

// withoutLayers returns a content stream as a viewer shows it, and its resources without the pictures that are hidden.
func (r *reader) withoutLayers(content []byte, resources value) ([]byte, value) {
	if r.layers == nil || !bytes.Contains(content, []byte("/OC")) {
		return content, resources
	}
	f := flattener{
		reader:        r,
		content:       content,
		properties:    r.dictionary(r.dictionary(resources)["Properties"]),
		renderingMode: "0 Tr",
		isPainted:     map[name]bool{},
	}
	for op := range operations(content) {
		f.follow(op)
	}
	r.spend(len(content))
	var edited []byte
	copied := 0
	for _, e := range f.edits {
		edited = append(edited, content[copied:e.start]...)
		edited = append(edited, "\n"+e.replacement+"\n"...)
		copied = e.end
	}
	return append(edited, content[copied:]...), f.paintedResources(resources)
}

func (f *flattener) paintedResources(resources value) value {
	all := f.dictionary(resources)
	objects := maps.Clone(f.dictionary(all["XObject"]))
	before := len(objects)
	f.spend(valueCost * (len(all) + before))
	for key, isPainted := range f.isPainted {
		if !isPainted {
			delete(objects, key)
		}
	}
	if len(objects) == before {
		return resources
	}
	painted := maps.Clone(all)
	painted["XObject"] = objects
	return painted
}

func (f *flattener) replace(op operation, replacement string) {
	f.spend(2*valueCost + len(replacement))
	f.edits = append(f.edits, edit{operation: op, replacement: replacement})
}

func (f *flattener) follow(op operation) {
	isHidden := f.hiddenFrom > 0
	switch op.operator {
	case "BMC", "BDC":
		f.beginMarked(op)
	case "EMC":
		if f.depth == f.hiddenFrom {
			f.hiddenFrom = 0
		}
		f.depth = max(f.depth-1, 0)
	case "q":
		f.spend(valueCost)
		f.savedModes = append(f.savedModes, f.renderingMode)
	case "Q":
		if last := len(f.savedModes) - 1; last >= 0 {
			f.renderingMode = f.savedModes[last]
			f.savedModes = f.savedModes[:last]
		}
	case "Tr":
		f.renderingMode = string(f.content[op.start:op.end])
	case "BT", "ET", "Td", "TD", "Tm", "T*":
		f.unshown = nil
	case "Tj", "TJ", "'", `"`:
		f.showText(op)
	case "S", "s", "f", "F", "f*", "B", "B*", "b", "b*":
		if isHidden {
			f.replace(op, "n")
		}
	case "Do":
		for _, operand := range f.operands(f.content, op) {
			key := f.name(operand)
			f.isPainted[key] = f.isPainted[key] || !isHidden
		}
		fallthrough
	case "sh", "BI":
		if isHidden {
			f.replace(op, "")
		}
	}
}

func (f *flattener) beginMarked(op operation) {
	const plainMark = "/Layer BMC"
	f.depth++
	if f.hiddenFrom > 0 {
		f.replace(op, plainMark) // Its properties may spell out the hidden text.
		return
	}
	if !bytes.Contains(f.content[op.start:op.end], []byte("/OC")) {
		return
	}
	operands := f.operands(f.content, op)
	if len(operands) != 2 || f.name(operands[0]) != "OC" {
		return
	}
	condition := operands[1]
	if key, isName := condition.(name); isName {
		condition = f.properties[key]
	}
	if f.isHidden(condition) {
		f.hiddenFrom = f.depth
	}
	f.replace(op, plainMark)
}

// showText takes hidden text out, so that it cannot be found or copied either. Only if shown text goes on from
// where it ends does it stay, invisibly, since nothing else knows how wide it is.
func (f *flattener) showText(op operation) {
	startsLine := op.operator == "'" || op.operator == `"`
	if startsLine {
		f.unshown = nil
	}
	if f.hiddenFrom == 0 {
		for _, i := range f.unshown {
			f.edits[i].replacement = f.edits[i].invisibly
		}
		f.unshown = nil
		return
	}
	var effects string
	if op.operator == `"` {
		if operands := f.operands(f.content, op); len(operands) == 3 {
			wordSpacing, _ := operands[0].(atom)
			letterSpacing, _ := operands[1].(atom)
			effects = string(wordSpacing + " Tw " + letterSpacing + " Tc ")
		}
	}
	if startsLine {
		effects += "T*"
	}
	f.replace(op, effects)
	f.spend(op.end - op.start + len(f.renderingMode))
	last := len(f.edits) - 1
	f.edits[last].invisibly = "3 Tr " + string(f.content[op.start:op.end]) + " " + f.renderingMode
	f.unshown = append(f.unshown, last)
}
