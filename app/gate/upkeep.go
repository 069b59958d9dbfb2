package gate

import (
	"context"
	"maps"
	"slices"

	"mulligan/app/card"
	"mulligan/fsops"
)

// watchedCards is how many of the newest cards are kept live.
const watchedCards = 50

// Touched marks the rows of recent cards whose files have been edited since.
// A path may be a folder, which stands for all that it holds. Undo looks for
// itself and never relies on these marks.
func (g *Gate) Touched(paths []string) {
	dirty := make(map[string]string, len(paths))
	for _, path := range paths {
		dirty[path] = ""
	}
	var recent []card.Card
	seen := 0
	_ = g.Timeline(nil, "", func(c card.Card, _ string) bool { // with no history there is nothing to mark
		near := slices.ContainsFunc(paths, func(path string) bool {
			return c.Folder == "" || fsops.Within(string(c.Folder), path) || fsops.Within(path, string(c.Folder))
		})
		if c.CanUndo && near {
			recent = append(recent, c)
		}
		seen++
		return seen < watchedCards
	})
	for _, c := range recent {
		g.markEdited(c, dirty)
	}
}

func (g *Gate) markEdited(c card.Card, dirty map[string]string) {
	view, err := g.appliedView(c.ID)
	if err != nil {
		return
	}
	files, release := g.parts.Planner.Volume.Reading()
	defer release()
	since := map[int]bool{}
	maps.Copy(since, view.Since)
	for row := range view.Plan.Steps {
		step := &view.Plan.Steps[row]
		path := step.To
		if step.Op == fsops.OpEdit {
			path = step.From
		}
		if path == "" || fsops.Carried(dirty, path) == path || !view.Family.Stands(view.Receipt, row) {
			continue
		}
		tip := view.Family.Standing(view.Receipt, row).Tip
		was := tip.After(tip.Index)
		now, _ := files.Stat(path)
		if delete(since, row); was.Kind == fsops.File && now.Kind == fsops.File && fsops.CompareMoved(files, path, was, now) != fsops.Same {
			since[row] = true
		}
	}
	if !maps.Equal(since, view.Since) && g.parts.Store.KV.Put(sinceKeys+string(c.ID), since) == nil {
		g.parts.Store.KV.Delete(cardKeys + string(c.ID))
		g.publish(c.ID, c.Conversation)
	}
}

// Fingerprint hashes what recent large changes moved. It is for a quiet moment,
// and gives way as soon as anything is proposed.
func (g *Gate) Fingerprint(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	g.mu.Lock()
	g.working = stop
	waiting := slices.Clone(g.unhashed)
	g.mu.Unlock()
	for _, id := range slices.Backward(waiting) {
		view, err := g.appliedView(id)
		if err == nil && view.Receipt.Closed && view.Card().Stands {
			err = g.parts.Engine.Fingerprint(ctx, view.Receipt)
		}
		if ctx.Err() != nil {
			return nil
		}
		g.mu.Lock()
		g.unhashed = slices.DeleteFunc(g.unhashed, func(other fsops.ID) bool { return other == id })
		g.mu.Unlock()
		if err != nil {
			return err
		}
	}
	return nil
}

func (g *Gate) interruptFingerprints() {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.working()
}

// MakeRoom implements Proposer, so that two very large changes are not held at once.
func (r *Request) MakeRoom() {
	r.gate.interruptFingerprints()
	r.gate.parts.Store.History.Lighten()
}

// Forget lets go of the plans that are kept only for paging.
func (g *Gate) Forget() {
	g.mu.Lock()
	g.unapplied = nil
	g.mu.Unlock()
	g.parts.Store.History.Forget()
}
