package builtin_test

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"mulligan/app/agent/builtin"
	"mulligan/app/card"
	"mulligan/app/gate"
	"mulligan/app/organize"
	"mulligan/app/thread"
	"mulligan/app/tools"
	"mulligan/app/workflow/recipe"
	"mulligan/fsops"
	"mulligan/fsops/disk"
)

// messyFolder makes the folder that testdata/phrasings.txt speaks of.
func messyFolder(t *testing.T) string {
	root, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	root = filepath.Join(root, "Downloads")
	day := func(text string) time.Time {
		when, err := time.ParseInLocation(time.DateTime, text+" 12:00:00", time.Local)
		require.NoError(t, err)
		return when
	}
	ago := func(days int) time.Time { return time.Now().AddDate(0, 0, -days) }
	for name, file := range map[string]struct {
		content  string
		modified time.Time
	}{
		"report.pdf":           {strings.Repeat("r", 2_000_000), day("2021-03-10")},
		"bill.pdf":             {"document=invoice\nvendor=Acme Inc.\ndate=2024-02-03\ntotal=250.00\ncurrency=EUR", ago(2)},
		"notes.txt":            {"a rough draft", day("2022-05-05")},
		"My List.txt":          {"milk", day("2022-06-06")},
		"budget.xlsx":          {"cells", day("2022-07-07")},
		"IMG_001.JPG":          {"taken=2019-08-01T10:20:30", day("2023-07-01")},
		"beach.png":            {"sand and sea", day("2020-01-15")},
		"Screenshot 1.png":     {"a screen", ago(3)},
		"song.mp3":             {"artist=Nina\nalbum=Blue", day("2020-02-02")},
		"setup.dmg":            {"an installer", day("2020-03-03")},
		".hidden":              {"x", day("2020-03-03")},
		"Inbox/scan.pdf":       {"a scanned page", day("2022-01-01")},
		"Inbox/notes copy.txt": {"a rough draft", day("2023-01-01")},
		"2023/tax.csv":         {"1,2", day("2023-04-04")},
		"Old Stuff/letter.odt": {"dear", day("2018-01-01")},
	} {
		path := filepath.Join(root, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o755))
		require.NoError(t, os.WriteFile(path, []byte(file.content), 0o644))
		require.NoError(t, os.Chtimes(path, file.modified, file.modified))
	}
	require.NoError(t, os.Mkdir(filepath.Join(root, "Empty"), 0o755))
	return root
}

// labelled reads fields from lines of name=value, in place of real documents.
type labelled struct{}

func (labelled) Fields(_ context.Context, paths, _ []string) (readings []organize.Reading, err error) {
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		fields := map[string]string{}
		for line := range strings.SplitSeq(string(content), "\n") {
			name, value, _ := strings.Cut(line, "=")
			fields[name] = value
		}
		readings = append(readings, organize.Reading{Fields: fields})
	}
	return readings, nil
}

func (labelled) Search(_ context.Context, paths []string, text string) (readings []organize.Reading, err error) {
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		readings = append(readings, organize.Reading{Found: strings.Contains(strings.ToLower(string(content)), strings.ToLower(text))})
	}
	return readings, nil
}

// session is a chat.Turn and a gate that write down what the agent does.
type session struct {
	root    string
	notes   []string // each declines one card
	earlier []thread.Entry
	entries []thread.Entry
	did     []string
	intents []fsops.Intent
}

func (s *session) Env() tools.WriteEnv {
	env := tools.Env{Scope: fsops.Scope{Folder: s.root, Home: filepath.Dir(s.root)}, Files: disk.New(), Worker: s, Show: func(entry thread.Entry) { s.Post(entry) }}
	return tools.WriteEnv{Env: env, Proposer: s}
}

func (s *session) Earlier(int) ([]thread.Entry, error)         { return s.earlier, nil }
func (s *session) MayRead(context.Context, gate.Reading) error { return nil }
func (s *session) Job(ctx context.Context, job gate.Job) error {
	return job.Work(ctx, func(int, int) {})
}

func (s *session) Post(entry thread.Entry) string {
	s.entries = append(s.entries, entry)
	if entry.Role == thread.Refusal {
		s.did = append(s.did, "refuse")
	}
	if entry.Table != nil {
		var names []string
		for _, row := range entry.Table.Rows {
			names = append(names, filepath.ToSlash(row[0]))
		}
		s.did = append(s.did, "show "+strings.Join(names, ", "))
	}
	return ""
}

func (s *session) settle(did string) (card.Card, error) {
	s.did = append(s.did, did)
	if len(s.notes) == 0 {
		return card.Card{State: card.Applied}, nil
	}
	note := s.notes[0]
	s.notes, s.did = s.notes[1:], nil
	return card.Card{State: card.Declined, Note: note}, nil
}

func (*session) MakeRoom() {}

func (s *session) Act(_ context.Context, action gate.Action) (card.Card, error) {
	return s.settle("act " + action.Summary)
}

func (s *session) Undo(_ context.Context, choice gate.UndoChoice) (card.Card, error) {
	return s.settle(strings.Join(append([]string{map[bool]string{false: "undo", true: "redo"}[choice.Redo]}, choice.Only...), " "))
}

func (s *session) Propose(_ context.Context, intent fsops.Intent) (card.Card, error) {
	s.intents = append(s.intents, intent)
	short := func(path string) string { return filepath.ToSlash(fsops.Scope{Folder: s.root}.Relative(path)) }
	groups := map[string][]string{}
	for _, item := range intent.Items {
		key, name := item.Op.String(), short(item.Path)
		switch {
		case item.ItemDetail != nil && item.Stays != "":
			key = "stays"
		case item.ItemDetail != nil && item.Edit.Args != nil:
			name += " " + string(item.Edit.Args)
		case item.To != "" && filepath.Base(item.To) == filepath.Base(item.Path):
			key += " to " + short(filepath.Dir(item.To))
		case item.To != "":
			name += " as " + short(item.To)
		}
		groups[key] = append(groups[key], name)
	}
	var parts []string
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		parts = append(parts, key+": "+strings.Join(slices.Sorted(slices.Values(groups[key])), ", "))
	}
	return s.settle(strings.Join(parts, "; "))
}

// send returns what the agent did with a message, in the words of testdata/phrasings.txt.
func (s *session) send(t *testing.T, message string) string {
	registry := &tools.Registry{}
	registry.Add(tools.Proposing()...)
	registry.Add(tools.Organizing(func(tools.Env) organize.Contents { return labelled{} })...)
	for _, name := range []string{"extract_fields", "export_fields", "where_is", "list_history", "list_workflows", "control_workflow"} {
		registry.Add(tools.Read(name, "", func(_ context.Context, _ tools.Env, in map[string]any) (any, error) {
			delete(in, "select")
			delete(in, "show")
			s.did = append(s.did, name+" "+strings.TrimPrefix(fmt.Sprint(in), "map"))
			return map[string]any{"count": 1}, nil
		}))
	}
	registry.Add(tools.Read("save_workflow", "", func(_ context.Context, _ tools.Env, in struct {
		Workflow recipe.Recipe `json:"workflow"`
	}) (tools.Outcome, error) {
		return tools.OutcomeOf(s.settle(in.Workflow.Sentence()))
	}))
	if err := builtin.New(registry).Respond(t.Context(), s, message); err != nil {
		s.Post(thread.Entry{Role: thread.Refusal, Text: err.Error()})
	}
	if len(s.did) == 0 {
		return "nothing"
	}
	return strings.Join(s.did, " | ")
}
