package fsops

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

// Child joins a clean folder and one name, without the cost of cleaning.
func Child(folder, name string) string {
	return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator) + name
}

// Walk visits everything inside folder, parents first, following no link.
// The visitor may return fs.SkipDir for a folder, or fs.SkipAll.
func Walk(volume Reader, folder string, visit func(path string, entry Entry) error) error {
	if err := walk(volume, folder, 0, visit); !errors.Is(err, fs.SkipAll) {
		return err
	}
	return nil
}

// WalkReadable is Walk, for which a folder that cannot be listed hides only its own files.
func WalkReadable(volume Reader, folder string, visit func(path string, entry Entry) error) error {
	return Walk(skipUnreadable{volume}, folder, visit)
}

type skipUnreadable struct{ Reader }

func (s skipUnreadable) List(folder string) ([]Entry, error) {
	entries, _ := s.Reader.List(folder)
	return entries, nil
}

func walk(volume Reader, folder string, depth int, visit func(string, Entry) error) error {
	if depth >= MaxDepth {
		return TooDeep
	}
	entries, err := volume.List(folder)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		path := Child(folder, entry.Name)
		err := visit(path, entry)
		if err == nil && entry.Kind == Folder {
			err = walk(volume, path, depth+1, visit)
		}
		if err != nil && !errors.Is(err, fs.SkipDir) {
			return err
		}
	}
	return nil
}

// Contents lists all that is inside folder on every processor, parents first.
// Versions hold only their Kind. What skip picks is left out.
func Contents(ctx context.Context, volume Reader, folder string, skip func(Entry) bool) (tree []TreeEntry, _ error) {
	for depth, folders := 0, []string{""}; len(folders) > 0; depth++ {
		if depth >= MaxDepth {
			return nil, TooDeep
		}
		listings := make([][]Entry, len(folders))
		err := SpreadUntil(ctx, len(folders), volume.Reading, func(view Reader, index int) (err error) {
			listings[index], err = view.List(filepath.Join(folder, folders[index]))
			return err
		})
		if err != nil {
			return nil, err
		}
		var inner []string
		for index, entries := range listings {
			tree = slices.Grow(tree, len(entries))
			for _, entry := range slices.DeleteFunc(entries, skip) {
				path := filepath.Join(folders[index], entry.Name)
				if tree = append(tree, TreeEntry{Path: path, Version: Version{Kind: entry.Kind}}); entry.Kind == Folder {
					inner = append(inner, path)
				}
			}
		}
		folders = inner
	}
	return tree, nil
}

// ReadAll reads a whole file, or fails with TooLarge past limit bytes.
func ReadAll(volume Reader, path string, limit int64) ([]byte, error) {
	version, err := volume.Stat(path)
	if err != nil {
		return nil, err
	}
	if version.Size > limit {
		return nil, TooLarge
	}
	file, err := volume.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	content := bytes.NewBuffer(make([]byte, 0, version.Size+bytes.MinRead))
	read, err := content.ReadFrom(io.LimitReader(file, limit+1))
	if read > limit {
		return nil, TooLarge
	}
	return content.Bytes(), err
}
