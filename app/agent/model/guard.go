package model

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"mulligan/app/card"
	"mulligan/app/gate"
	"mulligan/fsops"
)

var errPlanning = fsops.Problemf("Plan mode is on, so nothing can be changed yet.").Hintf("Call present_plan, and go ahead once the person accepts.")

// guard stands between a model's tools and the gate. It can only make the gate stricter.
type guard struct {
	gate     gate.Proposer
	scope    fsops.Scope
	planning bool
	// refused holds the files of the changes that were declined with no more said.
	refused map[string]bool
	// cards is every card of the request, as it settled.
	cards []card.Card
}

// Propose implements gate.Proposer. What the person has turned down cannot come
// back in pieces that are small enough to apply on their own.
func (g *guard) Propose(ctx context.Context, intent fsops.Intent) (card.Card, error) {
	if g.planning {
		return card.Card{}, errPlanning
	}
	if intent.Caution == "" && slices.ContainsFunc(intent.Items, func(item fsops.Item) bool { return g.refused[g.key(item)] }) {
		intent.Caution = "You declined this change to some of these files a moment ago."
	}
	settled, err := g.note(g.gate.Propose(ctx, intent))
	if settled.State == card.Declined && settled.Note == "" {
		for _, item := range intent.Items {
			g.refused[g.key(item)] = true
		}
	} else if settled.Note != "" {
		clear(g.refused)
	}
	return settled, err
}

func (g *guard) key(item fsops.Item) string {
	path, _ := g.scope.Absolute(item.Path) // the planner reports a path that names nothing
	return fmt.Sprint(item.Op, " ", strings.ToLower(path))
}

// Undo implements gate.Proposer.
func (g *guard) Undo(ctx context.Context, choice gate.UndoChoice) (card.Card, error) {
	if g.planning {
		return card.Card{}, errPlanning
	}
	return g.note(g.gate.Undo(ctx, choice))
}

// Act implements gate.Proposer.
func (g *guard) Act(ctx context.Context, action gate.Action) (card.Card, error) {
	if g.planning {
		return card.Card{}, errPlanning
	}
	return g.note(g.gate.Act(ctx, action))
}

// MakeRoom implements gate.Proposer.
func (g *guard) MakeRoom() { g.gate.MakeRoom() }

func (g *guard) note(settled card.Card, err error) (card.Card, error) {
	if settled.ID != "" {
		g.cards = append(g.cards, settled)
	}
	return settled, err
}
