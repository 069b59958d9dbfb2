package plan

import (
	"context"
	"sync"

	"mulligan/fsops"
)

// Undo asks for the inverse of some steps of a change.
type Undo struct {
	Header fsops.Header
	Scope  fsops.Scope
	Family *fsops.Family
	Change *fsops.Receipt
	// Rows are steps of Change that are in effect.
	Rows []int
	// Superseded are the edits on which a later one stands.
	Superseded map[int]bool
	// Merge takes out only the agent's part of what the person has changed since.
	Merge bool
}

// inversion is an undo being planned.
type inversion struct {
	*draft
	Undo
	limits Limits
	// sources holds, for each step so far, the row of Change that it answers.
	sources []int
}

// Invert plans an undo. Whatever someone has changed since stays, with the reason.
func (p *Planner) Invert(ctx context.Context, undo Undo) (*fsops.Plan, error) {
	d, release := p.draft(ctx, undo.Header, undo.Scope, len(undo.Rows))
	defer release()
	d.literal = true
	v := &inversion{draft: d, Undo: undo, limits: p.Limits()}
	v.addInverses()
	d.inspectSources()
	if undo.Merge {
		v.follow()
	}
	fsops.Spread(len(d.steps), p.Volume.Reading, func(files fsops.Reader, row int) {
		if ctx.Err() == nil {
			v.judge(files, row)
		}
	})
	v.findTrashedAgain()
	v.judgeFolders()
	d.fingerprint()
	return d.finish()
}

func (v *inversion) standing(row int) fsops.Standing {
	return v.Family.Standing(v.Change, v.sources[row])
}

func (v *inversion) addInverses() {
	unplugged := v.Change.Unplugged(v.files)
	moves := map[*fsops.Receipt]map[string]string{}
	v.sources = v.Rows
	v.surveyAhead(len(v.Rows), func(row int) [2]string {
		step := &v.Change.Steps[v.Rows[row]]
		return [...]string{step.From, step.To}
	})
	for row := range v.Rows {
		standing := v.standing(row)
		done := standing.Tip.Step()
		step := fsops.Step{Origin: standing.Origin.Ref()}
		switch done.Op {
		case fsops.OpMove:
			step.Op, step.From, step.To = fsops.OpMove, done.To, done.From
		case fsops.OpCopy, fsops.OpCreate, fsops.OpRestore:
			step.Op, step.From = fsops.OpTrash, done.To
		case fsops.OpTrash:
			step.Op, step.From, step.To = fsops.OpRestore, standing.Tip.Result().Details().Ticket, done.From
		case fsops.OpMkdir:
			step.Op, step.From = fsops.OpRmdir, done.To
		case fsops.OpRmdir:
			step.Op, step.To, step.Detail = fsops.OpMkdir, done.From, &fsops.StepDetail{Wanted: done.Before}
		case fsops.OpEdit:
			if moves[standing.Tip.Receipt] == nil {
				moves[standing.Tip.Receipt] = v.Family.Moves(standing.Tip.Receipt)
			}
			step.Op, step.From = fsops.OpEdit, fsops.Carried(moves[standing.Tip.Receipt], done.From)
		}
		for _, root := range unplugged {
			if fsops.Within(root, step.From) || fsops.Within(root, step.To) {
				stay(&step, fsops.Offline, "")
			}
		}
		v.addStep(step)
	}
}

func (v *inversion) addStep(step fsops.Step) {
	mark := mark{item: -1}
	if step.From != "" && step.Op != fsops.OpRestore {
		folder, name := fsops.Split(step.From)
		mark.from = v.place(folder)
		// Another spelling is the same file only where the drive says so, or if it is the file's placeholder.
		if stored := v.spell(mark.from, name); stored != step.From && (mark.from.drive.Mount.FoldsCase || fsops.Fold(stored) != fsops.Fold(step.From)) {
			step.From = stored
		}
	}
	if step.To != "" {
		step.To, mark.to = v.destination(step.To)
	}
	v.checkReach(&step, mark)
	v.add(step, mark)
}

