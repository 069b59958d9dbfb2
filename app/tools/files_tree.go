package tools

import (
	"context"
	"encoding/json/jsontext"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/bmatcuk/doublestar/v4"

	"mulligan/fsops"
)

const (
	maxTreeEntries = 1_000_000
	// mostIndented is the largest tree that is laid out to be read. Indents would double a larger one.
	mostIndented = 10_000
)

// branch is an entry of a tree, in the order of its name's bytes.
type branch struct {
	fsops.Entry
	wanted   bool
	children []branch
}

// treeWalk reads folders on every processor, and follows no link.
type treeWalk struct {
	env Env
	// Both take a path relative to the top, with slashes.
	excluded, wanted func(path string) bool
	idle             chan struct{}
	found            atomic.Int64
}

func (e Env) tree(ctx context.Context, given string, excluded, wanted func(string) bool) (string, []branch, error) {
	top, err := e.existing(given, fsops.Folder)
	if err != nil {
		return "", nil, err
	}
	walk := &treeWalk{env: e, excluded: excluded, wanted: wanted, idle: make(chan struct{}, runtime.GOMAXPROCS(0))}
	branches, err := walk.read(ctx, top.target, "", 0)
	if walk.found.Load() > maxTreeEntries {
		return "", nil, fsops.Problemf("The result would pass the limit of 1,000,000 entries.").Hintf("Choose a smaller folder, or exclude some of it.")
	}
	if err == nil {
		err = ctx.Err()
	}
	return top.target, branches, failed(given, err)
}

func (w *treeWalk) read(ctx context.Context, folder, prefix string, depth int) ([]branch, error) {
	if depth >= fsops.MaxDepth || ctx.Err() != nil || w.found.Load() > maxTreeEntries || slices.Contains(w.env.Scope.Own, folder) {
		return nil, nil
	}
	entries, err := w.env.Files.List(folder)
	var branches []branch
	for _, entry := range entries {
		path := prefix + entry.Name
		if wanted := w.wanted(path); (wanted || entry.Kind == fsops.Folder) && !w.excluded(path) {
			branches = append(branches, branch{Entry: entry, wanted: wanted})
		}
	}
	w.found.Add(int64(len(branches)))
	slices.SortFunc(branches, func(a, b branch) int { return strings.Compare(a.Name, b.Name) })
	var others sync.WaitGroup
	for i, child := range branches {
		if child.Kind != fsops.Folder {
			continue
		}
		// A folder that cannot be read shows as empty, and does not spoil the rest.
		descend := func() {
			branches[i].children, _ = w.read(ctx, fsops.Child(folder, child.Name), prefix+child.Name+"/", depth+1)
		}
		select {
		case w.idle <- struct{}{}:
			others.Go(func() {
				descend()
				<-w.idle
			})
		default:
			descend()
		}
	}
	others.Wait()
	return branches, err
}

// anyGlob matches as minimatch does with its dot option, except that an extglob cannot repeat or negate.
func anyGlob(patterns ...string) func(path string) bool {
	matchers := make([]func(string) bool, len(patterns))
	for i, pattern := range patterns {
		matchers[i] = globMatcher(pattern)
	}
	return func(path string) bool {
		return slices.ContainsFunc(matchers, func(matches func(string) bool) bool { return matches(path) })
	}
}

