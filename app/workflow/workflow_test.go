package workflow_test

import (
	"errors"
	"fmt"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/app/agent/llm/llmtest"
	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/app/workflow"
	"mulligan/app/workflow/recipe"
	"mulligan/fsops"
	"mulligan/fsops/disk"
	"mulligan/fsops/store"
)

type service struct{ *apptest.Service }

func start(t *testing.T, files map[string]string, requests ...string) service {
	t.Parallel()
	s := service{apptest.Start(t, files)}
	s.Set(workflow.SettleSetting, "0")
	for _, request := range requests {
		s.allow(s.Ask(request))
	}
	return s
}

func (s service) allow(outcome api.Outcome) card.Card {
	s.T.Helper()
	require.NotNil(s.T, outcome.Card, "%+v", outcome.Entries)
	require.Equal(s.T, []any{card.Action, "Workflow", card.Waiting}, []any{outcome.Card.Kind, outcome.Card.Label, outcome.Card.State})
	return s.Approve(*outcome.Card)
}

func (s service) control(name string, command recipe.Command) card.Card {
	s.T.Helper()
	return s.allow(apptest.Call(s.Service, api.ControlWorkflow, api.ControlWorkflowRequest{Workflow: name, Command: command}))
}

func (s service) status(name string) recipe.Status {
	return apptest.Call(s.Service, api.GetWorkflow, api.WorkflowRef{Workflow: name})
}

func (s service) until(what string, holds func() bool) {
	s.T.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		require.True(s.T, time.Now().Before(deadline), "never: %s; %+v", what, apptest.Call(s.Service, api.Workflows, api.None{}))
	}
}

func (s service) has(name string) bool { _, err := os.Lstat(s.Path(name)); return err == nil }

// arrive writes a file, and waits until the run that puts it at its place is over.
func (s service) arrive(workflow, name, place string) card.Card {
	s.T.Helper()
	before := len(s.status(workflow).Runs)
	s.Write(name, name)
	s.until(place, func() bool { return s.has(place) && len(s.status(workflow).Runs) > before })
	s.until("idle", func() bool { return !apptest.Call(s.Service, api.GetStatus, api.None{}).Busy })
	return s.Card(card.Card{ID: s.status(workflow).Runs[0].Card})
}

func (s service) waiting(items int) (found card.Card) {
	s.T.Helper()
	s.until(fmt.Sprint("one waiting card of ", items), func() bool {
		cards := apptest.Call(s.Service, api.WaitingCards, api.None{})
		if len(cards) == 1 {
			found = cards[0]
		}
		return len(cards) == 1 && found.Items == items
	})
	return found
}

// answer waits until the workflow has heard that its card is waiting, which is just after it is listed.
func (s service) answer(command recipe.Command) {
	s.T.Helper()
	s.until("it is waiting", func() bool { return s.status("").Waiting != "" })
	s.control("", command)
}

const pdfs = "from now on, move new PDFs to Papers"

func TestOnlyNewFilesAreFiledUntilItIsRun(t *testing.T) {
	s := start(t, map[string]string{"old.pdf": "old", "note.txt": "note"})
	draft := s.Ask(pdfs)
	assert.Equal(t, "When a file arrives, move PDF files to “Papers”.", draft.Card.Summary)
	assert.Contains(t, fmt.Sprint(draft.Card.Facts), "old.pdf → Papers")
	assert.Empty(t, apptest.Call(s.Service, api.Workflows, api.None{}), "nothing is saved before it is allowed")
	s.allow(draft)

	require.NoError(t, os.Rename(s.Path("old.pdf"), s.Path("older.pdf")))
	assert.Equal(t, "Workflow", s.arrive("", "new.pdf", "Papers/new.pdf").Agent)
	assert.True(t, s.has("older.pdf"), "a rename is no arrival")
	assert.Equal(t, card.Change, s.control("", recipe.RunNow).Kind)
	assert.Equal(t, map[string]string{"Papers/older.pdf": "old", "Papers/new.pdf": "new.pdf", "note.txt": "note"}, s.Tree())
}

