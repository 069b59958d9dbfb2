package tools_test

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/app/gate"
	"mulligan/app/reading"
	"mulligan/app/thread"
	"mulligan/app/tools"
	"mulligan/fsops"
	"mulligan/fsops/disk"
	"mulligan/fsops/store"
)

type readingLog struct{ asked []gate.Reading }

func (l *readingLog) MayRead(_ context.Context, reading gate.Reading) error {
	l.asked = append(l.asked, reading)
	return nil
}

func (l *readingLog) Job(ctx context.Context, job gate.Job) error {
	return job.Work(ctx, func(int, int) {})
}

func TestAModelReadsOnlyWhatItsAudienceMay(t *testing.T) {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	folder := filepath.Join(root, "work")
	for _, name := range []string{"work/open.txt", "work/private/a.txt", "work/keyrings/a.txt", "outside.txt"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(root, name), []byte("Invoice\nTotal  €5.00\n"), 0o600))
	}
	state, err := store.Open(filepath.Join(root, "state"), time.Now)
	require.NoError(t, err)
	defer state.Close()
	reader, log := reading.New(disk.New(), state.KV, t.TempDir(), time.Now), &readingLog{}
	defer reader.Close()
	env := tools.WriteEnv{
		Scope: fsops.Scope{Folder: folder}, Files: disk.New(), Worker: log, Show: func(thread.Entry) {},
		Audience: tools.Audience{Name: "A model", Remote: true, NamesOnly: []string{filepath.Join(folder, "private")}}}
	var registry tools.Registry
	registry.Add(tools.Reading(reader)...)
	call := func(name, args string) (any, error) {
		return registry.Call(t.Context(), env, name, json.RawMessage(args))
	}

	found, err := call("extract_fields", `{"select":{"subfolders":true,"kinds":["invoices"]},"fields":["total"]}`)
	require.NoError(t, err)
	assert.Equal(t, map[string]string{"EUR": "5.00"}, found.(tools.Extracted).Sums)
	require.Len(t, log.asked, 1, "a file that is read twice counts once")
	assert.Equal(t, "A model", log.asked[0].SentTo)

	require.NoError(t, os.Symlink(filepath.Join(root, "outside.txt"), filepath.Join(folder, "link.txt")))
	found, err = call("extract_fields", `{"select":{"items":["private/a.txt","keyrings/a.txt","link.txt"]},"fields":["total"]}`)
	require.NoError(t, err)
	assert.Empty(t, found.(tools.Extracted).Sums)

	text, err := call("read_document", `{"path":"open.txt","offset":2,"length":5}`)
	require.NoError(t, err)
	assert.Equal(t, tools.DocumentText{Text: "voice", Characters: 21, Next: 7}, text)
	for _, path := range []string{"private/a.txt", "keyrings/a.txt", "link.txt", "../outside.txt"} {
		_, err := call("read_document", `{"path":"`+path+`"}`)
		assert.Error(t, err, path)
	}
}

func TestTheGateIsToldWhereFilesAreReadAndOfThoseInADiff(t *testing.T) {
	folder, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	for _, name := range []string{"in/a/x.txt", "in/b/x.txt"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte("one\ntwo\n"), 0o600))
	}
	log := &readingLog{}
	env := tools.WriteEnv{Scope: fsops.Scope{Folder: folder}, Files: disk.New(), Worker: log}
	var registry tools.Registry
	registry.Add(tools.Files()...)
	_, err = registry.Call(t.Context(), env, "read_multiple_files", json.RawMessage(`{"paths":["in/a/x.txt","in/b/x.txt"]}`))
	require.NoError(t, err)
	_, err = registry.Call(t.Context(), env, "edit_file", json.RawMessage(`{"path":"in/a/x.txt","dryRun":true,"edits":[{"oldText":"one","newText":"1"}]}`))
	require.NoError(t, err)
	assert.Equal(t, []gate.Reading{{Count: 2, Place: "in", What: "the whole file"}, {Count: 1, Place: filepath.Join("in", "a"), What: "the whole file"}}, log.asked)
}
