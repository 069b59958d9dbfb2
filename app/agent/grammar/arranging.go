package grammar

import (
	"slices"
	"strings"

	"mulligan/app/organize"
	"mulligan/fsops"
)

const (
	arrangeWords = "organize|organise|reorganize|reorganise|sort|sort out|group|arrange|tidy|tidy up|categorize|categorise|classify|" +
		"organizing|organising|sorting|grouping|tidying|tidying up"
	arrangedWords = "organized|organised|sorted|grouped|arranged"
	// These need to be told how.
	splitWords  = "split|split up|separate|divide|file|put|move|clean up|cleanup|clean|declutter|break up|order"
	byWords     = "by|under its|under their|according to|based on|per|by their|by its|by the|according to their|based on their|based on the|according to the"
	intoFolders = "into|in|to"
	someFolders = "folders|subfolders|sub-folders|directories|subdirectories"
)

// optionalChoice reads the files that a clause is about. A folder stands for
// what is in it, and no words at all for the files here.
func (p *parser) optionalChoice() choice {
	start := p.state
	c, chosen := p.choose()
	described := p.state
	p.state = start
	folder, isFolder := p.folder()
	if isFolder && chosen && c[0].noun == p.last().text && p.meansKind(c[0], folder, start.at) {
		isFolder = false
	}
	if isFolder {
		g := group{In: within(folder)}
		if chosen && c[0].noun != "" {
			g.Filter = c[0].Filter
		}
		if p.qualifiers(&g); !chosen || p.at >= described.at {
			return choice{g}
		}
	}
	if chosen {
		p.state = described
		return c
	}
	p.state = start
	g := group{}
	p.skip("this|it|it all|all this|all of this")
	p.qualifiers(&g)
	return choice{g}
}

// meansKind decides "organize photos" when there is also a folder of that name.
// It is the folder after "in", when capitalized as the folder is, or when no such files are here.
func (p *parser) meansKind(g group, folder fsops.Path, start int) bool {
	if listed("in inside", p.token(start-1).word) || startsProper(g.noun) && g.noun == string(folder) {
		return false
	}
	return len(p.matches(organize.Selection{Filter: g.Filter})) > 0
}

func (p *parser) arrange() bool {
	if p.say("create|make|set up", "?separate|new") {
		return p.foldersFor()
	}
	if p.say("keep") {
		c := p.optionalChoice()
		p.standing = true
		return p.say(arrangedWords+"|tidy") && p.arranged(c, false) && p.at >= p.lastWord()
	}
	needsKey := !p.say(arrangeWords)
	if needsKey && !p.say(splitWords) {
		return false
	}
	verb := p.last().word
	c := p.optionalChoice()
	p.skip("up|out")
	if needsKey && p.atBoundary() && listed("up cleanup clean declutter", verb) {
		return p.refuse(fsops.Problemf("That could mean several things, so I changed nothing."), "Organize by type", "Trash duplicates", "Remove empty folders")
	}
	return p.arranged(c, needsKey)
}

// foldersFor reads the rest of "make a folder for each vendor and move the invoices into it".
func (p *parser) foldersFor() bool {
	keys := p.state
	if _, ok := p.keyedFolders(&group{}); !ok || !p.say("?,", "and|then|and then", moveWords) {
		return false
	}
	c := p.optionalChoice()
	if !p.say("?into|in|to", "it|them|there|accordingly|those|those folders|the right one|the right folder|the matching folder") {
		return false
	}
	end := p.at
	p.at = keys.at
	folders, _ := p.keyedFolders(&c[0])
	p.at = end
	return p.act(c.filesOnly(), organize.Rule{Action: organize.Move, Into: "{source}/" + folders})
}

// arranged reads how a choice is to be sorted into folders.
func (p *parser) arranged(c choice, needsKey bool) bool {
	if c[0].name != "" && len(c) == 1 {
		return false // "sort budget.xlsx by date" is about its rows
	}
	base, folders := "{source}", ""
	if text := p.token(p.at + 1).text; p.sees("as|into|by|like|using") && strings.Contains(text, "{") {
		p.advance(2)
		return p.act(c.filesOnly(), organize.Rule{Action: organize.Move, Into: text})
	}
	ok := p.try(func() (ok bool) {
		if p.say(intoFolders + "|with") {
			folders, ok = p.keyedFolders(&c[0])
		}
		return ok
	})
	if !ok {
		p.say(intoFolders, "?separate|different|their own", someFolders)
		folders, ok = p.grouping(&c[0])
	}
	if !ok && len(c) > 1 && listed("separate different own", p.token(p.at-2).word) && !slices.ContainsFunc(c, func(g group) bool { return g.noun == "" }) {
		return !slices.ContainsFunc(c, func(g group) bool { // "photos and videos in separate folders"
			return !p.act(choice{g}, organize.Rule{Action: organize.Move, Into: p.ownFolder(choice{g})})
		})
	}
	if !ok {
		if needsKey || !p.atBoundary() || c[0].name != "" {
			return false
		}
		folders = p.usualGrouping(&c[0])
	}
	p.try(func() bool { // "by date taken into year folders" says which date, and then how fine
		dateOf, _, dated := strings.Cut(strings.TrimPrefix(folders, "{"), ":YYYY")
		finer, ok := "", dated && !strings.Contains(folders, "/") && p.say(intoFolders)
		if ok {
			finer, ok = p.keyedFolders(&group{})
		}
		if ok {
			folders = strings.ReplaceAll(finer, "{modified:", "{"+dateOf+":")
		}
		return ok
	})
	p.say(intoFolders, "?separate|different|their own", someFolders)
	if c[0].name == "" && !c[0].pronoun {
		for _, qualify := range p.qualifiers(&group{Selection: c[0].Selection}) { // "by type in Inbox"
			c = c.with(qualify)
		}
	}
	p.try(func() bool {
		to, ok := p.target(c)
		if ok = ok && !to.trash && to.name == ""; ok && to.folder != "." {
			base = to.folder
		}
		return ok
	})
	p.verb = func(p *parser) bool { c, ok := p.choose(); return ok && p.arranged(c, true) }
	return p.act(c.filesOnly(), organize.Rule{Action: organize.Move, Into: base + "/" + folders})
}