func TestAFileThatWasUndoneIsNotFiledAgain(t *testing.T) {
	s := start(t, nil, "whenever a PDF arrives or changes, move it to Papers")
	s.Undo(s.arrive("", "a.pdf", "Papers/a.pdf"))
	assert.Equal(t, recipe.Undone, s.status("").Runs[0].Result)
	s.Write("a.tmp", "edited")
	require.NoError(t, os.Rename(s.Path("a.tmp"), s.Path("a.pdf")))
	s.arrive("", "b.pdf", "Papers/b.pdf")
	s.Restart()
	s.arrive("", "c.pdf", "Papers/c.pdf")
	s.control("", recipe.RunNow)
	assert.Equal(t, "edited", s.Tree()["a.pdf"])

	require.NoError(t, os.Remove(s.Path("a.pdf")))
	s.arrive("", "d.pdf", "Papers/d.pdf")
	s.arrive("", "a.pdf", "Papers/a.pdf") // another file of that name
}

func TestUndoingAnyChangeIsNoArrival(t *testing.T) {
	s := start(t, map[string]string{"a.pdf": "a"})
	change := s.Apply(`{"op":"move","from":"a.pdf","to":"Elsewhere/a.pdf"}`)
	s.allow(s.Ask(pdfs))
	s.Undo(change)
	s.arrive("", "b.pdf", "Papers/b.pdf")
	assert.True(t, s.has("a.pdf"))
}

func TestASlowDownloadIsLeftUntilItIsOver(t *testing.T) {
	s := start(t, nil, "from now on, organize new files by type")
	s.Write("browser.pdf.part", "half")
	s.Write("browser.pdf", "")
	direct, err := os.Create(s.Path("direct.pdf"))
	require.NoError(t, err)
	for i := 0; i < 3 && runtime.GOOS == "linux"; i++ { // it stalls for a whole run each time
		_, err := direct.WriteString("chunk ")
		require.NoError(t, err)
		s.arrive("", fmt.Sprint(i, ".png"), fmt.Sprint("Images/", i, ".png"))
		require.True(t, s.has("direct.pdf") && s.has("browser.pdf") && s.has("browser.pdf.part"))
	}
	require.NoError(t, direct.Close())
	s.Write("browser.pdf.part", "whole")
	require.NoError(t, os.Rename(s.Path("browser.pdf.part"), s.Path("browser.pdf")))
	s.until("both are filed", func() bool { return s.has("Documents/direct.pdf") && s.has("Documents/browser.pdf") })
	assert.Equal(t, "whole", s.Tree()["Documents/browser.pdf"])
}

func (s service) burst(count int) {
	for i := range count {
		s.Write(fmt.Sprint(i, ".pdf"), fmt.Sprint(i))
	}
}

// moves counts the moves of every change in history.
func (s service) moves() (total, changes int) {
	for _, c := range apptest.Call(s.Service, api.History, api.HistoryQuery{Limit: 1000}).Cards {
		for _, row := range apptest.Call(s.Service, api.CardRows, api.RowsQuery{ID: c.ID}).Rows {
			if row.Op == "move" && row.Status == card.Done {
				total++
			}
		}
		if c.Kind == card.Change {
			changes++
		}
	}
	return total, changes
}

func (s service) filed(folder string) int {
	entries, _ := os.ReadDir(s.Path(folder))
	return len(entries)
}

func TestABurstIsAFewBatches(t *testing.T) {
	s := start(t, nil, pdfs)
	s.Set("apply-on-its-own", "5000")
	s.Set(workflow.SettleSetting, "1")
	s.burst(2000)
	s.until("all are filed", func() bool {
		return s.filed("Papers") == 2000 && !apptest.Call(s.Service, api.GetStatus, api.None{}).Busy
	})
	moves, changes := s.moves()
	assert.Equal(t, 2000, moves)
	assert.LessOrEqual(t, changes, 40, "each stall of the machine may end a batch")
}

func TestARestartInMidRunHandlesEachFileOnce(t *testing.T) {
	s := start(t, nil, "from now on, add the prefix x- to new PDFs")
	s.Set("apply-on-its-own", "5000")
	s.Stop()
	s.burst(1000)
	// The service is stopped once the run has renamed some of the files.
	volume := &halting{Volume: disk.New(), after: 100, reached: make(chan struct{})}
	s.Options.Volume = volume
	s.Restart()
	<-volume.reached
	s.Options.Volume = nil
	s.Restart()
	s.arrive("", "last.pdf", "x-last.pdf")
	s.until("all are renamed", func() bool { moves, _ := s.moves(); return moves >= 1001 })
	for name, content := range s.Tree() {
		require.Equal(t, "x-"+strings.TrimSuffix(content, ".pdf")+".pdf", name)
	}
}

// halting says when it has made some renames, and is slow from then on.
type halting struct {
	fsops.Volume
	after   int64
	count   atomic.Int64
	reached chan struct{}
}

