package model_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"mulligan/app/agent/llm/llmtest"
	"mulligan/app/api"
	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/app/thread"
)

// bench is a real service whose model is a script.
type bench struct {
	*apptest.Service
	model *llmtest.Server
}

func start(t *testing.T, files map[string]string) bench {
	b := bench{model: llmtest.Start(t), Service: apptest.Start(t, files)}
	b.Set("model-provider", "openai-compatible")
	b.Set("model-url", b.model.URL)
	b.Set("model-name", "scripted")
	return b
}

func numbered(count int) map[string]string {
	files := map[string]string{}
	for i := range count {
		files[fmt.Sprintf("f%04d.txt", i)] = fmt.Sprint("number ", i)
	}
	return files
}

func plan(items ...string) string {
	return `{"title":"Tidy","items":[` + strings.Join(items, ",") + `]}`
}
func move(from, to string) string { return fmt.Sprintf(`{"op":"move","from":%q,"to":%q}`, from, to) }
func trash(path string) string    { return fmt.Sprintf(`{"op":"trash","path":%q}`, path) }

func propose(items ...string) llmtest.Step { return llmtest.Call("propose_changes", plan(items...)) }

func renames(from, count int) string {
	var items []string
	for i := from; i < from+count; i++ {
		items = append(items, move(fmt.Sprintf("f%04d.txt", i), fmt.Sprintf("g%04d.txt", i)))
	}
	return plan(items...)
}

func last(outcome api.Outcome) thread.Entry { return outcome.Entries[len(outcome.Entries)-1] }

func (b bench) waiting(outcome api.Outcome) card.Card {
	b.T.Helper()
	require.NotNil(b.T, outcome.Card, "%+v", outcome.Entries)
	require.Equal(b.T, card.Waiting, outcome.Card.State)
	return *outcome.Card
}

func (b bench) decline(outcome api.Outcome, note string) api.Outcome {
	b.T.Helper()
	return apptest.Call(b.Service, api.Decline, api.DeclineRequest{ID: b.waiting(outcome).ID, Note: note})
}

func (b bench) approve(outcome api.Outcome) api.Outcome {
	b.T.Helper()
	return apptest.Call(b.Service, api.Approve, api.ApproveRequest{ID: b.waiting(outcome).ID})
}

func (b bench) everythingSent() (all string) {
	for _, request := range b.model.Requests() {
		all += request.Body
	}
	return all
}

func TestTheModelIsToldWhatWasAppliedAndLaterUndone(t *testing.T) {
	b := start(t, map[string]string{"a.txt": "a", "b.txt": "b", "taken.txt": "t"})
	assert.Empty(t, b.model.Requests(), "setting a model up contacts nothing")
	b.model.Play(propose(move("a.txt", "Done/a.txt"), move("b.txt", "taken.txt")), llmtest.Say("Moved **one**."))
	outcome := b.Ask("tidy up")
	assert.Equal(t, map[string]string{"Done/a.txt": "a", "b.txt": "b", "taken.txt": "t"}, b.Tree())
	assert.Equal(t, "scripted", outcome.Card.Agent)
	assert.Equal(t, "Moved **one**.", last(outcome).Text)
	assert.True(t, last(outcome).Markdown)
	assert.Contains(t, b.model.Latest().Last(), "Only part of it was applied")
	assert.Contains(t, b.model.Latest().Last(), `"from":"b.txt","to":"taken.txt","status":"stays"`)

	b.Undo(*outcome.Card)
	b.Restart()
	b.Ask("and now?")
	assert.Contains(t, b.model.Latest().Body, "“Tidy”: undone")
	assert.Contains(t, b.model.Latest().Body, "Moved **one**.")
}

func TestTheModelPausesAtACardAndHearsTheAnswer(t *testing.T) {
	b := start(t, map[string]string{"a.txt": "a", "b.txt": "b"})
	b.model.Play(llmtest.Call("propose_changes", plan(trash("a.txt")), "propose_changes", plan(move("b.txt", "c.txt"))), propose(trash("b.txt")), propose(trash("a.txt")))
	first := b.Ask("clean")
	assert.Len(t, b.model.Requests(), 1)
	second := b.decline(first, "keep a")
	assert.Contains(t, b.model.Latest().Body, "The person declined, and said: keep a")
	assert.Contains(t, b.model.Latest().Last(), "Not run")
	b.waiting(second)
	third := b.Ask("I meant a after all")
	assert.Contains(t, b.model.Latest().Last(), "I meant a after all")
	assert.Equal(t, "Done.", last(b.approve(third)).Text)
	assert.Equal(t, map[string]string{"b.txt": "b"}, b.Tree())
}

