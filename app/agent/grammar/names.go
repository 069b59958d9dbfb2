package grammar

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mulligan/app/organize"
	"mulligan/fsops"
)

const (
	folderWords = "folder|directory|dir|subfolder|sub-folder|subdirectory"
	// structural words are never part of a name that is not in quotes.
	structural = "a an the my your our their its his her this that these those it them they me us him i you we is are was were be been has have had do does " +
		"and or but nor not no never dont then than if unless when whenever while once until till after before since because so as though although whether " +
		"to into in on onto at by for from of off with without within except excluding including inside under over out up down via per like about " +
		"which who whose where what how why all any every each some most both either only just also too instead please pls plz thanks thank thx " +
		"folder folders directory directories subfolder subfolders called named here there somewhere anywhere elsewhere wherever something anything " +
		"whatever someone everything nothing should would could can might must recursively"
	// adverbial words may start a name, but after one they are a clause that was not understood.
	adverbial = "etc now today tomorrow tonight yesterday later soon sometime someday next last again maybe perhaps asap first always often overnight anyway " +
		"automatically daily weekly monthly twice forever provided assuming apart besides using followed numbered starting according based keep keeping leave leaving skip ignore " +
		"move copy delete trash rename remove sort organize organise zip email send upload share print open compress cheers right ok okay " +
		"monday tuesday wednesday thursday friday saturday sunday"
	longestName = 14
)

func isPattern(text string) bool { return strings.ContainsAny(text, "*?") && text != "?" }

// looksLikeFile reports whether text ends in something like an extension.
func looksLikeFile(text string) bool {
	_, extension := organize.SplitName(filepath.Base(text))
	return strings.ContainsFunc(extension, unicode.IsLetter) && len(extension) <= 11 && !strings.HasSuffix(text, "/")
}

// relative is a path as rules hold it.
func (p *parser) relative(path string) fsops.Path { return fsops.Path(p.Finder.Scope.Relative(path)) }

// known consumes the longest run of words that accept recognises.
func (p *parser) known(accept func(text string) bool) (string, bool) {
	if p.next().quoted {
		text := p.next().text
		return text, text != "" && accept(text) && p.advance(1)
	}
	for end := min(len(p.tokens), p.at+longestName); end > p.at; end-- {
		text, last := p.span(p.at, end), p.tokens[end-1]
		if last.isMark() && last.word != ")" || end == p.at+1 && listed(structural, last.word) && last.text == last.word && !listed("a i", last.word) {
			continue
		}
		if accept(text) {
			return text, p.advance(end - p.at)
		}
	}
	return "", false
}

// findFolder knows a folder by its path, or a workspace folder by its name.
func (p *parser) findFolder(typed string) (string, bool) {
	finder := p.Finder
	path, kind := finder.Lookup(typed)
	if kind == fsops.Link {
		if target, err := finder.Scope.Reach(finder.Files, path); err == nil {
			_, kind = finder.Lookup(target)
		}
	}
	if kind != fsops.Absent {
		return path, kind == fsops.Folder
	}
	first, rest, _ := strings.Cut(filepath.ToSlash(typed), "/")
	for _, root := range append([]string{finder.Scope.Folder}, finder.Scope.Workspace...) {
		if root != "" && fsops.Fold(filepath.Base(root)) == fsops.Fold(first) {
			path, kind = finder.Lookup(filepath.Join(root, rest))
			return path, kind == fsops.Folder
		}
	}
	return "", false
}

const thisFolder = "here|this folder|this directory|this dir|the current folder|the current directory|current folder|current directory|the folder|my folder|" +
	"the whole folder|this whole folder|the entire folder|this entire folder|this place|this mess"

// folder reads the name of a folder that exists. The folder you're in is ".".
func (p *parser) folder() (found fsops.Path, ok bool) {
	named := func() bool {
		_, ok := p.known(func(text string) bool {
			path, ok := p.findFolder(text)
			found = p.relative(path)
			return ok
		})
		return ok && p.skip(folderWords)
	}
	ok = p.try(func() bool { return p.say("the|my|our", "?"+folderWords, "?called|named") && named() }) ||
		p.try(func() bool { return p.say("the|my|our") && named() }) ||
		p.try(func() bool { return p.say(folderWords, "?called|named") && named() }) || p.try(named)
	if !ok && p.say(thisFolder) {
		return ".", true
	}
	return found, ok
}

// shouting reports whether capitals say nothing, because every word has one.
func (p *parser) shouting() bool {
	return !slices.ContainsFunc(p.tokens, func(t token) bool { return t.word != "" && unicode.IsLower([]rune(t.text)[0]) })
}

// words counts the words from here that could be part of a name.
func (p *parser) words() (count int) {
	for ; count < 6; count++ {
		t := p.token(p.at + count)
		proper := t.word != "" && unicode.IsUpper([]rune(t.text)[0]) && !p.shouting() && t.word != "i"
		inner := proper && count == 0 && (len(t.word) == 1 || listed("called named", p.last().word) ||
			listed("to my all for on in no not", t.word) && startsProper(p.token(p.at+1).text))
		if t.word == "" || t.isMark() || listed(structural, t.word) && !inner || count > 0 && listed(adverbial, t.word) {
			break
		}
	}
	for count > 1 && p.token(p.at+count-1).word == "-" {
		count--
	}
	return count
}

