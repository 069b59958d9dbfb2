package tools

import (
	"cmp"
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"mulligan/app/gate"
	"mulligan/app/organize"
	"mulligan/app/thread"
	"mulligan/fsops"
)

// How many rows go to the caller, and how many to a table for the person.
const (
	rowsReturned = 30
	rowsShown    = 1000
)

// ContentsOf gives a request its way of reading what is in files.
type ContentsOf func(Env) organize.Contents

// Finder returns a finder for one call. With no contents it goes by names, sizes and dates.
func Finder(env Env, contents ContentsOf) *organize.Finder {
	finder := &organize.Finder{Scope: env.Scope, Files: env.Files, Now: time.Now()}
	if env.Audience.Name != "" || len(env.Audience.NamesOnly) > 0 {
		finder.MayRead = env.Audience.MayRead
	}
	finder.Read = func(ctx context.Context, work organize.Work) error {
		if err := env.MayRead(ctx, gate.Reading{Count: len(work.Files), Place: env.placeOf(organize.Paths(work.Files)), What: work.What, Estimate: work.Estimate}); err != nil {
			return err
		}
		return env.Job(ctx, gate.Job{Title: work.Title, Unit: "files read", Work: work.Do})
	}
	if contents != nil {
		finder.Contents = contents(env)
	}
	return finder
}

// OrganizeArgs is a change stated as rules.
type OrganizeArgs struct {
	Title string          `json:"title,omitempty" jsonschema:"a few words for the card"`
	Rules []organize.Rule `json:"rules"`
	Doubt string          `json:"doubt,omitempty" jsonschema:"anything that you had to assume; the person is then always asked"`
}

// FindArgs is a question about a selection.
type FindArgs struct {
	Select organize.Selection `json:"select,omitzero"`
	Show   bool               `json:"show,omitempty" jsonschema:"also show the person a table"`
}

// Found is a count of files, and the first few.
type Found struct {
	Count int         `json:"count"`
	Bytes int64       `json:"bytes"`
	First []FoundFile `json:"first"`
	// Undecided counts the files that could not be read, and so might belong.
	Undecided int `json:"undecided,omitempty"`
}

// FoundFile is a file, or a folder with what it holds.
type FoundFile struct {
	Path     fsops.Path `json:"path"`
	Size     int64      `json:"size"`
	Modified string     `json:"modified,omitempty"`
	Files    int        `json:"files,omitempty"`
	CopyOf   fsops.Path `json:"copy_of,omitempty"`
}

// Organizing returns the tools that work on selections.
func Organizing(contents ContentsOf) []Tool {
	o := organizing{contents}
	change := Write("organize_files", "Move, copy, rename or trash any number of files by rule, as one card that the person can approve and undo. "+
		"Templates take {name} {ext} {type} {n:001} {modified:YYYY-MM} {parent}, {folder} for where a file is now, and from inside files "+
		"{vendor} {date:YYYY} {number} {total} {taken:YYYY-MM-DD} {artist} {album}. "+
		`Example: {"rules":[{"action":"move","select":{"extensions":["pdf"]},"into":"Papers/{modified:YYYY}"}]}.`, o.organize)
	change.Destructive = true
	return []Tool{change,
		Read("find_files", "Count and list files by kind, name, date, size or the text in them.", o.find),
		Read("find_duplicates", "Find the extra copies among files with equal content. To trash them, use organize_files with extra_copies.", o.duplicates),
		Read("space_used", "Show which folders and files take the most space.", o.space),
	}
}

type organizing struct{ contents ContentsOf }

func (o organizing) organize(ctx context.Context, env WriteEnv, in OrganizeArgs) (Outcome, error) {
	env.MakeRoom()
	intent, err := Finder(env.Env, o.contents).Intent(ctx, in.Title, in.Rules)
	if err != nil {
		return Outcome{}, err
	}
	if len(intent.Items) == 0 {
		return Outcome{State: NothingToDo}, nil
	}
	intent.Caution = strings.TrimSpace(in.Doubt + " " + intent.Caution)
	return OutcomeOf(env.Propose(ctx, intent))
}

