package grammar

import (
	"slices"
	"strconv"
	"strings"

	"mulligan/app/organize"
)

// qualifier is something said after a noun, which narrows its group.
type qualifier func(*group)

const (
	subfolderWords = "subfolders|sub-folders|sub folders|subdirectories|subdirs|nested folders|subfolder"
	depthWords     = "recursively|including|include|even|without|excluding"
	relative       = "?that|which"
	linking        = "?is|are|was|were|have been|has been|i|ive|i have"
)

func narrow(filter organize.Filter) qualifier {
	return func(g *group) {
		g.AllOf = append(slices.Clip(g.AllOf), filter)
		if filter.Since+filter.Before != "" && g.Take == organize.Both {
			g.Take = "" // a folder's date says nothing of what is in it
		}
	}
}

// qualifiers reads all that follows a noun, and applies it to the group.
func (p *parser) qualifiers(g *group) (all []qualifier) {
	for {
		var found qualifier
		read := func() bool {
			if len(all) > 0 && !p.sees("and", "?in|from", "?all", "?the|its|their", subfolderWords) {
				p.skip("and|but")
			}
			found = p.qualifier(g)
			return found != nil
		}
		if !p.try(read) && !p.try(func() bool { return p.say(",|(") && read() && p.skip(",|)") }) {
			return all
		}
		found(g)
		all, g.qualified = append(all, found), true
	}
}

func (p *parser) qualifier(g *group) (found qualifier) {
	for _, read := range []func(*group) qualifier{p.depth, p.place, p.exception, p.property, p.negatedProperty} {
		if p.try(func() bool { found = read(g); return found != nil }) {
			return found
		}
	}
	return nil
}

func (p *parser) depth(*group) qualifier {
	switch {
	case p.say("recursively|everywhere|anywhere|at any depth|at every level|wherever they are"),
		p.say("including|include|and|even|plus|also", "?those|the ones|ones|files|the files|any", "?in|from|inside", "?all|any", "?the|its|their", subfolderWords, "?too|as well"),
		p.say("in|from|across|throughout|through", "all|every|the whole", "?the", subfolderWords+"|folders|folder|tree"),
		p.say("in|from", "?the", subfolderWords, "too|as well"):
		return func(g *group) { g.Subfolders, g.shallow = true, false }
	case p.say("not|without|excluding|except|ignoring|but not|skipping", "?those|the ones", "?in|from", "?the|any", subfolderWords),
		p.say("?only", "at|in|on", "the top level|the root|top level", "?only"), p.say("in this folder only|only in this folder|directly in this folder"):
		return func(g *group) {
			g.Subfolders, g.shallow = false, true
			g.dropFolders()
		}
	case p.say(relative, linking, "in|from|inside|out of|within", "?the|its|their|my", subfolderWords):
		return func(g *group) {
			g.Subfolders, g.Nested = true, true
			g.dropFolders()
		}
	case p.say(relative, "is not|isnt|are not|arent|thats not", "a folder|folders"):
		return (*group).dropFolders
	case p.say("including|and", "hidden files|hidden ones|dotfiles"):
		return func(g *group) { g.Hidden = true }
	}
	return nil
}

func (p *parser) place(g *group) qualifier {
	if p.say(relative, linking, "here|in here") && (!p.inIsDestination || !p.atBoundary()) {
		return func(*group) {}
	}
	if p.inIsDestination && p.sees("in|inside|under") || !p.say(relative, linking, "?sitting|lying|currently", "in|inside|from|under|within|on|out of|inside of") {
		return nil
	}
	start := p.at
	folder, ok := p.folder()
	if !ok || len(g.In) > 0 {
		return nil
	}
	if _, err := strconv.Atoi(p.span(start, p.at)); err == nil && g.name == "" {
		// "from 2023" is the year if the folder of that name is where they are going.
		if slices.ContainsFunc(p.tokens[p.at:], func(t token) bool { return strings.Trim(t.text, "/") == p.span(start, p.at) }) {
			return nil
		}
		p.assume("I took " + quote(p.span(start, p.at)) + " to mean the folder, not the year.")
	}
	folders := within(folder)
	for g.name == "" && folders != nil && p.try(func() bool {
		if !p.sees(",|and|or") || !p.say("?,", "?and|or", "?in|from") {
			return false
		}
		other, ok := p.folder()
		if ok = ok && (p.atBoundary() || p.sees("to|into|or|by|older|newer|larger|smaller|that|which")); ok {
			folders = append(folders, other)
		}
		return ok && p.assume("I took "+quote(string(other))+" to be another place to look.")
	}) {
	}
	return func(g *group) { g.In = folders }
}

