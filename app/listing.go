package app

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"
	"time"

	"mulligan/app/api"
	"mulligan/app/card"
	"mulligan/fsops"
	"mulligan/fsops/drive"
)

// listed is an entry before it has been looked at, which only a page of them is.
type listed struct {
	api.FolderEntry
	sortKey string
}

func (a *App) listFolder(_ context.Context, query api.ListingQuery) (api.Listing, error) {
	var steps []fsops.Step
	if query.Card != "" {
		if view, err := a.gate.View(query.Card); err == nil && view.Receipt == nil {
			steps = view.Plan.Steps
		}
	}
	folder, err := a.folder(query.Folder)
	if err != nil && steps == nil {
		return api.Listing{}, err
	}
	if err != nil {
		folder = string(query.Folder) // the card would make it
	}
	if err == nil && !query.FoldersOnly {
		select {
		case a.shown <- folder:
		default:
		}
	}
	entries, err := a.entriesOf(folder, steps)
	if err != nil {
		return api.Listing{}, fsops.Problemf("“%s” cannot be read. %s", fsops.Escape(folder), card.Explain(fsops.ReasonFor(err), err.Error()))
	}
	entries = slices.DeleteFunc(entries, func(entry *listed) bool { return query.FoldersOnly && !entry.IsFolder })
	slices.SortFunc(entries, func(a, b *listed) int { return strings.Compare(a.sortKey, b.sortKey) })
	listing := api.Listing{Folder: fsops.Path(folder), Entries: []api.FolderEntry{}, Total: len(entries)}
	if parent, name := fsops.Split(folder); name != "" {
		listing.Parent = fsops.Path(parent)
	}
	holder, _ := drive.NewFinder(a.files).Of(folder)
	for _, entry := range card.Window(entries, query.Offset, query.Limit) {
		if now, _ := a.files.Stat(string(cmp.Or(entry.Source, entry.Path))); now.Exists() {
			entry.Size, entry.Modified, entry.OnlineOnly = now.Size, time.Unix(0, now.ModTime), holder.OnlineOnly(entry.Name, now)
		}
		entry.Name = fsops.Escape(entry.Name)
		listing.Entries = append(listing.Entries, entry.FolderEntry)
	}
	return listing, nil
}

func newListed(path string, isFolder bool) *listed {
	_, name := fsops.Split(path)
	order := "file "
	if isFolder {
		order = "dir "
	}
	return &listed{api.FolderEntry{Path: fsops.Path(path), Name: name, IsFolder: isFolder}, order + byValue(fsops.Fold(name)) + "\x00" + name}
}

// byValue starts each number with its length, so that 9 sorts before 10, as in a file manager.
func byValue(name string) string {
	const digits = "0123456789"
	var key []byte
	for at := strings.IndexAny(name, digits); at >= 0; at = strings.IndexAny(name, digits) {
		rest := strings.TrimLeft(name[at:], digits)
		number := strings.TrimLeft(name[at:len(name)-len(rest)], "0")
		key = append(append(append(key, name[:at]...), '0', byte(len(number))), number...)
		name = rest
	}
	return string(key) + name
}

// entriesOf lists a folder as these steps would leave it.
func (a *App) entriesOf(folder string, steps []fsops.Step) ([]*listed, error) {
	var entries []*listed
	if folder == "" {
		for _, root := range a.settings.Workspace() {
			entries = append(entries, newListed(root, true))
		}
		return entries, nil
	}
	source := origin(folder, steps)
	present, err := a.files.List(source)
	if err != nil && steps == nil {
		return nil, err
	}
	byName := make(map[string]*listed, len(present))
	for _, entry := range present {
		if !(drive.Drive{}).Owns(entry.Name) {
			byName[entry.Name] = newListed(fsops.Child(folder, entry.Name), entry.Kind == fsops.Folder)
			if source != folder {
				byName[entry.Name].Source = fsops.Path(fsops.Child(source, entry.Name))
			}
		}
	}
	foresee(byName, folder, source, steps)
	return slices.Collect(maps.Values(byName)), nil
}

// origin is where the things that would be in a folder are now.
func origin(folder string, steps []fsops.Step) string {
	sources := map[string]string{}
	for row := range steps {
		if step := &steps[row]; step.Stays == 0 && step.Before.Kind == fsops.Folder && step.To != "" {
			sources[step.To] = step.From
		}
	}
	return fsops.Carried(sources, folder)
}

func foresee(byName map[string]*listed, folder, source string, steps []fsops.Step) {
	each := func(within string, path func(*fsops.Step) string, visit func(step *fsops.Step, name string, deeper bool)) {
		prefix := fsops.Child(within, "")
		for row := range steps {
			if rest, inside := strings.CutPrefix(path(&steps[row]), prefix); inside && steps[row].Stays == 0 {
				name, _, deeper := strings.Cut(rest, prefix[len(prefix)-1:])
				visit(&steps[row], name, deeper)
			}
		}
	}
	each(source, func(step *fsops.Step) string { return step.From }, func(step *fsops.Step, name string, deeper bool) {
		switch entry := byName[name]; {
		case entry == nil || step.Op == fsops.OpCopy:
		case deeper:
			entry.Fate = api.Changes
		case step.Vacates():
			delete(byName, name)
		default:
			entry.Fate = api.Edited
		}
	})
	destination := func(step *fsops.Step) string { return step.To }
	each(folder, destination, func(step *fsops.Step, name string, deeper bool) {
		if !deeper {
			byName[name] = newListed(step.To, step.Op == fsops.OpMkdir || step.Before.Kind == fsops.Folder)
			byName[name].Fate, byName[name].Source, byName[name].Size = api.Arrives, fsops.Path(step.From), step.Details().Wanted.Size
		}
	})
	each(folder, destination, func(step *fsops.Step, name string, deeper bool) {
		if entry := byName[name]; entry != nil && deeper {
			if entry.Fate = cmp.Or(entry.Fate, api.Changes); step.Op != fsops.OpMkdir {
				entry.Arriving++
			}
		}
	})
}
