//go:build linux

package proof

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/fsops"
	"mulligan/fsops/disk"
	"mulligan/fsops/disk/disktest"
	"mulligan/fsops/memvol"
)

// These are ways in which other tools have lost people's files, on the real disk.

type files = map[string]string

// meddle has the person act once, just before the engine's first such call on a name with this ending.
func meddle(s *apptest.Service, op, ending string, act func()) {
	once := sync.OnceFunc(act)
	s.Options.Volume = memvol.Intercept(disk.New(), func(call memvol.Call) error {
		if call.Op == op && (strings.HasSuffix(call.Path, ending) || strings.HasSuffix(call.To, ending)) {
			once()
		}
		return nil
	})
	s.Restart()
}

func reasons(s *apptest.Service, shown card.Card) (all string) {
	for _, row := range s.Card(shown).Rows {
		all += fmt.Sprintf("%s %s: %s\n", row.Shown.Name, row.Status, row.Reason)
	}
	return all
}

func TestTheNewFolderIsAFileOrVanishes(t *testing.T) {
	plan := []string{moveLine("a", "Sorted/a"), moveLine("b", "Sorted/b"), moveLine("c", "Sorted/c")}
	s := apptest.Start(t, files{"a": "1", "b": "2", "c": "3"})
	meddle(s, "Mkdir", "Sorted", func() { s.Write("Sorted", "4") })
	assert.Equal(t, 4, s.Apply(plan...).Counts.Skipped)
	assert.Equal(t, files{"a": "1", "b": "2", "c": "3", "Sorted": "4"}, s.Tree())

	require.NoError(t, os.Remove(s.Path("Sorted")))
	meddle(s, "Rename", "", func() { _ = os.Remove(s.Path("Sorted")) })
	assert.Equal(t, 3, s.Apply(plan...).Counts.Skipped)
	assert.Equal(t, files{"a": "1", "b": "2", "c": "3"}, s.Tree())
}

func TestANameIsTakenAfterTheLastCheck(t *testing.T) {
	s := apptest.Start(t, files{"bill.pdf": "ours", "paid/": ""})
	meddle(s, "Rename", "paid/bill.pdf", func() { s.Write("paid/bill.pdf", "theirs") })
	assert.Contains(t, reasons(s, s.Apply(moveLine("bill.pdf", "paid/bill.pdf"))), "already taken")
	assert.Equal(t, files{"bill.pdf": "ours", "paid/bill.pdf": "theirs"}, s.Tree())
}

func TestAFileChangesWhileItsCardWaits(t *testing.T) {
	s := apptest.Start(t, files{"old.txt": "junk", "note.txt": "draft"})
	waiting := s.Propose(line("trash", "path", "old.txt"), editLine("note.txt", "draft", "final"))
	s.Write("old.txt", "work")
	s.Write("note.txt", "draft, and more")
	assert.Equal(t, 2, s.Approve(waiting).Counts.Skipped)
	assert.Equal(t, files{"old.txt": "work", "note.txt": "draft, and more"}, s.Tree())
}

func TestAFolderGainsAFileWhileItsTrashWaits(t *testing.T) {
	s := apptest.Start(t, files{"old/a": "junk"})
	waiting := s.Propose(line("trash", "path", "old"))
	s.Write("old/new", "")
	assert.Equal(t, 1, s.Approve(waiting).Counts.Skipped)
	assert.Equal(t, files{"old/a": "junk", "old/new": ""}, s.Tree())
}

func TestAnEditThroughALinkKeepsTheLink(t *testing.T) {
	s := apptest.Start(t, files{"a": "draft"})
	require.NoError(t, os.Symlink("a", s.Path("link")))
	s.Apply(editLine("link", "draft", "final"))
	assert.Equal(t, files{"a": "final", "link": "-> a"}, s.Tree())
}

func TestAFileArrivesInAFolderThatIsBeingRemoved(t *testing.T) {
	s := apptest.Start(t, files{"old/a": "1"})
	meddle(s, "Rmdir", "old", func() { s.Write("old/new", "2") })
	assert.Contains(t, reasons(s, s.Apply(moveLine("old/a", "a"), line("rmdir", "path", "old"))), "not empty")
	assert.Equal(t, files{"a": "1", "old/new": "2"}, s.Tree())
}

