package mcp_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/app/mcp"
	"mulligan/fsops"
)

func TestParallelMovesAndEditsLoseNothing(t *testing.T) {
	w := newWorld(t, nil)
	a, want := w.trusted(), map[string]string{}
	for round := range 200 {
		if round%50 == 0 {
			a = w.connect() // or else its request would have read enough files to ask
		}
		x, y, z, text := fmt.Sprint("x", round), fmt.Sprint("y", round), fmt.Sprint("z", round), fmt.Sprint("text", round)
		w.Write(x, "x")
		w.Write(y, "y")
		first, second := a.begin("move_file", args{"source": x, "destination": z}), a.begin("move_file", args{"source": y, "destination": z})
		xMoved, yMoved := !(<-first).failed, !(<-second).failed
		require.NotEqual(t, xMoved, yMoved)
		if xMoved {
			want[z], want[y] = "x", "y"
		} else {
			want[z], want[x] = "y", "x"
		}

		w.Write(text, "one\ntwo\n")
		first, second = a.begin("edit_file", edit(text, "one", "1")), a.begin("edit_file", edit(text, "two", "2"))
		for _, got := range []answer{<-first, <-second} {
			require.False(t, got.failed, got.text)
		}
		want[text] = "1\n2\n"
	}
	assert.Equal(t, want, w.Tree())
}

func impatient(options *mcp.Options) { options.Patience = 20 * time.Millisecond }

// settled goes on waiting as a client would.
func (a *agent) settled(got answer) answer {
	for strings.HasPrefix(got.text, "Pending.") {
		_, id, _ := strings.Cut(got.text, `{"id":"`)
		id, _, _ = strings.Cut(id, `"`)
		got = a.call("wait_for_decision", args{"id": id})
	}
	return got
}

func TestAPendingCallIsJoinedAndThenAnswered(t *testing.T) {
	w := newWorld(t, nil, impatient)
	a, write := w.connect(), args{"path": "new.txt", "content": "hello"}
	assert.True(t, a.call("write_file", write).failed)
	asked := w.waiting(1)[0]
	var again answer
	w.until(func() bool { // the card is listed a moment before its call hears of it
		again = a.call("write_file", write)
		return strings.Contains(again.text, "Nothing has changed yet")
	})
	assert.Contains(t, again.text, "mulligan approve "+string(asked.ID))
	assert.Equal(t, asked.ID, w.waiting(1)[0].ID)
	assert.Equal(t, "Tester", asked.Agent)
	assert.Empty(t, w.Tree())

	w.Approve(asked)
	assert.Equal(t, answer{text: "Successfully wrote to new.txt"}, a.settled(a.call("wait_for_decision", args{"id": asked.ID})))
	assert.Equal(t, map[string]string{"new.txt": "hello"}, w.Tree())
	assert.True(t, a.call("wait_for_decision", args{"id": "unknown"}).failed)
}

func TestARefusalCarriesTheNote(t *testing.T) {
	w := newWorld(t, map[string]string{"a": "a"})
	a := w.connect()
	for tool, with := range map[string]args{"trash_file": {"path": "a"}, "propose_changes": {"title": "Tidy", "items": []args{{"op": "trash", "path": "a"}}}} {
		answered := a.begin(tool, with)
		w.until(func() bool { return strings.Contains(<-a.progress, "needs the person's OK") })
		apptest.Call(w.Service, api.Decline, api.DeclineRequest{ID: w.waiting(1)[0].ID, Note: "keep it"})
		got := <-answered
		assert.True(t, got.failed)
		assert.Contains(t, got.text, "keep it")
	}
	assert.Equal(t, map[string]string{"a": "a"}, w.Tree())
}

func TestCancellingWithdrawsTheCard(t *testing.T) {
	w := newWorld(t, nil)
	ctx, cancel := context.WithCancel(t.Context())
	go w.connect().callIn(ctx, "write_file", args{"path": "a", "content": ""})
	asked := w.waiting(1)[0]
	cancel()
	w.waiting(0)
	assert.Equal(t, card.Expired, w.Card(asked).State)
}

func TestDisconnectingWithdrawsTheCard(t *testing.T) {
	w := newWorld(t, nil, impatient)
	a := w.connect()
	a.call("write_file", args{"path": "a", "content": ""})
	w.waiting(1)
	require.NoError(t, a.Close())
	w.waiting(0)
	assert.Empty(t, w.Tree())
}

