package store

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"mulligan/fsops"
)

// The journal's indexes. Order is a record's offset, in hexadecimal.
const (
	indexedKey   = "index/last"      // the offset of the newest record that is indexed
	changeKeys   = "index/change/"   // id: its entry
	openKeys     = "index/open/"     // id: a change that is not closed
	timelineKeys = "index/timeline/" // order: id
	folderKeys   = "index/folder/"   // folder, NUL, order: id
	editKeys     = "index/edits/"    // path: the edits that stand on it, oldest first
)

// ErrNoChange is the answer for an id that the journal does not hold.
var ErrNoChange = errors.New("there is no such change")

// History is the journal with its indexes.
type History struct {
	kv *KV

	mu       sync.Mutex
	journal  *journal
	families map[fsops.ID]*fsops.Family // by root; a cache
	cached   int                        // steps in it
}

// entry says where a change's records are.
type entry struct {
	Root    fsops.ID `json:"root"`
	Records []int64  `json:"records"`
	// Later lists a root's undos and redos.
	Later []fsops.ID `json:"later,omitempty"`
}

func openHistory(path string, kv *KV) (*History, error) {
	journal, err := openJournal(path)
	if err != nil {
		return nil, err
	}
	kv.follow(journal.flush)
	h := &History{kv: kv, journal: journal, families: map[fsops.ID]*fsops.Family{}}
	if err := h.catchUp(); err != nil {
		return nil, errors.Join(err, journal.file.Close())
	}
	return h, nil
}

// catchUp indexes the records that a crash, or the loss of Badger, left out.
func (h *History) catchUp() error {
	var last, through int64
	known, err := h.kv.Get(indexedKey, &last)
	if known && err == nil {
		_, _, through, err = h.journal.read(last, h.journal.size)
	}
	if err != nil { // the journal has lost its end, so the indexes say too much
		if err := h.kv.db.drop("index/"); err != nil {
			return err
		}
		last = 0
	}
	damage, err := h.journal.scan(through, h.journal.size, func(offset int64, kind byte, content *coder) error {
		var receipt fsops.Receipt
		if last = offset; kind == planRecord {
			if content.header(&receipt.Header); content.err != nil {
				return nil
			}
			return h.indexPlan(receipt.Header, offset)
		}
		content.standing(&receipt)
		err := h.indexProgress(receipt.ID, offset)
		if err == nil && receipt.Closed {
			var whole *fsops.Receipt
			if whole, err = h.receipt(receipt.ID); err == nil {
				err = h.indexClosed(whole)
			}
		}
		if isLost(err) {
			return nil // its plan is in a damaged stretch, which Doctor reports
		}
		return err
	})
	if end := len(damage) - 1; err == nil && end >= 0 && damage[end].to == h.journal.size {
		err = h.journal.cutTail(damage[end].from)
	}
	if err != nil || last < through || last == 0 {
		return err
	}
	return h.kv.Put(indexedKey, last)
}

func isLost(err error) bool {
	return errors.Is(err, ErrNoChange) || errors.Is(err, errDamaged) || errors.Is(err, errMalformed)
}