func TestTheSourceGrowsOnItsWayToAnotherDrive(t *testing.T) {
	other := disktest.New(t, "tmpfs", 4)
	for _, moment := range [][2]string{{"Write", "log"}, {"Rename", "project"}} {
		s := apptest.Start(t, files{"project/log": "one"})
		meddle(s, moment[0], moment[1], func() { s.Write("project/log", "one two") })
		assert.Contains(t, reasons(s, s.Apply(moveLine("project", other.Path+"/project"))), "changed")
		assert.Equal(t, files{"project/log": "one two"}, s.Tree())
		assert.Len(t, snapshot(t, other.Path), 1)
	}
}

func tag(path string) string {
	value := make([]byte, 16)
	size, _ := unix.Getxattr(path, "user.tag", value)
	return string(value[:max(size, 0)])
}

func TestDateModeAndAttributesSurviveDrivesAndEdits(t *testing.T) {
	other := disktest.New(t, "ext4", 16)
	s := apptest.Start(t, files{"old": "2015", "run.sh": "draft", "note": "draft", "linked": "draft"})
	for name, mode := range map[string]fs.FileMode{"old": 0o640, "run.sh": 0o755, "note": 0o600} {
		require.NoError(t, os.Chmod(s.Path(name), mode))
		require.NoError(t, os.Chtimes(s.Path(name), time.Time{}, time.Date(2015, 1, 2, 3, 4, 5, 6, time.UTC)))
		if unix.Setxattr(s.Path(name), "user.tag", []byte(name), 0) != nil {
			t.Skip("the temporary folder has no extended attributes")
		}
	}
	require.NoError(t, os.Link(s.Path("linked"), s.Path("other name")))
	began := snapshot(t, s.Folder)
	waiting := s.Propose(moveLine("old", other.Path+"/old"), editLine("run.sh", "draft", "final"), editLine("note", "draft", "final"), editLine("linked", "draft", "final"))
	assert.Contains(t, strings.Join(waiting.Warnings, " "), "hard links")
	change := s.Approve(waiting)
	assert.Equal(t, began[s.Path("old")], snapshot(t, other.Path)[other.Path+"/old"])
	assert.Equal(t, "old note", tag(other.Path+"/old")+" "+tag(s.Path("note")))
	assert.True(t, strings.HasPrefix(snapshot(t, s.Folder)[s.Path("run.sh")], "-rwxr-xr-x"))
	s.Undo(change)
	assert.Equal(t, began, snapshot(t, s.Folder))
	assert.Equal(t, "old note", tag(s.Path("old"))+" "+tag(s.Path("note")))
}

func TestPlaceholdersAreNeverTakenForFiles(t *testing.T) {
	began := files{"cloud/.sync_1.db": "", "cloud/a.txt.nextcloud": " ", "cloud/album/b.jpg.nextcloud": " ", "cloud/empty.txt": "", "a.txt": "local"}
	s := apptest.Start(t, began)
	for _, item := range []string{
		moveLine("cloud/a.txt.nextcloud", "out"), moveLine("cloud/a.txt.nextcloud", "cloud/b.txt"), moveLine("cloud/a.txt", "out"), moveLine("cloud/album", "album"),
		editLine("cloud/a.txt.nextcloud", " ", "x"), line("copy", "from", "cloud/album", "to", "cloud/copy"), line("trash", "path", "cloud/album"),
	} {
		assert.Contains(t, reasons(s, s.Apply(item)), "online-only", item)
	}
	assert.Contains(t, reasons(s, s.Apply(moveLine("a.txt", "cloud/a.txt"))), "already taken")
	assert.Equal(t, began, s.Tree())
	change := s.Apply(moveLine("cloud/empty.txt", "empty.txt"), moveLine("cloud/album", "cloud/renamed"))
	assert.Equal(t, 2, change.Counts.Done)
	assert.Equal(t, []string{"Nextcloud"}, change.Drives)
}

