package tex

import (
	"strings"

	"github.com/kitty-typeset/kitty/layout/content/formula"
)

// eachPair reads a list of names, each followed by its character.
func eachPair(list string, do func(names, text string)) {
	var names string
	for field := range strings.FieldsSeq(list) {
		if names == "" {
			names = field
		} else {
			do(names, field)
			names = ""
		}
	}
}

func (all commandTable) addSymbols() {
	add := func(list string, class formula.Class, alphabetOf func(rune) formula.Alphabet) {
		eachPair(list, func(names, text string) {
			isLarge := class == formula.Operator
			all.add(names, command{symbol: &formula.Symbol{Text: text, Class: class, Alphabet: alphabetOf(firstRune(text)), Large: isLarge}})
		})
	}
	upright := func(rune) formula.Alphabet { return formula.Upright }
	add(greek, formula.Ordinary, formula.Usual)
	add(slantedGreek, formula.Ordinary, func(rune) formula.Alphabet { return formula.Italic })
	eachPair(greek, func(names, text string) {
		all.add("up"+strings.Split(names, ",")[0], command{symbol: &formula.Symbol{Text: text}})
	})
	for class, list := range [...]string{ordinaries, operators, binaries, relations + arrows, openings, closings, punctuation, inners} {
		add(list, formula.Class(class), upright)
	}
}

const greek = `alpha α beta β gamma γ delta δ epsilon ϵ varepsilon ε zeta ζ eta η theta θ vartheta,thetasym ϑ iota ι kappa κ varkappa ϰ
lambda λ mu μ nu ν xi ξ omicron ο pi π varpi ϖ rho ρ varrho ϱ sigma σ varsigma ς tau τ upsilon υ phi ϕ varphi φ chi χ psi ψ omega ω digamma ϝ
Alpha Α Beta Β Gamma Γ Delta Δ Epsilon Ε Zeta Ζ Eta Η Theta Θ Iota Ι Kappa Κ Lambda Λ Mu Μ Nu Ν Xi Ξ Omicron Ο Pi Π Rho Ρ Sigma Σ Tau Τ
Upsilon Υ Phi Φ Chi Χ Psi Ψ Omega Ω`

const slantedGreek = `varGamma Γ varDelta Δ varTheta Θ varLambda Λ varXi Ξ varPi Π varSigma Σ varUpsilon Υ varPhi Φ varPsi Ψ varOmega Ω
partial ∂ imath ı jmath ȷ`

const ordinaries = `aleph,alef,alefsym ℵ beth ℶ gimel ℷ daleth ℸ eth ð nabla ∇ Game ⅁ Finv Ⅎ ell ℓ hbar,hslash ℏ Im,image ℑ Re,real ℜ wp,weierp ℘
Bbbk 𝕜 Complex,cnums ℂ N,natnums ℕ R,Reals,reals ℝ Z ℤ mho ℧ forall ∀ exists,exist ∃ nexists ∄ complement ∁ emptyset,empty,varnothing ∅
neg,lnot ¬ infty,infin ∞ prime ′ backprime ‵ top ⊤ bot ⊥ angle ∠ measuredangle ∡ sphericalangle ∢ surd √ vdots,varvdots ⋮
Box,square □ blacksquare ■ triangle △ triangledown ▽ blacktriangle ▲ blacktriangledown ▼ Diamond ◇ lozenge ◊ blacklozenge ⧫ bigstar ★
clubsuit,clubs ♣ diamondsuit,diamonds ♢ heartsuit,hearts ♡ spadesuit,spades ♠ flat ♭ natural ♮ sharp ♯ checkmark ✓ maltese ✠
diagup ╱ diagdown ╲ circledR,textregistered ® circledS Ⓢ copyright,textcopyright © degree,textdegree ° yen ¥ euro,texteuro €
pounds,mathsterling,textsterling £ P ¶ S,sect § dag,textdagger † ddag,textdaggerdbl ‡ vert,textbar | |,Vert,textbardbl ‖
backslash,textbackslash \ % % # # & & _,textunderscore _ $,textdollar $ textendash – textemdash — textasciitilde ~ textasciicircum ^
textquoteleft,lq ‘ textquoteright,rq ’ textquotedblleft “ textquotedblright ” textless < textgreater > textbraceleft { textbraceright }
textellipsis … textmu µ textperthousand,permil ‰ aa å AA Å ae æ AE Æ oe œ OE Œ o ø O Ø ss ß i ı j ȷ l ł L Ł`

