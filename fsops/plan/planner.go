// Package plan turns what was asked, or what is to be undone, into a checked
// Plan. It only reads. Sources name files as they are now and destinations as
// they will be, so the order of items never matters.
package plan

import (
	"context"
	"slices"

	"github.com/dustin/go-humanize"

	"mulligan/fsops"
)

// Versions gives back the bytes that edits replaced.
type Versions interface {
	// Read fails with fsops.VersionGone or fsops.VersionDamaged.
	Read(digest fsops.Digest) ([]byte, error)
}

// Limits are the settings that bear on a plan.
type Limits struct {
	MaxDocument   int64
	VersionBudget int64
}

// Planner makes plans. It is safe for concurrent use.
type Planner struct {
	Volume   fsops.Reader
	Trash    fsops.Trash
	Versions Versions
	Limits   func() Limits
}

// Request is an intent to be planned.
type Request struct {
	Header fsops.Header
	Scope  fsops.Scope
	Items  []fsops.Item
	// Unticked are the items that the person has taken out.
	Unticked map[int32]bool
}

// Plan checks every item. It also returns, for each step that an item gave
// rise to, that item's index. Items that would change nothing have no step.
func (p *Planner) Plan(ctx context.Context, request Request) (*fsops.Plan, []int32, error) {
	if len(request.Items) > fsops.MaxItems {
		return nil, nil, fsops.Problemf("A plan can hold at most %s items.", humanize.Comma(fsops.MaxItems)).Hintf("Split it into several.")
	}
	d, release := p.draft(ctx, request.Header, request.Scope, len(request.Items))
	defer release()
	if err := d.addItems(request); err != nil {
		return nil, nil, err
	}
	d.inspectSources()
	d.noteLookalikes()
	if err := d.computeContents(); err != nil {
		return nil, nil, err
	}
	d.fingerprint()
	plan, err := d.finish()
	var items []int32
	for _, mark := range d.marks {
		if mark.item >= 0 {
			items = append(items, mark.item)
		}
	}
	return plan, items, err
}

// draft is a plan being made.
type draft struct {
	*Planner
	ctx    context.Context
	header fsops.Header
	scope  fsops.Scope
	// literal forbids following links: an undo's paths had none when recorded.
	literal bool
	surveyor

	steps []fsops.Step
	marks []mark
	edits map[int32][]fsops.Edit

	surveyed map[string]*survey
	places   map[string]*place
	landings map[string]*landing
	folded   map[spelling]string
	leaving  map[string]int32 // by the path that each step vacates
	arriving map[string]int32 // by the key of the path that each step takes
}

// mark is what the planner knows of a step and the plan need not.
type mark struct {
	from, to *place // the folders of its source and its destination
	item     int32  // or -1
	group    int32
	dropped  bool // it would change nothing
	early    bool // it must leave before others arrive
	parent   bool // others arrive inside it
	displace bool // it takes a name that another step vacates
}

func (p *Planner) draft(ctx context.Context, header fsops.Header, scope fsops.Scope, size int) (*draft, func()) {
	surveyor, release := p.newSurveyor()
	size += 64 // room for the folders that it implies
	return &draft{
		Planner: p, ctx: ctx, header: header, scope: scope, surveyor: surveyor,
		steps: make([]fsops.Step, 0, size), marks: make([]mark, 0, size), edits: map[int32][]fsops.Edit{},
		places: map[string]*place{}, landings: map[string]*landing{}, folded: map[spelling]string{},
	}, release
}

func (d *draft) add(step fsops.Step, mark mark) int32 {
	d.steps, d.marks = append(d.steps, step), append(d.marks, mark)
	return int32(len(d.steps) - 1)
}

// live reports whether a step is still to be done.
func (d *draft) live(row int) bool { return d.steps[row].Stays == 0 && !d.marks[row].dropped }

// stay leaves a step out, unless it already is.
func stay(step *fsops.Step, reason fsops.Reason, note string) {
	if step.Stays != 0 || reason == 0 {
		return
	}
	step.Stays = reason
	if note != "" {
		detail(step).Note = note
	}
}

// stayFor leaves a step out because of an error, if there is one.
func stayFor(step *fsops.Step, err error) {
	if err == nil {
		return
	}
	reason, note := fsops.ReasonFor(err), ""
	if reason == fsops.SystemError {
		note = err.Error()
	}
	stay(step, reason, note)
}

func detail(step *fsops.Step) *fsops.StepDetail {
	if step.Detail == nil {
		step.Detail = &fsops.StepDetail{}
	}
	return step.Detail
}

// finish works out how the steps bear on each other and puts them in order.
func (d *draft) finish() (*fsops.Plan, error) {
	d.checkSources()
	d.linkSources()
	d.linkDestinations()
	d.checkEmptied()
	d.cascade()
	d.compact()
	d.nameTemporaries()
	d.noteDrives()
	return &fsops.Plan{Header: d.header, Steps: d.steps, Waves: d.schedule()}, d.ctx.Err()
}

func (d *draft) noteDrives() {
	seen := map[*place]bool{}
	for row, mark := range d.marks {
		for _, place := range [...]*place{mark.from, mark.to} {
			if place == nil || !d.live(row) || seen[place] {
				continue
			}
			seen[place] = true
			if root := fsops.Path(place.drive.Mount.Root); !slices.Contains(d.header.Mounts, root) {
				d.header.Mounts = append(d.header.Mounts, root)
			}
			if name := place.drive.Name; name != "" && !slices.Contains(d.header.Drives, name) {
				d.header.Drives = append(d.header.Drives, name)
			}
		}
	}
}
