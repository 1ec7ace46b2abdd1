package css

import "strings"

// readAtRule takes the rule's last token, which is its block if it has one.
func (r *reading) readAtRule(keyword Token, prelude []Token, last Token, around context) {
	name := Lower(keyword.Text)
	if last.Kind != Braces {
		r.readStatement(keyword, prelude, around)
		return
	}
	switch name {
	case "media":
		around.scope = r.addScope(keyword, Scope{Parent: around.scope, Media: ParseMedia(prelude)})
		r.stage = amongRules
		r.readBody(last.Children, around)
	case "supports":
		r.stage = amongRules
		if r.supports(prelude) {
			r.readBody(last.Children, around)
		}
	case "layer":
		if path, ok := layerPath(prelude); ok {
			around.scope = r.addScope(keyword, Scope{Parent: around.scope, Layer: path})
			r.stage = amongRules
			r.readBody(last.Children, around)
		}
	case "container", "scope":
		r.warn(keyword, "the CSS rule @%s is not applied", name)
		around.scope = r.addScope(keyword, Scope{Parent: around.scope, Unsupported: name})
		r.stage = amongRules
		r.readBody(last.Children, around)
	case "page", "font-face", "counter-style", "property":
		r.stage = amongRules
		if around.selectors == nil {
			r.sheet.AtRules = append(r.sheet.AtRules, r.descriptors(keyword, prelude, last, around.scope))
		}
	default:
		if !strings.HasSuffix(name, "keyframes") { // Paper does not move.
			r.warn(keyword, "the CSS rule @%.40s is not applied", name)
		}
	}
}

func (r *reading) addScope(at Token, scope Scope) *Scope {
	if scope.Parent != nil && scope.Parent.Unsupported != "" {
		scope.Unsupported = scope.Parent.Unsupported
	}
	scope.IsForUsualViewport = scope.Media.Hold(UsualViewport)
	scope.Index = len(r.sheet.Scopes)
	scope.Pos = r.locate(int(at.Start))
	r.sheet.Scopes = append(r.sheet.Scopes, &scope)
	return &scope
}

func (r *reading) descriptors(keyword Token, prelude []Token, block Token, scope *Scope) AtRule {
	rule := AtRule{Name: Lower(keyword.Text), Prelude: r.source(prelude), Scope: scope}
	rule.Pos = r.locate(int(keyword.Start))
	declare := func(run []Declaration) { rule.Declarations = append(rule.Declarations, run...) }
	r.readBlock(block.Children, declare, func(nested []Token) {
		last := len(nested) - 1
		if nested[0].Kind == AtKeyword {
			rule.Nested = append(rule.Nested, r.descriptors(nested[0], Trim(nested[1:last]), nested[last], scope))
		}
	})
	return rule
}

// readStatement reads an at-rule that has no block.
func (r *reading) readStatement(keyword Token, prelude []Token, around context) {
	name := Lower(keyword.Text)
	switch {
	case name == "import" && r.stage <= amongImports:
		r.readImport(keyword, prelude)
	case name == "namespace" && r.stage <= amongNamespaces:
		r.readNamespace(Solid(prelude))
	case name == "layer":
		for _, part := range SplitAtCommas(prelude) {
			if path, ok := layerPath(part); ok && len(part) > 0 {
				r.addScope(keyword, Scope{Parent: around.scope, Layer: path})
			}
		}
		if r.stage != beforeImports {
			r.stage = amongRules
		}
	case name != "charset":
		r.warn(keyword, "the CSS rule @%.40s is not applied", name)
	}
}

// addressIn reads a string or a url().
func addressIn(t Token) (string, bool) {
	if t.Kind == String {
		return t.Text, true
	}
	return t.Address()
}

func (r *reading) readImport(keyword Token, prelude []Token) {
	address, ok := addressIn(first(prelude))
	if !ok || address == "" {
		return
	}
	r.stage = amongImports
	scope := Scope{Import: address}
	rest := Trim(prelude[1:])
	if t := first(rest); t.Is("layer") || t.Calls("layer") {
		if scope.Layer, ok = layerPath(Trim(t.Children)); !ok {
			return
		}
		rest = Trim(rest[1:])
	}
	if t := first(rest); t.Calls("supports") {
		if !r.supports([]Token{{Kind: Parentheses, Children: t.Children}}) {
			return
		}
		rest = rest[1:]
	}
	scope.Media = ParseMedia(rest)
	r.addScope(keyword, scope)
}

func (r *reading) readNamespace(prelude []Token) {
	prefix := ""
	if len(prelude) == 2 && prelude[0].Kind == Ident {
		prefix = prelude[0].Text
		prelude = prelude[1:]
	}
	uri, ok := addressIn(first(prelude))
	if !ok || len(prelude) != 1 {
		return
	}
	if r.namespaces == nil {
		r.namespaces = namespaces{}
	}
	r.namespaces[prefix] = uri
	r.stage = amongNamespaces
}

// layerPath reads names between full stops.
func layerPath(tokens []Token) (path []string, ok bool) {
	if len(tokens) == 0 {
		return []string{""}, true
	}
	for i, t := range tokens {
		if i%2 == 0 && t.Kind == Ident {
			path = append(path, t.Text)
		} else if i%2 == 0 || !t.IsDelim(".") {
			return nil, false
		}
	}
	return path, len(tokens)%2 == 1 && len(path) <= deepestBrackets
}

// supports reports whether the condition of an @supports holds.
func (r *reading) supports(condition []Token) bool {
	result, ok := evaluate(Solid(condition), r.supportsFeature)
	return ok && result == yes
}

func (r *reading) supportsFeature(t Token) truth {
	inside := Trim(t.Children)
	switch {
	case t.Calls("selector"):
		list, ok := r.selectorsOfRule(inside, nil)
		return truthOf(ok && len(list.members) == 1)
	case t.Calls("font-format"):
		word := first(inside).Word()
		return truthOf(word == "woff" || word == "woff2" || word == "truetype" || word == "opentype")
	case t.Kind == Function:
		return no
	}
	d, ok := r.declaration(inside)
	return truthOf(ok && (IsCustomProperty(d.Name) || r.Supports != nil && r.Supports(d.Name, d.Value)))
}
