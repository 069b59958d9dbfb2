package tools

import (
	"context"
	"slices"
	"strings"
	"sync/atomic"

	"mulligan/app/card"
	"mulligan/app/gate"
	"mulligan/app/organize"
	"mulligan/app/reading"
	"mulligan/fsops"
	"mulligan/fsops/content"
)

// Contents lets selections and templates look inside files.
func Contents(reader *reading.Reader) ContentsOf {
	return func(env Env) organize.Contents { return newContents(reader, env) }
}

// contents reads for one call of a tool: after asking, as a job, and only what its audience may learn.
type contents struct {
	reader *reading.Reader
	env    Env
	// allowed holds the files that the gate has been told of, so that none is counted twice.
	allowed map[string]bool
}

func newContents(reader *reading.Reader, env Env) *contents {
	return &contents{reader: reader, env: env, allowed: map[string]bool{}}
}

// Fields implements organize.Contents.
func (c *contents) Fields(ctx context.Context, paths, fields []string) ([]organize.Reading, error) {
	readings := make([]organize.Reading, len(paths))
	named := fields
	if slices.Contains(fields, "document") { // that takes reading the rest of a bill's fields too
		named = slices.DeleteFunc(slices.Clone(fields), func(field string) bool { return slices.Contains(content.BillFields(), field) })
		named = append([]string{"vendor", "date", "number", "total"}, named...)
	}
	what := "The " + strings.Join(named, ", ")
	return readings, c.each(ctx, paths, reading.Want{Fields: fields}, what, func(i int, read reading.Reading) {
		readings[i] = organize.Reading{Fields: read.Fields, Problem: read.Note()}
	})
}

// Search implements organize.Contents.
func (c *contents) Search(ctx context.Context, paths []string, text string) ([]organize.Reading, error) {
	readings := make([]organize.Reading, len(paths))
	words := strings.Fields(fsops.Fold(text))
	holds := func(folded string) bool {
		// Most files lack one of the words, and need not have their spaces evened out.
		return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(folded, word) }) &&
			strings.Contains(strings.Join(strings.Fields(folded), " "), strings.Join(words, " "))
	}
	return readings, c.each(ctx, paths, reading.Want{Text: true}, "The text, to look for “"+text+"”", func(i int, read reading.Reading) {
		readings[i] = organize.Reading{Found: holds(fsops.Fold(read.Text)), Problem: read.Note()}
		if read.Partial && !readings[i].Found && read.Note() == "" {
			readings[i].Problem = "Only part of it could be read."
		}
	})
}

func (c *contents) each(ctx context.Context, paths []string, want reading.Want, what string, visit func(int, reading.Reading)) error {
	var open, fresh []string
	var indexes []int
	for i, path := range paths {
		if err := c.env.Audience.MayRead(path); err != nil {
			visit(i, reading.Reading{Problem: err.Error()})
		} else if c.env.Scope.Bars(path) != 0 {
			visit(i, reading.Reading{Problem: "It is outside your folders."})
		} else if want.Opens(path) {
			if open, indexes = append(open, path), append(indexes, i); !c.allowed[path] {
				fresh = append(fresh, path)
			}
		}
	}
	if len(fresh) > 0 {
		if err := c.env.Announce(ctx, fresh, what, c.reader.Estimate(open, want)); err != nil {
			return err
		}
		for _, path := range fresh {
			c.allowed[path] = true
		}
	}
	return c.env.Job(ctx, gate.Job{Title: "Read " + card.Count(len(open), "file", "files"), Unit: "files read",
		Work: func(ctx context.Context, report func(done, total int)) error {
			var done atomic.Int64
			report(0, len(open))
			err := c.reader.Each(ctx, open, want, func(i int, read reading.Reading) {
				visit(indexes[i], read)
				report(int(done.Add(1)), len(open))
			})
			report(int(done.Load()), len(open))
			return err
		}})
}
