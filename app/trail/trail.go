// Package trail answers "where did my file go?" by following names through history.
package trail

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"mulligan/fsops"
)

// mostTrails bounds an answer.
const mostTrails = 200

// Trail is where one file has been. Its paths are absolute.
type Trail struct {
	// Path is where it should be now, or where it was trashed from.
	Path    fsops.Path `json:"path"`
	Shown   string     `json:"shown"`
	InTrash bool       `json:"inTrash"`
	Exists  bool       `json:"exists"`
	Hops    []Hop      `json:"hops"`
	// named is false for a folder that is followed only for what it may hold.
	named bool
}

// Hop is one change to a file, oldest first. Text is safe to show.
type Hop struct {
	Change fsops.ID   `json:"change"`
	Row    int        `json:"row"`
	Op     string     `json:"op"`
	From   fsops.Path `json:"from"`
	To     fsops.Path `json:"to"`
	Text   string     `json:"text"`
	Time   time.Time  `json:"time"`
}

// History replays every change in order.
type History interface {
	Replay(visit func(*fsops.Receipt) error) (damaged int, err error)
}

// Find follows the files that have had a name, newest first. The name may be a
// part, a pattern or a path, in any case.
func Find(ctx context.Context, history History, files fsops.Reader, name string) ([]Trail, error) {
	s := &search{query: fsops.Fold(filepath.Clean(strings.TrimSpace(name))), under: map[string]map[*Trail]bool{}}
	if s.query == "." {
		return nil, fsops.Problemf("Give a name, or a part of one.")
	}
	if _, err := history.Replay(func(receipt *fsops.Receipt) error { s.follow(receipt); return ctx.Err() }); err != nil {
		return nil, err
	}
	found := []Trail{}
	for _, trail := range slices.Concat(s.named, s.folders, s.insideFolders(files)) {
		if trail.named {
			now, _ := files.Stat(string(trail.Path))
			trail.Shown, trail.Exists = fsops.Escape(string(trail.Path)), now.Exists() && !trail.InTrash
			found = append(found, *trail)
		}
	}
	slices.SortStableFunc(found, func(a, b Trail) int { return b.Hops[len(b.Hops)-1].Time.Compare(a.Hops[len(a.Hops)-1].Time) })
	return found[:min(len(found), mostTrails)], nil
}

// hop adds a step, which may have taken a folder of which inner is the rest of the path.
func (t *Trail) hop(receipt *fsops.Receipt, row int, inner string) {
	step := &receipt.Steps[row]
	hop := Hop{Change: receipt.ID, Row: row, Op: step.Op.String(), Time: receipt.Time}
	if step.From != "" && step.Op != fsops.OpRestore {
		hop.From = fsops.Path(step.From + inner)
	}
	if step.To != "" {
		hop.To = fsops.Path(step.To + inner)
	}
	scope := fsops.Scope{Folder: string(receipt.Folder)}
	from, to := "“"+scope.Relative(string(hop.From))+"”", "“"+scope.Relative(string(hop.To))+"”"
	hop.Text = fsops.Escape(map[fsops.Op]string{
		fsops.OpMove: "Moved from " + from + " to " + to, fsops.OpCopy: "Copied from " + from + " to " + to,
		fsops.OpTrash: "Moved " + from + " to the trash", fsops.OpRestore: "Restored " + to + " from the trash",
		fsops.OpCreate: "Created " + to, fsops.OpEdit: "Edited " + from,
	}[step.Op])
	t.Hops, t.Path, t.InTrash = append(t.Hops, hop), cmp.Or(hop.To, hop.From), step.Op == fsops.OpTrash
}
