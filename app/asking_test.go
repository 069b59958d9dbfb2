package app_test

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/fsops"
)

func TestWhenItAsks(t *testing.T) {
	files, renames := numbered("f", 21)
	maps.Copy(files, tree{"a": "text", "Tool.app/bin": "1", "repo/.git/HEAD": "2", "repo/main.c": "3"})
	for name, test := range map[string]struct {
		plan              []string
		settings          tree
		why               string
		approveAllCovered bool
	}{
		"small moves and copies":   {plan: []string{move("a", "d/a"), clone("f000.txt", "g"), on("mkdir", "e")}},
		"a package moved whole":    {plan: []string{move("Tool.app", "Apps/Tool.app")}},
		"at the limit":             {plan: renames[:20]},
		"new files switched on":    {plan: []string{create("n", "")}, settings: tree{"save-new-files": "on"}},
		"past the limit":           {plan: renames, why: "more than the 20", approveAllCovered: true},
		"new folders count":        {plan: append([]string{move("a", "d/a")}, renames[:19]...), why: "more than", approveAllCovered: true},
		"a limit of nothing":       {plan: renames[:1], settings: tree{"apply-on-its-own": "0"}, why: "every change", approveAllCovered: true},
		"an edit":                  {plan: []string{edit("a", "text", "x")}, why: "Editing", approveAllCovered: true},
		"a new file":               {plan: []string{create("n", "")}, why: "new file", approveAllCovered: true},
		"trash":                    {plan: []string{on("trash", "a")}, why: "trash"},
		"outside":                  {plan: []string{move("a", "../a")}, why: "outside"},
		"the folder itself":        {plan: []string{move(".", "../renamed")}, why: "outside"},
		"outside through a link":   {plan: []string{move("a", "up/a")}, why: "outside"},
		"inside a package":         {plan: []string{move("Tool.app/bin", "bin")}, why: "package"},
		"inside a checkout":        {plan: []string{move("repo/main.c", "main.c")}, why: "version-controlled"},
		"large, though in a limit": {plan: renames[:3], settings: tree{"ask-once": "2"}, why: "large change of 3"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := apptest.Start(t, files)
			require.NoError(t, os.Symlink("..", s.Path("up")))
			for key, value := range test.settings {
				s.Set(key, value)
			}
			before, proposed := s.Tree(), s.Propose(test.plan...)
			if test.why == "" {
				require.Equal(t, card.Applied, proposed.State)
				return
			}
			require.Equal(t, card.Waiting, proposed.State)
			require.Contains(t, proposed.Why, test.why)
			require.Equal(t, before, s.Tree())
			apptest.Call(s, api.SetApproveAll, api.ApproveAllRequest{Where: s.Where(), On: true})
			require.Equal(t, test.approveAllCovered, s.Card(proposed).State != card.Waiting)
		})
	}
}

func TestCopyingAtTheTopLevelAsks(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1"})
	apptest.Call(s, api.AddFolder, api.FolderRef{Folder: fsops.Path(s.Folder)})
	top := api.ApplyRequest{Where: newConversation(s, "")}
	moved, err := s.Send(top, move("folder/a", "folder/b"))
	require.NoError(t, err)
	require.Equal(t, card.Applied, moved.Card.State)
	copied, err := s.Send(top, clone("folder/b", "folder/c"))
	require.NoError(t, err)
	require.Contains(t, copied.Card.Why, "top level")
}

func TestApproveAllIsForOneConversationAndIsNotStored(t *testing.T) {
	s := apptest.Start(t, nil)
	apptest.Call(s, api.SetApproveAll, api.ApproveAllRequest{Where: s.Where(), On: true})
	require.Equal(t, card.Applied, s.Propose(create("a", "")).State)
	require.True(t, apptest.Call(s, api.Conversations, api.None{})[0].ApproveAll)
	other, err := s.Send(api.ApplyRequest{Where: newConversation(s, s.Folder)}, create("b", ""))
	require.NoError(t, err)
	require.Equal(t, card.Waiting, other.Card.State)
	s.Restart()
	require.Equal(t, card.Waiting, s.Propose(create("c", "")).State)
}

func TestALargeChangeNeedsItsCount(t *testing.T) {
	files, plan := numbered("f", 3)
	s := apptest.Start(t, files)
	s.Set("ask-once", "2")
	outcome, err := s.Send(api.ApplyRequest{Yes: true}, plan...)
	require.NoError(t, err)
	for confirm := range 3 {
		require.Equal(t, card.Waiting, apptest.Call(s, api.Approve, api.ApproveRequest{ID: outcome.Card.ID, Confirm: confirm}).Card.State)
	}
	require.Equal(t, files, s.Tree())
	require.Equal(t, card.Applied, apptest.Call(s, api.Approve, api.ApproveRequest{ID: outcome.Card.ID, Confirm: 3}).Card.State)
}

func TestAnApprovalWorksOnceAndNeverAfterExpiry(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "b": "2"})
	refusedWith := func(c card.Card, words string) {
		_, err := api.Approve.Do(t.Context(), s.Client, api.ApproveRequest{ID: c.ID})
		require.ErrorContains(t, err, words)
	}
	replaced, stopped := s.Propose(on("trash", "a")), s.Propose(on("trash", "a"))
	refusedWith(replaced, "expired")
	s.Restart()
	refusedWith(stopped, "expired")
	require.Equal(t, []card.Status{card.Planned}, statuses(s, stopped))
	refusedWith(s.Apply(on("trash", "b")), "not waiting")
	require.Equal(t, tree{"a": "1"}, s.Tree())
}