func TestBadArgumentsNeverWrite(t *testing.T) {
	whole := plan(move("Docs/a.txt", "Docs/b.txt"))
	b := start(t, map[string]string{"Docs/a.txt": "a"})
	for name, step := range map[string]llmtest.Step{
		"cut short":        llmtest.Call("propose_changes", `{"items":[{"op":"move","to":"Old","from":"Docs`),
		"out of tokens":    llmtest.CallEnding("length", "propose_changes", whole),
		"filtered":         llmtest.CallEnding("content_filter", "propose_changes", whole),
		"stream broke off": llmtest.CallEnding("", "propose_changes", whole),
		"two objects":      llmtest.Call("propose_changes", whole+whole),
		"unknown filter":   llmtest.Call("organize_files", `{"rules":[{"action":"move","into":"X","select":{"subfolders":true,"extension":"pdf"}}]}`),
		"unknown tool":     llmtest.Call("shell", `{}`),
	} {
		b.model.Play(step)
		assert.Nil(t, b.Ask("go").Card, name)
		assert.Equal(t, map[string]string{"Docs/a.txt": "a"}, b.Tree(), name)
	}
}

func TestOnlyTheCallToTheModelIsRetried(t *testing.T) {
	b := start(t, map[string]string{"a.txt": "a"})
	b.model.Play(propose(`{"op":"copy","from":"a.txt","to":"b.txt"}`), llmtest.Fail(503, "busy"), llmtest.Fail(401, "no"))
	outcome := b.Ask("copy")
	require.Len(t, outcome.Entries, 2)
	assert.Equal(t, card.Applied, outcome.Card.State)
	assert.Equal(t, thread.Refusal, last(outcome).Role)
	assert.Contains(t, last(outcome).Text, "wants a key")
	b.Ask("try again")
	assert.Contains(t, b.model.Latest().Body, "applied. 1 copy")
}

func TestAReplyStreamsAndStops(t *testing.T) {
	b := start(t, nil)
	release := make(chan struct{})
	defer close(release)
	b.model.Play(func(w http.ResponseWriter, _ llmtest.Request) {
		llmtest.Chunk(w, map[string]any{"content": "Thinking"}, "")
		<-release
	})
	asked := make(chan api.Outcome)
	go func() { asked <- b.Ask("hello") }()
	require.Eventually(t, func() bool {
		entries := apptest.Call(b.Service, api.GetConversation, api.TranscriptQuery{Where: b.Where()}).Entries
		return len(entries) == 2 && entries[1].Streaming && entries[1].Text == "Thinking"
	}, time.Minute, 5*time.Millisecond)
	apptest.Call(b.Service, api.Stop, b.Where())
	outcome := <-asked
	assert.False(t, outcome.Entries[0].Streaming)
	assert.Equal(t, "Stopped.", last(outcome).Text)
}

func TestAModelThatNeverFinishesIsStopped(t *testing.T) {
	b := start(t, nil)
	b.model.Otherwise(llmtest.Call("find_files", `{}`))
	assert.Contains(t, last(b.Ask("go")).Text, "kept repeating")
	b.Set("model-max-turns", "5")
	b.model.Otherwise(func(w http.ResponseWriter, r llmtest.Request) {
		llmtest.Call("find_files", fmt.Sprintf(`{"select":{"limit":%d}}`, len(r.Messages)))(w, r)
	})
	assert.Contains(t, last(b.Ask("go")).Text, "after 5 turns")
	assert.Len(t, b.model.Requests(), 3+5)
}

func TestALongTaskIsCompactedToFitAContextSmallerThanExpected(t *testing.T) {
	const holds = 18_000
	b := start(t, map[string]string{"a.txt": "a", "long.txt": strings.Repeat("many words\n", 5000)})
	b.model.Play(propose(move("a.txt", "b.txt")))
	reads := 0
	b.model.Otherwise(func(w http.ResponseWriter, r llmtest.Request) {
		switch {
		case len(r.Body) > holds:
			llmtest.Fail(400, "the request exceeds the available context size")(w, r)
		case r.Tools == nil:
			llmtest.Say("I have read a lot.")(w, r)
		case reads < 6:
			reads++
			llmtest.Call("read_text_file", fmt.Sprintf(`{"path":"long.txt","head":%d}`, 4000+reads))(w, r)
		default:
			llmtest.Say("Finished.")(w, r)
		}
	})
	assert.Equal(t, "Finished.", last(b.Ask("study the long file")).Text)
	for _, kept := range []string{"study the long file", "I have read a lot.", "“Tidy”: applied"} {
		assert.Contains(t, b.model.Latest().Body, kept)
	}
	b.model.Otherwise(llmtest.Fail(400, "the request exceeds the available context size"))
	assert.Contains(t, last(b.Ask("again")).Text, "is too small for this request")
}

func TestTokensDoNotGrowWithTheNumberOfFiles(t *testing.T) {
	sent := map[int]int{}
	for _, count := range []int{100, 3000} {
		b := start(t, numbered(count))
		b.model.Play(llmtest.Call("find_files", `{}`), llmtest.Call("organize_files", `{"rules":[{"action":"move","select":{"extensions":["txt"]},"into":"Text"}]}`))
		assert.Equal(t, count+1, b.approve(b.Ask("file them")).Card.Counts.Done)
		sent[count] = len(b.everythingSent())
	}
	assert.InDelta(t, sent[100], sent[3000], 100)
}

