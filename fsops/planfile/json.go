package planfile

import (
	"bytes"
	"encoding/json/jsontext"
	"errors"
	"io"
	"slices"
	"unicode/utf8"

	"mulligan/fsops"
)

// Decode parses one JSON item.
func Decode(raw []byte) (fsops.Item, error) {
	reader := newJSONReader(raw)
	item, err := reader.item()
	if err == nil && reader.next() < len(raw) {
		err = fsops.Problemf("more follows the item")
	}
	if err != nil {
		problem := explain(err)
		return fsops.Item{}, &fsops.Problem{Message: "The item is not valid: " + problem.Message + ".", Hint: problem.Hint}
	}
	return item, nil
}

type jsonReader struct {
	content []byte
	decoder *jsontext.Decoder
	items   []fsops.Item
}

func newJSONReader(content []byte) *jsonReader {
	// Names may be any bytes. The keys that matter are checked for repeats below, which is faster.
	return &jsonReader{content: content, decoder: jsontext.NewDecoder(bytes.NewBuffer(content),
		jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))}
}

func readJSON(content []byte) ([]fsops.Item, error) {
	r := newJSONReader(content)
	r.items = make([]fsops.Item, 0, min(bytes.Count(content, []byte("{")), fsops.MaxItems))
	for r.next() < len(content) {
		start, read := r.next(), r.collect
		switch {
		case r.decoder.PeekKind() == '[':
			read = r.list
		case len(r.items) == 0 && wrapsItems(content[start:]):
			read = r.wrapper
		}
		if err := read(); err != nil {
			return nil, r.locate(start, err)
		}
	}
	return r.items, nil
}

// next is the offset at which the next value starts.
func (r *jsonReader) next() int {
	offset := int(r.decoder.InputOffset())
	for separated := r.decoder.StackDepth() == 0; offset < len(r.content); offset++ {
		switch c := r.content[offset]; {
		case c == ',' && !separated:
			separated = true
		case c != ' ' && c != '\n' && c != '\r' && c != '\t':
			return offset
		}
	}
	return offset
}

// locate names the line of a fault in the value at start. A line that was cut
// short is noticed only on the next, so a value is blamed where it starts
// unless it is laid out over many lines.
func (r *jsonReader) locate(start int, err error) error {
	if _, located := errors.AsType[fault](err); located {
		return err
	}
	first, _, _ := bytes.Cut(r.content[start:], []byte("\n"))
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && len(bytes.Trim(first, blank)) <= 1 {
		start = min(int(syntax.ByteOffset), len(r.content))
	}
	start = min(start, len(bytes.TrimRight(r.content, blank)))
	return atLine(1+bytes.Count(r.content[:start], []byte("\n")), explain(err))
}

func explain(err error) *fsops.Problem {
	if problem, ok := errors.AsType[*fsops.Problem](err); ok {
		return problem
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return fsops.Problemf("the JSON ends too soon")
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		err = syntax.Err
	}
	return fsops.Problemf("it is not valid JSON (%s)", fsops.Escape(err.Error()))
}

// wrapsItems recognises {"title": ..., "items": [...]}.
func wrapsItems(content []byte) (wraps bool) {
	r := newJSONReader(content)
	_ = r.members(func(key []byte) error { // a fault is reported when the value is read in earnest
		if wraps = string(key) == "items"; wraps || string(key) == "op" {
			return io.EOF
		}
		return r.decoder.SkipValue()
	})
	return wraps
}

func (r *jsonReader) wrapper() error {
	return r.members(func(key []byte) error {
		if string(key) == "items" {
			return r.list()
		}
		return r.decoder.SkipValue()
	})
}

func (r *jsonReader) list() error {
	token, err := r.decoder.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != '[' {
		return fsops.Problemf(`"items" must be an array`)
	}
	for r.decoder.PeekKind() != ']' {
		start := r.next()
		if err := r.collect(); err != nil {
			return r.locate(start, err)
		}
	}
	_, err = r.decoder.ReadToken()
	return err
}

func (r *jsonReader) collect() error {
	item, err := r.item()
	if err == nil {
		r.items, err = add(r.items, item)
	}
	return err
}

