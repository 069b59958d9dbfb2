package plan

import (
	"slices"

	"mulligan/fsops"
	"mulligan/fsops/drive"
)

// place is a folder as it is now. Most facts about an item are facts about its
// folder, so they are found once here.
type place struct {
	path     string // links resolved, and spelled as it is stored
	key      string // equal for spellings that would collide
	parent   *place
	exists   bool
	writable bool
	owned    bool // it is, or is inside, a provider's own folder
	barred   fsops.Reason
	drive    drive.Drive // that of the nearest folder that exists
	flags    fsops.Flags

	listing  *listing // nil until it is needed
	lookups  int      // of names, before that
	trashErr *error
}

// place looks up a clean, absolute folder, which need not exist.
func (d *draft) place(folder string) *place {
	found := d.places[folder]
	if found == nil {
		found = d.findPlace(folder)
		d.places[folder] = found
	}
	return found
}

func (d *draft) findPlace(folder string) *place {
	p := &place{path: folder, key: folder}
	if above, name := fsops.Split(folder); name != "" {
		p.parent = d.place(above)
		if path := d.spell(p.parent, name); path != folder {
			return d.place(path)
		}
		p.key, p.drive, p.flags = d.keyOf(p.parent, folder), p.parent.drive, p.parent.flags&fsops.Guarded
		p.owned = p.parent.owned || p.drive.Owns(name)
		if fsops.IsPackage(name) || isVersionControl(name) {
			p.flags |= fsops.Guarded
		}
	}
	if fsops.Depth(folder) > fsops.MaxDepth {
		p.barred = fsops.TooDeep
		return p
	}
	found := d.survey(folder)
	if found.kind == fsops.Link && !d.literal {
		if target, err := d.files.Resolve(folder); err == nil && target != folder {
			return d.place(target)
		}
	}
	if p.exists = found.kind == fsops.Folder; p.exists {
		p.drive, p.writable = found.drive, found.writable
	}
	if p.barred = d.scope.Bars(folder); p.barred == 0 && found.err != nil && fsops.ReasonFor(found.err) != fsops.NotAFolder {
		p.barred = fsops.ReasonFor(found.err)
	}
	if !d.scope.Inside(folder) {
		p.flags |= fsops.Outside
	}
	// The checkout that the person is working in is spared.
	if found.checkout && !slices.ContainsFunc(d.scope.Roots(), func(root string) bool { return fsops.Within(folder, root) }) {
		p.flags |= fsops.Guarded
	}
	return p
}

func isVersionControl(name string) bool { return slices.Contains(fsops.VersionControlNames(), name) }

// source resolves the path of something that should exist.
func (d *draft) source(path string) (string, *place) {
	folder, name := fsops.Split(path)
	p := d.place(folder)
	if p.path == folder && p.hasOneSpelling(name) {
		return path, p
	}
	return d.spell(p, name), p
}

// destination resolves a path's folders and keeps its last name as typed.
func (d *draft) destination(path string) (string, *place) {
	folder, name := fsops.Split(path)
	p := d.place(folder)
	if p.path == folder {
		return path, p
	}
	return fsops.Child(p.path, name), p
}

// existing is the nearest folder at or above p that exists.
func (p *place) existing() *place {
	for !p.exists && p.parent != nil {
		p = p.parent
	}
	return p
}

func (d *draft) trashUsable(p *place) error {
	p = p.existing()
	if p.trashErr == nil {
		err := d.Trash.Usable(d.files, p.path)
		p.trashErr = &err
	}
	return *p.trashErr
}
