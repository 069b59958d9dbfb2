package trail

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"mulligan/fsops"
)

// Bounds on the trails of each kind that are followed, and on the look inside folders that were moved whole.
const (
	mostFollowed = 2000
	mostEntries  = 200_000
)

// search is the trails so far, each kind oldest first.
type search struct {
	query string
	// named began with a name that matches, and folders may hold one.
	named, folders []*Trail
	// under has each trail at its path, and at every folder above that.
	under map[string]map[*Trail]bool
}

func (s *search) matches(path string) bool {
	if strings.ContainsRune(s.query, filepath.Separator) {
		return strings.Contains(fsops.Fold(path), s.query)
	}
	_, name := fsops.Split(path)
	name = fsops.Fold(name)
	if strings.Contains(name, s.query) {
		return true
	}
	if !strings.ContainsAny(s.query, "*?") {
		return false
	}
	matched, _ := filepath.Match(s.query, name)
	return matched
}

// follow carries the known trails through a change, then starts those that it brings up.
func (s *search) follow(receipt *fsops.Receipt) {
	followed := map[int]bool{}
	for trail, row := range s.carriers(receipt) {
		inner := string(trail.Path)[len(taken(&receipt.Steps[row])):]
		followed[row] = followed[row] || inner == ""
		s.unlist(trail)
		trail.hop(receipt, row, inner)
		s.list(trail)
		trail.named = trail.named || s.matches(string(trail.Path))
	}
	var named, folders []int
	for row := range receipt.Steps {
		switch step := &receipt.Steps[row]; {
		case receipt.Results[row].Status != fsops.Done || followed[row] || step.Op == fsops.OpRmdir || step.Op == fsops.OpMkdir:
		case step.To != "" && s.matches(step.To) || step.From != "" && step.Op != fsops.OpRestore && s.matches(step.From):
			named = append(named, row)
		case step.Op == fsops.OpMove && step.Before.Kind == fsops.Folder:
			folders = append(folders, row)
		}
	}
	s.named, s.folders = s.start(s.named, receipt, named, true), s.start(s.folders, receipt, folders, false)
}

// taken is the path whose trails a step carries on, if it has one.
func taken(step *fsops.Step) string {
	switch step.Op {
	case fsops.OpRestore:
		return step.To
	case fsops.OpMove, fsops.OpTrash, fsops.OpEdit:
		return step.From
	}
	return ""
}

// carriers finds for each trail the step that took it, or else its nearest folder.
func (s *search) carriers(receipt *fsops.Receipt) map[*Trail]int {
	rows := map[*Trail]int{}
	for row := range receipt.Steps {
		step := &receipt.Steps[row]
		if receipt.Results[row].Status != fsops.Done {
			continue
		}
		for trail := range s.under[taken(step)] {
			rival, found := rows[trail]
			if trail.InTrash == (step.Op == fsops.OpRestore) && (!found || len(taken(step)) >= len(taken(&receipt.Steps[rival]))) {
				rows[trail] = row
			}
		}
	}
	return rows
}

// start adds a trail for each row. Only the newest are reported, so it lets the oldest go.
func (s *search) start(trails []*Trail, receipt *fsops.Receipt, rows []int, named bool) []*Trail {
	for _, row := range rows[max(0, len(rows)-mostFollowed):] {
		trail := &Trail{named: named}
		trail.hop(receipt, row, "")
		s.list(trail)
		if trails = append(trails, trail); len(trails) > mostFollowed {
			s.unlist(trails[0])
			trails = trails[1:]
		}
	}
	return trails
}

func (s *search) list(trail *Trail) {
	for above, name := string(trail.Path), "."; name != ""; above, name = fsops.Split(above) {
		if s.under[above] == nil {
			s.under[above] = map[*Trail]bool{}
		}
		s.under[above][trail] = true
	}
}

func (s *search) unlist(trail *Trail) {
	for above, name := string(trail.Path), "."; name != ""; above, name = fsops.Split(above) {
		if delete(s.under[above], trail); len(s.under[above]) == 0 {
			delete(s.under, above)
		}
	}
}

// insideFolders finds files that no change named, because their folder moved whole.
func (s *search) insideFolders(files fsops.Reader) (found []*Trail) {
	known := map[fsops.Path]bool{}
	for _, trail := range slices.Concat(s.named, s.folders) {
		known[trail.Path] = known[trail.Path] || trail.named
	}
	entries := 0
	for _, folder := range slices.Backward(s.folders) {
		if folder.named || folder.InTrash {
			continue
		}
		// A folder that has gone since holds nothing to find.
		_ = fsops.Walk(files, string(folder.Path), func(path string, _ fsops.Entry) error {
			if entries++; entries > mostEntries || len(found) == mostTrails {
				return fs.SkipAll
			}
			oldPath := string(folder.Hops[0].From) + path[len(folder.Path):]
			if !known[fsops.Path(path)] && s.matches(oldPath) {
				known[fsops.Path(path)] = true
				found = append(found, &Trail{Path: fsops.Path(path), Hops: folder.Hops, named: true})
			}
			return nil
		})
	}
	return found
}
