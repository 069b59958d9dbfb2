package grammar

import (
	"slices"
	"strings"

	"mulligan/app/organize"
)

const findWords = "find|find me|show|show me|list|search for|search|look for|locate|display|give me|check for|scan for|finding|ls|count|tell me about|identify|detect"

func (p *parser) ask(question Question) bool {
	if p.request.Question != nil {
		return false
	}
	p.request.Question = &question
	return true
}

// askAbout asks a question of a choice, which then is what "them" means.
func (p *parser) askAbout(c choice, question Question) bool {
	c = c.with(func(g *group) {
		if g.expect = 0; g.name != "" && question.Topic == Find && !strings.Contains(g.name, "/") {
			g.Names, g.name, g.Take = []string{organize.Literal(g.name), organize.Literal(g.name) + ".*"}, "", organize.Both
			if p.ended() || p.next().word == "?" { // no change follows, so a part of a name will do
				g.Names = []string{"*" + g.Names[0] + "*"}
			}
		}
	}).deep()
	selections, ok := p.selections(c)
	if !ok || len(selections) != 1 {
		return false
	}
	if question.Select = selections[0]; question.Topic == Find && question.Select.ExtraCopies != "" {
		question.Topic = Duplicates
	}
	p.subject, p.subjectRules = c, len(p.request.Rules)
	return p.ask(question)
}

func (p *parser) question() bool {
	p.asking = true
	defer func() { p.asking = false }()
	p.skip("tell me|do you know|i want to know|i wonder")
	return slices.ContainsFunc([]func() bool{p.aboutHistory, p.aboutSpace, p.aboutFiles, p.aboutWhere, p.aboutWords, p.headline}, func(read func() bool) bool {
		return p.try(func() bool { return read() && p.atBoundary() })
	})
}

func (p *parser) aboutHistory() bool {
	return (p.say("?show|show me|list", "?the|my", "history|log|recent changes|change history|changes") ||
		p.say("what did you|what have you|what did i|what have i", "?just", "do|done|change|changed|move|moved", "?today|so far|recently|last") ||
		p.say("what changed|what has changed|what happened|what just happened")) && p.ask(Question{Topic: History})
}

func (p *parser) aboutSpace() bool {
	const space = "space|room|disk space|storage|disk"
	switch {
	case p.say("?show|show me|find|find out|see|check", "whats|what is|what|which files are|what files are|which folders are|which folders|which files|what files",
		"taking|using|eating|hogging|takes|uses|take|use|filling|consuming", "?up", "?the most|most|so much|all the|all my|all this|my|the|all of my|most of the", space, "?up"),
		p.say("free up|free|save|clear up|make", "?some|more", space), p.say("what can i|what could i", "delete|remove|get rid of"),
		p.say("?show|show me|check", "?the|my", "disk usage|space usage|storage usage|folder sizes|du"),
		p.say("?show|show me|find|list|what are|which are", "?the|my", "largest|biggest", "folders|directories|subfolders"),
		p.say("which|what", "folder|folders|subfolder", "is|are", "?the", "largest|biggest"),
		p.say("where did|where has|where is", "?all", "?my|the", space, "go|gone|going"), p.say("why is", thisFolder, "so", "big|large|full"):
		g := group{}
		p.qualifiers(&g)
		return p.askAbout(choice{g}, Question{Topic: Space})
	case p.say("how big|how large", "is|are"), p.say("how much", space, "do|does|is|are"), p.say("whats|what is", "the size of|the total size of"):
		c := p.optionalChoice()
		p.say("take|taking|use|using|occupy|used", "?up")
		return p.askAbout(c, Question{Topic: Space})
	}
	return false
}

