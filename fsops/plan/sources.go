package plan

import (
	"cmp"
	"slices"

	"mulligan/fsops"
	"mulligan/fsops/drive"
)

// A small change hashes its files before it is shown, so that content can tell
// a touched file from an edited one. A larger one is hashed after it is applied.
const (
	fingerprintSteps = 2000
	fingerprintBytes = 32 << 20
)

// measuredEntries bounds the time spent on saying how much a folder holds.
const measuredEntries = 10_000

// inspectSources records what each source is now.
func (d *draft) inspectSources() {
	fsops.Spread(len(d.steps), d.Volume.Reading, func(files fsops.Reader, row int) {
		step := &d.steps[row]
		if step.From == "" || step.Stays == fsops.OutOfReach || step.Stays == fsops.OwnState || d.ctx.Err() != nil {
			return
		}
		var err error
		step.Before, err = files.Stat(step.From)
		if !step.Before.Exists() && (err == nil || fsops.ReasonFor(err) == fsops.NotAFolder) {
			stay(step, fsops.SourceMissing, "")
		}
		stayFor(step, err)
		if from := d.marks[row].from; from != nil && step.Before.Kind == fsops.File {
			_, name := fsops.Split(step.From)
			step.Before.Placeholder = from.drive.OnlineOnly(name, step.Before)
		}
	})
}

func (d *draft) fingerprint() {
	if len(d.steps) > fingerprintSteps {
		return
	}
	var chosen []*fsops.Step
	budget := int64(fingerprintBytes)
	for row := range d.steps {
		step, from := &d.steps[row], d.marks[row].from
		readable := step.Before.Kind == fsops.Link || step.Before.Kind == fsops.File && !step.Before.Placeholder
		if d.live(row) && step.Vacates() && readable && step.Before.Digest == "" && step.Before.Size <= budget && (from == nil || !from.drive.Mount.Remote) {
			budget -= step.Before.Size
			chosen = append(chosen, step)
		}
	}
	fsops.Spread(len(chosen), d.Volume.Reading, func(files fsops.Reader, index int) {
		step := chosen[index]
		// A file that cannot be read can still be moved.
		step.Before.Digest, _ = fsops.ReadDigest(files, step.From, step.Before.Kind)
	})
}

// checkSources leaves out the steps whose source does not allow them.
func (d *draft) checkSources() {
	for row := range d.steps {
		step, mark := &d.steps[row], &d.marks[row]
		if !d.live(row) || mark.from == nil {
			continue
		}
		if step.Op == fsops.OpMove && step.From == step.To {
			mark.dropped = true
			continue
		}
		if step.Op == fsops.OpMove && mark.from.drive.Mount.Root != mark.to.drive.Mount.Root {
			step.Flags |= fsops.Across
		}
		if step.Op != fsops.OpCopy && !mark.from.writable {
			stay(step, fsops.NotPermitted, "")
		}
		switch step.Before.Kind {
		case fsops.Folder:
			d.checkFolder(step, mark)
		case fsops.Special:
			if step.Op == fsops.OpCopy || step.Flags.Has(fsops.Across) {
				stay(step, fsops.NotAFile, "")
			}
		default:
			if step.Before.Placeholder {
				stay(step, fsops.OnlineOnly, "")
			}
			if step.Op != fsops.OpCopy && drive.IsOpen(d.files, step.From) {
				stay(step, fsops.DocumentOpen, "")
			}
		}
		if step.Op == fsops.OpRmdir && step.Before.Kind != fsops.Folder {
			stay(step, fsops.NotAFolder, "")
		}
		if step.Op == fsops.OpTrash && d.trashUsable(mark.from) != nil {
			stay(step, fsops.NoTrash, mark.from.drive.Bin)
		}
	}
}

func (d *draft) checkFolder(step *fsops.Step, mark *mark) {
	if step.Op == fsops.OpRmdir {
		return
	}
	if mark.to != nil && fsops.Within(step.From, mark.to.path) && !d.literal { // an undo may put a folder back inside one that had its name
		stay(step, fsops.IntoItself, "")
		return
	}
	// Past the first entries, a folder is searched only if it is to be read anyway or leaves a synced drive.
	copies := step.Op == fsops.OpCopy || step.Flags.Has(fsops.Across)
	thorough := copies || strands(step, mark, d.place(step.From).drive)
	files, err := d.filesIn(step.From, thorough)
	holds := fsops.Amount{Files: int64(len(files)), More: err != nil}
	for _, file := range files {
		folder, name := fsops.Split(file.Path)
		if drive.MayBeOnlineOnly(name, file.Version) {
			if holder := d.place(folder).drive; holder.OnlineOnly(name, file.Version) && (copies || strands(step, mark, holder)) {
				stay(step, fsops.OnlineOnly, "")
			}
		}
		if step.Op != fsops.OpCopy && !d.literal && drive.IsOpen(d.files, file.Path) {
			stay(step, fsops.DocumentOpen, file.Path[len(step.From)+1:])
		}
		holds.Bytes += file.Version.Size
	}
	if thorough {
		stayFor(step, err)
	}
	detail(step).Holds = holds
}

