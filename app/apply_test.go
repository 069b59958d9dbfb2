package app_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/fsops"
	"mulligan/fsops/disk"
)

func TestPlansApplyUndoAndRedoExactly(t *testing.T) {
	for name, test := range map[string]struct {
		before, after tree
		plan          []string
	}{
		"move makes its folders": {tree{"a": "1"}, tree{"x/y/a": "1"}, []string{move("a", "x/y/a")}},
		"swap":                   {tree{"a": "1", "b": "2"}, tree{"a": "2", "b": "1"}, []string{move("a", "b"), move("b", "a")}},
		"cycle":                  {tree{"a": "1", "b": "2", "c": "3"}, tree{"b": "1", "c": "2", "a": "3"}, []string{move("a", "b"), move("b", "c"), move("c", "a")}},
		"chain":                  {tree{"a": "1", "b": "2"}, tree{"b": "1", "c": "2"}, []string{move("a", "b"), move("b", "c")}},
		"case only":              {tree{"memo": "1"}, tree{"Memo": "1"}, []string{move("memo", "Memo")}},
		"into its own name":      {tree{"a": "1"}, tree{"a/a": "1"}, []string{move("a", "a/a")}},
		"over its own folder":    {tree{"a/a": "1"}, tree{"a": "1"}, []string{move("a/a", "a"), on("rmdir", "a")}},
		"out of a moving folder": {tree{"d/x": "1", "d/y": "2"}, tree{"x": "1", "e/y": "2"}, []string{move("d", "e"), move("d/x", "x")}},
		"into a moving folder":   {tree{"d/y": "2", "x": "1"}, tree{"e/x": "1", "e/y": "2"}, []string{move("x", "e/x"), move("d", "e")}},
		"within a moving folder": {tree{"d/x": "1"}, tree{"e/y": "1"}, []string{move("d/x", "e/y"), move("d", "e")}},
		"parent and child trade": {tree{"p/c/f": "1", "p/g": "2"}, tree{"c/f": "1", "c/p/g": "2"}, []string{move("p/c", "c"), move("p", "c/p")}},
		"rescue then trash":      {tree{"d/x": "1", "d/y": "2"}, tree{"x": "1"}, []string{on("trash", "d"), move("d/x", "x")}},
		"trash makes room":       {tree{"a": "1", "b": "2"}, tree{"a": "2"}, []string{move("b", "a"), on("trash", "a")}},
		"copy a folder":          {tree{"t/a": "1", "t/s/b": "2", "t/e/": ""}, tree{"t/a": "1", "t/s/b": "2", "t/e/": "", "j/a": "1", "j/s/b": "2", "j/e/": ""}, []string{clone("t", "j")}},
		"copy what moves":        {tree{"a": "1"}, tree{"b": "1", "c": "1"}, []string{move("a", "b"), clone("a", "c")}},
		"back up then edit":      {tree{"a": "draft"}, tree{"a": "final", "a.bak": "draft"}, []string{edit("a", "draft", "final"), clone("a", "a.bak")}},
		"edits in order":         {tree{"a": "one"}, tree{"a": "three"}, []string{edit("a", "one", "two"), edit("a", "two", "three")}},
		"edit and move":          {tree{"a": "one"}, tree{"d/b": "two"}, []string{edit("a", "one", "two"), move("a", "d/b")}},
		"edit in moving folder":  {tree{"d/a": "one"}, tree{"e/a": "two"}, []string{edit("d/a", "one", "two"), move("d", "e")}},
		"new things":             {tree{}, tree{"n/notes.md": "hi", "2024/": "", "empty": ""}, []string{create("n/notes.md", "hi"), on("mkdir", "2024"), create("empty", "")}},
		"typed composed":         {tree{"cafe\u0301": "1"}, tree{"x/tea": "1"}, []string{move("caf\u00e9", "x/tea")}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t, test.before)
			applied := s.Apply(test.plan...)
			require.Equal(t, card.Applied, applied.State)
			require.Zero(t, applied.Counts.Left(), "%+v", s.Card(applied).Rows)
			require.Equal(t, test.after, s.Tree())
			for range 2 {
				s.Restart()
				undone := s.Undo(applied)
				require.Equal(t, test.before, s.Tree(), "%+v", s.Card(undone).Rows)
				require.Equal(t, card.Undone, s.Card(applied).State)
				redone := s.Undo(undone)
				require.Equal(t, test.after, s.Tree(), "%+v", s.Card(redone).Rows)
				require.Equal(t, card.Applied, s.Card(applied).State)
			}
		})
	}
}