// property reads a test of a file's name, date, size or contents.
func (p *parser) property(g *group) qualifier {
	p.say(relative, linking)
	if p.say("with nothing in them|with nothing in it|with no files|with no files in them|have nothing in them|contain nothing|contain no files|have no files") {
		return narrow(organize.Filter{Empty: true})
	}
	if listed("are is", p.last().word) && p.say("the same|identical|duplicates|duplicated|exact copies") {
		return func(g *group) { g.ExtraCopies, g.Subfolders = organize.KeepOriginal, !g.shallow }
	}
	if filter, ok := p.test(g); ok {
		return p.alternatives(g, filter)
	}
	if text, ok := p.contains(); ok && len(g.AnyOf) == 0 {
		p.assume("I looked for " + quote(text) + " both in names and inside files.")
		return func(g *group) { g.AnyOf = []organize.Filter{nameHas(text), {Containing: text}} }
	}
	return nil
}

func (p *parser) test(g *group) (filter organize.Filter, ok bool) {
	for _, read := range []func(*group) (organize.Filter, bool){p.byName, p.byDate, p.bySize, p.byField, p.byText, p.bySort} {
		if p.try(func() bool { filter, ok = read(g); return ok }) {
			return filter, true
		}
	}
	return filter, false
}

// alternatives reads the end of "older than a year or larger than 1 GB", if it is there.
func (p *parser) alternatives(g *group, first organize.Filter) qualifier {
	if len(g.AnyOf) > 0 {
		return narrow(first)
	}
	var others []organize.Filter
	if len(first.Kinds)+len(first.Extensions) > 0 || strings.HasPrefix(p.last().word, ".") {
		others = p.moreSorts()
	}
	for p.try(func() bool {
		if !p.say("or", relative, linking) {
			return false
		}
		filter, ok := p.test(g)
		if ok {
			others = append(others, filter)
		}
		return ok
	}) {
	}
	if others == nil {
		return narrow(first)
	}
	return func(g *group) {
		g.AnyOf = append(slices.Clip(others), first)
		g.dropFolders()
	}
}

// moreSorts reads the end of "that are PDFs or images", so that all which was said before holds for each.
func (p *parser) moreSorts() (filters []organize.Filter) {
	for p.try(func() bool {
		if !p.sees(",|or|nor|and") || !p.say("?,", "?or|nor|and", "?a|an") {
			return false
		}
		filter, ok := p.sort()
		if ok {
			filters = append(filters, filter)
		}
		return ok && p.skip(fileWords)
	}) {
	}
	return filters
}

func (p *parser) negatedProperty(g *group) qualifier {
	var filters []organize.Filter
	if p.say("without", "?a|an|any", "?file", "extension") || p.say(relative, "with|have|has", "no", "?file", "extension") {
		filters = []organize.Filter{{Names: []string{"*?.*"}}}
	} else if p.say("without") {
		text, ok := p.fragment()
		if !ok || !p.say("in", "?the|their|its", nameWords) {
			return nil
		}
		filters = []organize.Filter{nameHas(text)}
	} else {
		if !p.say(relative, "?i", "not|is not|are not|isnt|arent|dont|do not|doesnt|does not|havent|have not|hasnt|has not|werent|were not|thats not", "?been") {
			return nil
		}
		probe := group{Filter: g.Filter}
		qualify := p.property(&probe)
		if qualify == nil {
			return nil
		}
		qualify(&probe)
		if filters = slices.Concat(probe.AllOf, probe.AnyOf); len(filters) == 0 {
			return nil
		}
	}
	return func(g *group) { g.Except = slices.Concat(g.Except, filters) }
}