func (c choice) filesOnly() choice {
	return c.with((*group).dropFolders)
}

func (p *parser) usualGrouping(g *group) string {
	how, folders := "type", "{type}"
	switch {
	case g.isBills():
		how, folders = "vendor", "{vendor}"
	case g.is("audio"):
		how, folders = "artist", "{artist}"
	case g.noun != "":
		how, folders = "year", "{"+g.dateOf()+":YYYY}"
	}
	p.assume("You did not say how, so this goes by " + how + ".")
	return folders
}

// keyedFolders reads "year folders" or "one folder per vendor".
func (p *parser) keyedFolders(g *group) (string, bool) {
	const each = "per|by|for each|for every|for its|for their|for the|named after|named for|named by|based on|according to"
	if p.say("a|one|its own|their own", "?separate", folderWords, each, "?the") || p.say("?separate|different|their own", someFolders, each, "?the") {
		return p.keys(g)
	}
	folders, ok := p.keys(g)
	return folders, ok && p.say(someFolders)
}

// grouping reads "by vendor and then year", and returns the folders' template.
func (p *parser) grouping(g *group) (folders string, ok bool) {
	if p.say("alphabetically") {
		return "{initial}", true
	}
	if p.say("chronologically") {
		return "{" + g.dateOf() + ":YYYY-MM}", true
	}
	ok = p.try(func() bool {
		if p.say(byWords) {
			folders, ok = p.keys(g)
		}
		return ok
	})
	return folders, ok
}

func (p *parser) keys(g *group) (string, bool) {
	var keys []key
	for p.try(func() bool {
		if len(keys) > 0 && !p.say("?,", "?and|then|and then|/", "?by") {
			return false
		}
		more, ok := p.key()
		keys = append(keys, more...)
		return ok
	}) {
	}
	dateOf := g.dateOf()
	if slices.ContainsFunc(keys, func(k key) bool { return k.field == "vendor" }) {
		dateOf = "date"
	}
	var folders []string
	for _, k := range keys {
		if k.dateOf != "" {
			dateOf = k.dateOf
		}
	}
	for i, k := range keys {
		if k.field == "day" && k.vague {
			k.field = "month"
		}
		if k.field == "month" && i > 0 && keys[i-1].field == "year" {
			folders = append(folders, "{"+dateOf+":MM}")
			continue
		}
		folders = append(folders, k.template(dateOf))
	}
	return strings.Join(folders, "/"), len(keys) > 0
}

// flatten brings the files in subfolders up, and removes the folders that this empties.
func (p *parser) flatten() bool {
	c := everything()
	switch {
	case p.say("flatten|flattening|unnest|un-nest"):
		if !p.say("?all", "?the|my", someFolders+"|folder structure|directory structure|structure|hierarchy|tree|folder tree") {
			c = p.optionalChoice()
		} else if p.qualifiers(&c[0]); c[0].shallow {
			return false
		}
		p.say("into|to", "one folder|a single folder|this folder|this one|the root|the main folder|the top level|one level")
	case p.say("move|pull|take|get|bring"):
		var ok bool
		if c, ok = p.choose(); !ok || !c[0].Nested || !p.skip("up") || !p.atBoundary() || p.sees("?,", "and|then|and then", moveWords, "them") {
			return false
		}
		return p.act(c, organize.Rule{Action: organize.Move, Into: "{source}"})
	default:
		return false
	}
	c = c.filesOnly().deep()
	emptied := organize.Selection{In: c[0].In, Subfolders: true}
	return c[0].name == "" && p.act(c, organize.Rule{Action: organize.Move, Into: "{source}"}) &&
		p.add([]organize.Selection{emptied}, organize.Rule{Action: organize.RemoveEmpty})
}
