package chat

import (
	"context"
	"slices"
	"sync/atomic"

	"mulligan/app/card"
	"mulligan/app/events"
	"mulligan/app/gate"
	"mulligan/app/thread"
	"mulligan/app/tools"
	"mulligan/fsops"
)

// Options describe a request.
type Options struct {
	Agent    string
	Audience tools.Audience
	Consent  gate.Consent
	// Scope, if set, alters the conversation's usual reach.
	Scope func(*fsops.Scope)
	// OnCard is told of each card as it first appears.
	OnCard func(card.Card)
}

// Request is work under way in a conversation. It implements Turn.
type Request struct {
	chats   *Chats
	room    *room
	gate    *gate.Request
	ctx     context.Context
	cancel  context.CancelFunc
	options Options
	scope   fsops.Scope
	// attended requests were made by the person, who waits for their end.
	// Of those, the conversing ones have an agent that carries on from a note.
	attended, conversing bool

	hasFloor atomic.Bool

	// The lock of Chats guards these.
	entries    []thread.Entry
	background int
}

// Begin starts a request for an agent that is not answering the person, such as
// an MCP client or a workflow. The caller must End it.
func (c *Chats) Begin(conversation string, options Options) (*Request, error) {
	return c.begin(conversation, &Request{options: options})
}

func (c *Chats) begin(conversation string, r *Request) (*Request, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if r.room = c.rooms[conversation]; r.room == nil {
		return nil, errNoConversation
	}
	if c.ctx.Err() != nil {
		return nil, fsops.Problemf("Mulligan is stopping.").Hintf("Try again.")
	}
	r.chats, r.scope = c, c.parts.Scope(string(r.room.Folder))
	if r.options.Scope != nil {
		r.options.Scope(&r.scope)
	}
	r.ctx, r.cancel = context.WithCancel(c.ctx)
	r.gate = c.parts.Gate.Begin(r.ctx, gate.Origin{
		Conversation: conversation, Agent: r.options.Agent, Scope: r.scope, Consent: r.options.Consent,
		OnCard: r.onCard, OnBackground: r.onBackground,
	})
	r.room.requests = append(r.room.requests, r)
	if r.attended {
		c.busy.Add(1)
	}
	return r, nil
}

// ID is the Request of its cards.
func (r *Request) ID() string { return r.gate.ID }

// End expires whatever the request has waiting. It may be called again.
func (r *Request) End() {
	r.cancel()
	c := r.chats
	c.mu.Lock()
	defer c.mu.Unlock()
	if at := slices.Index(r.room.requests, r); at >= 0 {
		r.room.requests = slices.Delete(r.room.requests, at, at+1)
		c.parts.Feed.Publish(events.Conversation, r.room.ID)
	}
}

// Env implements Turn.
func (r *Request) Env() tools.WriteEnv {
	return tools.WriteEnv{
		Proposer: r.gate,
		Scope:    r.scope, Files: r.chats.parts.Files, Worker: r.gate, Conversation: r.room.ID, Audience: r.options.Audience,
		Show: func(entry thread.Entry) { r.Post(entry) },
	}
}

// Post implements Turn.
func (r *Request) Post(entry thread.Entry) string {
	c := r.chats
	if r.options.Consent.DryRun {
		entry = c.stamp(entry)
	} else {
		// Whoever waits on the request gets the entry even if it cannot be stored.
		entry, _ = c.Post(r.room.ID, entry)
	}
	if r.attended {
		c.mu.Lock()
		defer c.mu.Unlock()
		if at := slices.IndexFunc(r.entries, func(earlier thread.Entry) bool { return earlier.ID == entry.ID }); at >= 0 {
			r.entries[at] = entry
		} else {
			r.entries = append(r.entries, entry)
		}
		c.parts.Feed.Publish(events.Conversation, r.room.ID)
	}
	return entry.ID
}

// Earlier implements Turn.
func (r *Request) Earlier(limit int) ([]thread.Entry, error) {
	entries, _, err := r.chats.Entries(r.room.ID, r.ID(), limit)
	return entries, err
}

func (r *Request) onCard(shown card.Card) {
	r.Post(thread.Entry{Role: thread.Card, CardID: shown.ID})
	if r.options.OnCard != nil {
		r.options.OnCard(shown)
	}
}
