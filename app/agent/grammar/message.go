package grammar

import (
	"cmp"
	"slices"
	"strings"

	"mulligan/app/organize"
	"mulligan/fsops"
)

const (
	openings = "please|pls|plz|kindly|just|hey|hi|hello|ok|okay|so|now|also|then|next|first|alright|well|actually|mulligan|hey there|hi there|" +
		"good morning|thanks|thank you|great|go ahead and|go and|quickly|simply|do me a favor and|do me a favour and|help me|help me to|lets|let us|time to|" +
		"i want to|i want you to|i need to|i need you to|id like to|id like you to|i would like to|i would like you to|i wanna|we need to|you can|" +
		"id love it if you could|it would be great if you could|itd be great if you could|id appreciate it if you could|be so kind as to|possibly|,|!|:|.|;"
	politeQuestions = "can you|could you|would you|will you|can u|could u|can we|would you mind|do you mind|would you be able to|are you able to|" +
		"do you think you could|any chance you could|i was wondering if you could|i wonder if you could"
	closings = "please|pls|plz|thanks|thank you|thx|ty|thanks a lot|thanks so much|thank you very much|many thanks|cheers|for me|now|right now|" +
		"right away|asap|if you can|if you could|if you would|if possible|if you dont mind|too|as well|instead"
	joints = ",|;|.|!|(|)|-|and|then|and then|also|but|after that|afterwards|next|finally|plus|while|please"
)

// pleasantries skips an opening, and reports whether it had the form of a question.
func (p *parser) pleasantries() (asked bool) {
	for {
		if p.say(politeQuestions) {
			asked = true
		} else if !p.say(openings) && !p.try(p.remark) {
			return asked
		}
	}
}

// remark reads a complaint that comes before a request, such as "this folder is a mess".
func (p *parser) remark() bool {
	if p.say("i changed my mind|that was wrong|that was a mistake|my mistake|sorry|what a mess") {
		return p.next().isMark()
	}
	if p.say("i dont need|i do not need|i no longer need|i dont want|im done with|i am done with") {
		c, ok := p.choose()
		p.subject = c
		return ok && p.say("?anymore|any more|any longer", "?,|.|;|-", "?so") && p.sees("?please|just|can you|you can", trashWords+"|move|archive", "them|it|those")
	}
	folder, ok := p.folder()
	if !ok && !p.say("this|it|these files|my files|things|its|everything") {
		return false
	}
	p.subject = choice{{In: within(cmp.Or(folder, "."))}}
	return p.say("?is|are|has become|looks|look", "?such|really|so|getting|a bit", "a mess|a total mess|a real mess|messy|cluttered|chaos|out of control|a disaster") &&
		(p.next().isMark() || p.sees("so"))
}

// message reads clauses until nothing is left.
func (p *parser) message() bool {
	if p.try(p.smallTalk) {
		return true
	}
	asked := p.pleasantries()
	start := p.at
	if p.Declined != nil && p.try(func() bool { return p.revision() && p.finish(asked) }) {
		p.request.Title = p.Declined.Title + ", " + p.span(start, p.lastWord())
		return p.stand(p.request.Title)
	}
	for p.try(p.trigger) {
		p.skip(",|:|then")
		if asked = p.pleasantries() || asked; p.subject == nil {
			start = p.at
		}
	}
	if !p.clauses() || !p.finish(asked) {
		return false
	}
	p.request.Title = capitalized(p.span(start, p.lastWord()))
	return p.stand(p.request.Title)
}

func (p *parser) clauses() bool {
	if !p.clause() {
		return false
	}
	for p.try(func() bool {
		joined := false
		for p.say(joints) {
			joined = true
		}
		return joined && (p.clause() || p.try(func() bool { return p.say("just|simply") && p.clause() })) || p.try(p.proviso) && p.atBoundary() || p.try(p.trigger)
	}) {
	}
	return true
}

// clause takes the first reading that ends where a clause can.
func (p *parser) clause() bool {
	readings := []func(*parser) bool{(*parser).control, (*parser).undo, (*parser).editNames, (*parser).editText, (*parser).setCell, (*parser).create,
		(*parser).export, (*parser).flatten, (*parser).mergeFolders, (*parser).arrange, (*parser).trash, (*parser).move, (*parser).rename, (*parser).restore,
		(*parser).question, (*parser).keepRanked, (*parser).proviso, (*parser).pickOut, (*parser).belong}
	p.try(func() bool {
		return p.say("find|look for|search for|identify|locate", "and") && p.sees(trashWords+"|"+moveWords)
	})
	if p.verb != nil {
		readings = append(readings, p.verb)
	}
	return slices.ContainsFunc(readings, func(read func(*parser) bool) bool {
		return p.try(func() bool { return read(p) && p.atBoundary() })
	})
}

