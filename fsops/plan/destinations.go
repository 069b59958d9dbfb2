package plan

import (
	"slices"

	"mulligan/fsops"
)

// landing is a folder as it will be once the plan is applied.
type landing struct {
	path  string
	now   *place  // where its present entries are, or nil if it will be new
	needs []int32 // the step that makes it or the nearest of its parents
	stays fsops.Reason
}

func (l *landing) refuses() fsops.Reason {
	if l.now != nil && !l.now.writable {
		return fsops.NotPermitted
	}
	return 0
}

// spell gives a path directly inside the folder the spelling that the folder will have.
func (l *landing) spell(path string) string {
	if folder, name := fsops.Split(path); folder != l.path && l.stays == 0 {
		return fsops.Child(l.path, name)
	}
	return path
}

// occupant is what has a name now.
type occupant struct {
	path string
	kind fsops.Kind
	err  error
}

// linkDestinations checks that each new name will be free, adds the folders
// that are missing, and ties each step to those that make room for it.
func (d *draft) linkDestinations() {
	d.arriving = make(map[string]int32, len(d.steps))
	d.foldAhead(len(d.steps), func(row int) (s spelling) {
		if _, name := fsops.Split(d.steps[row].To); name != "" && d.live(row) {
			s = d.marks[row].to.spelling(name)
		}
		return s
	})
	var rows []int32
	for row := range d.steps {
		if d.live(row) && d.steps[row].To != "" && d.claim(int32(row)) {
			rows = append(rows, int32(row))
		}
	}
	occupants := make([]occupant, len(rows))
	for index, row := range rows {
		occupants[index].path = d.land(row)
	}
	fsops.Spread(len(rows), d.Volume.Reading, func(files fsops.Reader, index int) {
		occupants[index] = look(files, occupants[index].path)
	})
	for index, row := range rows {
		d.displace(row, occupants[index])
	}
}

// claim reserves a step's destination against the other steps.
func (d *draft) claim(row int32) bool {
	step, mark := &d.steps[row], &d.marks[row]
	if step.Op == fsops.OpMkdir && d.remainsFolder(step.To) {
		mark.dropped = !d.literal
		stay(step, fsops.FolderExists, "")
		return false
	}
	// A name that the file has had before is given back however odd it is.
	if !d.literal && step.Op != fsops.OpRestore {
		if err := mark.to.drive.CheckName(step.To); err != nil {
			stay(step, fsops.IllegalName, err.Error())
			return false
		}
	}
	key := d.keyOf(mark.to, step.To)
	if first, taken := d.arriving[key]; taken {
		mark.dropped = step.Op == fsops.OpMkdir && d.steps[first].Op == fsops.OpMkdir
		stay(step, fsops.NameTaken, "")
		return false
	}
	d.arriving[key] = row
	if (step.Op == fsops.OpCreate || step.Op == fsops.OpCopy) && d.trashUsable(mark.to) != nil {
		step.Flags |= fsops.Irreversible
	}
	return true
}

func (d *draft) remainsFolder(path string) bool {
	folder := d.place(path)
	_, leaves := d.leavingAbove(folder)
	return folder.exists && !leaves
}

// land ties a step to its destination's folder. It returns the path that
// would hold its name today, or nothing if that folder will be new.
func (d *draft) land(row int32) string {
	into := d.landing(d.marks[row].to)
	step := &d.steps[row]
	stay(step, into.stays, "")
	stay(step, into.refuses(), "")
	if step.Needs == nil {
		step.Needs = into.needs
	} else {
		step.Needs = append(step.Needs, into.needs...)
	}
	folder, name := fsops.Split(step.To)
	step.To = into.spell(step.To)
	switch {
	case into.now == nil || step.Stays != 0:
		return ""
	case into.now.path == folder && into.now.hasOneSpelling(name):
		return step.To
	}
	return d.spell(into.now, name)
}

func look(files fsops.Reader, path string) occupant {
	if path == "" {
		return occupant{}
	}
	version, err := files.Stat(path)
	return occupant{path, version.Kind, err}
}

// displace lets a step take a name that is free, or that another step vacates.
func (d *draft) displace(row int32, holder occupant) {
	step := &d.steps[row]
	stayFor(step, holder.err)
	if holder.kind == fsops.Absent {
		return
	}
	vacator, leaves := d.leaving[holder.path]
	// A copied folder brings all that it holds, whatever leaves the original.
	copied := slices.ContainsFunc(step.Needs, func(need int32) bool { return d.steps[need].Op == fsops.OpCopy })
	if !leaves || copied {
		stay(step, fsops.NameTaken, "")
		return
	}
	d.need(row, vacator)
	d.marks[row].displace = true
}

func (d *draft) landing(p *place) *landing {
	found := d.landings[p.path]
	if found == nil {
		found = d.findLanding(p)
		d.landings[p.path] = found
	}
	return found
}

func (d *draft) findLanding(p *place) *landing {
	if p.parent == nil {
		return &landing{path: p.path, now: p}
	}
	if row, made := d.arriving[p.key]; made {
		return d.landingMadeBy(row)
	}
	above := d.landing(p.parent)
	if above.stays != 0 {
		return above
	}
	_, name := fsops.Split(p.path)
	var holder occupant
	if p.exists && above.now == p.parent {
		holder = occupant{path: p.path, kind: fsops.Folder}
	} else if above.now != nil {
		holder = look(d.files, d.spell(above.now, name))
	}
	if _, leaves := d.leaving[holder.path]; holder.kind != fsops.Absent && !leaves {
		if holder.kind != fsops.Folder {
			return &landing{path: p.path, stays: fsops.NotAFolder}
		}
		_, name = fsops.Split(holder.path)
		return &landing{path: fsops.Child(above.path, name), now: d.place(holder.path), needs: above.needs}
	}
	mkdir := fsops.Step{Op: fsops.OpMkdir, Flags: fsops.Implied | p.parent.flags, To: fsops.Child(above.path, name), Needs: above.needs}
	stay(&mkdir, d.scope.Bars(p.path), "")
	stay(&mkdir, above.refuses(), "")
	if err := p.drive.CheckName(p.path); err != nil && !d.literal {
		stay(&mkdir, fsops.IllegalName, err.Error())
	}
	row := d.add(mkdir, mark{to: p.parent, item: -1})
	d.arriving[p.key] = row
	d.displace(row, holder)
	return d.landingMadeBy(row)
}

func (d *draft) landingMadeBy(row int32) *landing {
	above := d.landing(d.marks[row].to) // the step may not have its folder's final spelling yet
	step := &d.steps[row]
	d.marks[row].parent = true
	made := &landing{path: above.spell(step.To), needs: []int32{row}}
	switch {
	case step.Before.Kind == fsops.Folder:
		made.now = d.place(step.From)
	case step.Op != fsops.OpMkdir:
		made.stays = fsops.NotAFolder
	}
	return made
}