func TestTheLimitCountsAcrossCallsWhichUndoTogether(t *testing.T) {
	w := newWorld(t, map[string]string{"0": "file"})
	w.Set("apply-on-its-own", "3")
	a := w.connect()
	rename := func(i int) args { return args{"source": fmt.Sprint(i), "destination": fmt.Sprint(i + 1)} }
	for i := range 3 {
		require.False(t, a.call("move_file", rename(i)).failed)
	}
	fourth := a.begin("move_file", rename(3))
	last := w.Approve(w.waiting(1)[0])
	require.False(t, (<-fourth).failed)
	apptest.Call(w.Service, api.Undo, api.UndoRequest{Request: last.Request})
	assert.Equal(t, map[string]string{"0": "file"}, w.Tree())
}

func TestSilenceEndsTheRequest(t *testing.T) {
	w := newWorld(t, nil, func(options *mcp.Options) { options.Lull = time.Millisecond })
	w.Set("apply-on-its-own", "1")
	a := w.connect()
	for _, folder := range []string{"a", "b"} {
		require.False(t, a.call("create_directory", args{"path": folder}).failed)
		w.until(func() bool { return w.app.Idle() })
	}
}

func TestAWriteOverSomethingNewerAlwaysAsks(t *testing.T) {
	w := newWorld(t, map[string]string{"note": "first"})
	a := w.trusted()
	a.call("read_text_file", args{"path": "note"})
	require.NoError(t, os.Chtimes(w.Path("note"), time.Time{}, time.Unix(1, 0)))
	require.False(t, a.call("write_file", args{"path": "note", "content": "second"}).failed, "a new date is no change")
	require.False(t, a.call("edit_file", edit("note", "second", "third")).failed, "nor is its own write")

	w.Write("note", "THIRD")
	answered := a.begin("write_file", args{"path": "note", "content": "fourth"})
	asked := w.waiting(1)[0]
	assert.Contains(t, asked.Why, "has changed since Tester read it")

	w.Write("note", "newer still")
	w.Approve(asked)
	assert.True(t, (<-answered).failed)
	assert.Equal(t, map[string]string{"note": "newer still"}, w.Tree())
}

func TestEditsKeepEveryOtherByte(t *testing.T) {
	w := newWorld(t, map[string]string{"mixed": "\ufeffa\r\nb\r\nc\nd\n", "twice": "x x", "tabs": "\tif a {\r\n\t\tb\r\n\t}\r\n", "latin": "caf\xe9 old", "wide": "\xff\xfeo\x00l\x00d\x00!\x00"})
	a := w.trusted()
	for _, with := range []args{edit("mixed", "a\nb", "A\n\nB"), edit("tabs", "if a {\n\tb", "if a {\n\tc\n\td"), edit("latin", "old", "new"), edit("wide", "old", "new")} {
		got := a.call("edit_file", with)
		assert.False(t, got.failed, got.text)
	}
	assert.Contains(t, a.call("edit_file", edit("twice", "x", "y")).text, "more than one place")
	assert.Equal(t, map[string]string{"mixed": "\ufeffA\r\n\r\nB\r\nc\nd\n", "twice": "x x", "tabs": "\tif a {\r\n\t\tc\r\n\t\td\r\n\t}\r\n",
		"latin": "caf\xe9 new", "wide": "\xff\xfen\x00e\x00w\x00!\x00"}, w.Tree())
}

func TestNothingOutsideIsReached(t *testing.T) {
	w := newWorld(t, map[string]string{"a": "a", "../outside/b": "private", "../folder2/b": "private"})
	apptest.Call(w.Service, api.AddFolder, api.FolderRef{Folder: fsops.Path(w.Path("../outside"))})
	for link, target := range map[string]string{"out": "../outside", "file": "../outside/b", "dangling": "../outside/new", "state": w.Options.Home} {
		require.NoError(t, os.Symlink(target, w.Path(link)))
	}
	a := w.trusted()
	for _, path := range []string{"../outside/b", w.Path("../folder2/b"), "out/b", "out/new", "file", "dangling", "missing/../../outside/b", "state/settings.json"} {
		for tool, with := range map[string]args{
			"read_text_file": {"path": path}, "get_file_info": {"path": path}, "write_file": {"path": path, "content": "x"}, "create_directory": {"path": path},
			"move_file": {"source": "a", "destination": path}, "copy_file": {"source": path, "destination": "c"}, "edit_file": edit(path, "private", "x"),
		} {
			assert.Contains(t, a.call(tool, with).text, "Access denied", "%s %s", tool, path)
		}
	}
	assert.True(t, a.call("propose_changes", args{"title": "Take", "items": []args{{"op": "copy", "from": "out/b", "to": "c"}}}).failed)
	assert.Equal(t, w.Path("a"), a.call("search_files", args{"path": ".", "pattern": "**"}).text)
	assert.NoFileExists(t, w.Path("c"))
	assert.NoFileExists(t, w.Path("../outside/new"))
}