func (h *halting) Writing() (fsops.Volume, func()) { return h, func() {} }

func (h *halting) Rename(from, to string) error {
	if count := h.count.Add(1); count == h.after {
		close(h.reached)
	} else if count > h.after {
		time.Sleep(5 * time.Millisecond)
	}
	return h.Volume.Rename(from, to)
}

func TestTwoWorkflowsCannotLoop(t *testing.T) {
	s := start(t, map[string]string{"A/": "", "B/": ""}, "always move PDFs in A to B", "always move PDFs in B to A")
	for _, name := range []string{"one.pdf", "two.pdf", "three.pdf"} {
		s.arrive("B to A", "A/"+name, "A/"+name)
	}
	moves, _ := s.moves()
	assert.Equal(t, 6, moves, "each goes there and back once")
}

func TestWhatMustAskGathersOnOneCardAndOutlastsARestart(t *testing.T) {
	s := start(t, nil, "from now on, trash new installers")
	s.Write("a.dmg", "a")
	s.waiting(1)
	s.Write("b.dmg", "b")
	before := s.waiting(2)
	s.Restart()
	assert.NotEqual(t, before.ID, s.waiting(2).ID)
	s.answer(recipe.Decline)

	s.Write("c.dmg", "c")
	s.waiting(1)
	s.answer(recipe.Approve)
	s.until("only c goes", func() bool { return !s.has("c.dmg") })
	assert.Equal(t, map[string]string{"a.dmg": "a", "b.dmg": "b"}, s.Tree())
}

func TestRepeatedFailurePausesItAndRetryResumes(t *testing.T) {
	s := start(t, map[string]string{"Papers": "a file in the way"}, "from now on, move new PDFs to a folder called Papers")
	for i := range 3 {
		s.Write(fmt.Sprint(i, ".pdf"), "x")
		s.until("it fails", func() bool { return len(s.status("").Runs) > i })
	}
	assert.Contains(t, s.waiting(0).Title, "is paused")
	paused := s.status("")
	assert.Equal(t, []any{false, true, recipe.Failed}, []any{paused.On, paused.CanRetry, paused.Runs[0].Result})

	require.NoError(t, os.Remove(s.Path("Papers")))
	s.control("", recipe.Retry)
	s.until("all are filed", func() bool { return s.filed("Papers") == 3 && !s.status("").CanRetry })
	assert.True(t, s.status("").On)
	s.until("it no longer asks", func() bool { return len(apptest.Call(s.Service, api.WaitingCards, api.None{})) == 0 })
}

func TestOneThatIsOffDoesNothing(t *testing.T) {
	s := start(t, nil, pdfs, "always move images to Pictures")
	s.control("PDFs", recipe.SwitchOff)
	s.Write("a.pdf", "a")
	s.arrive("images", "b.png", "Pictures/b.png")
	s.control("PDFs", recipe.SwitchOn)
	s.arrive("PDFs", "c.pdf", "Papers/c.pdf")
	assert.True(t, s.has("a.pdf"))
	s.control("PDFs", recipe.Delete)
	s.Restart()
	assert.Len(t, apptest.Call(s.Service, api.Workflows, api.None{}), 1)
}

// missSchedule restarts the service as if it had been off for three weeks.
func (s service) missSchedule() {
	id := s.status("").ID
	s.Stop()
	saved, err := store.Open(s.Options.Home, time.Now)
	require.NoError(s.T, err)
	var record map[string]any
	_, err = saved.KV.Get("workflow/record/"+id, &record)
	require.NoError(s.T, err)
	record["due"] = time.Now().AddDate(0, 0, -22)
	require.NoError(s.T, errors.Join(saved.KV.Put("workflow/record/"+id, record), saved.Close()))
	s.Restart()
}

func TestAScheduleThatWasMissedRunsOnce(t *testing.T) {
	s := start(t, map[string]string{"a.txt": "a"}, "every Friday, copy the text files to Backup")
	before := time.Now()
	s.missSchedule()
	s.until("it catches up", func() bool { return len(s.status("").Runs) > 0 })
	assert.True(t, s.has("Backup/a.txt"))
	assert.True(t, s.status("").Next.After(before))
	assert.Contains(t, s.control("", recipe.RunNow).Notice, "nothing to do")
}