// members calls read with each key of an object, to consume its value.
func (r *jsonReader) members(read func(key []byte) error) error {
	token, err := r.decoder.ReadToken()
	if err != nil {
		return err
	}
	if token.Kind() != '{' {
		return fsops.Problemf("an item must be a JSON object").Hintf(`For example: {"op":"move","from":"a.pdf","to":"Acme/a.pdf"}`)
	}
	for r.decoder.PeekKind() != '}' {
		key, err := r.value()
		if err != nil {
			return err
		}
		if err := read(unquote(key)); err != nil {
			return err
		}
	}
	_, err = r.decoder.ReadToken()
	return err
}

// value returns the next value as a part of the content, so it stays valid.
func (r *jsonReader) value() ([]byte, error) {
	value, err := r.decoder.ReadValue()
	end := int(r.decoder.InputOffset())
	return r.content[end-len(value) : end], err
}

// unquote decodes a valid JSON string, keeping bytes that are not UTF-8.
func unquote(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') < 0 {
		return quoted[1 : len(quoted)-1]
	}
	if text, err := jsontext.AppendUnquote(nil, quoted); err == nil {
		return text
	}
	var path fsops.Path
	_ = path.UnmarshalJSON(quoted) // the decoder has checked its syntax
	return []byte(path)
}

func (r *jsonReader) item() (fsops.Item, error) {
	var written fields
	var others map[string][]byte
	start := r.next()
	err := r.members(func(key []byte) error {
		value, err := r.value()
		if err != nil {
			return err
		}
		field := written.keyed(key)
		switch {
		case value[0] == 'n':
		case field == nil && others == nil:
			others = map[string][]byte{string(key): value}
		case field == nil && others[string(key)] == nil:
			others[string(key)] = value
		case field == nil || *field != "":
			return fsops.Problemf("“%s” is given twice", excerpt(string(key)))
		case value[0] != '"':
			return fsops.Problemf("%q must be a string", key)
		default:
			*field = string(unquote(value))
		}
		return nil
	})
	if err != nil {
		return fsops.Item{}, err
	}
	if written.op == "" && (len(others) > 0 || written.to == "") {
		return fsops.Item{}, fsops.Problemf(`the item has no "op"`)
	}
	item, err := written.item()
	if err != nil || !writesContent(item.Op) {
		return item, err
	}
	item.ItemDetail = &fsops.ItemDetail{Edit: fsops.Edit{Op: written.word(), Args: slices.Clone(r.content[start:r.decoder.InputOffset()])}}
	return item, checkEdit(item.Edit.Op, others)
}

func (f *fields) keyed(key []byte) *string {
	switch string(key) {
	case "op":
		return &f.op
	case "from":
		return &f.from
	case "to":
		return &f.to
	case "path":
		return &f.path
	}
	return nil
}

// checkEdit finds what makes an edit malformed whatever its file holds.
func checkEdit(op string, args map[string][]byte) error {
	var required []string
	switch op {
	case "edit":
		required = []string{"old", "new"}
	case "write_range":
		required = []string{"range", "values"}
	case "format_range":
		required = []string{"range"}
	case "create_sheet":
		required = []string{"sheet"}
	}
	for _, key := range required {
		if args[key] == nil {
			return fsops.Problemf("%s needs %q", op, key)
		}
	}
	for key, value := range args {
		if !utf8.Valid(value) {
			return fsops.Problemf("“%s” is not UTF-8 text", excerpt(key)).Hintf("Save the plan as UTF-8.")
		}
		if wanted, starts := shapeOf(key); wanted != "" && !bytes.ContainsAny(value[:1], starts) {
			return fsops.Problemf("%q must be %s", key, wanted)
		}
	}
	return nil
}

// shapeOf names the JSON type that an edit's argument must have, and the bytes that can start one.
func shapeOf(key string) (wanted, starts string) {
	switch key {
	case "old", "new", "text", "sheet", "range":
		return "a string", `"`
	case "all":
		return "true or false", "tf"
	}
	return "", ""
}