func TestADryRunChangesNothingAndLeavesTheWaitingCard(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1"})
	waiting := s.Propose(on("trash", "a"))
	dry, err := s.Send(api.ApplyRequest{DryRun: true, Yes: true}, move("a", "b"))
	require.NoError(t, err)
	require.True(t, dry.Card.DryRun)
	require.Equal(t, tree{"a": "1"}, s.Tree())
	require.Equal(t, card.Waiting, s.Card(waiting).State)
	require.Empty(t, apptest.Call(s, api.History, api.HistoryQuery{}).Cards)
}

func TestANoteOrAMessageDeclinesAndTheAgentCarriesOn(t *testing.T) {
	s := apptest.Start(t, tree{"a.txt": "1", "b.txt": "2"})
	first := *s.Ask("trash a.txt").Card
	second := *s.Ask("trash b.txt").Card
	require.Equal(t, card.Declined, s.Card(first).State)
	require.Equal(t, "trash b.txt", s.Card(first).Note)
	third := apptest.Call(s, api.Decline, api.DeclineRequest{ID: second.ID, Note: "rename b.txt to c.txt"}).Card
	require.Equal(t, card.Applied, third.State)
	require.Equal(t, tree{"a.txt": "1", "c.txt": "2"}, s.Tree())
	s.Restart()
	require.Len(t, apptest.Call(s, api.GetConversation, api.TranscriptQuery{Where: s.Where()}).Entries, 5)
}

func TestAdjustingRowsPlansAgainAndVoidsTheOldRevision(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "b": "2", "c": "3"})
	s.Set("apply-on-its-own", "0")
	waiting, off := s.Propose(move("a", "x/a"), move("b", "y/b"), move("c", "y/c")), false
	adjust := func(adjustment card.Adjustment) card.Card {
		return apptest.Call(s, api.Adjust, api.AdjustRequest{ID: waiting.ID, Adjustment: adjustment})
	}
	require.Equal(t, "2 moves · 1 new folder", adjust(card.Adjustment{Rows: []int{0}, Ticked: &off}).Summary)
	adjust(card.Adjustment{Filter: &card.Filter{Text: "y" + string(filepath.Separator)}, Into: "z"})

	var names []string
	for _, entry := range apptest.Call(s, api.ListFolder, api.ListingQuery{Folder: fsops.Path(s.Folder), Card: waiting.ID}).Entries {
		names = append(names, entry.Name+":"+string(entry.Fate))
	}
	require.Equal(t, []string{"z:arrives", "a:"}, names)

	_, err := api.Approve.Do(t.Context(), s.Client, api.ApproveRequest{ID: waiting.ID, Revision: &waiting.Revision})
	require.ErrorContains(t, err, "changed since")
	s.Approve(waiting)
	require.Equal(t, tree{"a": "1", "z/b": "2", "z/c": "3"}, s.Tree())
}

func TestACardIsComputedFromItsPlan(t *testing.T) {
	files, plan := numbered("f", 10)
	maps.Copy(files, tree{"d/x": "12345", "d/y": "", "gpj\u202e.exe": "", "note": "one\ntwo\n"})
	s := apptest.Start(t, files)
	outcome, err := s.Send(api.ApplyRequest{Title: "Safe\nApplied"}, append([]string{move("d", "n/d"), `{"op":"trash","path":"gpj\u202e.exe"}`, edit("note", "two", "2")}, plan...)...)
	require.NoError(t, err)
	c := outcome.Card
	require.Equal(t, `Safe\nApplied`, c.Title)
	require.Equal(t, "Needs your OK", c.Badge)
	require.Equal(t, "14 changes · 1 move · 10 renames · 1 edit · 1 to the trash · 1 new folder", c.Summary)
	require.Len(t, c.Rows, 5)
	require.Equal(t, "2 files · 5 B", c.Rows[0].Detail)
	require.Equal(t, `gpj\u202e.exe`, c.Rows[1].Shown.Name)
	require.Contains(t, c.UndoNote, "until the trash is emptied")
	require.NotEmpty(t, apptest.Call(s, api.CardDiff, api.RowRef{ID: c.ID, Row: 2}).Hunks)
	require.Contains(t, apptest.Call(s, api.CardInput, api.InputQuery{ID: c.ID}).Lines[2], `"old":"two"`)
}

func TestSettingsAreCheckedAndKept(t *testing.T) {
	s := apptest.Start(t, nil)
	for key, value := range (tree{"ask-once": "-1", "save-new-files": "perhaps", "approve-all": "on"}) {
		_, err := api.SetSetting.Do(t.Context(), s.Client, api.SettingValue{Key: key, Value: value})
		require.ErrorContains(t, err, key)
	}
	s.Set("apply-on-its-own", " 7 ")
	s.Restart()
	require.Equal(t, "7", apptest.Call(s, api.GetSettings, api.None{})[0].Value)
}

func TestATildeIsTheHomeFolderAndNotANewOne(t *testing.T) {
	s := apptest.Start(t, tree{"a": "1", "home/": ""})
	t.Setenv("HOME", s.Path("home"))
	t.Setenv("USERPROFILE", s.Path("home"))
	s.Apply(move("a", "~/a"))
	require.Equal(t, tree{"home/a": "1"}, s.Tree())
}
