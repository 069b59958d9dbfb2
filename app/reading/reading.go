// Package reading reads many files for their fields or text. It never opens a
// placeholder, keeps what it has learned by content, and knows how long it takes.
package reading

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"mulligan/fsops"
	"mulligan/fsops/content"
	"mulligan/fsops/store"
	"mulligan/fsops/worker"
)

// Reader is shared by every request.
type Reader struct {
	// Workers also draws the pages of a PDF.
	*content.Workers
	files fsops.Reader
	cache cache
	pace  *pace
	// large lets one large file at a time be in memory.
	large sync.Mutex
}

// New makes a reader. The folder is for compiled code.
func New(files fsops.Reader, kv *store.KV, folder string, now func() time.Time) *Reader {
	return &Reader{Workers: content.NewWorkers(folder), files: files, cache: cache{kv, now}, pace: &pace{kv: kv}}
}

// Want is what to read from each file: its text, or some fields.
type Want struct {
	Text   bool
	Fields []string
}

// CheckFields refuses a name that is not a field's.
func CheckFields(fields []string) error {
	for _, field := range fields {
		if !slices.Contains(content.Fields(), field) {
			return fsops.Problemf("“%s” is not a field.", fsops.Escape(field)).Hintf("Choose from %s.", strings.Join(content.Fields(), ", "))
		}
	}
	return nil
}

func (w Want) any(fields ...string) bool {
	return slices.ContainsFunc(w.Fields, func(field string) bool { return slices.Contains(fields, field) })
}

// needs says whether a file's tags and its body could hold what is wanted.
func (w Want) needs(path string) (tags, body bool) {
	switch format := content.FormatOf(path); {
	case w.Text:
		return false, true
	case format == content.Picture:
		return w.any("taken", "camera", "author"), w.any(content.BillFields()...)
	case format == content.Audio:
		return w.any("title", "artist", "album", "track", "genre", "year"), false
	case format == content.Video:
		return w.any("taken"), false
	default:
		return false, format != "" && (w.any(content.BillFields()...) || w.any("title", "author", "pages"))
	}
}

// Opens reports whether a file of this name would be opened at all.
func (w Want) Opens(path string) bool {
	tags, body := w.needs(path)
	return tags || body
}

// Reading is what one file gave.
type Reading struct {
	content.Result
	// Problem is a sentence, set if the file could not be read.
	Problem string
}

// Note says why a reading is empty, if there is a reason to give.
func (r Reading) Note() string { return cmp.Or(r.Problem, r.NoText) }

// Each reads files, whose paths have their links resolved, and calls visit from
// several goroutines. A bad file costs only its own reading, so the only error is that of ctx.
func (r *Reader) Each(ctx context.Context, paths []string, want Want, visit func(index int, reading Reading)) error {
	options := content.Options{Text: want.Text, Tesseract: content.Tesseract()}
	defer r.pace.save()
	var next atomic.Int64
	readSome := func() {
		view, release := r.files.Reading()
		defer release()
		run := &run{Reader: r, files: view, want: want, options: options}
		for range filesPerView {
			index := int(next.Add(1)) - 1
			if index >= len(paths) || ctx.Err() != nil {
				return
			}
			if result, err := run.read(ctx, paths[index]); ctx.Err() == nil {
				visit(index, Reading{result, explain(err)})
			}
		}
	}
	var readers sync.WaitGroup
	// With twice as many readers as workers, the next file is always ready.
	for range min(2*content.Parallel(), len(paths)) {
		readers.Go(func() {
			for int(next.Load()) < len(paths) && ctx.Err() == nil {
				readSome()
			}
		})
	}
	readers.Wait()
	return ctx.Err()
}

// filesPerView keeps short the time for which a folder is held open.
const filesPerView = 32

// run is a part of one call to Each, for one goroutine.
type run struct {
	*Reader
	files   fsops.Reader
	want    Want
	options content.Options
}

func (r *run) read(ctx context.Context, path string) (result content.Result, err error) {
	tags, body := r.want.needs(path)
	version, err := r.files.Stat(path)
	switch {
	case err != nil:
		return result, err
	case !version.Exists():
		return result, fs.ErrNotExist
	case version.Kind == fsops.Folder:
		_, err := r.files.List(path)
		return result, cmp.Or(err, error(fsops.Problemf("It is a folder.")))
	case !tags && !body:
		return result, nil
	case version.Placeholder:
		return result, fsops.ErrPlaceholder
	case version.Kind != fsops.File:
		return result, fsops.Problemf("It is not an ordinary file.")
	}
	if tags {
		if result, err = r.tags(ctx, path, version.Size); err != nil || !body {
			return result, err
		}
	}
	whole, err := r.body(ctx, path, version.Size)
	if whole.Fields = maps.Clone(whole.Fields); whole.Fields == nil {
		whole.Fields = map[string]string{}
	}
	maps.Copy(whole.Fields, result.Fields)
	if tags && r.want.any("taken", "camera") {
		whole.NoText = "" // a photo need have none
	}
	return whole, err
}

// tags are not cached, since reading them is quicker than hashing the file.
func (r *run) tags(ctx context.Context, path string, size int64) (content.Result, error) {
	file, err := r.files.Open(path)
	if err != nil {
		return content.Result{}, err
	}
	defer file.Close()
	result, err := r.Tags(ctx, path, file, size)
	r.pace.note(tagsPace, result.Took)
	return result, err
}

func (r *run) body(ctx context.Context, path string, size int64) (content.Result, error) {
	if size > 16<<20 {
		r.large.Lock()
		defer r.large.Unlock()
	}
	bytes, err := fsops.ReadAll(r.files, path, content.MaxSize)
	if err != nil {
		return content.Result{}, err
	}
	format := content.FormatOf(path)
	// Plain text is as quick to read again, and a copy of it may be a copy of a secret.
	cached, key := !r.want.Text || format != "" && !format.IsText(), ""
	if cached {
		key = cacheKey(fsops.DigestOf(bytes), format, r.options)
		if result, found := r.cache.get(key); found {
			return result, nil
		}
	}
	result, err := r.Read(ctx, path, bytes, r.options)
	r.pace.note(string(format), result.Took)
	if err == nil && cached {
		r.cache.put(key, result)
	}
	return result, err
}

// explain words an error for a row, and never with a path.
func explain(err error) string {
	problem, worded := errors.AsType[*fsops.Problem](err)
	switch {
	case err == nil:
		return ""
	case errors.Is(err, fsops.ErrPlaceholder):
		return "It is online-only, and reading it would download it."
	case errors.Is(err, fsops.TooLarge):
		return "It is larger than the limit of 200 MiB for reading."
	case errors.Is(err, fs.ErrNotExist):
		return "It is no longer there."
	case errors.Is(err, fs.ErrPermission):
		return "You do not have permission to read it."
	case errors.Is(err, worker.ErrCrashed):
		return "It is damaged: reading it failed."
	case worded:
		return problem.Message
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok {
		err = failed.Err
	}
	return "It could not be read: " + err.Error() + "."
}