// Whatever a plan asks, each done row is true, no bytes go missing, and undo restores the tree.
func TestRandomPlansKeepTheirWord(t *testing.T) {
	names := []string{"a", "b", "c"}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(seed, 1))
			anyPath := func() (made string) {
				for range 1 + random.IntN(3) {
					made = path.Join(made, names[random.IntN(len(names))])
				}
				return made
			}
			before := tree{"a/a/a": "aaa", "a/a/b": "aab", "a/b": "ab", "a/c/": "", "b/a": "ba", "b/b/c": "bbc", "c": "c"}
			s := apptest.Start(t, before)
			for range 60 {
				var plan []string
				for range 1 + random.IntN(6) {
					plan = append(plan, []string{
						move(anyPath(), anyPath()), move(anyPath(), anyPath()), move(anyPath(), anyPath()), clone(anyPath(), anyPath()),
						on("trash", anyPath()), on("mkdir", anyPath()), on("rmdir", anyPath()), create(anyPath(), "new"),
					}[random.IntN(8)])
				}
				outcome, err := s.Send(api.ApplyRequest{Yes: true}, plan...)
				require.NoError(t, err)
				if outcome.Card == nil || outcome.Card.Counts.Done == 0 {
					require.Equal(t, before, s.Tree(), plan)
					continue
				}
				applied, after := s.Card(*outcome.Card), s.Tree()
				require.Zero(t, applied.Counts.Skipped+applied.Counts.Failed, "%v %+v", plan, applied.Rows)
				for _, row := range applied.Rows {
					if content, isFile := before[string(row.From)]; isFile && row.Status == card.Done && row.To != "" {
						require.Equal(t, content, after[string(row.To)], plan)
					}
				}
				undone := s.Undo(applied)
				require.Equal(t, before, s.Tree(), "%v %+v", plan, s.Card(undone).Rows)
			}
		})
	}
}

func TestItemsThatCannotGoStayAndTheRestApply(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "b": "2", "c": "3", "d/x": "4", "ok": "5", "memo.docx": "6", "~$memo.docx": "lock", "e": "7", "f": "8"})
	applied := s.Card(s.Apply(move("a", "b"), move("gone", "z"), move("d", "d/in"), move("memo.docx", "m.docx"),
		move("c", strings.Repeat("n", 300)), move("e", "b/e"), move("f", "a"), move("ok", "new/ok")))
	require.Equal(t, card.Applied, applied.State)
	require.Equal(t, card.Counts{Done: 2, Stays: 7}, applied.Counts)
	for row, word := range []string{"taken", "not there", "inside itself", "open", "255", "is a file", "taken"} {
		require.Contains(t, applied.Rows[row].Reason, word)
	}
	require.Equal(t, "5", s.Tree()["new/ok"])
	require.Len(t, s.Tree(), 9)
}

func TestAChangeWithNothingPossibleMakesNoFolder(t *testing.T) {
	s := apptest.Start(t, nil)
	refused := s.Apply(move("gone", "new/gone"))
	require.Equal(t, card.Failed, refused.State)
	require.Equal(t, []card.Status{card.Stays}, statuses(s, refused))
	require.Empty(t, s.Tree())
}

func TestEachItemIsCheckedAgainAtTheMomentOfUse(t *testing.T) {
	s := apptest.Start(t, tree{"changed": "1", "vanished": "2", "blocked": "3", "touched": "4", "next": "5", "note": "draft"})
	waiting := s.Propose(move("changed", "x"), move("vanished", "y"), move("blocked", "z"), move("touched", "w"), move("next", "changed"), edit("note", "draft", "final"))
	s.Write("changed", "9")
	s.Write("z", "mine")
	s.Write("note", "draft 2")
	require.NoError(t, os.Remove(s.Path("vanished")))
	require.NoError(t, os.Chtimes(s.Path("touched"), time.Now(), time.Unix(1e9, 0)))
	applied := s.Approve(waiting)
	require.Equal(t, []card.Status{card.Skipped, card.Skipped, card.Skipped, card.Done, card.Skipped, card.Skipped}, statuses(s, applied))
	require.Equal(t, "Applied · 5 skipped", applied.Badge)
	require.Equal(t, tree{"changed": "9", "blocked": "3", "z": "mine", "w": "4", "next": "5", "note": "draft 2"}, s.Tree())
}

func TestAFolderIsNotTrashedIfWhatWasToBeRescuedStays(t *testing.T) {
	before := tree{"d/x": "1", "x": "2"}
	s := apptest.Start(t, before)
	s.Apply(move("d/x", "x"), on("trash", "d"))
	require.Equal(t, before, s.Tree())
}

func TestLinksMoveAsLinksAndNamesKeepTheirBytes(t *testing.T) {
	s := apptest.Start(t, tree{"target": "1"})
	if os.Symlink("target", s.Path("link")) != nil || os.WriteFile(s.Path("odd\xff"), nil, 0o600) != nil {
		t.Skip("this file system has no links or raw names")
	}
	before := s.Tree()
	applied := s.Apply(move("link", "d/link"), `{"op":"move","from":"odd\udcff","to":"d/odd\udcff"}`)
	require.Equal(t, tree{"target": "1", "d/link": "-> target", "d/odd\xff": ""}, s.Tree())
	require.Equal(t, fsops.Path("d/odd\xff"), applied.Rows[1].To)
	s.Restart()
	s.Undo(applied)
	require.Equal(t, before, s.Tree())
}