func (p *parser) aboutFiles() bool {
	if p.say("?show me|show|list", "whats|what is|what do i have|what have i got", "in|inside|here") {
		c := p.optionalChoice()
		return p.askAbout(c.with(func(g *group) { g.Take, g.shallow = organize.Both, !g.Subfolders }), Question{Topic: Find})
	}
	if p.say("what|what files|which files", "did i|have i", "download|downloaded|save|saved|add|added|edit|edited") {
		filter, ok := p.byCalendar("modified", true)
		return ok && p.askAbout(choice{{Filter: filter}}, Question{Topic: Find})
	}
	if p.try(p.searchFor) {
		return true
	}
	if !p.say(findWords + "|how many|which|what|what are|which are|whats|what is|which is|are there|is there|do i have|have i got|where are|any") {
		return false
	}
	p.skip("a|an")
	start := p.at
	c := p.optionalChoice()
	if p.at == start {
		return false
	}
	if p.say("are|is", "?the") {
		if order, ok := pick(p, orders()); ok {
			c = c.with(func(g *group) { g.Order, g.Limit = order, defaultListed })
		} else if p.say("duplicates|duplicated|identical|same") {
			c = c.with(func(g *group) { g.ExtraCopies = organize.KeepOriginal })
		}
	}
	p.skip("twice|there|do i have|i have|have i got|are there|exist")
	for _, qualify := range p.qualifiers(&group{Selection: c[0].Selection}) {
		c = c.with(qualify)
	}
	if order, ok := pick(p, []meaning[organize.Order]{{"by size|sorted by size", organize.Largest}, {"by date|sorted by date|newest first", organize.Newest}}); ok {
		c = c.with(func(g *group) { g.Order = order })
	}
	return p.askAbout(c, Question{Topic: Find})
}

// headline reads a whole message with no verb, such as "10 largest files" or "duplicates?".
func (p *parser) headline() bool {
	if p.at > 0 || p.Declined != nil {
		return false
	}
	c, ok := p.choose()
	return ok && (c[0].Order != "" || c[0].ExtraCopies != "") && p.at >= p.lastWord() && p.askAbout(c, Question{Topic: Find})
}

// searchFor reads "search the PDFs for Acme" and "check this folder for duplicates".
func (p *parser) searchFor() bool {
	if !p.say("search|check|scan|look through|look in|grep") {
		return false
	}
	start := p.at
	c := p.optionalChoice()
	if p.at == start && !p.token(p.at+1).quoted || !p.say("for", "?any") || len(c) > 1 {
		return false
	}
	if p.say("duplicates|duplicate files|dupes") {
		return p.askAbout(c.with(func(g *group) { g.ExtraCopies = organize.KeepOriginal }), Question{Topic: Find})
	}
	p.skip("the word|the text|the phrase")
	text, ok := p.literal()
	c[0].AnyOf = []organize.Filter{nameHas(text), {Containing: text}}
	return ok && p.askAbout(c, Question{Topic: Find})
}

// aboutWords reads "find tax documents", where the other words are a part of a name.
func (p *parser) aboutWords() bool {
	if !p.say(findWords, "?all|any", "?the|my|a") || p.words() == 0 || p.sees(fileWords) {
		return false
	}
	g, words := group{Take: organize.Both}, []string{}
	for p.words() > 0 && len(words) < 4 && !(len(words) > 0 && p.try(func() bool { return p.noun(&g) })) {
		words = append(words, p.next().text)
		p.advance(1)
	}
	for _, word := range words {
		if len(word) > 3 {
			word = strings.TrimSuffix(word, "s")
		}
		g.AllOf = append(g.AllOf, nameHas(word))
	}
	p.qualifiers(&g)
	// The words were a guess, so no change may rest on them.
	ok := p.askAbout(choice{g}, Question{Topic: Find})
	p.subject = nil
	return ok
}

func (p *parser) aboutWhere() bool {
	if !p.say("where is|wheres|where did|where has|where was|where|what happened to|where did you put|where did you move|where did i put|where have you put|"+
		"i cant find|i lost|what did you do with|whered", "?the|my|that", "?file|folder", "?called|named") {
		return false
	}
	name := p.next().text
	if p.next().quoted {
		p.advance(1)
	} else {
		start := p.at
		for !p.ended() && p.next().word != "?" && !p.sees("go|gone|went|end up|get moved|moved|is|now|file|folder|please|and|,|.|!") {
			p.advance(1)
		}
		name = p.span(start, p.at)
	}
	p.say("?file|folder", "?go|gone|went|end up|get moved|moved|is", "?to")
	return name != "" && p.ask(Question{Topic: WhereIs, Name: name})
}