const operators = `sum ∑ prod ∏ coprod ∐ int,intop ∫ iint ∬ iiint ∭ iiiint ⨌ oint ∮ oiint ∯ oiiint ∰ bigwedge ⋀ bigvee ⋁ bigcap ⋂ bigcup ⋃
bigodot ⨀ bigoplus ⨁ bigotimes ⨂ biguplus ⨄ bigsqcap ⨅ bigsqcup ⨆ bigtimes ⨉`

const binaries = `pm,plusmn ± mp ∓ times × div ÷ cdot,sdot,centerdot ⋅ ast ∗ star ⋆ circ ∘ bullet,bull ∙ amalg ⨿ And & barwedge ⊼ veebar ⊻
doublebarwedge ⩞ bigcirc ◯ boxdot ⊡ boxminus ⊟ boxplus ⊞ boxtimes ⊠ cap ∩ cup ∪ Cap,doublecap ⋒ Cup,doublecup ⋓ sqcap ⊓ sqcup ⊔ uplus ⊎
circledast ⊛ circledcirc ⊚ circleddash ⊝ curlyvee ⋎ curlywedge ⋏ divideontimes ⋇ dotplus ∔ gtrdot ⋗ lessdot ⋖ intercal ⊺ wedge,land ∧
vee,lor ∨ leftthreetimes ⋋ rightthreetimes ⋌ lhd ⊲ rhd ⊳ unlhd ⊴ unrhd ⊵ ltimes ⋉ rtimes ⋊ odot ⊙ ominus ⊖ oplus ⊕ otimes ⊗ oslash ⊘
setminus ⧵ smallsetminus ∖ wr ≀ dagger † ddagger,Dagger ‡ diamond ⋄ triangleleft ◃ triangleright ▹ bigtriangleup △ bigtriangledown ▽ minuso ⦵`

const relations = `lt < gt > le,leq ≤ ge,geq ≥ ne,neq ≠ leqq ≦ geqq ≧ leqslant ⩽ geqslant ⩾ ll ≪ gg ≫ lll,llless ⋘ ggg,gggtr ⋙ equiv ≡
approx,thickapprox ≈ approxeq ≊ sim,thicksim ∼ simeq ≃ cong ≅ asymp ≍ propto,varpropto ∝ backsim ∽ backsimeq ⋍ backepsilon ϶ between ≬
bowtie,Join ⋈ bumpeq ≏ Bumpeq ≎ circeq ≗ eqcirc ≖ doteq ≐ Doteq,doteqdot ≑ fallingdotseq ≒ risingdotseq ≓ triangleq ≜ eqsim ≂
coloneqq,colonequals ≔ eqqcolon,equalscolon ≕ Coloneqq,coloncolonequals ⩴ dblcolon,coloncolon ∷ vcentcolon,ratio ∶ eqcolon,minuscolon ∹
curlyeqprec ⋞ curlyeqsucc ⋟ eqslantgtr ⪖ eqslantless ⪕ gtrapprox ⪆ lessapprox ⪅ gtreqless ⋛ lesseqgtr ⋚ gtreqqless ⪌ lesseqqgtr ⪋
gtrless ≷ lessgtr ≶ gtrsim ≳ lesssim ≲ frown,smallfrown ⌢ smile,smallsmile ⌣ imageof ⊷ origof ⊶ multimap ⊸ in,isin ∈ notin ∉ ni,owns ∋ notni ∌
mid,shortmid ∣ parallel,shortparallel ∥ perp ⟂ pitchfork ⋔ models ⊧ vdash ⊢ dashv ⊣ vDash ⊨ Vdash ⊩ Vvdash ⊪ therefore ∴ because ∵
prec ≺ succ ≻ preceq ⪯ succeq ⪰ precapprox ⪷ succapprox ⪸ preccurlyeq ≼ succcurlyeq ≽ precsim ≾ succsim ≿
subset,sub ⊂ supset ⊃ subseteq,sube ⊆ supseteq,supe ⊇ subseteqq ⫅ supseteqq ⫆ Subset ⋐ Supset ⋑ sqsubset ⊏ sqsupset ⊐ sqsubseteq ⊑ sqsupseteq ⊒
vartriangle △ vartriangleleft ⊲ vartriangleright ⊳ trianglelefteq ⊴ trianglerighteq ⊵ blacktriangleleft ◀ blacktriangleright ▶
gnapprox ⪊ lnapprox ⪉ gneq ⪈ lneq ⪇ gneqq,gvertneqq ≩ lneqq,lvertneqq ≨ gnsim ⋧ lnsim ⋦ ncong ≇ nsim ≁ napprox ≉ nequiv ≢
ngeq,ngeqslant,ngeqq ≱ nleq,nleqslant,nleqq ≰ ngtr ≯ nless ≮ nmid,nshortmid ∤ nparallel,nshortparallel ∦ nprec ⊀ nsucc ⊁ npreceq ⋠ nsucceq ⋡
nsubseteq,nsubseteqq ⊈ nsupseteq,nsupseteqq ⊉ nsubset ⊄ nsupset ⊅ ntriangleleft ⋪ ntriangleright ⋫ ntrianglelefteq ⋬ ntrianglerighteq ⋭
nvdash ⊬ nvDash ⊭ nVdash ⊮ nVDash ⊯ precnapprox ⪹ succnapprox ⪺ precneqq ⪵ succneqq ⪶ precnsim ⋨ succnsim ⋩
subsetneq,varsubsetneq ⊊ supsetneq,varsupsetneq ⊋ subsetneqq,varsubsetneqq ⫋ supsetneqq,varsupsetneqq ⫌
`

