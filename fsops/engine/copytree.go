package engine

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"mulligan/fsops"
)

// branch is one entry of a folder that is being copied.
type branch struct {
	parent *branch // nil at the top
	made   sync.Once
	err    error
	// unfinished counts the branch itself and the entries directly inside it.
	unfinished atomic.Int32
	*fsops.TreeEntry
}

// copyTree fills a new folder, and returns the sources as they were copied. It
// goes in the order of their paths, so that each processor keeps to its own folders.
func (w work) copyTree() ([]fsops.TreeEntry, error) {
	isTemporary := func(entry fsops.Entry) bool { return strings.Contains(entry.Name, string(w.ID)+"-") } // another step's
	tree, err := fsops.Contents(w.ctx, w.Volume, w.step.From, isTemporary)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(tree, func(a, b fsops.TreeEntry) int { return strings.Compare(a.Path, b.Path) })
	branches, folders := make([]branch, len(tree)), map[string]*branch{}
	for index := range branches {
		b := &branches[index]
		b.TreeEntry = &tree[index]
		b.unfinished.Add(1)
		if b.parent = folders[filepath.Dir(b.Path)]; b.parent != nil {
			b.parent.unfinished.Add(1)
		}
		if b.Version.Kind == fsops.Folder {
			folders[b.Path] = b
		}
	}
	return tree, fsops.SpreadUntil(w.ctx, len(branches), w.Volume.Writing, func(volume fsops.Volume, index int) error {
		err := w.makeBranch(volume, &branches[index])
		// A folder gets its date, and perhaps a read-only mode, after it is filled.
		for b := &branches[index]; err == nil && b != nil && b.unfinished.Add(-1) == 0; b = b.parent {
			if b.Version.Kind == fsops.Folder {
				from, to := w.ends(b)
				err = finishCopy(volume, from, to, b.Version)
			}
		}
		return err
	})
}

// makeBranch copies an entry once, whoever needs it first.
func (w work) makeBranch(volume fsops.Volume, b *branch) error {
	if b == nil {
		return nil
	}
	b.made.Do(func() {
		if b.err = w.makeBranch(volume, b.parent); b.err != nil {
			return
		}
		from, to := w.ends(b)
		listed := b.Version.Kind
		if b.Version, b.err = w.copyEntry(volume, from, to); b.err == nil && b.Version.Kind != listed {
			b.err = fsops.ChangedSince
		}
	})
	return b.err
}

func (w work) ends(b *branch) (from, to string) {
	return fsops.Child(w.step.From, b.Path), fsops.Child(w.step.Detail.Staged, b.Path)
}
