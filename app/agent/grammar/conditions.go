package grammar

import (
	"slices"

	"mulligan/app/organize"
)

const (
	conditionWords    = "if|only if|unless|except if|except when"
	conditionSubjects = "they|it|theyre|its|theyve"
)

// condition reads "unless they are invoices" and "if it is larger than 1 GB".
// Only what can be told from the files themselves is a condition.
func (p *parser) condition() proviso {
	unless := p.sees("unless|except")
	if !p.say(conditionWords, conditionSubjects) || len(p.request.Rules) == 0 {
		return nil
	}
	probe := group{Filter: p.request.Rules[len(p.request.Rules)-1].Select.Filter}
	var qualify qualifier
	if !slices.ContainsFunc([]func(*group) qualifier{p.property, p.negatedProperty}, func(read func(*group) qualifier) bool {
		return p.try(func() bool { qualify = read(&probe); return qualify != nil })
	}) {
		return nil
	}
	qualify(&probe)
	met, unmet := slices.Concat(probe.AllOf, probe.AnyOf), probe.Except
	if unless {
		met, unmet = unmet, met
	}
	return p.ofLastClause(func(rule *organize.Rule) bool {
		s := &rule.Select
		if s.Except = slices.Concat(s.Except, unmet); s.Take == organize.Both {
			s.Take = "" // what is true of a folder says nothing of what is in it
		}
		return len(met)+len(unmet) > 0 && s.Limit+s.Spare == 0 && s.ExtraCopies == "" && restrict(s, met)
	})
}

// ofLastClause keeps a proviso that speaks of "them" away from what earlier clauses do to other files.
func (p *parser) ofLastClause(amend proviso) proviso {
	rules := p.request.Rules
	if len(rules) == 0 || p.subjectRules == 0 {
		return amend
	}
	last := rules[min(p.subjectRules, len(rules)):]
	concerned := func(rule organize.Rule) bool {
		return len(last) == 0 || slices.ContainsFunc(last, func(other organize.Rule) bool { return other.Action == rule.Action && other.Into == rule.Into })
	}
	if slices.ContainsFunc(rules, func(rule organize.Rule) bool { return !concerned(rule) && rule.Action != organize.NewFolder }) {
		p.assume("I took the last words to be about the last step only.")
	}
	return func(rule *organize.Rule) bool { return !concerned(*rule) || amend(rule) }
}

// restrict narrows a selection to the files that match any of the filters, if there are some.
func restrict(s *organize.Selection, filters []organize.Filter) bool {
	if len(filters) <= 1 {
		s.AllOf = slices.Concat(s.AllOf, filters)
		return true
	}
	free := len(s.AnyOf) == 0
	s.AnyOf = filters
	return free
}
