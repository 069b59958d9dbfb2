// Package guest lets other people view, send and sign files, through a small
// web server that has no route to the owner's API. The owner's orders are
// action cards, and whatever a guest sends becomes a card too.
package guest

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"mulligan/app/card"
	"mulligan/app/events"
	"mulligan/app/gate"
	"mulligan/app/guest/sharing"
	"mulligan/app/keychain"
	"mulligan/app/settings"
	"mulligan/fsops"
	"mulligan/fsops/content"
	"mulligan/fsops/store"
)

// Topic is published when what is open changes.
const Topic events.Topic = "sharing"

// Parts is what the service is built from.
type Parts struct {
	// Folder holds its records, frozen documents and waiting uploads.
	Folder string
	// Compiled is where the PDF engine keeps its code.
	Compiled string
	Files    fsops.Reader
	Store    *store.Store
	Settings *settings.Settings
	Feed     *events.Feed
	PDFs     PDFs
	// Withheld reports whether a path must stay out of a shared folder.
	Withheld func(path string) bool
	// Begin starts a guest's request, which the caller ends.
	Begin func(Visit) (gate.Proposer, func(), error)
	// SaveNote adds to the agent's memory.
	SaveNote func(text string) error
	Now      func() time.Time
}

// PDFs measures and draws pages.
type PDFs interface {
	PageSizes(ctx context.Context, pdf []byte) ([]content.PageSize, error)
	Render(ctx context.Context, pdf []byte, page, width int) ([]byte, error)
}

// Visit is a guest's request to the owner. It reaches only Folder and Spool.
type Visit struct {
	Guest, Folder, Spool string
	OnCard               func(card.Card)
}

// Service is safe for concurrent use.
type Service struct {
	Parts
	ctx    context.Context
	keys   *keychain.Keys
	record store.Record[state]
	// saved is replaced whole and never altered, so that every request can read it without a lock.
	saved    atomic.Pointer[state]
	changing sync.Mutex
	// secret signs the cookies of unlocked links, until the service stops.
	secret  string
	limiter limiter
	work    sync.WaitGroup
	// visiting is read-locked by each request, and locked for good when the service stops.
	visiting sync.RWMutex

	listening sync.Mutex
	site      *site

	// mu guards the rest.
	mu       sync.Mutex
	followed map[item]followed
	// busy holds the uploads that are on a card, and the guests who are sending or asking.
	busy map[string]bool
	// fetched is the version of each file that an editor last downloaded.
	fetched map[[2]string]fsops.Version
	drafts  map[string]draft
}

// Open reads the records. Nothing is served before Run.
func Open(ctx context.Context, parts Parts) (*Service, error) {
	parts.Settings.Declare(declared()...)
	s := &Service{
		Parts: parts, ctx: ctx, secret: rand.Text(), site: &site{mode: off},
		keys:     keychain.Open(store.File(filepath.Join(parts.Folder, "keys.json"))),
		record:   store.Record[state]{File: store.File(filepath.Join(parts.Folder, "sharing.json"))},
		followed: map[item]followed{}, busy: map[string]bool{}, fetched: map[[2]string]fsops.Version{}, drafts: map[string]draft{},
	}
	saved, err := s.record.Read()
	s.saved.Store(&saved)
	if err == nil {
		err = os.MkdirAll(s.Folder, 0o700)
	}
	if err == nil {
		s.Folder, err = filepath.EvalSymlinks(s.Folder)
	}
	if err == nil {
		err = s.sweep()
	}
	return s, err
}

// Run serves guests as the settings say, until Open's context ends.
func (s *Service) Run() {
	s.resume()
	for s.ctx.Err() == nil {
		changed := s.Feed.Changed()
		s.serving(false)
		select {
		case <-changed:
		case <-s.ctx.Done():
		}
	}
	s.serving(false)
	s.visiting.Lock()
	s.work.Wait()
}

// Needed reports whether the service has to stay up for guests.
func (s *Service) Needed() bool { return s.Settings.Text(Mode) != off }

// Do proposes an order. Its Path is already resolved and known to be in the proposer's reach.
func (s *Service) Do(ctx context.Context, proposer gate.Proposer, order sharing.Order) (card.Card, error) {
	o, err := s.read(order)
	if err != nil {
		return card.Card{}, err
	}
	prepare := map[sharing.Action]func(context.Context) (gate.Action, error){
		sharing.Link: o.link, sharing.Share: o.share, sharing.Revoke: o.revoke, sharing.Renew: o.renew,
		sharing.Invite: o.invite, sharing.Resend: o.resend, sharing.SetRole: o.setRole, sharing.Remove: o.remove,
		sharing.Request: o.request, sharing.Add: o.add, sharing.Remind: o.remind, sharing.Close: o.close,
		sharing.Sign: o.sign, sharing.Void: o.void, sharing.Accept: o.accept, sharing.Discard: o.discard,
	}[order.Action]
	if prepare == nil {
		return card.Card{}, fsops.Problemf("“%s” is not a sharing action.", fsops.Escape(string(order.Action)))
	}
	action, err := prepare(ctx)
	if err != nil {
		return card.Card{}, err
	}
	if action.Subject != nil {
		defer s.guarded(func() { delete(s.drafts, action.Subject.ID) })
	}
	return proposer.Act(ctx, action)
}

func (s *Service) guarded(use func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	use()
}

func locked[T any](s *Service, use func() T) T {
	s.mu.Lock()
	defer s.mu.Unlock()
	return use()
}

// claim marks something as busy until release, or returns nil if it already is.
func (s *Service) claim(key string) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.busy[key] {
		return nil
	}
	s.busy[key] = true
	return func() { s.guarded(func() { delete(s.busy, key) }) }
}

func (s *Service) isBusy(key string) bool { return locked(s, func() bool { return s.busy[key] }) }