func TestAMoveAcrossVolumesKeepsBytesModeAndDate(t *testing.T) {
	other, err := os.MkdirTemp("/dev/shm", "mulligan-test") //nolint:usetesting // it must be on another volume
	if err != nil {
		t.Skip("there is no second volume here")
	}
	t.Cleanup(func() { require.NoError(t, os.RemoveAll(other)) })
	before := tree{"d/a": "1", "d/s/b": "2", "f": "3"}
	s := apptest.Start(t, before)
	date := time.Unix(1420070400, 123456789)
	require.NoError(t, os.Chmod(s.Path("d/a"), 0o640))
	require.NoError(t, os.Chtimes(s.Path("d/a"), date, date))
	applied := s.Apply(move("d", filepath.Join(other, "d")), move("f", filepath.Join(other, "f")))
	require.Empty(t, s.Tree())
	for _, path := range []string{filepath.Join(other, "d/a"), s.Path("d/a")} {
		require.Equal(t, os.FileMode(0o640), stat(t, path).Mode())
		require.True(t, date.Equal(stat(t, path).ModTime()))
		if path != s.Path("d/a") {
			s.Undo(applied)
		}
	}
	require.Equal(t, before, s.Tree())
	left, err := os.ReadDir(other)
	require.NoError(t, err)
	require.Empty(t, left)
}

// pausing is a real disk that holds each rename of one name until it is let go.
type pausing struct {
	fsops.Volume
	name            string
	reached, resume chan struct{}
	once            *sync.Once
}

func pauseAt(s *apptest.Service, name string) pausing {
	volume := pausing{disk.New(), s.Path(name), make(chan struct{}), make(chan struct{}), &sync.Once{}}
	s.Options.Volume = volume
	s.Restart()
	return volume
}

func (p pausing) Writing() (fsops.Volume, func()) { return p, func() {} }

func (p pausing) Rename(from, to string) error {
	if from == p.name {
		p.once.Do(func() { close(p.reached) })
		<-p.resume
	}
	return p.Volume.Rename(from, to)
}

func TestOverlappingChangesRunOneAtATime(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "sub/b": "2"})
	pause := pauseAt(s, "a")
	var both sync.WaitGroup
	both.Go(func() { s.Apply(move("a", "x")) })
	<-pause.reached
	second := newConversation(s, s.Folder)
	both.Go(func() { _, _ = s.Send(api.ApplyRequest{Where: second}, move("sub/b", "sub/y")) })
	require.Eventually(t, func() bool {
		entries := apptest.Call(s, api.GetConversation, api.TranscriptQuery{Where: second}).Entries
		return len(entries) > 0 && strings.Contains(entries[len(entries)-1].Card.Notice, "Another conversation")
	}, time.Minute, time.Millisecond)
	require.Equal(t, tree{"a": "1", "sub/b": "2"}, s.Tree())
	close(pause.resume)
	both.Wait()
	require.Equal(t, tree{"x": "1", "sub/y": "2"}, s.Tree())
}

func TestAWaitingCardHoldsNoLock(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "b": "2"})
	waiting := s.Propose(on("trash", "a"))
	other, err := s.Send(api.ApplyRequest{Where: newConversation(s, s.Folder)}, move("b", "c"))
	require.NoError(t, err)
	require.Equal(t, card.Applied, other.Card.State)
	require.Equal(t, card.Waiting, s.Card(waiting).State)
}

func TestStopEndsAChangeBetweenItemsAndFinishesASwap(t *testing.T) {
	before := tree{"a": "1", "b": "2", "c": "3", "d/": ""}
	s := apptest.Start(t, before)
	s.Set("apply-on-its-own", "0")
	pause := pauseAt(s, "c")
	waiting := s.Propose(move("a", "b"), move("b", "a"), move("c", "e"), on("rmdir", "d"))
	stopped := make(chan card.Card)
	go func() { stopped <- s.Approve(waiting) }()
	<-pause.reached
	_, err := api.Undo.Do(t.Context(), s.Client, api.UndoRequest{ID: waiting.ID})
	require.NoError(t, err)
	apptest.Call(s, api.Stop, s.Where())
	close(pause.resume)
	partial := <-stopped
	require.Equal(t, "Stopped", partial.Badge)
	require.Equal(t, []string{"a", "b", "d/", "e"}, slices.Sorted(maps.Keys(s.Tree())))
	s.Undo(partial)
	require.Equal(t, before, s.Tree())
}

func TestStateIsOutOfReach(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1"})
	home := s.Options.Home
	refused := s.Card(s.Apply(on("trash", filepath.Join(home, "journal")), move("a", filepath.Join(home, "a")), clone(home, "copy"), move(filepath.Dir(home), "/elsewhere")))
	require.Equal(t, 4, refused.Counts.Stays)
	for _, row := range refused.Rows {
		require.Contains(t, row.Reason, "own records")
	}
}
