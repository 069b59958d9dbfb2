package content

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"io"
	"os/exec"
	"runtime"
	"sync/atomic"
	"time"

	"mulligan/fsops"
	"mulligan/fsops/content/pdf"
	"mulligan/fsops/worker"
)

// MaxSize is the largest file that Read, Render and PageSizes should be given.
// A worker holds it twice, within its own limit on memory.
const MaxSize = 200 << 20

const job = "content"

func init() { worker.Serve(job, new(parser).serve) }

// task is what a worker is to do.
type task int

const (
	readFields task = iota
	readText
	readTags
	renderPage
	measurePages
	startEngine
)

// request precedes the bytes of a file.
type request struct {
	Task      task
	Extension string
	// Compiled is the folder for the PDF engine's code, and Tesseract that program, if there is one.
	Compiled, Tesseract string
	Page, Width         int
	// Size is that of a file of which only Parts follow.
	Size  int64
	Parts []part
}

type reply struct {
	Result
	// Missing is where more of the file is needed, if it is.
	Missing *int64     `json:",omitempty"`
	Picture []byte     `json:",omitempty"`
	Sizes   []PageSize `json:",omitempty"`
}

// PageSize is in points.
type PageSize struct{ Width, Height float64 }

// Workers parses files, a few at a time. An *fsops.Problem from any of its
// methods is a sentence about that one file.
type Workers struct {
	pool     *worker.Pool
	compiled string
	// compiling is held while one worker compiles the PDF engine.
	compiling chan struct{}
	started   atomic.Bool
}

// Parallel is how many files are parsed at once.
func Parallel() int { return min(runtime.NumCPU(), 8) }

// NewWorkers starts no process until there is work. The folder keeps compiled code between runs.
func NewWorkers(folder string) *Workers {
	return &Workers{pool: worker.NewPool(job, Parallel()), compiled: folder, compiling: make(chan struct{}, 1)}
}

// Close ends the processes.
func (w *Workers) Close() { w.pool.Close() }

// Tesseract is the program that reads scans, or is empty if it is not installed.
func Tesseract() string {
	// A service started from the desktop may not have these folders on its PATH.
	for _, name := range []string{"tesseract", "/opt/homebrew/bin/tesseract", `C:\Program Files\Tesseract-OCR\tesseract.exe`} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}

// Options say how to read a document.
type Options struct {
	// Text asks for all of the text instead of the fields.
	Text bool
	// Tesseract is the program to use for scans, if any.
	Tesseract string
}

// smallText is only decoded, which needs no limits and is quicker than the trip to a worker.
const smallText = 2 << 20

// Read parses a whole file.
func (w *Workers) Read(ctx context.Context, name string, content []byte, options Options) (Result, error) {
	ask := request{Task: readFields, Extension: extensionOf(name), Tesseract: options.Tesseract}
	if options.Text {
		ask.Task = readText
	}
	if options.Text && FormatOf(name).IsText() && len(content) <= smallText {
		began := time.Now()
		result, err := (&parser{request: ask}).read(ask.Extension, content)
		result.Took = time.Since(began)
		return result, err
	}
	answer, err := w.do(ctx, ask, content)
	return answer.Result, err
}

// Tags reads a photo's, song's or film's tags, fetching only the parts that the parser turns to.
func (w *Workers) Tags(ctx context.Context, name string, file io.ReaderAt, size int64) (Result, error) {
	ask := request{Task: readTags, Extension: extensionOf(name), Size: size}
	var parts [][]byte
	for next, length := int64(0), int64(96<<10); length <= MaxSize/2; length *= 2 {
		bytes := make([]byte, min(length, size-next))
		if _, err := io.ReadFull(io.NewSectionReader(file, next, size-next), bytes); err != nil {
			return Result{}, err
		}
		ask.Parts, parts = append(ask.Parts, part{Offset: next, Length: len(bytes)}), append(parts, bytes)
		answer, err := w.do(ctx, ask, parts...)
		if err != nil || answer.Missing == nil {
			return answer.Result, err
		}
		next = min(max(*answer.Missing, 0), size)
	}
	return Result{}, errDamaged
}

// Render draws a page of a PDF, counted from 0, as a PNG that is width pixels wide.
func (w *Workers) Render(ctx context.Context, file []byte, page, width int) ([]byte, error) {
	answer, err := w.do(ctx, request{Task: renderPage, Extension: "pdf", Page: page, Width: min(max(width, 16), 3000)}, file)
	return answer.Picture, err
}

// PageSizes measures each page of a PDF, as it is shown.
func (w *Workers) PageSizes(ctx context.Context, file []byte) ([]PageSize, error) {
	answer, err := w.do(ctx, request{Task: measurePages, Extension: "pdf"}, file)
	return answer.Sizes, err
}

// Unprepared reports that the first PDF will take some seconds longer than the rest.
func (w *Workers) Unprepared() bool { return !w.started.Load() && !pdf.Compiled(w.compiled) }

// prepare readies the PDF engine, in time that counts against no file. If it
// has to be compiled, one worker does that for all.
func (w *Workers) prepare(ctx context.Context) error {
	if w.Unprepared() {
		select {
		case w.compiling <- struct{}{}:
			defer func() { <-w.compiling }()
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	if w.started.Load() {
		return nil
	}
	_, err := w.pool.Run(worker.WithTimeLimit(ctx, 5*time.Minute), w.head(request{Task: startEngine}))
	w.started.Store(err == nil)
	return err
}

func (w *Workers) head(ask request) []byte {
	ask.Compiled = w.compiled
	head, _ := json.Marshal(ask) // it holds only numbers and strings
	return append(binary.LittleEndian.AppendUint32(nil, uint32(len(head))), head...)
}

func (w *Workers) do(ctx context.Context, ask request, content ...[]byte) (answer reply, err error) {
	if ask.Extension == "pdf" && !w.started.Load() {
		if err := w.prepare(ctx); err != nil {
			return answer, err
		}
	}
	output, err := w.pool.Run(ctx, append([][]byte{w.head(ask)}, content...)...)
	if err == nil {
		err = json.Unmarshal(output, &answer)
	}
	return answer, err
}

// serve is the other end of do.
func (p *parser) serve(input []byte) ([]byte, error) {
	split := 4 + binary.LittleEndian.Uint32(input)
	p.request, p.began = request{}, time.Now()
	if err := json.Unmarshal(input[4:split], &p.request); err != nil {
		return nil, err
	}
	var answer reply
	var err error
	switch content := input[split:]; p.Task {
	case readFields, readText:
		answer.Result, err = p.read(p.Extension, content)
	case readTags:
		answer, err = p.tags(content)
	case renderPage:
		answer.Picture, err = p.render(content)
	case startEngine:
		err = p.start()
	case measurePages:
		answer.Sizes, err = p.measure(content)
	}
	if err != nil {
		return nil, err
	}
	answer.Took = time.Since(p.began)
	return json.Marshal(answer)
}

var errDamaged = &fsops.Problem{Message: "It is damaged, or is not what its name says."}