func globMatcher(pattern string) func(string) bool {
	if rest, negated := strings.CutPrefix(pattern, "!"); negated {
		matches := globMatcher(rest)
		return func(path string) bool { return !matches(path) }
	}
	pattern = regexp.MustCompile(`[@+?]\([^()]*\)`).ReplaceAllStringFunc(pattern, func(group string) string {
		choices := strings.ReplaceAll(group[2:len(group)-1], "|", ",")
		if group[0] == '?' {
			choices += ","
		}
		return "{" + choices + "}"
	})
	if strings.HasSuffix(pattern, "/**") {
		pattern += "/*" // what is inside, not the folder itself
	}
	if !doublestar.ValidatePattern(pattern) {
		return func(path string) bool { return path == pattern }
	}
	ending := strings.TrimPrefix(pattern[strings.LastIndexAny(pattern, `*?]}\`)+1:], "/")
	return func(path string) bool {
		return strings.HasSuffix(path, ending) && doublestar.MatchUnvalidated(pattern, path)
	}
}

type searchArgs struct {
	Path            string   `json:"path"`
	Pattern         string   `json:"pattern"`
	ExcludePatterns []string `json:"excludePatterns,omitempty" jsonschema:"globs for paths to leave out, with all that they hold"`
}

func searchFiles(ctx context.Context, env Env, in searchArgs) (Text, error) {
	top, branches, err := env.tree(ctx, in.Path, anyGlob(in.ExcludePatterns...), globMatcher(in.Pattern))
	if err != nil {
		return Text{}, err
	}
	paths := env.appendPaths(nil, strings.TrimSuffix(top, string(filepath.Separator))+string(filepath.Separator), branches)
	if len(paths) == 0 {
		return Text{"No matches found"}, nil
	}
	return Text{string(paths[:len(paths)-1])}, nil
}

func (e Env) appendPaths(text []byte, prefix string, branches []branch) []byte {
	for _, b := range branches {
		if b.Kind == fsops.Link {
			if _, err := e.find(prefix + b.Name); err != nil {
				continue
			}
		}
		if b.wanted {
			text = append(append(append(text, prefix...), b.Name...), '\n')
		}
		if len(b.children) > 0 {
			text = e.appendPaths(text, prefix+b.Name+string(filepath.Separator), b.children)
		}
	}
	return text
}

type treeArgs struct {
	Path            string   `json:"path"`
	ExcludePatterns []string `json:"excludePatterns,omitempty" jsonschema:"globs for paths to leave out; a plain name is left out at every depth"`
}

func directoryTree(ctx context.Context, env Env, in treeArgs) (Text, error) {
	patterns := slices.Clone(in.ExcludePatterns)
	for i, pattern := range patterns {
		switch {
		case strings.Contains(pattern, "*"):
		case strings.HasSuffix(pattern, "/"):
			patterns[i] = "**/" + pattern + "**"
		default:
			patterns[i] = "**/" + pattern
		}
	}
	_, branches, err := env.tree(ctx, in.Path, anyGlob(patterns...), func(string) bool { return true })
	var text strings.Builder
	entries := countBranches(branches)
	text.Grow(entries * 64)
	if entries > mostIndented {
		writeTree(&text, branches, "", "")
	} else {
		writeTree(&text, branches, "\n", " ")
	}
	return Text{text.String()}, err
}

func countBranches(branches []branch) int {
	count := len(branches)
	for _, b := range branches {
		count += countBranches(b.children)
	}
	return count
}

// writeTree writes JSON several times faster than an encoder does. It is on one
// line if newline and space are empty.
func writeTree(text *strings.Builder, branches []branch, newline, space string) {
	if len(branches) == 0 {
		text.WriteString("[]")
		return
	}
	outer := newline + space + space
	inner := outer + space + space
	opening, kind := outer+"{"+inner+`"name":`+space, ","+inner+`"type":`+space
	file, folder, closing := kind+`"file"`, kind+`"directory",`+inner+`"children":`+space, outer+"}"
	separator, name := "[", []byte(nil)
	for _, b := range branches {
		name, _ = jsontext.AppendQuote(name[:0], b.Name) // a stray byte becomes U+FFFD
		text.WriteString(separator)
		text.WriteString(opening)
		text.Write(name)
		if b.Kind == fsops.Folder {
			text.WriteString(folder)
			writeTree(text, b.children, inner, space)
		} else {
			text.WriteString(file)
		}
		text.WriteString(closing)
		separator = ","
	}
	text.WriteString(newline + "]")
}
