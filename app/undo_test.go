package app_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/app/thread"
	"mulligan/fsops"
)

func TestOrganiseEditRestartUndoKeepsTheEdit(t *testing.T) {
	s := apptest.Start(t, tree{"a.pdf": "1", "b.jpg": "2", "c.jpg": "3"})
	s.Set("apply-on-its-own", "2")
	waiting := *s.Ask("organize by type").Card
	require.Equal(t, card.Waiting, waiting.State)
	applied := s.Approve(waiting)
	edited := string(applied.Rows[1].To)
	s.Write(edited, "9")
	s.Restart()

	undone := *apptest.Call(s, api.Undo, api.UndoRequest{Where: s.Where()}).Card
	require.Equal(t, tree{"a.pdf": "1", filepath.ToSlash(edited): "9", "c.jpg": "3"}, s.Tree())
	require.Contains(t, undone.Notice, "“b.jpg”")
	original := s.Card(applied)
	require.Equal(t, card.PartlyUndone, original.State)
	require.Equal(t, card.Kept, original.Rows[1].Status)
	require.True(t, original.Rows[1].CanMerge)
}

func TestContentDecidesWhatHasChanged(t *testing.T) {
	for name, plan := range map[string][]string{
		"edits": {edit("p", "old", "new"), edit("q", "old", "new")},
		"moves": {move("p", "p2"), move("q", "q2")},
	} {
		t.Run(name, func(t *testing.T) {
			s := apptest.Start(t, tree{"p": "old", "q": "old"})
			applied := s.Apply(plan...)
			p, q := string(applied.Rows[0].Location), string(applied.Rows[1].Location)
			date := stat(t, p).ModTime()
			require.NoError(t, os.WriteFile(p, []byte("own"), 0o644))
			require.NoError(t, os.Chtimes(p, date, date))
			same, err := os.ReadFile(q)
			require.NoError(t, err)
			s.Write("saved", string(same))
			require.NoError(t, os.Rename(s.Path("saved"), q))

			require.Equal(t, []card.Status{card.Kept, card.Done}, statuses(s, s.Undo(applied)))
			require.Equal(t, tree{filepath.Base(p): "own", "q": "old"}, s.Tree())
		})
	}
}

func TestUndoingAnEditRestoresBytesModeAndDate(t *testing.T) {
	s := apptest.Start(t, tree{"run.sh": "echo a\r\n"})
	date := time.Unix(1420070400, 0)
	require.NoError(t, os.Chmod(s.Path("run.sh"), 0o755))
	require.NoError(t, os.Chtimes(s.Path("run.sh"), date, date))
	mode := stat(t, s.Path("run.sh")).Mode()
	applied := s.Apply(edit("run.sh", "echo a", "$1 $$ $&"))
	require.Equal(t, tree{"run.sh": "$1 $$ $&\r\n"}, s.Tree())
	require.Equal(t, mode, stat(t, s.Path("run.sh")).Mode())
	require.NotNil(t, applied.VersionsUntil)
	s.Undo(applied)
	require.Equal(t, tree{"run.sh": "echo a\r\n"}, s.Tree())
	require.Equal(t, mode, stat(t, s.Path("run.sh")).Mode())
	require.True(t, date.Equal(stat(t, s.Path("run.sh")).ModTime()))
}

func TestANameTakenAgainIsKeptAndCanBeRetried(t *testing.T) {
	s := apptest.Start(t, tree{"a": "old a", "b": "old b"})
	applied := s.Apply(on("trash", "a"), on("trash", "b"))
	s.Write("a", "new a")
	require.Equal(t, []card.Status{card.Kept, card.Done}, statuses(s, s.Undo(applied)))
	require.Equal(t, tree{"a": "new a", "b": "old b"}, s.Tree())
	require.NoError(t, os.Rename(s.Path("a"), s.Path("mine")))
	s.Undo(applied)
	require.Equal(t, tree{"a": "old a", "b": "old b", "mine": "new a"}, s.Tree())
	require.Equal(t, card.Undone, s.Card(applied).State)
}

func TestAnEmptiedTrashIsNotMistakenForALaterItem(t *testing.T) {
	s := apptest.Start(t, tree{"d/a": "first", "other/d/a": "second"})
	first := s.Apply(on("trash", "d"))
	require.NoError(t, os.RemoveAll(filepath.Join(s.Options.DataHome, "Trash")))
	s.Apply(on("trash", "other/d"))
	undone := s.Card(s.Undo(first))
	require.Contains(t, undone.Rows[0].Reason, "not in the trash")
	require.Equal(t, tree{"other/": ""}, s.Tree())
}

func TestRestoreBringsBackTheNewestItem(t *testing.T) {
	s := apptest.Start(t, tree{"d/a": "first"})
	s.Apply(on("trash", "d/a"))
	require.NoError(t, os.Remove(s.Path("d")))
	restored := s.Propose(on("restore", "d/a"))
	require.Equal(t, card.Applied, restored.State)
	require.Equal(t, tree{"d/a": "first"}, s.Tree())
	s.Undo(restored)
	require.Empty(t, s.Tree())
}

