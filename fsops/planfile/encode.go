package planfile

import (
	"bytes"
	"cmp"
	"encoding/json/jsontext"
	"fmt"
	"unicode/utf8"

	"mulligan/fsops"
)

// Encode writes an item as one line of JSON, with no newline. Content that is
// not text is given by its size alone.
func Encode(item fsops.Item) []byte {
	var detail fsops.ItemDetail
	if item.ItemDetail != nil {
		detail = *item.ItemDetail
	}
	word := item.Op.String()
	switch {
	case item.Op == fsops.OpEdit && detail.Edit.Content != nil:
		word = "write"
	case item.Op == fsops.OpEdit:
		word = cmp.Or(detail.Edit.Op, word)
	}
	line := member(make([]byte, 0, 32+len(item.Path)+len(item.To)), "op", word)
	line[0] = '{'
	if item.To == "" {
		line = member(line, "path", item.Path)
	} else {
		line = member(member(line, "from", item.Path), "to", item.To)
	}
	if detail.Twin != "" {
		line = member(line, "twin", detail.Twin)
	}
	if detail.Stays != "" {
		line = member(line, "stays", detail.Stays)
	}
	return append(appendEdit(line, detail.Edit), '}')
}

func member(line []byte, key, value string) []byte {
	quoted, _ := fsops.Path(value).MarshalJSON() // it cannot fail
	line = append(append(append(line, `,"`...), key...), `":`...)
	return append(line, quoted...)
}

func appendEdit(line []byte, edit fsops.Edit) []byte {
	switch {
	case edit.Content != nil && utf8.Valid(edit.Content):
		return member(line, "text", string(edit.Content))
	case edit.Content != nil:
		return fmt.Appendf(line, `,"bytes":%d`, len(edit.Content))
	case edit.Args == nil:
		return line
	}
	args := newJSONReader(edit.Args)
	_ = args.members(func(key []byte) error { // faulty arguments are shown as far as they go
		raw, err := args.value()
		if err != nil || new(fields).keyed(key) != nil {
			return err
		}
		value := jsontext.Value(bytes.Clone(raw))
		name, _ := fsops.Path(key).MarshalJSON()
		err = value.Compact()
		line = fmt.Appendf(line, ",%s:%s", name, []byte(value))
		return err
	})
	return line
}