func TestAFolderWithASyncedOneInsideKeepsItsPlaceholders(t *testing.T) {
	s := apptest.Start(t, files{"work/cloud/.sync_1.db": "", "work/cloud/a.txt.nextcloud": " "})
	for _, item := range []string{line("copy", "from", "work", "to", "copy"), line("trash", "path", "work")} {
		assert.Contains(t, reasons(s, s.Apply(item)), "online-only", item)
	}
}

func TestAProvidersOwnFoldersAreLeftAlone(t *testing.T) {
	began := files{".stfolder/": "", ".stversions/a~1.txt": "old", ".stignore": "", "b.txt": "b"}
	s := apptest.Start(t, began)
	shown := s.Apply(line("trash", "path", ".stfolder"), moveLine(".stignore", "c"), line("trash", "path", ".stversions/a~1.txt"), moveLine("b.txt", ".stversions/b.txt"))
	assert.Equal(t, 4, strings.Count(reasons(s, shown), "sync service"))
	assert.Equal(t, began, s.Tree())
}

func TestUndoDoesNotFollowAFileIntoItsConflictCopy(t *testing.T) {
	for _, conflict := range []string{"a.sync-conflict-20240101-101010-ABCDEFG.txt", "a (Sam's conflicted copy 2024-01-01).txt"} {
		s := apptest.Start(t, files{".stfolder/": "", "a.txt": "draft"})
		change := s.Apply(editLine("a.txt", "draft", "final"))
		require.NoError(t, os.Rename(s.Path("a.txt"), s.Path(conflict)))
		s.Write("a.txt", "theirs")
		apptest.Call(s, api.Undo, api.UndoRequest{ID: change.ID, Merge: true})
		assert.Equal(t, files{".stfolder/": "", "a.txt": "theirs", conflict: "final"}, s.Tree())
	}
}

func TestAnItemThatWasTrashedAgainIsFound(t *testing.T) {
	s := apptest.Start(t, files{"a": "first", "other/a": "second"})
	first := s.Apply(line("trash", "path", "a"))
	restored := s.Apply(line("restore", "path", "a"))
	s.Apply(line("trash", "path", "other/a"))
	s.Undo(restored)
	s.Undo(first)
	assert.Equal(t, files{"a": "first", "other/": ""}, s.Tree())
}

func TestAnUnpluggedDriveIsNotAnEmptyOne(t *testing.T) {
	drive := disktest.New(t, "ext4", 16)
	s := apptest.Start(t, nil)
	s.Folder = drive.Path
	s.Write("a", "content")
	began := s.Tree()
	change := s.Apply(moveLine("a", "new/a"))
	s.Stop()
	drive.Unplug()
	s.Restart()
	assert.Contains(t, reasons(s, s.Undo(change)), "not connected")
	assert.Empty(t, s.Tree())
	drive.Plug()
	s.Undo(change)
	assert.Equal(t, began, s.Tree())
}

func TestChangesOfCaseOnADriveThatIgnoresIt(t *testing.T) {
	drive := disktest.New(t, "exfat", 8)
	s := apptest.Start(t, nil)
	s.Folder = drive.Path + "/folder"
	for _, name := range []string{"memo.txt", "work/a", "work/b"} {
		s.Write(name, name)
	}
	began := s.Tree()
	first := s.Apply(moveLine("memo.txt", "Memo.txt"), moveLine("work/a", "Work/a"), moveLine("work/b", "Work/b"), line("rmdir", "path", "work"))
	assert.Equal(t, files{"Memo.txt": "memo.txt", "work/a": "work/a", "work/b": "work/b"}, s.Tree())
	second := s.Apply(moveLine("work", "Work"))
	assert.Equal(t, files{"Memo.txt": "memo.txt", "Work/a": "work/a", "Work/b": "work/b"}, s.Tree())
	s.Undo(second)
	s.Undo(first)
	assert.Equal(t, began, s.Tree())
}

func TestANameStoredDecomposedIsFoundComposed(t *testing.T) {
	began := files{"cafe\u0301/re\u0301sume\u0301": "content", "other": "other"}
	s := apptest.Start(t, began)
	assert.Contains(t, reasons(s, s.Apply(moveLine("other", "caf\u00e9/r\u00e9sum\u00e9"))), "already taken")
	change := s.Apply(moveLine("caf\u00e9/r\u00e9sum\u00e9", "caf\u00e9/cv"))
	assert.Equal(t, files{"cafe\u0301/cv": "content", "other": "other"}, s.Tree())
	s.Undo(change)
	assert.Equal(t, began, s.Tree())
}

