package tex

import "github.com/kitty-typeset/kitty/layout/content/formula"

// entry is the name of a command, and the text that it stands for. The compiler lays out a slice of these,
// so unlike a map it costs nothing when the program starts.
type entry struct{ name, text string }

func (all commandTable) addSymbols() {
	for _, e := range greek {
		all.addSymbol(e.name, formula.Symbol{Text: e.text, Alphabet: formula.Usual(firstRune(e.text))})
		all.addSymbol("up"+e.name, formula.Symbol{Text: e.text, Alphabet: formula.Upright})
	}
	all["thetasym"] = all["vartheta"] // This other name has no upright form.
	for _, e := range slantedGreek {
		all.addSymbol(e.name, formula.Symbol{Text: e.text, Alphabet: formula.Italic})
	}
	add := func(entries []entry, class formula.Class) {
		for _, e := range entries {
			all.addSymbol(e.name, formula.Symbol{Text: e.text, Class: class, Large: class == formula.Operator})
		}
	}
	add(ordinaries, formula.Ordinary)
	add(operators, formula.Operator)
	add(binaries, formula.Binary)
	add(relations, formula.Relation)
	add(arrows, formula.Relation)
	add(openings, formula.Opening)
	add(closings, formula.Closing)
	add(punctuation, formula.Punctuation)
	add(inners, formula.Inner)
}

func (all commandTable) addSymbol(name string, symbol formula.Symbol) {
	// The command and its symbol are allocated together, since the first formula waits for hundreds of them.
	both := &struct {
		command command
		symbol  formula.Symbol
	}{symbol: symbol}
	both.command.symbol = &both.symbol
	all[name] = &both.command
}

// greek letters also have upright forms, such as \upalpha.
var greek = []entry{
	{"alpha", "α"}, {"beta", "β"}, {"gamma", "γ"}, {"delta", "δ"}, {"epsilon", "ϵ"}, {"varepsilon", "ε"},
	{"zeta", "ζ"}, {"eta", "η"}, {"theta", "θ"}, {"vartheta", "ϑ"}, {"iota", "ι"}, {"kappa", "κ"},
	{"varkappa", "ϰ"}, {"lambda", "λ"}, {"mu", "μ"}, {"nu", "ν"}, {"xi", "ξ"}, {"omicron", "ο"}, {"pi", "π"},
	{"varpi", "ϖ"}, {"rho", "ρ"}, {"varrho", "ϱ"}, {"sigma", "σ"}, {"varsigma", "ς"}, {"tau", "τ"},
	{"upsilon", "υ"}, {"phi", "ϕ"}, {"varphi", "φ"}, {"chi", "χ"}, {"psi", "ψ"}, {"omega", "ω"},
	{"digamma", "ϝ"}, {"Alpha", "Α"}, {"Beta", "Β"}, {"Gamma", "Γ"}, {"Delta", "Δ"}, {"Epsilon", "Ε"},
	{"Zeta", "Ζ"}, {"Eta", "Η"}, {"Theta", "Θ"}, {"Iota", "Ι"}, {"Kappa", "Κ"}, {"Lambda", "Λ"}, {"Mu", "Μ"},
	{"Nu", "Ν"}, {"Xi", "Ξ"}, {"Omicron", "Ο"}, {"Pi", "Π"}, {"Rho", "Ρ"}, {"Sigma", "Σ"}, {"Tau", "Τ"},
	{"Upsilon", "Υ"}, {"Phi", "Φ"}, {"Chi", "Χ"}, {"Psi", "Ψ"}, {"Omega", "Ω"},
}

// slantedGreek are always italic.
var slantedGreek = []entry{
	{"varGamma", "Γ"}, {"varDelta", "Δ"}, {"varTheta", "Θ"}, {"varLambda", "Λ"}, {"varXi", "Ξ"},
	{"varPi", "Π"}, {"varSigma", "Σ"}, {"varUpsilon", "Υ"}, {"varPhi", "Φ"}, {"varPsi", "Ψ"},
	{"varOmega", "Ω"}, {"partial", "∂"}, {"imath", "ı"}, {"jmath", "ȷ"},
}

