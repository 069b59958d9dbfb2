package gate

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"mulligan/app/card"
	"mulligan/fsops"
	"mulligan/fsops/engine"
	"mulligan/fsops/plan"
)

// Propose implements Proposer.
func (r *Request) Propose(ctx context.Context, intent fsops.Intent) (card.Card, error) {
	ctx, stop := r.bind(ctx)
	defer stop()
	r.MakeRoom()
	p := &proposal{stop: stop, caution: intent.Caution}
	p.asked = plan.Request{Header: r.header(cmp.Or(intent.Title, "Change files")), Scope: r.origin.Scope, Items: intent.Items}
	err := r.prepare(ctx, func(ctx context.Context) (err error) {
		p.plan, p.origins, err = r.gate.parts.Planner.Plan(ctx, p.asked)
		return err
	})
	if err != nil {
		return card.Card{}, err
	}
	return r.carryOut(ctx, p)
}

func (r *Request) prepare(ctx context.Context, work func(context.Context) error) error {
	r.gate.interruptFingerprints()
	r.gate.Recover()
	return r.Job(ctx, Job{Title: "Checking every item before anything changes", Work: func(ctx context.Context, _ func(int, int)) error { return work(ctx) }})
}

// carryOut takes a planned change through the gate and, if it passes, to the engine.
func (r *Request) carryOut(ctx context.Context, p *proposal) (card.Card, error) {
	if len(p.plan.Steps) == 0 {
		return card.Card{}, ErrNothingToDo
	}
	g := r.gate
	p.card = g.unappliedView(p, true).Card()
	if p.card.Items == 0 && !r.records(p.plan) {
		return r.refuse(p), nil
	}
	rules := g.limits()
	approval := r.pass(ctx, p, func() fsops.Approval { return r.rule(p, rules) })
	if approval == "" {
		return g.Card(p.card.ID)
	}
	return g.apply(ctx, p, approval)
}

// records reports whether a plan that can do nothing still belongs in history:
// an undo that left everything is how the first card comes to say why.
func (r *Request) records(plan *fsops.Plan) bool {
	r.gate.mu.Lock()
	defer r.gate.mu.Unlock()
	return plan.Depth > 0 && !r.consent.DryRun
}

// refuse shows a change of which every item stays.
func (r *Request) refuse(p *proposal) card.Card {
	p.request = r
	c := r.gate.settle(p, func(c *card.Card) {
		r.gate.mu.Lock()
		c.DryRun = r.consent.DryRun
		r.gate.mu.Unlock()
		c.Become(card.Failed)
		c.Error, c.UndoNote = "Nothing was changed, because every item has to stay where it is.", ""
	})
	r.show(c)
	return c
}

// rule judges a change, notes on its card why it asks, and returns the approval
// if it need not. The caller holds the lock.
func (r *Request) rule(p *proposal, rules limits) fsops.Approval {
	ruling := r.explain(p, rules)
	switch {
	case p.card.Items == 0:
		return fsops.ByLimit
	case r.consent.Preview:
		return ""
	case ruling.why == "":
		r.spent += p.card.Items
		return fsops.ByLimit
	case ruling.coverable && r.gate.approveAll[r.origin.Conversation]:
		return fsops.ByApproveAll
	}
	return ""
}

func (r *Request) explain(p *proposal, rules limits) ruling {
	caution := strings.TrimSpace(p.caution + " " + r.gate.Caution(p.plan))
	ruling := judge(p.plan, situation{topLevel: r.origin.Scope.Folder == "", spent: r.spent, caution: caution}, rules)
	if r.consent.Preview {
		ruling.why, ruling.coverable = "Check what this takes out and what it keeps.", false
	}
	p.card.Why, p.card.Large, p.card.Coverable = ruling.why, ruling.large, ruling.coverable
	if caution != "" && ruling.large {
		p.card.Warnings = append(p.card.Warnings, fsops.Escape(caution))
	}
	return ruling
}

func (g *Gate) apply(ctx context.Context, p *proposal, approval fsops.Approval) (card.Card, error) {
	progress := &engine.Progress{}
	g.mu.Lock()
	approved := *p.plan
	approved.Approval, approved.Time = approval, g.parts.Now()
	p.asked.Items = nil
	p.refresh = func(c *card.Card) {
		if c.Progress = card.NewProgress(int(progress.Done.Load()), c.Items, ""); progress.Queued.Load() {
			c.Notice = "Another conversation is changing this folder. This applies when it is free."
		}
	}
	g.mu.Unlock()

	g.interruptFingerprints()
	stopTicking := g.tick(approved.ID)
	receipt, err := g.parts.Engine.Apply(ctx, &approved, progress)
	stopTicking()
	if receipt == nil {
		return g.settle(p, func(c *card.Card) {
			if c.UndoNote = ""; errors.Is(err, context.Canceled) {
				c.Become(card.Declined)
				c.Notice = "This was stopped before it began."
			} else {
				c.Become(card.Failed)
				c.Error = fsops.Escape(err.Error())
			}
		}), nil
	}
	g.parts.Applied(receipt)
	if err != nil {
		g.Recover()
	}
	applied, drawErr := g.appliedCard(approved.ID)
	g.mu.Lock()
	delete(g.live, approved.ID)
	if slices.ContainsFunc(approved.Steps, lacksDigest) {
		g.unhashed = append(g.unhashed, approved.ID)
	}
	g.mu.Unlock()
	g.announce(approved.Header)
	if slices.ContainsFunc(approved.Steps, isEdit) {
		g.announceSuperseded(&approved)
	}
	if err != nil {
		applied.Error = fsops.Escape(err.Error())
	}
	return applied, drawErr
}

func isEdit(step fsops.Step) bool { return step.Op == fsops.OpEdit && step.Stays == 0 }

func lacksDigest(step fsops.Step) bool {
	return step.Stays == 0 && step.Vacates() && step.To != "" && step.Before.Kind == fsops.File && step.Before.Digest == ""
}

// announceSuperseded tells of the earlier cards that an edit has covered or uncovered.
func (g *Gate) announceSuperseded(applied *fsops.Plan) {
	told := map[fsops.ID]bool{applied.ID: true}
	for _, step := range applied.Steps {
		if !isEdit(step) {
			continue
		}
		edits, _ := g.parts.Store.History.Edits(step.From)
		for _, edit := range edits[max(0, len(edits)-2):] {
			if !told[edit.Change] {
				told[edit.Change] = true
				earlier, _ := g.Card(edit.Change)
				g.publish(earlier.ID, earlier.Conversation)
			}
		}
	}
}
