package grammar

import (
	"path/filepath"
	"slices"
	"strings"

	"mulligan/app/organize"
	"mulligan/fsops"
)

// described reads determiners, adjectives and a noun or a pattern.
func (p *parser) described(g *group) bool {
	if p.say("?the|all the|all of the", "names of|name of|filenames of|file names of") {
		defer func() { g.aboutNames = true }()
		if p.try(func() bool { return p.named(g) }) {
			return true
		}
	}
	if p.say("?all|all of", "?the", "contents of|content of") {
		folder, ok := p.folder()
		g.In, g.Take = within(folder), organize.Both
		return ok
	}
	if p.say("everything else|anything else|the rest|all the rest|the others|whats left|the rest of the files") {
		g.Rest = true
		return len(p.request.Rules)+len(p.provisos) > 0
	}
	if p.say("everything|anything|whatever is|whats") {
		g.Take = organize.Both
		return true
	}
	if p.sees("what|whatever", "i|ive|i have|was", "downloaded|saved|added|modified|changed|edited") {
		return p.advance(1)
	}
	p.skip("only|just")
	g.quantified = p.say("all|every|each|any|all of|each of|every single|both")
	definite := p.say("the|my|our|these|those")
	g.bare = !g.quantified && !definite
	adjectives := p.adjectives(g)
	switch {
	case p.try(func() bool { return p.vague(g) }):
	case p.pattern(g), p.noun(g), p.quietly(func() bool { return p.nameWord(g) }):
	case g.ExtraCopies != "" && !p.sees("of"), g.Limit > 0:
	case p.sparing && len(g.years) > 0 && strings.HasSuffix(p.last().word, "s"): // "but keep today's"
	default:
		return adjectives == 0 && (g.quantified && !definite && listed("all", p.last().word) && !p.sees("of") ||
			definite && listed("those these", p.last().word) && p.sees("by|into|that|which|with|in|from|older|newer|larger|smaller|starting|ending|named|containing"))
	}
	if g.singular && !g.quantified && (definite || g.noun == "") && g.Limit == 0 && g.Order == "" {
		g.expect = 1
	}
	if g.Order != "" && g.Limit == 0 {
		if g.Limit = 1; !g.singular {
			g.Limit = defaultListed
			return p.asking
		}
	}
	return true
}

// adjectives reads what comes before a noun, and counts it.
func (p *parser) adjectives(g *group) (count int) {
	for ; ; count++ {
		year, isYear := p.year()
		switch {
		case isYear:
			g.years = append(g.years, year)
		case p.try(func() bool { return p.ranked(g) }):
		case p.say("duplicates|duplicate|duplicated|dupes|dups|identical|extra copies|duplicate copies|redundant copies"):
			g.ExtraCopies, g.Subfolders = organize.KeepOriginal, true
			p.say("of", "?any|the|all", "?duplicates|duplicate")
		case p.say("empty|zero-byte|zero byte|0-byte|0 byte"):
			g.AllOf = append(g.AllOf, organize.Filter{Empty: true})
		case p.asking && p.sees("same") && p.token(p.at+2).word == "twice":
			g.ExtraCopies, g.Subfolders = organize.KeepOriginal, p.advance(1)
		case p.say("hidden"):
			g.AllOf = append(g.AllOf, organize.Filter{Names: []string{".*"}})
		case p.say("loose|top-level|top level"):
			g.shallow = true
		case len(p.request.Rules)+len(p.provisos) > 0 && p.say("other|remaining"):
			g.Rest = true
		case p.sees(newWords) && p.speaksOfWorkflows():
			g.quantified = p.say(newWords)
		case p.asking && p.say("large|big|huge"):
			g.Order = organize.Largest
		case p.asking && p.say("recent|new|recently modified|recently changed"):
			g.Order = organize.Newest
		case p.asking && p.say("old"):
			g.Order = organize.Oldest
		case p.try(func() bool { return p.possessiveDate(g) }), p.try(func() bool { return p.non(g) }), p.quietly(func() bool { return p.vendorAdjective(g) }):
		default:
			return count
		}
	}
}