func TestAChangeElsewhereCannotBeUndoneOrFound(t *testing.T) {
	w := newWorld(t, map[string]string{"../other/payslip": "x"})
	made, err := w.Send(api.ApplyRequest{Folder: fsops.Path(w.Path("../other"))}, `{"op":"move","from":"payslip","to":"hidden"}`)
	require.NoError(t, err)
	a := w.trusted()
	for tool, with := range map[string]args{"undo": {"id": made.Card.ID}, "list_history": {}, "where_is": {"name": "pay*"}} {
		assert.NotContains(t, a.call(tool, with).text, "payslip", tool)
	}
	assert.FileExists(t, w.Path("../other/hidden"))
}

func TestSecretsAreWithheld(t *testing.T) {
	w := newWorld(t, map[string]string{".env": "KEY=hunter2", ".ssh/config": "hunter2", ".env.example": "KEY="})
	require.NoError(t, os.Symlink(".env", w.Path("alias")))
	a := w.trusted()
	assert.Equal(t, answer{text: "KEY="}, a.call("read_text_file", args{"path": ".env.example"}))
	for _, path := range []string{".env", "alias", ".ssh/config"} {
		for tool, with := range map[string]args{
			"read_text_file": {"path": path}, "read_media_file": {"path": path}, "read_multiple_files": {"paths": []string{path}}, "edit_file": edit(path, "h", "H"),
			"propose_changes": {"title": "Probe", "items": []args{{"op": "edit", "path": path, "old": "hunter", "new": "H"}}},
		} {
			assert.Contains(t, a.call(tool, with).text, "may hold keys", "%s %s", tool, path)
		}
	}
	answered := a.begin("copy_file", args{"source": ".ssh", "destination": "plain"})
	asked := w.waiting(1)[0]
	assert.Contains(t, asked.Why, "kept from it")
	apptest.Call(w.Service, api.Decline, api.DeclineRequest{ID: asked.ID})
	<-answered

	w.Write("keys.txt", "hunter2")
	w.Apply(`{"op":"move","from":"keys.txt","to":"keys.env"}`)
	answered = a.begin("undo", args{})
	asked = w.waiting(1)[0]
	assert.Contains(t, asked.Why, "kept from it")
	apptest.Call(w.Service, api.Decline, api.DeclineRequest{ID: asked.ID})
	<-answered

	w.Set("mcp-reads-secrets", "on")
	assert.Equal(t, "KEY=hunter2", w.connect().call("read_text_file", args{"path": ".env"}).text)
}

func TestRootsReplaceTheFolders(t *testing.T) {
	w := newWorld(t, map[string]string{"a": "a", "../a root/b": "b"})
	other := &root{URI: "file://" + filepath.ToSlash(w.Path("../a%20root"))}
	a := w.connect(other, &root{URI: "file://" + filepath.ToSlash(w.Path("missing"))})
	assert.Equal(t, "b", a.call("read_text_file", args{"path": "b"}).text)
	assert.True(t, a.call("read_text_file", args{"path": w.Path("a")}).failed)

	a.client.AddRoots(&root{URI: "file://" + filepath.ToSlash(w.Folder)}) //nolint:staticcheck // clients still send roots
	w.until(func() bool { return a.call("read_text_file", args{"path": "a"}).text == "a" })
}

func TestAClientOutlivesTheService(t *testing.T) {
	w := newWorld(t, map[string]string{"a": "a"})
	a := w.connect()
	cutOff := a.begin("trash_file", args{"path": "a"})
	w.waiting(1)
	w.stop()
	assert.True(t, (<-cutOff).failed)
	w.serve()
	w.until(func() bool { return a.call("read_text_file", args{"path": "a"}).text == "a" })
}