func startsProper(text string) bool { return text != "" && !unicode.IsLower([]rune(text)[0]) }

// newName reads a name that need not exist. Several words without quotes are
// one name only if something shows it: their capitals, an extension at the
// end, or the words around them, which is what announced says.
func (p *parser) newName(announced bool) (string, bool) {
	if t := p.next(); t.quoted {
		return t.text, strings.TrimSpace(t.text) != "" && p.advance(1)
	}
	count := p.words()
	if end := slices.IndexFunc(p.tokens[p.at:p.at+count], func(t token) bool { return looksLikeFile(t.text) }); end >= 0 {
		count, announced = end+1, true
	}
	afterthought := listed(adverbial, p.next().text) && !listed("called named", p.last().word)
	if count == 0 || afterthought || isPattern(p.span(p.at, p.at+count)) {
		return "", false
	}
	name, later := p.span(p.at, p.at+count), p.tokens[p.at+1:p.at+count]
	plain := slices.ContainsFunc(later, func(t token) bool { return !startsProper(t.text) || p.shouting() })
	if plain && p.phraseAt(p.at+count, "folder")+p.phraseAt(p.at+count, "directory") == 0 {
		last := later[len(later)-1].word
		_, firstExists := p.findFolder(p.next().text)
		nounLike := strings.HasSuffix(last, "s") || listed("stuff backup archive work misc", last)
		if strings.HasSuffix(last, "ly") && last != "family" || !announced && (count > 3 || firstExists && !nounLike || !nounLike && startsProper(name)) {
			return "", p.refuse(fsops.Problemf("I could not tell whether %s is all one name, so I changed nothing.", quote(name)).Hintf("Put the name in quotes."))
		}
		if !announced {
			p.assume("I took " + quote(name) + " to be one name.")
		}
	}
	return name, p.advance(count)
}

// fragment reads a piece of a name, such as a prefix: one word, or a quotation.
func (p *parser) fragment() (string, bool) {
	p.skip("the word|the text|the letters|the letter|the string|the phrase|the prefix|the suffix")
	t := p.next()
	if t.text == "" || t.isMark() || listed(structural, t.word) && len(t.word) > 1 {
		return "", false
	}
	return t.text, p.advance(1)
}

// bases lists the folders that a name may be relative to: the one you're in,
// and any that the rest of the message says it is "in" or "from".
func (p *parser) bases() []string {
	bases, saved, furthest := []string{""}, p.state, p.furthest
	for at := p.at + 1; at < len(p.tokens); at++ {
		if p.at = at; p.say("in|from|inside|out of|under") {
			if folder, ok := p.folder(); ok {
				bases = append(bases, string(folder))
			}
		}
	}
	p.state, p.furthest = saved, furthest
	return bases
}

// existingName reads the name of something that is there.
func (p *parser) existingName() (string, bool) {
	bases := p.bases()
	return p.known(func(text string) bool {
		return slices.ContainsFunc(bases, func(base string) bool {
			if base != "" && !looksLikeFile(text) && !startsProper(text) { // plain words are not worth listing another folder for
				return p.Finder.Exists(filepath.Join(base, text))
			}
			_, kind := p.Finder.Lookup(filepath.Join(base, text))
			return kind != fsops.Absent
		})
	})
}

// resolve finds the one thing that a name means in a place.
func (p *parser) resolve(typed string, g *group) (fsops.Path, bool) {
	base := ""
	if len(g.In) > 0 {
		base = string(g.In[0])
	}
	path, kind := p.Finder.Lookup(filepath.Join(base, typed))
	if kind != fsops.Absent && (g.Take != organize.Folders || kind != fsops.File) {
		return p.relative(path), true
	}
	if path != "" && p.Finder.Scope.Bars(path) != 0 {
		return "", p.refuse(fsops.Problemf("%s is outside your folders.", quote(typed)).Hintf("Add its folder to the workspace first."))
	}
	var paths []string
	if g.Take != organize.Folders && path != "" {
		paths = p.Finder.WithStem(filepath.Dir(path), filepath.Base(path))
	}
	if len(paths) == 0 && !strings.Contains(typed, "/") {
		take := organize.Both
		if g.Take == organize.Folders {
			take = g.Take
		}
		paths = p.matches(organize.Selection{In: g.In, Subfolders: true, Take: take, Names: []string{organize.Literal(typed)}})
		if len(paths) == 1 {
			p.assume("I took " + quote(typed) + " to mean " + quote(string(p.relative(paths[0]))) + ".")
		}
	}
	switch len(paths) {
	case 0:
		return "", p.refuse(fsops.Problemf("There is nothing called %s here, so I changed nothing.", quote(typed)))
	case 1:
		return p.relative(paths[0]), true
	}
	return "", p.refuse(fsops.Problemf("%s could be %s or %s, so I changed nothing.", quote(typed),
		quote(string(p.relative(paths[0]))), quote(string(p.relative(paths[1])))).Hintf("Give its whole name."))
}

// matches lists what a selection might choose, without reading any file.
func (p *parser) matches(s organize.Selection) []string {
	key := fmt.Sprint(s)
	if _, known := p.found[key]; !known {
		finder := *p.Finder
		finder.Contents, s.ExtraCopies = nil, ""
		files, _ := finder.Find(p.ctx, s) // running the rule reports what is wrong with it
		p.found[key] = organize.Paths(files)
	}
	return p.found[key]
}
