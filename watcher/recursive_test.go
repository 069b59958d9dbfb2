package watcher

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type record struct {
	action uint32
	name   string
}

// chain lays records out as ReadDirectoryChangesW does.
func chain(records ...record) (buffer []byte) {
	for i, each := range records {
		name, _ := binary.Append(nil, binary.LittleEndian, utf16.Encode([]rune(each.name)))
		padding := make([]byte, len(name)%4)
		next := 12 + len(name) + len(padding)
		if i == len(records)-1 {
			next, padding = 0, nil
		}
		buffer, _ = binary.Append(buffer, binary.LittleEndian, []uint32{uint32(next), each.action, uint32(len(name))})
		buffer = append(append(buffer, name...), padding...)
	}
	return buffer
}

func recursiveRoot(t *testing.T) *root {
	ignore := func(path string) bool { return filepath.Base(path) == "ignored" }
	return &root{Ignore: ignore, path: t.TempDir(), dirty: newDirty(0)}
}

func TestWindowsRecordsBecomePaths(t *testing.T) {
	const added, removed, modified = 1, 2, 3
	r := recursiveRoot(t)
	at := func(name string) string { return filepath.Join(r.path, name) }
	require.NoError(t, os.Mkdir(at("a"), 0o755))
	require.NoError(t, os.Mkdir(at("new"), 0o755))
	for _, name := range []string{"a/🧾 é", "a/~$memo.docx", "ignored"} {
		require.NoError(t, os.WriteFile(at(name), nil, 0o644))
	}
	require.NoError(t, r.heardRecords(chain(
		record{modified, `a\🧾 é`}, record{modified, "a"}, record{added, `a\~$memo.docx`}, record{added, "ignored"},
		record{added, "new"}, record{removed, "gone"}, record{modified, `b\PROJEC~1\notes.txt`},
	)))
	batch, _ := r.dirty.take(time.Now())
	assert.Equal(t, Batch{Paths: []string{at("a/~$memo.docx"), at("a/🧾 é")}, Rescan: []string{at("b"), at("gone"), at("new")}}, batch)
}

func TestAWindowsOverflowIsNotSilent(t *testing.T) {
	whole, r := chain(record{1, "a"}, record{1, "b"}), recursiveRoot(t)
	for length := range whole {
		assert.ErrorIs(t, r.heardRecords(whole[:length]), errLost, length)
	}
}