func TestACopiedFolderIsJudgedFileByFile(t *testing.T) {
	s := apptest.Start(t, tree{"t/same": "1", "t/s/edited": "2", "t/whole/x": "3"})
	source := s.Tree()
	applied := s.Apply(clone("t", "j"))
	s.Write("j/s/edited", "9")
	s.Write("j/added", "8")
	changed := s.Tree()
	undone := s.Undo(applied)
	source["j/s/edited"], source["j/added"] = "9", "8"
	require.Equal(t, source, s.Tree())
	require.Equal(t, card.PartlyUndone, s.Card(applied).State)
	s.Undo(undone)
	require.Equal(t, changed, s.Tree())
}

func TestAMovedFolderGoesBackWithWhateverItHolds(t *testing.T) {
	s := apptest.Start(t, tree{"d/a": "1"})
	applied := s.Apply(move("d", "e"), on("mkdir", "new"), create("made", "agent"))
	s.Write("e/b", "2")
	s.Write("new/mine", "3")
	s.Write("made", "yours")
	require.Equal(t, []card.Status{card.Done, card.Kept, card.Kept}, statuses(s, s.Undo(applied)))
	require.Equal(t, tree{"d/a": "1", "d/b": "2", "new/mine": "3", "made": "yours"}, s.Tree())
}

func TestUndoWorksInAnyOrderAndByRow(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "b": "2", "c": "3"})
	first := s.Apply(move("a", "x/a"), move("b", "y/b"))
	s.Apply(move("c", "d"))
	apptest.Call(s, api.Undo, api.UndoRequest{Where: s.Where(), ID: first.ID, Only: []fsops.Path{"a"}})
	require.Equal(t, tree{"a": "1", "y/b": "2", "d": "3"}, s.Tree())
	apptest.Call(s, api.Undo, api.UndoRequest{ID: first.ID, Rows: []int{1}})
	require.Equal(t, tree{"a": "1", "b": "2", "d": "3"}, s.Tree())
	apptest.Call(s, api.Redo, api.UndoRequest{ID: first.ID})
	require.Equal(t, tree{"a": "1", "y/b": "2", "d": "3"}, s.Tree())
	apptest.Call(s, api.Redo, api.UndoRequest{Where: s.Where()})
	require.Equal(t, tree{"x/a": "1", "y/b": "2", "d": "3"}, s.Tree())
	for range 3 {
		s.Ask("/undo")
	}
	require.Equal(t, tree{"a": "1", "b": "2", "c": "3"}, s.Tree())
	nothing := s.Ask("/undo")
	require.Nil(t, nothing.Card)
	require.Equal(t, thread.Notice, nothing.Entries[0].Role)
}

func TestALaterEditSupersedesAnEarlierOne(t *testing.T) {
	s := apptest.Start(t, tree{"a": "one"})
	first := s.Apply(edit("a", "one", "two"))
	second := s.Apply(edit("a", "two", "three"))
	s.Restart()
	require.Equal(t, card.Superseded, s.Card(first).State)
	require.Equal(t, []card.Status{card.Kept}, statuses(s, s.Undo(first)))
	s.Undo(second)
	require.Equal(t, card.Applied, s.Card(first).State)
	require.Equal(t, []card.Status{card.Done}, statuses(s, first))
	s.Undo(first)
	require.Equal(t, tree{"a": "one"}, s.Tree())
}

func TestUndosAtOnceEachTakeBackOneChange(t *testing.T) {
	s := apptest.Start(t, tree{"a": "0"})
	for i := range 4 {
		s.Apply(edit("a", strconv.Itoa(i), strconv.Itoa(i+1)))
	}
	var undos sync.WaitGroup
	for range 4 {
		undos.Go(func() { _, _ = api.Undo.Do(t.Context(), s.Client, api.UndoRequest{Where: s.Where()}) })
	}
	undos.Wait()
	require.Equal(t, tree{"a": "0"}, s.Tree())
}

func TestAnAgentsUndoPassesTheGate(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1"})
	s.Apply(clone("a", "b"))
	waiting := *s.Ask("undo that").Card
	require.Equal(t, card.Waiting, waiting.State)
	require.Len(t, s.Tree(), 2)
	s.Approve(waiting)
	require.Equal(t, tree{"a": "1"}, s.Tree())
}

func TestUndoIsNotOfferedWhileTheAgentWorks(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1"})
	pause, where := pauseAt(s, "a"), newConversation(s, s.Folder)
	done := make(chan error)
	go func() { _, err := s.Send(api.ApplyRequest{Where: where}, move("a", "b")); done <- err }()
	<-pause.reached
	_, err := api.Undo.Do(t.Context(), s.Client, api.UndoRequest{Where: where})
	close(pause.resume)
	require.ErrorContains(t, err, "still working")
	require.NoError(t, <-done)
}

