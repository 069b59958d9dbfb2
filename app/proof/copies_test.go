//go:build linux

package proof

import (
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"mulligan/app/apptest"
	"mulligan/app/card"
	"mulligan/fsops/disk"
	"mulligan/fsops/disk/disktest"
	"mulligan/fsops/memvol"
)

// Large files are cloned, and long copies are flushed as they go. The fake volume does neither.

func noise(size int) string {
	content := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{}).Read(content)
	return string(content)
}

func manySmallFiles() files {
	many := files{}
	for i := range 2500 {
		many["many/"+strconv.Itoa(i)] = strconv.Itoa(i)
	}
	return many
}

func TestALargeCopySharesBlocksAndIsUndoneOnlyIfUnchanged(t *testing.T) {
	content := noise(35<<20 + 7) // more than two runs
	for kind, shares := range map[string]bool{"btrfs": true, "xfs": true, "ext4": false} {
		t.Run(kind, func(t *testing.T) {
			drive := disktest.New(t, kind, 256)
			m := newMachine(t, "", drive.Path)
			free := func() int {
				var stat unix.Statfs_t
				require.NoError(t, disk.New().FlushDrive(m.folder))
				require.NoError(t, unix.Statfs(m.folder, &stat))
				return int(stat.Bfree) * int(stat.Bsize)
			}
			m.write("film", content)
			before := free()
			require.Equal(t, 2, m.apply(line("copy", "from", "film", "to", "same"), line("copy", "from", "film", "to", "cut")).Counts.Done)
			assert.Equal(t, shares, before-free() < len(content))
			copies := snapshot(t, m.folder)
			assert.Equal(t, copies[m.folder+"/film"], copies[m.folder+"/same"])

			m.write("cut", content[:len(content)-1]+"!")
			assert.Equal(t, 4, m.run("", "undo").status)
			assert.NoFileExists(t, m.folder+"/same")
			assert.FileExists(t, m.folder+"/cut")
			assert.Equal(t, copies[m.folder+"/film"], snapshot(t, m.folder)[m.folder+"/film"])
		})
	}
}

func TestACopiedTreeKeepsEveryDateModeOwnerAndAttribute(t *testing.T) {
	tree := files{}
	for i := range 600 { // names on both sides of "/" in order, so that folders' entries interleave
		tree[fmt.Sprintf("in/%d%s/%d/%d", i%7, []string{"", " b", "x"}[i%3], i%5, i)] = strconv.Itoa(i)
	}
	s := apptest.Start(t, tree)
	describe := func(root string) map[string]string {
		found := map[string]string{}
		require.NoError(t, filepath.Walk(root, func(path string, info fs.FileInfo, err error) error {
			found[path[len(root):]] = fmt.Sprint(info.Mode(), info.ModTime(), info.Sys().(*syscall.Stat_t).Uid, tag(path))
			return err
		}))
		return found
	}
	for i, name := range slices.Sorted(maps.Keys(describe(s.Path("in")))) {
		path, mode := s.Path("in")+name, []fs.FileMode{0o600, 0o644, 0o666, 0o444, 0o750 | fs.ModeSetgid}[i%5]
		if info, _ := os.Stat(path); info.IsDir() {
			mode |= 0o700
		}
		if i%4 == 0 {
			_ = unix.Setxattr(path, "user.tag", []byte(strconv.Itoa(i)), 0)
		}
		if i%11 == 0 {
			_ = os.Chown(path, 1234, -1) // only root may
		}
		require.NoError(t, os.Chmod(path, mode))
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(int64(1e9+i), int64(i))))
	}
	require.Equal(t, card.Applied, s.Apply(line("copy", "from", "in", "to", "out")).State)
	assert.Equal(t, describe(s.Path("in")), describe(s.Path("out")))
}

func TestALargeCopyLeavesNothingIfTheDriveFills(t *testing.T) {
	m := newMachine(t, "", disktest.New(t, "ext4", 64).Path)
	m.write("film", noise(35<<20))
	before := snapshot(t, m.folder)
	assert.Equal(t, 1, m.apply(line("copy", "from", "film", "to", "copy")).Counts.Failed)
	assert.Equal(t, before, snapshot(t, m.folder))
}

func TestALargeSourceChangesAsItIsCloned(t *testing.T) {
	s := apptest.Start(t, files{"film": noise(2 << 20)})
	meddle(s, "Clone", "film", func() { require.NoError(t, os.Truncate(s.Path("film"), 1)) })
	assert.Contains(t, reasons(s, s.Apply(line("copy", "from", "film", "to", "copy"))), "changed")
	assert.Equal(t, files{"film": noise(1)}, s.Tree())
}

func TestAWriteErrorInMidCopyFailsEveryCopyThatItMayConcern(t *testing.T) {
	before := manySmallFiles()
	before["one"] = "1"
	s := apptest.Start(t, before)
	var reported atomic.Bool
	s.Options.Volume = memvol.Intercept(disk.New(), func(call memvol.Call) error {
		if call.Op == "FlushDrive" && !reported.Swap(true) {
			return unix.EIO
		}
		return nil
	})
	s.Restart()
	assert.Equal(t, 2, s.Apply(line("copy", "from", "one", "to", "two"), line("copy", "from", "many", "to", "copy")).Counts.Failed)
	assert.Equal(t, before, s.Tree())
}

func TestAFinishedCopySurvivesAPowerCut(t *testing.T) {
	drive := disktest.New(t, "ext4", 128)
	m := newMachine(t, "", drive.Path)
	for name, content := range manySmallFiles() {
		m.write(name, content)
	}
	m.write("many/film", noise(3<<20))
	require.Equal(t, card.Applied, m.apply(line("copy", "from", "many", "to", "copy")).State)
	copied := snapshot(t, m.folder+"/copy")
	drive.CutPower()
	m.run("", "stop")
	drive.Unplug()
	drive.Plug()
	assert.Equal(t, copied, snapshot(t, m.folder+"/copy"))
}
