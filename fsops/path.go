package fsops

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Path is a file name or path that survives JSON. A byte that is not UTF-8
// travels as a lone surrogate, \udc80 to \udcff, as in Python's os.fsdecode.
type Path string

// MarshalJSON implements json.Marshaler.
func (p Path) MarshalJSON() ([]byte, error) {
	out := append(make([]byte, 0, len(p)+2), '"')
	for rest := string(p); rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		switch {
		case r == utf8.RuneError && size == 1:
			out = fmt.Appendf(out, `\udc%02x`, rest[0])
		case r < ' ':
			out = fmt.Appendf(out, `\u%04x`, r)
		case r == '"' || r == '\\':
			out = append(out, '\\', rest[0])
		default:
			out = append(out, rest[:size]...)
		}
		rest = rest[size:]
	}
	return append(out, '"'), nil
}

// jsonEscape takes a surrogate pair whole, so that its second half is not read as a byte.
var jsonEscape = regexp.MustCompile(`(?i)\\ud[89ab]..\\ud[c-f]..|\\u[0-9a-f]{4}|\\.`)

// UnmarshalJSON implements json.Unmarshaler.
func (p *Path) UnmarshalJSON(data []byte) (err error) {
	if len(data) < 2 || data[0] != '"' {
		return json.Unmarshal(data, (*string)(p))
	}
	text := string(data[1 : len(data)-1])
	if strings.Contains(text, `\`) {
		text = jsonEscape.ReplaceAllStringFunc(text, func(escape string) (plain string) {
			if code, bad := strconv.ParseUint(escape[2:], 16, 16); bad == nil && code >= 0xdc80 && code <= 0xdcff {
				return string([]byte{byte(code)})
			}
			if bad := json.Unmarshal([]byte(`"`+escape+`"`), &plain); bad != nil {
				err = bad
			}
			return plain
		})
	}
	*p = Path(text)
	return err
}

// Escape makes a name or title safe to show. Controls, characters that change
// direction or cannot be seen, and stray bytes appear as escapes.
func Escape(text string) string {
	if !strings.ContainsFunc(text, deceptive) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if deceptive(r) {
			quoted := strconv.QuoteToASCII(text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}

func deceptive(r rune) bool {
	if r < utf8.RuneSelf {
		return unicode.IsControl(r)
	}
	// Joiners are left alone: emoji and several scripts are spelled with them.
	return r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp) && !unicode.Is(unicode.Join_Control, r)
}

// Within reports whether the clean path is folder or lies inside it.
func Within(folder, path string) bool {
	if folder == "" || !strings.HasPrefix(path, folder) {
		return false
	}
	return len(path) == len(folder) || os.IsPathSeparator(path[len(folder)]) || os.IsPathSeparator(folder[len(folder)-1])
}

// Split is filepath.Dir and filepath.Base for a clean path, without the cost of cleaning.
func Split(path string) (folder, name string) {
	const run = 32 // a long name is passed over in runs, which is far quicker than by bytes
	volume, end := len(filepath.VolumeName(path)), len(path)
	for end-run > volume && strings.IndexByte(path[end-run:end], filepath.Separator) < 0 {
		end -= run
	}
	folder, _ = filepath.Split(path[:end])
	name = path[len(folder):]
	if len(folder) > volume+1 {
		folder = folder[:len(folder)-1]
	}
	return folder, name
}

// Parent is the folder that holds a clean path.
func Parent(path string) string {
	folder, _ := Split(path)
	return folder
}

// Depth counts the names in a clean, absolute path.
func Depth(path string) int { return strings.Count(path, string(filepath.Separator)) }

// Fold is equal for names that differ only by case or Unicode form.
func Fold(name string) string {
	if IsASCII(name) {
		return strings.ToLower(name)
	}
	if !utf8.ValidString(name) {
		return name
	}
	return norm.NFC.String(cases.Fold().String(norm.NFD.String(name)))
}

// IsASCII reports whether a name has only one Unicode form.
func IsASCII(name string) bool {
	for i := range len(name) {
		if name[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
