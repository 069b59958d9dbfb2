package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"mulligan/app/api"
	"mulligan/fsops"
)

// Log compares listing a history of 100,000 changes with one of 10.
func (b *bench) Log() {
	b.runs *= 7
	timeAfter := func(changes int) time.Duration {
		b.makeHistory(changes)
		b.restart()
		return b.times(side{work: func() { b.mulligan(b.root, "log") }})[0]
	}
	short := timeAfter(10)
	b.report("`log` with 100,000 changes", timeAfter(100_000-10), "with 10", short)
}

// makeHistory renames a folder again and again.
func (b *bench) makeHistory(changes int) {
	folder, client := must(os.MkdirTemp(b.root, "history")), b.client()
	check(os.Mkdir(fsops.Child(folder, "0"), 0o750))
	for i := range changes {
		plan := strings.NewReader(fmt.Sprintf(`{"op":"move","from":"%d","to":"%d"}`, i, i+1))
		outcome := must(api.Apply.Do(context.Background(), client, api.ApplyRequest{Folder: fsops.Path(folder)}, plan))
		expect("rows done", outcome.Card.Counts.Done, 1)
	}
}