func TestAnEditTooLargeToKeepSaysSoAndHasNoUndo(t *testing.T) {
	s := apptest.Start(t, tree{"a": "one two three"})
	s.Set("version-budget", "4")
	waiting := s.Propose(edit("a", "one", "1"))
	require.Contains(t, waiting.UndoNote, "cannot be undone")
	require.False(t, waiting.Coverable)
	applied := s.Approve(waiting)
	require.False(t, applied.CanUndo)
	s.Undo(applied)
	require.Equal(t, tree{"a": "1 two three"}, s.Tree())

	s.Set("max-document-size", "4")
	require.Contains(t, s.Card(s.Propose(edit("a", "two", "2"))).Rows[0].Reason, "max-document-size")
}

func TestUndoAroundMyEditsFollowsOnlyTheSameFile(t *testing.T) {
	s := apptest.Start(t, tree{"edited": "1", "renamed": "2", "removed": "3", "note": "draft"})
	applied := s.Apply(move("edited", "x/edited"), move("renamed", "x/renamed"), move("removed", "x/removed"), edit("note", "draft", "final"))
	s.Stop()
	s.Write("x/edited", "mine")
	s.Write("lookalike", "3")
	require.NoError(t, os.Rename(s.Path("x/renamed"), s.Path("x/my name")))
	require.NoError(t, os.Rename(s.Path("note"), s.Path("x/letter")))
	require.NoError(t, os.Remove(s.Path("x/removed")))
	s.Restart()
	mine := s.Tree()

	preview := *apptest.Call(s, api.Undo, api.UndoRequest{ID: applied.ID, Merge: true, Preview: true}).Card
	require.Equal(t, mine, s.Tree())
	merged := s.Approve(preview)
	require.Equal(t, tree{"edited": "mine", "my name": "2", "lookalike": "3", "x/letter": "draft"}, s.Tree())
	s.Undo(merged)
	require.Equal(t, mine, s.Tree())
}

func TestHistoryFindsAFileByAnyOldNameAndGivesBackVersions(t *testing.T) {
	s := apptest.Start(t, tree{"Scan 1.txt": "draft", "d/inner.txt": "2"})
	s.Apply(move("Scan 1.txt", "d/bill.txt"))
	edited := s.Apply(edit("d/bill.txt", "draft", "final"))
	s.Apply(move("d", "e"))
	for old, now := range map[fsops.Path]string{"scan 1": "e/bill.txt", "inner.txt": "e/inner.txt"} {
		trails := apptest.Call(s, api.WhereIs, api.NameQuery{Name: old})
		require.Len(t, trails, 1)
		require.Equal(t, fsops.Path(s.Path(now)), trails[0].Path)
	}
	require.Equal(t, "draft", apptest.Call(s, api.ViewVersion, api.RowRef{ID: edited.ID}).Text)
	saved := apptest.Call(s, api.SaveVersion, api.RowRef{ID: edited.ID}).Card
	require.Equal(t, "draft", s.Tree()[filepath.ToSlash(string(saved.Rows[0].To))])

	page := apptest.Call(s, api.History, api.HistoryQuery{Limit: 2})
	require.Equal(t, saved.ID, page.Cards[0].ID)
	require.Equal(t, edited.ID, apptest.Call(s, api.History, api.HistoryQuery{Before: page.Next}).Cards[0].ID)
}

func TestHistoryFollowsAFileThroughTheTrashAndManyFolderMoves(t *testing.T) {
	before := tree{"last/needle": "1"}
	var crowd []string
	for i := range 2100 {
		before[fmt.Sprint("crowd/", i, "/hay")] = ""
		crowd = append(crowd, move(fmt.Sprint("crowd/", i), fmt.Sprint("crowd/moved ", i)))
	}
	s := apptest.Start(t, before)
	where := func() string {
		trails := apptest.Call(s, api.WhereIs, api.NameQuery{Name: "needle"})
		require.Len(t, trails, 1)
		return fmt.Sprint(trails[0].Path, " ", trails[0].InTrash)
	}
	s.Apply(crowd...)
	s.Apply(move("last", "a"))
	require.Equal(t, s.Path("a/needle")+" false", where())
	s.Apply(move("a/needle", "b/c/pin"))
	s.Apply(move("b", "d"), move("b/c", "e"))
	trashed := s.Apply(`{"op":"trash","path":"e"}`)
	require.Equal(t, s.Path("e/pin")+" true", where())
	s.Undo(trashed)
	require.Equal(t, s.Path("e/pin")+" false", where())
}

func TestHistorySurvivesTheLossOfItsIndexes(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "b": "2"})
	first, second := s.Apply(move("a", "x")), s.Apply(move("b", "y"))
	s.Undo(first)
	s.Stop()
	require.NoError(t, os.RemoveAll(filepath.Join(s.Options.Home, "store")))
	s.Restart()
	require.Equal(t, card.Undone, s.Card(first).State)
	s.Undo(second)
	require.Equal(t, tree{"a": "1", "b": "2"}, s.Tree())
	require.Equal(t, api.Diagnosis{Changes: 4}, apptest.Call(s, api.Doctor, api.None{}))
}