const arrows = `leftarrow,gets,larr ← rightarrow,to,rarr → uparrow,uarr ↑ downarrow,darr ↓ leftrightarrow,harr,lrarr ↔ updownarrow ↕
Leftarrow,Larr,lArr ⇐ Rightarrow,Rarr,rArr ⇒ Uparrow,Uarr,uArr ⇑ Downarrow,Darr,dArr ⇓ Leftrightarrow,Harr,hArr,Lrarr,lrArr ⇔ Updownarrow ⇕
longleftarrow ⟵ longrightarrow ⟶ longleftrightarrow ⟷ Longleftarrow ⟸ Longrightarrow ⟹ Longleftrightarrow ⟺ mapsto ↦ mapsfrom ↤ longmapsto ⟼
nearrow ↗ searrow ↘ swarrow ↙ nwarrow ↖ hookleftarrow ↩ hookrightarrow ↪ circlearrowleft ↺ circlearrowright ↻ curvearrowleft ↶
curvearrowright ↷ dashleftarrow ⇠ dashrightarrow ⇢ downdownarrows ⇊ upuparrows ⇈ leftleftarrows ⇇ rightrightarrows ⇉ leftrightarrows ⇆
rightleftarrows ⇄ downharpoonleft ⇃ downharpoonright ⇂ upharpoonleft ↿ upharpoonright,restriction ↾ leftharpoondown ↽ leftharpoonup ↼
rightharpoondown ⇁ rightharpoonup ⇀ leftrightharpoons ⇋ rightleftharpoons ⇌ leadsto,rightsquigarrow ⇝ leftrightsquigarrow ↭ leftarrowtail ↢
rightarrowtail ↣ Lleftarrow ⇚ Rrightarrow ⇛ looparrowleft ↫ looparrowright ↬ Lsh ↰ Rsh ↱ twoheadleftarrow ↞ twoheadrightarrow ↠
nleftarrow ↚ nrightarrow ↛ nleftrightarrow ↮ nLeftarrow ⇍ nRightarrow ⇏ nLeftrightarrow ⇎`

const wideArrows = `xleftarrow ← xrightarrow → xLeftarrow ⇐ xRightarrow ⇒ xleftrightarrow ↔ xLeftrightarrow ⇔ xhookleftarrow ↩ xhookrightarrow ↪
xtwoheadleftarrow ↞ xtwoheadrightarrow ↠ xleftharpoonup ↼ xrightharpoonup ⇀ xleftharpoondown ↽ xrightharpoondown ⇁
xleftrightharpoons ⇋ xrightleftharpoons ⇌ xtofrom,xrightleftarrows ⇄ xmapsto ↦ xlongequal =`