func (o organizing) find(ctx context.Context, env Env, in FindArgs) (Found, error) {
	finder := Finder(env, o.contents)
	finder.Thorough = len(in.Select.Names) > 0 && in.Select.ExtraCopies == "" // a name is worth finding wherever it is
	files, err := finder.Find(ctx, in.Select)
	finder.Stat(files)
	return report(env, in.Show, files, "Modified"), err
}

func (o organizing) duplicates(ctx context.Context, env Env, in FindArgs) (Found, error) {
	sets, files, err := Finder(env, o.contents).Duplicates(ctx, in.Select)
	for _, set := range sets {
		files = append(files, set[1:]...)
	}
	return report(env, in.Show, files, "Copy of"), err
}

func report(env Env, show bool, files []*organize.File, detail string) Found {
	var found Found
	var rows []FoundFile
	for _, file := range files {
		if file.Stays != "" {
			found.Undecided++
			continue
		}
		var size int64
		if found.Count++; file.Kind != fsops.Folder {
			size = file.Version.Size
		}
		if found.Bytes += size; len(rows) < rowsShown {
			row := FoundFile{Path: fsops.Path(env.Scope.Relative(file.Path)), Size: size, Modified: time.Unix(0, file.Version.ModTime).Format(localTime)}
			if file.Twin != "" {
				row.CopyOf = fsops.Path(env.Scope.Relative(file.Twin))
			}
			rows = append(rows, row)
		}
	}
	return found.with(env, show, rows, found.Count, detail)
}

// with adds the first rows, and shows more of them as a table whose last column is detail.
func (f Found) with(env Env, show bool, rows []FoundFile, total int, detail string) Found {
	f.First = append([]FoundFile{}, rows[:min(len(rows), rowsReturned)]...)
	if !show || len(rows) == 0 {
		return f
	}
	kind := map[string]thread.ColumnKind{"Modified": thread.DateColumn, "Copy of": thread.PathColumn, "Files": thread.NumberColumn}[detail]
	table := &thread.Table{Columns: []thread.Column{{Name: "Name", Kind: thread.PathColumn}, {Name: "Size", Kind: thread.SizeColumn}, {Name: detail, Kind: kind}}}
	for _, row := range rows {
		last := cmp.Or(fsops.Escape(string(row.CopyOf)), row.Modified, strconv.Itoa(row.Files))
		table.Rows = append(table.Rows, []string{fsops.Escape(string(row.Path)), strconv.FormatInt(row.Size, 10), last})
	}
	if total > len(rows) {
		table.Total = total
	}
	env.Show(thread.Entry{Role: thread.Agent, Table: table})
	return f
}

func (o organizing) space(ctx context.Context, env Env, in FindArgs) (Found, error) {
	finder := Finder(env, o.contents)
	finder.Thorough, in.Select.Subfolders, in.Select.Hidden, in.Select.Take = true, true, true, organize.Files
	files, err := finder.Find(ctx, in.Select)
	finder.Stat(files)
	var found Found
	var rows []FoundFile
	rowOf := map[string]int{}
	for _, file := range files {
		inside := strings.TrimPrefix(file.Path[len(file.Source):], string(filepath.Separator))
		top, _, _ := strings.Cut(inside, string(filepath.Separator))
		path := fsops.Child(file.Source, top)
		if _, seen := rowOf[path]; !seen {
			rowOf[path], rows = len(rows), append(rows, FoundFile{Path: fsops.Path(env.Scope.Relative(path))})
		}
		if found.Count++; !file.Version.Placeholder {
			found.Bytes += file.Version.Size
			rows[rowOf[path]].Size += file.Version.Size
		}
		rows[rowOf[path]].Files++
	}
	slices.SortStableFunc(rows, func(a, b FoundFile) int { return cmp.Compare(b.Size, a.Size) })
	return found.with(env, in.Show, rows[:min(len(rows), rowsReturned)], len(rows), "Files"), err
}
