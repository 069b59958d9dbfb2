package gate

import (
	"context"
	"errors"
	"time"

	"mulligan/app/card"
	"mulligan/fsops"
)

// Proposer is all that an agent can do to the world. Each call returns once
// its card has settled, and the card says what happened: a refusal is a
// declined card, not an error. If ctx ends while the card waits, it expires.
type Proposer interface {
	// Propose returns ErrNothingToDo if no item would change anything.
	Propose(ctx context.Context, intent fsops.Intent) (card.Card, error)
	// Undo proposes taking a change back. It returns ErrNothingToDo if nothing stands.
	Undo(ctx context.Context, choice UndoChoice) (card.Card, error)
	// Act always asks.
	Act(ctx context.Context, action Action) (card.Card, error)
	// MakeRoom comes before working out what may be a very large change.
	MakeRoom()
}

// Worker is what even a read-only tool may do.
type Worker interface {
	// MayRead is called before reading the contents of files. It asks once the
	// request has passed 200, and returns a *Refused if the answer is no.
	MayRead(ctx context.Context, reading Reading) error
	// Job runs work and returns its error. If it takes more than a moment, a
	// card shows its progress and the person can keep asking.
	Job(ctx context.Context, job Job) error
}

// ErrNothingToDo is returned in place of a card that would have no rows.
var ErrNothingToDo = errors.New("there is nothing to change")

// Refused is the person's "Not now" to reading files.
type Refused struct{ Note string }

func (r *Refused) Error() string { return "the person chose not to have the files read" }

// UndoChoice picks what to take back.
type UndoChoice struct {
	// ID is the change. Empty means the newest that stands in the folder you're in.
	ID fsops.ID
	// Redo takes back the newest undo, or that of ID.
	Redo bool
	// Rows and Only narrow it, by index or by a path on either side.
	Rows []int
	Only []string
	// Merge is "Undo around my edits".
	Merge bool
	// Exposes, if set, reports whether a move would let the agent read what is kept from it.
	Exposes func(from, to string) bool
}

// Action is an effect that is not a file change. Its strings are escaped by the gate.
type Action struct {
	// Label is "Workspace action" when empty.
	Label   string
	Title   string
	Summary string
	Facts   []card.Fact
	Warning string
	// WayBack says how to reverse it, since Undo cannot.
	WayBack string
	Subject *card.Subject
	// Run is called at most once, after the person has allowed it and that is
	// durable. An error that wraps context.DeadlineExceeded reads as uncertain.
	Run func(ctx context.Context) (Acted, error)
}

// Acted is what an action really did.
type Acted struct {
	Notice string
	URL    string
	// Facts are added to the card's, for links to copy and the like.
	Facts []card.Fact
	// Secret keeps URL and Facts out of the store: the card has them only while the service runs.
	Secret bool
}

// Reading describes files about to be read.
type Reading struct {
	Count int
	// Place is where they are, and What is read from each.
	Place, What string
	// Estimate is measured, from earlier reads on this computer.
	Estimate time.Duration
	// SentTo names who receives any of it, or is empty if nothing leaves this computer.
	SentTo string
}

// Job is long work.
type Job struct {
	Title string
	// Unit ends the progress line, as in "340 of 1,240 files read".
	Unit string
	// Work may call report from any goroutine, as often as it likes.
	Work func(ctx context.Context, report func(done, total int)) error
}