func TestToolsAreLoadedByName(t *testing.T) {
	b := start(t, nil)
	b.model.Play(llmtest.Call("load_tools", `{"names":["space_used"]}`))
	b.Ask("what is big?")
	assert.NotContains(t, b.model.Requests()[0].Offered(), "space_used")
	assert.Contains(t, b.model.Requests()[0].Body, "space_used")
	assert.Contains(t, b.model.Latest().Offered(), "space_used")
}

func TestASmallContextGetsOutlinesUntilItAsks(t *testing.T) {
	b := start(t, nil)
	b.Set("model-context", "8192")
	b.model.Play(llmtest.Say(""), llmtest.Call("load_tools", `{"names":["organize_files"]}`))
	assert.Equal(t, "Done.", last(b.Ask("sort")).Text, "an empty reply gets a second chance")
	assert.Less(t, len(b.model.Requests()[0].Body), 10_000, "the first call must leave most of the context free")
	assert.NotContains(t, b.model.Requests()[0].Body, "such as 10 MB")
	assert.Contains(t, b.model.Latest().Body, "such as 10 MB")
}

func TestThePromptsExamplesWork(t *testing.T) {
	b := start(t, map[string]string{"cv.docx": "", "a.zip": "", "a.mp4": "", "backup.txt": "", "bio.md": "teh"})
	b.Ask("hello")
	examples := regexp.MustCompile(`(?m)\{"name":"(\w+)","arguments":(.*)\}$`).FindAllStringSubmatch(b.model.Latest().Messages[0].Content, -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		b.model.Play(llmtest.Call(example[1], example[2]))
		outcome := apptest.Call(b.Service, api.Ask, api.AskRequest{Where: b.Where(), Text: "go", DryRun: true})
		if example[1] == "read_document" {
			assert.Contains(t, b.model.Latest().Last(), "teh")
		} else if assert.NotNil(t, outcome.Card, example[0]) {
			assert.Positive(t, outcome.Card.Items, example[0])
		}
	}
}

func TestQuestionsAndTheToDoList(t *testing.T) {
	b := start(t, nil)
	b.model.Play(
		llmtest.Call("update_todo_list", `{"steps":[{"text":"Look"},{"text":"Sort"}]}`),
		llmtest.Call("update_todo_list", `{"steps":[{"text":"Look","done":true},{"text":"Sort"}]}`),
		llmtest.Call("ask_person", `{"question":"By what?","choices":["Year","/undo"]}`, "propose_changes", plan(`{"op":"mkdir","path":"x"}`)))
	outcome := b.Ask("sort")
	require.Len(t, outcome.Entries, 2)
	assert.Contains(t, outcome.Entries[0].Text, "✓ Look  \n○ Sort")
	assert.Equal(t, []string{"Year", "undo"}, last(outcome).Choices, "a choice cannot be one of the person's own commands")
	b.Ask("Year")
	assert.Contains(t, b.model.Latest().Body, "By what?")
}

func TestPlanModeOnlyReadsUntilThePlanIsAccepted(t *testing.T) {
	b := start(t, map[string]string{"a.txt": "a"})
	rename, present := propose(move("a.txt", "b.txt")), llmtest.Call("present_plan", `{"title":"Rename","plan":"1. Rename a"}`)
	b.model.Play(rename, llmtest.Call("start_helper", `{"task":"rename"}`), rename, llmtest.Say("I could not."), present)
	b.decline(b.Ask("/plan rename it"), "")
	assert.Contains(t, b.model.Requests()[1].Last(), "Plan mode is on")
	b.Restart()
	b.model.Play(rename, present, rename)
	outcome := b.Ask("again")
	assert.Equal(t, map[string]string{"a.txt": "a"}, b.Tree())
	assert.Equal(t, "Plan", b.waiting(outcome).Label)
	b.approve(outcome)
	assert.Equal(t, map[string]string{"b.txt": "a"}, b.Tree())
	assert.False(t, apptest.Call(b.Service, api.GetPlanning, b.Where()))
}

func TestWhatWasSentCanBeReadUntilTheConversationIsDeleted(t *testing.T) {
	b := start(t, nil)
	b.Ask("hello")
	sent := apptest.Call(b.Service, api.ListSent, b.Where())
	require.Len(t, sent.Latest, 1)
	assert.True(t, sent.Latest[0].Local)
	assert.Equal(t, len(b.model.Latest().Body), sent.Bytes)
	query := api.SentQuery{Where: b.Where(), Number: 1}
	assert.JSONEq(t, b.model.Latest().Body, apptest.Call(b.Service, api.GetSent, query))
	apptest.Call(b.Service, api.DeleteConversation, b.Where())
	_, err := api.GetSent.Do(t.Context(), b.Client, query)
	require.ErrorContains(t, err, "not kept")
}
