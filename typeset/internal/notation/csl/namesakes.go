package csl

// expansion is how much more of a given name is shown than the style would show.
type expansion uint8

const (
	unexpanded expansion = iota
	toInitials
	toGivenName
)

func (o nameOptions) expanded(level expansion) nameOptions {
	if level == toGivenName || level == toInitials && o.hasInitials {
		o.form = "long"
	}
	if level == toGivenName {
		o.initialize = false
	}
	return o
}

// namesakes are the people who are cited by one family name.
type namesakes struct {
	people map[Person]bool
	// withInitials counts those who have each run of initials.
	withInitials map[string]int
}

func familyOf(p Person) string { return p.Particle + " " + p.Family }

func (s *scope) initialsOf(p Person) string {
	return s.givenName(p.Given, nameOptions{hasInitials: true, initialize: true}) + " " + p.DroppingParticle + p.Suffix
}

// findNamesakes gathers the names that cites show.
func (p *processor) findNamesakes() {
	all := map[string]*namesakes{}
	for _, w := range p.works {
		s := p.citeScope(cite{work: w})
		s.body()
		for _, list := range s.nameLists {
			for _, name := range list.names[:list.shown] {
				family := familyOf(name.Person)
				if all[family] == nil {
					all[family] = &namesakes{people: map[Person]bool{}, withInitials: map[string]int{}}
				}
				if group := all[family]; name.Literal == nil && !group.people[name.identity()] {
					group.people[name.identity()] = true
					group.withInitials[s.initialsOf(name.Person)]++
				}
				if p.style.disambiguation.expandsFirstOnly {
					break
				}
			}
			if p.style.disambiguation.expandsFirstOnly {
				break
			}
		}
	}
	p.namesakes = all
}

// expansionOf returns how far a cite expands the name at an index of a list.
func (s *scope) expansionOf(list nameList, index int) expansion {
	if s.inBibliography {
		return unexpanded
	}
	rules := s.style.disambiguation
	own := s.work.expansions[index]
	person := list.names[index].Person
	group := s.namesakes[familyOf(person)]
	isFirst := index == 0 && len(s.nameLists) == 1
	if group == nil || len(group.people) < 2 || rules.expandsFirstOnly && !isFirst {
		return own
	}
	if list.options.hasInitials && group.withInitials[s.initialsOf(person)] <= 1 {
		return max(own, toInitials)
	}
	if rules.fullest == toGivenName {
		return toGivenName
	}
	return own
}
