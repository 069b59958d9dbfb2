package main

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"mulligan/app/api"
	"mulligan/app/thread"
	"mulligan/fsops"
)

// tree maps each file's path to its text. An empty folder's path ends in a slash.
type tree map[string]string

// task is a folder, what the person says, and what must then be so.
type task struct {
	name   string
	before tree
	// dated gives some files the day on which they were last changed.
	dated map[string]string
	says  []string
	// after is the whole tree that is wanted.
	after tree
	// answer must be a word in the reply to a question.
	answer string
}

// attempt runs a task, and returns what is wrong with the result.
func (o options) attempt(ctx context.Context, client *http.Client, t task, folder string) (fault string, calls int, err error) {
	if err := t.plant(folder); err != nil {
		return "", 0, err
	}
	where, said := api.Where{Folder: fsops.Path(folder)}, ""
	limited, cancel := context.WithTimeout(ctx, o.patience)
	defer cancel()
	for _, text := range t.says {
		outcome, err := api.Ask.Do(limited, client, api.AskRequest{Where: where, Text: text, Yes: true})
		if err != nil {
			fault = "it ran out of time"
			break
		}
		said = o.narrate(outcome.Entries)
	}
	_, stopping := api.Stop.Do(ctx, client, where)
	sent, listing := api.ListSent.Do(ctx, client, where)
	if body, err := api.GetSent.Do(ctx, client, api.SentQuery{Where: where, Number: sent.Calls}); o.showsSent && err == nil {
		fmt.Println(body)
	}
	found, reading := read(folder)
	if fault == "" {
		fault = t.judge(found, said)
	}
	return fault, sent.Calls, errors.Join(stopping, listing, reading)
}

// narrate returns what the agent said.
func (o options) narrate(entries []thread.Entry) (said string) {
	for _, entry := range entries {
		line := string(entry.Role) + ": " + entry.Text
		if c := entry.Card; c != nil {
			line = fmt.Sprintf("card: %s, %s: %s", c.Title, c.State, c.Summary)
		} else if entry.Role == thread.Agent {
			said += entry.Text + "\n"
		}
		if o.verbose {
			fmt.Println("      " + fsops.Escape(line))
		}
	}
	return said
}

func (t task) judge(found tree, said string) string {
	for _, path := range slices.Sorted(maps.Keys(t.after)) {
		if text, exists := found[path]; !exists {
			return path + " is missing"
		} else if strings.TrimSpace(text) != strings.TrimSpace(t.after[path]) {
			return path + " holds the wrong text"
		}
	}
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if _, wanted := t.after[path]; !wanted && !t.emptied(path) {
			return path + " should not be there"
		}
	}
	words := strings.FieldsFunc(strings.ToLower(said), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	if t.answer != "" && !slices.Contains(words, t.answer) {
		return "the reply does not say " + t.answer
	}
	return ""
}

// emptied reports whether path is a folder that had files at the start. It may stay or go.
func (t task) emptied(path string) bool {
	_, wasEmpty := t.before[path]
	return !wasEmpty && strings.HasSuffix(path, "/") && slices.ContainsFunc(slices.Collect(maps.Keys(t.before)), func(file string) bool { return strings.HasPrefix(file, path) })
}

func (t task) plant(folder string) (err error) {
	for name, text := range t.before {
		path := filepath.Join(folder, name)
		if strings.HasSuffix(name, "/") {
			err = errors.Join(err, os.MkdirAll(path, 0o755))
			continue
		}
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o644))
		if day, undated := time.ParseInLocation(time.DateOnly, t.dated[name], time.Local); undated == nil {
			err = errors.Join(err, os.Chtimes(path, day, day))
		}
	}
	return err
}

func read(folder string) (tree, error) {
	found, root := tree{}, os.DirFS(folder)
	return found, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		if delete(found, path.Dir(name)+"/"); entry.IsDir() {
			found[name+"/"] = ""
			return nil
		}
		text, err := fs.ReadFile(root, name)
		found[name] = string(text)
		return err
	})
}
