// Package content reads what is in files: their text, their tags, and the
// fields of invoices. Bytes go in, and every parser runs in a worker process.
package content

import (
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
)

// Format is a family of files that one parser reads.
type Format string

// The formats. A file of no known format has the empty one.
const (
	PDF       Format = "pdf"
	Word      Format = "word"
	Workbook  Format = "workbook"
	Slides    Format = "slides"
	Open      Format = "opendocument"
	Web       Format = "web"
	Mail      Format = "mail"
	XML       Format = "xml"
	Plain     Format = "text"
	Separated Format = "csv"
	Picture   Format = "picture"
	Audio     Format = "audio"
	Video     Format = "video"
	// Closed documents may well be invoices, so it is worth saying that they were not read.
	Closed Format = "closed"
)

// IsText reports whether a file's text is simply its bytes, decoded.
func (f Format) IsText() bool { return f == Plain || f == Separated || f == XML }

// FormatOf goes by a file's name.
func FormatOf(name string) Format {
	switch extensionOf(name) {
	case "pdf":
		return PDF
	case "docx", "docm", "dotx":
		return Word
	case "xlsx", "xlsm", "xltx":
		return Workbook
	case "pptx", "pptm", "ppsx":
		return Slides
	case "odt", "ods", "odp", "odg", "ott":
		return Open
	case "html", "htm", "xhtml":
		return Web
	case "eml", "mht", "mhtml":
		return Mail
	case "xml":
		return XML
	case "txt", "text", "md", "markdown":
		return Plain
	case "csv", "tsv":
		return Separated
	case "jpg", "jpeg", "jpe", "png", "tif", "tiff", "webp", "heic", "heif", "hif", "avif", "dng", "cr2", "nef", "arw", "pef":
		return Picture
	case "mp3", "m4a", "m4b", "flac", "ogg", "oga", "opus", "dsf":
		return Audio
	case "mp4", "m4v", "mov", "3gp":
		return Video
	case "doc", "xls", "ppt", "rtf", "msg", "pages", "numbers":
		return Closed
	}
	return ""
}

func extensionOf(name string) string {
	return strings.ToLower(strings.TrimPrefix(filepath.Ext(name), "."))
}

// BillFields are read from the text of an invoice or a receipt. "document" says which it is.
func BillFields() []string {
	return []string{"vendor", "date", "number", "total", "currency", "document"}
}

// Credit is a further field, which is set for a credit note.
const Credit = "credit"

// Fields names what can be asked for.
func Fields() []string {
	return slices.Concat(BillFields(), []string{"taken", "camera", "title", "author", "pages", "artist", "album", "track", "genre", "year"})
}

// Result is what one file holds.
type Result struct {
	// Fields has no entry for what is unknown.
	Fields map[string]string `json:"fields,omitempty"`
	Text   string            `json:"text,omitempty"`
	// NoText is a sentence, set if a document had no text to read.
	NoText string `json:"noText,omitempty"`
	// Partial is set if Text leaves out some of the file.
	Partial bool `json:"partial,omitempty"`
	// Took is the worker's time, less that of starting.
	Took time.Duration `json:"took,omitempty"`
}

// set keeps a field as one short line.
func (r *Result) set(field, value string) {
	value = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(value, ""), func(r rune) bool { return r <= ' ' || unicode.IsSpace(r) }), " ")
	if value == "" {
		return
	}
	if r.Fields == nil {
		r.Fields = map[string]string{}
	}
	r.Fields[field] = strings.ToValidUTF8(value[:min(len(value), 300)], "")
}