func TestManyLongNamesAreFoundInEitherFormAndGetNoTwins(t *testing.T) {
	before, after := files{}, files{}
	var plan []string
	for i := range 600 {
		forms := []string{fmt.Sprint(i, strings.Repeat("\u00e9", i%80+1)), fmt.Sprint(i, strings.Repeat("e\u0301", i%80+1))}
		stored, typed := forms[i%2], forms[i/2%2]
		plan = append(plan, moveLine("in/"+typed, "out/"+typed))
		if before["in/"+stored] = "moved"; i%7 == 0 {
			before["out/"+stored], after["out/"+stored], after["in/"+stored] = "there", "there", "moved"
		} else {
			after["out/"+typed] = "moved"
		}
	}
	s := apptest.Start(t, before)
	change := s.Apply(plan...)
	assert.Equal(t, after, s.Tree())
	s.Undo(change)
	assert.Equal(t, before, s.Tree())
}

func TestNamesThatAnotherDeviceWouldReject(t *testing.T) {
	began := files{".dropbox": "", "a.pdf": "a", "b.pdf": "b", "odd: name?": "odd", "aux.txt": "aux"}
	s := apptest.Start(t, began)
	for _, name := range []string{"Q1: costs?.pdf", "con.txt", "bad./a.pdf"} {
		assert.Contains(t, reasons(s, s.Apply(moveLine("a.pdf", name))), "stays: Dropbox cannot sync")
	}
	assert.Contains(t, reasons(s, s.Apply(moveLine("a.pdf", "B.PDF"))), "already taken")
	change := s.Apply(moveLine("odd: name?", "plain"), line("trash", "path", "aux.txt"))
	assert.Equal(t, 2, change.Counts.Done)
	s.Undo(change)
	assert.Equal(t, began, s.Tree())
}

func TestADriveWithNoTrashRefuses(t *testing.T) {
	drive := disktest.New(t, "tmpfs", 1)
	s := apptest.Start(t, nil)
	s.Folder = drive.Path
	for _, name := range []string{fmt.Sprint(".Trash-", os.Getuid()), ".dropbox", "a"} {
		s.Write(name, "a file")
	}
	began := s.Tree()
	assert.Regexp(t, "no trash.*Dropbox keeps deleted files", reasons(s, s.Apply(line("trash", "path", "a"))))
	assert.Equal(t, began, s.Tree())
	copied := s.Propose(line("copy", "from", "a", "to", "b"))
	assert.Equal(t, card.Waiting, copied.State)
	assert.False(t, s.Approve(copied).CanUndo)
}

func TestOddAndLongNamesReturnFromTheTrash(t *testing.T) {
	long := strings.Repeat("n", 251) + ".txt"
	began := files{"a%20b": "1", "a+b": "2", "line\nbreak": "3", "caf\xe9": "4", "one/" + long: "draft 1", "two/" + long: "draft 2"}
	s := apptest.Start(t, began)
	edits := s.Apply(editLine("one/"+long, "draft", "final"), editLine("two/"+long, "draft", "final"))
	var plan []string
	for name := range began {
		path, _ := fsops.Path(name).MarshalJSON()
		plan = append(plan, fmt.Sprintf(`{"op":"trash","path":%s}`, path))
	}
	trashed := s.Apply(plan...)
	assert.Equal(t, files{"one/": "", "two/": ""}, s.Tree())
	s.Restart()
	s.Undo(trashed)
	s.Undo(edits)
	assert.Equal(t, began, s.Tree())
}

