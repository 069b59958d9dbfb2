package store

import (
	"slices"

	"mulligan/fsops"
)

// cachedSteps bounds the families kept in memory, apart from the newest.
const cachedSteps = 100_000

// receipt reads a change from the journal.
func (h *History) receipt(id fsops.ID) (*fsops.Receipt, error) {
	own, err := h.entry(id)
	if err != nil {
		return nil, err
	}
	receipt := &fsops.Receipt{}
	for _, offset := range own.Records {
		kind, content, _, err := h.journal.read(offset, h.journal.size)
		if err == nil {
			err = unpack(receipt, kind, content)
		}
		if err != nil {
			return nil, err
		}
	}
	return receipt, nil
}

func unpack(receipt *fsops.Receipt, kind byte, content *coder) error {
	if kind == planRecord {
		content.plan(&receipt.Plan)
		receipt.Results = make([]fsops.Result, len(receipt.Steps))
	} else {
		content.progress(receipt, nil)
	}
	if content.err == nil && (receipt.Wave < 0 || receipt.Wave > len(receipt.Waves) || kind == planRecord && !coherent(&receipt.Plan)) {
		return errMalformed
	}
	return content.err
}

// coherent reports whether every number in a plan points at something.
func coherent(plan *fsops.Plan) bool {
	stray := func(row int32) bool { return row < 0 || int(row) >= len(plan.Steps) }
	for row := range plan.Steps {
		if step := &plan.Steps[row]; step.Op < fsops.OpMove || step.Op > fsops.OpEdit || slices.ContainsFunc(step.Needs, stray) {
			return false
		}
	}
	return !slices.ContainsFunc(plan.Waves, func(wave fsops.Wave) bool { return slices.ContainsFunc(wave.Steps, stray) })
}

// Family returns the family of any of its members. Its receipts are shared, and must not be changed.
func (h *History) Family(id fsops.ID) (*fsops.Family, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.family(id)
}

func (h *History) family(id fsops.ID) (*fsops.Family, error) {
	own, err := h.entry(id)
	if err != nil {
		return nil, err
	}
	if family := h.families[own.Root]; family != nil && family.Receipt(id) != nil {
		return family, nil
	}
	root, err := h.entry(own.Root)
	if err != nil {
		return nil, err
	}
	var receipts []*fsops.Receipt
	for _, member := range append([]fsops.ID{own.Root}, root.Later...) {
		receipt, err := h.receipt(member)
		if err != nil {
			return nil, err
		}
		receipts = append(receipts, receipt)
	}
	family := fsops.NewFamily(receipts)
	if !slices.ContainsFunc(receipts, func(receipt *fsops.Receipt) bool { return !receipt.Closed }) {
		h.cache(family)
	}
	return family, nil
}

// remember spares the next undo or page of rows a trip to the journal.
func (h *History) remember(receipt *fsops.Receipt) {
	for row := range receipt.Steps {
		if detail := receipt.Steps[row].Detail; detail != nil && (detail.Content != nil || detail.Tree != nil) {
			delete(h.families, receipt.Root) // it holds whole documents, which the journal's copy does not
			return
		}
	}
	root := receipt.Root
	if root == "" {
		root = receipt.ID
	}
	var receipts []*fsops.Receipt
	if family := h.families[root]; family != nil {
		receipts = slices.Clone(family.Receipts)
	}
	if at := slices.IndexFunc(receipts, func(member *fsops.Receipt) bool { return member.ID == receipt.ID }); at >= 0 {
		receipts[at] = receipt
	} else {
		receipts = append(receipts, receipt)
	}
	if own, err := h.entry(root); err != nil || len(own.Later)+1 != len(receipts) {
		delete(h.families, root)
		return
	}
	h.cache(fsops.NewFamily(receipts))
}

func (h *History) cache(family *fsops.Family) {
	steps := 0
	for _, receipt := range family.Receipts {
		steps += len(receipt.Steps) + 20 // a receipt's header weighs about that many
	}
	if h.cached += steps; h.cached > cachedSteps {
		clear(h.families)
		h.cached = steps
	}
	h.families[family.Receipts[0].ID] = family
}

// Forget drops what is cached, for a service that has gone quiet.
func (h *History) Forget() { h.forgetOver(0) }

// Lighten drops a family that is cached only for being the newest.
func (h *History) Lighten() { h.forgetOver(cachedSteps) }

func (h *History) forgetOver(steps int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.cached > steps {
		clear(h.families)
		h.cached = 0
	}
}

// Unclosed returns the changes that a crash cut off, oldest first.
func (h *History) Unclosed() (receipts []*fsops.Receipt, err error) {
	var ids []fsops.ID
	if err := Scan(h.kv, Range{Prefix: openKeys}, func(_ string, id fsops.ID) bool { ids = append(ids, id); return true }); err != nil {
		return nil, err
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, id := range ids {
		receipt, err := h.receipt(id)
		if err == nil {
			receipts = append(receipts, receipt)
		} else if !isLost(err) {
			return nil, err
		}
	}
	return receipts, nil
}

// Replay visits every closed change in order, straight from the journal, and
// returns how many stretches of it are damaged.
func (h *History) Replay(visit func(*fsops.Receipt) error) (damaged int, err error) {
	h.Lighten()
	open := map[fsops.ID]*fsops.Receipt{}
	damage, err := h.journal.scan(0, h.Size(), func(_ int64, kind byte, content *coder) error {
		receipt := &fsops.Receipt{}
		if kind == progressRecord {
			peek := *content
			peek.standing(receipt)
			if receipt = open[receipt.ID]; receipt == nil {
				return nil
			}
		}
		if unpack(receipt, kind, content) != nil {
			damaged++
			return nil
		}
		if open[receipt.ID] = receipt; !receipt.Closed {
			return nil
		}
		delete(open, receipt.ID)
		return visit(receipt)
	})
	return damaged + len(damage), err
}