// non reads the "non-PDF" of "non-PDF files".
func (p *parser) non(g *group) bool {
	sort, ok := strings.CutPrefix(p.next().word, "non-")
	if !ok {
		return false
	}
	filter, ok := p.within(sort).sort()
	if ok {
		g.Except = append(g.Except, filter)
	}
	return ok && p.advance(1)
}

// vendorAdjective reads the "Acme" of "Acme invoices".
func (p *parser) vendorAdjective(g *group) bool {
	name := p.next()
	if _, isSort := p.sort(); isSort || !startsProper(name.text) || name.isMark() || listed(structural, name.word) || p.shouting() || !p.advance(1) || !p.sees("invoices|receipts|bills") {
		return false
	}
	g.AllOf = append(g.AllOf, fromVendor(name.text))
	return true
}

func fromVendor(name string) organize.Filter {
	return organize.Filter{Where: []organize.Condition{{Field: "vendor", Has: name}}}
}

// pattern reads "*.pdf", "Inbox/IMG_*" or "**/*.tmp".
func (p *parser) pattern(g *group) bool {
	text := p.next().text
	if plural := p.token(p.at+1).word == "files"; plural && (looksLikeFile(text) || p.isDotfile(text)) && !isPattern(text) && !strings.Contains(text, "/") {
		g.Names = []string{organize.Literal(text)} // "the Thumbs.db files"
		return p.advance(2)
	}
	if !isPattern(text) || p.next().isMark() {
		return false
	}
	folder, name := filepath.Split(text)
	folder, g.Subfolders = strings.CutSuffix(folder, "**/")
	if folder != "" {
		path, ok := p.findFolder(folder)
		if !ok {
			return false
		}
		g.In = within(p.relative(path))
	}
	g.Names = []string{name}
	return p.advance(1) && p.skip(fileWords)
}

func (p *parser) isDotfile(text string) bool {
	return strings.HasPrefix(text, ".") && !organize.KnownExtension(strings.ToLower(text[1:])) &&
		len(p.matches(organize.Selection{Subfolders: true, Names: []string{organize.Literal(text)}})) > 0
}

func within(folder fsops.Path) []fsops.Path {
	if folder == "." {
		return nil
	}
	return []fsops.Path{folder}
}

// named reads one file or folder by its name.
func (p *parser) named(g *group) bool {
	start := p.at
	exists := func() (ok bool) { g.name, ok = p.existingName(); return ok }
	if !p.try(func() bool {
		return exists() && (len(g.name) > 1 || p.atBoundary() || p.sees("to|into|folder|and"))
	}) {
		p.say("?the|my|our", "?whole|entire")
		if p.say(folderWords, "?called|named") {
			g.Take = organize.Folders
		} else {
			p.say("file", "?called|named")
		}
		if !exists() {
			return false
		}
	}
	if p.say(folderWords) || listed("and ,", p.token(start-1).word) && p.say("folders") { // "the Scans and Inbox folders"
		g.Take = organize.Folders
	}
	if !p.say("and its contents|and everything in it|and all its contents|with its contents|with everything in it") {
		if _, isFolder := p.findFolder(g.name); !isFolder { // "the old file" is not a folder called Old
			p.skip("file")
		}
	}
	return g.name != "." && g.name != ".."
}

// guessed reads a name that is not there as typed. It may be in a subfolder,
// or lack its extension; if not, resolving it says so.
func (p *parser) guessed(g *group) bool {
	p.say("?the|my", "?file|file called|file named")
	count := p.words()
	if _, isSort := p.sort(); isSort {
		return false
	}
	file := slices.IndexFunc(p.tokens[p.at:p.at+count], func(t token) bool { return looksLikeFile(t.text) })
	switch {
	case p.next().quoted:
		g.name, count = p.next().text, 1
	case file >= 0 && !listed(adverbial, p.next().word):
		g.name, count = p.span(p.at, p.at+file+1), file+1
	case count > 0 && p.phraseAt(p.at+count, "folder") > 0 && !listed("empty new whole entire current", p.next().word):
		g.name, g.Take = p.span(p.at, p.at+count), organize.Folders
		count++
	default:
		var ok bool
		g.name, ok = p.known(func(text string) bool { return len(p.Finder.WithStem(p.Finder.Scope.Folder, text)) > 0 })
		return ok && p.skip("file")
	}
	return g.name != "" && !isPattern(g.name) && p.advance(count)
}