var ordinaries = []entry{
	{"aleph", "ℵ"}, {"alef", "ℵ"}, {"alefsym", "ℵ"}, {"beth", "ℶ"}, {"gimel", "ℷ"}, {"daleth", "ℸ"},
	{"eth", "ð"}, {"nabla", "∇"}, {"Game", "⅁"}, {"Finv", "Ⅎ"}, {"ell", "ℓ"}, {"hbar", "ℏ"}, {"hslash", "ℏ"},
	{"Im", "ℑ"}, {"image", "ℑ"}, {"Re", "ℜ"}, {"real", "ℜ"}, {"wp", "℘"}, {"weierp", "℘"}, {"Bbbk", "𝕜"},
	{"Complex", "ℂ"}, {"cnums", "ℂ"}, {"N", "ℕ"}, {"natnums", "ℕ"}, {"R", "ℝ"}, {"Reals", "ℝ"}, {"reals", "ℝ"},
	{"Z", "ℤ"}, {"mho", "℧"}, {"forall", "∀"}, {"exists", "∃"}, {"exist", "∃"}, {"nexists", "∄"},
	{"complement", "∁"}, {"emptyset", "∅"}, {"empty", "∅"}, {"varnothing", "∅"}, {"neg", "¬"}, {"lnot", "¬"},
	{"infty", "∞"}, {"infin", "∞"}, {"prime", "′"}, {"backprime", "‵"}, {"top", "⊤"}, {"bot", "⊥"},
	{"angle", "∠"}, {"measuredangle", "∡"}, {"sphericalangle", "∢"}, {"surd", "√"},
	{"vdots", "⋮"}, {"varvdots", "⋮"}, {"Box", "□"}, {"square", "□"}, {"blacksquare", "■"}, {"triangle", "△"},
	{"triangledown", "▽"}, {"blacktriangle", "▲"}, {"blacktriangledown", "▼"}, {"Diamond", "◇"},
	{"lozenge", "◊"}, {"blacklozenge", "⧫"}, {"bigstar", "★"}, {"clubsuit", "♣"}, {"clubs", "♣"},
	{"diamondsuit", "♢"}, {"diamonds", "♢"}, {"heartsuit", "♡"}, {"hearts", "♡"},
	{"spadesuit", "♠"}, {"spades", "♠"}, {"flat", "♭"}, {"natural", "♮"}, {"sharp", "♯"}, {"checkmark", "✓"},
	{"maltese", "✠"}, {"diagup", "╱"}, {"diagdown", "╲"}, {"circledR", "®"}, {"textregistered", "®"},
	{"circledS", "Ⓢ"}, {"copyright", "©"}, {"textcopyright", "©"}, {"degree", "°"}, {"textdegree", "°"},
	{"yen", "¥"}, {"euro", "€"}, {"texteuro", "€"},
	{"pounds", "£"}, {"mathsterling", "£"}, {"textsterling", "£"}, {"P", "¶"}, {"S", "§"}, {"sect", "§"},
	{"dag", "†"}, {"textdagger", "†"}, {"ddag", "‡"}, {"textdaggerdbl", "‡"}, {"vert", "|"}, {"textbar", "|"},
	{"|", "‖"}, {"Vert", "‖"}, {"textbardbl", "‖"}, {"backslash", `\`}, {"textbackslash", `\`}, {"%", "%"},
	{"#", "#"}, {"&", "&"}, {"_", "_"}, {"textunderscore", "_"}, {"$", "$"}, {"textdollar", "$"},
	{"textendash", "–"}, {"textemdash", "—"}, {"textasciitilde", "~"}, {"textasciicircum", "^"},
	{"textquoteleft", "‘"}, {"lq", "‘"}, {"textquoteright", "’"}, {"rq", "’"}, {"textquotedblleft", "“"},
	{"textquotedblright", "”"}, {"textless", "<"}, {"textgreater", ">"}, {"textbraceleft", "{"},
	{"textbraceright", "}"}, {"textellipsis", "…"}, {"textmu", "µ"}, {"textperthousand", "‰"}, {"permil", "‰"},
	{"aa", "å"}, {"AA", "Å"}, {"ae", "æ"}, {"AE", "Æ"}, {"oe", "œ"}, {"OE", "Œ"}, {"o", "ø"}, {"O", "Ø"},
	{"ss", "ß"}, {"i", "ı"}, {"j", "ȷ"}, {"l", "ł"}, {"L", "Ł"},
}

var operators = []entry{
	{"sum", "∑"}, {"prod", "∏"}, {"coprod", "∐"}, {"int", "∫"}, {"intop", "∫"}, {"iint", "∬"}, {"iiint", "∭"},
	{"iiiint", "⨌"}, {"oint", "∮"}, {"oiint", "∯"}, {"oiiint", "∰"}, {"bigwedge", "⋀"}, {"bigvee", "⋁"},
	{"bigcap", "⋂"}, {"bigcup", "⋃"}, {"bigodot", "⨀"}, {"bigoplus", "⨁"}, {"bigotimes", "⨂"},
	{"biguplus", "⨄"}, {"bigsqcap", "⨅"}, {"bigsqcup", "⨆"}, {"bigtimes", "⨉"},
}

var binaries = []entry{
	{"pm", "±"}, {"plusmn", "±"}, {"mp", "∓"}, {"times", "×"}, {"div", "÷"},
	{"cdot", "⋅"}, {"sdot", "⋅"}, {"centerdot", "⋅"}, {"ast", "∗"}, {"star", "⋆"}, {"circ", "∘"},
	{"bullet", "∙"}, {"bull", "∙"}, {"amalg", "⨿"}, {"And", "&"}, {"barwedge", "⊼"}, {"veebar", "⊻"},
	{"doublebarwedge", "⩞"}, {"bigcirc", "◯"}, {"boxdot", "⊡"}, {"boxminus", "⊟"}, {"boxplus", "⊞"},
	{"boxtimes", "⊠"}, {"cap", "∩"}, {"cup", "∪"}, {"Cap", "⋒"}, {"doublecap", "⋒"},
	{"Cup", "⋓"}, {"doublecup", "⋓"}, {"sqcap", "⊓"}, {"sqcup", "⊔"}, {"uplus", "⊎"}, {"circledast", "⊛"},
	{"circledcirc", "⊚"}, {"circleddash", "⊝"}, {"curlyvee", "⋎"}, {"curlywedge", "⋏"}, {"divideontimes", "⋇"},
	{"dotplus", "∔"}, {"gtrdot", "⋗"}, {"lessdot", "⋖"}, {"intercal", "⊺"}, {"wedge", "∧"}, {"land", "∧"},
	{"vee", "∨"}, {"lor", "∨"}, {"leftthreetimes", "⋋"}, {"rightthreetimes", "⋌"}, {"lhd", "⊲"}, {"rhd", "⊳"},
	{"unlhd", "⊴"}, {"unrhd", "⊵"}, {"ltimes", "⋉"}, {"rtimes", "⋊"}, {"odot", "⊙"}, {"ominus", "⊖"},
	{"oplus", "⊕"}, {"otimes", "⊗"}, {"oslash", "⊘"}, {"setminus", "⧵"}, {"smallsetminus", "∖"}, {"wr", "≀"},
	{"dagger", "†"}, {"ddagger", "‡"}, {"Dagger", "‡"}, {"diamond", "⋄"}, {"triangleleft", "◃"},
	{"triangleright", "▹"}, {"bigtriangleup", "△"}, {"bigtriangledown", "▽"}, {"minuso", "⦵"},
}

var relations = []entry{
	{"lt", "<"}, {"gt", ">"}, {"le", "≤"}, {"leq", "≤"}, {"ge", "≥"}, {"geq", "≥"}, {"ne", "≠"}, {"neq", "≠"},
	{"leqq", "≦"}, {"geqq", "≧"}, {"leqslant", "⩽"}, {"geqslant", "⩾"}, {"ll", "≪"}, {"gg", "≫"},
	{"lll", "⋘"}, {"llless", "⋘"}, {"ggg", "⋙"}, {"gggtr", "⋙"}, {"equiv", "≡"},
	{"approx", "≈"}, {"thickapprox", "≈"}, {"approxeq", "≊"}, {"sim", "∼"}, {"thicksim", "∼"}, {"simeq", "≃"},
	{"cong", "≅"}, {"asymp", "≍"}, {"propto", "∝"}, {"varpropto", "∝"}, {"backsim", "∽"}, {"backsimeq", "⋍"},
	{"backepsilon", "϶"}, {"between", "≬"}, {"bowtie", "⋈"}, {"Join", "⋈"}, {"bumpeq", "≏"}, {"Bumpeq", "≎"},
	{"circeq", "≗"}, {"eqcirc", "≖"}, {"doteq", "≐"}, {"Doteq", "≑"}, {"doteqdot", "≑"},
	{"fallingdotseq", "≒"}, {"risingdotseq", "≓"}, {"triangleq", "≜"}, {"eqsim", "≂"},
	{"coloneqq", "≔"}, {"colonequals", "≔"}, {"eqqcolon", "≕"}, {"equalscolon", "≕"},
	{"Coloneqq", "⩴"}, {"coloncolonequals", "⩴"}, {"dblcolon", "∷"}, {"coloncolon", "∷"},
	{"vcentcolon", "∶"}, {"ratio", "∶"}, {"eqcolon", "∹"}, {"minuscolon", "∹"}, {"curlyeqprec", "⋞"},
	{"curlyeqsucc", "⋟"}, {"eqslantgtr", "⪖"}, {"eqslantless", "⪕"}, {"gtrapprox", "⪆"}, {"lessapprox", "⪅"},
	{"gtreqless", "⋛"}, {"lesseqgtr", "⋚"}, {"gtreqqless", "⪌"}, {"lesseqqgtr", "⪋"}, {"gtrless", "≷"},
	{"lessgtr", "≶"}, {"gtrsim", "≳"}, {"lesssim", "≲"}, {"frown", "⌢"}, {"smallfrown", "⌢"},
	{"smile", "⌣"}, {"smallsmile", "⌣"}, {"imageof", "⊷"}, {"origof", "⊶"}, {"multimap", "⊸"},
	{"in", "∈"}, {"isin", "∈"}, {"notin", "∉"}, {"ni", "∋"}, {"owns", "∋"}, {"notni", "∌"},
	{"mid", "∣"}, {"shortmid", "∣"}, {"parallel", "∥"}, {"shortparallel", "∥"}, {"perp", "⟂"},
	{"pitchfork", "⋔"}, {"models", "⊧"}, {"vdash", "⊢"}, {"dashv", "⊣"}, {"vDash", "⊨"}, {"Vdash", "⊩"},
	{"Vvdash", "⊪"}, {"therefore", "∴"}, {"because", "∵"}, {"prec", "≺"}, {"succ", "≻"}, {"preceq", "⪯"},
	{"succeq", "⪰"}, {"precapprox", "⪷"}, {"succapprox", "⪸"}, {"preccurlyeq", "≼"}, {"succcurlyeq", "≽"},
	{"precsim", "≾"}, {"succsim", "≿"}, {"subset", "⊂"}, {"sub", "⊂"}, {"supset", "⊃"},
	{"subseteq", "⊆"}, {"sube", "⊆"}, {"supseteq", "⊇"}, {"supe", "⊇"}, {"subseteqq", "⫅"}, {"supseteqq", "⫆"},
	{"Subset", "⋐"}, {"Supset", "⋑"}, {"sqsubset", "⊏"}, {"sqsupset", "⊐"}, {"sqsubseteq", "⊑"},
	{"sqsupseteq", "⊒"}, {"vartriangle", "△"}, {"vartriangleleft", "⊲"}, {"vartriangleright", "⊳"},
	{"trianglelefteq", "⊴"}, {"trianglerighteq", "⊵"}, {"blacktriangleleft", "◀"}, {"blacktriangleright", "▶"},
	{"gnapprox", "⪊"}, {"lnapprox", "⪉"}, {"gneq", "⪈"}, {"lneq", "⪇"}, {"gneqq", "≩"}, {"gvertneqq", "≩"},
	{"lneqq", "≨"}, {"lvertneqq", "≨"}, {"gnsim", "⋧"}, {"lnsim", "⋦"}, {"ncong", "≇"}, {"nsim", "≁"},
	{"napprox", "≉"}, {"nequiv", "≢"}, {"ngeq", "≱"}, {"ngeqslant", "≱"}, {"ngeqq", "≱"},
	{"nleq", "≰"}, {"nleqslant", "≰"}, {"nleqq", "≰"}, {"ngtr", "≯"}, {"nless", "≮"},
	{"nmid", "∤"}, {"nshortmid", "∤"}, {"nparallel", "∦"}, {"nshortparallel", "∦"}, {"nprec", "⊀"},
	{"nsucc", "⊁"}, {"npreceq", "⋠"}, {"nsucceq", "⋡"}, {"nsubseteq", "⊈"}, {"nsubseteqq", "⊈"},
	{"nsupseteq", "⊉"}, {"nsupseteqq", "⊉"}, {"nsubset", "⊄"}, {"nsupset", "⊅"}, {"ntriangleleft", "⋪"},
	{"ntriangleright", "⋫"}, {"ntrianglelefteq", "⋬"}, {"ntrianglerighteq", "⋭"}, {"nvdash", "⊬"},
	{"nvDash", "⊭"}, {"nVdash", "⊮"}, {"nVDash", "⊯"}, {"precnapprox", "⪹"}, {"succnapprox", "⪺"},
	{"precneqq", "⪵"}, {"succneqq", "⪶"}, {"precnsim", "⋨"}, {"succnsim", "⋩"},
	{"subsetneq", "⊊"}, {"varsubsetneq", "⊊"}, {"supsetneq", "⊋"}, {"varsupsetneq", "⊋"},
	{"subsetneqq", "⫋"}, {"varsubsetneqq", "⫋"}, {"supsetneqq", "⫌"}, {"varsupsetneqq", "⫌"},
}

var arrows = []entry{
	{"leftarrow", "←"}, {"gets", "←"}, {"larr", "←"}, {"rightarrow", "→"}, {"to", "→"}, {"rarr", "→"},
	{"uparrow", "↑"}, {"uarr", "↑"}, {"downarrow", "↓"}, {"darr", "↓"},
	{"leftrightarrow", "↔"}, {"harr", "↔"}, {"lrarr", "↔"}, {"updownarrow", "↕"},
	{"Leftarrow", "⇐"}, {"Larr", "⇐"}, {"lArr", "⇐"}, {"Rightarrow", "⇒"}, {"Rarr", "⇒"}, {"rArr", "⇒"},
	{"Uparrow", "⇑"}, {"Uarr", "⇑"}, {"uArr", "⇑"}, {"Downarrow", "⇓"}, {"Darr", "⇓"}, {"dArr", "⇓"},
	{"Leftrightarrow", "⇔"}, {"Harr", "⇔"}, {"hArr", "⇔"}, {"Lrarr", "⇔"}, {"lrArr", "⇔"},
	{"Updownarrow", "⇕"}, {"longleftarrow", "⟵"}, {"longrightarrow", "⟶"}, {"longleftrightarrow", "⟷"},
	{"Longleftarrow", "⟸"}, {"Longrightarrow", "⟹"}, {"Longleftrightarrow", "⟺"}, {"mapsto", "↦"},
	{"mapsfrom", "↤"}, {"longmapsto", "⟼"}, {"nearrow", "↗"}, {"searrow", "↘"}, {"swarrow", "↙"},
	{"nwarrow", "↖"}, {"hookleftarrow", "↩"}, {"hookrightarrow", "↪"}, {"circlearrowleft", "↺"},
	{"circlearrowright", "↻"}, {"curvearrowleft", "↶"}, {"curvearrowright", "↷"}, {"dashleftarrow", "⇠"},
	{"dashrightarrow", "⇢"}, {"downdownarrows", "⇊"}, {"upuparrows", "⇈"}, {"leftleftarrows", "⇇"},
	{"rightrightarrows", "⇉"}, {"leftrightarrows", "⇆"}, {"rightleftarrows", "⇄"}, {"downharpoonleft", "⇃"},
	{"downharpoonright", "⇂"}, {"upharpoonleft", "↿"}, {"upharpoonright", "↾"}, {"restriction", "↾"},
	{"leftharpoondown", "↽"}, {"leftharpoonup", "↼"}, {"rightharpoondown", "⇁"}, {"rightharpoonup", "⇀"},
	{"leftrightharpoons", "⇋"}, {"rightleftharpoons", "⇌"}, {"leadsto", "⇝"}, {"rightsquigarrow", "⇝"},
	{"leftrightsquigarrow", "↭"}, {"leftarrowtail", "↢"}, {"rightarrowtail", "↣"}, {"Lleftarrow", "⇚"},
	{"Rrightarrow", "⇛"}, {"looparrowleft", "↫"}, {"looparrowright", "↬"}, {"Lsh", "↰"}, {"Rsh", "↱"},
	{"twoheadleftarrow", "↞"}, {"twoheadrightarrow", "↠"}, {"nleftarrow", "↚"}, {"nrightarrow", "↛"},
	{"nleftrightarrow", "↮"}, {"nLeftarrow", "⇍"}, {"nRightarrow", "⇏"}, {"nLeftrightarrow", "⇎"},
}

// wideArrows grow to the width of their labels.
var wideArrows = []entry{
	{"xleftarrow", "←"}, {"xrightarrow", "→"}, {"xLeftarrow", "⇐"}, {"xRightarrow", "⇒"},
	{"xleftrightarrow", "↔"}, {"xLeftrightarrow", "⇔"}, {"xhookleftarrow", "↩"}, {"xhookrightarrow", "↪"},
	{"xtwoheadleftarrow", "↞"}, {"xtwoheadrightarrow", "↠"}, {"xleftharpoonup", "↼"}, {"xrightharpoonup", "⇀"},
	{"xleftharpoondown", "↽"}, {"xrightharpoondown", "⇁"}, {"xleftrightharpoons", "⇋"},
	{"xrightleftharpoons", "⇌"}, {"xtofrom", "⇄"}, {"xrightleftarrows", "⇄"}, {"xmapsto", "↦"},
	{"xlongequal", "="},
}

var openings = []entry{
	{"lparen", "("}, {"lbrack", "["}, {"{", "{"}, {"lbrace", "{"}, {"langle", "⟨"}, {"lang", "⟨"},
	{"lceil", "⌈"}, {"lfloor", "⌊"}, {"lmoustache", "⎰"}, {"lgroup", "⟮"}, {"ulcorner", "⌜"},
	{"llcorner", "⌞"}, {"llbracket", "⟦"}, {"lBrace", "⦃"}, {"lvert", "|"}, {"lVert", "‖"},
}

var closings = []entry{
	{"rparen", ")"}, {"rbrack", "]"}, {"}", "}"}, {"rbrace", "}"}, {"rangle", "⟩"}, {"rang", "⟩"},
	{"rceil", "⌉"}, {"rfloor", "⌋"}, {"rmoustache", "⎱"}, {"rgroup", "⟯"}, {"urcorner", "⌝"},
	{"lrcorner", "⌟"}, {"rrbracket", "⟧"}, {"rBrace", "⦄"}, {"rvert", "|"}, {"rVert", "‖"},
}

var punctuation = []entry{
	{"cdotp", "⋅"}, {"ldotp", "."},
}

var inners = []entry{
	{"ldots", "…"}, {"dotsc", "…"}, {"dotso", "…"}, {"mathellipsis", "…"},
	{"cdots", "⋯"}, {"dotsb", "⋯"}, {"dotsm", "⋯"}, {"ddots", "⋱"}, {"iddots", "⋰"},
}
