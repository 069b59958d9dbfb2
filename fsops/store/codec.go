package store

import (
	"encoding/binary"
	"encoding/json"
	"errors"

	"mulligan/fsops"
)

// coder packs or unpacks a record. One function describes each structure for
// both directions, so that the two cannot drift apart.
type coder struct {
	data    []byte
	reading bool
	err     error
}

var errMalformed = errors.New("a journal record is malformed")

type integer interface {
	~int | ~int32 | ~int64 | ~uint8 | ~uint16 | ~uint32 | ~uint64
}

func number[T integer](c *coder, value *T) {
	if !c.reading {
		c.data = binary.AppendVarint(c.data, int64(*value))
		return
	}
	read, size := binary.Varint(c.data)
	if size <= 0 {
		c.data, c.err = nil, errMalformed
		return
	}
	*value, c.data = T(read), c.data[size:]
}

// count codes a length, which can never exceed the bytes that are left.
func (c *coder) count(length int) int {
	if number(c, &length); c.reading && (length < 0 || length > len(c.data)) {
		c.data, c.err = nil, errMalformed
		return 0
	}
	return length
}

func (c *coder) flag(value *bool) bool {
	bit := 0
	if *value {
		bit = 1
	}
	if number(c, &bit); c.reading {
		*value = bit != 0
	}
	return *value
}

// text codes a string as what it shares with the previous one, and the rest.
func text[T ~string](c *coder, value *T, previous T) {
	shared := 0
	if !c.reading {
		shared = sharedStart(string(*value), string(previous))
	}
	number(c, &shared)
	rest := c.count(len(*value) - shared)
	switch {
	case !c.reading:
		c.data = append(c.data, (*value)[shared:]...)
	case shared < 0 || shared > len(previous):
		c.data, c.err = nil, errMalformed
	default:
		*value, c.data = previous[:shared]+T(c.data[:rest]), c.data[rest:]
	}
}

func sharedStart(a, b string) (shared int) {
	limit := min(len(a), len(b))
	for shared+8 <= limit && a[shared:shared+8] == b[shared:shared+8] {
		shared += 8
	}
	for shared < limit && a[shared] == b[shared] {
		shared++
	}
	return shared
}

func list[T any](c *coder, values *[]T, each func(value, previous *T)) {
	if length := c.count(len(*values)); c.reading && length > 0 {
		*values = make([]T, length)
	}
	var previous *T
	for i := 0; i < len(*values) && c.err == nil; i++ {
		if previous == nil {
			previous = new(T)
		}
		each(&(*values)[i], previous)
		previous = &(*values)[i]
	}
}

func (c *coder) rows(rows *[]int32) {
	list(c, rows, func(row, _ *int32) { number(c, row) })
}

// optional reports whether there is a value to code.
func optional[T any](c *coder, value **T) bool {
	present := *value != nil
	if c.flag(&present) && c.reading {
		*value = new(T)
	}
	return present
}

func (c *coder) version(v *fsops.Version) {
	if number(c, &v.Kind); v.Kind == fsops.Absent {
		return
	}
	c.flag(&v.Placeholder)
	number(c, &v.Links)
	number(c, &v.Mode)
	number(c, &v.Size)
	number(c, &v.ModTime)
	number(c, &v.ChangeTime)
	number(c, &v.BirthTime)
	number(c, &v.Inode)
	text(c, &v.Digest, "")
}

func (c *coder) header(header *fsops.Header) {
	var encoded []byte
	if !c.reading {
		encoded, c.err = json.Marshal(header)
	}
	content := string(encoded)
	if text(c, &content, ""); c.reading && json.Unmarshal([]byte(content), header) != nil {
		c.data, c.err = nil, errMalformed
	}
}

func (c *coder) plan(plan *fsops.Plan) {
	c.header(&plan.Header)
	list(c, &plan.Steps, c.step)
	list(c, &plan.Waves, func(wave, _ *fsops.Wave) {
		number(c, &wave.Phase)
		c.rows(&wave.Steps)
	})
}

func (c *coder) step(step, previous *fsops.Step) {
	number(c, &step.Op)
	number(c, &step.Stays)
	number(c, &step.Flags)
	text(c, &step.From, previous.From)
	text(c, &step.To, previous.To)
	c.version(&step.Before)
	c.rows(&step.Needs)
	text(c, &step.Origin.Change, previous.Origin.Change)
	number(c, &step.Origin.Row)
	if !optional(c, &step.Detail) {
		return
	}
	detail, earlier := step.Detail, previous.Details()
	text(c, &detail.Staged, earlier.Staged)
	text(c, &detail.Parked, earlier.Parked)
	c.version(&detail.Wanted)
	text(c, &detail.Twin, step.From)
	text(c, &detail.Note, earlier.Note)
	number(c, &detail.Holds.Files)
	number(c, &detail.Holds.Bytes)
	c.flag(&detail.Holds.More)
}

// progress codes how far a change has got, and the results of some rows.
func (c *coder) progress(receipt *fsops.Receipt, rows []int32) {
	c.standing(receipt)
	c.rows(&rows)
	ticket := ""
	for _, row := range rows {
		if c.err != nil || row < 0 || int(row) >= len(receipt.Results) {
			c.err = errMalformed
			return
		}
		result := &receipt.Results[row]
		number(c, &result.Status)
		number(c, &result.Reason)
		if !optional(c, &result.Detail) {
			continue
		}
		detail := result.Detail
		c.version(&detail.After)
		text(c, &detail.Ticket, ticket)
		text(c, &detail.Message, "")
		list(c, &detail.Tree, func(entry, previous *fsops.TreeEntry) {
			text(c, &entry.Path, previous.Path)
			c.version(&entry.Version)
		})
		ticket = detail.Ticket
	}
}

// standing starts a progress record, and can be read without its plan.
func (c *coder) standing(receipt *fsops.Receipt) {
	text(c, &receipt.ID, "")
	number(c, &receipt.Wave)
	number(c, &receipt.End)
	c.flag(&receipt.Closed)
}