const (
	openings    = `lparen ( lbrack [ {,lbrace { langle,lang ⟨ lceil ⌈ lfloor ⌊ lmoustache ⎰ lgroup ⟮ ulcorner ⌜ llcorner ⌞ llbracket ⟦ lBrace ⦃ lvert | lVert ‖`
	closings    = `rparen ) rbrack ] },rbrace } rangle,rang ⟩ rceil ⌉ rfloor ⌋ rmoustache ⎱ rgroup ⟯ urcorner ⌝ lrcorner ⌟ rrbracket ⟧ rBrace ⦄ rvert | rVert ‖`
	punctuation = `cdotp ⋅ ldotp .`
	inners      = `ldots,dotsc,dotso,mathellipsis … cdots,dotsb,dotsm ⋯ ddots ⋱ iddots ⋰`
)

// macros has, on each line, some names and what they stand for.
const macros = `
iff \;\Longleftrightarrow\;
implies \;\Longrightarrow\;
impliedby \;\Longleftarrow\;
colon \nobreak\mskip2mu\mathpunct{}\mathchoice{\mkern-3mu}{\mkern-3mu}{}{}{:}\mskip6mu
dotsi \!\cdots
bmod \mathbin{\mathrm{mod}}
pod \allowbreak\mathchoice{\mkern18mu}{\mkern8mu}{\mkern8mu}{\mkern8mu}(#1)
pmod \pod{\mathrm{mod}\mkern6mu#1}
mod \allowbreak\mathchoice{\mkern18mu}{\mkern12mu}{\mkern12mu}{\mkern12mu}\mathrm{mod}\,\,#1
argmax \operatorname*{arg\,max}
argmin \operatorname*{arg\,min}
liminf \operatorname*{lim\,inf}
limsup \operatorname*{lim\,sup}
injlim \operatorname*{inj\,lim}
projlim \operatorname*{proj\,lim}
varliminf \operatorname*{\underline{lim}}
varlimsup \operatorname*{\overline{lim}}
varinjlim \operatorname*{\underrightarrow{lim}}
varprojlim \operatorname*{\underleftarrow{lim}}
smallint \mathop{\textstyle\int}\nolimits
idotsint \int\dotsi\int
substack \begin{subarray}{c}#1\end{subarray}
boxed \fbox{$\displaystyle{#1}$}
angln {\angl n}
mathstrut \vphantom{(}
strut \rule[-0.36em]{0pt}{1.2em}
llap \mathllap{\text{#1}}
rlap \mathrlap{\text{#1}}
clap \mathclap{\text{#1}}
bra \mathinner{\langle{#1}|}
ket \mathinner{|{#1}\rangle}
braket \mathinner{\langle{#1}\rangle}
Bra \left\langle#1\right|
Ket \left|#1\right\rangle
eqref \textup{(\ref{#1})}
overunderset \overset{#1}{\underset{#2}{#3}}
cancelto \cancel{#2}^{#1}
textsuperscript {}^{\text{#1}}
textsubscript {}_{\text{#1}}
approxcolon \mathrel{\approx\mkern-1.2mu\ratio}
approxcoloncolon \mathrel{\approx\mkern-1.2mu\dblcolon}
simcolon \mathrel{\sim\mkern-1.2mu\ratio}
simcoloncolon \mathrel{\sim\mkern-1.2mu\dblcolon}
colonapprox \mathrel{\ratio\mkern-1.2mu\approx}
Colonapprox,coloncolonapprox \mathrel{\dblcolon\mkern-1.2mu\approx}
colonsim \mathrel{\ratio\mkern-1.2mu\sim}
Colonsim,coloncolonsim \mathrel{\dblcolon\mkern-1.2mu\sim}
coloneq,colonminus \mathrel{\ratio\mkern-1.2mu{-}}
Coloneq,coloncolonminus \mathrel{\dblcolon\mkern-1.2mu{-}}
Eqcolon,minuscoloncolon \mathrel{{-}\mkern-1.2mu\dblcolon}
Eqqcolon,equalscoloncolon \mathrel{=\mkern-1.2mu\dblcolon}
TeX \textrm{T\kern-.1667em\raisebox{-.5ex}{E}\kern-.125emX}
LaTeX \textrm{L\kern-.33em\raisebox{.2em}{\scriptsize A}\kern-.13em\TeX}
KaTeX \textrm{K\kern-.17em\raisebox{.2em}{\scriptsize A}\kern-.13em\TeX}
htmlId,htmlClass,htmlStyle,htmlData \@secondoftwo{#1}{{#2}}
`