func (p *parser) atBoundary() bool {
	return p.ended() || p.next().isMark() || p.sees(joints) || p.sees(closings) || p.sees(exceptWords) || p.sees(leaveWords) || p.sees(depthWords) ||
		p.sees(conditionWords, conditionSubjects) || p.seesTrigger()
}

// lastWord is the end of the message without its thanks and punctuation.
func (p *parser) lastWord() int {
	at, end := p.at, len(p.tokens)
	for p.at = end - 1; p.at > 0; p.at-- {
		from := p.at
		if (p.next().isMark() && p.next().word != ")" && p.advance(1) || p.say(closings)) && p.at >= end {
			end = from
		}
		p.at = from
	}
	p.at = at
	return end
}

// finish requires the end of the message, and that its clauses make one request.
func (p *parser) finish(asked bool) bool {
	doubted := false
	for !p.ended() {
		doubted = doubted || p.next().word == "?"
		if !p.say(closings) && (!p.next().isMark() || !p.advance(1)) {
			return false
		}
	}
	r := &p.request
	changes := len(r.Rules) > 0 || len(r.Items) > 0 || r.Undo != nil
	asked = asked || slices.ContainsFunc(p.tokens, func(t token) bool { return listed("please pls plz", t.word) })
	switch {
	case changes && doubted && !asked:
		return p.refuse(fsops.Problemf("That reads as a question, so I changed nothing."), capitalized(p.span(0, p.lastWord())))
	case !changes && r.Question == nil:
		return p.refuse(fsops.Problemf("That says what to leave alone but not what to do, so I changed nothing."))
	case changes && r.Question != nil, len(r.Rules) > 0 && len(r.Items) > 0, r.Undo != nil && len(r.Rules)+len(r.Items) > 0:
		return p.refuse(fsops.Problemf("I cannot do those in one go, so I changed nothing.").Hintf("Ask for one, and then the other."))
	}
	return p.applyProvisos()
}

func (p *parser) smallTalk() bool {
	for p.say("hey|hi|hello|ok|okay|oh|please|mulligan|actually|,|!") {
	}
	topic, ok := pick(p, []meaning[Topic]{
		{"help|help me|/help|what can you do|what do you do|what can i ask|what can i say|how does this work|who are you|there|good morning", Help},
		{"thanks|thank you|thx|cheers|great|perfect|nice|great thanks|thanks a lot", Thanks},
		{"no|nope|no thanks|no thank you|not now|cancel|cancel that|stop|never mind|nevermind|forget it|dont|do nothing|leave it|dont do that|dont do it|dont do anything", Never},
		{"yes|yep|yeah|sure|go ahead|do it|apply|approve|looks good|yes do it|yes go ahead", Agreed},
	})
	if !ok {
		topic = Help
	}
	for p.say("please|thanks") || p.next().isMark() && p.advance(1) {
	}
	p.request.Question = &Question{Topic: topic}
	return p.ended() && (ok || len(p.tokens) > 0)
}

// act adds a rule for each selection in a choice. A choice that is "them" goes
// on from what the clause before did to the same files.
func (p *parser) act(c choice, rule organize.Rule) bool {
	selections, ok := p.selections(c)
	if !ok || !p.actsOnAwaited(c) {
		return false
	}
	rules := slices.Clone(p.request.Rules)
	if c[0].pronoun {
		p.request.Question = nil // "find them and move them" is only the move
		if earlier := rules[min(p.subjectRules, len(rules)):]; len(earlier) > 0 {
			p.request.Rules = rules
			return p.followOn(earlier, rule) && (rule.Action != organize.Rename || p.add(selections, rule))
		}
	}
	p.subject, p.subjectRules = c, len(rules)
	return p.add(selections, rule)
}

func (p *parser) add(selections []organize.Selection, rule organize.Rule) bool {
	for _, rule.Select = range selections {
		p.request.Rules = append(slices.Clip(p.request.Rules), rule)
	}
	return true
}

// followOn folds "and sort them by year" into the move before it.
func (p *parser) followOn(earlier []organize.Rule, rule organize.Rule) bool {
	inside, arranges := strings.CutPrefix(rule.Into, "{source}")
	for i, before := range earlier {
		switch {
		case before.Action == organize.Rename && rule.Action == organize.Move:
			if i == len(earlier)-1 {
				p.add([]organize.Selection{before.Select}, rule)
			}
		case arranges && before.Into != "":
			earlier[i].Into += inside
		case rule.Action != organize.Rename || before.Action != organize.Move && before.Action != organize.Rename:
			return p.refuse(fsops.Problemf("The second step depends on how the first turns out, so I changed nothing.").Hintf("Ask for one, and then the other."))
		}
	}
	return true
}
