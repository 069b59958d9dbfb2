package plan

import (
	"golang.org/x/text/unicode/norm"

	"mulligan/fsops"
)

// spelling is a name, and whether its folder ignores letter case.
type spelling struct {
	name    string
	anyCase bool
}

func (p *place) spelling(name string) spelling { return spelling{name, p.drive.FoldsNames()} }

// fold is equal for names that would collide.
func (s spelling) fold() string {
	switch {
	case s.anyCase:
		return fsops.Fold(s.name)
	case fsops.IsASCII(s.name):
		return s.name
	}
	return norm.NFC.String(s.name)
}

// foldAhead does on every processor the folds that are slow: those of names that are not ASCII.
func (d *draft) foldAhead(count int, spell func(index int) spelling) {
	var slow []spelling
	for index := range count {
		if s := spell(index); !fsops.IsASCII(s.name) {
			slow = append(slow, s)
		}
	}
	folds := make([]string, len(slow))
	fsops.Spread(len(slow), d.Volume.Reading, func(_ fsops.Reader, index int) { folds[index] = slow[index].fold() })
	for index, s := range slow {
		d.folded[s] = folds[index]
	}
}

func (d *draft) fold(p *place, name string) string {
	if folded, known := d.folded[p.spelling(name)]; known {
		return folded
	}
	return p.spelling(name).fold()
}

// keyOf is the key of a path that is directly inside the place.
func (d *draft) keyOf(p *place, path string) string {
	_, name := fsops.Split(path)
	if folded := d.fold(p, name); folded != name || p.key != p.path {
		return fsops.Child(p.key, folded)
	}
	return path
}

// hasOneSpelling reports whether no other name here could collide with this one.
func (p *place) hasOneSpelling(name string) bool {
	return !p.exists || !p.drive.FoldsNames() && fsops.IsASCII(name)
}

// listing is the names in a place.
type listing struct {
	names []string
	exact map[string]bool
	byKey map[string]string // nil until a name is not found as it was typed
}

// fewNames are quicker to look up one by one than by listing their folder.
const fewNames = 256

// spell returns the path of name in p as it is stored there, which may be in
// another case or Unicode form.
func (d *draft) spell(p *place, name string) string {
	typed := fsops.Child(p.path, name)
	if p.hasOneSpelling(name) {
		return typed
	}
	isStoredAsTyped := func() bool { return !p.drive.Mount.FoldsCase && d.exists(typed) }
	if p.listing == nil {
		if p.lookups++; p.lookups <= fewNames && isStoredAsTyped() {
			return typed
		}
		p.listing = d.list(p)
	}
	if p.listing.exact[name] {
		return typed
	}
	if stored, ok := d.namesByKey(p)[d.fold(p, name)]; ok && !isStoredAsTyped() {
		return fsops.Child(p.path, stored)
	}
	return typed
}

func (d *draft) list(p *place) *listing {
	entries, _ := d.files.List(p.path) // if it cannot be listed, names stand as typed
	found := &listing{exact: make(map[string]bool, len(entries))}
	for _, entry := range entries {
		found.names, found.exact[entry.Name] = append(found.names, entry.Name), true
	}
	return found
}

func (d *draft) namesByKey(p *place) map[string]string {
	if names := p.listing.names; p.listing.byKey == nil {
		d.foldAhead(len(names), func(index int) spelling { return p.spelling(names[index]) })
		p.listing.byKey = make(map[string]string, len(names))
		for _, name := range names {
			// A placeholder's stub takes the name of the file that it stands for.
			p.listing.byKey[d.fold(p, p.drive.StandsFor(name))] = name
			p.listing.byKey[d.fold(p, name)] = name
		}
	}
	return p.listing.byKey
}