func TestNothingOutsideChangesThroughALink(t *testing.T) {
	s := apptest.Start(t, files{"real/note": "draft"})
	outside := disktest.Folder(t)
	require.NoError(t, os.WriteFile(outside+"/note", []byte("draft"), 0o644))
	require.NoError(t, os.Symlink(outside, s.Path("link")))
	began := snapshot(t, outside)
	assert.Equal(t, card.Waiting, s.Propose(moveLine("link/note", "link/renamed")).State)
	assert.Equal(t, 1, s.Apply(line("trash", "path", "link")).Counts.Done)

	waiting := s.Propose(editLine("real/note", "draft", "final"), line("create", "path", "real/new", "text", "new"))
	require.NoError(t, os.Rename(s.Path("real"), s.Path("was real")))
	require.NoError(t, os.Symlink(outside, s.Path("real")))
	assert.Equal(t, 2, s.Approve(waiting).Counts.Skipped)
	assert.Equal(t, began, snapshot(t, outside))
}

func TestAnEditChangesOnlyItsOwnBytes(t *testing.T) {
	for _, text := range []string{"a\r\ndraft\r\n", "a\ndraft\r\nb\rc", "\xef\xbb\xbfdraft", "caf\xe9 draft \x80"} {
		s := apptest.Start(t, files{"note.txt": text})
		s.Apply(editLine("note.txt", "draft", "$1 $$ $&"))
		assert.Equal(t, files{"note.txt": strings.Replace(text, "draft", "$1 $$ $&", 1)}, s.Tree())
	}
}

func TestAFileMadeAndEditedInOnePlanIsOneRow(t *testing.T) {
	s := apptest.Start(t, nil)
	assert.Equal(t, 1, s.Apply(line("create", "path", "note.txt", "text", "draft"), editLine("note.txt", "draft", "final")).RowCount)
	assert.Equal(t, files{"note.txt": "final"}, s.Tree())
}

func TestASaveThatRacesAnEditWins(t *testing.T) {
	s := apptest.Start(t, files{"folder/note.txt": "draft"})
	meddle(s, "Exchange", "note.txt", func() { s.Write("folder/note.txt", "mine!") })
	assert.Contains(t, reasons(s, s.Apply(editLine("folder/note.txt", "draft", "final"), moveLine("folder", "moved"))), "changed")
	assert.Equal(t, files{"folder/note.txt": "mine!"}, s.Tree())
}

func TestAnOpenDocumentStaysUntilItIsClosed(t *testing.T) {
	s := apptest.Start(t, files{"Report 2024.docx": "document", "list.csv": "draft", ".~lock.list.csv#": "lock"})
	change := s.Apply(moveLine("Report 2024.docx", "Final report.docx"))
	s.Write("~$nal report.docx", "lock")
	began := s.Tree()
	assert.Contains(t, reasons(s, s.Undo(change)), "open in another program")
	assert.Contains(t, reasons(s, s.Apply(editLine("list.csv", "draft", "final"))), "open in another program")
	assert.Zero(t, s.Apply(line("trash", "path", "~$nal report.docx")).Counts.Done)
	assert.Equal(t, began, s.Tree())
	require.NoError(t, os.Remove(s.Path("~$nal report.docx")))
	assert.Equal(t, 1, s.Undo(change).Counts.Done)
}

func TestAFolderWithAnOpenDocumentIsNotTakenAway(t *testing.T) {
	began := files{"work/Budget.xlsx": "workbook", "work/~$Budget.xlsx": "lock"}
	s := apptest.Start(t, began)
	for _, item := range []string{moveLine("work", "moved"), line("trash", "path", "work")} {
		assert.Contains(t, reasons(s, s.Apply(item)), "open in another program")
	}
	assert.Equal(t, began, s.Tree())
}

func TestEditsOfOneFileAtOnce(t *testing.T) {
	words := strings.Fields("zero one two three four five six seven")
	s := apptest.Start(t, files{"note.txt": strings.Join(words, "\n")})
	done := make([]bool, len(words))
	var clients sync.WaitGroup
	for i, word := range words {
		clients.Go(func() {
			outcome, err := s.Send(api.ApplyRequest{Yes: true}, editLine("note.txt", word, strings.ToUpper(word)))
			done[i] = assert.NoError(t, err) && outcome.Card.Counts.Done == 1
		})
	}
	clients.Wait()
	assert.Contains(t, done, true)
	for i, word := range words {
		assert.Equal(t, done[i], strings.Contains(s.Tree()["note.txt"], strings.ToUpper(word)), word)
	}
}