func TestAnAppliedCardBecomesADraft(t *testing.T) {
	s := start(t, map[string]string{"a.pdf": "a", "b.png": "b", "c.txt": "c"})
	draftOf := func(c card.Card) string {
		return apptest.Call(s.Service, api.DraftWorkflow, api.WorkflowSource{Card: c.ID}).Sentence
	}
	assert.Equal(t, "When a file arrives, move images to “Pics/{modified:YYYY}”.", draftOf(*s.Ask("move images to Pics/{modified:YYYY}").Card))
	assert.Equal(t, "When a file arrives, move PDF/TXT files to “Docs”.",
		draftOf(s.Apply(`{"op":"move","from":"a.pdf","to":"Docs/a.pdf"}`, `{"op":"move","from":"c.txt","to":"Docs/c.txt"}`)))
}

func TestAnImportRunsOnlyOnceAllowedAndStaysInTheWorkspace(t *testing.T) {
	s := start(t, nil)
	save := func(into string) api.Outcome {
		text := "when: {event: arrives}\nsteps:\n- do: ask_person\n  question: File these?\n- do: move\n  into: " + into
		return apptest.Call(s.Service, api.SaveWorkflow, api.SaveWorkflowRequest{Where: s.Where(), Source: api.WorkflowSource{Text: text}})
	}
	assert.Contains(t, save("../out").Entries[0].Text, "outside your folders")
	apptest.Call(s.Service, api.Decline, api.DeclineRequest{ID: save("In").Card.ID})
	assert.Empty(t, apptest.Call(s.Service, api.Workflows, api.None{}))
	s.allow(save("In"))
	s.Write("a.txt", "a")
	assert.Equal(t, "File these?", s.waiting(2).Why)
}

func TestTheModelCanOnlyPickAmongTheChoices(t *testing.T) {
	s, model := start(t, map[string]string{"old.txt": "says Home"}), llmtest.Start(t)
	model.Otherwise(func(w http.ResponseWriter, r llmtest.Request) {
		answers := ""
		for _, file := range regexp.MustCompile(`File (\d+): .*"says (\w+)"`).FindAllStringSubmatch(r.Last(), -1) {
			answers += file[1] + ": " + file[2] + "\n"
		}
		llmtest.Say(answers)(w, r)
	})
	s.useModel(model.URL)
	text := "when: {event: arrives}\nsteps:\n- {do: ask_model, question: 'Which?', choices: [Work, Home]}\n- {do: move, into: '{answer}'}"
	s.allow(apptest.Call(s.Service, api.SaveWorkflow, api.SaveWorkflowRequest{Where: s.Where(), Source: api.WorkflowSource{Text: text}}))
	assert.Empty(t, model.Requests(), "a preview sends nothing")

	s.Write("a.txt", "says work")
	s.Write("b.txt", "says Elsewhere")
	s.until("both are judged", func() bool { return s.has("Work/a.txt") && s.status("").CanRetry })
	assert.Equal(t, map[string]string{"old.txt": "says Home", "Work/a.txt": "says work", "b.txt": "says Elsewhere"}, s.Tree())
}

func (s service) useModel(url string) {
	s.Set("model-provider", "openai-compatible")
	s.Set("model-url", url)
	s.Set("model-name", "scripted")
}

func TestAScheduledRunThatIsStoppedWaitsForItsNextTime(t *testing.T) {
	s, model := start(t, map[string]string{"a.txt": "a"}), llmtest.Start(t)
	asked := make(chan struct{}, 10)
	model.Otherwise(func(http.ResponseWriter, llmtest.Request) {
		asked <- struct{}{}
		<-t.Context().Done()
	})
	s.useModel(model.URL)
	text := "when: {event: schedule, every: friday}\nsteps:\n- {do: ask_model, question: 'Work?'}\n- {do: move, into: Work}"
	s.allow(apptest.Call(s.Service, api.SaveWorkflow, api.SaveWorkflowRequest{Where: s.Where(), Source: api.WorkflowSource{Text: text}}))
	s.Options.Moment = time.Millisecond
	s.missSchedule()
	<-asked
	s.until("it has stopped", func() bool { // which it can once its job has a card
		for _, conversation := range apptest.Call(s.Service, api.Conversations, api.None{}) {
			apptest.Call(s.Service, api.Stop, api.Where{Conversation: conversation.ID})
		}
		return len(s.status("").Runs) > 0
	})
	status := s.status("")
	assert.Equal(t, recipe.Declined, status.Runs[0].Result)
	assert.True(t, status.Next.After(status.Runs[0].Time))
}