// Begin records a plan before the disk is touched.
func (h *History) Begin(plan *fsops.Plan) error {
	record := newRecord(planRecord, 512+112*len(plan.Steps))
	record.plan(plan)
	if err := h.kv.db.space.demand(2 * int64(len(record.data))); err != nil { // its results must fit too
		return err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	offset, err := h.journal.append(record, true)
	if err != nil {
		return err
	}
	return errors.Join(h.indexPlan(plan.Header, offset), h.kv.Put(indexedKey, offset))
}

// Record notes how far a change has got.
func (h *History) Record(receipt *fsops.Receipt, rows []int32) error {
	record := newRecord(progressRecord, 64+8*len(rows))
	record.progress(receipt, rows)
	h.mu.Lock()
	defer h.mu.Unlock()
	offset, err := h.journal.append(record, !evident(receipt))
	if err == nil {
		err = h.indexProgress(receipt.ID, offset)
	}
	if err == nil && receipt.Closed {
		h.remember(receipt)
		err = h.indexClosed(receipt)
	}
	if err != nil {
		return err
	}
	return h.kv.Put(indexedKey, offset)
}

// evident reports whether recovery would read this outcome off the disk anyway:
// one plain move, done and flushed. Its closing record is not waited for, and
// reaches the disk a moment later, before the indexes do.
func evident(receipt *fsops.Receipt) bool {
	return receipt.End == fsops.Completed && len(receipt.Steps) == 1 && receipt.Steps[0].Op == fsops.OpMove &&
		receipt.Steps[0].Detail == nil && receipt.Results[0] == fsops.Result{Status: fsops.Done}
}

func (h *History) entry(id fsops.ID) (found entry, err error) {
	known, err := h.kv.Get(changeKeys+string(id), &found)
	if err == nil && !known {
		err = ErrNoChange
	}
	return found, err
}

func order(offset int64, id fsops.ID) string { return fmt.Sprintf("%012x/%s", offset, id) }

// The index functions may see a record twice, after a crash.

func (h *History) indexPlan(header fsops.Header, offset int64) error {
	own := entry{Root: header.ID, Records: []int64{offset}}
	if root, err := h.entry(header.Root); err == nil {
		if own.Root = header.Root; !slices.Contains(root.Later, header.ID) {
			root.Later = append(root.Later, header.ID)
		}
		if err := h.kv.Put(changeKeys+string(header.Root), root); err != nil {
			return err
		}
	}
	return errors.Join(h.kv.Put(changeKeys+string(header.ID), own), h.kv.Put(openKeys+string(header.ID), header.ID), h.place(header, offset))
}

func (h *History) place(header fsops.Header, offset int64) error {
	return errors.Join(h.kv.Put(timelineKeys+order(offset, header.ID), header.ID),
		h.kv.Put(folderKeys+string(header.Folder)+"\x00"+order(offset, header.ID), header.ID))
}

func (h *History) indexProgress(id fsops.ID, offset int64) error {
	own, err := h.entry(id)
	if err != nil || slices.Contains(own.Records, offset) {
		return err
	}
	own.Records = append(own.Records, offset)
	return h.kv.Put(changeKeys+string(id), own)
}

func (h *History) indexClosed(receipt *fsops.Receipt) error {
	if open, err := h.kv.Get(openKeys+string(receipt.ID), new(fsops.ID)); err != nil || !open {
		return err
	}
	defer h.kv.Delete(openKeys + string(receipt.ID))
	for row := range receipt.Steps {
		step := &receipt.Steps[row]
		if step.Op != fsops.OpEdit || receipt.Results[row].Status != fsops.Done {
			continue
		}
		family, err := h.family(receipt.ID)
		if err != nil {
			return err
		}
		origin := family.Standing(family.Receipt(receipt.ID), row).Origin
		edits, err := h.Edits(origin.Step().From)
		if err != nil {
			return err
		}
		if edits = slices.DeleteFunc(edits, func(ref fsops.Ref) bool { return ref == origin.Ref() }); receipt.Depth%2 == 0 {
			edits = append(edits, origin.Ref())
		}
		if err := h.kv.Put(editKeys+origin.Step().From, edits); err != nil {
			return err
		}
	}
	return nil
}

// Stamp changes whenever the family of a change does.
func (h *History) Stamp(id fsops.ID) (int64, error) {
	own, err := h.entry(id)
	if err == nil && own.Root != id {
		own, err = h.entry(own.Root)
	}
	var stamp int64
	for _, member := range own.Later {
		later, _ := h.entry(member)
		own.Records = append(own.Records, later.Records...)
	}
	for _, offset := range own.Records {
		stamp = max(stamp, offset)
	}
	return stamp, err
}

// Edits lists the edits that stand on a path, oldest first.
func (h *History) Edits(path string) (edits []fsops.Ref, err error) {
	_, err = h.kv.Get(editKeys+path, &edits)
	return edits, err
}

// Mention gives a card that is not a change its place in the timeline.
func (h *History) Mention(header fsops.Header) error {
	return h.place(header, h.Size()-1)
}

// Timeline visits cards newest first, all or those made in one folder, until
// visit returns false. A cursor from an earlier visit resumes after it.
func (h *History) Timeline(folder *string, cursor string, visit func(id fsops.ID, cursor string) bool) error {
	keys := Range{Prefix: timelineKeys, Reverse: true}
	if folder != nil {
		keys.Prefix = folderKeys + *folder + "\x00"
	}
	if cursor != "" {
		keys.Past = keys.Prefix + cursor
	}
	return Scan(h.kv, keys, func(key string, id fsops.ID) bool { return visit(id, key[len(keys.Prefix):]) })
}

// Size is the journal's length in bytes.
func (h *History) Size() int64 {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.journal.size
}