// filesIn gives what is not a folder below one, by whole paths. Unless it is
// thorough, it stops with TooLarge after the first entries.
func (d *draft) filesIn(folder string, thorough bool) (files []fsops.TreeEntry, err error) {
	if thorough {
		files, err = fsops.Contents(d.ctx, d.Volume, folder, func(fsops.Entry) bool { return false })
	} else {
		err = fsops.Walk(d.files, folder, func(path string, entry fsops.Entry) error {
			if len(files) == measuredEntries {
				return fsops.TooLarge
			}
			files = append(files, fsops.TreeEntry{Path: path[len(fsops.Child(folder, "")):], Version: fsops.Version{Kind: entry.Kind}})
			return d.ctx.Err()
		})
	}
	files = slices.DeleteFunc(files, func(entry fsops.TreeEntry) bool { return entry.Version.Kind == fsops.Folder })
	return files, cmp.Or(err, fsops.SpreadUntil(d.ctx, len(files), d.Volume.Reading, func(view fsops.Reader, index int) (err error) {
		file := &files[index]
		file.Path = fsops.Child(folder, file.Path)
		file.Version, err = view.Stat(file.Path)
		return err
	}))
}

// strands reports whether a step takes things out of a synced drive, which a placeholder does not survive.
func strands(step *fsops.Step, mark *mark, holder drive.Drive) bool {
	return holder.Name != "" && (step.Op != fsops.OpMove || mark.to.drive.Root != holder.Root)
}

// linkSources notes which names are vacated, and makes a folder wait for what
// is being done inside it.
func (d *draft) linkSources() {
	d.leaving = make(map[string]int32, len(d.steps))
	folders := false
	for row := range d.steps {
		step := &d.steps[row]
		// What an undo leaves is the person's, and goes wherever its folder goes.
		if !step.Vacates() || !step.Before.Exists() || d.marks[row].dropped || d.literal && step.Stays != 0 {
			continue
		}
		if first, twice := d.leaving[step.From]; twice && (d.steps[first].Stays == 0 || step.Stays != 0) {
			stay(step, fsops.ListedTwice, "")
			continue
		}
		d.leaving[step.From] = int32(row)
		folders = folders || step.Before.Kind == fsops.Folder
	}
	for row := range d.steps {
		step := &d.steps[row]
		if twin := step.Details().Twin; twin != "" && (twin == step.From || d.isTrashed(twin)) {
			stay(step, fsops.TwinChanged, "")
		}
		if step.Op == fsops.OpEdit && d.isTrashed(step.From) { // undo could not reach it there
			stay(step, fsops.ListedTwice, "")
		}
		if step.Op == fsops.OpEdit && d.live(row) {
			if mover, moved := d.leaving[step.From]; moved {
				d.need(mover, int32(row))
			}
			// An edit that is called off is put right where it was, so its folder must still be there.
			if outer, nested := d.leavingAbove(d.marks[row].from); nested {
				d.need(outer, int32(row))
			}
		}
		if !folders || !step.Vacates() {
			continue
		}
		if own, leaves := d.leaving[step.From]; leaves && int(own) == row {
			if outer, nested := d.leavingAbove(d.marks[row].from); nested {
				d.need(outer, own)
			}
		}
	}
}

func (d *draft) isTrashed(path string) bool {
	row, leaves := d.leaving[path]
	if !leaves {
		row, leaves = d.leavingAbove(d.place(fsops.Parent(path)))
	}
	return leaves && d.steps[row].Op == fsops.OpTrash && d.steps[row].Stays == 0
}

// leavingAbove finds the step that takes away p or its nearest parent.
func (d *draft) leavingAbove(p *place) (int32, bool) {
	for ; p != nil; p = p.parent {
		if row, ok := d.leaving[p.path]; ok {
			return row, true
		}
	}
	return 0, false
}

// need is safe on the Needs that a folder's steps share: that slice is full, so append copies it.
func (d *draft) need(row, needed int32) { d.steps[row].Needs = append(d.steps[row].Needs, needed) }

// checkEmptied leaves a folder that would still hold something.
func (d *draft) checkEmptied() {
	for row := range d.steps {
		step := &d.steps[row]
		if step.Op != fsops.OpRmdir || !d.live(row) {
			continue
		}
		entries, err := d.files.List(step.From)
		stayFor(step, err)
		leaving := 0
		for _, need := range step.Needs {
			if fsops.Parent(d.steps[need].From) == step.From {
				leaving++
			}
		}
		if len(entries) > leaving {
			stay(step, fsops.NotEmpty, "")
		}
	}
}