// judge decides whether what a step would take back is still the agent's.
func (v *inversion) judge(files fsops.Reader, row int) {
	step, standing := &v.steps[row], v.standing(row)
	was := standing.Tip.After(standing.Tip.Index)
	if step.Op == fsops.OpRestore && step.Stays == fsops.SourceMissing {
		step.Stays = fsops.NotInTrash
	}
	if step.Stays != 0 {
		return
	}
	switch step.Op {
	case fsops.OpEdit:
		v.judgeEdit(files, step, standing, v.Superseded[v.sources[row]])
	case fsops.OpMove:
		verdict := fsops.CompareMoved(files, step.From, was, step.Before)
		if unedited := standing.Tip.Step().Before; verdict == fsops.Changed && unedited.Digest != "" && unedited.Digest != was.Digest {
			// The same change edited the file, and that row may have been undone already.
			was, verdict = unedited, fsops.CompareMoved(files, step.From, unedited, step.Before)
		}
		if verdict != fsops.Same && v.Merge && was.Kind == step.Before.Kind {
			step.Flags |= fsops.Merged
			return
		}
		keepUnless(step, verdict, was)
	case fsops.OpTrash:
		if was.Digest == "" && standing.Tip.Step().Op == fsops.OpRestore {
			keepUnless(step, fsops.CompareMoved(files, step.From, was, step.Before), was)
		} else {
			keepUnless(step, fsops.CompareContent(files, step.From, was, step.Before), was)
		}
	case fsops.OpRestore:
		// The trash reuses a name once it has been emptied.
		if was.Kind != fsops.Folder && fsops.CompareMoved(files, step.From, was, step.Before) == fsops.Same {
			step.Before.Digest = was.Digest
		} else if !was.SameFile(step.Before) && !v.wasTrashedFrom(files, step) {
			stay(step, fsops.NotInTrash, "")
		}
	case fsops.OpRmdir:
		if step.Before.Kind != fsops.Folder {
			stay(step, fsops.ChangedSince, "")
		}
	}
}

func keepUnless(step *fsops.Step, verdict fsops.Verdict, was fsops.Version) {
	switch {
	case verdict == fsops.Same:
		step.Before.Digest = was.Digest
	case verdict == fsops.Changed:
		stay(step, fsops.ChangedSince, "")
	case step.Before.Placeholder:
		stay(step, fsops.OnlineOnly, "")
	default:
		stay(step, fsops.Unverified, "")
	}
}

// judgeFolders looks inside each copied folder. If the person has changed or
// added anything, only the files that are as they were copied go.
func (v *inversion) judgeFolders() {
	taken := sync.OnceValue(v.vacated)
	for row := range v.Rows {
		origin := v.standing(row).Origin
		if !v.live(row) || v.steps[row].Op != fsops.OpTrash || v.steps[row].Before.Kind != fsops.Folder || origin.Step().Op != fsops.OpCopy {
			continue
		}
		root, tree := v.steps[row].From, origin.Result().Details().Tree
		var parts []fsops.Step
		holdsChanges := map[string]bool{}
		err := fsops.CompareTree(v.files, root, tree, func(path string, now fsops.Version, verdict fsops.Verdict) {
			if taken()[path] { // the same change put it there, and its own row takes it out
				return
			}
			part := fsops.Step{Op: fsops.OpTrash, Flags: fsops.Partial, From: path, Before: now, Origin: origin.Ref()}
			if keepUnless(&part, verdict, now); part.Stays != 0 {
				for above := fsops.Parent(path); fsops.Within(root, above); above = fsops.Parent(above) {
					holdsChanges[above] = true
				}
			} else if now.Kind == fsops.Folder {
				part.Op = fsops.OpRmdir
			}
			parts = append(parts, part)
		})
		if stayFor(&v.steps[row], err); err != nil || !holdsChanges[root] {
			detail(&v.steps[row]).Tree = append([]fsops.TreeEntry{}, tree...)
			continue
		}
		stay(&v.steps[row], fsops.NotEmpty, "")
		for _, part := range parts {
			if !holdsChanges[part.From] {
				v.addStep(part)
			}
		}
	}
}

func (v *inversion) vacated() map[string]bool {
	paths := map[string]bool{}
	for row := range v.Rows {
		if step := &v.steps[row]; v.live(row) && step.Vacates() {
			paths[step.From] = true
		}
	}
	return paths
}
